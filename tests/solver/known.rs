//! Results that others have published, and the examples.

#[path = "../../examples/kalah.rs"]
#[allow(dead_code, reason = "its main is not run")]
mod kalah;
#[path = "../../examples/nim.rs"]
#[allow(dead_code, reason = "its main is not run")]
mod nim;
#[path = "../../examples/skirmish.rs"]
#[allow(dead_code, reason = "its main is not run")]
mod skirmish;

use regrow::game::games::{ConnectFour, Mnk};
use regrow::game::solver::Verdict::{Draw, Loss, Win};
use regrow::game::solver::{Certainty, Limits, Solver, Verdict};
use regrow::game::{Game, Player};

use crate::support::data_file;

fn verdict<G: Game>(game: &G) -> Verdict {
    let answer = Solver::new().verdict(game).unwrap();
    assert_eq!(answer.certainty, Certainty::Proven);
    answer.result
}

#[test]
fn connect_four_agrees_with_tromp() {
    let draws = [
        (4, 4),
        (5, 4),
        (7, 4),
        (4, 5),
        (5, 5),
        (6, 5),
        (4, 6),
        (5, 6),
    ];
    for (sizes, expected) in [(&draws[..], Draw), (&[(6, 4), (6, 6)], Loss)] {
        for &(width, height) in sizes {
            let game = ConnectFour::new(width, height).unwrap();
            assert_eq!(verdict(&game), expected, "{width}x{height}");
        }
    }
}

#[test]
fn small_mnk_games_have_their_known_results() {
    for (m, n, k, expected) in [
        (3, 3, 3, Draw),
        (4, 3, 3, Win),
        (4, 4, 4, Draw),
        (5, 4, 4, Draw),
        (5, 5, 4, Draw),
    ] {
        assert_eq!(
            verdict(&Mnk::new(m, n, k).unwrap()),
            expected,
            "{m},{n},{k}"
        );
    }
}

#[test]
fn nim_is_lost_when_the_heaps_xor_to_zero() {
    let mut solver = Solver::new();
    for number in 0..5 * 5 * 5 {
        let (heaps, turn) = ([number / 25, number / 5 % 5, number % 5], Player::First);
        let expected = if heaps[0] ^ heaps[1] == heaps[2] {
            -1
        } else {
            1
        };
        assert_eq!(
            solver.value(&nim::Nim { heaps, turn }).unwrap().result,
            expected
        );
    }
}

#[test]
fn kalah_agrees_with_plain_minimax() {
    fn minimax<G: Game>(game: &G) -> i32 {
        let score = |next: G| minimax(&next) * next.turn().sign() * game.turn().sign();
        let best = || game.moves().map(|legal| score(game.after(legal))).max();
        game.outcome().or_else(best).unwrap()
    }
    let mut solver = Solver::new();
    for row in [
        [0, 1, 1, 1, 1, 1],
        [0, 0, 0, 3, 2, 1],
        [2, 0, 0, 1, 0, 2],
        [0, 0, 1, 0, 0, 6],
    ] {
        let game = kalah::Kalah::new(row);
        assert_eq!(
            solver.value(&game).unwrap().result,
            minimax(&game),
            "{row:?}"
        );
    }
}

#[test]
fn in_skirmish_a_search_to_the_distance_agrees_with_the_tablebase() {
    let (mut exact, mut limited, mut rng) =
        (Solver::new(), Solver::new(), fastrand::Rng::with_seed(1));
    let (mut game, mut decided) = (skirmish::Skirmish::<3>::new(), 0);
    for _ in 0..500 {
        let solution = exact.solve(&game).unwrap().result;
        if let Some(distance) = solution.distance {
            let found = limited
                .search(&game, Limits::new().depth(distance as u8))
                .unwrap()
                .result;
            assert_eq!(
                (found.value, found.distance),
                (solution.value.into(), Some(distance))
            );
            decided += 1;
        }
        game = match game.outcome() {
            Some(_) => skirmish::Skirmish::new(),
            None => game.after(rng.choice(Vec::from_iter(game.moves())).unwrap()),
        };
    }
    assert!(decided > 100);
}

#[test]
fn a_verdict_is_quicker_than_a_value() {
    let game = ConnectFour::default().with_moves("44444432655").unwrap();
    let verdict = Solver::new().verdict(&game).unwrap();
    let value = Solver::new().value(&game).unwrap();
    assert_eq!(verdict.result, Verdict::of(value.result));
    assert!(
        verdict.counts.nodes < value.counts.nodes,
        "{verdict:?} {value:?}"
    );
}

/// Checks the first `quick` positions of one of Pons' sets, or `full` if `REGROW_FULL` is set.
fn check_pons(set: &str, quick: usize, full: usize, threads: usize) {
    let count = std::env::var_os("REGROW_FULL").map_or(quick, |_| full);
    let text = std::fs::read_to_string(data_file(&format!("connect4/Test_{set}"))).unwrap();
    let mut solver = Solver::new();
    solver.set_threads(threads).unwrap();
    for line in &text.lines().collect::<Vec<_>>()[..count] {
        let (moves, score) = line.split_once(' ').unwrap();
        let game = ConnectFour::default().with_moves(moves).unwrap();
        assert_eq!(
            solver.value(&game).unwrap().result.to_string(),
            score,
            "{moves}"
        );
    }
}

#[test]
#[ignore = "needs REGROW_DATA"]
fn pons_end_games_middle_games_and_easy_openings() {
    for (set, threads) in ["L3_R1", "L2_R1", "L2_R2", "L1_R1"]
        .into_iter()
        .flat_map(|set| [(set, 1), (set, 2)])
    {
        check_pons(set, 1000, 1000, threads);
    }
}

#[test]
#[ignore = "needs REGROW_DATA"]
fn pons_medium_openings() {
    check_pons("L1_R2", 100, 1000, 1);
}

#[test]
#[ignore = "needs REGROW_DATA"]
fn pons_hard_openings() {
    check_pons("L1_R3", 3, 50, 2);
}
