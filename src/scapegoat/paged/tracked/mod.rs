//! [`Tracked`]: values that stay in an arena, and their order in pages.
//!
//! ```text
//!   arena slot: [ value | run ]  ------>  run: [ link, link, link, ... ]
//!        ^                                     [ summary of each value ]
//!        '--------------------------------------------'
//! ```
//!
//! The pages hold each value's link and summary, so no edit moves a value, and reading one by its id
//! does not touch the pages. Each slot points back at the run that holds its link, so finding a
//! value's position takes one scan of a run.
//!
//! Invariants:
//! - Every link in the order leads to a live slot.
//! - A live slot points at the run that holds its link, or at [`Node::NONE`] while it is out of the
//!   order. This is what makes following that pointer sound.
//! - The summary beside each link is its value's, unless that link is `unsummarized`.

mod edit;
mod ranges;
mod search;
mod walk;

use core::any::TypeId;
use core::mem::needs_drop;
use core::ops::Range;
use core::slice;

use walk::Links;
pub(crate) use walk::Values;

use super::node::{Node, SLOTS};
use super::spot::Spot;
use super::{Client, Gap, Kind, NodeMut, Paged, Summarizer, lanes, prefetch};
use crate::arena::{Arena, Link, Packed, slot};
use crate::scapegoat::{Alpha, Rebuilds, Side, Summary};

/// Links in order, each with its value's summary.
type Order<S> = Paged<Packed, S, S>;

/// A position between two values, or at an end.
pub(crate) type Position<'a, S> = Gap<'a, Packed, S>;

/// A value, and where its link is.
#[derive(Clone)]
pub(crate) struct Slot<T> {
    pub(crate) value: T,
    run: Node,
}

/// All that an edit of the order must keep up to date.
#[derive(Clone)]
struct Tracker<T> {
    arena: Arena<Slot<T>>,
    alpha: Alpha,
    rebuilds: Rebuilds,
}

impl<T> Client for Tracker<T> {
    fn kind(&self, _: TypeId, _: usize) -> Kind {
        Kind(Kind::INTEGER)
    }

    fn keys_moved(&mut self, node: NodeMut<'_>, slots: Range<usize>) {
        let node = node.0;
        if node.is_run() {
            for link in links_in(node, slots) {
                self.arena[link.link()].run = node;
            }
        }
    }

    fn alpha(&self) -> Alpha {
        self.alpha
    }

    fn rebuilt(&mut self, pages: usize) {
        self.rebuilds.record(pages);
    }
}

/// Sums up entries by the summaries stored in them.
struct Stored<T>(T);

impl<T, S: Summary<T>> Summarizer<Packed, S, S> for Stored<T> {
    #[inline(always)]
    fn empty() -> S {
        S::empty()
    }

    #[inline(always)]
    fn with<R>(_: &Packed, summary: &S, read: impl FnOnce(&S) -> R) -> R {
        read(summary)
    }

    #[inline(always)]
    fn combine(first: &S, next: &S) -> S {
        first.combine(next)
    }

    #[inline(always)]
    fn adjust(total: &S, removed: &S, added: &S) -> Option<S> {
        total.adjust(removed, added)
    }
}

/// A sequence whose values are named by links. A method that is given a dead link panics.
pub(crate) struct Tracked<T, S> {
    order: Order<S>,
    tracker: Tracker<T>,
    /// A value that was being changed when a panic came. Its stored summary cannot be trusted.
    unsummarized: Option<Link>,
}

/// The links in some used slots of a node. The borrow must end before the next edit.
///
/// A link is plain data, so the copy in a node's first slot is as good as its owner's.
#[inline(always)]
fn links_in<'a>(node: Node, slots: Range<usize>) -> &'a [Packed] {
    // SAFETY: used slots hold links.
    unsafe {
        slice::from_raw_parts(
            node.keys::<Packed>().add(slots.start),
            slots.end - slots.start,
        )
    }
}

/// Starts to load the summaries in a run and above it, so that the waits for them overlap.
#[inline(always)]
fn prefetch_summaries<S>(run: Node) {
    if size_of::<S>() > 0 {
        prefetch::lines::<4>(run.at(size_of::<[Packed; SLOTS + 8]>()));
        if let Some(parent) = run.parent() {
            prefetch::lines::<2>(parent.at(0));
            prefetch::lines::<1>(
                parent
                    .summaries::<Packed, S>()
                    .wrapping_add(run.index())
                    .cast(),
            );
        }
    }
}

impl Spot {
    /// The link of this entry.
    #[inline(always)]
    fn link(self) -> Link {
        // SAFETY: as in `links_in`.
        unsafe { *self.run.run_keys::<Packed>().add(self.slot) }.link()
    }
}

/// Every run of an order that has any entries.
fn runs<S>(order: &Order<S>) -> impl Iterator<Item = Node> + use<S> {
    let first = (order.len() > 0).then(|| order.end(Side::Left).0.run);
    core::iter::successors(first, |run| run.next_run(Side::Right))
}

