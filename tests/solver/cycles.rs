//! Random games with cycles, against an analysis that works back from their ends.

use fastrand::Rng;
use regrow::game::solver::{Certainty, Limits, SolveError, Solver};
use regrow::game::{Game, Key, Player};

use crate::support::check;

const STATES: usize = 60;

/// The moves from each state. Whoever has none has lost.
type Maze = [Vec<usize>; STATES];

#[derive(Clone)]
struct Token<'a> {
    maze: &'a Maze,
    at: usize,
    turn: Player,
}

impl Game for Token<'_> {
    type Move = usize;

    fn turn(&self) -> Player {
        self.turn
    }
    fn outcome(&self) -> Option<i32> {
        self.maze[self.at].is_empty().then_some(-1)
    }
    fn moves(&self) -> impl Iterator<Item = usize> {
        self.maze[self.at].iter().copied()
    }
    fn play(&mut self, next: usize) {
        (self.at, self.turn) = (next, self.turn.opponent());
    }
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(self.at as u128))
    }
}

fn maze(seed: u64) -> Maze {
    let mut rng = Rng::with_seed(seed);
    let moves = |at: usize| {
        let count = if at < 2 { 0 } else { rng.usize(1..=3) };
        (0..count)
            .map(|_| rng.usize(at.saturating_sub(6)..STATES.min(at + 3)))
            .collect()
    };
    std::array::from_fn(moves)
}

/// The value of each state, or `None` where best play goes on for ever.
fn values(maze: &Maze) -> [Option<i32>; STATES] {
    (0..STATES).fold([None; STATES], |known, _| {
        maze.each_ref().map(|moves| {
            let wins = moves.iter().any(|&next| known[next] == Some(-1));
            let loses = moves.iter().all(|&next| known[next] == Some(1));
            (wins || loses).then_some(if wins { 1 } else { -1 })
        })
    })
}

fn tokens(maze: &Maze) -> impl Iterator<Item = (Token<'_>, Option<i32>)> {
    let turn = Player::First;
    (0..STATES)
        .map(move |at| Token { maze, at, turn })
        .zip(values(maze))
}

#[test]
fn an_exact_answer_is_right_or_an_error() {
    fn property(seed: u64) {
        let maze = maze(seed);
        let mut solver = Solver::with_table_size(1 << 14).unwrap();
        for (token, value) in tokens(&maze) {
            match solver.value(&token) {
                Ok(answer) => assert_eq!(Some(answer.result), value),
                Err(error) => assert_eq!(error, SolveError::Cycle),
            }
        }
    }
    check(50, 100, property as fn(_));
}

#[test]
fn a_limited_search_carries_a_proven_win_through_to_the_end() {
    fn property(seed: u64, depth: u8) {
        let (maze, limits) = (maze(seed), Limits::new().depth(20 + depth % 4));
        let mut solver = Solver::with_table_size(1 << 14).unwrap();
        for (mut token, value) in tokens(&maze) {
            let answer = solver.search(&token, limits).unwrap();
            if answer.certainty == Certainty::Estimated {
                continue;
            }
            assert_eq!(Some(answer.result.value as i32), value);
            for _ in 0..STATES {
                if let Some(chosen) = solver.search(&token, limits).unwrap().result.best_move {
                    token.play(chosen);
                }
            }
            assert_eq!(
                token.outcome().map(|score| score * token.turn.sign()),
                value
            );
        }
    }
    check(1000, 100, property as fn(_, _));
}
