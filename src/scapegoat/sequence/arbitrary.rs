//! Trees from a fuzzer's bytes.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{ScapegoatTree, Summary};

/// Any values in any order, as for a `Vec`. So the tree need not be sorted.
impl<'a, T: Arbitrary<'a>, S: Summary<T>> Arbitrary<'a> for ScapegoatTree<T, S> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_iter()?.collect()
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_take_rest_iter()?.collect()
    }
}
