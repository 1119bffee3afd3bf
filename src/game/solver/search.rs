//! The one search: null-window alpha-beta, which asks "is the value at least this?".
//!
//! Every question that the solver answers is put as a series of these. An exact search and a
//! limited one are the same code; `LIMITED` adds a horizon, and a finer unit for the guesses there.

use alloc::vec::Vec;
use core::cell::Cell;
use core::iter;

use super::table::{Entry, NO_HINT, Table, Tag};
use super::team::Team;
use super::{Counts, SolveError};
use crate::game::{Game, Key};

/// How many moves ahead an exact search may look. It then needs under 2 MiB of stack.
pub const MAX_DEPTH: usize = 1000;

/// How many of a search's units make a point.
pub(super) const fn unit(limited: bool) -> i64 {
    if limited { 256 } else { 1 }
}

/// Is the value for the player to move at least `threshold`, looking `depth` moves ahead?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) threshold: i64,
    /// An exact search ignores it.
    pub(super) depth: u8,
}

/// The reply to a [`Question`]: the value is at least `score` if that reaches the threshold, and
/// at most `score` if not.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub(super) score: i64,
    pub(super) proven: bool,
}

/// Why a search ended without a reply.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// The watch gave no more nodes.
    Paused,
    /// Another thread has the reply for the position at this ply.
    Overtaken(usize, Reply),
    Failed(SolveError),
}

/// The lowest and highest value that the rules alone allow, for the player to move.
#[inline(always)]
pub(super) fn range<G: Game>(game: &G) -> Result<(i64, i64), SolveError> {
    let (low, high) = match game.outcome() {
        Some(i32::MIN) => return Err(SolveError::ScoreOutOfRange),
        Some(score) => (score, score),
        None => game.bounds().into_inner(),
    };
    Ok((low.max(-i32::MAX).into(), high.into()))
}

/// The heuristic, in a limited search's unit.
#[inline(always)]
pub(super) fn guess<G: Game>(game: &G) -> i64 {
    (game.heuristic() * unit(true) as f32) as i64
}

/// A position that waits to be searched.
struct Node<G> {
    game: G,
    tag: Option<Tag>,
    /// Its move's place among the parent's candidates.
    place: u32,
    /// Whether the turn passed to the other player.
    flips: bool,
}

/// The children of the position that is being searched at one ply. They are kept off the call
/// stack, so that its depth does not depend on the size of a position.
pub(super) struct Level<G> {
    children: Vec<Node<G>>,
    order: Vec<Rank>,
}

/// Room for a search of any allowed depth.
pub(super) fn levels<G>() -> Vec<Level<G>> {
    let level = || Level {
        children: Vec::new(),
        order: Vec::new(),
    };
    iter::repeat_with(level).take(MAX_DEPTH).collect()
}

/// A child's priority and index, packed so that the one to search first sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(i64);

impl Rank {
    #[inline]
    fn new(priority: i32, index: usize) -> Self {
        Self(i64::from(!priority) << 32 | index as i64)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// A position on the line that is being searched, linked to the one before it.
struct Frame<'a, G> {
    parent: Option<&'a Frame<'a, G>>,
    node: &'a Node<G>,
    question: Question,
    ply: usize,
    /// Whether the team has been told that this thread is here.
    claimed: Cell<bool>,
}

impl<G> Frame<'_, G> {
    /// This position and those before it, back to the root.
    fn line(&self) -> impl Iterator<Item = &Frame<'_, G>> {
        iter::successors(Some(self), |frame| frame.parent)
    }
}

/// The best of a position's moves so far.
pub(super) struct Best {
    pub(super) reply: Reply,
    /// The place among the candidates of the move that reached the threshold.
    pub(super) place: Option<u32>,
}

impl Best {
    /// Takes in the reply for one move, and says whether that settles the position.
    #[inline(always)]
    fn take(&mut self, reply: Reply, place: u32, threshold: i64) -> bool {
        if reply.score >= threshold {
            (self.reply, self.place) = (reply, Some(place));
            return true;
        }
        self.reply.score = self.reply.score.max(reply.score);
        self.reply.proven &= reply.proven;
        false
    }
}

