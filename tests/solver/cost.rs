//! What searches cost, in nodes.

use std::cell::Cell;

use regrow::game::games::ConnectFour;
use regrow::game::solver::{Certainty, Limits, Solver};
use regrow::game::{Game, Key, Player};

/// Take one to three stones. Whoever takes the last scores `win`, less the moves made.
#[derive(Clone)]
struct Pile {
    stones: u32,
    moves: usize,
    win: i32,
}

impl Game for Pile {
    type Move = u32;

    fn turn(&self) -> Player {
        Player::after(self.moves)
    }
    fn outcome(&self) -> Option<i32> {
        (self.stones == 0).then_some(self.moves as i32 - self.win)
    }
    fn moves(&self) -> impl Iterator<Item = u32> {
        1..=self.stones.min(3)
    }
    fn play(&mut self, take: u32) {
        (self.stones, self.moves) = (self.stones - take, self.moves + 1);
    }
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(
            u128::from(self.stones) << 16 | self.moves as u128,
        ))
    }
}

#[test]
fn the_scale_of_the_scores_does_not_matter() {
    let nodes = [1000, 8_388_000, 8_389_000, i32::MAX].map(|win| {
        let (stones, moves) = (81, 0);
        let limits = Limits::new().nodes(1_000_000);
        let answer = Solver::new()
            .search(&Pile { stones, moves, win }, limits)
            .unwrap();
        assert_eq!(
            (answer.certainty, answer.result.at_least),
            (Certainty::Proven, win - 41)
        );
        answer.counts.nodes
    });
    assert!(
        nodes
            .iter()
            .all(|&count| count < 100_000 && count < nodes[0] * 5 / 4),
        "{nodes:?}"
    );
}

/// A uniform tree with random scores at its leaves and no keys, which counts the moves played.
#[derive(Clone)]
struct Random<'a> {
    seed: u64,
    left: usize,
    range: i32,
    played: &'a Cell<u64>,
}

impl Game for Random<'_> {
    type Move = u64;

    fn turn(&self) -> Player {
        Player::after(self.left)
    }
    fn outcome(&self) -> Option<i32> {
        (self.left == 0).then(|| self.heuristic() as i32)
    }
    fn moves(&self) -> impl Iterator<Item = u64> {
        0..5
    }
    fn play(&mut self, chosen: u64) {
        self.played.set(self.played.get() + 1);
        self.seed = fastrand::Rng::with_seed(self.seed ^ chosen).u64(..);
        self.left -= 1;
    }
    fn heuristic(&self) -> f32 {
        fastrand::Rng::with_seed(self.seed).i32(-self.range..=self.range) as f32
    }
}

fn textbook(game: &Random<'_>, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    if depth == 0 {
        return game.heuristic() as i32;
    }
    for legal in game.moves() {
        alpha = alpha.max(-textbook(&game.after(legal), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[test]
fn without_keys_a_search_plays_as_few_moves_as_textbook_alpha_beta() {
    let played = &Cell::new(0);
    for (range, depth) in [1, 30, 1_000_000, 1 << 30]
        .into_iter()
        .flat_map(|range| [(range, 4), (range, 8)])
    {
        let mut solver = Solver::new();
        for left in [depth, depth + 2] {
            let game = |seed: u64| Random {
                seed: seed << 8,
                left: left.into(),
                range,
                played,
            };
            let values = Vec::from_iter(
                (0..10).map(|seed| textbook(&game(seed), depth, -i32::MAX, i32::MAX)),
            );
            let plain = played.take();
            for method in 0..3 {
                let mut value = |game| match method {
                    0 if left == depth => solver.value(&game).unwrap().result,
                    1 if left == depth => solver.solve(&game).unwrap().result.value,
                    _ => {
                        solver
                            .search(&game, Limits::new().depth(depth))
                            .unwrap()
                            .result
                            .value as i32
                    }
                };
                assert_eq!(
                    Vec::from_iter((0..10).map(|seed| value(game(seed)))),
                    values
                );
                let ours = played.take();
                println!(
                    "{range} {depth} {left} {method}: {}",
                    ours as f64 / plain as f64
                );
                assert!(ours * 5 <= plain * 6, "{ours} moves against {plain}");
            }
        }
    }
}

#[test]
fn priorities_order_the_last_ply_where_that_saves_guesses() {
    /// Of 200 moves, only the last refutes the move before. Each position has moves of its own, so
    /// killers and history are no help.
    #[derive(Clone)]
    struct Riposte<'a>(Random<'a>, u64);
    impl Game for Riposte<'_> {
        type Move = (u64, u64);

        fn turn(&self) -> Player {
            self.0.turn()
        }
        fn outcome(&self) -> Option<i32> {
            None
        }
        fn moves(&self) -> impl Iterator<Item = (u64, u64)> {
            (0..200).map(|number| (self.0.seed, number))
        }
        fn play(&mut self, (_, number): (u64, u64)) {
            self.0.play(number);
            self.1 = number;
        }
        fn key(&self) -> Option<Key> {
            Some(Key::Hash(self.0.seed))
        }
        fn priority(&self, (_, number): (u64, u64)) -> i32 {
            number as i32
        }
        fn heuristic(&self) -> f32 {
            -f32::from(self.1 == 199)
        }
    }
    let (seed, left, range, played) = (0, 2, 0, &Cell::new(0));
    let game = Riposte(
        Random {
            seed,
            left,
            range,
            played,
        },
        0,
    );
    Solver::new().search(&game, Limits::new().depth(2)).unwrap();
    assert!(played.get() < 200 * 200 / 8, "{played:?}");
}

#[test]
fn a_generous_limit_costs_little_more_than_solving() {
    let game = ConnectFour::new(6, 5).unwrap();
    let exact = Solver::new().solve(&game).unwrap();
    let limited = Solver::new()
        .search(&game, Limits::new().nodes(1 << 40))
        .unwrap();
    assert_eq!(
        (limited.certainty, limited.result.best_move),
        (Certainty::Proven, exact.result.best_move)
    );
    let (limited, exact) = (limited.counts.nodes, exact.counts.nodes);
    assert!(
        limited < exact * 11 / 10 + 150_000,
        "{limited} nodes against {exact}"
    );
}
