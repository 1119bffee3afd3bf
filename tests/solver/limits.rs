//! Limits, threads and progress, and games that break the rules.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use regrow::game::Key;
use regrow::game::games::ConnectFour;
use regrow::game::solver::*;

use crate::support::{on_small_stack, panic_message};
use crate::walk::{ENDLESS, Rules, Walk, solve, walk};

#[test]
fn the_depth_limit_is_exact_and_fits_a_small_stack() {
    fn check<const BALLAST: usize>() {
        let outcome = |at| (at as usize > MAX_DEPTH).then_some(7);
        let from = |at| {
            walk::<BALLAST>(
                at,
                Rules {
                    outcome,
                    key: |_| None,
                    ..ENDLESS
                },
            )
        };
        let mut solver = Solver::new();
        assert_eq!(solver.value(&from(0)), Err(SolveError::TooDeep));
        assert_eq!(solver.value(&from(1)).unwrap().result, 7);
        let keyed = walk::<BALLAST>(1, Rules { outcome, ..ENDLESS });
        assert_eq!(solver.verdict(&keyed).unwrap().result, Verdict::Win);
        assert_eq!(solver.solve(&from(1)).unwrap().result.distance, Some(1000));
        assert_eq!(solver.best_line(&from(901)).unwrap().result.len(), 100);
    }
    on_small_stack(check::<0>);
    on_small_stack(check::<200>);
    on_small_stack(check::<20_000>);
}

#[test]
fn broken_rules_are_errors() {
    let stuck = Rules {
        next: |at| (at + 1..3).collect(),
        ..ENDLESS
    };
    assert_eq!(solve(stuck), Err(SolveError::NoMoves));
    let at_the_end = walk::<0>(2, stuck);
    assert_eq!(
        Solver::new().move_scores(&at_the_end),
        Err(SolveError::NoMoves)
    );
    assert_eq!(
        Solver::new().search(&at_the_end, Limits::new()),
        Err(SolveError::NoMoves)
    );

    let outcome = |at| (at == 3).then_some(i32::MIN);
    assert_eq!(
        solve(Rules { outcome, ..ENDLESS }),
        Err(SolveError::ScoreOutOfRange)
    );

    let draw = Rules {
        outcome: |at| (at == 1).then_some(0),
        ..ENDLESS
    };
    for bounds in [(5, 5), (1, -1)] {
        let rules = Rules { bounds, ..draw };
        assert_eq!(solve(rules), Err(SolveError::Inconsistent));
    }
    let best_moves = Solver::new().best_moves(&walk::<0>(
        0,
        Rules {
            bounds: (5, 5),
            ..draw
        },
    ));
    assert_eq!(best_moves, Err(SolveError::Inconsistent));
}

#[test]
fn a_hash_marks_every_answer_until_the_table_is_cleared() {
    let rules = Rules {
        outcome: |at| (at == 9).then_some(1),
        key: |at| {
            Some(if at < 2 {
                Key::Hash(at.into())
            } else {
                Key::Unique(at.into())
            })
        },
        ..ENDLESS
    };
    let mut solver = Solver::new();
    let certainty =
        |solver: &mut Solver<_>, at| solver.value(&walk::<0>(at, rules)).unwrap().certainty;
    assert_eq!(certainty(&mut solver, 4), Certainty::Proven);
    assert_eq!(certainty(&mut solver, 0), Certainty::Hashed);
    assert_eq!(certainty(&mut solver, 4), Certainty::Hashed);
    solver.clear();
    assert_eq!(certainty(&mut solver, 4), Certainty::Proven);
}

#[test]
fn settings_past_the_limits_are_refused() {
    for bytes in [0, MIN_TABLE_SIZE - 1, MAX_TABLE_SIZE + 1, usize::MAX] {
        let error = Solver::<Walk>::with_table_size(bytes).unwrap_err();
        assert_eq!(error, SetupError::TableSize(bytes));
    }
    let mut solver = Solver::<Walk>::with_table_size(3000).unwrap();
    solver.set_threads(3).unwrap();
    for threads in [0, MAX_THREADS + 1] {
        assert_eq!(
            solver.set_threads(threads),
            Err(SetupError::Threads(threads))
        );
    }
    assert_eq!(
        format!("{solver:?}"),
        "Solver { table_size: 2048, threads: 3, .. }"
    );
}

#[test]
fn every_limit_stops_a_search_that_would_take_minutes() {
    let (game, cancelled) = (ConnectFour::default(), AtomicBool::new(true));
    let limits = [
        Limits::new().depth(0),
        Limits::new().depth(9),
        Limits::new().nodes(0),
        Limits::new().nodes(50_000),
        Limits::new().cancel(&cancelled),
        Limits::new().deadline(Instant::now()).time(Duration::MAX),
        Limits::new().time(Duration::from_millis(20)),
    ];
    for (limits, threads) in limits
        .into_iter()
        .flat_map(|limits| [(limits, 1), (limits, 2)])
    {
        let mut solver = Solver::new();
        solver.set_threads(threads).unwrap();
        let answer = solver.search(&game, limits).unwrap();
        assert_eq!(answer.certainty, Certainty::Estimated, "{limits:?}");
        assert!(answer.result.best_move.is_some() && answer.result.value.abs() < 1.0);
    }
}