/// Turns a score between a position's point of view and its parent's.
#[inline(always)]
fn facing(score: i64, flips: bool) -> i64 {
    if flips { -score } else { score }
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

impl Reply {
    /// A child's reply, as its parent sees it.
    #[inline(always)]
    pub(super) fn passed_back(self, flips: bool) -> Self {
        let score = facing(self.score, flips);
        Self { score, ..self }
    }
}

/// What one thread's search came to.
pub(super) struct Report {
    pub(super) result: Result<Best, Stop>,
    pub(super) counts: Counts,
    /// Whether a [`Key::Hash`] was met.
    pub(super) hashed: bool,
}

impl Report {
    /// Joins two threads' reports. A reply beats an error, which beats a pause.
    #[cfg(feature = "std")]
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.counts += other.counts;
        self.hashed |= other.hashed;
        if matches!(
            (&self.result, &other.result),
            (Err(Stop::Paused), _) | (Err(_), Ok(_))
        ) {
            self.result = other.result;
        }
        self
    }
}

/// A question about an unfinished game, to be answered by looking at its moves.
pub(super) struct Job<'a, G> {
    pub(super) game: &'a G,
    pub(super) question: Question,
    pub(super) limited: bool,
    pub(super) table: &'a Table,
}

impl<G: Game> Job<'_, G> {
    /// Searches on this thread.
    pub(super) fn run(
        &self,
        levels: &mut [Level<G>],
        team: Option<&Team>,
        watch: Watch<'_>,
    ) -> Report {
        if self.limited {
            Search::<true>::run(self, levels, team, watch)
        } else {
            Search::<false>::run(self, levels, team, watch)
        }
    }
}

/// Is told how many nodes a search has visited, and gives the count at which to be told again.
/// A count that is already reached pauses the search.
pub(super) type Watch<'a> = &'a mut dyn FnMut(u64) -> u64;

/// One thread's search.
struct Search<'a, const LIMITED: bool> {
    table: &'a Table,
    team: Option<&'a Team>,
    watch: Watch<'a>,
    next_poll: u64,
    counts: Counts,
    hashed: bool,
    /// Why the search is unwinding, once it is.
    stop: Stop,
    root_place: Option<u32>,
}

impl<'a, const LIMITED: bool> Search<'a, LIMITED> {
    const UNIT: i64 = unit(LIMITED);

    fn run<G: Game>(
        job: &Job<'a, G>,
        levels: &mut [Level<G>],
        team: Option<&'a Team>,
        watch: Watch<'a>,
    ) -> Report {
        let mut search = Self {
            table: job.table,
            team,
            watch,
            next_poll: 0,
            counts: Counts::default(),
            hashed: false,
            stop: Stop::Paused,
            root_place: None,
        };
        let root = search.node(job.game.clone(), 0, false);
        let reply = search.visit(None, &root, job.question, levels);
        let place = search.root_place;
        Report {
            result: reply.map(|reply| Best { reply, place }).ok_or(search.stop),
            counts: search.counts,
            hashed: search.hashed,
        }
    }

    #[inline(always)]
    fn node<G: Game>(&mut self, game: G, place: u32, flips: bool) -> Node<G> {
        let key = (game.key()).map(|key| game.symmetric_keys().fold(key, Key::min));
        let tag = key.map(|key| match key {
            Key::Unique(key) => Tag::new(key),
            Key::Hash(hash) => {
                self.hashed = true;
                Tag::new(hash.into())
            }
        });
        Node {
            game,
            tag,
            place,
            flips,
        }
    }

