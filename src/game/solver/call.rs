//! One call to the solver: it puts yes-or-no questions to the search until it has what was asked.

use alloc::vec::Vec;

use super::search::{Best, Job, Question, Reply, Stop, guess, range, unit};
use super::{Answer, Certainty, Counts, Estimate, Limits, MAX_DEPTH, Progress, SolveError, Solver};
use crate::game::Game;

/// A question that takes fewer nodes is answered before another thread would have started.
const SOLO_NODES: u64 = 2048;
/// How many nodes pass between looks at a limited search's clock and flag.
const LIMIT_NODES: u64 = 32;
const PROGRESS_NODES: u64 = 1 << 16;

pub(super) struct Call<'a, G: Game> {
    solver: &'a mut Solver<G>,
    /// `None` for an exact search.
    limits: Option<Limits<'a>>,
    counts: Counts,
    progress: Progress,
}

/// The values that are still possible, ends included.
#[derive(Clone, Copy)]
struct Window {
    low: i64,
    high: i64,
}

impl Window {
    fn of<G: Game>(game: &G, unit: i64) -> Result<Self, SolveError> {
        let (low, high) = range(game)?;
        if low > high {
            return Err(SolveError::Inconsistent);
        }
        let (low, high) = (low * unit, high * unit);
        Ok(Self { low, high })
    }

    fn is_open(self) -> bool {
        self.low < self.high
    }

    fn clamp(self, score: i64) -> i64 {
        score.clamp(self.low, self.high)
    }

    /// Takes in the reply to a question.
    fn narrow(&mut self, threshold: i64, score: i64) {
        if score >= threshold {
            self.low = self.clamp(score);
        } else {
            self.high = self.clamp(score);
        }
    }
}

/// Picks thresholds that close in on a value from a first guess.
///
/// A question far from the value is cheap but tells little, and the two next to it cannot be
/// avoided. So it steps by one while that may do, and then by ever longer strides.
struct Approach {
    guess: i64,
    asked: u32,
}

impl Approach {
    fn new(guess: i64) -> Self {
        Self { guess, asked: 0 }
    }

    fn next(&mut self, window: Window) -> i64 {
        let stride = 1 << self.asked.saturating_sub(2).min(40);
        self.asked += 1;
        let middle = (window.low + window.high + 1).div_euclid(2);
        if self.guess <= window.low {
            (window.low + stride).min(middle)
        } else if self.guess > window.high {
            (window.high + 1 - stride).max(middle)
        } else {
            self.guess
        }
    }
}

impl<'a, G: Game> Call<'a, G> {
    pub(super) fn new(solver: &'a mut Solver<G>, game: &G, limits: Option<Limits<'a>>) -> Self {
        match &solver.rules {
            Some(rules) if rules.same_rules(game) => solver.table.age(),
            Some(_) => solver.clear(),
            None => {}
        }
        solver.rules.get_or_insert_with(|| game.clone());
        Self {
            solver,
            limits: limits.map(Limits::started),
            counts: Counts::default(),
            progress: Progress {
                nodes: 0,
                bounds: -i32::MAX..=i32::MAX,
            },
        }
    }

    pub(super) fn answer<T>(self, result: T, exact: bool) -> Answer<T> {
        let certainty = match (exact, self.solver.hashed) {
            (false, _) => Certainty::Estimated,
            (true, true) => Certainty::Hashed,
            (true, false) => Certainty::Proven,
        };
        Answer {
            result,
            certainty,
            counts: self.counts,
        }
    }