impl<T, S> Tracked<T, S> {
    pub(crate) fn new(alpha: Alpha) -> Self {
        let (arena, rebuilds) = (Arena::with_capacity(0), Rebuilds::default());
        Self {
            order: Order::new(),
            tracker: Tracker {
                arena,
                alpha,
                rebuilds,
            },
            unsummarized: None,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn alpha(&self) -> Alpha {
        self.tracker.alpha
    }

    pub(crate) fn height(&self) -> usize {
        self.order.height()
    }

    pub(crate) fn rebuilds(&self) -> Rebuilds {
        self.tracker.rebuilds
    }

    #[inline(always)]
    pub(crate) fn arena(&self) -> &Arena<Slot<T>> {
        &self.tracker.arena
    }

    #[inline(always)]
    pub(crate) fn value(&self, link: Link) -> &T {
        &self.tracker.arena[link].value
    }

    /// The value of a link that was read from this tree's order.
    #[inline(always)]
    fn linked(&self, link: Link) -> &T {
        // SAFETY: every link in the order is live.
        unsafe { &self.tracker.arena.slots().get_unchecked(link).value }
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        self.tracker.arena.reserve(additional);
    }

    pub(crate) fn clear(&mut self) {
        if needs_drop::<T>() {
            // A destructor that panics would leave the later slots alive.
            self.tracker
                .arena
                .iter_mut()
                .for_each(|(_, slot)| slot.run = Node::NONE);
        }
        let _order = self.order.take();
        self.unsummarized = None;
        self.tracker.arena.clear();
    }

    /// The entry that holds `link`.
    #[inline(always)]
    fn locate(&self, link: Link) -> Spot {
        let run = self.tracker.arena[link].run;
        Spot {
            run,
            slot: slot_of(run, link),
        }
    }

    /// Points every slot at its run, after the order has been replaced.
    fn track_all(&mut self) {
        for run in runs(&self.order) {
            self.tracker.keys_moved(NodeMut::new(run), run.slots());
        }
    }
}

/// The slot of `run` that holds `link`.
#[inline]
fn slot_of(run: Node, link: Link) -> usize {
    const LOST: &str = "a value is in the order";
    let offset = if run.capacity() < SLOTS {
        let holds = |other: &Packed| other.link() == link;
        links_in(run, run.slots())
            .iter()
            .position(holds)
            .expect(LOST)
    } else {
        // SAFETY: the core initializes the unused slots of a tree of this kind.
        let words = unsafe { &*run.run_keys::<Packed>().cast::<[u64; SLOTS]>() };
        (lanes::low_halves_equal(words, slot(link) as u32) >> run.start()).trailing_zeros() as usize
    };
    assert!(offset < run.len(), "{LOST}");
    run.start() + offset
}

impl<T> Tracked<T, ()> {
    #[inline(always)]
    pub(crate) fn value_mut(&mut self, link: Link) -> &mut T {
        &mut self.tracker.arena[link].value
    }
}

impl<T: Clone, S: Clone> Clone for Tracked<T, S> {
    fn clone(&self) -> Self {
        let (order, tracker) = (self.order.clone(), self.tracker.clone());
        let mut copy = Self {
            order,
            tracker,
            ..*self
        };
        copy.track_all();
        copy
    }
}

impl<T, S: Summary<T> + PartialEq> Tracked<T, S> {
    /// Checks the invariants, the core's included. O(n).
    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        self.order.validate()?;
        if self.len() != self.arena().len() {
            return Err("a value is not in the order");
        }
        let entries =
            runs(&self.order).flat_map(|run| run.slots().map(move |slot| Spot { run, slot }));
        for (entry, (owned, summary)) in entries.zip(self.order.walk()) {
            let link = entry.link();
            let slot = self.arena().get(link).ok_or("a link is dead")?;
            if owned.link() != link || slot.run != entry.run || self.locate(link) != entry {
                return Err("a value has lost its place");
            }
            if self.unsummarized != Some(link) && *summary != S::of(&slot.value) {
                return Err("a value's summary is stale");
            }
        }
        self.order.validate_summaries::<Stored<T>>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scapegoat::Sum;

    #[test]
    fn validate_finds_each_kind_of_damage() {
        type Summed = Tracked<u32, Sum<u32>>;
        let mut whole = Summed::new(Alpha::default());
        whole.extend(0..100);
        assert_eq!(whole.validate(), Ok(()));
        let [first, last] = [0, 99].map(|index| whole.select(index).unwrap());
        let damaged = |damage: &dyn Fn(&mut Arena<Slot<u32>>)| {
            let mut tree = whole.clone();
            damage(&mut tree.tracker.arena);
            tree.validate().unwrap_err()
        };
        assert!(damaged(&|arena| _ = arena.insert(arena[first].clone())).contains("order"));
        assert!(damaged(&|arena| arena[first].run = arena[last].run).contains("place"));
        assert!(damaged(&|arena| arena[first].value = 9).contains("summary"));
    }
}
