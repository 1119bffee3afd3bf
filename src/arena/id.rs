//! [`NodeId`], the name under which users know a node, and [`IdError`].

use core::fmt;

use slotmap::Key as _;

use super::link::{join, version};
use super::{Link, Stamp, slot};

/// A handle to one node of one tree.
///
/// It stays valid until that node is removed, however the tree is reshaped. From then on every
/// method refuses it, as every unrelated tree always does.
///
/// A clone of a tree has the same ids for the nodes that it copied. An id that either tree makes
/// afterwards is refused by the other, so an id never names two different nodes.
///
/// The order of ids is arbitrary: it has nothing to do with the order of nodes.
///
/// # Examples
///
/// ```
/// use regrow::Tree;
///
/// let mut tree = Tree::new("root");
/// let old = tree.append(tree.root(), "old")?;
/// tree.remove_subtree(old)?;
/// let new = tree.append(tree.root(), "new, in the same storage")?;
/// assert_eq!(tree.get(old), None);
/// assert_eq!(Tree::new("another").get(new), None);
///
/// let snapshot = tree.clone();
/// let draft = tree.append(new, "draft")?;
/// tree = snapshot;
/// tree.append(new, "final")?;
/// assert_eq!(tree.get(draft), None);
/// # Ok::<(), regrow::tree::EditError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) link: Link,
    /// The stamp of the arena that made the node.
    pub(crate) stamp: Stamp,
}

const _: () = assert!(size_of::<Option<NodeId>>() == 16);

impl NodeId {
    /// The id in 64 bits, for FFI or a toolkit's user-data field. The tree's `id_from_bits` turns
    /// them back. They are never zero, and mean nothing outside this process.
    ///
    /// The bits of a removed node are refused for good. Sixty-four bits cannot also name the tree
    /// in full, so those that another tree or clone made pass by chance once in about four billion.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut tree = regrow::Tree::new("window");
    /// let button = tree.append(tree.root(), "button")?;
    /// let bits: u64 = button.to_bits();
    /// assert_eq!(tree.id_from_bits(bits), Some(button));
    /// tree.remove_subtree(button)?;
    /// assert_eq!(tree.id_from_bits(bits), None);
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn to_bits(self) -> u64 {
        let high = version(self.link).wrapping_add(self.stamp.digest());
        u64::from(high) << 32 | slot(self.link) as u64
    }

    /// The id that has these bits, if there is one, given the stamp of each slot.
    #[inline]
    pub(super) fn from_bits(bits: u64, stamp_of: impl FnOnce(usize) -> Stamp) -> Option<Self> {
        let (high, slot) = ((bits >> 32) as u32, bits as u32);
        let stamp = stamp_of(slot as usize);
        let link = join(slot, high.wrapping_sub(stamp.digest()));
        Some(Self { link, stamp }).filter(|id| id.to_bits() == bits)
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodeId({:?} of {:?})", self.link.data(), self.stamp)
    }
}

/// Why a tree refused a [`NodeId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdError {
    /// The node has been removed.
    ///
    /// A clone keeps no list of the nodes that were removed before it was made. So it may also give
    /// this cause for a node that a related tree made later, in storage that both have used.
    Removed(NodeId),
    /// The id was made by another tree, or by this one before it was cleared or compacted.
    Foreign(NodeId),
}

impl fmt::Display for IdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Removed(id) => write!(f, "{id:?} is stale: its node was removed"),
            Self::Foreign(id) => write!(
                f,
                "{id:?} belongs to another tree, or to this one before it was cleared or compacted"
            ),
        }
    }
}

impl core::error::Error for IdError {}
