//! Iterators over ids: siblings, ancestors, post-order, level order and leaves.

use alloc::collections::VecDeque;
use core::iter::{self, Rev};

use crate::arena::{Link, NodeId, is_nil, nil, non_nil};
use crate::tree::links::Node;
use crate::tree::{Descendants, SideTable, Tree};

/// `Clone`, `Debug` and `FusedIterator` for a walk with these fields. Deriving them would ask the
/// same of `T`.
macro_rules! walk_traits {
    ($walk:ident { $($field:ident),* }) => {
        impl<T> Clone for $walk<'_, T> {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl<T> core::fmt::Debug for $walk<'_, T>
        where
            Self: Iterator<Item: core::fmt::Debug>,
        {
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
    /// The ends of the run. A nil end stands for the outermost sibling on that side, which a walk
    /// from the other end need not look up. Both are nil once the run is empty.
    front: Link,
    back: Link,
}

impl<'a, T> Siblings<'a, T> {
    /// The siblings from `front` to `back`.
    #[inline]
    pub(in crate::tree) fn new(tree: &'a Tree<T>, front: Link, back: Link) -> Self {
        Self { tree, front, back }
    }
}

/// Takes the node at the `near` end of a run. `outermost` gives a parent's child at that end, and
/// `inward` a node's sibling towards the `far` end.
#[inline(always)]
fn take_end<T>(
    tree: &Tree<T>,
    [near, far]: [&mut Link; 2],
    outermost: impl FnOnce(&Node<T>) -> Link,
    inward: impl FnOnce(&Node<T>) -> Link,
) -> Option<NodeId> {
    // In a walk from one end, `far` is known to be nil at compile time, and these tests go.
    if !is_nil(*far) && is_nil(*near) {
        *near = outermost(&tree.nodes[tree.nodes[*far].parent]);
    }
    let link = non_nil(*near)?;
    *near = inward(&tree.nodes[link]);
    if !is_nil(*far) && link == *far {
        (*near, *far) = (nil(), nil());
    }
    Some(tree.nodes.id(link))
}

impl<T> Iterator for Siblings<'_, T> {
    type Item = NodeId;

    #[inline(always)]
    fn next(&mut self) -> Option<NodeId> {
        let ends = [&mut self.front, &mut self.back];
        take_end(self.tree, ends, |node| node.first_child, |node| node.next)
    }

    fn last(mut self) -> Option<NodeId> {
        self.next_back()
    }
}

impl<T> DoubleEndedIterator for Siblings<'_, T> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<NodeId> {
        let (tree, ends) = (self.tree, [&mut self.back, &mut self.front]);
        take_end(tree, ends, |node| node.last_child, |node| node.previous)
    }
}

walk_traits!(Siblings { tree, front, back });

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
        let link = non_nil(self.next)?;
        self.next = self.tree.nodes[link].parent;
        Some(self.tree.nodes.id(link))
    }
}

walk_traits!(Ancestors { tree, next });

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
        let link = non_nil(self.next)?;
        let node = &self.tree.nodes[link];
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

walk_traits!(PostOrder { tree, top, next });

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

walk_traits!(LevelOrder {
    tree,
    top,
    next,
    runs
});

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
        self.all
            .find(|id| is_nil(self.tree.nodes[id.link].first_child))
    }
}

walk_traits!(Leaves { tree, all });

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
        Siblings::new(self, self.nodes[id].first_child, nil())
    }

    /// The siblings after `id`, nearest first.
    #[inline]
    #[track_caller]
    pub fn next_siblings(&self, id: NodeId) -> Siblings<'_, T> {
        Siblings::new(self, self.nodes[id].next, nil())
    }

    /// The siblings before `id`, nearest first.
    #[inline]
    #[track_caller]
    pub fn prev_siblings(&self, id: NodeId) -> Rev<Siblings<'_, T>> {
        Siblings::new(self, nil(), self.nodes[id].previous).rev()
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

    /// Every node: the root's subtree in pre-order, then each detached subtree.
    /// O([`capacity`](Self::capacity)) in all.
    ///
    /// A copy of the whole tree has its nodes in the same order, whether it was made by `clone`,
    /// [`map`](Self::map), [`compact`](Self::compact) or serde. So a node's
    /// [position](Self::positions) in this walk names it where its id cannot.
    pub fn forest(&self) -> impl Iterator<Item = NodeId> + Clone {
        let tops = iter::once(self.root()).chain(self.detached());
        tops.flat_map(|top| self.descendants(top))
    }

    /// The position of each node in [`forest`](Self::forest), from 0. This is how to store an id
    /// beside its tree: save the position, and look it up in the tree that is loaded.
    /// O([`capacity`](Self::capacity)).
    ///
    /// # Examples
    ///
    /// ```
    /// let form = regrow::tree!("form" => { "name", "email" });
    /// let focus = form.last_child(form.root()).unwrap();
    /// let position = form.positions()[focus];
    ///
    /// let copy = form.map(|_, field| field.to_uppercase());
    /// let focus = copy.forest().nth(position).unwrap();
    /// assert_eq!(copy[focus], "EMAIL");
    /// ```
    #[must_use]
    pub fn positions(&self) -> SideTable<usize> {
        self.forest().zip(0..).collect()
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
        while let Some(child) = self.descend(link, &self.nodes[link]) {
            link = child;
        }
        link
    }
}
