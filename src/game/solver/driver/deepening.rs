//! Iterative deepening: rounds that look ever further ahead, until a limit or a proof ends them.

use alloc::vec::Vec;

use super::{Driver, Halt};
use crate::game::Game;
use crate::game::solver::score::{self, Bounds, GRAIN, INFINITY, Score, Span, first_bonus};
use crate::game::solver::search::ply::is_wide;
use crate::game::solver::search::task::{Mode, Question, Root};
use crate::game::solver::search::window::{Reply, Window};
use crate::game::solver::tuning::{
    ASPIRATION_DIVISORS, EXACT_PROOF_SHARE, EXACT_START_NODES, FINISH_NODES, FULL_WINDOW_DEPTH,
    LINE_SHARE, ROUND_STRIDES,
};
use crate::game::solver::{Estimate, Limits, Line, MAX_LINE, SolveError};

/// A line of play, as places among the candidates, and its score.
#[derive(Clone)]
struct Choice {
    score: Score,
    line: Vec<u32>,
}

/// A limited search of an unfinished game.
struct Deepening<'d, 'a, G: Game> {
    driver: &'d mut Driver<'a, G>,
    game: &'d G,
    limits: Limits<'a>,
    mode: Mode,
    /// What the rules alone allow.
    allowed: Span,
    /// What the rounds have shown without any guess.
    proven: Span,
    /// The best move that is proven to score that much. The bounds hook may promise more.
    sure: Option<Choice>,
    latest: Choice,
    /// The depth of the last finished round.
    depth: u8,
    /// The scores of the last rounds of even and of odd depth. They swing with who moves last.
    scores: [Score; 2],
    /// By how much the last round's score differed from the one expected.
    surprise: Score,
    /// Whether an exact search may take over.
    may_solve: bool,
    /// Whether one has been given half of the budget.
    has_spent_half: bool,
}

