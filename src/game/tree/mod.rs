//! [`GameTree`]: the type, and building and editing one by hand.

mod alpha_beta;
pub mod format;
mod grow;
mod minimax;
mod node;

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Index;

use crate::NodeId;
use crate::tree::{EditError, Siblings, Tree};
use node::Name;

pub use alpha_beta::AlphaBeta;
pub use grow::GrowError;
pub use node::{GameNode, Turn};

/// Every position of a two-player game, each with a name, a value and whose turn it is.
///
/// Values are for the root's player, who maximises. The leaves' values are given, and
/// [`find_value`](Self::find_value) fills in the rest. Nothing recurses, so a tree may be millions
/// of levels deep. A node takes 72 bytes, and a name of over 16 bytes is stored beside that.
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
#[derive(Clone, Default)]
pub struct GameTree {
    /// The root's turn is `Max`, and no subtree is detached.
    nodes: Tree<GameNode>,
    /// Whether every inner node holds its minimax value.
    is_solved: bool,
}

/// # Building and editing
impl GameTree {
    /// The number of nodes that is read or grown unless the caller says otherwise. They take
    /// 720 MB.
    pub const DEFAULT_NODE_LIMIT: usize = 10_000_000;

    /// A game of one position, with the value 0.
    #[must_use]
    pub fn new(name: &str) -> Self {
        let mut game = Self::default();
        game.set_name(game.root(), name);
        game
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
    pub fn children(&self, id: NodeId) -> Siblings<'_, GameNode> {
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
    pub fn as_tree(&self) -> &Tree<GameNode> {
        &self.nodes
    }

    /// Adds a move after the others of `parent`, and passes the turn to the opponent. Amortized
    /// O(1). `value` counts for as long as the new node is a leaf.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn append(&mut self, parent: NodeId, name: &str, value: i32) -> Result<NodeId, EditError> {
        let turn = self.nodes.get(parent).map(|node| node.turn.opponent());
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
        value: i32,
        turn: Turn,
    ) -> Result<NodeId, EditError> {
        let name = Name::new(name);
        let id = self.nodes.append(parent, GameNode { name, value, turn })?;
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
        self.nodes.remove_subtree(id)?;
        self.is_solved = false;
        Ok(())
    }

    /// Changes a node's value. An inner node keeps it only until the tree is next solved. O(1).
    ///
    /// # Panics
    ///
    /// If the id is refused, as indexing does.
    #[track_caller]
    pub fn set_value(&mut self, id: NodeId, value: i32) {
        self.nodes[id].value = value;
        self.is_solved = false;
    }

    /// Changes a node's name, in time proportional to its length.
    ///
    /// # Panics
    ///
    /// If the id is refused, as indexing does.
    #[track_caller]
    pub fn set_name(&mut self, id: NodeId, name: &str) {
        self.nodes[id].name = Name::new(name);
    }

    /// Stores the next node of a tree that is being made: under `parent`, or else as the root.
    #[inline]
    fn place(&mut self, parent: Option<NodeId>, node: GameNode) -> NodeId {
        let Some(parent) = parent else {
            let root = self.root();
            self.nodes[root] = node;
            return root;
        };
        let id = self.nodes.append(parent, node);
        id.expect("the parent was placed earlier")
    }

    /// The value of a node, unless it is an inner node of a tree that is not solved.
    fn known_value(&self, id: NodeId) -> Option<i32> {
        (self.is_solved || self.nodes.is_leaf(id)).then(|| self[id].value)
    }

    /// What pictures of the tree say of a node beside its name: `max 3`, `min`, or a leaf's `3`.
    fn caption(&self, id: NodeId) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.known_value(id) {
            Some(value) if self.nodes.is_leaf(id) => write!(f, "{value}"),
            Some(value) => write!(f, "{} {value}", self[id].turn),
            None => write!(f, "{}", self[id].turn),
        })
    }
}

impl Index<NodeId> for GameTree {
    type Output = GameNode;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &GameNode {
        &self.nodes[id]
    }
}

/// Trees are equal if they are the same game: in shape, names, turns and the values of leaves.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        spelling(self).eq(spelling(other))
    }
}

impl Eq for GameTree {}

impl Hash for GameTree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        spelling(self).for_each(|node| node.hash(state));
    }
}

/// All that makes a tree the game that it is, node by node.
fn spelling(game: &GameTree) -> impl Iterator<Item = (&str, Turn, Option<i32>, bool)> {
    let nodes = game.nodes.spelling(game.root());
    nodes.map(|(is_leaf, is_last, node)| {
        let value = is_leaf.then_some(node.value);
        (node.name(), node.turn, value, is_last)
    })
}

impl fmt::Debug for GameTree {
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
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outline = self.nodes.outline(self.root(), |id, node| {
            let colon = if node.name().is_empty() { "" } else { ": " };
            fmt::from_fn(move |f| write!(f, "{}{colon}{}", node.name(), self.caption(id)))
        });
        write!(f, "{outline}")
    }
}
