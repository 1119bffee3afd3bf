//! What a limited search plays and reports.

use std::collections::HashMap;
use std::sync::mpsc;

use regrow::game::Game;
use regrow::game::games::{ConnectFour, TicTacToe, Variant};
use regrow::game::solver::{Certainty, Limits, Solver, Verdict};

use crate::walk::{ENDLESS, Rules, walk};

/// The value, and how soon a win or how late a loss comes. More is better in both.
fn merit(game: &TicTacToe, known: &mut HashMap<TicTacToe, (i32, i32)>) -> (i32, i32) {
    if let Some(&merit) = known.get(game) {
        return merit;
    }
    let best = game.outcome().map(|value| (value, 0));
    let best = best.or_else(|| game.moves().map(|legal| merit_of(game, legal, known)).max());
    *known.entry(*game).or_insert(best.unwrap())
}

fn merit_of(game: &TicTacToe, legal: u8, known: &mut HashMap<TicTacToe, (i32, i32)>) -> (i32, i32) {
    let (value, haste) = merit(&game.after(legal), known);
    (-value, value.signum() - haste)
}

#[test]
fn every_method_names_the_same_quickest_win_or_slowest_loss() {
    for variant in [Variant::Standard, Variant::Misere] {
        let (mut known, mut solver) = (HashMap::new(), Solver::new());
        merit(&TicTacToe::new(variant).unwrap(), &mut known);
        for (game, best) in known
            .clone()
            .into_iter()
            .filter(|(game, _)| game.outcome().is_none())
        {
            let first = game
                .moves()
                .find(|&legal| merit_of(&game, legal, &mut known) == best);
            let distance = (best.0 != 0).then_some(best.1.unsigned_abs());
            let estimate = solver.search(&game, Limits::new()).unwrap().result;
            let solution = solver.solve(&game).unwrap().result;
            assert_eq!(
                (solution.best_move, solution.distance),
                (first, distance),
                "\n{game}"
            );
            assert_eq!(
                (estimate.best_move, estimate.distance),
                (first, distance),
                "\n{game}"
            );
            assert_eq!(*estimate.line, solver.best_line(&game).unwrap().result);
        }
    }
}

#[test]
fn a_win_is_not_exact_until_the_way_to_it_is_found() {
    let outcome = |at| (at == 40).then_some(1);
    let game = walk::<0>(
        0,
        Rules {
            outcome,
            bounds: (-1, 1),
            ..ENDLESS
        },
    );
    let mut solver = Solver::new();
    assert_eq!(solver.value(&game).unwrap().result, 1);
    let answer = solver.search(&game, Limits::new().nodes(20)).unwrap();
    assert_eq!(
        (answer.certainty, answer.result.verdict()),
        (Certainty::Estimated, Some(Verdict::Win))
    );
    let answer = solver.search(&game, Limits::new().depth(40)).unwrap();
    assert_eq!(
        (answer.certainty, answer.result.distance),
        (Certainty::Proven, Some(40))
    );
}

#[test]
fn a_win_is_reported_as_proven_without_bounds_and_ends_the_search_with_them() {
    let rules = Rules {
        next: |at| {
            (1..=3)
                .map(|child| at.wrapping_mul(3).wrapping_add(child))
                .collect()
        },
        outcome: |at| (at == 3).then_some(-9),
        ..ENDLESS
    };
    for (bounds, at_most, certainty) in [
        (ENDLESS.bounds, i32::MAX, Certainty::Estimated),
        ((-9, 9), 9, Certainty::Proven),
    ] {
        let game = walk::<0>(0, Rules { bounds, ..rules });
        let answer = Solver::new()
            .search(&game, Limits::new().nodes(5000))
            .unwrap();
        let found = answer.result;
        assert_eq!(
            (found.at_least, found.at_most, answer.certainty),
            (9, at_most, certainty)
        );
        assert_eq!(
            (found.verdict(), found.distance, &*found.line),
            (Some(Verdict::Win), Some(1), &[3][..])
        );
        assert_eq!(answer.counts.nodes < 10, certainty == Certainty::Proven);
    }
}

