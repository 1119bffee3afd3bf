//! The pre-order walk, which is the one that users run most.
//!
//! The textbook walk takes a node's first child, or else climbs to the nearest next sibling. Each
//! load waits for the one before, and each node costs two branches on a shape that the processor
//! cannot predict. But it needs no setting up, so every walk starts that way.
//!
//! A walk that goes on changes to [`LongWalk`], which avoids both costs. `fold` runs that directly.
//! `next` has it fill a [`Batch`] of links, and so stays small enough to inline.

use alloc::boxed::Box;
use core::hint::{black_box, select_unpredictable};

use super::iterators::walk_traits;
use crate::arena::{Link, NodeId, Packed, ahead, is_nil, nil, non_nil, slot};
use crate::tree::Tree;

/// The nodes in a batch: few enough that finding them overlaps the caller's work on the last ones.
const BATCH: usize = 16;
/// The textbook steps that `next` takes before it allocates a batch.
const STEPS_BEFORE_BATCH: usize = 4 * BATCH;
/// The textbook steps that `fold` takes before it sets up a long walk.
const STEPS_BEFORE_FOLD: usize = 8;
const STACK: usize = 32;

/// A subtree, each node before its children. Made by [`Tree::descendants`].
#[must_use = "iterators are lazy"]
pub struct Descendants<'a, T> {
    tree: &'a Tree<T>,
    top: Link,
    /// The next node of the textbook walk. It is not used once there is a batch.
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

    // Left to itself, the compiler inlines this only into a program's sole caller.
    #[inline(always)]
    fn next(&mut self) -> Option<NodeId> {
        let link = if let Some(batch) = &mut self.batch {
            if self.steps.is_multiple_of(BATCH) {
                batch.refill(self.tree);
            }
            non_nil(batch.links[self.steps % BATCH].link())?
        } else {
            let link = self.step()?;
            if self.steps == STEPS_BEFORE_BATCH - 1 {
                self.batch = Some(Batch::after(self.top, link));
            }
            link
        };
        self.steps = self.steps.wrapping_add(1);
        Some(self.tree.nodes.id(link))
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
        let mut visit = |state, link| visit(state, tree.nodes.id(link));
        let mut steps = 0;
        while let Some(link) = self.step() {
            state = visit(state, link);
            steps += 1;
            if steps == STEPS_BEFORE_FOLD {
                return LongWalk::after(self.top, link).run(tree, state, visit, |_| false);
            }
        }
        state
    }
}

walk_traits!(Descendants {
    tree,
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
    walk: LongWalk,
}

impl Batch {
    #[cold]
    fn after(top: Link, latest: Link) -> Box<Self> {
        Box::new(Self {
            links: [Packed::new(nil()); BATCH],
            walk: LongWalk::after(top, latest),
        })
    }

    #[inline(never)]
    fn refill<T>(&mut self, tree: &Tree<T>) {
        let push = |filled: usize, link| {
            self.links[filled % BATCH] = Packed::new(link);
            filled + 1
        };
        let filled = self.walk.run(tree, 0, push, |&filled| filled == BATCH);
        self.links[filled..].fill(Packed::new(nil()));
    }
}

/// A pre-order walk that keeps a stack of the siblings to come back to, and so need not climb.
#[derive(Clone)]
struct LongWalk {
    top: Link,
    /// The node last visited, or nil at the end.
    latest: Packed,
    /// The siblings to come back to are at `1..=stacked`, the nearest last, above a nil. Those that
    /// were passed before this walk began, or dropped when the stack filled up, are found by climbing.
    stack: [Link; STACK],
    stacked: usize,
}

impl LongWalk {
    /// The rest of the walk of the subtree at `top`, after the node at `latest`.
    #[inline]
    fn after(top: Link, latest: Link) -> Self {
        Self {
            top,
            latest: Packed::new(latest),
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
        let (mut link, mut stacked, stack) = (self.latest.link(), self.stacked, &mut self.stack);
        let Some(mut node) = tree.nodes.get(link) else {
            return state;
        };
        'walk: loop {
            // Where a parser built the tree, each node's successor is in the following slot. The
            // links only confirm that guess, so no load waits and nothing branches on the shape.
            while stacked < STACK - 1 {
                let (is_leaf, is_last) = (is_nil(node.first_child), is_nil(node.next));
                let beyond = select_unpredictable(is_last, slot(stack[stacked]), slot(node.next));
                let successor = select_unpredictable(is_leaf, beyond, slot(node.first_child));
                if successor != slot(link) + 1 {
                    break;
                }
                stack[stacked + 1] = node.next;
                let guess = ahead(link, one);
                let Some(guessed) = tree.nodes.get(guess) else {
                    break;
                };
                stacked = stacked + usize::from(!is_last) - usize::from(is_leaf);
                (link, node) = (guess, guessed);
                state = visit(state, link);
                if is_full(&state) {
                    break 'walk;
                }
            }
            // Elsewhere, follow the links until one leads to the following slot again.
            loop {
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
                let Some(successor) = tree.nodes.get(link) else {
                    break 'walk;
                };
                node = successor;
                state = visit(state, link);
                if is_full(&state) {
                    break 'walk;
                } else if slot(link) == here + 1 {
                    break;
                }
            }
        }
        (self.latest, self.stacked) = (Packed::new(link), stacked);
        state
    }
}
