//! An AND/OR tree in Graphviz's DOT language, with what each node costs.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{AndOrTree, Expectation, exact};
use crate::Tree;
use crate::tree::Attributes;

impl AndOrTree {
    /// The most levels below the root that [`to_dot`](Self::to_dot) draws: 8,191 nodes.
    pub const MAX_DRAWN_DEPTH: u32 = 12;

    /// The nodes within `max_depth` levels of the root as a Graphviz graph, each with its value and
    /// the expected number of leaves read below it. O(n).
    ///
    /// AND nodes are ellipses and OR nodes boxes. The edge to a child is bold and blue if that
    /// child's value lets its sibling be skipped. Gives `None` if the graph would be deeper than
    /// [`MAX_DRAWN_DEPTH`](Self::MAX_DRAWN_DEPTH).
    ///
    /// ```
    /// # use regrow::game::randomized::AndOrTree;
    /// let tree: AndOrTree = "3\n11000000".parse()?;
    /// assert!(tree.to_dot(3).unwrap().contains(r#"0 [label="AND 0\ncost 3.25""#));
    /// # Ok::<(), regrow::game::randomized::LeavesError>(())
    /// ```
    #[must_use]
    pub fn to_dot(&self, max_depth: u32) -> Option<String> {
        let max_depth = max_depth.min(self.height());
        if max_depth > Self::MAX_DRAWN_DEPTH {
            return None;
        }
        let levels = exact::top_levels(&self.words, self.height(), max_depth);
        let mut tree = Tree::new(levels[0][0]);
        let mut parents = Vec::from([tree.root()]);
        for level in &levels[1..] {
            let children = level.iter().enumerate();
            let added = children.map(|(index, &child)| tree.append(parents[index / 2], child));
            parents = added.collect::<Result<_, _>>().expect("the parents exist");
        }
        let player = |node: &Expectation| ((self.height() - node.height()) % 2) as u8;
        let graph = tree.dot(tree.root(), |_, node| {
            let (look, value) = (Attributes::new(), node.winner());
            if node.height() == 0 {
                return look.label(value).set("shape", "plaintext");
            }
            let (gate, shape) = [("AND", "ellipse"), ("OR", "box")][usize::from(player(node))];
            look.label(format_args!("{gate} {value}"))
                .label(format_args!("cost {node}"))
                .set("shape", shape)
        });
        let graph = graph.edges(|_, child| {
            if child.winner() == player(child) {
                return Attributes::new();
            }
            Attributes::new().set("style", "bold").set("color", "blue")
        });
        Some(graph.to_string())
    }
}
