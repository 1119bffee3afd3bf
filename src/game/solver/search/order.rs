//! Move ordering, in stages, so that a cutoff saves the work of ranking the rest.
//!
//! 1. The table's move.
//! 2. The noisy moves, by priority.
//! 3. The killer moves: the last two quiet ones to cut off at this ply.
//! 4. The history heuristic: the quiet moves that have cut off most often anywhere.
//! 5. The rest, by priority.
//!
//! In a game that has priorities and no noisy moves, the priorities are the better guide. There the
//! history is skipped, and one killer is tried, only near the horizon.

use alloc::vec::Vec;

use super::ply::{Rank, pick, rank};
use crate::game::solver::score::Score;
use crate::game::solver::tuning::{GAIN_SAMPLES, HISTORY_DECAY, HISTORY_MOVES};
use crate::game::{Game, Player};

/// What one thread has learnt about the game's moves.
pub(super) struct Experience<M> {
    /// For each player, the moves with the most cutoffs of late, best first. A move can only be
    /// compared with another, so this is a short list where a chess program has an array.
    history: [Vec<(M, u32)>; 2],
    /// Whether any position has had a noisy move.
    pub(super) has_noisy_moves: bool,
    /// Whether any move has had a priority.
    pub(super) has_priorities: bool,
    /// A running mean of what a noisy move adds to the heuristic. It gives the heuristic's scale.
    pub(super) noisy_gain: Score,
    gains_seen: i64,
}

impl<M: Copy + PartialEq> Experience<M> {
    pub(super) fn new() -> Self {
        Self {
            history: [Vec::new(), Vec::new()],
            has_noisy_moves: false,
            has_priorities: false,
            noisy_gain: 0,
            gains_seen: 0,
        }
    }

    #[inline(always)]
    pub(super) fn trusts_history(&self) -> bool {
        self.has_noisy_moves || !self.has_priorities
    }

    #[inline]
    pub(super) fn note_gain(&mut self, gain: Score) {
        let error = gain.abs() - self.noisy_gain;
        if self.gains_seen < GAIN_SAMPLES {
            self.gains_seen += 1;
            self.noisy_gain += error / self.gains_seen;
        } else {
            self.noisy_gain += error / GAIN_SAMPLES;
        }
    }

