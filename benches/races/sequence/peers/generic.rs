//! `generic-btree`, which Loro is built on. It passes differences up, and its range sum subtracts.

use std::ops::Range;

use generic_btree::rle::{CanRemove, HasLength, Mergeable, Sliceable, TryInsert};
use generic_btree::{
    BTree, BTreeTrait, Child, Cursor, LeafIndex, LengthFinder, PreviousCache, UseLengthFinder,
};

use super::{Sequence, Totals};

#[derive(Debug)]
struct Item(u64);

impl HasLength for Item {
    fn rle_len(&self) -> usize {
        1
    }
}

impl Sliceable for Item {
    fn _slice(&self, _: Range<usize>) -> Self {
        unreachable!("an item has no inside")
    }
}

impl Mergeable for Item {
    fn can_merge(&self, _: &Self) -> bool {
        false
    }

    fn merge_right(&mut self, _: &Self) {
        unreachable!("items never merge")
    }

    fn merge_left(&mut self, _: &Self) {
        unreachable!("items never merge")
    }
}

impl TryInsert for Item {
    fn try_insert(&mut self, _: usize, item: Self) -> Result<(), Self> {
        Err(item)
    }
}

impl CanRemove for Item {
    fn can_remove(&self) -> bool {
        false
    }
}

impl CanRemove for Totals {
    fn can_remove(&self) -> bool {
        *self == Self::default()
    }
}

struct Summed;

impl BTreeTrait for Summed {
    type Elem = Item;
    type Cache = Totals;
    type CacheDiff = Totals;

    fn calc_cache_internal(totals: &mut Totals, children: &[Child<Self>]) -> Totals {
        let old = std::mem::take(totals);
        children.iter().for_each(|child| *totals += child.cache);
        Self::sub_cache(totals, &old)
    }

    fn apply_cache_diff(totals: &mut Totals, change: &Totals) {
        *totals += *change;
    }

    fn merge_cache_diff(change: &mut Totals, more: &Totals) {
        *change += *more;
    }

    fn get_elem_cache(item: &Item) -> Totals {
        Totals::of(item.0)
    }

    fn new_cache_to_diff(totals: &Totals) -> Totals {
        *totals
    }

    fn sub_cache(new: &Totals, old: &Totals) -> Totals {
        let mut change = *new;
        change -= *old;
        change
    }
}

impl UseLengthFinder<Self> for Summed {
    fn get_len(totals: &Totals) -> usize {
        totals.count as usize
    }
}

#[derive(Default)]
pub(crate) struct GenericBtree(BTree<Summed>);

impl GenericBtree {
    fn leaf_at(&self, index: usize) -> LeafIndex {
        self.0.query::<LengthFinder>(&index).unwrap().leaf()
    }

    fn before(&self, leaf: LeafIndex) -> Totals {
        let mut before = Totals::default();
        let add = |previous: PreviousCache<'_, Summed>| match previous {
            PreviousCache::NodeCache(totals) => before += *totals,
            PreviousCache::PrevSiblingElem(item) => before += Totals::of(item.0),
            PreviousCache::ThisElemAndOffset { .. } => {}
        };
        let cursor = Cursor { leaf, offset: 0 };
        self.0.visit_previous_caches(cursor, add);
        before
    }
}

impl Sequence for GenericBtree {
    type Id = LeafIndex;

    fn insert_at(&mut self, index: usize, value: u64) -> LeafIndex {
        self.0.insert::<LengthFinder>(&index, Item(value)).0.leaf
    }

    fn remove(&mut self, leaf: LeafIndex) -> u64 {
        self.0.remove_leaf(Cursor { leaf, offset: 0 }).unwrap().0
    }

    fn get(&self, leaf: LeafIndex) -> u64 {
        self.0.get_elem(leaf).unwrap().0
    }

    fn rank(&self, leaf: LeafIndex) -> usize {
        self.before(leaf).count as usize
    }

    fn select(&self, index: usize) -> u64 {
        self.get(self.leaf_at(index))
    }

    fn range_sum(&self, range: Range<usize>) -> u64 {
        let prefix = |index| self.before(self.leaf_at(index)).sum;
        (prefix(range.end) - prefix(range.start)) as u64
    }

    fn iterate(&self) -> u64 {
        self.0.iter().map(|item| item.0).sum()
    }
}
