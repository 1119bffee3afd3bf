//! Game trees in Graphviz's DOT language.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};

use crate::NodeId;
use crate::game::alpha_beta::{Action, Extended, Finding, Window};
use crate::game::{AlphaBeta, GameNode, GameTree, Turn, Value};
use crate::tree::{Attributes, Dot, SideTable};

/// What a picture shows of one node and of the move that leads to it. An empty text is left out.
///
/// [`GameTree::dot_with`] and [`AlphaBeta::dot_with`] fill one in, and let you change it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The first line of the node.
    pub name: String,
    /// Lines below the name, which put the node in a fixed-width font.
    pub board: String,
    /// Whose turn it is, or `None` at a leaf.
    pub turn: Option<Turn>,
    /// Whether chance moves first.
    pub is_chance: bool,
    /// The value, or a bound on it.
    pub value: String,
    /// The last line of the node: alpha-beta's α and β.
    pub note: String,
    /// The text on the edge: the probability, if the node has one.
    pub edge: String,
    /// Whether the edge is bold and blue.
    pub is_best: bool,
    /// Whether the node and the edge are dashed and grey.
    pub is_pruned: bool,
}

impl Look {
    fn node_attributes(&self) -> Attributes {
        let (mover, shape) = match self.turn {
            // A bare 0 under a board would look like one more mark.
            None if !self.board.is_empty() => ("score", "plaintext"),
            None => ("", "plaintext"),
            Some(_) if self.is_chance => ("chance", "diamond"),
            Some(Turn::Max) => ("max", "box"),
            Some(Turn::Min) => ("min", "ellipse"),
        };
        let caption = format!("{mover} {}", self.value);
        let lines = [self.name.as_str()].into_iter().chain(self.board.lines());
        let lines = lines
            .chain([caption.trim(), &self.note])
            .filter(|line| !line.is_empty());
        let mut node = lines
            .fold(Attributes::new(), Attributes::label)
            .set("shape", shape);
        if !self.board.is_empty() {
            node = node.set("fontname", "Courier");
        }
        self.fade(node)
    }

    fn edge_attributes(&self) -> Attributes {
        let mut edge = Attributes::new();
        if !self.edge.is_empty() {
            // Graphviz sets a label right against its edge.
            edge = edge.label(format_args!(" {}", self.edge));
        }
        if self.is_best {
            edge = edge.set("style", "bold").set("color", "blue");
        }
        self.fade(edge)
    }

    fn fade(&self, attributes: Attributes) -> Attributes {
        if !self.is_pruned {
            return attributes;
        }
        attributes
            .set("style", "dashed")
            .set("color", "gray60")
            .set("fontcolor", "gray60")
    }
}

impl<V: Value> GameTree<V> {
    /// The tree as a Graphviz graph, which [`max_depth`](Dot::max_depth) cuts short.
    ///
    /// The maximiser's nodes are boxes, the minimiser's ellipses and chance nodes diamonds, and
    /// leaves have no border. Once the tree is solved every node shows its value, and optimal moves
    /// are bold and blue.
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
    pub fn dot(&self) -> Dot<'_, GameNode<V>> {
        self.dot_with(|_, _| {})
    }

    /// As [`dot`](Self::dot), after `adjust` has changed the look of each node.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// // The names are moves, so they belong on the edges.
    /// let game = GameTree::from_lines("200\n012e4\n010f3")?;
    /// let graph = game.dot_with(|_, look| look.edge = std::mem::take(&mut look.name));
    /// assert!(graph.to_string().contains(r#"0 -> 2 [label=" f3"];"#));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn dot_with<'a>(&'a self, adjust: impl Fn(NodeId, &mut Look) + 'a) -> Dot<'a, GameNode<V>> {
        self.draw(move |id, look| {
            let parent = self
                .nodes
                .parent(id)
                .filter(|&parent| !self.is_chance(parent));
            let keeps_value = |parent: NodeId| self[parent].value == self[id].value;
            look.is_best = self.is_solved && parent.is_some_and(keeps_value);
            look.value = self.known_value(id).map(V::to_string).unwrap_or_default();
            adjust(id, look);
        })
    }

    /// The graph whose nodes show their names, turns and probabilities, and what `fill` adds.
    fn draw<'a>(&'a self, fill: impl Fn(NodeId, &mut Look) + 'a) -> Dot<'a, GameNode<V>> {
        let node_look = Rc::new(move |id| {
            let mut look = Look {
                name: self[id].name().into(),
                turn: (!self.nodes.is_leaf(id)).then(|| self[id].turn),
                is_chance: self.is_chance(id),
                edge: self.probability(id).map(V::to_string).unwrap_or_default(),
                ..Look::default()
            };
            fill(id, &mut look);
            look
        });
        let edge_look = Rc::clone(&node_look);
        self.nodes
            .dot(self.root(), move |id, _| node_look(id).node_attributes())
            .edges(move |id, _| edge_look(id).edge_attributes())
    }
}

