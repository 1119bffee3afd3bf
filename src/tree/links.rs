//! The links between nodes, and the few ways in which they are rewired.
//!
//! - A node's children run from its `first_child` along `next`, and from its `last_child` along
//!   `previous`, to a nil link.
//! - A node without a parent has no siblings.
//! - Following `parent` ends at a nil link, and the root's is nil.
//!
//! Everything here takes live links and checks nothing else: callers refuse bad edits first.

use core::hint::select_unpredictable;
use core::mem;

use super::Tree;
use crate::arena::{Link, NodeId, is_nil, nil, non_nil, slot};

/// What a walk reads comes last, next to the slot's version, so that it spans fewer cache lines.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Node<T> {
    pub(super) parent: Link,
    pub(super) last_child: Link,
    pub(super) previous: Link,
    pub(super) value: T,
    pub(super) first_child: Link,
    pub(super) next: Link,
}

// The slot adds its version, which makes 56.
const _: () = assert!(size_of::<Node<u64>>() == 48);

impl<T> Node<T> {
    /// A leaf with no parent.
    #[inline]
    pub(super) fn alone(value: T) -> Self {
        Self {
            parent: nil(),
            last_child: nil(),
            previous: nil(),
            first_child: nil(),
            next: nil(),
            value,
        }
    }
}

/// A place among the children of `parent`: just before `next`, or at the end if that is nil.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) parent: Link,
    pub(super) next: Link,
}

impl Gap {
    #[inline]
    pub(super) fn at_end_of(parent: Link) -> Self {
        let next = nil();
        Self { parent, next }
    }
}

/// Where a node stood, so that another can take its place.
#[derive(Clone, Copy)]
pub(super) enum Vacancy {
    Root,
    Detached,
    Child(Gap),
}

impl<T> Tree<T> {
    /// Reads the sibling after the `node` at `link`, so that its cache miss overlaps the child's.
    #[inline]
    pub(super) fn touch_sibling(&self, link: Link, node: &Node<T>) {
        let _ = &self.nodes[select_unpredictable(is_nil(node.next), link, node.next)];
    }

    /// The first child of the `node` at `link`, for a walk that will come back for its sibling.
    #[inline]
    pub(super) fn descend(&self, link: Link, node: &Node<T>) -> Option<Link> {
        let child = non_nil(node.first_child)?;
        // Where nodes lie in pre-order, the processor reads ahead better by itself.
        if slot(child) != slot(link) + 1 {
            self.touch_sibling(link, node);
        }
        Some(child)
    }

    /// The link that leads forwards from `sibling`, or to the first child of `parent` if that is nil.
    #[inline(always)]
    fn link_after(&mut self, parent: Link, sibling: Link) -> &mut Link {
        match non_nil(sibling) {
            Some(sibling) => &mut self.nodes[sibling].next,
            None => &mut self.nodes[parent].first_child,
        }
    }

    /// The mirror image of [`link_after`](Self::link_after).
    #[inline(always)]
    fn link_before(&mut self, parent: Link, sibling: Link) -> &mut Link {
        match non_nil(sibling) {
            Some(sibling) => &mut self.nodes[sibling].previous,
            None => &mut self.nodes[parent].last_child,
        }
    }

    /// Makes a leaf in `gap`.
    #[inline(always)]
    pub(super) fn insert_leaf(&mut self, Gap { parent, next }: Gap, value: T) -> Link {
        let previous = *self.link_before(parent, next);
        let link = self.nodes.insert(Node {
            parent,
            previous,
            next,
            ..Node::alone(value)
        });
        *self.link_before(parent, next) = link;
        *self.link_after(parent, previous) = link;
        link
    }

    /// Puts a node that has no parent into `gap`.
    #[inline(always)]
    pub(super) fn link_in(&mut self, link: Link, Gap { parent, next }: Gap) {
        let previous = mem::replace(self.link_before(parent, next), link);
        *self.link_after(parent, previous) = link;
        let node = &mut self.nodes[link];
        (node.parent, node.previous, node.next) = (parent, previous, next);
    }

