//! Game trees in Graphviz's DOT language.

use alloc::rc::Rc;

use crate::NodeId;
use crate::game::{AlphaBeta, GameNode, GameTree, Turn};
use crate::tree::{Attributes, Dot, SideTable};

impl GameTree {
    /// The tree as a Graphviz graph, which [`max_depth`](Dot::max_depth) cuts short.
    ///
    /// The maximiser's nodes are boxes, the minimiser's are ellipses, and leaves have no border.
    /// Once the tree is solved every node shows its value, and optimal moves are bold and blue.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200start\n012win\n010loss")?;
    /// let graph = game.dot().max_depth(3).to_string();
    /// assert!(graph.contains(r#"0 [label="start\nmax 1", shape="box"];"#));
    /// assert!(graph.contains(r#"0 -> 1 [style="bold", color="blue"];"#));
    /// assert!(graph.contains("0 -> 2;"));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn dot(&self) -> Dot<'_, GameNode> {
        self.nodes
            .dot(self.root(), |id, _| self.node_look(id))
            .edges(|id, _| self.edge_look(id))
    }

    fn node_look(&self, id: NodeId) -> Attributes {
        let look = match self[id].name() {
            "" => Attributes::new(),
            name => Attributes::new().label(name),
        };
        let shape = match self[id].turn {
            _ if self.nodes.is_leaf(id) => "plaintext",
            Turn::Max => "box",
            Turn::Min => "ellipse",
        };
        look.label(self.caption(id)).set("shape", shape)
    }

    /// The look of the move that leads to `id`.
    fn edge_look(&self, id: NodeId) -> Attributes {
        let parent = self.nodes.parent(id);
        if self.is_solved && parent.is_some_and(|parent| self[parent].value == self[id].value) {
            Attributes::new().set("style", "bold").set("color", "blue")
        } else {
            Attributes::new()
        }
    }
}

impl<'a> AlphaBeta<'a> {
    /// The [tree's graph](GameTree::dot) with the pruned branches dashed and grey.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200\n014a\n200b\n012c\n019d")?;
    /// let graph = game.alpha_beta().dot().to_string();
    /// assert!(graph.contains(r#"2 -> 4 [style="dashed""#));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn dot(&self) -> Dot<'a, GameNode> {
        let game = self.game;
        let tops = self.pruned().iter();
        let pruned = tops.flat_map(|&top| game.nodes.descendants(top));
        let pruned: Rc<SideTable<()>> = Rc::new(pruned.map(|id| (id, ())).collect());
        let fade = move |id, look: Attributes| {
            if !pruned.contains(id) {
                return look;
            }
            look.set("style", "dashed")
                .set("color", "gray60")
                .set("fontcolor", "gray60")
        };
        let fade_edge = fade.clone();
        game.nodes
            .dot(game.root(), move |id, _| fade(id, game.node_look(id)))
            .edges(move |id, _| fade_edge(id, game.edge_look(id)))
    }
}
