//! The one question that the search answers, "is the value at least this?", and its replies.

use super::SolveError;
use crate::game::Game;

/// How many of a search's units make a point. A limited search needs fractions for its guesses.
pub(super) const fn unit(limited: bool) -> i64 {
    if limited { 256 } else { 1 }
}

/// The lowest and highest value that the rules alone allow the player to move, with `unit` to a
/// point.
#[inline(always)]
pub(super) fn range<G: Game>(game: &G, unit: i64) -> Result<(i64, i64), SolveError> {
    let (low, high) = match game.outcome() {
        Some(i32::MIN) => return Err(SolveError::ScoreOutOfRange),
        Some(score) => (score, score),
        None => game.bounds().into_inner(),
    };
    Ok((i64::from(low.max(-i32::MAX)) * unit, i64::from(high) * unit))
}

/// The heuristic, in a limited search's unit.
#[inline(always)]
pub(super) fn guess<G: Game>(game: &G) -> i64 {
    ((game.heuristic() * unit(true) as f32) as i64).max(-i64::MAX)
}

/// Turns a score between a position's point of view and its parent's. `flips` says whether the
/// turn passed to the other player.
#[inline(always)]
pub(super) fn facing(score: i64, flips: bool) -> i64 {
    if flips { -score } else { score }
}

/// Is the value for the player to move at least `threshold`, looking `depth` moves ahead?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) threshold: i64,
    /// An exact search ignores it.
    pub(super) depth: u8,
}

impl Question {
    /// The same question, as put to a child.
    #[inline(always)]
    pub(super) fn passed_on(self, flips: bool) -> Self {
        Self {
            threshold: facing(self.threshold, flips) + i64::from(flips),
            depth: self.depth.wrapping_sub(1),
        }
    }
}

/// The value is at least `score` if that reaches the threshold, and at most `score` if not.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub(super) score: i64,
    /// Whether no guess went into it.
    pub(super) proven: bool,
}

impl Reply {
    /// A child's reply, as its parent sees it.
    #[inline(always)]
    pub(super) fn passed_back(self, flips: bool) -> Self {
        let score = facing(self.score, flips);
        Self { score, ..self }
    }
}

/// The best of a position's moves so far.
pub(super) struct Best {
    pub(super) reply: Reply,
    /// The place among the candidates of the move that reached the threshold, if one did.
    pub(super) place: Option<u32>,
}

impl Best {
    /// Before the first move.
    pub(super) const NONE: Self = Self {
        reply: Reply {
            score: i64::MIN,
            proven: true,
        },
        place: None,
    };

    /// The move that reached the threshold, if one did.
    pub(super) fn candidate<G: Game>(&self, game: &G) -> Option<G::Move> {
        game.candidates().nth(self.place? as usize)
    }

    /// Takes in the reply for one move, and says whether that settles the position.
    #[inline(always)]
    pub(super) fn take(&mut self, reply: Reply, place: u32, question: Question) -> bool {
        if reply.score >= question.threshold {
            (self.reply, self.place) = (reply, Some(place));
            return true;
        }
        self.reply.score = self.reply.score.max(reply.score);
        self.reply.proven &= reply.proven;
        false
    }
}