#[test]
fn a_guess_that_ties_with_a_proof_is_not_named_as_proven() {
    // The first move looks level and loses. The second is a draw.
    let rules = Rules {
        next: |at| if at == 0 { vec![10, 20] } else { vec![at + 1] },
        outcome: |at| match at {
            13 => Some(-1),
            20 => Some(0),
            _ => None,
        },
        bounds: (-1, 1),
        ..ENDLESS
    };
    let game = walk::<0>(0, rules);
    for depth in 1..6 {
        let found = Solver::new()
            .search(&game, Limits::new().depth(depth))
            .unwrap()
            .result;
        assert!(
            found.at_least < 0 || found.best_move == Some(20),
            "{found:?}"
        );
    }
}

#[test]
fn a_lost_side_holds_out_longest() {
    let rules = Rules {
        next: |at| {
            if at == 0 {
                vec![10, 20, 30]
            } else {
                vec![at + 1]
            }
        },
        outcome: |at| matches!(at, 11 | 23 | 31).then_some(-1),
        ..ENDLESS
    };
    for limits in [Limits::new().depth(4), Limits::new().nodes(1000)] {
        let found = Solver::new()
            .search(&walk::<0>(0, rules), limits)
            .unwrap()
            .result;
        assert_eq!(
            (&*found.line, found.distance),
            (&[20, 21, 22, 23][..], Some(4))
        );
    }
}

#[test]
fn a_repetition_is_avoided_when_ahead_and_sought_when_behind() {
    // State 1 wins sooner than state 11, and state 21 loses.
    let rules = Rules {
        next: |at| match at {
            0 => vec![1, 11],
            100 => vec![21, 31],
            _ => vec![at + 1],
        },
        outcome: |at| matches!(at, 3 | 15 | 24 | 36).then_some(-1),
        bounds: (-1, 1),
        ..ENDLESS
    };
    let (mut solver, limits) = (Solver::new(), Limits::new().nodes(1000));
    for (start, alone, played, after, value) in [(0, 1, 1, 11, 1.0), (100, 31, 21, 21, 0.0)] {
        let game = walk::<0>(start, rules);
        assert_eq!(solver.solve(&game).unwrap().result.best_move, Some(alone));
        let earlier = [game.after(played).after(played + 1)];
        let found = solver.search_after(&earlier, &game, limits).unwrap().result;
        assert_eq!((found.best_move, found.value), (Some(after), value));
        assert_eq!(
            solver.search(&game, limits).unwrap().result.best_move,
            Some(alone)
        );
    }
}

#[test]
fn a_better_move_from_an_interrupted_round_is_kept() {
    // At depth 1 the first move looks best. At depth 2 the second does, before the third is seen.
    let rules = Rules {
        next: |at| (1..=3).map(|child| 10 * at + child).collect(),
        heuristic: |at| match at {
            1 => -1.0,
            21..=23 => 5.0,
            _ => 0.0,
        },
        key: |_| None,
        ..ENDLESS
    };
    let found = Solver::new()
        .search(&walk::<0>(0, rules), Limits::new().nodes(4))
        .unwrap()
        .result;
    assert_eq!((found.depth, found.best_move), (1, Some(2)));
}

#[test]
fn each_round_is_reported_with_a_line_that_ends_at_its_value() {
    let (game, (sender, rounds)) = (ConnectFour::default(), mpsc::channel());
    let mut solver = Solver::new();
    solver.on_round(move |estimate| sender.send(*estimate).unwrap());
    let last = solver.search(&game, Limits::new().depth(7)).unwrap().result;
    let rounds = Vec::from_iter(rounds.try_iter());
    assert!(rounds.iter().map(|round| round.depth).eq(1..=7) && rounds[6] == last);
    for round in rounds {
        let end = round
            .line
            .iter()
            .fold(game, |now, &chosen| now.after(chosen));
        let guess = (end.heuristic() * 256.0).trunc() / 256.0 * end.turn().sign() as f32;
        assert_eq!(
            (round.line.len(), round.value),
            (round.depth.into(), guess.into())
        );
    }
}

#[test]
fn a_score_that_counts_moves_gives_the_distance() {
    let mut solver = Solver::new();
    for moves in ["3344", "33445", "44444432655", "444444326555"] {
        let game = ConnectFour::default().with_moves(moves).unwrap();
        let solution = solver.solve(&game).unwrap().result;
        let length = solver.best_line(&game).unwrap().result.len() as u32;
        assert_eq!(solution.distance, (solution.value != 0).then_some(length));
    }
}
