//! [`Makers`]: what an arena knows about which of its nodes it made and which it inherited.

use alloc::boxed::Box;

use super::{Link, NodeId, SlotStamps, Stamp, slot};

/// Which arena made each node.
pub(crate) struct Makers {
    /// The stamp for new nodes. In an original it is that of every node.
    own: Stamp,
    /// Only a clone has one.
    inheritance: Option<Box<Inheritance>>,
}

struct Inheritance {
    /// The stamp of the latest node in each slot.
    stamps: SlotStamps,
    /// No inherited node, live or removed, had a slot past this one.
    last_slot: usize,
}

impl Makers {
    pub(super) fn only(own: Stamp) -> Self {
        let inheritance = None;
        Self { own, inheritance }
    }

    /// The makers of a clone, whose slots end at `last_slot`.
    pub(super) fn for_clone(&self, last_slot: usize) -> Self {
        if self.own == Stamp::NONE {
            return Self::only(Stamp::NONE);
        }
        let stamps = match &self.inheritance {
            None => SlotStamps::new(self.own),
            Some(inheritance) => inheritance.stamps.clone(),
        };
        Self {
            own: self.own.descendant(),
            inheritance: Some(Box::new(Inheritance { stamps, last_slot })),
        }
    }

    /// Starts again as a new original, so that no earlier id is accepted.
    pub(super) fn reset(&mut self) {
        if self.own != Stamp::NONE {
            *self = Self::only(Stamp::original());
        }
    }

    /// The record that grows with the slots, if there is one.
    pub(super) fn table(&mut self) -> Option<&mut SlotStamps> {
        Some(&mut self.inheritance.as_mut()?.stamps)
    }

    #[inline]
    pub(super) fn stamp_of(&self, slot: usize) -> Stamp {
        match &self.inheritance {
            None => self.own,
            Some(inheritance) => inheritance.stamps.get(slot),
        }
    }

    #[inline]
    pub(super) fn id(&self, link: Link) -> NodeId {
        let stamp = self.stamp_of(slot(link));
        NodeId { link, stamp }
    }

    /// Notes that this arena makes the node at `link`.
    #[inline]
    pub(super) fn record(&mut self, link: Link) {
        #[cold]
        fn record_in(inheritance: &mut Inheritance, slot: usize, own: Stamp) {
            inheritance.stamps.set(slot, own);
        }
        if let Some(inheritance) = &mut self.inheritance {
            record_in(inheritance, slot(link), self.own);
        }
    }

    /// Whether this arena made `id`, or may have inherited it from the one that it was cloned from.
    pub(super) fn may_have_held(&self, id: NodeId) -> bool {
        id.stamp == self.own
            || self.inheritance.as_ref().is_some_and(|inheritance| {
                id.stamp < self.own
                    && id.stamp.may_be_related(inheritance.stamps.first())
                    && slot(id.link) <= inheritance.last_slot
            })
    }
}
