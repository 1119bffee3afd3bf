//! Closing in on a value with yes-or-no questions: which threshold to ask about next.

use crate::game::Game;
use crate::game::solver::SolveError;
use crate::game::solver::search::question::range;

/// The values that are still possible, ends included.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Window {
    /// What the rules alone allow, with `unit` to a point.
    pub(crate) fn of<G: Game>(game: &G, unit: i64) -> Result<Self, SolveError> {
        let (low, high) = range(game, unit)?;
        if low > high {
            return Err(SolveError::Inconsistent);
        }
        Ok(Self { low, high })
    }

    pub(crate) fn is_open(self) -> bool {
        self.low < self.high
    }

    pub(crate) fn clamp(self, score: i64) -> i64 {
        score.clamp(self.low, self.high)
    }

    /// Takes in the reply to a question.
    pub(crate) fn narrow(&mut self, threshold: i64, score: i64) {
        if score >= threshold {
            self.low = self.clamp(score);
        } else {
            self.high = self.clamp(score);
        }
    }
}

/// A way to pick thresholds. Each needs a number of them that is logarithmic in the window's width.
pub(crate) enum Approach {
    /// From the ends of the window towards zero. Bounds cut the search for an extreme value short,
    /// so a quick win is found without ever asking the costly questions near a draw.
    Inward,
    /// Away from a guess, by single steps while those may do and then by ever longer strides.
    Outward { guess: i64, asked: u32 },
}

impl Approach {
    pub(crate) fn for_exact(window: Window) -> Self {
        if window.low.abs().max(window.high) < i32::MAX.into() {
            Self::Inward
        } else {
            Self::from_guess(1)
        }
    }

    pub(crate) fn from_guess(guess: i64) -> Self {
        Self::Outward { guess, asked: 0 }
    }

    /// A threshold that splits the open `window`.
    pub(crate) fn next(&mut self, window: Window) -> i64 {
        let Window { low, high } = window;
        match self {
            Self::Inward if high + low >= 0 => high - (high - low.max(0)) / 3,
            Self::Inward => low + 1 + (high.min(0) - low) / 3,
            Self::Outward { guess, asked } => {
                let stride = 1 << asked.saturating_sub(2).min(40);
                let middle = (low + high + 1).div_euclid(2);
                *asked += 1;
                if *guess <= low {
                    (low + stride).min(middle)
                } else if *guess > high {
                    (high + 1 - stride).max(middle)
                } else {
                    *guess
                }
            }
        }
    }
}
