//! [`GameTree`]: the type, and building and editing one by hand.

// The documentation lists `GameTree`'s methods in the order of these groups.
mod minimax;

pub mod alpha_beta;
mod chance;
pub mod format;
mod grow;
mod node;
#[cfg(feature = "rational")]
mod rational;
mod sink;
mod value;

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Index;

use crate::NodeId;
use crate::text::display_fn;
use crate::tree::{EditError, Siblings, Tree};
use minimax::Score;
use node::Label;

pub use alpha_beta::AlphaBeta;
pub use chance::ChanceError;
pub use grow::GrowError;
pub use node::{GameNode, Turn};
#[cfg(feature = "rational")]
pub use rational::{NumberError, Rational};
pub use value::Value;

/// Every position of a two-player game, each with a name, a value and whose turn it is.
///
/// Values are the maximiser's, who moves at the root unless you say otherwise. The leaves' values
/// are given, and [`find_value`](Self::find_value) fills in the rest. They are `i32` by default. A
/// `GameTree<Rational>`, with the feature `rational`, has exact fractions, infinities and chance.
///
/// Nothing recurses, so a tree may be millions of levels deep. A node takes 80 bytes, or 88 with
/// rationals, and a name of over 15 bytes is stored beside that.
///
/// Make one by hand, [`grow`](Self::grow) it from a game's rules, or [parse](format) it.
/// Ids are refused as they are by [`Tree`], whose walks [`as_tree`](Self::as_tree) offers.
///
/// ```
/// use regrow::game::GameTree;
///
/// let mut game = GameTree::new("start");
/// let bold = game.append(game.root(), "bold", 0)?;
/// game.append(bold, "blunder", 9)?;
/// game.append(bold, "refutation", -5)?;
/// let safe = game.append(game.root(), "safe", 2)?;
///
/// assert_eq!(game.find_value(), 2);
/// assert_eq!(game[bold].value(), -5);
/// assert!(game.best_moves(game.root()).eq([safe]));
/// # Ok::<(), regrow::tree::EditError>(())
/// ```
#[derive(Clone)]
pub struct GameTree<V = i32> {
    /// No subtree is detached.
    nodes: Tree<GameNode<V>>,
    /// Whether every inner node holds its minimax value.
    is_solved: bool,
    /// False if no node was ever a chance node, which saves looking for one.
    may_have_chance: bool,
    /// Whether the tree is part of a text that has chance nodes.
    is_cut_from_chance: bool,
}

/// # Building and editing
impl GameTree {
    /// The number of nodes that is read or grown unless the caller says otherwise. They take
    /// 800 MB.
    pub const DEFAULT_NODE_LIMIT: usize = 10_000_000;

    /// A game of one position, with the value 0 and the maximiser to move.
    #[must_use]
    pub fn new(name: &str) -> Self {
        Self::with_root(name, Turn::Max)
    }
}

impl Default for GameTree {
    fn default() -> Self {
        Self::new("")
    }
}

impl<V: Value> GameTree<V> {
    /// A game of one position, with the value 0, for any type of value and either player.
    ///
    /// ```
    /// # use regrow::game::{GameTree, Turn};
    /// let mut game: GameTree = GameTree::with_root("start", Turn::Min);
    /// game.append(game.root(), "low", 1)?;
    /// game.append(game.root(), "high", 7)?;
    /// assert_eq!(game.find_value(), 1);
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[must_use]
    pub fn with_root(name: &str, turn: Turn) -> Self {
        Self {
            nodes: Tree::new(GameNode::new(Label::new(name, None), V::default(), turn)),
            is_solved: false,
            may_have_chance: false,
            is_cut_from_chance: false,
        }
    }

    /// The starting position.
    #[inline]
    #[must_use]
    pub fn root(&self) -> NodeId {
        self.nodes.root()
    }

