//! The depth-first walk that opens and closes each node. It follows links and needs no memory.

use super::iterators::walk_traits;
use crate::arena::{NodeId, is_nil};
use crate::tree::Tree;

/// One step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The walk reaches this node; its children come next.
    Open(NodeId),
    /// The walk leaves this node, after all its children.
    Close(NodeId),
}

/// A walk that borrows its tree only during each step, so that the tree can be edited in between.
/// Made by [`Tree::walker`].
///
/// Values may be changed at any time. After an `Open`, that node's children may be edited, and the
/// walk sees the result. After a `Close`, that node may be moved or removed, and the walk goes on
/// from where it stood. After other edits it may miss or repeat nodes, or panic on a removed one.
#[derive(Clone, Debug)]
pub struct Walker {
    at: NodeId,
    task: Task,
    /// The nodes opened and not yet closed.
    open: usize,
}

/// What a walker does next with the node that it is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Open,
    /// Open its first child, or else close it.
    Enter,
    /// Close it, straight after opening it.
    Skip,
    /// Close it, after its last child.
    Close,
    Nothing,
}

impl Walker {
    /// The next event. O(1).
    ///
    /// # Panics
    ///
    /// If `tree` is another tree, or the walk has come to a node that was removed.
    #[inline]
    #[track_caller]
    pub fn next<T>(&mut self, tree: &Tree<T>) -> Option<Event> {
        if self.task == Task::Nothing {
            return None;
        }
        let link = tree.nodes.expect(self.at);
        let child = (self.task == Task::Enter).then(|| tree.descend(link));
        if let Some(child) = child.flatten() {
            self.at = tree.nodes.id(child);
        } else if self.task != Task::Open {
            let (closed, node) = (self.at, &tree.nodes[link]);
            self.open -= 1;
            let (task, next) = if self.open == 0 {
                (Task::Nothing, link)
            } else if is_nil(node.next) {
                (Task::Close, node.parent)
            } else {
                (Task::Open, node.next)
            };
            (self.task, self.at) = (task, tree.nodes.id(next));
            return Some(Event::Close(closed));
        }
        self.open += 1;
        self.task = Task::Enter;
        Some(Event::Open(self.at))
    }

    /// Passes over the children of the node just opened, so that its `Close` comes next. After a
    /// `Close` it does nothing.
    #[inline]
    pub fn skip_children(&mut self) {
        if self.task == Task::Enter {
            self.task = Task::Skip;
        }
    }

    /// How far the node of the latest event is below the top of the walk.
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.open - usize::from(matches!(self.task, Task::Enter | Task::Skip))
    }
}

/// The opening and closing of each node of a subtree. Made by [`Tree::events`].
#[must_use = "iterators are lazy"]
pub struct Events<'a, T> {
    tree: &'a Tree<T>,
    walker: Walker,
}

impl<T> Events<'_, T> {
    /// See [`Walker::skip_children`].
    #[inline]
    pub fn skip_children(&mut self) {
        self.walker.skip_children();
    }

    /// See [`Walker::depth`].
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.walker.depth()
    }
}

impl<T> Iterator for Events<'_, T> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.walker.next(self.tree)
    }
}

walk_traits!(Events { walker });

/// # Walks with open and close events
impl<T> Tree<T> {
    /// Opens and closes each node of the subtree at `top`, depth first. O(1) a step.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Event};
    ///
    /// let page = tree!("p" => { "b", "svg" => { "path" } });
    /// let mut markup = String::new();
    /// let mut events = page.events(page.root());
    /// while let Some(event) = events.next() {
    ///     match event {
    ///         Event::Open(id) => markup += &format!("<{}>", page[id]),
    ///         Event::Close(id) => markup += &format!("</{}>", page[id]),
    ///     }
    ///     if markup.ends_with("<svg>") {
    ///         events.skip_children();
    ///     }
    /// }
    /// assert_eq!(markup, "<p><b></b><svg></svg></p>");
    /// ```
    #[inline]
    #[track_caller]
    pub fn events(&self, top: NodeId) -> Events<'_, T> {
        let walker = self.walker(top);
        Events { tree: self, walker }
    }

    /// [`events`](Self::events) without the borrow, for editing the tree on the way. O(1) a step.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Event};
    ///
    /// let mut tree = tree!(1 => { 0 => { 2 }, 3 });
    /// let mut walker = tree.walker(tree.root());
    /// while let Some(event) = walker.next(&tree) {
    ///     match event {
    ///         Event::Open(id) => tree[id] *= 10,
    ///         Event::Close(id) if tree[id] == 0 => _ = tree.remove_node(id)?,
    ///         Event::Close(_) => {}
    ///     }
    /// }
    /// assert_eq!(tree, tree!(10 => { 20, 30 }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn walker(&self, top: NodeId) -> Walker {
        self.nodes.expect(top);
        Walker {
            at: top,
            task: Task::Open,
            open: 0,
        }
    }

    /// The nodes down to `max_depth` below `top`, in pre-order, each with its depth.
    pub(in crate::tree) fn down_to(
        &self,
        top: NodeId,
        max_depth: usize,
    ) -> impl Iterator<Item = (NodeId, usize)> {
        let mut events = self.events(top);
        core::iter::from_fn(move || {
            loop {
                if let Event::Open(id) = events.next()? {
                    if events.depth() == max_depth {
                        events.skip_children();
                    }
                    return Some((id, events.depth()));
                }
            }
        })
    }
}
