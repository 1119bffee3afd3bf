//! Games in which play can repeat or never end. The model has random ones.

use regrow::game::solver::{Certainty, Limits, MAX_DEPTH, SolveError, Solver, Verdict};
use regrow::game::{Game, Key, Player};

use crate::walk::{ENDLESS, Rules, solve, walk};

const RING: Rules = Rules {
    next: |at| vec![(at + 1) % 6, (at + 3) % 6],
    ..ENDLESS
};

#[test]
fn endless_play_is_a_draw_whose_line_stops_at_the_first_repetition() {
    let solution = solve(RING).unwrap().result;
    assert_eq!((solution.value, solution.distance), (0, None));
    for bounds in [RING.bounds, (0, 0)] {
        let line = Solver::new().best_line(&walk::<0>(0, Rules { bounds, ..RING }));
        assert_eq!(line.unwrap().result, [1, 2, 3, 4, 5, 0]);
    }
}

#[test]
fn without_keys_a_cycle_is_an_error_but_can_be_played() {
    let unkeyed = Rules {
        next: |at| vec![1 - at],
        key: |_| None,
        ..ENDLESS
    };
    assert_eq!(solve(unkeyed), Err(SolveError::TooDeep));
    let line = Solver::new().best_line(&walk::<0>(
        0,
        Rules {
            bounds: (0, 0),
            ..unkeyed
        },
    ));
    assert_eq!(line, Err(SolveError::TooDeep));
    for rules in [unkeyed, RING] {
        let answer = Solver::new()
            .search(&walk::<0>(0, rules), Limits::new())
            .unwrap();
        assert_eq!(
            (answer.certainty, answer.result.depth),
            (Certainty::Estimated, 255)
        );
    }
}

#[test]
fn a_game_that_denies_its_cycle_is_told() {
    #[derive(Clone)]
    struct Stuck;
    impl Game for Stuck {
        type Move = ();
        const CAN_CYCLE: bool = false;

        fn turn(&self) -> Player {
            Player::First
        }
        fn outcome(&self) -> Option<i32> {
            None
        }
        fn moves(&self) -> impl Iterator<Item = ()> {
            [()].into_iter()
        }
        fn play(&mut self, (): ()) {}
        fn key(&self) -> Option<Key> {
            Some(Key::Unique(1))
        }
    }
    assert_eq!(Solver::new().value(&Stuck), Err(SolveError::Cycle));
}

#[test]
fn with_keys_a_game_may_be_longer_than_the_depth_limit() {
    let outcome = |at| (at as usize == 3 * MAX_DEPTH).then_some(7);
    for bounds in [ENDLESS.bounds, (-7, 7)] {
        let game = walk::<0>(
            0,
            Rules {
                outcome,
                bounds,
                ..ENDLESS
            },
        );
        let mut solver = Solver::new();
        let solution = solver.solve(&game).unwrap().result;
        assert_eq!((solution.value, solution.distance), (7, Some(3000)));
        assert_eq!(solver.best_line(&game).unwrap().result.len(), 3000);
    }
}

#[test]
fn the_tablebase_limit_is_named_and_what_is_known_stays_right() {
    // A ring of 6 states, one of 500, and an endless walk.
    let next = |at| match at {
        0..6 => (RING.next)(at),
        1000..1500 => vec![1000 + (at + 1) % 500],
        _ => vec![at + 1],
    };
    let from = |at| walk::<0>(at, Rules { next, ..ENDLESS });
    let mut solver = Solver::new();
    solver.set_tablebase_limit(1 << 20);
    assert_eq!(solver.tabulate(&from(0)).unwrap().result, 6);
    assert_eq!(solver.tabulate(&from(1000)).unwrap().result, 506);
    let answer = solver.solve(&from(1234)).unwrap();
    assert_eq!((answer.result.value, answer.counts.nodes), (0, 0));

    let error = solver.value(&from(2000)).unwrap_err();
    assert_eq!(error, SolveError::TooLarge(1 << 20));
    assert!(error.to_string().contains("tablebase limit of 1 MiB"));
    assert_eq!(solver.value(&from(3)).unwrap().result, 0);
}

/// Twenty moves in each of billions of states, and no end except after 19, any move, and 19.
fn vast(at: u32) -> Vec<u32> {
    let far = |number| fastrand::Rng::with_seed(u64::from(at) << 8 | number).u32(1000..);
    let near = match at {
        0 => 1,
        1 => return Vec::from_iter(2..22),
        2..22 => 22,
        _ => far(19),
    };
    (0..19).map(far).chain([near]).collect()
}

#[test]
fn a_short_win_is_proved_in_a_game_of_any_size() {
    let endless = Rules {
        next: vast,
        outcome: |at| (at == 22).then_some(-1),
        bounds: (-1, 1),
        ..ENDLESS
    };
    // Its lines end, so the depth-first search meets no cycle and would run for years.
    let finite = Rules {
        next: |at| {
            (vast(at).into_iter())
                .map(|to| {
                    if to < 1000 {
                        to
                    } else {
                        ((at >> 26) + 1) << 26 | to >> 6
                    }
                })
                .collect()
        },
        outcome: |at| (at == 22).then_some(-1).or((at >> 26 == 40).then_some(0)),
        ..endless
    };
    for rules in [
        endless,
        finite,
        Rules {
            key: |_| None,
            ..endless
        },
        Rules {
            key: |_| None,
            ..finite
        },
    ] {
        let (game, mut solver) = (walk::<0>(0, rules), Solver::new());
        let solution = solver.solve(&game).unwrap().result;
        assert_eq!(
            (solution.value, solution.best_move, solution.distance),
            (1, Some(1), Some(3))
        );
        assert_eq!(solver.best_line(&game).unwrap().result, [1, 2, 22]);
        assert_eq!(solver.value(&game.after(1)).unwrap().result, -1);
    }
    let unbounded = walk::<0>(
        0,
        Rules {
            bounds: ENDLESS.bounds,
            ..endless
        },
    );
    assert_eq!(
        Solver::new().verdict(&unbounded).unwrap().result,
        Verdict::Win
    );
}

#[test]
fn threads_that_enter_a_loop_change_no_answer() {
    // The first move wins after a long search. The second leads on for ever, past the limit.
    let rules = Rules {
        next: |at| match at {
            0 => vec![1, 1 << 31],
            1..0x8000_0000 => (0..4).map(|child| 4 * at + child).collect(),
            _ => vec![at + 1],
        },
        outcome: |at| (at >> 28 == 1).then_some(-1),
        bounds: (-1, 1),
        ..ENDLESS
    };
    for threads in [1, 2, 3] {
        let mut solver = Solver::new();
        solver.set_threads(threads).unwrap();
        solver.set_tablebase_limit(1000);
        assert_eq!(solver.value(&walk::<0>(0, rules)).unwrap().result, 1);
    }
}
