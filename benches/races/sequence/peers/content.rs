//! `content-tree` with 32-way nodes, and a table from each id to its leaf, as diamond-types has.
//!
//! It cannot tell a stale id, and its range sum subtracts, which a maximum could not.

use std::ops::Range;
use std::pin::Pin;
use std::ptr::NonNull;

use content_tree::{ContentTreeRaw, FindOffset, NodeLeaf, TreeMetrics, UnsafeCursor};
use rle::{HasLength, MergableSpan, Searchable, SplitableSpanHelpers};

use super::{Sequence, Totals};

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    id: u32,
    value: u64,
}

impl HasLength for Item {
    fn len(&self) -> usize {
        1
    }
}

impl SplitableSpanHelpers for Item {
    fn truncate_h(&mut self, _: usize) -> Self {
        unreachable!("an item has no inside")
    }
}

impl MergableSpan for Item {
    fn can_append(&self, _: &Self) -> bool {
        false
    }

    fn append(&mut self, _: Self) {
        unreachable!("items never merge")
    }
}

impl Searchable for Item {
    type Item = u32;

    fn get_offset(&self, id: u32) -> Option<usize> {
        (self.id == id).then_some(0)
    }

    fn at_offset(&self, _: usize) -> u32 {
        self.id
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Metrics;

impl TreeMetrics<Item> for Metrics {
    type Update = Totals;
    type Value = Totals;

    fn increment_marker(change: &mut Totals, item: &Item) {
        *change += Totals::of(item.value);
    }

    fn decrement_marker(change: &mut Totals, item: &Item) {
        *change -= Totals::of(item.value);
    }

    fn decrement_marker_by_val(change: &mut Totals, totals: &Totals) {
        *change -= *totals;
    }

    fn update_offset_by_marker(totals: &mut Totals, change: &Totals) {
        *totals += *change;
    }

    fn increment_offset(totals: &mut Totals, item: &Item) {
        *totals += Totals::of(item.value);
    }
}

impl FindOffset<Item> for Metrics {
    fn index_to_offset(totals: Totals) -> usize {
        totals.count as usize
    }
}

type Tree = ContentTreeRaw<Item, Metrics, 32, 32>;

pub(crate) struct ContentTree {
    tree: Pin<Box<Tree>>,
    leaves: Vec<NonNull<NodeLeaf<Item, Metrics, 32, 32>>>,
}

impl Default for ContentTree {
    fn default() -> Self {
        let (tree, leaves) = (Tree::new(), Vec::new());
        Self { tree, leaves }
    }
}

impl ContentTree {
    fn cursor(&self, id: u32) -> UnsafeCursor<Item, Metrics, 32, 32> {
        // SAFETY: the races use only live ids, and the table hears of every move.
        let leaf = unsafe { self.leaves[id as usize].as_ref() };
        leaf.find(id).unwrap()
    }

    fn prefix(&self, index: usize) -> i64 {
        let cursor = self.tree.cursor_at_offset_pos(index, false);
        cursor.count_pos_raw(|totals| totals.sum, |item| item.value as i64, |_, _| 0)
    }
}

impl Sequence for ContentTree {
    type Id = u32;

    fn insert_at(&mut self, index: usize, value: u64) -> u32 {
        let id = self.leaves.len() as u32;
        self.leaves.push(NonNull::dangling());
        let moved = |item: Item, leaf| self.leaves[item.id as usize] = leaf;
        let item = Item { id, value };
        self.tree.insert_at_offset_notify(index, item, moved);
        id
    }

    fn remove(&mut self, id: u32) -> u64 {
        let mut cursor = self.cursor(id);
        let value = cursor.get_raw_entry().value;
        let moved = |item: Item, leaf| self.leaves[item.id as usize] = leaf;
        // SAFETY: the cursor is fresh, and the tree is borrowed mutably.
        unsafe { Tree::unsafe_delete_notify(&mut cursor, 1, moved) };
        value
    }

    fn get(&self, id: u32) -> u64 {
        self.cursor(id).get_raw_entry().value
    }

    fn rank(&self, id: u32) -> usize {
        // SAFETY: the cursor is fresh.
        unsafe { self.cursor(id).unsafe_count_offset_pos() }
    }

    fn select(&self, index: usize) -> u64 {
        let cursor = self.tree.cursor_at_offset_pos(index, false);
        cursor.get_raw_entry().value
    }

    fn range_sum(&self, range: Range<usize>) -> u64 {
        (self.prefix(range.end) - self.prefix(range.start)) as u64
    }

    fn iterate(&self) -> u64 {
        self.tree.raw_iter().map(|item| item.value).sum()
    }
}