    /// Searches the moves of an unfinished game. `None` means that a limit was reached.
    ///
    /// The search is paused to grow the table or to call in threads. It then starts again from
    /// the root, and the table leads it back to where it was.
    fn ask(&mut self, game: &G, question: Question) -> Result<Option<Best>, SolveError> {
        let solver = &mut *self.solver;
        // Threads work together only through the table.
        let team = solver.team.filter(|_| game.key().is_some());
        let solo_until = team.map_or(u64::MAX, |_| self.counts.nodes + SOLO_NODES);
        loop {
            let before = self.counts.nodes;
            if self.limits.is_some_and(|limits| limits.reached(before)) {
                return Ok(None);
            }
            let has_keys = game.key().is_some();
            while has_keys && before >= solver.table.crowded_at() {
                solver.table.grow();
            }
            let team = team.filter(|_| before >= solo_until);
            let mut pause_at = if has_keys {
                solver.table.crowded_at()
            } else {
                u64::MAX
            };
            if team.is_none() {
                pause_at = pause_at.min(solo_until);
            }
            let mut watch = |nodes: u64| {
                let nodes = before + nodes;
                if let Some(report) = &mut solver.on_progress
                    && nodes >= self.progress.nodes + PROGRESS_NODES
                {
                    self.progress.nodes = nodes;
                    report(self.progress.clone());
                }
                let next = match self.limits {
                    Some(limits) if limits.reached(nodes) => nodes,
                    Some(limits) => limits.nodes.min(nodes + LIMIT_NODES),
                    None => nodes + PROGRESS_NODES,
                };
                next.min(pause_at) - before
            };
            let job = Job {
                game,
                question,
                limited: self.limits.is_some(),
                table: &solver.table,
            };
            // Should the game's code panic, the entries that it left may rest on hashes.
            let hashed = core::mem::replace(&mut solver.hashed, true);
            let report = match team {
                Some((threads, run)) => run(&job, threads, &mut solver.levels, &mut watch),
                None => job.run(&mut solver.levels, None, &mut watch),
            };
            solver.hashed = hashed || report.hashed;
            self.counts += report.counts;
            match report.result {
                Ok(best) => return Ok(Some(best)),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Paused | Stop::Overtaken(..)) => {}
            }
        }
    }

    fn ask_exactly(&mut self, game: &G, threshold: i64) -> Result<Best, SolveError> {
        let best = self.ask(
            game,
            Question {
                threshold,
                depth: 0,
            },
        )?;
        Ok(best.expect("an exact search has no limit"))
    }

    fn show(&mut self, window: Window, unit: i64) {
        self.progress.bounds = (window.low / unit) as i32..=(window.high / unit) as i32;
    }

    /// The value of `game`, or the nearer of `floor` and `ceiling` if it lies beyond them.
    pub(super) fn value_within(
        &mut self,
        game: &G,
        floor: i32,
        ceiling: i32,
    ) -> Result<i32, SolveError> {
        let Window { low, high } = Window::of(game, 1)?;
        let [low, high] = [low, high].map(|end| end.clamp(floor.into(), ceiling.into()));
        let mut window = Window { low, high };
        let mut approach = Approach::new(1);
        while window.is_open() {
            self.show(window, 1);
            let threshold = approach.next(window);
            window.narrow(threshold, self.ask_exactly(game, threshold)?.reply.score);
        }
        Ok(window.low as i32)
    }

    pub(super) fn value(&mut self, game: &G) -> Result<i32, SolveError> {
        self.value_within(game, -i32::MAX, i32::MAX)
    }

    /// A move that achieves `value`, which is `game`'s, unless the game is over.
    pub(super) fn best_move(
        &mut self,
        game: &G,
        value: i32,
    ) -> Result<Option<G::Move>, SolveError> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        let best = self.ask_exactly(game, value.into())?;
        (candidate(game, &best).map(Some)).ok_or(SolveError::Inconsistent)
    }

    /// Each legal move with its score, which is raised to `floor` and lowered to `ceiling`.
    pub(super) fn move_scores(
        &mut self,
        game: &G,
        floor: i32,
        ceiling: i32,
    ) -> Result<Vec<(G::Move, i32)>, SolveError> {
        if game.outcome().is_some() {
            return range(game).map(|_| Vec::new());
        }
        let scored = game.moves().map(|legal| {
            let next = game.after(legal);
            let score = if next.turn() == game.turn() {
                self.value_within(&next, floor, ceiling)?
            } else {
                -self.value_within(&next, -ceiling, -floor)?
            };
            Ok((legal, score))
        });
        let scores = scored.collect::<Result<Vec<_>, _>>()?;
        if scores.is_empty() {
            return Err(SolveError::NoMoves);
        }
        Ok(scores)
    }

    pub(super) fn best_moves(&mut self, game: &G) -> Result<Vec<G::Move>, SolveError> {
        let value = self.value(game)?;
        let scores = self.move_scores(game, (value - 1).max(-i32::MAX), value)?;
        let best = scores.into_iter().filter(|&(_, score)| score == value);
        Ok(best.map(|(legal, _)| legal).collect())
    }

    pub(super) fn best_line(&mut self, game: &G) -> Result<Vec<G::Move>, SolveError> {
        let mut value = self.value(game)?;
        let (mut game, mut line, mut keys) = (game.clone(), Vec::new(), Vec::new());
        while let Some(best) = self.best_move(&game, value)? {
            if line.len() == MAX_DEPTH {
                return Err(SolveError::for_endless_line(keys.into_iter()));
            }
            keys.push(game.key());
            line.push(best);
            let mover = game.turn();
            game.play(best);
            value *= mover.sign() * game.turn().sign();
        }
        Ok(line)
    }

    /// Looks ever further ahead, up to `max_depth`. Also says whether the result is exact.
    pub(super) fn deepen(
        &mut self,
        game: &G,
        max_depth: u8,
    ) -> Result<(Estimate<G::Move>, bool), SolveError> {
        const UNIT: i64 = unit(true);
        let mut proven = Window::of(game, UNIT)?;
        let estimate = |score: i64, best_move, depth| Estimate {
            value: score as f64 / UNIT as f64,
            best_move,
            depth,
        };
        if game.outcome().is_some() {
            return Ok((estimate(proven.low, None, 0), true));
        }
        let first = game.candidates().min_by_key(|&legal| !game.priority(legal));
        let mut best_move = first.ok_or(SolveError::NoMoves)?;
        let mut value = proven.clamp(guess(game));
        let mut finished = 0;
        // The highest score that a move is proven to reach, and that move.
        let mut sure = None;
        'rounds: for depth in 1..=max_depth {
            let mut window = proven;
            let mut approach = Approach::new(value);
            let mut leader = sure.map(|(_, legal)| legal);
            // The bounds hook may give the lowest value without a move to go with it.
            let mut shown = sure.is_some_and(|(score, _)| score >= window.low);
            while window.is_open() || !shown {
                self.show(proven, UNIT);
                let threshold = if window.is_open() {
                    approach.next(window)
                } else {
                    shown = true;
                    window.low
                };
                let Some(best) = self.ask(game, Question { threshold, depth })? else {
                    break 'rounds;
                };
                let Reply {
                    score,
                    proven: is_proven,
                } = best.reply;
                window.narrow(threshold, score);
                if is_proven {
                    proven.narrow(threshold, score);
                }
                if let Some(legal) = candidate(game, &best) {
                    (leader, shown) = (Some(legal), true);
                    if is_proven {
                        sure = Some((score, legal));
                    }
                }
            }
            (value, best_move, finished) = (window.low, leader.unwrap_or(best_move), depth);
            if let Some((score, legal)) = sure
                && score >= proven.high
            {
                return Ok((estimate(proven.high, Some(legal), depth), true));
            }
        }
        Ok((estimate(value, Some(best_move), finished), false))
    }
}

/// The move that reached the threshold, if one did.
fn candidate<G: Game>(game: &G, best: &Best) -> Option<G::Move> {
    game.candidates().nth(best.place? as usize)
}