    fn note_cutoff(&mut self, player: Player, quiet: M, depth: u16) {
        let history = &mut self.history[player as usize];
        for (_, count) in history.iter_mut() {
            *count -= *count / HISTORY_DECAY;
        }
        let known = history.iter().position(|&(other, _)| other == quiet);
        let mut at = known.unwrap_or_else(|| {
            history.truncate(HISTORY_MOVES - 1);
            history.push((quiet, 0));
            history.len() - 1
        });
        history[at].1 += u32::from(depth.min(32)) * HISTORY_DECAY * 4;
        while at > 0 && history[at - 1].1 < history[at].1 {
            history.swap(at - 1, at);
            at -= 1;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Hint,
    RankNoisy,
    Noisy,
    Killers,
    History,
    RankRest,
    Rest,
}

/// Which of the stages between the hint and the rest a position goes through.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) hint: Option<u32>,
    pub(super) noisy: bool,
    pub(super) killers: usize,
    pub(super) history: bool,
}

impl Plan {
    pub(super) const BY_PRIORITY: Self = Self {
        hint: None,
        noisy: false,
        killers: 0,
        history: false,
    };
}

/// Hands out one position's moves, each with its place.
pub(super) struct Picker<M> {
    /// By place. A move is taken out when it is handed out.
    moves: Vec<Option<M>>,
    /// The moves of this stage, and then those that were put off.
    ranks: Vec<Rank>,
    ranked: usize,
    /// The next turn within the stage.
    turn: usize,
    plan: Plan,
    pub(super) stage: Stage,
    /// How many moves have been handed out.
    pub(super) tried: usize,
    last: Option<M>,
    pub(super) killers: [Option<M>; 2],
}

impl<M: Copy + PartialEq> Picker<M> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            ranks: Vec::new(),
            ranked: 0,
            turn: 0,
            plan: Plan::BY_PRIORITY,
            stage: Stage::Hint,
            tried: 0,
            last: None,
            killers: [None; 2],
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, moves: impl Iterator<Item = M>, plan: Plan) {
        self.moves.clear();
        self.moves.extend(moves.map(Some));
        (self.plan, self.stage, self.tried) = (plan, Stage::Hint, 0);
    }

    #[inline(always)]
    pub(super) fn next<G: Game<Move = M>>(
        &mut self,
        game: &G,
        experience: &mut Experience<M>,
    ) -> Option<(u32, M)> {
        let place = self.next_place(game, experience)?;
        self.last = self.moves[place].take();
        self.tried += 1;
        Some((place as u32, self.last?))
    }

    #[inline(always)]
    fn next_place<G: Game<Move = M>>(
        &mut self,
        game: &G,
        experience: &mut Experience<M>,
    ) -> Option<usize> {
        loop {
            let turn = self.turn;
            self.turn += 1;
            let place = match self.stage {
                Stage::Hint => {
                    self.stage = Stage::RankNoisy;
                    (self.plan.hint.map(|hint| hint as usize)).filter(|&at| at < self.moves.len())
                }
                Stage::RankNoisy => {
                    self.ranks.clear();
                    if self.plan.noisy {
                        for noisy in game.noisy_moves() {
                            let place = self.place_of(noisy);
                            self.ranks
                                .extend(place.map(|at| rank(game.priority(noisy), at)));
                            experience.has_noisy_moves = true;
                        }
                    }
                    self.enter(Stage::Noisy)
                }
                Stage::Noisy => match pick(&mut self.ranks, turn, self.ranked) {
                    // The hook may name a move twice.
                    Some(place) => self.moves[place].map(|_| place),
                    None => self.enter(Stage::Killers),
                },
                Stage::Killers => match self.killers[..self.plan.killers].get(turn) {
                    Some(killer) => killer.and_then(|killer| self.place_of(killer)),
                    None => self.enter(Stage::History),
                },
                Stage::History => match experience.history[game.turn() as usize].get(turn) {
                    Some(&(quiet, _)) if self.plan.history => self.place_of(quiet),
                    _ => self.enter(Stage::RankRest),
                },
                Stage::RankRest => {
                    self.ranks.clear();
                    for (place, &rest) in self.moves.iter().enumerate() {
                        let Some(rest) = rest else { continue };
                        let priority = game.priority(rest);
                        experience.has_priorities |= priority != 0;
                        self.ranks.push(rank(priority, place));
                    }
                    self.enter(Stage::Rest)
                }
                Stage::Rest => return pick(&mut self.ranks, turn, self.ranked),
            };
            if place.is_some() {
                return place;
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, stage: Stage) -> Option<usize> {
        (self.stage, self.turn, self.ranked) = (stage, 0, self.ranks.len());
        None
    }

    #[inline(always)]
    fn place_of(&self, wanted: M) -> Option<usize> {
        self.moves.iter().position(|&other| other == Some(wanted))
    }

    /// All of `moves`, by priority alone.
    #[inline]
    pub(super) fn by_priority<G: Game<Move = M>>(
        &mut self,
        game: &G,
        moves: impl Iterator<Item = M>,
    ) -> impl Iterator<Item = M> {
        self.moves.clear();
        self.ranks.clear();
        for (place, each) in moves.enumerate() {
            self.moves.push(Some(each));
            self.ranks.push(rank(game.priority(each), place));
        }
        let count = self.ranks.len();
        (0..count).map_while(move |turn| self.moves[pick(&mut self.ranks, turn, count)?])
    }

    /// Whether a noisy move may be yet to come.
    #[inline(always)]
    pub(super) fn has_noisy_left(&self) -> bool {
        self.stage < Stage::Noisy || (self.stage == Stage::Noisy && self.turn < self.ranked)
    }

    /// Hands the last move out again after all the others, unless it is on its second turn now.
    pub(super) fn put_off(&mut self, place: u32) -> bool {
        let may_wait = self.stage == Stage::Rest && self.turn <= self.ranked;
        if may_wait {
            self.moves[place as usize] = self.last;
            self.ranks.push(place.into());
        }
        may_wait
    }

    /// Learns from the last move, which has cut off the search of `game`.
    #[inline(never)]
    pub(super) fn note_cutoff<G: Game<Move = M>>(
        &mut self,
        game: &G,
        depth: u16,
        experience: &mut Experience<M>,
    ) {
        let (Some(quiet), true) = (self.last, self.stage > Stage::Noisy) else {
            return;
        };
        if self.killers[0] != self.last {
            self.killers = [self.last, self.killers[0]];
        }
        if self.plan.history {
            experience.note_cutoff(game.turn(), quiet, depth);
        }
    }
}
