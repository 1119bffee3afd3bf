//! [`Paged`]: the safe, typed face of the core.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem::{self, needs_drop};
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::client::Client;
use super::copy::{Cloners, clone_run};
use super::erased::{Erased, Types, report};
use super::gap::{Gap, GapMut};
use super::layout::Layout;
use super::node::Kind;
use super::span::Span;
use super::spot::Spot;
use super::view::NodeRef;
use super::walk::{Drain, Walk, WalkMut};
use crate::scapegoat::Side;

/// A sequence of keys with values, which can keep a summary `S` of any stretch of them.
///
/// The methods that edit at a position take a closure that finds it. That closure must return a
/// position in the tree that it is given, as its signature demands of any but a `static` tree.
pub(crate) struct Paged<K, V, S = ()> {
    pub(super) erased: Erased,
    owns: PhantomData<Box<(K, V, S)>>,
}

const _: () = assert!(size_of::<Option<Paged<u64, u64>>>() == 3 * size_of::<usize>());

// The bounds are those of `BTreeMap`.
impl<K: RefUnwindSafe, V: RefUnwindSafe, S: RefUnwindSafe> UnwindSafe for Paged<K, V, S> {}
impl<K: RefUnwindSafe, V: RefUnwindSafe> UnwindSafe for Drain<K, V> {}

unsafe fn drop_entries<K, V>(span: &mut Span) {
    while let Some(entry) = span.pop(Side::Left) {
        // SAFETY: the caller owns the span's entries, which are of these types.
        drop(unsafe { entry.take::<K, V>() });
    }
}

impl<K, V, S> Paged<K, V, S> {
    const TYPES: &'static Types = &Types {
        layout: Layout::of::<K, V, S>(),
        drop_entries: if needs_drop::<(K, V)>() {
            Some(drop_entries::<K, V>)
        } else {
            None
        },
    };

    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self::own(Erased::new(Self::TYPES))
    }

    #[inline(always)]
    const fn own(erased: Erased) -> Self {
        Self {
            erased,
            owns: PhantomData,
        }
    }

    /// The tree, to be changed. It may have been coerced to supertypes since it was made, and is
    /// about to get values of those, so from now on it is dropped as those.
    #[inline(always)]
    pub(super) fn erased_mut(&mut self) -> &mut Erased {
        self.erased.types = Self::TYPES;
        &mut self.erased
    }

    #[inline(always)]
    pub(crate) const fn len(&self) -> usize {
        self.erased.len
    }

    /// The height of the tree of pages. A tree that fits one page has height 1, or 0 if it is empty.
    pub(crate) fn height(&self) -> usize {
        let root = self.erased.root;
        if root.is_pages() {
            root.pages().height()
        } else {
            self.len().min(1)
        }
    }

    /// Where a search starts.
    #[inline(always)]
    pub(crate) fn root(&self) -> NodeRef<'_, K, V> {
        NodeRef::new(self.erased.root)
    }

    /// The end at which the gap was that last [noted](GapMut::note_streak) it, if it was at one.
    #[inline(always)]
    pub(crate) fn streak(&self) -> Option<Side> {
        self.erased.root.streak()
    }

    /// The gap at one end. O(1).
    #[inline(always)]
    pub(crate) fn end(&self, side: Side) -> Gap<'_, K, V> {
        Gap::new(self.erased.end(side))
    }

    /// The gap at one end and the key beside it, unless the tree is empty.
    #[inline(always)]
    pub(crate) fn outermost(&self, side: Side) -> Option<(Gap<'_, K, V>, &K)> {
        if self.len() == 0 {
            return None;
        }
        let end = self.erased.end(side);
        let entry = Spot {
            slot: end.slot - side as usize,
            ..end
        };
        // SAFETY: no run of a tree with entries is empty.
        Some((Gap::new(end), unsafe { &*entry.key() }))
    }

    /// The gap with `index` entries before it, or the last gap if there are fewer. O(log n).
    #[inline(always)]
    pub(crate) fn gap_at(&self, index: usize) -> Gap<'_, K, V> {
        Gap::new(self.erased.gap_at(index))
    }

    /// The gap that `find` returns, for editing, and whatever else it returns.
    #[inline(always)]
    pub(crate) fn gap_mut<R>(
        &mut self,
        find: impl for<'t> FnOnce(&'t Self) -> (Gap<'t, K, V>, R),
    ) -> (GapMut<'_, K, V>, R) {
        let (gap, result) = find(self);
        let spot = gap.0;
        (GapMut::new(self.erased_mut(), spot), result)
    }

    /// [`end`](Self::end), for editing.
    #[inline(always)]
    pub(crate) fn end_mut(&mut self, side: Side) -> GapMut<'_, K, V> {
        let spot = self.erased.end(side);
        GapMut::new(self.erased_mut(), spot)
    }

    /// [`gap_at`](Self::gap_at), for editing.
    #[inline(always)]
    pub(crate) fn gap_at_mut(&mut self, index: usize) -> GapMut<'_, K, V> {
        let spot = self.erased.gap_at(index);
        GapMut::new(self.erased_mut(), spot)
    }

    #[inline(always)]
    pub(crate) fn walk(&self) -> Walk<'_, K, V> {
        Walk::new(Span::all(self.erased.root))
    }

    #[inline(always)]
    pub(crate) fn into_drain(self) -> Drain<K, V> {
        Drain::new(self.erased)
    }

    /// Takes out the entries after the gap that `find` returns.
    ///
    /// O(log n) within a page of either end, and otherwise O(1) for each page.
    #[inline]
    pub(crate) fn split_off(
        &mut self,
        find: impl for<'t> FnOnce(&'t Self) -> Gap<'t, K, V>,
        client: &mut dyn Client,
    ) -> Self {
        let spot = find(self).0;
        Self::own(self.erased_mut().split_off(spot, client))
    }

    /// Moves every entry of `other` to the end. Both must have had their keys from this client.
    ///
    /// O(log n) if either fits a page, and otherwise O(1) for each page.
    #[inline]
    pub(crate) fn join(&mut self, other: &mut Self, client: &mut dyn Client) {
        self.erased_mut().join(other.erased_mut(), client);
    }

    /// Adds `entries` at the end, a run at a time. If the tree has not allocated, it gets room for
    /// `most`. Those added so far stay if the iterator panics.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        most: Option<usize>,
        mut entries: impl Iterator<Item = (K, V)>,
        client: &mut dyn Client,
    ) {
        let tree = self.erased_mut();
        while let Some(mut entry) = entries.next() {
            let mut batch = Batch::open(tree, most, client);
            loop {
                // SAFETY: the batch's slots up to its limit are empty, and it lifts a first key.
                unsafe { batch.next.put(entry.0, entry.1) };
                batch.next.slot += 1;
                if batch.next.slot == batch.limit {
                    break;
                }
                let Some(next) = entries.next() else { return };
                entry = next;
            }
        }
    }

    /// Moves the entries out and leaves the tree empty.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Self {
        mem::replace(self, Self::new())
    }
}

