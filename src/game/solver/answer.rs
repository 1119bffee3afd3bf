//! What the solver returns.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{AddAssign, Deref, RangeInclusive};

/// A result, with how far it can be trusted and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<T> {
    /// What was asked for.
    pub result: T,
    /// How far it can be trusted.
    pub certainty: Certainty,
    /// What it cost.
    pub counts: Counts,
}

/// How far a result can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Certainty {
    /// It is exact.
    Proven,
    /// It is exact unless two positions shared a [`Key::Hash`](crate::game::Key::Hash).
    Hashed,
    /// A limit stopped the search, and this is its best so far.
    Estimated,
}

/// The work that one call did, on all its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// The positions whose moves were looked at.
    pub nodes: u64,
    /// The times that a remembered result saved a search.
    pub table_hits: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.table_hits += other.table_hits;
    }
}

/// How a game ends for the player to move, whatever the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The value is below zero.
    Loss,
    /// The value is zero.
    Draw,
    /// The value is above zero.
    Win,
}

impl Verdict {
    /// The verdict that goes with a value.
    #[must_use]
    pub fn of(value: i32) -> Self {
        match value.cmp(&0) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A position's value, and a move that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The final score for the player to move, if both sides play their best.
    pub value: i32,
    /// The quickest way to a win, or the slowest to a loss. Among equals it is the first by
    /// [priority](crate::game::Game::priority). `None` only if the game is over.
    pub best_move: Option<M>,
    /// The moves of both players to the end of a won or lost game. `None` for a draw.
    pub distance: Option<u32>,
}

/// What a limited search made of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate<M> {
    /// The value for the player to move. It is a whole number if it is exact.
    pub value: f64,
    /// A legal move, however early the search stopped. `None` only if the game is over.
    pub best_move: Option<M>,
    /// How many moves ahead the last finished round looked.
    pub depth: u8,
    /// The principal variation: the play that the search expects, from the best move on.
    pub line: Line<M>,
    /// The true value is proven to be at least this.
    pub at_least: i32,
    /// The true value is proven to be at most this.
    pub at_most: i32,
    /// For a proven win or loss, the most moves of both players that the winner needs to get the
    /// proven score. It is the true distance if the answer is exact.
    pub distance: Option<u32>,
}

impl<M> Estimate<M> {
    /// The verdict if it is proven, which it can be while the value is not.
    #[must_use]
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = Verdict::of(self.at_least);
        (verdict == Verdict::of(self.at_most)).then_some(verdict)
    }
}

/// The most moves that a [`Line`] holds.
pub const MAX_LINE: usize = 64;

/// A line of play of up to [`MAX_LINE`] moves. It is `Copy`, and dereferences to a slice.
#[derive(Clone, Copy)]
pub struct Line<M> {
    /// Padded with the first move.
    moves: Option<[M; MAX_LINE]>,
    len: usize,
}

impl<M: Copy> Line<M> {
    pub(super) fn new(moves: &[M]) -> Self {
        let len = moves.len().min(MAX_LINE);
        let moves = moves.first().map(|&first| {
            let mut padded = [first; MAX_LINE];
            padded[..len].copy_from_slice(&moves[..len]);
            padded
        });
        Self { moves, len }
    }
}

impl<M> Deref for Line<M> {
    type Target = [M];

    fn deref(&self) -> &[M] {
        self.moves.as_ref().map_or(&[], |moves| &moves[..self.len])
    }
}

impl<'a, M> IntoIterator for &'a Line<M> {
    type Item = &'a M;
    type IntoIter = core::slice::Iter<'a, M>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<M: PartialEq> PartialEq for Line<M> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<M: fmt::Debug> fmt::Debug for Line<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// How a long call is getting on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes so far.
    pub nodes: u64,
    /// The range that the value being sought is known to lie in.
    pub bounds: RangeInclusive<i32>,
}
