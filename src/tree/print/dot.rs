//! Trees in Graphviz's DOT language.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::arena::NodeId;
use crate::text::Printable;
use crate::tree::Tree;

/// The look of one node or edge in a [`Dot`] graph. All text is escaped, so it shows as given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Attributes {
    /// Names and values, both escaped.
    pairs: Vec<(String, String)>,
}

impl Attributes {
    /// Graphviz's default look.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a line to the label.
    pub fn label(mut self, line: impl Display) -> Self {
        match self.pairs.iter_mut().find(|(name, _)| name == "label") {
            Some((_, label)) => label.extend(["\\n", &escape(line)]),
            None => return self.set("label", line),
        }
        self
    }

    /// Sets an [attribute](https://graphviz.org/doc/info/attrs.html), such as `color` or `shape`,
    /// in place of any earlier value.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        let name = escape(name);
        self.pairs.retain(|(other, _)| *other != name);
        self.pairs.push((name, escape(value)));
        self
    }

    /// Ends the statement of a node or an edge.
    fn finish(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.pairs.iter().enumerate() {
            f.write_str(if index == 0 { " [" } else { ", " })?;
            if is_bare_word(name) {
                write!(f, "{name}=\"{value}\"")?;
            } else {
                write!(f, "\"{name}\"=\"{value}\"")?;
            }
        }
        f.write_str(if self.pairs.is_empty() { ";\n" } else { "];\n" })
    }
}

/// Whether DOT reads `name` as a name without quotes round it.
fn is_bare_word(name: &str) -> bool {
    const RESERVED: [&str; 7] = ["", "digraph", "edge", "graph", "node", "strict", "subgraph"];
    name.bytes().all(|byte| byte.is_ascii_lowercase()) && !RESERVED.contains(&name)
}

/// `text` for use between double quotes, where Graphviz reads backslashes and HTML entities.
fn escape(text: impl Display) -> String {
    /// Graphviz refuses a string that runs for 16 KiB without a continuation line.
    const CHARS_A_LINE: usize = 2_000;

    let mut escaped = String::new();
    for (index, c) in Printable(text).to_string().chars().enumerate() {
        if index > 0 && index.is_multiple_of(CHARS_A_LINE) {
            escaped.push_str("\\\n");
        }
        match c {
            '\\' | '"' => escaped.extend(['\\', c]),
            '&' => escaped.push_str("&amp;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

type Style<'a, T> = Box<dyn Fn(NodeId, &T) -> Attributes + 'a>;

/// A subtree that displays as a Graphviz graph. Made by [`Tree::dot`].
#[must_use = "a graph does nothing until it is displayed"]
pub struct Dot<'a, T> {
    tree: &'a Tree<T>,
    top: NodeId,
    max_depth: usize,
    node: Style<'a, T>,
    edge: Style<'a, T>,
}

impl<'a, T> Dot<'a, T> {
    /// Leaves out the nodes more than `max_depth` levels below the top.
    pub fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Styles each edge. `style` is given the child that the edge leads to.
    pub fn edges(self, style: impl Fn(NodeId, &T) -> Attributes + 'a) -> Self {
        let edge = Box::new(style);
        Self { edge, ..self }
    }
}

impl<T> Display for Dot<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("digraph {\n    ordering=out;\n")?;
        // The numbers of the nodes from the top down to the current one.
        let mut path = Vec::new();
        for (number, (id, depth)) in self.tree.down_to(self.top, self.max_depth).enumerate() {
            write!(f, "    {number}")?;
            (self.node)(id, &self.tree[id]).finish(f)?;
            path.truncate(depth);
            if let Some(parent) = path.last() {
                write!(f, "    {parent} -> {number}")?;
                (self.edge)(id, &self.tree[id]).finish(f)?;
            }
            path.push(number);
        }
        f.write_str("}\n")
    }
}

impl<T> fmt::Debug for Dot<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dot")
            .field("top", &self.top)
            .finish_non_exhaustive()
    }
}

impl<T> Tree<T> {
    /// The subtree at `top` as a Graphviz graph, with the look that `style` gives each node. Nodes
    /// are numbered in pre-order. Displaying it is O(size of the subtree).
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::Tree;
    /// use regrow::tree::Attributes;
    ///
    /// let mut tree = Tree::new("fruit");
    /// tree.append(tree.root(), "plum")?;
    /// let graph = tree
    ///     .dot(tree.root(), |_, name| Attributes::new().label(name))
    ///     .edges(|_, _| Attributes::new().set("color", "purple"));
    /// assert_eq!(
    ///     graph.to_string(),
    ///     r#"digraph {
    ///     ordering=out;
    ///     0 [label="fruit"];
    ///     1 [label="plum"];
    ///     0 -> 1 [color="purple"];
    /// }
    /// "#
    /// );
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[track_caller]
    pub fn dot<'a>(
        &'a self,
        top: NodeId,
        style: impl Fn(NodeId, &T) -> Attributes + 'a,
    ) -> Dot<'a, T> {
        self.nodes.expect(top);
        Dot {
            tree: self,
            top,
            max_depth: usize::MAX,
            node: Box::new(style),
            edge: Box::new(|_, _| Attributes::new()),
        }
    }
}
