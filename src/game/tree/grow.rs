//! Growing a [`GameTree`] from a game's rules.

use alloc::collections::TryReserveError;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::node::{GameNode, Label, Turn};
use super::{GameTree, Value};
use crate::game::Game;
use crate::text::display_fn;

/// Why a [`GameTree`] could not be grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GrowError {
    /// The tree would have more nodes than this limit, or the game never ends.
    TooManyNodes(usize),
    /// There is not enough memory for the tree.
    OutOfMemory,
    /// The rules give neither an outcome nor a move, at this depth.
    NoMoves(usize),
    /// The rules give the outcome `i32::MIN`, which has no negation, at this depth.
    ScoreOutOfRange(usize),
}

impl Display for GrowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyNodes(limit) => {
                write!(f, "the game's tree has more than {limit} nodes")
            }
            Self::OutOfMemory => f.write_str("there is not enough memory for the game's tree"),
            Self::NoMoves(depth) => write!(
                f,
                "the rules give neither an outcome nor a move at depth {depth}"
            ),
            Self::ScoreOutOfRange(depth) => write!(
                f,
                "the rules give the outcome i32::MIN at depth {depth}, which has no negation"
            ),
        }
    }
}

impl core::error::Error for GrowError {}

impl From<TryReserveError> for GrowError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// # Growing from rules
impl GameTree {
    /// The tree of every way to play on from `start`, with each node named by the move that leads
    /// to it. Values are for the player to move at `start`. O(n).
    ///
    /// ```
    /// use regrow::game::GameTree;
    /// use regrow::game::games::TicTacToe;
    ///
    /// let position = TicTacToe::default().with_board("XX_OO_X__")?;
    /// let mut game = GameTree::grow(&position, 1000)?;
    /// assert_eq!(game.find_value(), 1); // O is to move, and wins.
    /// assert!(game.best_moves(game.root()).map(|id| game[id].name()).eq(["6"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the tree would have more than `node_limit` nodes, which is found out before any is
    /// stored; if it does not fit in memory; or if the rules break the contract of [`Game`].
    pub fn grow<G: Game<Move: Display>>(start: &G, node_limit: usize) -> Result<Self, GrowError> {
        Self::grow_named(start, node_limit, |_, last_move| {
            display_fn(move |f| last_move.map_or(Ok(()), |last_move| last_move.fmt(f)))
        })
    }

    /// As [`grow`](Self::grow), with the names that `name` gives. It is called once for each
    /// node, in pre-order, with the position and the move that led to it.
    ///
    /// # Errors
    ///
    /// As for `grow`.
    pub fn grow_named<G: Game, N: Display>(
        start: &G,
        node_limit: usize,
        name: impl FnMut(&G, Option<G::Move>) -> N,
    ) -> Result<Self, GrowError> {
        Self::grow_as(start, node_limit, name)
    }
}

impl<V: Value> GameTree<V> {
    /// [`grow_named`](GameTree::grow_named) for any type of value.
    ///
    /// # Errors
    ///
    /// As for [`grow`](GameTree::grow).
    pub fn grow_as<G: Game, N: Display>(
        start: &G,
        node_limit: usize,
        mut name: impl FnMut(&G, Option<G::Move>) -> N,
    ) -> Result<Self, GrowError> {
        let len = explore(start, node_limit, (), |(), _| Ok(()))?;
        let mut game = Self::with_root("", Turn::Max);
        game.nodes.try_reserve(len)?;
        let mut text = String::new();
        explore(start, node_limit, None, |parent, visit| {
            text.clear();
            write!(text, "{}", name(visit.position, visit.last_move))
                .expect("a Display implementation returned an error");
            let sign = visit.position.turn().sign() * start.turn().sign();
            let turn = match parent {
                // Nobody moves at a leaf, and formats that cannot say otherwise alternate there.
                Some(parent) if visit.outcome.is_some() => game.nodes[parent].turn.opponent(),
                _ if sign > 0 => Turn::Max,
                _ => Turn::Min,
            };
            let value = visit.outcome.map_or(0, |outcome| outcome * sign);
            let node = GameNode::new(Label::try_new(&text, None)?, value.into(), turn);
            Ok(Some(game.place(parent, node)))
        })?;
        Ok(game)
    }
}

struct Visit<'a, G: Game> {
    position: &'a G,
    last_move: Option<G::Move>,
    outcome: Option<i32>,
}

/// Shows `visit` every line of play in pre-order, and returns the number of nodes.
///
/// `visit` gets what it returned for the node's parent, or `above` at the start.
fn explore<G: Game, T: Copy>(
    start: &G,
    node_limit: usize,
    above: T,
    mut visit: impl FnMut(T, Visit<'_, G>) -> Result<T, GrowError>,
) -> Result<usize, GrowError> {
    let mut path: Vec<(G, T)> = Vec::new();
    // Moves not yet made, the next one last, each with the depth that it leads to.
    let mut untried: Vec<(G::Move, usize)> = Vec::new();
    let mut len = 0;
    let mut count_node = || {
        len += 1;
        (len <= node_limit)
            .then_some(())
            .ok_or(GrowError::TooManyNodes(node_limit))
    };
    count_node()?;
    let (mut position, mut last_move, mut parent) = (start.clone(), None, above);
    loop {
        let (depth, outcome) = (path.len(), position.outcome());
        if outcome == Some(i32::MIN) {
            return Err(GrowError::ScoreOutOfRange(depth));
        }
        let here = Visit {
            position: &position,
            last_move,
            outcome,
        };
        let mark = visit(parent, here)?;
        if outcome.is_none() {
            let first = untried.len();
            for legal in position.moves() {
                count_node()?;
                untried.try_reserve(1)?;
                untried.push((legal, depth + 1));
            }
            if untried.len() == first {
                return Err(GrowError::NoMoves(depth));
            }
            untried[first..].reverse();
            path.try_reserve(1)?;
            path.push((position, mark));
        }
        let Some((next, depth)) = untried.pop() else {
            return Ok(len);
        };
        path.truncate(depth);
        let (before, mark) = &path[depth - 1];
        (position, last_move, parent) = (before.after(next), Some(next), *mark);
    }
}
