//! Scores as the search compares them: the points first, and then the distance to mate.
//!
//! A [`Score`] is a fixed-point number of points. Its lowest bits are a bonus that shrinks with the
//! ply at which the game ends, so of two wins by one margin the sooner is the greater, and of two
//! losses the later. Guesses, draws and results of unknown length have no bonus.
//!
//! ```text
//! | sign | 31 bits: points | 8 bits: 256ths of a guess | 20 bits: bonus |
//! ```

use crate::game::Game;
use crate::game::solver::SolveError;

pub(crate) type Score = i64;

/// The least difference between two guesses. Every bonus is smaller.
pub(crate) const GRAIN: Score = 1 << 20;
pub(crate) const GRAINS_PER_POINT: i64 = 256;
pub(crate) const POINT: Score = GRAIN * GRAINS_PER_POINT;
/// More than any score.
pub(crate) const INFINITY: Score = POINT << 31;

#[inline(always)]
pub(crate) fn from_points(points: i32) -> Score {
    Score::from(points) * POINT
}

/// The whole points, rounded towards zero.
#[inline(always)]
pub(crate) fn points(score: Score) -> i32 {
    (score / POINT) as i32
}

/// The points and their fraction, without the bonus.
pub(crate) fn value(score: Score) -> f64 {
    (score / GRAIN) as f64 / GRAINS_PER_POINT as f64
}

/// The bonus for a win `ply` moves after the root.
#[inline(always)]
pub(crate) fn bonus(ply: u32) -> Score {
    GRAIN - 1 - Score::from(ply)
}

/// The bonus for a win by the root's move, or zero if the game's own scores count the moves.
pub(crate) fn first_bonus<G: Game>(game: &G) -> Score {
    if needs_distances(game) { bonus(1) } else { 0 }
}

/// A score that has no bonus yet, for a game that ends `ply` moves after the root.
#[inline(always)]
pub(crate) fn ending_at(score: Score, ply: u32) -> Score {
    score + score.signum() * bonus(ply).max(0)
}

/// How many moves after the root the game ends, if the score says.
#[inline(always)]
pub(crate) fn distance(score: Score) -> Option<u32> {
    let bonus = score.abs() % GRAIN;
    (bonus != 0).then_some((GRAIN - 1 - bonus) as u32)
}

/// Turns a score between a position's point of view and its parent's. `flips` says whether the
/// turn passed to the other player.
#[inline(always)]
pub(crate) fn facing(score: Score, flips: bool) -> Score {
    if flips { -score } else { score }
}

/// Whether the solver has to count moves to tell a quick win from a slow one.
pub(crate) fn needs_distances<G: Game>(game: &G) -> bool {
    game.distance_of(1).is_none()
}

/// A position's value under best play, and how long that play lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fate {
    pub(crate) value: i32,
    /// The moves to the end. It means nothing for a draw.
    pub(crate) distance: u32,
}

impl Fate {
    /// What the move to this position is worth to the player who makes it.
    #[inline]
    pub(crate) fn passed_back(self, flips: bool) -> Self {
        Self {
            value: if flips { -self.value } else { self.value },
            distance: self.distance + 1,
        }
    }

    /// Greater for the fate that the player to move prefers.
    #[inline]
    pub(crate) fn merit(self) -> (i32, i64) {
        let haste = -i64::from(self.value.signum()) * i64::from(self.distance);
        (self.value, haste)
    }
}

/// The final score, if the game is over.
#[inline(always)]
pub(crate) fn outcome<G: Game>(game: &G) -> Result<Option<i32>, SolveError> {
    match game.outcome() {
        Some(i32::MIN) => Err(SolveError::ScoreOutOfRange),
        outcome => Ok(outcome),
    }
}

/// The least and the most points that a position can be worth, ends included.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) low: i32,
    pub(crate) high: i32,
}

impl Bounds {
    pub(crate) const ALL: Self = Self {
        low: -i32::MAX,
        high: i32::MAX,
    };

    #[inline(always)]
    pub(crate) fn exactly(value: i32) -> Self {
        let (low, high) = (value, value);
        Self { low, high }
    }

    /// What the hook says of an unfinished game.
    #[inline(always)]
    pub(crate) fn from_hook<G: Game>(game: &G) -> Self {
        let (low, high) = game.bounds().into_inner();
        let [low, high] = [low, high].map(|end| end.max(-i32::MAX));
        Self { low, high }
    }

    /// What the rules alone allow the player to move, in any position.
    pub(crate) fn of<G: Game>(game: &G) -> Result<Self, SolveError> {
        let bounds = outcome(game)?.map_or_else(|| Self::from_hook(game), Self::exactly);
        if bounds.low > bounds.high {
            return Err(SolveError::Inconsistent);
        }
        Ok(bounds)
    }

    #[inline(always)]
    pub(crate) fn facing(self, flips: bool) -> Self {
        let (low, high) = (-self.high, -self.low);
        if flips { Self { low, high } } else { self }
    }

    /// Widened to take in a draw.
    #[inline(always)]
    pub(crate) fn or_draw(self) -> Self {
        let (low, high) = (self.low.min(0), self.high.max(0));
        Self { low, high }
    }

    /// The scores within these bounds, if an end of the game earns at most `bonus`.
    #[inline(always)]
    pub(crate) fn span(self, bonus: Score) -> Span {
        Span {
            low: from_points(self.low) - if self.low < 0 { bonus } else { 0 },
            high: from_points(self.high) + if self.high > 0 { bonus } else { 0 },
        }
    }

    /// The game's heuristic, brought within these bounds.
    #[inline(always)]
    pub(crate) fn guess<G: Game>(self, game: &G) -> Score {
        let grains = (game.heuristic() * GRAINS_PER_POINT as f32) as i64;
        let [low, high] = [self.low, self.high].map(|end| i64::from(end) * GRAINS_PER_POINT);
        grains.min(high).max(low) * GRAIN
    }
}

/// The least and the greatest score that a position can have, ends included.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) low: Score,
    pub(crate) high: Score,
}

impl Span {
    /// Unlike [`Ord::clamp`], this survives a hook whose range is empty.
    #[inline(always)]
    pub(crate) fn clamp(self, score: Score) -> Score {
        score.min(self.high).max(self.low)
    }

    /// Without the bonuses.
    pub(crate) fn bounds(self) -> Bounds {
        let (low, high) = (points(self.low), points(self.high));
        Bounds { low, high }
    }
}