/// Searches ever deeper until a limit is reached. Also says whether the result is exact.
pub(crate) fn deepen<G: Game>(
    driver: &mut Driver<'_, G>,
    game: &G,
) -> Result<(Estimate<G::Move>, bool), SolveError> {
    let mut bounds = Bounds::of(game)?;
    if game.outcome().is_some() {
        return Ok((exact_estimate(bounds.low, Some(0), &[], 0), true));
    }
    let likeliest = match driver.earlier {
        Some(_) => {
            bounds = bounds.or_draw();
            place_of_likeliest(game, game.moves())
        }
        None => place_of_likeliest(game, game.candidates()),
    };
    let limits = driver.limits.unwrap_or_default();
    let has_depth = limits.depth < u8::MAX;
    let allowed = bounds.span(first_bonus(game));
    let score = bounds.guess(game);
    let mut deepening = Deepening {
        may_solve: !has_depth && driver.earlier.is_none(),
        driver,
        game,
        limits,
        mode: if has_depth && !limits.has_budget() {
            Mode::FullWidth
        } else {
            Mode::Selective
        },
        allowed,
        proven: allowed,
        sure: None,
        latest: Choice {
            score,
            line: alloc::vec![likeliest.ok_or(SolveError::NoMoves)?],
        },
        depth: 0,
        scores: [score; 2],
        surprise: 0,
        has_spent_half: false,
    };
    match deepening.run() {
        Ok(Some(solved)) => Ok((solved, true)),
        Ok(None) | Err(Halt::Limit) => Ok((deepening.estimate(), deepening.is_exact())),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn place_of_likeliest<G: Game>(game: &G, moves: impl Iterator<Item = G::Move>) -> Option<u32> {
    let likeliest = (0..)
        .zip(moves)
        .min_by_key(|&(_, legal)| !game.priority(legal));
    likeliest.map(|(place, _)| place)
}

fn exact_estimate<M: Copy>(
    value: i32,
    distance: Option<u32>,
    line: &[M],
    depth: u8,
) -> Estimate<M> {
    Estimate {
        value: value.into(),
        best_move: line.first().copied(),
        depth,
        line: Line::new(line),
        at_least: value,
        at_most: value,
        distance: distance.filter(|_| value != 0),
    }
}

impl<'a, G: Game> Deepening<'_, 'a, G> {
    /// Runs the rounds. Gives the result of an exact search, if one took over.
    fn run(&mut self) -> Result<Option<Estimate<G::Move>>, Halt> {
        if self.may_solve && self.driver.look_up(self.game).is_some() {
            // Looking up takes no time to speak of, so it is done whatever the limits.
            return self.solve(Limits::new());
        }
        let (last, stride) = (self.limits.depth, self.stride());
        for depth in (1..=last).filter(|depth| (last - depth).is_multiple_of(stride)) {
            let (nodes, proofs) = (self.driver.counts.nodes, self.driver.proofs);
            self.round(depth)?;
            let estimate = self
                .driver
                .solver
                .on_round
                .is_some()
                .then(|| self.estimate());
            if let (Some(listener), Some(estimate)) = (&mut self.driver.solver.on_round, estimate) {
                listener(&estimate);
            }
            let (nodes, proofs) = (
                self.driver.counts.nodes - nodes,
                self.driver.proofs - proofs,
            );
            if let Some(share) = self.share_for_solving(proofs * EXACT_PROOF_SHARE >= nodes)
                && let Some(solved) = self.solve(share)?
            {
                return Ok(Some(solved));
            }
            if self.is_exact() {
                break;
            }
        }
        Ok(None)
    }

    /// How many plies apart the rounds are. If nobody sees the early ones, they serve only to order
    /// the moves of the last.
    fn stride(&self) -> u8 {
        let is_seen = self.limits.can_interrupt() || self.driver.solver.on_round.is_some();
        match self.game.key() {
            _ if is_seen || self.mode == Mode::Selective => 1,
            None => u8::MAX,
            Some(_) => ROUND_STRIDES[usize::from(is_wide(self.game))],
        }
    }

    /// Searches to one depth, with an aspiration window that widens until the score falls inside.
    fn round(&mut self, depth: u8) -> Result<(), Halt> {
        let expected = self.scores[usize::from(depth % 2)];
        let is_blind = depth <= FULL_WINDOW_DEPTH || self.depth == 0 || self.game.key().is_none();
        let divisor = ASPIRATION_DIVISORS[usize::from(self.mode == Mode::Selective)];
        let mut margin = if is_blind {
            INFINITY
        } else {
            self.surprise / GRAIN / divisor * GRAIN + GRAIN
        };
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        let Span { low, high } = self.allowed;
        let score = loop {
            // Below the game's own bounds it is the move that is still wanted, not the score.
            alpha = if alpha <= low {
                Window::FULL.alpha
            } else {
                alpha.min(high - 1)
            };
            beta = beta.min(high).max(low);
            let score = self.ask(Window { alpha, beta }, depth)?;
            margin = (2 * margin).min(INFINITY);
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta && score < high {
                beta = score + margin;
            } else {
                break self.allowed.clamp(score);
            }
        };
        self.surprise = (score - expected).abs();
        self.scores[usize::from(depth % 2)] = score;
        if self.depth == 0 {
            self.scores = [score; 2];
        }
        (self.latest.score, self.depth) = (score, depth);
        Ok(())
    }

    /// Runs one search, and keeps what it shows even if a limit stops it.
    fn ask(&mut self, window: Window, depth: u8) -> Result<Score, Halt> {
        self.driver.show(self.proven.bounds());
        let question = Question {
            mode: self.mode,
            window,
            depth: depth.into(),
            root: Root::Favourite(self.latest.line[0]),
        };
        let reply = self.driver.ask(self.game, question, None);
        // The last best move was searched first, so another is named only if it has done better.
        let line = &self.driver.line;
        let has_line = !line.is_empty();
        if has_line && (reply.is_ok() || line[0] != self.latest.line[0]) {
            self.latest.line.clone_from(line);
        }
        let Reply {
            score,
            is_floor,
            is_ceiling,
        } = reply?;
        let clamped = self.proven.clamp(score);
        if has_line {
            self.latest.score = self.allowed.clamp(score);
        }
        if is_floor && has_line && self.sure.as_ref().is_none_or(|sure| score >= sure.score) {
            let line = self.latest.line.clone();
            self.sure = Some(Choice {
                score: self.allowed.clamp(score).min(score),
                line,
            });
        }
        if is_floor {
            self.proven.low = clamped;
        }
        if is_ceiling {
            self.proven.high = clamped;
        }
        Ok(score)
    }

    /// The limits for an exact search, if one is worth trying now. It is much quicker than rounds
    /// that reach the end of the game, but has nothing to show if it is cut short.
    fn share_for_solving(&mut self, ends_are_in_sight: bool) -> Option<Limits<'a>> {
        let (nodes, Bounds { low, high }) = (self.driver.counts.nodes, self.proven.bounds());
        let is_promising = ends_are_in_sight && nodes >= EXACT_START_NODES;
        if !self.may_solve {
            None
        } else if is_promising && !self.limits.can_interrupt() {
            Some(self.limits)
        } else if is_promising && self.limits.has_budget() && !self.has_spent_half {
            self.has_spent_half = true;
            Some(self.limits.halved(nodes))
        } else if low == high || (is_promising && !self.limits.has_budget()) {
            let share = self.limits.halved(nodes);
            Some(share.nodes(share.nodes.min(nodes + nodes.max(FINISH_NODES))))
        } else {
            None
        }
    }

    /// Solves the game exactly, if that can be done within `share`.
    fn solve(&mut self, share: Limits<'a>) -> Result<Option<Estimate<G::Move>>, Halt> {
        self.driver.limits = Some(share);
        let solution = self.driver.solve_within(self.game, self.proven.bounds());
        self.driver.limits = Some(self.limits);
        let solution = match solution {
            Ok(solution) => solution,
            Err(Halt::Limit) => return Ok(None),
            Err(Halt::Failed(SolveError::Cycle | SolveError::TooDeep)) => {
                self.may_solve = false;
                return Ok(None);
            }
            Err(fault) => return Err(fault),
        };
        let nodes = self.driver.counts.nodes;
        let budget = self
            .limits
            .nodes
            .min(nodes + FINISH_NODES.max(nodes / LINE_SHARE));
        self.driver.limits = Some(self.limits.nodes(budget));
        let mut line = Vec::new();
        // The line is an extra, and as much of it as was found will do.
        let _ = self.driver.follow(self.game, solution, &mut line, MAX_LINE);
        Ok(Some(exact_estimate(
            solution.value,
            solution.distance,
            &line,
            self.depth,
        )))
    }

    /// Whether a move is proven to be the best, in value and in distance.
    fn is_exact(&self) -> bool {
        (self.sure.as_ref()).is_some_and(|sure| sure.score >= self.proven.high)
    }

    fn estimate(&self) -> Estimate<G::Move> {
        let hoped = self.proven.clamp(self.latest.score);
        let sure = self.sure.as_ref().filter(|sure| sure.score >= hoped);
        let choice = sure.unwrap_or(&self.latest);
        let mut game = self.game.clone();
        let play = |&place: &u32| {
            let chosen = self.driver.move_at(&game, place)?;
            game.play(chosen);
            Some(chosen)
        };
        let line: Vec<_> = choice.line.iter().take(MAX_LINE).map_while(play).collect();
        let Span { low, high } = self.proven;
        let decided = [low.max(0), high.min(0)].into_iter().find(|&end| end != 0);
        let distance =
            |end| score::distance(end).or_else(|| self.game.distance_of(score::points(end)));
        Estimate {
            value: score::value(self.proven.clamp(choice.score)),
            best_move: line.first().copied(),
            depth: self.depth,
            line: Line::new(&line),
            at_least: score::points(low),
            at_most: score::points(high),
            distance: decided.and_then(distance),
        }
    }
}
