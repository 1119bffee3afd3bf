//! A match on a file's tree, which the computer plays perfectly.
//!
//! Where the names are tic-tac-toe boards they are drawn, and a move is a square. Elsewhere the
//! moves are listed and numbered.

use std::fmt;

use regrow::game::solver::Verdict;
use regrow::game::{Player, Rational, Turn};
use regrow::{NodeId, Printable};

use super::conversation::{Advice, Grounds, Match, Mover};
use crate::boards::{marks, named_board, square_between};
use crate::failure::Failure;
use crate::load::{ExactTree, FILE_SIDES};

pub(super) struct TreeMatch {
    tree: ExactTree,
    has_chance: bool,
    at: NodeId,
    depth: usize,
    /// The number of moves on the best line from `at`, while play follows that line.
    distance: Option<u32>,
}

impl TreeMatch {
    /// A match on a solved tree.
    pub(super) fn new(tree: ExactTree) -> Self {
        Self {
            has_chance: tree.has_chance(),
            at: tree.root(),
            depth: 0,
            distance: None,
            tree,
        }
    }

    /// The square that each move fills, if they all fill different ones.
    fn squares(&self) -> Option<Vec<u8>> {
        let mut squares = Vec::new();
        for child in self.tree.children(self.at) {
            let square = square_between(self.tree[self.at].name(), self.tree[child].name());
            squares.push(square.filter(|square| !squares.contains(square))?);
        }
        Some(squares)
    }

    /// Each move as it is typed, and where it leads.
    fn moves(&self) -> impl Iterator<Item = (String, NodeId)> {
        let squares = self.squares();
        let children = self.tree.children(self.at).enumerate();
        children.map(move |(index, id)| {
            let number = squares
                .as_ref()
                .map_or(index + 1, |squares| squares[index].into());
            (number.to_string(), id)
        })
    }

    fn player(&self, turn: Turn) -> Player {
        Player::after(usize::from(turn != self.tree[self.tree.root()].turn()))
    }

    /// The value of the present position for the player `turn`.
    fn score_of(&self, turn: Turn) -> Rational {
        match turn {
            Turn::Max => self.tree[self.at].value(),
            Turn::Min => -self.tree[self.at].value(),
        }
    }
}

impl Match for TreeMatch {
    fn sides(&self) -> [&'static str; 2] {
        let start = named_board(self.tree[self.tree.root()].name());
        start.map_or(FILE_SIDES, |board| marks(&board))
    }

    fn mover(&self) -> Mover {
        if self.tree.as_tree().is_leaf(self.at) {
            Mover::Nobody(self.score_of(self.tree[self.tree.root()].turn()))
        } else if self.tree.is_chance(self.at) {
            let outcomes = self.tree.children(self.at);
            let even_share = 1.0 / outcomes.clone().count() as f64;
            let probability = |id| {
                self.tree
                    .probability(id)
                    .map_or(even_share, Rational::to_f64)
            };
            Mover::Chance(outcomes.map(probability).collect())
        } else {
            Mover::Player(self.player(self.tree[self.at].turn()))
        }
    }

    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.moves().map(|(label, _)| label))
    }

    fn play(&mut self, typed: &str) -> bool {
        let by_label = self.moves().find(|(label, _)| label == typed);
        let by_name = || (self.tree.children(self.at)).find(|&id| self.tree[id].name() == typed);
        let Some(next) = by_label.map(|(_, id)| id).or_else(by_name) else {
            return false;
        };
        let stays_on_line = self.tree.best_move(self.at) == Some(next);
        self.distance = self
            .distance
            .filter(|_| stays_on_line)
            .map(|moves| moves - 1);
        (self.at, self.depth) = (next, self.depth + 1);
        true
    }

    fn moves_made(&self) -> usize {
        self.depth
    }

    fn rewind(&mut self, moves_made: usize) {
        while self.depth > moves_made {
            self.at = self
                .tree
                .as_tree()
                .parent(self.at)
                .expect("a move was made");
            self.depth -= 1;
        }
        self.distance = None;
    }

    fn advise(&mut self) -> Result<Advice, Failure> {
        let best = self.tree.best_move(self.at);
        let chosen = self.moves().find(|&(_, id)| Some(id) == best);
        let (choice, _) = chosen.expect("a player is to move");
        let score = self.score_of(self.tree[self.at].turn());
        let grounds = if self.has_chance {
            Grounds::Expected(score)
        } else {
            let line = self.tree.best_line(self.at);
            self.distance.get_or_insert_with(|| line.count() as u32);
            let sign = score.cmp(&Rational::default()) as i32;
            Grounds::Proven(Verdict::of(sign), self.distance)
        };
        Ok(Advice { choice, grounds })
    }
}

impl fmt::Display for TreeMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.tree[self.at].name();
        if let Some(board) = named_board(name).filter(|_| self.squares().is_some()) {
            return board.fmt(f);
        }
        match name {
            "" => write!(f, "At depth {}", self.depth)?,
            name => write!(f, "At {}", Printable(name))?,
        }
        let maximiser = self.sides()[usize::from(self.player(Turn::Max) == Player::Second)];
        for (label, id) in self.moves() {
            let node = &self.tree[id];
            write!(f, "\n  {label}: {}", Printable(node.name()))?;
            f.write_str(if node.name().is_empty() { "(" } else { " (" })?;
            if let Some(probability) = self.tree.probability(id) {
                write!(f, "probability {probability}; ")?;
            }
            match self.tree.children(id).count() {
                0 => write!(f, "the end: {} for {maximiser})", node.value())?,
                _ if self.tree.is_chance(id) => write!(f, "chance follows)")?,
                1 => write!(f, "1 move follows)")?,
                count => write!(f, "{count} moves follow)")?,
            }
        }
        Ok(())
    }
}
