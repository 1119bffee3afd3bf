//! The slotmap that holds every tree's nodes, and the checks on the ids that users hold.
//!
//! Nodes link to each other by [`Link`]. Users see only a [`NodeId`]: a link plus the stamp of the
//! arena that made it. An id is checked once, where it enters a tree.

mod link;

use core::fmt;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicUsize, Ordering};

use alloc::collections::TryReserveError;
use slotmap::{Key as _, SlotMap};

use link::version;
pub(crate) use link::{Link, Packed, ahead, is_nil, nil, non_nil, pick, slot};

const DEAD_LINK: &str = "links lead to live nodes";

/// A capacity that slotmap can add to without overflow. One that is cut is still far too large.
fn bounded(capacity: usize) -> usize {
    capacity.min(isize::MAX as usize)
}

/// Tells one arena from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(usize);

impl Stamp {
    fn fresh() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A handle to one node of one tree.
///
/// It stays valid until that node is removed, however the tree is reshaped. From then on every
/// method refuses it, as every other tree always does. A clone of a tree accepts the original's
/// ids, so ids that the two make after the cloning are not told apart.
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
/// # Ok::<(), regrow::tree::EditError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) link: Link,
    pub(crate) stamp: Stamp,
}

const _: () = assert!(size_of::<Option<NodeId>>() == 8 + size_of::<usize>());

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodeId({:?} of tree {})", self.link.data(), self.stamp.0)
    }
}

/// Why a tree refused a [`NodeId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdError {
    /// The node has been removed.
    Removed(NodeId),
    /// The id was made by another tree, or by this one before it was cleared.
    Foreign(NodeId),
}

impl fmt::Display for IdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Removed(id) => write!(f, "{id:?} is stale: its node was removed"),
            Self::Foreign(id) => write!(
                f,
                "{id:?} belongs to another tree, or to this one before it was cleared"
            ),
        }
    }
}

impl core::error::Error for IdError {}

/// The nodes of one tree.
#[derive(Clone)]
pub(crate) struct Arena<N> {
    slots: SlotMap<Link, N>,
    stamp: Stamp,
}

impl<N> Arena<N> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self {
            slots: SlotMap::with_capacity(bounded(capacity)),
            stamp: Stamp::fresh(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        self.slots.reserve(bounded(additional));
    }

    pub(crate) fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.slots.try_reserve(bounded(additional))
    }

    /// The id under which users know the node at `link`.
    #[inline]
    pub(crate) fn id(&self, link: Link) -> NodeId {
        NodeId {
            link,
            stamp: self.stamp,
        }
    }

    /// The id of the node that `link` leads to, if it is not [`nil`].
    #[inline]
    pub(crate) fn link_id(&self, link: Link) -> Option<NodeId> {
        non_nil(link).map(|link| self.id(link))
    }

    /// The link of a live node of this arena, or why `id` is not one.
    #[inline]
    pub(crate) fn check(&self, id: NodeId) -> Result<Link, IdError> {
        if id.stamp != self.stamp {
            Err(IdError::Foreign(id))
        } else if !self.slots.contains_key(id.link) {
            Err(IdError::Removed(id))
        } else {
            Ok(id.link)
        }
    }

    /// [`check`](Self::check) for indexing, navigation and iterators, which panic on a bad id.
    #[inline]
    #[track_caller]
    pub(crate) fn expect(&self, id: NodeId) -> Link {
        #[cold]
        #[track_caller]
        fn refuse(error: IdError) -> ! {
            panic!("{error}")
        }
        match self.check(id) {
            Ok(link) => link,
            Err(error) => refuse(error),
        }
    }

    /// The node that `id` names, unless it is refused. Indexing by an id panics instead.
    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Option<&N> {
        self.get(self.check(id).ok()?)
    }

    #[inline]
    pub(crate) fn find_mut(&mut self, id: NodeId) -> Option<&mut N> {
        self.get_mut(self.check(id).ok()?)
    }

    #[inline]
    pub(crate) fn get(&self, link: Link) -> Option<&N> {
        #[cfg(test)]
        work::count();
        self.slots.get(link)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, link: Link) -> Option<&mut N> {
        #[cfg(test)]
        work::count();
        self.slots.get_mut(link)
    }

    /// Several nodes at once, or `None` if a link is repeated or dead.
    pub(crate) fn get_disjoint_mut<const K: usize>(
        &mut self,
        links: [Link; K],
    ) -> Option<[&mut N; K]> {
        self.slots.get_disjoint_mut(links)
    }

    /// Every node, in slot order.
    pub(crate) fn iter(&self) -> slotmap::basic::Iter<'_, Link, N> {
        self.slots.iter()
    }

    /// Every node, in slot order.
    pub(crate) fn iter_mut(&mut self) -> slotmap::basic::IterMut<'_, Link, N> {
        self.slots.iter_mut()
    }

    /// Every node, taken out in slot order.
    pub(crate) fn into_nodes(self) -> slotmap::basic::IntoIter<Link, N> {
        self.slots.into_iter()
    }

    #[inline]
    pub(crate) fn insert(&mut self, node: N) -> Link {
        self.slots.insert(node)
    }

    /// Inserts a node that holds its own link.
    #[inline]
    pub(crate) fn insert_with_key(&mut self, node: impl FnOnce(Link) -> N) -> Link {
        self.slots.insert_with_key(node)
    }

    /// Takes out a live node.
    ///
    /// A slot on its last version is retired: reusing it would bring its first id back to life.
    #[inline]
    pub(crate) fn remove(&mut self, link: Link) -> N {
        let node = if version(link) == u32::MAX {
            self.slots.detach(link)
        } else {
            self.slots.remove(link)
        };
        node.expect(DEAD_LINK)
    }

    /// Drops every node and keeps the storage. Versions may wrap here, so the stamp changes.
    pub(crate) fn clear(&mut self) {
        self.stamp = Stamp::fresh();
        self.slots.clear();
    }
}

impl<N> Index<Link> for Arena<N> {
    type Output = N;

    #[inline]
    fn index(&self, link: Link) -> &N {
        self.get(link).expect(DEAD_LINK)
    }
}

impl<N> IndexMut<Link> for Arena<N> {
    #[inline]
    fn index_mut(&mut self, link: Link) -> &mut N {
        self.get_mut(link).expect(DEAD_LINK)
    }
}

impl<N> Index<NodeId> for Arena<N> {
    type Output = N;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &N {
        &self[self.expect(id)]
    }
}

impl<N> IndexMut<NodeId> for Arena<N> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut N {
        let link = self.expect(id);
        &mut self[link]
    }
}

/// A count of node accesses, so that tests can measure work without a clock.
#[cfg(test)]
pub(crate) mod work {
    use core::cell::Cell;

    std::thread_local!(static ACCESSES: Cell<usize> = const { Cell::new(0) });

    pub(super) fn count() {
        ACCESSES.set(ACCESSES.get() + 1);
    }

    /// How many times `job` reaches for a node.
    pub(crate) fn accesses<R>(job: impl FnOnce() -> R) -> usize {
        let before = ACCESSES.get();
        job();
        ACCESSES.get() - before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "reuses one slot 2^31 times; run with --release"]
    fn an_id_stays_dead_when_its_slot_runs_out_of_versions() {
        let mut arena = Arena::with_capacity(0);
        let link = arena.insert(());
        let first = arena.id(link);
        arena.remove(link);
        for _ in 0..(1u64 << 31) + 2 {
            let link = arena.insert(());
            assert_eq!(arena.check(first), Err(IdError::Removed(first)));
            arena.remove(link);
        }
    }
}