    /// Takes a node, with its subtree, from its parent. If it was the root, another must replace it.
    #[inline]
    pub(super) fn unlink(&mut self, link: Link) -> Vacancy {
        let node = &mut self.nodes[link];
        if is_nil(node.parent) {
            let is_root = link == self.root;
            return if is_root {
                Vacancy::Root
            } else {
                Vacancy::Detached
            };
        }
        let parent = mem::replace(&mut node.parent, nil());
        let next = mem::replace(&mut node.next, nil());
        let previous = mem::replace(&mut node.previous, nil());
        *self.link_after(parent, previous) = next;
        *self.link_before(parent, next) = previous;
        Vacancy::Child(Gap { parent, next })
    }

    /// Puts a node that has no parent where another was unlinked.
    pub(super) fn fill(&mut self, link: Link, vacancy: Vacancy) {
        match vacancy {
            Vacancy::Root => self.root = link,
            Vacancy::Detached => {}
            Vacancy::Child(gap) => self.link_in(link, gap),
        }
    }

    /// Moves a node, with its subtree, into a `gap` outside that subtree.
    #[inline]
    pub(super) fn relink(&mut self, link: Link, gap: Gap) {
        if gap.next != link {
            self.unlink(link);
            self.link_in(link, gap);
        }
    }

    /// Moves the children of `link`, in order, into a `gap` outside its subtree.
    #[inline]
    pub(super) fn relink_children(&mut self, link: Link, gap: Gap) {
        let node = &mut self.nodes[link];
        let first = mem::replace(&mut node.first_child, nil());
        let last = mem::replace(&mut node.last_child, nil());
        if is_nil(first) {
            return;
        }
        let mut next = first;
        while let Some(child) = self.nodes.get_mut(next) {
            (child.parent, next) = (gap.parent, child.next);
        }
        let previous = mem::replace(self.link_before(gap.parent, gap.next), last);
        *self.link_after(gap.parent, previous) = first;
        self.nodes[first].previous = previous;
        self.nodes[last].next = gap.next;
    }

    /// Frees the subtree at `top`, which has no parent, and yields its nodes in pre-order.
    pub(super) fn drain_subtree(&mut self, top: Link) -> DrainSubtree<'_, T> {
        DrainSubtree {
            tree: self,
            next: top,
        }
    }
}

/// A node apart from its links. In pre-order, the two flags are enough to fix a subtree's shape.
pub(super) struct FlatNode<T> {
    pub(super) id: NodeId,
    pub(super) is_leaf: bool,
    /// Whether no sibling follows within the subtree.
    pub(super) is_last: bool,
    pub(super) value: T,
}

impl<T> FlatNode<T> {
    #[inline]
    pub(super) fn map<U>(self, convert: impl FnOnce(NodeId, T) -> U) -> FlatNode<U> {
        FlatNode {
            id: self.id,
            is_leaf: self.is_leaf,
            is_last: self.is_last,
            value: convert(self.id, self.value),
        }
    }
}

/// Made by [`Tree::drain_subtree`]. What remains of the subtree is one run of siblings, from `next` on.
pub(super) struct DrainSubtree<'a, T> {
    tree: &'a mut Tree<T>,
    next: Link,
}

impl<T> Iterator for DrainSubtree<'_, T> {
    type Item = FlatNode<T>;

    #[inline]
    fn next(&mut self) -> Option<FlatNode<T>> {
        let link = non_nil(self.next)?;
        let nodes = &mut self.tree.nodes;
        let node = nodes.remove(link);
        // The children take the node's place at the head of the run, so no stack is needed.
        self.next = match nodes.get_mut(node.last_child) {
            Some(last) => {
                last.next = node.next;
                node.first_child
            }
            None => node.next,
        };
        Some(FlatNode {
            id: nodes.id(link),
            is_leaf: is_nil(node.first_child),
            is_last: (nodes.get(node.next)).is_none_or(|next| next.parent != node.parent),
            value: node.value,
        })
    }
}

/// Finishes the job even if dropping a value panics, so that no half-linked node stays behind.
impl<T> Drop for DrainSubtree<'_, T> {
    fn drop(&mut self) {
        self.for_each(drop);
    }
}
