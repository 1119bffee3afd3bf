//! Trees in Graphviz's DOT language.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use crate::arena::NodeId;
use crate::text::Printable;
use crate::tree::Tree;

/// The look of one node or edge in a [`Dot`] graph.
///
/// Each value is escaped in the way that Graphviz reads its attribute, so a label shows as given,
/// in a record too, and a file's name or a URL arrives unchanged. Control characters are spelled
/// out, as by [`Printable`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Attributes {
    /// Names and values, without control characters but for a newline between a label's lines.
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
            Some((_, label)) => label.extend(["\n", &Printable(line).to_string()]),
            None => return self.set("label", line),
        }
        self
    }

    /// Sets an [attribute](https://graphviz.org/doc/info/attrs.html), such as `color` or `shape`,
    /// in place of any earlier value.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        let name = Printable(name).to_string();
        self.pairs.retain(|(other, _)| *other != name);
        self.pairs.push((name, Printable(value).to_string()));
        self
    }

    fn syntax_of(&self, name: &str) -> Syntax {
        let is_record = |(name, value): &(String, String)| {
            name == "shape" && matches!(value.as_str(), "record" | "Mrecord")
        };
        match name {
            "label" if self.pairs.iter().any(is_record) => Syntax::Record,
            "label" | "xlabel" | "headlabel" | "taillabel" => Syntax::Label,
            _ if name.ends_with("tooltip") => Syntax::Tooltip,
            _ if ["URL", "href", "target"]
                .iter()
                .any(|end| name.ends_with(end)) =>
            {
                Syntax::Link
            }
            _ => Syntax::Plain,
        }
    }

    /// Ends the statement of a node or an edge.
    fn finish(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.pairs.iter().enumerate() {
            f.write_str(if index == 0 { " [" } else { ", " })?;
            if is_bare_word(name) {
                f.write_str(name)?;
            } else {
                Syntax::Plain.quote(name, f)?;
            }
            f.write_char('=')?;
            self.syntax_of(name).quote(value, f)?;
        }
        f.write_str(if self.pairs.is_empty() { ";\n" } else { "];\n" })
    }
}

/// Whether DOT reads `name` as a name without quotes round it.
fn is_bare_word(name: &str) -> bool {
    const RESERVED: [&str; 7] = ["", "digraph", "edge", "graph", "node", "strict", "subgraph"];
    name.bytes().all(|byte| byte.is_ascii_lowercase()) && !RESERVED.contains(&name)
}

/// What Graphviz does to an attribute's value once it has taken off the quotes.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    /// Nothing.
    Plain,
    /// It reads backslash escapes and HTML entities.
    Label,
    /// As for a label, after splitting it into fields and merging its spaces.
    Record,
    /// As for a label, but it reads the backslash escapes twice.
    Tooltip,
    /// It reads backslash escapes, and copies the rest into an XML attribute.
    Link,
}

impl Syntax {
    /// Writes the quoted string that Graphviz turns back into `text`.
    fn quote(self, text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Graphviz refuses a string that runs for 16 KiB without a continuation line.
        const CHARS_A_LINE: usize = 2_000;

        f.write_char('"')?;
        // A backslash without a partner would escape the quote or the line break after it. DOT
        // cannot spell one before a quote, so there it comes out doubled.
        let mut is_unpaired = false;
        let mut line_len = 0;
        for c in text.chars() {
            if line_len >= CHARS_A_LINE && !is_unpaired {
                f.write_str("\\\n")?;
                line_len = 0;
            }
            match (self, c) {
                (Self::Link, '"') => f.write_str("&quot;"),
                (Self::Link, '<') => f.write_str("&lt;"),
                (_, '"') if is_unpaired => f.write_str(r#"\\""#),
                (_, '"') => f.write_str(r#"\""#),
                // A record drops its first space even if a backslash protects it.
                (Self::Record, ' ') if line_len == 0 => f.write_str("&#32;"),
                (Self::Plain, _) => f.write_char(c),
                (_, '&') => f.write_str("&amp;"),
                (_, '\n') => f.write_str(r"\n"),
                (Self::Tooltip, '\\') => f.write_str(r"\\\\"),
                (_, '\\') | (Self::Record, '<' | '>' | '{' | '}' | '|' | ' ') => write!(f, "\\{c}"),
                _ => f.write_char(c),
            }?;
            is_unpaired = self == Self::Plain && c == '\\' && !is_unpaired;
            line_len += 1;
        }
        f.write_str(if is_unpaired { r#"\""# } else { "\"" })
    }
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
