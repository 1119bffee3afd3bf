//! Rank, select and range sum on `augmented-rbtree`, which supplies the cursor but not the queries.

use std::cmp::Ordering;
use std::ops::Range;

use augmented_rbtree::{Augment, AugmentedRBTree, TreeLocation};

/// The number of keys in a subtree, and their sum.
pub(crate) struct Totals;

type Child<'a> = Option<(&'a u64, &'a (), &'a (usize, u64))>;

fn totals(child: Child<'_>) -> (usize, u64) {
    child.map_or((0, 0), |child| *child.2)
}

impl Augment<u64, ()> for Totals {
    type Stats = (usize, u64);

    fn compute(key: &u64, (): &(), left: Child<'_>, right: Child<'_>) -> (usize, u64) {
        let (left, right) = (totals(left), totals(right));
        (left.0 + 1 + right.0, left.1 + key + right.1)
    }
}

pub(crate) type Tree = AugmentedRBTree<u64, (), Totals>;

pub(crate) fn rank(tree: &Tree, target: u64) -> usize {
    let mut cursor = tree.nav_cursor::<u64>(TreeLocation::Root);
    let mut rank = 0;
    while let Some((key, ..)) = cursor.get() {
        match target.cmp(key) {
            Ordering::Less => cursor.left(),
            Ordering::Equal => return rank + totals(cursor.peek_left()).0,
            Ordering::Greater => {
                rank += totals(cursor.peek_left()).0 + 1;
                cursor.right()
            }
        };
    }
    rank
}

pub(crate) fn select(tree: &Tree, mut index: usize) -> Option<u64> {
    let mut cursor = tree.nav_cursor::<u64>(TreeLocation::Root);
    loop {
        let before = totals(cursor.peek_left()).0;
        match index.cmp(&before) {
            Ordering::Less => cursor.left()?,
            Ordering::Equal => return cursor.get().map(|entry| *entry.0),
            Ordering::Greater => {
                index -= before + 1;
                cursor.right()?
            }
        };
    }
}

/// One descent to where the range's ends part, and one down each side: a fold, as ours is, that
/// does not rely on sums having an inverse.
pub(crate) fn sum(tree: &Tree, range: Range<u64>) -> u64 {
    let mut low = tree.nav_cursor::<u64>(TreeLocation::Root);
    let mut sum = loop {
        match low.get() {
            None => return 0,
            Some((&key, ..)) if key < range.start => low.right(),
            Some((&key, ..)) if key >= range.end => low.left(),
            Some((&key, ..)) => break key,
        };
    };
    let mut high = low;
    let mut next = low.left();
    while let Some((&key, ..)) = next {
        next = if key < range.start {
            low.right()
        } else {
            sum += key + totals(low.peek_right()).1;
            low.left()
        };
    }
    let mut next = high.right();
    while let Some((&key, ..)) = next {
        next = if key >= range.end {
            high.left()
        } else {
            sum += key + totals(high.peek_left()).1;
            high.right()
        };
    }
    sum
}