    /// Searches one position. `None` means that the search is unwinding.
    fn visit<G: Game>(
        &mut self,
        parent: Option<&Frame<'_, G>>,
        node: &Node<G>,
        question: Question,
        levels: &mut [Level<G>],
    ) -> Option<Reply> {
        let entry = node.tag.and_then(|tag| self.table.get(tag));
        // The root must name a move, which an entry cannot do for sure.
        if parent.is_some()
            && let Some(reply) = entry.and_then(|entry| Self::settles(entry, question))
        {
            self.counts.table_hits += 1;
            return Some(reply);
        }
        let frame = Frame {
            parent,
            node,
            question,
            ply: MAX_DEPTH - levels.len(),
            claimed: Cell::new(false),
        };
        let start = self.counts.nodes;
        let best = self.best_move(&frame, entry.map_or(NO_HINT, |entry| entry.hint), levels);
        if let (Some(best), Some(tag)) = (&best, node.tag) {
            self.record(tag, question, best, self.counts.nodes - start);
        }
        if frame.claimed.get()
            && let (Some(team), Some(tag)) = (self.team, node.tag)
        {
            team.release(tag);
        }
        match (best, self.stop) {
            (Some(best), _) => {
                self.root_place = best.place;
                Some(best.reply)
            }
            (None, Stop::Overtaken(ply, reply)) if ply == frame.ply => Some(reply),
            (None, _) => None,
        }
    }

