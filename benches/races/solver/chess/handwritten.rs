//! The search that a hobbyist writes for chess alone.
//!
//! It has iterative deepening, principal variation search, a transposition table, captures by victim
//! and attacker, killer moves, the history heuristic, quiescence, distance to mate and draws by
//! repetition, and it keeps a better move from an unfinished round. It prunes and reduces nothing.

use std::time::Instant;

use arrayvec::ArrayVec;
use cozy_chess::Move;
use regrow::game::Game;

use super::rules::{Chess, MATE};

const MAX_PLY: usize = 128;
/// With entries of 16 bytes, a table of 1 MiB stays in the processor's cache.
const ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    best: Option<Move>,
    score: i16,
    depth: u8,
    at_least: bool,
    at_most: bool,
}

pub(super) struct Handwritten {
    table: Vec<Entry>,
    /// By side, origin and target.
    history: Box<[[[i32; 64]; 64]; 2]>,
    killers: [[Option<Move>; 2]; MAX_PLY],
    /// The hashes of the positions before this one, if a repetition is a draw.
    path: Option<Vec<u64>>,
    deadline: Option<Instant>,
    nodes: u64,
    best: Option<Move>,
}

/// A mate is stored as seen from its own position, not from the root.
fn shift_mate(score: i32, plies: i32) -> i32 {
    score + score.signum() * plies * i32::from(score.abs() > MATE - 1000)
}

/// Moves the best of the moves from `turn` on to that place, and gives it.
fn pick(moves: &mut [(i32, Move)], turn: usize) -> Move {
    let best = (turn..moves.len()).min_by_key(|&at| -moves[at].0);
    moves.swap(turn, best.unwrap());
    moves[turn].1
}

impl Handwritten {
    pub(super) fn new() -> Self {
        Self {
            table: vec![Entry::default(); ENTRIES],
            history: Box::new([[[0; 64]; 64]; 2]),
            killers: [[None; 2]; MAX_PLY],
            path: None,
            deadline: None,
            nodes: 0,
            best: None,
        }
    }

    /// The last finished round's score, and the best move.
    pub(super) fn think(
        &mut self,
        earlier: Option<&[Chess]>,
        game: &Chess,
        depth: u8,
        deadline: Option<Instant>,
    ) -> (i32, Option<Move>) {
        self.path = earlier.map(|earlier| earlier.iter().map(|game| game.0.hash()).collect());
        (self.deadline, self.best) = (deadline, None);
        self.history
            .iter_mut()
            .flatten()
            .flatten()
            .for_each(|count| *count /= 2);
        let mut score = 0;
        for depth in 1..=depth {
            match self.search(game, depth, 0, -MATE, MATE) {
                Some(found) => score = found,
                None => break,
            }
        }
        (score, self.best)
    }

    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_late = |end| self.nodes.is_multiple_of(64) && Instant::now() >= end;
        (!self.deadline.is_some_and(is_late)).then_some(())
    }

    fn search(
        &mut self,
        game: &Chess,
        depth: u8,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let hash = game.0.hash();
        if ply > 0 && self.path.as_ref().is_some_and(|path| path.contains(&hash)) {
            return Some(0);
        }
        if depth == 0 {
            return self.quiesce(game, ply, alpha, beta);
        }
        self.count_node()?;
        let slot = hash as usize % ENTRIES;
        let known = Some(self.table[slot]).filter(|entry| entry.hash == hash);
        if let Some(entry) = known.filter(|entry| ply > 0 && entry.depth >= depth) {
            let score = shift_mate(entry.score.into(), -(ply as i32));
            if (entry.at_least && (entry.at_most || score >= beta))
                || (entry.at_most && score <= alpha)
            {
                return Some(score);
            }
        }
        let hint = self
            .best
            .filter(|_| ply == 0)
            .or(known.and_then(|entry| entry.best));
        let side = game.0.side_to_move() as usize;
        let rank = |legal: Move| match game.priority(legal) {
            _ if Some(legal) == hint => 3 << 28,
            0 if self.killers[ply].contains(&Some(legal)) => 1 << 28,
            0 => self.history[side][legal.from as usize][legal.to as usize],
            gain => (2 << 28) + gain,
        };
        let mut moves: ArrayVec<_, 218> = game.moves().map(|legal| (rank(legal), legal)).collect();
        if moves.is_empty() {
            return game.outcome().map(|score| shift_mate(score, -(ply as i32)));
        }

        self.path.iter_mut().for_each(|path| path.push(hash));
        let (mut best, mut best_move) = (-MATE, None);
        for turn in 0..moves.len() {
            let legal = pick(&mut moves, turn);
            let child = game.after(legal);
            let first_beta = if turn == 0 { beta } else { alpha + 1 };
            let mut score = -self.search(&child, depth - 1, ply + 1, -first_beta, -alpha)?;
            if turn > 0 && alpha < score && score < beta {
                score = -self.search(&child, depth - 1, ply + 1, -beta, -alpha)?;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(legal));
                if ply == 0 {
                    self.best = best_move;
                }
            }
            if score >= beta {
                if game.priority(legal) == 0 {
                    self.history[side][legal.from as usize][legal.to as usize] +=
                        i32::from(depth).pow(2);
                    if self.killers[ply][0] != best_move {
                        self.killers[ply] = [best_move, self.killers[ply][0]];
                    }
                }
                break;
            }
        }
        self.path.as_mut().and_then(Vec::pop);
        self.table[slot] = Entry {
            hash,
            best: best_move.or(hint),
            score: shift_mate(best, ply as i32) as i16,
            depth,
            at_least: best_move.is_some(),
            at_most: best < beta,
        };
        Some(best)
    }

    fn quiesce(&mut self, game: &Chess, ply: usize, alpha: i32, beta: i32) -> Option<i32> {
        self.count_node()?;
        if let Some(score) = game.outcome() {
            return Some(shift_mate(score, -(ply as i32)));
        }
        let mut best = game.evaluate();
        if best >= beta {
            return Some(best);
        }
        let ranked = game
            .noisy_moves()
            .map(|noisy| (game.priority(noisy), noisy));
        let mut moves: ArrayVec<_, 218> = ranked.collect();
        for turn in 0..moves.len() {
            let child = game.after(pick(&mut moves, turn));
            best = best.max(-self.quiesce(&child, ply + 1, -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }
}
