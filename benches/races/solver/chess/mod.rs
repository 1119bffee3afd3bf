//! Chess: a game with captures and repetition, beside code that is written for it alone.

mod handwritten;
pub(crate) mod matches;
mod peer;
mod rules;
mod tablebase;

use std::iter;

use regrow::game::Game;
use regrow::game::solver::{Limits, Solver};

use crate::{BUDGET, milliseconds};
use handwritten::Handwritten;
use rules::{Chess, MATE};
use support::{Table, race, time, wanted};

/// Positions after eight random plies that a short search finds about level.
fn openings(count: usize) -> Vec<Chess> {
    let (mut rng, mut judge) = (fastrand::Rng::with_seed(1), Handwritten::new());
    let attempt = || {
        let step = |game: Chess, _| Some(game.after(rng.choice(Vec::from_iter(game.moves()))?));
        let game = (0..8).try_fold(Chess::default(), step)?;
        (judge.think(None, &game, 3, None).0.abs() < 70).then_some(game)
    };
    iter::repeat_with(attempt).flatten().take(count).collect()
}

/// Positions from the openings to the endings of games between short searches.
fn positions(count: usize) -> Vec<Chess> {
    let mut player = Handwritten::new();
    let play_on = |(nth, opening): (usize, Chess)| {
        let step = |game: Chess, _| Some(game.after(player.think(None, &game, 2, None).1?));
        (0..nth % 10 * 6)
            .try_fold(opening, step)
            .filter(|game| game.outcome().is_none())
    };
    openings(count)
        .into_iter()
        .enumerate()
        .filter_map(play_on)
        .collect()
}

pub(crate) fn run() {
    let mut table = Table::new("solver-chess", &["task", "hand-written", "regrow", "ratio"]);
    let mut row = |name: &str, [theirs, ours]: [f64; 2]| {
        let ratio = format!("{:.2}x", theirs / ours);
        table.row([
            name.to_string(),
            milliseconds(theirs),
            milliseconds(ours),
            ratio,
        ]);
    };
    for (count, depth) in [(200, 4), (20, 6)] {
        let name = format!("chess to depth {depth}");
        if wanted(&name) {
            row(&name, race_to_depth(&positions(count), depth));
        }
    }
    let name = "king and rook against king";
    if wanted(name) {
        tablebase::compare();
        let [plain, storing, ours] = race(
            BUDGET,
            [
                &mut tablebase::theirs::<false>,
                &mut tablebase::theirs::<true>,
                &mut tablebase::ours,
            ],
        );
        row(&format!("{name}, a plain loop"), [plain, ours]);
        row(
            &format!("{name}, a loop that stores its moves"),
            [storing, ours],
        );
    }
    table.publish();
}

fn race_to_depth(games: &[Chess], depth: u8) -> [f64; 2] {
    let (mut their_scores, mut our_scores) = (Vec::new(), Vec::new());
    let mut theirs = || {
        let mut engine = Handwritten::new();
        let score = |game| engine.think(None, game, depth, None).0;
        time(|| their_scores = games.iter().map(score).collect())
    };
    let mut ours = || {
        let (mut solver, limits) = (Solver::new(), Limits::new().depth(depth));
        let score = |game| solver.search(game, limits).unwrap().result.value as i32;
        time(|| our_scores = games.iter().map(score).collect())
    };
    let times = race(BUDGET, [&mut theirs, &mut ours]);
    // The hand-written search also takes results of deeper searches, which changes a few scores.
    let short_of_mate = |score: &i32| (*score).clamp(1000 - MATE, MATE - 1000);
    let pairs = iter::zip(&their_scores, &our_scores);
    let same = pairs
        .filter(|&(a, b)| short_of_mate(a) == short_of_mate(b))
        .count();
    assert!(
        10 * same >= 9 * games.len(),
        "{their_scores:?} {our_scores:?}"
    );
    times
}
