//! The slotmap that holds every tree's nodes, and the checks on the ids that users hold.
//!
//! Nodes link to each other by [`Link`]. Users see only a [`NodeId`]: a link plus the [`Stamp`] of
//! the arena that made the node. An id is checked once, where it enters a tree.
//!
//! A clone goes on to make the same links as its original, for other nodes. So it takes a stamp of
//! its own for new nodes, and records which slots hold nodes that it inherited. The original is
//! left as it was: all its nodes bear one stamp.

mod id;
mod iter;
mod link;
mod makers;
mod stamp;

use alloc::collections::TryReserveError;
use core::ops::{Index, IndexMut};

use slotmap::SlotMap;

pub use id::{IdError, NodeId};
pub(crate) use iter::{IntoNodes, Nodes, NodesMut};
pub(crate) use link::{Link, Packed, ahead, is_nil, nil, non_nil, pick, slot, version};
use makers::Makers;
pub(crate) use stamp::Stamp;

const DEAD_LINK: &str = "links lead to live nodes";

/// A capacity that slotmap can add to without overflow. One that is cut is still far too large.
fn bounded(capacity: usize) -> usize {
    capacity.min(isize::MAX as usize)
}

/// The nodes of one tree.
pub(crate) struct Arena<N> {
    slots: SlotMap<Link, N>,
    makers: Makers,
}

impl<N> Arena<N> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self::stamped(Stamp::original(), capacity)
    }

    /// An arena whose ids never reach a user. It takes no stamp, and its clones record nothing.
    pub(crate) fn without_ids(capacity: usize) -> Self {
        Self::stamped(Stamp::NONE, capacity)
    }

    fn stamped(stamp: Stamp, capacity: usize) -> Self {
        Self {
            slots: SlotMap::with_capacity(bounded(capacity)),
            makers: Makers::only(stamp),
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

    /// The id under which users know the node at `link`. For a node that has been removed it is
    /// right until the next insertion.
    #[inline]
    pub(crate) fn id(&self, link: Link) -> NodeId {
        self.makers.id(link)
    }

    /// The live node whose id has these [bits](NodeId::to_bits).
    #[inline]
    pub(crate) fn id_from_bits(&self, bits: u64) -> Option<NodeId> {
        let id = NodeId::from_bits(bits, |slot| self.makers.stamp_of(slot))?;
        self.slots.contains_key(id.link).then_some(id)
    }

    /// The id of the node that `link` leads to, if it is not [`nil`].
    #[inline]
    pub(crate) fn link_id(&self, link: Link) -> Option<NodeId> {
        non_nil(link).map(|link| self.id(link))
    }

    /// The id of a node that this arena has just made. It is cheaper than [`id`](Self::id).
    #[inline]
    pub(crate) fn new_id(&self, link: Link) -> NodeId {
        let stamp = self.makers.own();
        NodeId { link, stamp }
    }

    /// Whether `id` names a live node of this arena.
    #[inline]
    pub(crate) fn contains(&self, id: NodeId) -> bool {
        self.makers.agree_with(id) && self.slots.contains_key(id.link)
    }

    /// The link of a live node of this arena, or why `id` is not one.
    #[inline]
    pub(crate) fn check(&self, id: NodeId) -> Result<Link, IdError> {
        let live = self.slots.contains_key(id.link);
        // An arena never makes one link twice, so its own stamp needs no looking up.
        if live && (id.stamp == self.makers.own() || self.makers.agree_with(id)) {
            Ok(id.link)
        } else if !live && self.makers.may_have_held(id) {
            Err(IdError::Removed(id))
        } else {
            Err(IdError::Foreign(id))
        }
    }

    /// [`check`](Self::check) for indexing, navigation and iterators, which panic on a bad id.
    #[inline]
    #[track_caller]
    pub(crate) fn expect(&self, id: NodeId) -> Link {
        if !self.contains(id) {
            self.refuse(id.link, id.stamp);
        }
        id.link
    }

    /// The id comes in parts, which stay in registers where a whole one would be stored first.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn refuse(&self, link: Link, stamp: Stamp) -> ! {
        let refusal = self.check(NodeId { link, stamp });
        panic!("{}", refusal.expect_err("the id was refused"))
    }

    /// The node that `id` names, unless it is refused. Indexing by an id panics instead.
    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Option<&N> {
        self.makers.agree_with(id).then(|| self.get(id.link))?
    }

    #[inline]
    pub(crate) fn find_mut(&mut self, id: NodeId) -> Option<&mut N> {
        self.makers.agree_with(id).then(|| self.get_mut(id.link))?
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

    /// The slotmap itself, for a caller that can vouch for its links and skip their checks.
    #[inline(always)]
    pub(crate) fn slots(&self) -> &SlotMap<Link, N> {
        &self.slots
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

    #[inline(always)]
    pub(crate) fn insert(&mut self, node: N) -> Link {
        let link = self.slots.insert(node);
        self.makers.record(link);
        link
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
        self.makers.reset();
        self.slots.clear();
    }
}

impl<N: Clone> Clone for Arena<N> {
    fn clone(&self) -> Self {
        let slots = self.slots.clone();
        let makers = self.makers.for_clone(slots.capacity());
        Self { slots, makers }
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
        match self.find(id) {
            Some(node) => node,
            None => self.refuse(id.link, id.stamp),
        }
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
