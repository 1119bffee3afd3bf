//! Random games with cycles, against an analysis that works back from their ends.

use std::ops::RangeInclusive;

use fastrand::Rng;
use regrow::game::solver::{Certainty, Limits, SolveError, Solver};
use regrow::game::{Game, Key, Player};

use crate::support::check;

const STATES: usize = 60;

/// How a state ends for the player to move: a score, after so many moves.
type Fate = Option<(i32, usize)>;

/// What the bounds hook tells.
#[derive(Clone, Copy, PartialEq)]
enum Bounds {
    Nothing,
    /// The range of all scores.
    Scale,
    /// The true value, which says nothing of the way to it.
    Oracle,
}

struct Maze {
    /// The moves from each state. Whoever has none has lost.
    moves: [Vec<usize>; STATES],
    /// Whether the player who moves from each state moves again.
    repeats: [bool; STATES],
    /// `None` where best play goes on for ever.
    fates: [Fate; STATES],
    bounds: Bounds,
}

impl Maze {
    fn new(seed: u64, bounds: Bounds) -> Self {
        let mut rng = Rng::with_seed(seed);
        let moves = std::array::from_fn(|at| {
            let count = if at < 2 { 0 } else { rng.usize(1..=3) };
            let near = at.saturating_sub(6)..STATES.min(at + 3);
            (0..count).map(|_| rng.usize(near.clone())).collect()
        });
        let mut maze = Self {
            moves,
            repeats: std::array::from_fn(|_| seed.is_multiple_of(2) && rng.u8(..4) == 0),
            fates: [None; STATES],
            bounds,
        };
        // Each pass settles the states that are one move further from the end.
        for distance in 0..STATES {
            maze.fates = std::array::from_fn(|at| {
                let scores = || maze.moves[at].iter().map(|&next| maze.score(at, next));
                let wins = scores().any(|score| score == Some(1));
                let loses = scores().all(|score| score == Some(-1));
                let fate = (wins || loses).then_some((if wins { 1 } else { -1 }, distance));
                maze.fates[at].or(fate)
            });
        }
        maze
    }

    /// What the move from `at` to `next` is worth to its maker.
    fn score(&self, at: usize, next: usize) -> Option<i32> {
        self.fates[next].map(|(score, _)| if self.repeats[at] { score } else { -score })
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let (maze, turn) = (self, Player::First);
        (0..STATES).map(move |at| Token { maze, at, turn })
    }
}

#[derive(Clone, Copy)]
struct Token<'a> {
    maze: &'a Maze,
    at: usize,
    turn: Player,
}

impl Token<'_> {
    fn value(&self) -> Option<i32> {
        self.maze.fates[self.at].map(|(score, _)| score)
    }

    fn distance(&self) -> usize {
        self.maze.fates[self.at].map_or(usize::MAX, |(_, distance)| distance)
    }
}

impl Game for Token<'_> {
    type Move = usize;

    fn turn(&self) -> Player {
        self.turn
    }
    fn outcome(&self) -> Option<i32> {
        self.maze.moves[self.at].is_empty().then_some(-1)
    }
    fn moves(&self) -> impl Iterator<Item = usize> {
        self.maze.moves[self.at].iter().copied()
    }
    fn play(&mut self, next: usize) {
        if !self.maze.repeats[self.at] {
            self.turn = self.turn.opponent();
        }
        self.at = next;
    }
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(self.at as u128))
    }
    fn bounds(&self) -> RangeInclusive<i32> {
        match (self.maze.bounds, self.value()) {
            (Bounds::Nothing, _) => i32::MIN..=i32::MAX,
            (Bounds::Oracle, Some(value)) => value..=value,
            _ => -1..=1,
        }
    }
    fn heuristic(&self) -> f32 {
        (self.at % 7) as f32 / 4.0 - 0.75
    }
}

fn solver<'a>() -> Solver<Token<'a>> {
    Solver::with_table_size(1 << 16).unwrap()
}

#[test]
fn an_exact_answer_is_right_or_an_error() {
    fn property(seed: u64, has_bounds: bool) {
        let bounds = [Bounds::Nothing, Bounds::Scale][usize::from(has_bounds)];
        let maze = Maze::new(seed, bounds);
        let mut solver = solver();
        for token in maze.tokens() {
            match solver.value(&token) {
                Ok(answer) => assert_eq!(Some(answer.result), token.value()),
                Err(error) => assert_eq!(error, SolveError::Cycle),
            }
        }
    }
    check(50, 100, property as fn(_, _));
}

#[test]
fn a_solver_that_has_proved_more_wins_still_has_a_line_to_the_end() {
    fn property(seed: u64) {
        let maze = Maze::new(seed, Bounds::Scale);
        let mut solver = solver();
        let solved = maze.tokens().filter(|token| solver.value(token).is_ok());
        for token in Vec::from_iter(solved) {
            let line = solver.best_line(&token).unwrap().result;
            let end = line.into_iter().fold(token, |now, best| now.after(best));
            assert_eq!(
                end.outcome().map(|score| score * end.turn.sign()),
                token.value()
            );
        }
    }
    check(50, 100, property as fn(_));
}

/// A move that shortens the distance each time wins against any defence.
#[test]
fn a_limited_search_takes_the_quickest_way_to_a_win() {
    fn property(seed: u64, depth: u8, bounds: u8, forgets: bool, is_watched: bool) {
        let bounds = [Bounds::Nothing, Bounds::Scale, Bounds::Oracle][usize::from(bounds % 3)];
        let (maze, depth) = (Maze::new(seed, bounds), depth % 24);
        // Without a budget, rounds are skipped.
        let limits = Limits::new()
            .depth(depth)
            .nodes(u64::MAX - u64::from(is_watched));
        let mut solver = solver();
        for token in maze.tokens().filter(|token| token.outcome().is_none()) {
            if forgets {
                solver.clear();
            }
            let answer = solver.search(&token, limits).unwrap();
            let is_exact = answer.certainty != Certainty::Estimated;
            if is_exact {
                assert_eq!(Some(answer.result.value as i32), token.value());
            }
            let is_in_sight = token.distance() <= depth.into();
            if token.value() == Some(1) && (is_exact || is_in_sight) {
                let next = answer.result.best_move.unwrap();
                assert_eq!(maze.score(token.at, next), Some(1));
                assert_eq!(token.after(next).distance() + 1, token.distance());
                assert!(is_exact || bounds == Bounds::Nothing);
            }
        }
    }
    check(1000, 100, property as fn(_, _, _, _, _));
}
