//! The alpha-beta window, and what a search says about a position in reply.

use crate::game::solver::score::{INFINITY, Score, Span, facing};

/// The scores between `alpha` and `beta`, ends excluded. Outside them a bound will do.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Self = Self {
        alpha: -INFINITY,
        beta: INFINITY,
    };

    /// The null window that asks whether the score is at least `threshold`.
    #[inline(always)]
    pub(crate) fn at_least(threshold: Score) -> Self {
        let (alpha, beta) = (threshold - 1, threshold);
        Self { alpha, beta }
    }

    /// The same window. Saying that it is null lets the compiler keep one number for both ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn null_unless(self, may_be_real: bool) -> Self {
        if may_be_real {
            self
        } else {
            Self::at_least(self.beta)
        }
    }

    /// The same window as the opponent sees it, if the turn `flips`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn facing(self, flips: bool) -> Self {
        let (alpha, beta) = (-self.beta, -self.alpha);
        if flips { Self { alpha, beta } } else { self }
    }

    /// Without the scores that `span` rules out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(self, span: Span) -> Self {
        Self {
            alpha: self.alpha.max(span.low),
            beta: self.beta.min(span.high),
        }
    }
}

/// A fail-soft score: an upper bound if it is at most alpha, a lower bound if it is at least beta,
/// and otherwise exact, all as far as the search looked.
///
/// The flags say what holds of the true value, with no guess in it. A search without a horizon
/// proves all that it says, and does not keep them up.
#[derive(Clone, Copy)]
pub(crate) struct Reply {
    pub(crate) score: Score,
    /// The true value is at least the score.
    pub(crate) is_floor: bool,
    /// The true value is at most the score.
    pub(crate) is_ceiling: bool,
}

impl Reply {
    /// A reply that proves nothing.
    #[inline(always)]
    pub(crate) fn guess(score: Score) -> Self {
        Self {
            score,
            is_floor: false,
            is_ceiling: false,
        }
    }

    /// A child's reply, as its parent sees it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn facing(self, flips: bool) -> Self {
        let flipped = Self {
            score: facing(self.score, true),
            is_floor: self.is_ceiling,
            is_ceiling: self.is_floor,
        };
        if flips { flipped } else { self }
    }

    /// Corrected by what is proven of the position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(self, span: Span) -> Self {
        Self {
            score: span.clamp(self.score),
            is_floor: self.is_floor | (self.score <= span.low),
            is_ceiling: self.is_ceiling | (self.score >= span.high),
        }
    }

    /// Whether it proves all that a search of `window` has to find out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn proves(self, window: Window) -> bool {
        (self.is_floor | (self.score <= window.alpha))
            & (self.is_ceiling | (self.score >= window.beta))
    }
}

/// The best of a position's moves so far.
pub(crate) struct Best {
    pub(crate) reply: Reply,
    /// The position's window, with alpha raised to the best score.
    pub(crate) window: Window,
    /// The place among the candidates of the move that raised alpha last.
    pub(crate) place: Option<u32>,
}

impl Best {
    /// Before the first move.
    #[inline(always)]
    pub(crate) fn new(window: Window) -> Self {
        let reply = Reply {
            score: -INFINITY,
            is_floor: false,
            is_ceiling: true,
        };
        let place = None;
        Self {
            reply,
            window,
            place,
        }
    }

    #[inline(always)]
    pub(crate) fn has_no_move(&self) -> bool {
        self.reply.score == -INFINITY
    }

    /// Whether a move has reached beta, so that the others do not matter.
    #[inline(always)]
    pub(crate) fn is_cut_off(&self) -> bool {
        self.reply.score >= self.window.beta
    }

    /// Takes in the reply for one move, and says whether it raised alpha.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take<const LIMITED: bool>(&mut self, reply: Reply, place: u32) -> bool {
        let best = &mut self.reply;
        if LIMITED {
            // Not on a tie: the floor has to be that of the move that is named.
            if reply.score > best.score {
                best.is_floor = reply.is_floor;
            }
            best.is_ceiling &= reply.is_ceiling & (reply.score < self.window.beta);
        }
        best.score = best.score.max(reply.score);
        let raises = reply.score > self.window.alpha;
        if raises {
            (self.window.alpha, self.place) = (reply.score, Some(place));
        }
        raises
    }
}
