//! Trees from a fuzzer's bytes.

use alloc::vec;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::Tree;

/// A tree of any shape, without detached subtrees: each node goes under any earlier one. It has at
/// most one node for each byte of input, beside the root.
///
/// ```
/// let mut bytes = arbitrary::Unstructured::new(b"whatever the fuzzer made up");
/// let tree: regrow::Tree<u8> = bytes.arbitrary()?;
/// assert_eq!(tree.descendants(tree.root()).count(), tree.len());
/// # Ok::<(), arbitrary::Error>(())
/// ```
impl<'a, T: Arbitrary<'a>> Arbitrary<'a> for Tree<T> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut tree = Self::new(bytes.arbitrary()?);
        let mut ids = vec![tree.root()];
        // Choosing a parent takes about a byte.
        for _ in 0..bytes.arbitrary_len::<(u8, T)>()? {
            let (parent, value) = (*bytes.choose(&ids)?, bytes.arbitrary()?);
            ids.push(tree.append(parent, value).expect("the parent is live"));
        }
        Ok(tree)
    }
}