    /// The positions that the moves from `id` lead to. O(1) a step.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    #[inline]
    #[track_caller]
    pub fn children(&self, id: NodeId) -> Siblings<'_, GameNode<V>> {
        self.nodes.children(id)
    }

    /// The tree underneath, for its size, its navigation and its walks.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200start\n012win\n010loss")?;
    /// let names = game.as_tree().descendants(game.root()).map(|id| game[id].name());
    /// assert!(names.eq(["start", "win", "loss"]));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn as_tree(&self) -> &Tree<GameNode<V>> {
        &self.nodes
    }

    /// Adds a move after the others of `parent`, and passes the turn to the opponent unless
    /// `parent` is a chance node. Amortized O(1). `value` counts while the new node is a leaf.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn append(&mut self, parent: NodeId, name: &str, value: V) -> Result<NodeId, EditError> {
        let turn = self.nodes.get(parent).map(GameNode::next_turn);
        self.append_with_turn(parent, name, value, turn.unwrap_or_default())
    }

    /// As [`append`](Self::append), but says who moves at the new node, so that a player can move
    /// twice running.
    ///
    /// ```
    /// # use regrow::game::{GameTree, Turn};
    /// let mut game = GameTree::new("start");
    /// let again = game.append_with_turn(game.root(), "again", 0, Turn::Max)?;
    /// game.append(again, "low", 1)?;
    /// game.append(again, "high", 7)?;
    /// assert_eq!(game.find_value(), 7);
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn append_with_turn(
        &mut self,
        parent: NodeId,
        name: &str,
        value: V,
        turn: Turn,
    ) -> Result<NodeId, EditError> {
        let node = GameNode::new(Label::new(name, None), value, turn);
        let id = self.nodes.append(parent, node)?;
        self.is_solved = false;
        Ok(id)
    }

    /// Removes a move and all that follows it, in time proportional to that. A parent left without
    /// moves becomes a leaf with the value that it holds.
    ///
    /// # Errors
    ///
    /// If the id is refused or is the root's.
    pub fn remove_subtree(&mut self, id: NodeId) -> Result<(), EditError> {
        self.nodes.check(id)?;
        let parent = self.nodes.parent(id);
        self.nodes.remove_subtree(id)?;
        if let Some(parent) = parent {
            // The distance to the end may have been through the move that is gone.
            self.set_value(parent, self[parent].value())?;
        }
        Ok(())
    }

    /// Changes a node's value. An inner node keeps it only until the tree is next solved. O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn set_value(&mut self, id: NodeId, value: V) -> Result<(), EditError> {
        self.node_mut(id)?.set_score(Score::of_leaf(value));
        self.is_solved = false;
        Ok(())
    }

    /// Changes a node's name, in time proportional to its length.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn set_name(&mut self, id: NodeId, name: &str) -> Result<(), EditError> {
        let label = &mut self.node_mut(id)?.label;
        *label = Label::new(name, label.probability().cloned());
        Ok(())
    }

    fn node_mut(&mut self, id: NodeId) -> Result<&mut GameNode<V>, EditError> {
        self.nodes.check(id)?;
        Ok(&mut self.nodes[id])
    }

    /// Stores the next node of a tree that is being made: under `parent`, or else as the root.
    #[inline(always)]
    fn place(&mut self, parent: Option<NodeId>, node: GameNode<V>) -> NodeId {
        let Some(parent) = parent else {
            let root = self.root();
            self.nodes[root] = node;
            return root;
        };
        let id = self.nodes.append(parent, node);
        id.expect("the parent was placed earlier")
    }

    /// The value of a node, unless it is an inner node of a tree that is not solved.
    fn known_value(&self, id: NodeId) -> Option<&V> {
        (self.is_solved || self.nodes.is_leaf(id)).then(|| &self[id].value)
    }

    /// `max`, `min` or `chance`, or nothing at a leaf.
    fn mover(&self, id: NodeId) -> Option<&'static str> {
        match self[id].turn {
            _ if self.nodes.is_leaf(id) => None,
            _ if self.is_chance(id) => Some("chance"),
            Turn::Max => Some("max"),
            Turn::Min => Some("min"),
        }
    }

    /// All that makes the tree the game that it is, node by node in pre-order.
    fn definition(&self) -> impl Iterator<Item = impl Eq + Hash> {
        self.nodes.descendants(self.root()).map(|id| {
            let node = &self[id];
            let leaf_value = self.nodes.is_leaf(id).then_some(&node.value);
            let player = (!self.is_chance(id)).then_some(node.turn);
            let is_last = self.nodes.next_sibling(id).is_none();
            (
                node.name(),
                player,
                leaf_value,
                self.probability(id),
                is_last,
            )
        })
    }
}

impl<V> Index<NodeId> for GameTree<V> {
    type Output = GameNode<V>;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &GameNode<V> {
        &self.nodes[id]
    }
}

/// Trees are equal if they are the same game: in shape, names, turns, probabilities and the values
/// of leaves.
impl<V: Value> PartialEq for GameTree<V> {
    fn eq(&self, other: &Self) -> bool {
        self.definition().eq(other.definition())
    }
}

impl<V: Value> Eq for GameTree<V> {}

impl<V: Value> Hash for GameTree<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition().for_each(|node| node.hash(state));
    }
}

impl<V: Value> fmt::Debug for GameTree<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nodes.fmt(f)
    }
}

/// An outline, one node a line.
///
/// ```
/// # use regrow::game::GameTree;
/// let game = GameTree::from_lines("200start\n012win\n010loss")?;
/// assert_eq!(game.to_string(), "start: max 1\n├── win: 1\n└── loss: -1\n");
/// # Ok::<(), regrow::game::format::ReadError>(())
/// ```
impl<V: Value> fmt::Display for GameTree<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outline = self.nodes.outline(self.root(), |id, node| {
            display_fn(move |f| {
                if !node.name().is_empty() {
                    write!(f, "{}: ", node.name())?;
                }
                match (self.mover(id), self.known_value(id)) {
                    (Some(mover), Some(value)) => write!(f, "{mover} {value}"),
                    (Some(mover), None) => f.write_str(mover),
                    (None, _) => write!(f, "{}", node.value),
                }?;
                let probability = self.probability(id);
                probability.map_or(Ok(()), |chance| write!(f, " (probability {chance})"))
            })
        });
        write!(f, "{outline}")
    }
}
