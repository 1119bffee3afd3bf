//! The one question that the search answers, "is the value at least this?", and its replies.

use crate::game::Game;
use crate::game::solver::SolveError;

/// How many of a search's units make a point. A limited search needs fractions for its guesses.
pub(crate) const fn unit(limited: bool) -> i64 {
    if limited { 256 } else { 1 }
}

/// The lowest and highest value that the rules alone allow the player to move, with `unit` to a
/// point.
#[inline(always)]
pub(crate) fn range<G: Game>(game: &G, unit: i64) -> Result<(i64, i64), SolveError> {
    let (low, high) = match game.outcome() {
        Some(i32::MIN) => return Err(SolveError::ScoreOutOfRange),
        Some(score) => (score, score),
        None => game.bounds().into_inner(),
    };
    Ok((i64::from(low.max(-i32::MAX)) * unit, i64::from(high) * unit))
}

/// The heuristic, in a limited search's unit.
#[inline(always)]
pub(crate) fn guess<G: Game>(game: &G) -> i64 {
    ((game.heuristic() * unit(true) as f32) as i64).max(-i64::MAX)
}

/// Turns a score between a position's point of view and its parent's. `flips` says whether the
/// turn passed to the other player.
#[inline(always)]
pub(crate) fn facing(score: i64, flips: bool) -> i64 {
    if flips { -score } else { score }
}

/// Is the value for the player to move at least `threshold`, looking `depth` moves ahead?
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) threshold: i64,
    /// An exact search ignores it.
    pub(crate) depth: u8,
}

impl Question {
    /// The same question, as put to a child.
    #[inline(always)]
    pub(crate) fn passed_on(self, flips: bool) -> Self {
        Self {
            threshold: facing(self.threshold, flips) + i64::from(flips),
            depth: self.depth.wrapping_sub(1),
        }
    }
}

/// The value is at least `score` if that reaches the threshold, and at most `score` if not.
#[derive(Clone, Copy)]
pub(crate) struct Reply {
    pub(crate) score: i64,
    /// Whether no guess went into it.
    pub(crate) proven: bool,
}

impl Reply {
    /// A child's reply, as its parent sees it.
    #[inline(always)]
    pub(crate) fn passed_back(self, flips: bool) -> Self {
        let score = facing(self.score, flips);
        Self { score, ..self }
    }
}

/// The best of a position's moves so far.
pub(crate) struct Best {
    pub(crate) reply: Reply,
    /// The place among the candidates of the move that reached the threshold, if one did.
    pub(crate) place: Option<u32>,
}

impl Best {
    /// Before the first move.
    pub(crate) const NONE: Self = Self {
        reply: Reply {
            score: i64::MIN,
            proven: true,
        },
        place: None,
    };

    /// The move that reached the threshold, if one did.
    pub(crate) fn candidate<G: Game>(&self, game: &G) -> Option<G::Move> {
        game.candidates().nth(self.place? as usize)
    }

    /// Takes in the reply for one move, and says whether that settles the position.
    #[inline(always)]
    pub(crate) fn take(&mut self, reply: Reply, place: u32, question: Question) -> bool {
        if reply.score >= question.threshold {
            (self.reply, self.place) = (reply, Some(place));
            return true;
        }
        self.reply.score = self.reply.score.max(reply.score);
        self.reply.proven &= reply.proven;
        false
    }
}
