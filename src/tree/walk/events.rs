//! The depth-first walk that opens and closes each node. It follows links and needs no memory.

use super::iterators::walk_traits;
use crate::arena::NodeId;
use crate::tree::{NodeRef, Tree};

/// One step of a depth-first walk. It names the node by its id, or in a walk from a [`NodeRef`] by
/// another `NodeRef`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event<N = NodeId> {
    /// The walk reaches this node; its children come next.
    Open(N),
    /// The walk leaves this node, after all its children.
    Close(N),
}

impl<T> Event<NodeRef<'_, T>> {
    #[inline]
    fn with_id(self) -> Event {
        match self {
            Self::Open(node) => Event::Open(node.id()),
            Self::Close(node) => Event::Close(node.id()),
        }
    }
}

/// How far a walk has come. Its methods take the node `at`, which the next event will name.
#[derive(Clone, Copy, Debug)]
struct Progress {
    /// Whether the next event opens its node.
    opens: bool,
    /// Whether the latest event opened its node.
    opened: bool,
    /// The nodes opened and not yet closed.
    open: usize,
}

impl Progress {
    const START: Self = Self {
        opens: true,
        opened: false,
        open: 0,
    };

    /// Gives the next event, and moves on to the one after it.
    #[inline(always)]
    fn step<'a, T>(&mut self, at: &mut NodeRef<'a, T>) -> Option<Event<NodeRef<'a, T>>> {
        let node = *at;
        self.opened = self.opens;
        if self.opens {
            self.open += 1;
            self.enter(at);
            return Some(Event::Open(node));
        }
        self.open = self.open.checked_sub(1)?;
        if self.open > 0 {
            if let Some(sibling) = node.next_sibling() {
                (*at, self.opens) = (sibling, true);
            } else if let Some(parent) = node.parent() {
                *at = parent;
            } else {
                // An edit has detached a walker's node.
                self.open = 0;
            }
        }
        Some(Event::Close(node))
    }

    /// Moves from a node just opened to its first child, or else to its own `Close`.
    #[inline(always)]
    fn enter<T>(&mut self, at: &mut NodeRef<'_, T>) {
        match at.descend() {
            Some(child) => (*at, self.opens) = (child, true),
            None => self.opens = false,
        }
    }

    /// Takes back the last [`enter`](Self::enter), if the latest event was an `Open`.
    #[inline]
    fn skip_children<T>(&mut self, at: &mut NodeRef<'_, T>) {
        if self.opened && self.opens {
            (*at, self.opens) = (at.parent().expect("a child has a parent"), false);
        }
    }

    #[inline]
    fn depth(self) -> usize {
        self.open - usize::from(self.opened)
    }
}

/// A walk that borrows its tree only during each step, so that the tree can be edited in between.
/// Made by [`Tree::walker`].
///
/// Values may be changed at any time. After an `Open`, that node's children may be edited, and the
/// walk sees the result. After a `Close`, that node may be moved or removed, and the walk goes on
/// from where it stood. After other edits it may miss or repeat nodes, end early, or panic on a removed one.
#[derive(Clone, Debug)]
pub struct Walker {
    at: NodeId,
    progress: Progress,
    /// Whether the walk has yet to look for children of `at`, which may be edited until then.
    will_enter: bool,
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
        // The last node to close may have been removed since.
        if self.progress.open == 0 && !self.progress.opens {
            return None;
        }
        let mut at = tree.node(self.at);
        if self.will_enter {
            self.progress.enter(&mut at);
        }
        let event = self.progress.step(&mut at)?;
        self.progress.skip_children(&mut at);
        (self.at, self.will_enter) = (at.id(), self.progress.opened);
        Some(event.with_id())
    }

    /// Passes over the children of the node just opened, so that its `Close` comes next. After a
    /// `Close` it does nothing.
    #[inline]
    pub fn skip_children(&mut self) {
        self.will_enter = false;
    }

    /// How far the node of the latest event is below the top of the walk.
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.progress.depth()
    }
}

/// A walk that opens and closes each node, and gives each event as `$item`.
macro_rules! events {
    ($(#[$attribute:meta])* $name:ident -> $item:ty, $convert:expr) => {
        $(#[$attribute])*
        #[must_use = "iterators are lazy"]
        pub struct $name<'a, T> {
            at: NodeRef<'a, T>,
            progress: Progress,
        }

        impl<'a, T> $name<'a, T> {
            #[inline]
            pub(in crate::tree) fn new(top: NodeRef<'a, T>) -> Self {
                Self { at: top, progress: Progress::START }
            }

            /// See [`Walker::skip_children`].
            #[inline]
            pub fn skip_children(&mut self) {
                self.progress.skip_children(&mut self.at);
            }

            /// See [`Walker::depth`].
            #[inline]
            #[must_use]
            pub fn depth(&self) -> usize {
                self.progress.depth()
            }
        }

        impl<'a, T> Iterator for $name<'a, T> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.progress.step(&mut self.at).map($convert)
            }
        }

        walk_traits!($name { at, progress });
    };
}

events! {
    /// The opening and closing of each node of a subtree. Made by [`Tree::events`].
    Events -> Event, Event::with_id
}

events! {
    /// [`Events`] that name nodes by [`NodeRef`]. Made by [`NodeRef::events`].
    NodeEvents -> Event<NodeRef<'a, T>>, |event| event
}

/// A subtree in pre-order, each node with its depth. Made by [`Tree::descendants_with_depth`].
#[must_use = "iterators are lazy"]
pub struct WithDepth<'a, T> {
    events: Events<'a, T>,
}

impl<T> WithDepth<'_, T> {
    /// Passes over everything below the node just given.
    #[inline]
    pub fn skip_children(&mut self) {
        self.events.skip_children();
    }
}

impl<T> Iterator for WithDepth<'_, T> {
    type Item = (NodeId, usize);

    #[inline]
    fn next(&mut self) -> Option<(NodeId, usize)> {
        loop {
            if let Event::Open(id) = self.events.next()? {
                return Some((id, self.events.depth()));
            }
        }
    }
}

walk_traits!(WithDepth { events });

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
        Events::new(self.node(top))
    }

    /// The subtree at `top` in pre-order, each node with its depth below `top`. O(its size) in all.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let book = regrow::tree!("Title" => { "Chapter" => { "Section" }, "Index" });
    /// let headings: Vec<_> = (book.descendants_with_depth(book.root()))
    ///     .map(|(id, depth)| format!("{} {}", "#".repeat(depth + 1), book[id]))
    ///     .collect();
    /// assert_eq!(headings, ["# Title", "## Chapter", "### Section", "## Index"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn descendants_with_depth(&self, top: NodeId) -> WithDepth<'_, T> {
        let events = self.events(top);
        WithDepth { events }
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
            progress: Progress::START,
            will_enter: false,
        }
    }

    /// The nodes down to `max_depth` below `top`, in pre-order, each with its depth.
    pub(in crate::tree) fn down_to(
        &self,
        top: NodeId,
        max_depth: usize,
    ) -> impl Iterator<Item = (NodeId, usize)> {
        let mut nodes = self.descendants_with_depth(top);
        core::iter::from_fn(move || {
            let (id, depth) = nodes.next()?;
            if depth == max_depth {
                nodes.skip_children();
            }
            Some((id, depth))
        })
    }
}
