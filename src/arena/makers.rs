//! [`Makers`]: which arena made the node in each slot.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Link, NodeId, Stamp, slot};

/// The stamps of an arena's nodes.
pub(crate) struct Makers {
    /// The stamp for new nodes, and that of every slot past `inherited`.
    own: Stamp,
    /// In a clone, the stamp of the latest node in each slot that it began with. Slot 0 never holds
    /// a node, so it keeps the stamp of the original. In an original this is empty.
    inherited: Box<[Stamp]>,
}

impl Makers {
    pub(super) fn only(own: Stamp) -> Self {
        let inherited = Box::default();
        Self { own, inherited }
    }

    /// The makers of a clone, whose slots end at `last_slot`.
    pub(super) fn for_clone(&self, last_slot: usize) -> Self {
        if self.own == Stamp::NONE {
            return Self::only(Stamp::NONE);
        }
        let mut inherited = Vec::with_capacity(last_slot + 1);
        inherited.extend_from_slice(&self.inherited);
        inherited.resize(last_slot + 1, self.own);
        Self {
            own: self.own.descendant(),
            inherited: inherited.into(),
        }
    }

    /// Starts again as a new original, so that no earlier id is accepted.
    pub(super) fn reset(&mut self) {
        if self.own != Stamp::NONE {
            *self = Self::only(Stamp::original());
        }
    }

    #[inline]
    pub(super) fn own(&self) -> Stamp {
        self.own
    }

    /// This chooses an address and does not branch. So where a walk makes an id and indexing checks
    /// it, the compiler sees one value compared with itself, and drops both.
    #[inline]
    pub(super) fn stamp_of(&self, slot: usize) -> Stamp {
        *self.inherited.get(slot).unwrap_or(&self.own)
    }

    #[inline]
    pub(super) fn id(&self, link: Link) -> NodeId {
        let stamp = self.stamp_of(slot(link));
        NodeId { link, stamp }
    }

    /// Whether `id` has the right stamp, supposing that its link is live.
    #[inline]
    pub(super) fn agree_with(&self, id: NodeId) -> bool {
        id.stamp == self.stamp_of(slot(id.link))
    }

    /// Notes that this arena makes the node at `link`.
    #[inline]
    pub(super) fn record(&mut self, link: Link) {
        if let Some(stamp) = self.inherited.get_mut(slot(link)) {
            *stamp = self.own;
        }
    }

    /// Whether this arena made `id`, or may have inherited it from the one that it was cloned from.
    #[inline]
    pub(super) fn may_have_held(&self, id: NodeId) -> bool {
        id.stamp == self.own
            || slot(id.link) < self.inherited.len()
                && id.stamp < self.own
                && id.stamp.may_be_related(self.inherited[0])
    }
}
