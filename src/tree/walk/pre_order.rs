//! The pre-order walk, which is the one that users run most.
//!
//! The textbook walk climbs `parent` links after a last child, waits for one load after another,
//! and branches twice a node on a shape that the processor cannot guess. It needs no setting up, so
//! every walk starts that way. One that goes on hands over to a [`Scout`]. In `fold` the scout
//! calls the closure itself; for `next` it fills a [`Batch`], which keeps `next` small enough to be
//! inlined into the caller's loop.

use alloc::boxed::Box;
use core::hint::{black_box, select_unpredictable};

use super::iterators::walk_traits;
use crate::arena::{Link, NodeId, Packed, ahead, is_nil, nil, slot};
use crate::tree::Tree;

/// The nodes in a batch, and the steps that `next` takes before the first one.
const BATCH: usize = 64;
/// The steps that `fold` takes before it sets up a scout.
const SHORT_WALK: usize = 8;
const STACK: usize = 32;

/// A subtree, each node before its children. Made by [`Tree::descendants`].
#[must_use = "iterators are lazy"]
pub struct Descendants<'a, T> {
    tree: &'a Tree<T>,
    top: Link,
    /// The next node, until there is a batch.
    next: Link,
    steps: usize,
    batch: Option<Box<Batch>>,
}

impl<'a, T> Descendants<'a, T> {
    #[inline]
    pub(in crate::tree) fn new(tree: &'a Tree<T>, top: Link) -> Self {
        Self {
            tree,
            top,
            next: top,
            steps: 0,
            batch: None,
        }
    }

    /// One step of the textbook walk.
    #[inline]
    fn step(&mut self) -> Option<Link> {
        let link = self.next;
        self.next = self.tree.nodes.get(link)?.first_child;
        if is_nil(self.next) {
            self.next = after_subtree(self.tree, self.top, link);
        }
        Some(link)
    }
}

impl<T> Iterator for Descendants<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let link = if let Some(batch) = &mut self.batch {
            if self.steps.is_multiple_of(BATCH) {
                batch.refill(self.tree);
            }
            batch.links[self.steps % BATCH].link()
        } else {
            let link = self.step()?;
            if self.steps == BATCH - 1 {
                self.batch = Some(Batch::new(self.top, self.next));
            }
            link
        };
        self.steps = self.steps.wrapping_add(1);
        // Asked in the way that indexing asks, so that `tree[id]` need not ask again.
        self.tree.nodes.get(link).map(|_| self.tree.nodes.id(link))
    }

    #[inline]
    fn fold<B, F: FnMut(B, NodeId) -> B>(mut self, mut state: B, mut visit: F) -> B {
        let tree = self.tree;
        if self.batch.is_some() {
            for id in self {
                state = visit(state, id);
            }
            return state;
        }
        for _ in 0..SHORT_WALK {
            let Some(link) = self.step() else {
                return state;
            };
            state = visit(state, tree.nodes.id(link));
        }
        let visit = |state, link| visit(state, tree.nodes.id(link));
        Scout::new(self.top, self.next).run(tree, state, visit, |_| false)
    }
}

walk_traits!(Descendants {
    top,
    next,
    steps,
    batch
});

/// The node that follows the subtree at `link` within the subtree at `top`, or nil.
#[inline]
fn after_subtree<T>(tree: &Tree<T>, top: Link, mut link: Link) -> Link {
    while slot(link) != slot(top)
        && let Some(node) = tree.nodes.get(link)
    {
        if !is_nil(node.next) {
            return node.next;
        }
        link = node.parent;
    }
    nil()
}

/// Nodes found ahead of the caller.
#[derive(Clone)]
struct Batch {
    /// Padded with nil once the walk is over.
    links: [Packed; BATCH],
    scout: Scout,
}

impl Batch {
    #[cold]
    fn new(top: Link, next: Link) -> Box<Self> {
        Box::new(Self {
            links: [Packed::new(nil()); BATCH],
            scout: Scout::new(top, next),
        })
    }

    #[inline(never)]
    fn refill<T>(&mut self, tree: &Tree<T>) {
        let push = |filled: usize, link| {
            self.links[filled % BATCH] = Packed::new(link);
            filled + 1
        };
        let filled = self.scout.run(tree, 0, push, |&filled| filled == BATCH);
        self.links[filled..].fill(Packed::new(nil()));
    }
}

/// The walk for long stretches.
#[derive(Clone)]
struct Scout {
    top: Link,
    next: Packed,
    /// The siblings to come back to are at `1..=stacked`, the nearest last, above a nil. Those that
    /// were passed before scouting began, or dropped when the stack filled up, are found by climbing.
    stack: [Link; STACK],
    stacked: usize,
}

impl Scout {
    #[inline]
    fn new(top: Link, next: Link) -> Self {
        Self {
            top,
            next: Packed::new(next),
            stack: [nil(); STACK],
            stacked: 0,
        }
    }

    /// Folds nodes into `state` until the walk ends or the state `is_full`.
    #[inline]
    fn run<T, B>(
        &mut self,
        tree: &Tree<T>,
        mut state: B,
        mut visit: impl FnMut(B, Link) -> B,
        is_full: impl Fn(&B) -> bool,
    ) -> B {
        // If the compiler knew this, it would swap a guess for the equal link, and wait for that.
        let one = black_box(1);
        let (mut link, mut stacked, stack) = (self.next.link(), self.stacked, &mut self.stack);
        'walk: while let Some(mut node) = tree.nodes.get(link) {
            // Where a parser built the tree, each node's successor is in the following slot. The
            // links only confirm that guess, so no load waits and nothing branches on the shape.
            while stacked < STACK - 1 {
                let (is_leaf, is_last) = (is_nil(node.first_child), is_nil(node.next));
                let beyond = select_unpredictable(is_last, slot(stack[stacked]), slot(node.next));
                let successor = select_unpredictable(is_leaf, beyond, slot(node.first_child));
                let guess = ahead(link, one);
                let Some(guessed) = tree
                    .nodes
                    .get(guess)
                    .filter(|_| successor == slot(link) + 1)
                else {
                    break;
                };
                stack[stacked + 1] = node.next;
                stacked = stacked + usize::from(!is_last) - usize::from(is_leaf);
                state = visit(state, link);
                (link, node) = (guess, guessed);
                if is_full(&state) {
                    break 'walk;
                }
            }
            // Elsewhere, follow the links until one leads to the following slot again.
            while let Some(node) = tree.nodes.get(link) {
                state = visit(state, link);
                let (here, is_last) = (slot(link), is_nil(node.next));
                link = if !is_nil(node.first_child) {
                    if stacked >= STACK - 1 {
                        stacked = 0;
                    }
                    stack[stacked + 1] = node.next;
                    stacked += usize::from(!is_last);
                    tree.touch_sibling(link, node);
                    node.first_child
                } else if !is_last {
                    node.next
                } else if stacked > 0 {
                    stacked -= 1;
                    stack[stacked + 1]
                } else {
                    after_subtree(tree, self.top, link)
                };
                if is_full(&state) {
                    break 'walk;
                } else if slot(link) == here + 1 {
                    break;
                }
            }
        }
        (self.next, self.stacked) = (Packed::new(link), stacked);
        state
    }
}
