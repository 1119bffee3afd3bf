//! Trees as text: the outline, `Display` and `Debug`.

use core::fmt::{self, Debug, Display};

use crate::arena::NodeId;
use crate::outline::{Line, write_outline};
use crate::text::display_fn;
use crate::tree::{Event, Tree};

/// A subtree drawn with box-drawing lines, one node a line. Made by [`Tree::outline`].
#[must_use = "an outline does nothing until it is displayed"]
pub struct Outline<'a, T, F> {
    tree: &'a Tree<T>,
    top: NodeId,
    max_depth: usize,
    label: F,
}

impl<T, F> Outline<'_, T, F> {
    /// Leaves out the nodes more than `max_depth` levels below the top.
    pub fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }
}

impl<'a, T, F: Fn(NodeId, &'a T) -> L, L: Display> Display for Outline<'a, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = self.tree;
        let nodes = tree.down_to(self.top, self.max_depth);
        let lines = nodes.map(|(id, depth)| Line {
            depth,
            is_last: tree.next_sibling(id).is_none(),
            label: (self.label)(id, &tree[id]),
        });
        write_outline(f, lines)
    }
}

impl<T, F> Debug for Outline<'_, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outline")
            .field("top", &self.top)
            .finish_non_exhaustive()
    }
}

/// # Printing
impl<T> Tree<T> {
    /// Draws the subtree at `top`, with the text that `label` gives each node. Displaying the tree
    /// itself draws it from the root, with the values as labels.
    ///
    /// Control characters in labels are escaped. Indentation stops at 64 levels, and deeper lines
    /// state their depth, so the output is linear in the number of nodes.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let files = regrow::tree!("src" => { "tree" => { "mod.rs" }, "lib.rs" });
    /// assert_eq!(files.to_string(), "\
    /// src
    /// ├── tree
    /// │   └── mod.rs
    /// └── lib.rs
    /// ");
    /// let top = files.outline(files.root(), |_, name| name.to_uppercase()).max_depth(1);
    /// assert_eq!(top.to_string(), "SRC\n├── TREE\n└── LIB.RS\n");
    /// ```
    #[track_caller]
    pub fn outline<'a, F, L>(&'a self, top: NodeId, label: F) -> Outline<'a, T, F>
    where
        F: Fn(NodeId, &'a T) -> L,
        L: Display,
    {
        self.nodes.expect(top);
        Outline {
            tree: self,
            top,
            max_depth: usize::MAX,
            label,
        }
    }
}

/// The [outline](Tree::outline) from the root.
impl<T: Display> Display for Tree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.outline(self.root(), |_, value| value), f)
    }
}

/// The root's subtree as a [`tree!`](crate::tree!) literal, or with `{:#?}` as an outline.
impl<T: Debug> Debug for Tree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let label = |_, value| display_fn(move |f| Debug::fmt(value, f));
            return Display::fmt(&self.outline(self.root(), label), f);
        }
        for event in self.events(self.root()) {
            match event {
                Event::Open(id) => {
                    self[id].fmt(f)?;
                    if !self.is_leaf(id) {
                        f.write_str(" => {")?;
                    }
                }
                Event::Close(id) => {
                    if !self.is_leaf(id) {
                        f.write_str("}")?;
                    }
                    if self.next_sibling(id).is_some() {
                        f.write_str(", ")?;
                    }
                }
            }
        }
        Ok(())
    }
}
