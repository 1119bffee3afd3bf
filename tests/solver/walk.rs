//! A game whose rules are a few closures, for tests that need a particular shape.

use std::ops::RangeInclusive;

use regrow::game::solver::{Answer, Solution, SolveError, Solver};
use regrow::game::{Game, Key, Player};

/// A walk through numbered states, with `BALLAST` bytes to carry.
#[derive(Clone)]
pub(crate) struct Walk<const BALLAST: usize = 0> {
    pub(crate) at: u32,
    turn: Player,
    rules: Rules,
    ballast: [u8; BALLAST],
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) next: fn(u32) -> Vec<u32>,
    pub(crate) outcome: fn(u32) -> Option<i32>,
    pub(crate) key: fn(u32) -> Option<Key>,
    pub(crate) bounds: (i32, i32),
    pub(crate) heuristic: fn(u32) -> f32,
    /// The state that a noisy move leads to.
    pub(crate) noisy: fn(u32) -> Option<u32>,
}

/// One move at each step, for ever.
pub(crate) const ENDLESS: Rules = Rules {
    next: |at| vec![at + 1],
    outcome: |_| None,
    key: |at| Some(Key::Unique(at.into())),
    bounds: (i32::MIN, i32::MAX),
    heuristic: |_| 0.0,
    noisy: |_| None,
};

pub(crate) fn walk<const BALLAST: usize>(at: u32, rules: Rules) -> Walk<BALLAST> {
    let (turn, ballast) = (Player::First, [0; BALLAST]);
    Walk {
        at,
        turn,
        rules,
        ballast,
    }
}

impl<const BALLAST: usize> Game for Walk<BALLAST> {
    type Move = u32;

    fn turn(&self) -> Player {
        self.turn
    }
    fn outcome(&self) -> Option<i32> {
        (self.rules.outcome)(self.at)
    }
    fn moves(&self) -> impl Iterator<Item = u32> {
        (self.rules.next)(self.at).into_iter()
    }
    fn play(&mut self, next: u32) {
        std::hint::black_box(&mut self.ballast);
        (self.at, self.turn) = (next, self.turn.opponent());
    }
    fn key(&self) -> Option<Key> {
        (self.rules.key)(self.at)
    }
    fn heuristic(&self) -> f32 {
        (self.rules.heuristic)(self.at)
    }
    fn noisy_moves(&self) -> impl Iterator<Item = u32> {
        (self.rules.noisy)(self.at).into_iter()
    }
    fn bounds(&self) -> RangeInclusive<i32> {
        self.rules.bounds.0..=self.rules.bounds.1
    }
}

pub(crate) fn solve(rules: Rules) -> Result<Answer<Solution<u32>>, SolveError> {
    Solver::new().solve(&walk::<0>(0, rules))
}
