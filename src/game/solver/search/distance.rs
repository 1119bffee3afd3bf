//! The race: can the attacker *end* the game with a winning score within so many moves?
//!
//! In a game that cycles, a move can keep a win and bring it no nearer. The least depth at which a
//! race succeeds is the distance to the win, so the move that it names does bring it nearer.
//!
//! A race is a limited search in which every unfinished game counts as a draw. Its threshold is a
//! win, so the attacker is whoever is asked about one above zero.

use crate::game::solver::search::question::{Question, unit};
use crate::game::solver::table::{Entry, Tag};

fn is_attacker(question: Question) -> bool {
    question.threshold > 0
}

/// An unfinished game's range, less any promise of a win for the attacker: a promise has no date.
#[inline(always)]
pub(crate) fn without_promise((low, high): (i64, i64), question: Question) -> (i64, i64) {
    if is_attacker(question) {
        (low.min(0), high)
    } else {
        (low, high.max(0))
    }
}

/// What a race has found out about a position: whether the player to move reached the threshold.
///
/// Each kind of finding is filed under a tag of its own, so that it displaces neither another kind
/// nor what is known of the position's value. Its entry names the kind, so keys stay one-to-one,
/// and claims no bound, so no other search takes it for one.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) question: Question,
    pub(crate) reached: bool,
}

impl Finding {
    fn points(self) -> i32 {
        (self.question.threshold / unit(true)) as i32
    }

    #[inline]
    pub(crate) fn tag(self, position: Tag) -> Tag {
        position.salted(4 * i64::from(self.points()) + 2 * i64::from(self.reached) + 1)
    }

    #[inline]
    pub(crate) fn entry(self, hint: u8) -> Entry {
        Entry {
            score: self.points(),
            at_least: false,
            at_most: false,
            proven: self.reached,
            effort: self.question.depth,
            hint,
        }
    }

    /// Whether `entry` shows this. More moves help only the attacker.
    #[inline]
    pub(crate) fn follows_from(self, entry: Entry) -> bool {
        let (effort, depth) = (entry.effort, self.question.depth);
        let attacker_wins = is_attacker(self.question) == self.reached;
        let is_same_kind = entry
            == Entry {
                effort,
                ..self.entry(entry.hint)
            };
        is_same_kind && (effort == depth || (effort < depth) == attacker_wins)
    }
}
