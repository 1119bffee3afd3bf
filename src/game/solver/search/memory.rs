//! What one thread remembers: a small cache of its own, in front of the table that all share.
//!
//! Most positions are settled in less time than it takes to fetch a line from main memory or from
//! another core. So the shared table gets only costly results, and is asked only where the search
//! expects to do much work.

use super::Goal;
use super::task::{Mode, Task};
use super::window::Reply;
use crate::game::Game;
use crate::game::solver::score::{GRAIN, Score, bonus, distance, ending_at, needs_distances};
use crate::game::solver::table::{Entry, NO_HINT, Table, Tag};
use crate::game::solver::tuning::{CACHE_LIFE, COSTLY_NODES};

pub(super) struct Memory<'a, const LIMITED: bool> {
    cache: &'a mut Table,
    table: &'a Table,
    /// Whether other threads are using the table.
    shared: bool,
    counts_distance: bool,
    /// Whether only results of plain minimax to the same depth will do.
    full_width: bool,
    /// Whether a repetition is a draw. An earlier call's proof may pass through a position that
    /// has been played since, so proofs then live only in the cache, which each call rids of them.
    draws_repetitions: bool,
    cached: u64,
    /// How many entries went into the table.
    pub(super) stored: u64,
    pub(super) hits: u64,
    /// The work that the hits stood for. It counts towards the cost of the results that rest on
    /// them, or a game that is all transpositions would seem too cheap to remember.
    pub(super) saved: u64,
}

impl<'a, const LIMITED: bool> Memory<'a, LIMITED> {
    pub(super) fn new<G: Game>(task: &Task<'a, G>, cache: &'a mut Table, shared: bool) -> Self {
        Self {
            cache,
            table: task.table,
            shared,
            counts_distance: LIMITED && needs_distances(task.game),
            full_width: task.question.mode == Mode::FullWidth && task.earlier.is_none(),
            draws_repetitions: task.earlier.is_some(),
            cached: 0,
            stored: 0,
            hits: 0,
            saved: 0,
        }
    }

    /// The bonus for a win at `ply`, or zero if distances are not counted.
    #[inline(always)]
    pub(super) fn bonus(&self, ply: u32) -> Score {
        if LIMITED && self.counts_distance {
            bonus(ply)
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, tag: Option<Tag>, costly: bool) {
        let Some(tag) = tag else { return };
        self.cache.prefetch(tag);
        if costly {
            self.table.prefetch(tag);
        }
    }

    /// A bound outside the goal's window if one is known, or else the place of a move to try
    /// first. Only for a `costly` position does it look beyond the cache.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn recall(
        &mut self,
        tag: Option<Tag>,
        goal: Goal,
        costly: bool,
    ) -> Result<Reply, u8> {
        let tag = tag.ok_or(NO_HINT)?;
        let cached = self.reply(self.cache.get(tag), goal);
        match cached {
            Err(hint) if costly => {
                let is_stale = |entry: &Entry| LIMITED && self.draws_repetitions && entry.proven;
                let entry = self.table.get(tag).filter(|entry| !is_stale(entry));
                self.reply(entry, goal)
                    .map_err(|other| if hint == NO_HINT { other } else { hint })
            }
            _ => cached,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reply(&mut self, entry: Option<Entry>, goal: Goal) -> Result<Reply, u8> {
        let entry @ Entry { proven, .. } = entry.ok_or(NO_HINT)?;
        let depth = u16::from(entry.effort);
        let applies = if LIMITED && self.full_width {
            entry.full_width & ((depth == goal.depth) | (proven & (depth < goal.depth)))
        } else {
            proven | (LIMITED && depth >= goal.depth)
        };
        let (low, high) = self.scores(entry, goal.ply);
        let fails_high = entry.at_least & (low >= goal.window.beta);
        let fails_low = entry.at_most & (high <= goal.window.alpha);
        if !(applies & (fails_high | fails_low)) {
            return Err(entry.hint);
        }
        self.saved += 1 << entry.effort.min(COSTLY_NODES.ilog2() as u8);
        self.hits += 1;
        Ok(Reply {
            score: if fails_high { low } else { high },
            is_floor: proven & fails_high,
            is_ceiling: proven & fails_low,
        })
    }

    /// The least and the greatest score that an entry can stand for, at `ply`.
    #[inline(always)]
    fn scores(&self, entry: Entry, ply: u32) -> (Score, Score) {
        let score = entry.grains * GRAIN;
        if !LIMITED {
            (score, score)
        } else if entry.distance > 0 {
            let score = ending_at(score, ply + entry.distance);
            (score, score)
        } else if entry.proven {
            // A proof of the points alone leaves open when the game ends.
            let soonest = score + score.signum() * self.bonus(ply + 1);
            (score.min(soonest), score.max(soonest))
        } else {
            (score, score)
        }
    }

    /// Stores the reply for a goal, which took `work` to find.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn record(&mut self, tag: Tag, goal: Goal, reply: Reply, hint: u8, work: u64) {
        let (mut at_least, mut at_most) = (
            reply.score > goal.window.alpha,
            reply.score < goal.window.beta,
        );
        let proven = !LIMITED || (at_least & reply.is_floor) | (at_most & reply.is_ceiling);
        if LIMITED && proven {
            at_least &= reply.is_floor;
            at_most &= reply.is_ceiling;
        }
        let full_width = LIMITED && self.full_width;
        let ends_at = distance(reply.score).filter(|_| LIMITED);
        let entry = Entry {
            grains: if LIMITED {
                reply.score / GRAIN
            } else {
                reply.score >> GRAIN.ilog2()
            },
            distance: ends_at.map_or(0, |end| end - goal.ply),
            at_least,
            at_most,
            proven,
            full_width,
            effort: if proven && !full_width {
                (work | 1).ilog2() as u8
            } else {
                goal.depth as u8
            },
            hint,
        };
        self.cache.put(tag, entry, false);
        self.cached += 1;
        if self.cached.is_multiple_of(CACHE_LIFE) {
            self.cache.age();
        }
        if work >= COSTLY_NODES && !(LIMITED && self.draws_repetitions && proven) {
            self.stored += 1;
            self.table.put(tag, entry, self.shared);
        }
    }
}
