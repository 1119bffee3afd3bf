//! The solver beside a Connect Four specialist, the minimax crate, a hand-written chess search, and
//! itself.
//!
//! Each side's answers are checked against the other's. `REGROW_DATA` adds Pascal Pons' positions.
//! `--matches` plays the chess matches in place of all that, and `--options` the shorter ones that
//! chose the minimax crate's options. Each takes several minutes.

mod chess;
mod generic;
mod noise;
mod specialist;

use std::cell::OnceCell;
use std::iter;
use std::ops::RangeInclusive;
use std::time::Duration;

use regrow::game::Game;
use regrow::game::games::{ConnectFour, Mnk};
use regrow::game::solver::Solver;
use support::{Table, race, time, wanted};

/// Races stop after their three rounds unless those were quicker than this.
const BUDGET: Duration = Duration::from_secs(1);

fn main() {
    let has_flag = |flag| std::env::args().any(|arg| arg == flag);
    if has_flag("--matches") {
        chess::matches::run();
    } else if has_flag("--options") {
        chess::matches::try_options();
    } else {
        specialist::run();
        generic::run();
        chess::run();
        threads();
    }
}

/// The answers of the first runner in a race, which every later run must repeat.
type Agreed = OnceCell<Vec<i32>>;

/// The time to `answer` each of `games`.
fn time_answers<G>(games: &[G], agreed: &Agreed, answer: impl FnMut(&G) -> i32) -> Duration {
    let mut answers = Vec::with_capacity(games.len());
    let elapsed = time(|| answers.extend(games.iter().map(answer)));
    assert_eq!(&answers, agreed.get_or_init(|| answers.clone()));
    elapsed
}

/// A runner that starts from an empty table, and keeps it from one game to the next.
fn ours<G: Game + Sync>(
    threads: usize,
    games: &[G],
    agreed: &Agreed,
    answer: impl Fn(&mut Solver<G>, &G) -> i32,
) -> impl FnMut() -> Duration {
    let mut solver = Solver::new();
    solver.set_threads(threads).unwrap();
    move || {
        solver.clear();
        time_answers(games, agreed, |game| answer(&mut solver, game))
    }
}

fn value<G: Game>(solver: &mut Solver<G>, game: &G) -> i32 {
    solver.value(game).unwrap().result
}

/// Draws `count` positions that are some number in `moves` from `start`, each with its moves.
///
/// Play is random among the candidates, so nobody overlooks a win or a threat. Positions that the
/// bounds alone settle are passed over.
fn draw<G: Game>(start: &G, count: usize, moves: RangeInclusive<usize>) -> Vec<(G, Vec<G::Move>)> {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    let is_open =
        |game: &G| game.outcome().is_none() && game.bounds().start() < game.bounds().end();
    let attempt = || {
        let (mut game, mut line) = (start.clone(), Vec::new());
        for _ in 0..rng.usize(moves.clone()) {
            let chosen = rng.choice(game.candidates().collect::<Vec<_>>())?;
            line.push(chosen);
            game = Some(game.after(chosen)).filter(is_open)?;
        }
        Some((game, line))
    };
    iter::repeat_with(attempt).flatten().take(count).collect()
}

fn milliseconds(seconds: f64) -> String {
    let digits = if seconds < 0.1 { 1 } else { 0 };
    format!("{:.digits$} ms", seconds * 1e3)
}

fn threads() {
    let mut table = Table::new(
        "solver-threads",
        &["position", "one thread", "two threads", "speed-up"],
    );
    let standard = |moves| ConnectFour::default().with_moves(moves).unwrap();
    thread_row(
        &mut table,
        "Connect Four 7x6 after 44444",
        standard("44444"),
    );
    thread_row(
        &mut table,
        "Connect Four 6x6",
        ConnectFour::new(6, 6).unwrap(),
    );
    thread_row(&mut table, "m,n,k 7,4,4", Mnk::new(7, 4, 4).unwrap());
    table.publish();
}

fn thread_row<G: Game + Sync>(table: &mut Table, name: &str, game: G) {
    if !wanted(&format!("threads {name}")) {
        return;
    }
    let (games, agreed) = ([game], Agreed::new());
    let [mut one, mut two] = [1, 2].map(|threads| ours(threads, &games, &agreed, value));
    let [one, two] = race(BUDGET, [&mut one, &mut two]);
    table.row([
        name.to_string(),
        milliseconds(one),
        milliseconds(two),
        format!("{:.2}x", one / two),
    ]);
}
