//! The first half of a rebuild: listing a subtree's nodes in order.
//!
//! An in-order walk waits for each node before it knows the next, and mispredicts a branch at most
//! of them. So the subtree is read breadth-first, where loads overlap, and the order is worked out
//! afterwards by two passes over plain arrays, with no branch on the shape.
//! `docs/design/rebuild.md` works through an example.

use alloc::vec;
use alloc::vec::Vec;

use super::BinaryTree;
use crate::arena::{Link, is_nil, nil, non_nil};

/// A node in breadth-first order.
///
/// The *places* where a node can hang are numbered: 0 is for the top, and the node at index `i` has
/// `2i + 2` on its left and `2i + 3` on its right.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    link: Link,
    place: usize,
}

impl<T> BinaryTree<T> {
    /// The links of the subtree at `top`, in order. `len` is its size, or 0 if unknown.
    pub(crate) fn gather(&self, mut top: Link, len: usize) -> Vec<Link> {
        // A chain offers no loads to overlap, but its order is plain at once: a node without a left
        // child precedes all that is below it, and one without a right child follows it all.
        let (mut links, mut last_first) = (Vec::with_capacity(len), Vec::new());
        while !is_nil(top) {
            let [left, right] = self.arena[top].children;
            if is_nil(left) {
                links.push(top);
                top = right;
            } else if is_nil(right) {
                last_first.push(top);
                top = left;
            } else {
                let below = len.saturating_sub(links.len() + last_first.len());
                let visits = self.breadth_first(top, below);
                let start = links.len();
                links.reserve(visits.len() + last_first.len());
                links.resize(start + visits.len(), nil());
                sort_in_order(&visits, &mut links[start..]);
                break;
            }
        }
        links.extend(last_first.into_iter().rev());
        debug_assert!(len == 0 || len == links.len(), "the caller's size is wrong");
        links
    }

    /// The subtree at `top`, level by level. `len` is its size, or 0 if unknown.
    pub(super) fn breadth_first(&self, top: Link, len: usize) -> Vec<Visit> {
        /// How many nodes are read before any is looked at. A loop that does nothing else has many
        /// cache misses under way at once.
        const BATCH: usize = 32;

        let mut visits = Vec::with_capacity(BATCH.max(len + 2));
        visits.extend(non_nil(top).map(|link| Visit { link, place: 0 }));
        let (mut batch, mut index) = ([[nil(); 2]; BATCH], 0);
        while index < visits.len() {
            let batch = &mut batch[..BATCH.min(visits.len() - index)];
            for (children, visit) in batch.iter_mut().zip(&visits[index..]) {
                *children = self.arena[visit.link].children;
            }
            for &mut children in batch {
                push_present(&mut visits, children, 2 * index + 2);
                index += 1;
            }
        }
        visits
    }
}

/// Adds those of a node's children that are not nil; the left one has `place`. To avoid a branch,
/// both are written, and an absent one is overwritten or cut off.
#[inline]
fn push_present(visits: &mut Vec<Visit>, [left, right]: [Link; 2], place: usize) {
    let (end, has_left, has_right) = (visits.len(), !is_nil(left), !is_nil(right));
    let [left, right] =
        [(left, place), (right, place + 1)].map(|(link, place)| Visit { link, place });
    visits.extend([left; 2]);
    visits[end + usize::from(has_left)] = right;
    visits.truncate(end + usize::from(has_left) + usize::from(has_right));
}

/// Writes the links of `visits` into `links` in order.
fn sort_in_order(visits: &[Visit], links: &mut [Link]) {
    // Children come after their parents, so going backwards gives each place its subtree's size.
    let mut at_place = vec![0u32; 2 * visits.len() + 2];
    for (index, visit) in visits.iter().enumerate().rev() {
        let own = &at_place[2 * index + 2..][..2];
        at_place[visit.place] = own[0] + 1 + own[1];
    }

    // Going forwards, each size gives way to the position at which that subtree starts.
    at_place[0] = 0;
    for (index, visit) in visits.iter().enumerate() {
        let start = at_place[visit.place];
        let own = &mut at_place[2 * index + 2..][..2];
        let position = start + own[0];
        (own[0], own[1]) = (start, position + 1);
        links[position as usize] = visit.link;
    }
}
