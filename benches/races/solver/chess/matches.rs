//! Matches at equal time. Each opening is played twice, with the colours changed.
//!
//! The engines stop by the wall clock, but are charged the processor time that they really got, and
//! a surplus or a debt goes into their next moves. So load on the machine favours neither.

use std::time::{Duration, Instant};

use cozy_chess::{Move, Piece};
use cpu_time::ThreadTime;
use minimax::IterativeOptions;
use regrow::game::Game;
use regrow::game::solver::{Limits, Solver};

use super::handwritten::Handwritten;
use super::openings;
use super::peer::{Peer, option_sets};
use super::rules::Chess;
use support::{Table, wanted};

/// Seconds of processor time for a move.
const MOVE_TIME: f64 = 0.008;
const GAMES: usize = 200;
/// A game is won by whoever keeps a lead of this many centipawns for this many plies.
const DECISIVE: (i32, i32) = (1000, 8);

/// Names a move, given the positions since the last capture or pawn move, and a time.
type Engine = Box<dyn FnMut(&[Chess], &Chess, Duration) -> Option<Move>>;

fn regrow() -> Engine {
    let mut solver = Solver::new();
    Box::new(move |earlier, game, time| {
        let answer = solver.search_after(earlier, game, Limits::new().time(time));
        answer.unwrap().result.best_move
    })
}

fn handwritten() -> Engine {
    let mut engine = Handwritten::new();
    Box::new(move |earlier, game, time| {
        engine
            .think(Some(earlier), game, 64, Some(Instant::now() + time))
            .1
    })
}

fn minimax(options: IterativeOptions) -> Engine {
    let mut peer = Peer::new(options);
    Box::new(move |earlier, game, time| peer.think(earlier, game, time))
}

/// One side's processor time over a match.
#[derive(Default)]
struct Clock {
    moves: u32,
    seconds: f64,
    /// What it was due and did not get.
    credit: f64,
}

impl Clock {
    fn think(&mut self, engine: &mut Engine, earlier: &[Chess], game: &Chess) -> Move {
        let time = (MOVE_TIME + self.credit / 2.0).clamp(MOVE_TIME / 2.0, MOVE_TIME * 8.0);
        let (start, wall) = (ThreadTime::now(), Instant::now());
        let chosen = engine(earlier, game, Duration::from_secs_f64(time));
        let used = start.elapsed().as_secs_f64();
        // One that returns early, as from a proven mate, saves nothing up.
        if wall.elapsed().as_secs_f64() >= time {
            (self.moves, self.seconds) = (self.moves + 1, self.seconds + used);
            self.credit += MOVE_TIME - used;
        }
        // An engine that was kept from finishing its first round thinks again.
        chosen.unwrap_or_else(|| self.think(engine, earlier, game))
    }
}

/// The sign of the result for side 0. Side `mover` starts.
fn play(
    mut game: Chess,
    mut mover: usize,
    mut engines: [Engine; 2],
    clocks: &mut [Clock; 2],
) -> i32 {
    let (mut earlier, mut streak) = (Vec::<Chess>::new(), 0i32);
    loop {
        let sign = 1 - 2 * mover as i32;
        if let Some(score) = game.outcome() {
            return sign * score.signum();
        }
        let lead = sign * game.evaluate() / DECISIVE.0;
        streak = if lead * streak < 0 || lead == 0 {
            0
        } else {
            streak + lead.signum()
        };
        if streak.abs() >= DECISIVE.1 {
            return streak.signum();
        }
        let board = &game.0;
        let repeats = earlier
            .iter()
            .filter(|before| before.0.hash() == board.hash())
            .count();
        let mating =
            [Piece::Pawn, Piece::Rook, Piece::Queen].map(|piece| board.pieces(piece).len());
        if repeats == 2
            || board.halfmove_clock() >= 100
            || (board.occupied().len() <= 3 && mating == [0; 3])
        {
            return 0;
        }
        let chosen = clocks[mover].think(&mut engines[mover], &earlier, &game);
        earlier.push(game.clone());
        game.0.play(chosen);
        if game.0.halfmove_clock() == 0 {
            earlier.clear();
        }
        mover ^= 1;
    }
}

fn row(table: &mut Table, name: &str, games: usize, engines: impl Fn() -> [Engine; 2]) {
    if !wanted(name) {
        return;
    }
    let (mut clocks, mut tally) = (<[Clock; 2]>::default(), [0; 3]);
    for opening in openings(games / 2) {
        for mover in 0..2 {
            tally[(1 - play(opening.clone(), mover, engines(), &mut clocks)) as usize] += 1;
        }
    }
    let [wins, draws, losses] = tally;
    let [first, second] = clocks.map(|clock| 1e3 * clock.seconds / f64::from(clock.moves));
    table.row([
        name.to_string(),
        wins.to_string(),
        draws.to_string(),
        losses.to_string(),
        format!("{:.1}%", f64::from(2 * wins + draws) * 50.0 / games as f64),
        format!("{first:.2} and {second:.2}"),
    ]);
}

fn table(name: &'static str, first: &str) -> Table {
    Table::new(
        name,
        &[
            first,
            "wins",
            "draws",
            "losses",
            "points",
            "ms a move, each side",
        ],
    )
}

pub(crate) fn run() {
    let mut table = table("solver-matches", "regrow against");
    row(&mut table, "hand-written", GAMES, || {
        [regrow(), handwritten()]
    });
    row(&mut table, "minimax", GAMES, || {
        [regrow(), minimax(option_sets()[0].1)]
    });
    table.publish();
}

/// Shorter matches that compare the minimax crate's options.
pub(crate) fn try_options() {
    let mut table = table("options", "minimax against hand-written, with");
    for (name, options) in option_sets() {
        row(&mut table, name, GAMES / 5, || {
            [minimax(options), handwritten()]
        });
    }
}
