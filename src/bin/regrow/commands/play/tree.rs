//! A match on a file's tree, which the computer plays perfectly.
//!
//! Where the names are tic-tac-toe boards they are drawn, and a move is a square. Elsewhere the
//! moves are listed and numbered.

use std::fmt;

use regrow::game::games::TicTacToe;
use regrow::game::{Game, GameTree, Turn};
use regrow::{NodeId, Printable};

use super::Match;
use crate::failure::Failure;
use crate::load::{FILE_SIDES, marks};

pub(super) struct TreeMatch {
    tree: GameTree,
    at: NodeId,
    depth: usize,
}

impl TreeMatch {
    /// A match on a solved tree.
    pub(super) fn new(tree: GameTree) -> Self {
        let at = tree.root();
        Self { tree, at, depth: 0 }
    }

    fn step(&mut self, to: NodeId) {
        (self.at, self.depth) = (to, self.depth + 1);
    }

    fn board(&self, id: NodeId) -> Option<TicTacToe> {
        TicTacToe::default().with_board(self.tree[id].name()).ok()
    }

    /// The square that each move fills, if they all do so.
    fn squares(&self) -> Option<Vec<usize>> {
        let board = self.board(self.at)?;
        let mut unused: Vec<u8> = board.moves().collect();
        let mut square = |child| {
            let next = self.board(child)?;
            let at = unused
                .iter()
                .position(|&square| board.after(square) == next)?;
            Some(usize::from(unused.swap_remove(at)))
        };
        self.tree.children(self.at).map(&mut square).collect()
    }

    /// Each move as it is typed, and where it leads.
    fn moves(&self) -> impl Iterator<Item = (String, NodeId)> {
        let squares = self.squares();
        let children = self.tree.children(self.at).enumerate();
        children.map(move |(index, id)| {
            let number = squares.as_ref().map_or(index + 1, |squares| squares[index]);
            (number.to_string(), id)
        })
    }
}

impl Match for TreeMatch {
    fn turn(&self) -> Turn {
        self.tree[self.at].turn()
    }

    fn sides(&self) -> [&'static str; 2] {
        let start = self.board(self.tree.root());
        start.map_or(FILE_SIDES, |board| marks(&board))
    }

    fn outcome(&self) -> Option<i32> {
        let is_over = self.tree.as_tree().is_leaf(self.at);
        is_over.then(|| self.tree[self.at].value())
    }

    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.moves().map(|(label, _)| label))
    }

    fn play_typed(&mut self, typed: &str) -> bool {
        let by_label = self.moves().find(|(label, _)| label == typed);
        let by_name = || {
            self.tree
                .children(self.at)
                .find(|&id| self.tree[id].name() == typed)
        };
        let chosen = by_label.map(|(_, id)| id).or_else(by_name);
        chosen.map(|id| self.step(id)).is_some()
    }

    fn play_best(&mut self) -> Result<String, Failure> {
        let best = self.tree.best_moves(self.at).next();
        let chosen = self.moves().find(|&(_, id)| Some(id) == best);
        let (label, id) = chosen.expect("the game is not over");
        self.step(id);
        Ok(label)
    }
}

impl fmt::Display for TreeMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(board) = self.board(self.at).filter(|_| self.squares().is_some()) {
            return board.fmt(f);
        }
        match self.tree[self.at].name() {
            "" => write!(f, "At depth {}", self.depth)?,
            name => write!(f, "At {}", Printable(name))?,
        }
        for (label, id) in self.moves() {
            let (node, first) = (&self.tree[id], self.sides()[0]);
            write!(f, "\n  {label}: {}", Printable(node.name()))?;
            f.write_str(if node.name().is_empty() { "" } else { " " })?;
            match self.tree.children(id).count() {
                0 => write!(f, "(the end: {} for {first})", node.value())?,
                1 => write!(f, "(1 move follows)")?,
                count => write!(f, "({count} moves follow)")?,
            }
        }
        Ok(())
    }
}