#[test]
fn a_flag_stops_a_search_that_is_under_way() {
    let cancelled = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&cancelled);
    let mut solver = Solver::new();
    solver.on_progress(move |_| flag.store(true, Ordering::Relaxed));
    let answer = solver
        .search(&ConnectFour::default(), Limits::new().cancel(&cancelled))
        .unwrap();
    assert!(
        (65_536..66_000).contains(&answer.counts.nodes),
        "{answer:?}"
    );
    assert!(answer.result.depth >= 8);
}

#[test]
fn a_limited_search_that_sees_a_win_ends_there() {
    let game = ConnectFour::default().with_moves("4455").unwrap();
    let answer = Solver::new()
        .search(&game, Limits::new().nodes(1000))
        .unwrap();
    assert_eq!(
        (answer.certainty, answer.result.value),
        (Certainty::Proven, 18.0)
    );
}

#[test]
fn progress_counts_up_and_closes_in_on_the_value() {
    let (sender, receiver) = mpsc::channel();
    let mut solver = Solver::new();
    solver.on_progress(move |progress| sender.send(progress).unwrap());
    let answer = solver.value(&ConnectFour::new(6, 5).unwrap()).unwrap();
    let reports: Vec<Progress> = receiver.try_iter().collect();
    assert!(reports.len() > 2 && reports.is_sorted_by(|a, b| a.nodes < b.nodes));
    assert!(
        reports
            .iter()
            .all(|report| report.bounds.contains(&answer.result))
    );
    assert!(reports.last().unwrap().bounds.clone().count() <= 3);
}

#[test]
fn a_second_call_reuses_the_table() {
    let game = ConnectFour::new(5, 5).unwrap();
    let mut solver = Solver::new();
    let [first, second] = [(); 2].map(|()| solver.value(&game).unwrap().counts);
    assert!(
        second.nodes * 100 < first.nodes && second.table_hits > 0,
        "{first:?} {second:?}"
    );
    solver.clear();
    assert_eq!(solver.value(&game).unwrap().counts.nodes, first.nodes);
}

/// Every line of a full tree of fan-out 4 is a draw, so its search is long.
const WIDE: Rules = Rules {
    next: |at| (1..=4).map(|child| at.wrapping_mul(4) + child).collect(),
    outcome: |at| (at > 1 << 29).then_some(0),
    ..ENDLESS
};

#[test]
fn other_threads_do_part_of_a_long_search() {
    static SEEN: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());
    let key = |at: u32| {
        SEEN.lock().unwrap().push(thread::current().id());
        Some(Key::Unique(at.into()))
    };
    let mut solver = Solver::new();
    solver.set_threads(2).unwrap();
    assert_eq!(
        solver
            .value(&walk::<0>(0, Rules { key, ..WIDE }))
            .unwrap()
            .result,
        0
    );
    assert!(HashSet::<&ThreadId>::from_iter(&*SEEN.lock().unwrap()).len() > 1);
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller_and_spoils_nothing() {
    let key = |at: u32| {
        assert!(thread::current().name().is_some(), "not on my thread");
        Some(Key::Unique(at.into()))
    };
    let mut solver = Solver::new();
    solver.set_threads(2).unwrap();
    let message = panic_message(|| solver.value(&walk::<0>(0, Rules { key, ..WIDE })));
    assert_eq!(message, "not on my thread");
    let answer = solver.value(&walk::<0>(0, WIDE)).unwrap();
    assert_eq!((answer.result, answer.certainty), (0, Certainty::Proven));
}

#[test]
fn a_flag_stops_a_search_within_one_positions_moves() {
    static CANCELLED: AtomicBool = AtomicBool::new(false);
    static CALLS_LEFT: AtomicU32 = AtomicU32::new(0);
    fn child(at: u32, number: u32) -> u32 {
        fastrand::Rng::with_seed(u64::from(at) << 9 | u64::from(number)).u32(..)
    }
    let quiet = Rules {
        next: |at| (0..361).map(|number| child(at, number)).collect(),
        heuristic: |at| {
            CANCELLED.fetch_or(
                CALLS_LEFT.fetch_sub(1, Ordering::Relaxed) == 1,
                Ordering::Relaxed,
            );
            (at % 99) as f32
        },
        ..ENDLESS
    };
    let noisy = |at| (at % 2 == 0).then(|| child(at, 0));
    for rules in [quiet, Rules { noisy, ..quiet }] {
        for calls in [1, 500, 3000, 20_000, 77_777] {
            CANCELLED.store(false, Ordering::Relaxed);
            CALLS_LEFT.store(calls, Ordering::Relaxed);
            let limits = Limits::new().cancel(&CANCELLED);
            Solver::new().search(&walk::<0>(0, rules), limits).unwrap();
            let late = CALLS_LEFT.load(Ordering::Relaxed).wrapping_neg();
            assert!(late <= 361, "{late} calls after the {calls}th");
        }
    }
}

#[test]
fn the_clock_is_read_after_each_slow_position() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let rules = Rules {
        heuristic: |_| {
            CALLS.fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(1));
            0.0
        },
        ..WIDE
    };
    for time in 10..14 {
        let limits = Limits::new().time(Duration::from_millis(time.into()));
        Solver::new().search(&walk::<0>(0, rules), limits).unwrap();
        // A call takes a millisecond or more, so load can only lower the count.
        assert!(CALLS.swap(0, Ordering::Relaxed) <= time + 4);
    }
}
