//! Iterators over ids: siblings, ancestors, post-order, level order and leaves.

use alloc::collections::VecDeque;
use core::iter::{self, Rev};

use crate::arena::{Link, NodeId, is_nil, nil, non_nil};
use crate::tree::{Descendants, Tree};

/// `Clone`, `Debug` and `FusedIterator` for a walk with a `tree` and these other fields. Deriving
/// them would ask the same of `T`.
macro_rules! walk_traits {
    ($walk:ident { $($field:ident),* }) => {
        impl<T> Clone for $walk<'_, T> {
            fn clone(&self) -> Self {
                Self { tree: self.tree, $($field: self.$field.clone()),* }
            }
        }

        impl<T> core::fmt::Debug for $walk<'_, T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }

        impl<T> core::iter::FusedIterator for $walk<'_, T> {}
    };
}
pub(super) use walk_traits;

/// A run of siblings, from either end. Made by [`Tree::children`], [`Tree::next_siblings`] and
/// [`Tree::prev_siblings`].
#[must_use = "iterators are lazy"]
pub struct Siblings<'a, T> {
    tree: &'a Tree<T>,
    /// Nil once the run is empty.
    front: Link,
    /// Nil stands for the last sibling, which a forward walk need not look up.
    back: Link,
}

impl<T> Iterator for Siblings<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let link = self.front;
        let next = self.tree.nodes.get(link)?.next;
        // The first test is known at compile time in a forward walk, and so removes the second.
        let ends_met = !is_nil(self.back) && link == self.back;
        self.front = if ends_met { nil() } else { next };
        Some(self.tree.nodes.id(link))
    }

    fn last(mut self) -> Option<NodeId> {
        self.next_back()
    }
}

impl<T> DoubleEndedIterator for Siblings<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<NodeId> {
        let front = self.tree.nodes.get(self.front)?;
        if is_nil(self.back) {
            self.back = self.tree.last_child_of(front.parent);
        }
        let link = self.back;
        if link == self.front {
            return self.next();
        }
        self.back = self.tree.nodes[link].previous;
        Some(self.tree.nodes.id(link))
    }
}

walk_traits!(Siblings { front, back });

/// The nodes above one, nearest first. Made by [`Tree::ancestors`].
#[must_use = "iterators are lazy"]
pub struct Ancestors<'a, T> {
    tree: &'a Tree<T>,
    next: Link,
}

impl<T> Iterator for Ancestors<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let link = self.next;
        self.next = self.tree.nodes.get(link)?.parent;
        Some(self.tree.nodes.id(link))
    }
}

walk_traits!(Ancestors { next });

/// A subtree, each node after its children. Made by [`Tree::post_order`].
#[must_use = "iterators are lazy"]
pub struct PostOrder<'a, T> {
    tree: &'a Tree<T>,
    top: Link,
    next: Link,
}

impl<T> Iterator for PostOrder<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let link = self.next;
        let node = self.tree.nodes.get(link)?;
        self.next = if link == self.top {
            nil()
        } else if is_nil(node.next) {
            node.parent
        } else {
            self.tree.first_leaf(node.next)
        };
        Some(self.tree.nodes.id(link))
    }
}

walk_traits!(PostOrder { top, next });

/// A subtree, one level after another. Made by [`Tree::level_order`].
#[must_use = "iterators are lazy"]
pub struct LevelOrder<'a, T> {
    tree: &'a Tree<T>,
    top: Link,
    /// The next node of the current run of siblings.
    next: Link,
    /// The first node of each run still to come.
    runs: VecDeque<Link>,
}

impl<T> Iterator for LevelOrder<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let link = non_nil(self.next).or_else(|| self.runs.pop_front())?;
        let node = &self.tree.nodes[link];
        self.next = if link == self.top { nil() } else { node.next };
        if !is_nil(node.first_child) {
            self.runs.push_back(node.first_child);
        }
        Some(self.tree.nodes.id(link))
    }
}

walk_traits!(LevelOrder { top, next, runs });

/// The childless nodes of a subtree, from first to last. Made by [`Tree::leaves`].
#[must_use = "iterators are lazy"]
pub struct Leaves<'a, T> {
    tree: &'a Tree<T>,
    all: Descendants<'a, T>,
}

impl<T> Iterator for Leaves<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        self.all.find(|&id| self.tree.is_leaf(id))
    }
}

walk_traits!(Leaves { all });

