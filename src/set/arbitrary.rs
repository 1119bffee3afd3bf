//! Sets from a fuzzer's bytes.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::ScapegoatSet;

/// The same bytes give the same contents as they do a `BTreeSet`.
impl<'a, T: Arbitrary<'a> + Ord> Arbitrary<'a> for ScapegoatSet<T> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_iter()?.collect()
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_take_rest_iter()?.collect()
    }
}