impl<K, V> Paged<K, V> {
    /// The entries that `find` returns, with their values mutable.
    #[inline(always)]
    pub(crate) fn walk_mut(
        &mut self,
        find: impl for<'t> FnOnce(&'t Self) -> Walk<'t, K, V>,
    ) -> WalkMut<'_, K, V> {
        let span = find(self).span();
        self.erased_mut();
        WalkMut::new(span)
    }
}

impl<K: Clone, V: Clone, S: Clone> Clone for Paged<K, V, S> {
    #[inline]
    fn clone(&self) -> Self {
        let root = self.erased.root;
        if self.len() == 0 {
            Self::new()
        } else if root.is_small() {
            let mut copy = Self::new();
            // It gets no more room than it needs.
            copy.erased.root = Self::TYPES.layout.allocate_run(self.len(), Kind::OPAQUE);
            // SAFETY: both are runs of these types.
            unsafe { clone_run::<K, V>(root, copy.erased.root) };
            copy.erased.len = self.len();
            copy
        } else {
            // SAFETY: the cloners are for this tree's types.
            Self::own(unsafe {
                self.erased
                    .copy(Self::TYPES, const { &Cloners::of::<K, V, S>() })
            })
        }
    }
}

impl<K, V> Default for Drain<K, V> {
    fn default() -> Self {
        Paged::<K, V>::new().into_drain()
    }
}

/// Free slots at the end of a tree. Those that have been filled are counted when it is dropped.
struct Batch<'a> {
    tree: &'a mut Erased,
    client: &'a mut dyn Client,
    /// The first slot, which is counted already.
    first: usize,
    next: Spot,
    limit: usize,
}

impl<'a> Batch<'a> {
    /// The caller fills the first slot at once.
    fn open(tree: &'a mut Erased, most: Option<usize>, client: &'a mut dyn Client) -> Self {
        let mut spot;
        if tree.root.capacity() == 0 {
            let capacity = most
                .filter(|&most| most > 0)
                .unwrap_or(tree.layout().first_capacity);
            tree.resize_root(capacity, client);
            spot = tree.root.edge(Side::Left);
            tree.len = 1;
        } else {
            spot = tree.end(Side::Right);
            tree.open(tree.layout(), &mut spot, client);
        }
        let limit = spot.run.capacity().min(spot.run.start() + spot.run.limit());
        Self {
            tree,
            client,
            first: spot.slot,
            next: spot,
            limit,
        }
    }
}

impl Drop for Batch<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        count_batch(self.tree, self.next, self.first, self.client);
    }
}

fn count_batch(
    tree: &mut Erased,
    Spot { run, slot: end }: Spot,
    first: usize,
    client: &mut dyn Client,
) {
    let added = end - first - 1;
    run.set_end(end);
    run.recount_by(added as isize);
    tree.len += added;
    if first == run.start() {
        tree.layout().lift_first_key(run, client);
    }
    report(client, run, first..end);
}