/// # Iterators
///
/// Each of these panics if the id is [refused](Self#ids-that-are-refused). Siblings and ancestors
/// cost O(1) a step; the walks of a subtree cost O(its size) in all.
///
/// ```
/// use regrow::{NodeId, tree};
///
/// let tree = tree!('a' => { 'b' => { 'c', 'd' }, 'e' });
/// let spell = |ids: &mut dyn Iterator<Item = NodeId>| ids.map(|id| tree[id]).collect::<String>();
/// let root = tree.root();
/// assert_eq!(spell(&mut tree.children(root).rev()), "eb");
/// assert_eq!(spell(&mut tree.descendants(root)), "abcde");
/// assert_eq!(spell(&mut tree.post_order(root)), "cdbea");
/// assert_eq!(spell(&mut tree.level_order(root)), "abecd");
/// assert_eq!(spell(&mut tree.leaves(root)), "cde");
///
/// let c = tree.leaves(root).next().unwrap();
/// assert_eq!(spell(&mut tree.ancestors(c)), "ba");
/// assert_eq!(spell(&mut tree.next_siblings(c)), "d");
/// ```
impl<T> Tree<T> {
    /// The children of `id`, in order.
    #[inline]
    #[track_caller]
    pub fn children(&self, id: NodeId) -> Siblings<'_, T> {
        self.run(self.nodes[id].first_child, nil())
    }

    /// The siblings after `id`, nearest first.
    #[inline]
    #[track_caller]
    pub fn next_siblings(&self, id: NodeId) -> Siblings<'_, T> {
        self.run(self.nodes[id].next, nil())
    }

    /// The siblings before `id`, nearest first.
    #[inline]
    #[track_caller]
    pub fn prev_siblings(&self, id: NodeId) -> Rev<Siblings<'_, T>> {
        let link = self.nodes.expect(id);
        let nearest = self.sibling_before(link);
        let parent = self.nodes[link].parent;
        let first = non_nil(nearest).map_or(nil(), |_| self.nodes[parent].first_child);
        self.run(first, nearest).rev()
    }

    /// The nodes above `id`, from its parent up.
    #[inline]
    #[track_caller]
    pub fn ancestors(&self, id: NodeId) -> Ancestors<'_, T> {
        self.upward(self.nodes[id].parent)
    }

    /// The subtree at `top` in pre-order, or document order: `top` itself, then each child's
    /// subtree in turn.
    ///
    /// `for_each`, `fold`, `sum` and their kin run through it a little faster than a `for` loop.
    #[inline]
    #[track_caller]
    pub fn descendants(&self, top: NodeId) -> Descendants<'_, T> {
        Descendants::new(self, self.nodes.expect(top))
    }

    /// The subtree at `top`, each node after its children, so `top` comes last.
    #[inline]
    #[track_caller]
    pub fn post_order(&self, top: NodeId) -> PostOrder<'_, T> {
        let top = self.nodes.expect(top);
        PostOrder {
            tree: self,
            top,
            next: self.first_leaf(top),
        }
    }

    /// The subtree at `top`, breadth first. Its memory grows with the widest level.
    #[inline]
    #[track_caller]
    pub fn level_order(&self, top: NodeId) -> LevelOrder<'_, T> {
        let top = self.nodes.expect(top);
        LevelOrder {
            tree: self,
            top,
            next: top,
            runs: VecDeque::new(),
        }
    }

    /// The nodes of the subtree at `top` that have no children, from first to last.
    #[inline]
    #[track_caller]
    pub fn leaves(&self, top: NodeId) -> Leaves<'_, T> {
        Leaves {
            tree: self,
            all: self.descendants(top),
        }
    }

    /// The root's subtree in pre-order, then each detached one.
    pub(in crate::tree) fn forest(&self) -> impl Iterator<Item = NodeId> + Clone {
        let tops = iter::once(self.root()).chain(self.detached());
        tops.flat_map(|top| self.descendants(top))
    }

    /// The siblings from `front` to `back`; none if `front` is nil.
    #[inline]
    fn run(&self, front: Link, back: Link) -> Siblings<'_, T> {
        Siblings {
            tree: self,
            front,
            back,
        }
    }

    /// `link` and the nodes above it; none if it is nil.
    #[inline]
    pub(in crate::tree) fn upward(&self, link: Link) -> Ancestors<'_, T> {
        Ancestors {
            tree: self,
            next: link,
        }
    }

    #[inline]
    fn first_leaf(&self, mut link: Link) -> Link {
        while let Some(child) = self.descend(link) {
            link = child;
        }
        link
    }
}
