//! Maps from a fuzzer's bytes.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::ScapegoatMap;

/// The same bytes give the same contents as they do a `BTreeMap`.
impl<'a, K: Arbitrary<'a> + Ord, V: Arbitrary<'a>> Arbitrary<'a> for ScapegoatMap<K, V> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_iter()?.collect()
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary_take_rest_iter()?.collect()
    }
}