    #[inline(always)]
    fn best_move<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        levels: &mut [Level<G>],
    ) -> Option<Best> {
        if self.counts.nodes >= self.next_poll {
            self.poll(frame)?;
        }
        self.counts.nodes += 1;
        let Some((level, deeper)) = levels.split_first_mut() else {
            return self.fail(Self::why_so_deep(frame));
        };
        let question = frame.question;
        let mut best = if size_of::<G>() <= 256 {
            self.expand(&frame.node.game, question, hint, level)
        } else {
            self.expand_aside(&frame.node.game, question, hint, level)
        }?;
        if best.place.is_some() {
            return Some(best);
        }
        let Level { children, order } = level;

        // One child that the table knows to be good enough saves searching any.
        if order.len() > 1 {
            for child in children.iter() {
                if let Some(reply) = self.recall(child, question.passed_on(child.flips))
                    && facing(reply.score, child.flips) >= question.threshold
                {
                    self.counts.table_hits += 1;
                    best.take(
                        reply.passed_back(child.flips),
                        child.place,
                        question.threshold,
                    );
                    return Some(best);
                }
            }
            order.sort_unstable();
        }

        let mut next = 0;
        while let Some(&rank) = order.get(next) {
            let child = &children[rank.index()];
            // The first move often settles the position, so threads share out only the others.
            let taken = (1..children.len()).contains(&next)
                && (self.team.zip(child.tag)).is_some_and(|(team, tag)| team.is_claimed(tag));
            next += 1;
            if taken {
                order.push(rank);
                continue;
            }
            let reply = self.visit(Some(frame), child, question.passed_on(child.flips), deeper)?;
            if best.take(
                reply.passed_back(child.flips),
                child.place,
                question.threshold,
            ) {
                break;
            }
        }
        Some(best)
    }

    /// Plays each candidate. Those that the rules or the horizon settle go into the result, and
    /// the others into `level`.
    #[inline(always)]
    fn expand<G: Game>(
        &mut self,
        game: &G,
        question: Question,
        hint: u8,
        level: &mut Level<G>,
    ) -> Option<Best> {
        level.children.clear();
        level.order.clear();
        let threshold = question.threshold;
        let mut best = Best {
            reply: Reply {
                score: i64::MIN,
                proven: true,
            },
            place: None,
        };
        for (place, candidate) in (0..).zip(game.candidates()) {
            let child = game.after(candidate);
            let flips = child.turn() != game.turn();
            let (low, high) = match range(&child) {
                Ok((low, high)) if flips => (-high * Self::UNIT, -low * Self::UNIT),
                Ok((low, high)) => (low * Self::UNIT, high * Self::UNIT),
                Err(error) => return self.fail(error),
            };
            let (score, proven) = if low >= threshold {
                (low, true)
            } else if high < threshold {
                (high, true)
            } else if LIMITED && question.depth == 1 {
                let guess = guess(&child).max(-i64::MAX);
                (facing(guess, flips).clamp(low, high), false)
            } else {
                let hinted = LIMITED && hint != NO_HINT && place == u32::from(hint);
                let priority = if hinted {
                    i32::MAX
                } else {
                    game.priority(candidate)
                };
                let child = self.node(child, place, flips);
                if let Some(tag) = child.tag {
                    self.table.prefetch(tag);
                }
                level.order.push(Rank::new(priority, level.children.len()));
                level.children.push(child);
                continue;
            };
            if best.take(Reply { score, proven }, place, threshold) {
                return Some(best);
            }
        }
        if best.reply.score == i64::MIN && level.order.is_empty() {
            return self.fail(SolveError::NoMoves);
        }
        Some(best)
    }

    /// [`expand`](Self::expand), with its large positions kept out of the frame that recurses.
    #[inline(never)]
    fn expand_aside<G: Game>(
        &mut self,
        game: &G,
        question: Question,
        hint: u8,
        level: &mut Level<G>,
    ) -> Option<Best> {
        self.expand(game, question, hint, level)
    }

    #[inline(always)]
    fn recall<G>(&self, node: &Node<G>, question: Question) -> Option<Reply> {
        Self::settles(self.table.get(node.tag?)?, question)
    }

    /// The reply that `entry` gives to `question`, if it gives one.
    #[inline(always)]
    fn settles(entry: Entry, question: Question) -> Option<Reply> {
        let Entry { proven, .. } = entry;
        let deep_enough = proven || (LIMITED && entry.effort >= question.depth);
        let score = i64::from(entry.score) * if proven { Self::UNIT } else { 1 };
        let decides = if score >= question.threshold {
            entry.at_least
        } else {
            entry.at_most
        };
        (deep_enough & decides).then_some(Reply { score, proven })
    }

    #[inline(always)]
    fn record(&self, tag: Tag, question: Question, best: &Best, nodes: u64) {
        let proven = !LIMITED || best.reply.proven;
        let (score, effort) = if proven {
            (best.reply.score / Self::UNIT, (nodes | 1).ilog2() as u8 + 1)
        } else {
            (best.reply.score, question.depth)
        };
        // Only a guess of millions of points does not fit, and is then not kept.
        let Ok(score) = score.try_into() else { return };
        let entry = Entry {
            score,
            at_least: best.place.is_some(),
            at_most: best.place.is_none(),
            proven,
            effort,
            hint: (best.place.and_then(|place| place.try_into().ok())).unwrap_or(NO_HINT),
        };
        self.table.put(tag, entry, self.team.is_some());
    }

    /// Reports to the watch, and keeps in step with the other threads.
    #[cold]
    fn poll<G>(&mut self, frame: &Frame<'_, G>) -> Option<()> {
        self.next_poll = (self.watch)(self.counts.nodes);
        if self.next_poll <= self.counts.nodes {
            self.stop = Stop::Paused;
            return None;
        }
        let Some(team) = self.team else {
            return Some(());
        };
        // Claiming the line only now and then leaves small subtrees free of traffic.
        let mut overtaken = None;
        for frame in frame.line().filter(|frame| frame.parent.is_some()) {
            if let (Some(tag), false) = (frame.node.tag, frame.claimed.replace(true)) {
                team.claim(tag);
            }
            if let Some(reply) = self.recall(frame.node, frame.question) {
                overtaken = Some(Stop::Overtaken(frame.ply, reply));
            }
        }
        let Some(stop) = overtaken else {
            return Some(());
        };
        self.stop = stop;
        None
    }

    #[cold]
    fn fail<T>(&mut self, error: SolveError) -> Option<T> {
        self.stop = Stop::Failed(error);
        None
    }

    #[cold]
    fn why_so_deep<G: Game>(frame: &Frame<'_, G>) -> SolveError {
        SolveError::for_endless_line(frame.line().map(|frame| frame.node.game.key()))
    }
}
