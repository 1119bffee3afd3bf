//! What one thread remembers: a small cache of its own, in front of the table that all share.
//!
//! Most positions are settled in less time than it takes to fetch a line from main memory or from
//! another core. So the shared table gets only costly results, and is asked only where the search
//! expects to do much work.
//!
//! An unoptimized build inlines none of this into the search, whose stack frame must stay small.

use crate::game::solver::search::distance::Finding;
use crate::game::solver::search::question::{Best, Question, Reply, unit};
use crate::game::solver::table::{Entry, NO_HINT, Table, Tag};

/// From this much work on, a result is worth a trip to the shared table.
pub(crate) const COSTLY: u64 = 128;
/// The cache's entries give way to new ones each time that this many have been filed.
const CACHE_LIFE: u64 = 1 << 14;
/// The first move to reach a threshold this near the horizon is a worse bet than the game's own.
const HINTLESS_DEPTH: u8 = 2;

pub(crate) struct Memory<'a, const LIMITED: bool, const RACE: bool> {
    cache: &'a mut Table,
    table: &'a Table,
    /// Whether other threads are using the table.
    shared: bool,
    cached: u64,
    /// How many entries went into the table.
    pub(crate) stored: u64,
    pub(crate) hits: u64,
    /// The work that the hits stood for. It counts towards the cost of the results that rest on
    /// them, or a game that is all transpositions would seem too cheap to remember.
    pub(crate) saved: u64,
}

impl<'a, const LIMITED: bool, const RACE: bool> Memory<'a, LIMITED, RACE> {
    pub(crate) fn new(cache: &'a mut Table, table: &'a Table, shared: bool) -> Self {
        Self {
            cache,
            table,
            shared,
            cached: 0,
            stored: 0,
            hits: 0,
            saved: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, tag: Option<Tag>, costly: bool) {
        let Some(tag) = tag.filter(|_| !RACE) else {
            return;
        };
        self.cache.prefetch(tag);
        if costly {
            self.table.prefetch(tag);
        }
    }

    /// The reply to `question` if it is known, or else the place of a move to try first. Only
    /// for a `costly` position does it look beyond the cache.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn recall(
        &mut self,
        tag: Option<Tag>,
        question: Question,
        costly: bool,
    ) -> Result<Reply, u8> {
        let tag = tag.ok_or(NO_HINT)?;
        if RACE {
            return self.recall_race(tag, question, costly);
        }
        let cached = self.reply(self.cache.get(tag), question);
        match cached {
            Err(hint) if costly => self
                .reply(self.table.get(tag), question)
                .map_err(|other| if hint == NO_HINT { other } else { hint }),
            _ => cached,
        }
    }

    fn recall_race(&mut self, tag: Tag, question: Question, costly: bool) -> Result<Reply, u8> {
        let mut hint = NO_HINT;
        for reached in [true, false] {
            let finding = Finding { question, reached };
            let tag = finding.tag(tag);
            let shared = costly.then(|| self.table.get(tag)).flatten();
            for entry in [self.cache.get(tag), shared].into_iter().flatten() {
                if finding.follows_from(entry) {
                    return Ok(self.hit(entry, question.threshold - i64::from(!reached)));
                } else if hint == NO_HINT {
                    hint = entry.hint;
                }
            }
        }
        Err(hint)
    }

    /// The place of the move that did best here. After a proof it is the one that the proof took,
    /// where the others that are known to win may lead in a circle.
    #[cold]
    pub(crate) fn hint(&self, tag: Option<Tag>) -> u8 {
        let entry = tag.and_then(|tag| self.cache.get(tag).or(self.table.get(tag)));
        entry.map_or(NO_HINT, |entry| entry.hint)
    }

    #[inline(always)]
    fn reply(&mut self, entry: Option<Entry>, question: Question) -> Result<Reply, u8> {
        let entry @ Entry { proven, .. } = entry.ok_or(NO_HINT)?;
        let deep_enough = proven || (LIMITED && entry.effort >= question.depth);
        let score = i64::from(entry.score) * if proven { unit(LIMITED) } else { 1 };
        let decides = if score >= question.threshold {
            entry.at_least
        } else {
            entry.at_most
        };
        if deep_enough & decides {
            Ok(self.hit(entry, score))
        } else {
            Err(entry.hint)
        }
    }

    #[inline(always)]
    fn hit(&mut self, Entry { effort, proven, .. }: Entry, score: i64) -> Reply {
        self.saved += 1 << effort.min(COSTLY.ilog2() as u8);
        self.hits += 1;
        Reply { score, proven }
    }

    /// Files `best`, which took `work` to find.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(&mut self, tag: Option<Tag>, question: Question, best: &Best, work: u64) {
        let Some(tag) = tag else { return };
        let proven = !LIMITED || best.reply.proven;
        let hint = best
            .place
            .filter(|_| proven || question.depth > HINTLESS_DEPTH)
            .and_then(|place| place.try_into().ok())
            .unwrap_or(NO_HINT);
        let reached = best.place.is_some();
        if RACE {
            let finding = Finding { question, reached };
            return self.file(finding.tag(tag), finding.entry(hint), work);
        }
        let (score, effort) = if proven {
            (best.reply.score / unit(LIMITED), (work | 1).ilog2() as u8)
        } else {
            (best.reply.score, question.depth)
        };
        // Only a guess of millions of points does not fit, and is then not kept.
        let Ok(score) = score.try_into() else { return };
        let entry = Entry {
            score,
            at_least: reached,
            at_most: !reached,
            proven,
            effort,
            hint,
        };
        self.file(tag, entry, work);
    }

    #[inline(always)]
    fn file(&mut self, tag: Tag, entry: Entry, work: u64) {
        self.cache.put(tag, entry, false);
        self.cached += 1;
        if self.cached.is_multiple_of(CACHE_LIFE) {
            self.cache.age();
        }
        if work >= COSTLY {
            self.stored += 1;
            self.table.put(tag, entry, self.shared);
        }
    }
}