/// What alpha-beta did at an inner node.
struct Visit<'a, V> {
    first_window: Window<&'a V>,
    last_window: Window<&'a V>,
    finding: Finding<&'a V>,
    best_move: NodeId,
}

impl<V: Value> Visit<'_, V> {
    fn describe(&self, look: &mut Look) {
        let change = |first: Extended<&V>, last| {
            if first == last {
                first.to_string()
            } else {
                format!("{first}→{last}")
            }
        };
        let alpha = change(self.first_window.alpha, self.last_window.alpha);
        let beta = change(self.first_window.beta, self.last_window.beta);
        look.note = format!("α={alpha}  β={beta}");
        look.value = match self.finding {
            Finding::Exactly(value) => value.to_string(),
            bound => bound.to_string(),
        };
    }
}

impl<'a, V: Value> AlphaBeta<'a, V> {
    /// The [tree's graph](GameTree::dot) with only what the search knew.
    ///
    /// A node that was entered shows its value or the bound that was found, and its α and β, as
    /// `5→7` if one changed there. Pruned branches are dashed and grey, with values at their leaves
    /// alone. The move that gave a node an exact value is bold and blue.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// // The tree [5, [4, 1]].
    /// let game = GameTree::from_lines("200\n016\n200\n015\n012")?;
    /// let graph = game.alpha_beta().dot().to_string();
    /// assert!(graph.contains(r#"2 [label="min ≤ 4\nα=5  β=inf→4""#));
    /// assert!(graph.contains(r#"2 -> 4 [style="dashed""#));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn dot(&self) -> Dot<'a, GameNode<V>> {
        self.dot_with(|_, _| {})
    }

    /// As [`dot`](Self::dot), after `adjust` has changed the look of each node.
    pub fn dot_with(&self, adjust: impl Fn(NodeId, &mut Look) + 'a) -> Dot<'a, GameNode<V>> {
        let (game, visits) = (self.game, self.visits());
        let read: SideTable<()> = self.leaves_read().iter().map(|&id| (id, ())).collect();
        game.draw(move |id, look| {
            match visits.get(id) {
                Some(visit) => visit.describe(look),
                None => look.is_pruned = !read.contains(id),
            }
            if game.nodes.is_leaf(id) {
                look.value = game[id].value.to_string();
            }
            let parent = game.nodes.parent(id).and_then(|parent| visits.get(parent));
            look.is_best = parent.is_some_and(|parent| {
                parent.best_move == id && matches!(parent.finding, Finding::Exactly(_))
            });
            adjust(id, look);
        })
    }

    fn visits(&self) -> SideTable<Visit<'a, V>> {
        let mut first_windows = alloc::vec::Vec::new();
        let visits = self.steps().filter_map(|step| match step.action {
            Action::Enter => {
                first_windows.push(step.window);
                None
            }
            Action::Leave { finding, best_move } => {
                let visit = Visit {
                    first_window: first_windows.pop()?,
                    last_window: step.window,
                    finding,
                    best_move,
                };
                Some((step.node, visit))
            }
            _ => None,
        });
        visits.collect()
    }
}
