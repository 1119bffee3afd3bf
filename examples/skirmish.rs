//! Skirmish: a game with captures and repetition, solved on a small board and played on a large one.
//!
//! A soldier steps one square along a row or a column, or captures one square diagonally. Whoever is
//! down to one soldier, or cannot move, has lost. Both sides can shuffle to and fro for ever.

use std::ops::RangeInclusive;

use regrow::game::solver::{Limits, SolveError, Solver};
use regrow::game::{Game, Key, Player};

const WIN: i32 = 100;
const STEPS: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const STRIKES: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A board of `SIDE` by `SIDE` squares, with a bit for each.
#[derive(Clone)]
pub(crate) struct Skirmish<const SIDE: i8> {
    /// The soldiers of the player to move.
    mine: u64,
    theirs: u64,
    turn: Player,
}

impl<const SIDE: i8> Skirmish<SIDE> {
    /// The armies fill the first row and the last.
    pub(crate) fn new() -> Self {
        let (mine, turn) = ((1 << SIDE) - 1, Player::First);
        let theirs = mine << (SIDE * (SIDE - 1));
        Self { mine, theirs, turn }
    }

    /// The moves in `directions` that end on one of `targets`.
    fn moves_by(&self, directions: [(i8, i8); 4], targets: u64) -> impl Iterator<Item = (i8, i8)> {
        let soldiers = (0..SIDE * SIDE).filter(|from| self.mine >> from & 1 == 1);
        soldiers.flat_map(move |from| {
            directions.into_iter().filter_map(move |(across, down)| {
                let (column, row) = (from % SIDE + across, from / SIDE + down);
                let is_on_board = (0..SIDE).contains(&column) && (0..SIDE).contains(&row);
                let to = SIDE * row + column;
                (is_on_board && targets >> to & 1 == 1).then_some((from, to))
            })
        })
    }
}

impl<const SIDE: i8> Game for Skirmish<SIDE> {
    /// From a square to a square.
    type Move = (i8, i8);

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        (self.mine.count_ones() < 2 || self.moves().next().is_none()).then_some(-WIN)
    }

    fn moves(&self) -> impl Iterator<Item = (i8, i8)> {
        (self.noisy_moves()).chain(self.moves_by(STEPS, !(self.mine | self.theirs)))
    }

    fn play(&mut self, (from, to): (i8, i8)) {
        (self.mine, self.theirs) = (self.theirs & !(1 << to), self.mine ^ (1 << from | 1 << to));
        self.turn = self.turn.opponent();
    }

    /// Keys are all that the solver needs to see a repetition.
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(
            u128::from(self.mine) << (SIDE * SIDE) | u128::from(self.theirs),
        ))
    }

    /// The captures, so that no position is judged in the middle of an exchange.
    fn noisy_moves(&self) -> impl Iterator<Item = (i8, i8)> {
        self.moves_by(STRIKES, self.theirs)
    }

    /// Nothing is better than a win, so the search can stop at one.
    fn bounds(&self) -> RangeInclusive<i32> {
        -WIN..=WIN
    }

    /// The lead in soldiers, and a little for having room to move.
    fn heuristic(&self) -> f32 {
        let worth = |mine: u64, theirs| {
            let moves = Self {
                mine,
                theirs,
                ..*self
            }
            .moves()
            .count();
            mine.count_ones() as f32 + moves as f32 / 32.0
        };
        worth(self.mine, self.theirs) - worth(self.theirs, self.mine)
    }
}

fn main() -> Result<(), SolveError> {
    let (small, mut solver) = (Skirmish::<3>::new(), Solver::new());
    let positions = solver.tabulate(&small)?.result;
    println!(
        "3 by 3 has {positions} positions, and is a {}.",
        solver.verdict(&small)?.result
    );
    println!("A best line: {:?}", solver.best_line(&small)?.result);

    // The first player looks six moves ahead and the second only one.
    let (mut game, mut earlier, mut solver) = (Skirmish::<5>::new(), Vec::new(), Solver::new());
    while game.outcome().is_none() && earlier.len() < 200 {
        let depth = if game.turn == Player::First { 6 } else { 1 };
        let estimate = solver
            .search_after(&earlier, &game, Limits::new().depth(depth))?
            .result;
        if let (Some(verdict), Some(distance)) = (estimate.verdict(), estimate.distance) {
            println!(
                "The {} player has proved a {verdict} in {distance}.",
                game.turn
            );
        }
        earlier.push(game.clone());
        game.play(estimate.best_move.expect("the game is not over"));
    }
    match game.outcome() {
        Some(_) => println!(
            "On 5 by 5 the {} player lost after {} moves.",
            game.turn,
            earlier.len()
        ),
        None => println!("On 5 by 5 nobody has won after {} moves.", earlier.len()),
    }
    Ok(())
}
