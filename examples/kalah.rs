//! Kalah: a game with margins and extra turns, and the hooks that make it quick to solve.
//!
//! A player lifts the seeds from one of their pits and sows them one by one around the board,
//! passing over the opponent's store. A last seed in the player's store earns another turn. A last
//! seed in an empty pit of theirs goes to the store, with those across from it. When either row is
//! empty, each player keeps the seeds in their own, and the score is the margin.

use std::ops::RangeInclusive;

use regrow::game::solver::{SolveError, Solver};
use regrow::game::{Game, Key, Player};

const PITS: usize = 6;
/// The mover's pits, the mover's store, the opponent's pits and the opponent's store.
const HOLES: usize = 2 * PITS + 2;

#[derive(Clone)]
pub(crate) struct Kalah {
    /// In the order of sowing, from the first pit of the player to move.
    holes: [u8; HOLES],
    turn: Player,
}

impl Kalah {
    /// The start of a game with this many seeds in each pit of both rows.
    pub(crate) fn new(row: [u8; PITS]) -> Self {
        let holes = std::array::from_fn(|hole| *row.get(hole % (PITS + 1)).unwrap_or(&0));
        let turn = Player::First;
        Self { holes, turn }
    }

    /// The seeds in the mover's row and in the opponent's.
    fn rows(&self) -> (i32, i32) {
        let sum = |first: usize| self.holes[first..][..PITS].iter().sum::<u8>().into();
        (sum(0), sum(PITS + 1))
    }

    fn lead(&self) -> i32 {
        i32::from(self.holes[PITS]) - i32::from(self.holes[HOLES - 1])
    }
}

impl Game for Kalah {
    /// A pit, from 0 for the farthest from the store.
    type Move = usize;

    /// Seeds only move on towards a store, and never leave one.
    const CAN_CYCLE: bool = false;

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        let (mine, theirs) = self.rows();
        (mine == 0 || theirs == 0).then(|| self.lead() + mine - theirs)
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..PITS).rev().filter(|&pit| self.holes[pit] > 0)
    }

    fn play(&mut self, pit: usize) {
        let mut hole = pit;
        for _ in 0..std::mem::take(&mut self.holes[pit]) {
            hole = (hole + 1) % (HOLES - 1);
            self.holes[hole] += 1;
        }
        if hole < PITS && self.holes[hole] == 1 {
            for emptied in [hole, 2 * PITS - hole] {
                self.holes[PITS] += std::mem::take(&mut self.holes[emptied]);
            }
        }
        if hole != PITS {
            self.holes.rotate_left(PITS + 1);
            self.turn = self.turn.opponent();
        }
    }

    /// The board as the mover sees it, so it does not matter who that is.
    fn key(&self) -> Option<Key> {
        let pack = |key, &seeds| key << 8 | u128::from(seeds);
        Some(Key::Unique(self.holes.iter().fold(0, pack)))
    }

    /// Extra turns first, and then the largest gains.
    fn priority(&self, pit: usize) -> i32 {
        let next = self.after(pit);
        if next.turn == self.turn {
            100
        } else {
            -next.lead()
        }
    }

    /// At the most, one player gets every seed that is still in play.
    fn bounds(&self) -> RangeInclusive<i32> {
        let (mine, theirs) = self.rows();
        self.lead() - mine - theirs..=self.lead() + mine + theirs
    }

    fn heuristic(&self) -> f32 {
        self.lead() as f32
    }
}

fn main() -> Result<(), SolveError> {
    let game = Kalah::new([2; PITS]);
    let mut solver = Solver::new();
    println!("Kalah with two seeds in each of {PITS} pits a side:");
    for (pit, margin) in solver.move_scores(&game)?.result {
        println!("  opening from pit {pit} ends {margin:+}");
    }
    println!("A best line: {:?}", solver.best_line(&game)?.result);
    Ok(())
}
