//! MTD(f): closing in on an exact value with null windows, and which threshold to ask about next.

use crate::game::solver::score::{Bounds, from_points};
use crate::game::solver::search::window::Window;
use crate::game::solver::tuning::{MTD_PASSES, MTD_RANGE};

/// The values that are still possible, and how to split them. Either way of splitting takes a
/// number of searches that is logarithmic in the range.
pub(super) struct Bracket {
    pub(super) bounds: Bounds,
    /// Whether to go from the ends of the range towards zero. The game's bounds cut the search for
    /// an extreme value short, so a quick win is found without the costly questions near a draw.
    /// Without such bounds it goes outwards from zero, by single steps and then by longer strides.
    goes_inwards: bool,
    passes: u32,
}

impl Bracket {
    pub(super) fn new(bounds: Bounds) -> Self {
        Self {
            bounds,
            goes_inwards: bounds.low.abs().max(bounds.high) < i32::MAX,
            passes: 0,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.bounds.low < self.bounds.high
    }

    /// The real window that settles the value at one go.
    pub(super) fn whole(&self) -> Window {
        Window {
            alpha: from_points(self.bounds.low),
            beta: from_points(self.bounds.high),
        }
    }

    /// The next threshold, or `None` if the [whole](Self::whole) window is likely to cost less.
    pub(super) fn next_threshold(&mut self) -> Option<i32> {
        let [low, high] = [self.bounds.low, self.bounds.high].map(i64::from);
        if self.passes >= MTD_PASSES && high - low > MTD_RANGE {
            return None;
        }
        let stride = 1 << self.passes.saturating_sub(2).min(32);
        let middle = (low + high + 1).div_euclid(2);
        self.passes += 1;
        let threshold = match self.goes_inwards {
            true if high + low >= 0 => high - (high - low.max(0)) / 3,
            true => low + 1 + (high.min(0) - low) / 3,
            false if low >= 1 => (low + stride).min(middle),
            false if high < 1 => (high + 1 - stride).max(middle),
            false => 1,
        };
        Some(threshold as i32)
    }

    /// Takes in the fail-soft result of a search of `window`.
    pub(super) fn narrow(&mut self, window: Window, points: i32) {
        let (score, Bounds { low, high }) = (from_points(points), self.bounds);
        if score > window.alpha {
            self.bounds.low = points.clamp(low, high);
        }
        if score < window.beta {
            self.bounds.high = points.clamp(low, high);
        }
    }
}
