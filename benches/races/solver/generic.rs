//! Against the minimax crate, on one thread, with the same rules and hooks on both sides.
//!
//! That crate knows only win, draw and loss, has no hook for bounds, and replays stored moves,
//! which rules out symmetry. So [`Shared`] takes those three away from our side too. Both sides get
//! the keys, the forced moves, the move order and the heuristic, and both seek the quickest win.

use std::marker::PhantomData;
use std::time::Duration;

use arrayvec::ArrayVec;
use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy, Winner};
use regrow::game::games::{Column, ConnectFour, Mnk, Square};
use regrow::game::solver::{Limits, Solver};
use regrow::game::{Game, Key, Player};

use crate::noise::Noise;
use crate::{Agreed, BUDGET, draw, milliseconds, ours, time_answers, value};
use support::{Table, race, wanted};

/// Both sides count a win as this many parts, and a guess in whole parts.
const PARTS: i16 = 256;

/// A game with only the hooks that both solvers can use.
#[derive(Clone)]
struct Shared<G>(G);

impl<G: Game> Game for Shared<G> {
    type Move = G::Move;

    fn turn(&self) -> Player {
        self.0.turn()
    }
    fn outcome(&self) -> Option<i32> {
        self.0.outcome().map(i32::signum)
    }
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.moves()
    }
    #[inline(always)]
    fn play(&mut self, chosen: G::Move) {
        self.0.play(chosen);
    }
    fn key(&self) -> Option<Key> {
        self.0.key()
    }
    fn candidates(&self) -> impl Iterator<Item = G::Move> {
        self.0.candidates()
    }
    #[inline(always)]
    fn priority(&self, candidate: G::Move) -> i32 {
        self.0.priority(candidate)
    }
    fn heuristic(&self) -> f32 {
        self.0.heuristic()
    }
}

/// A game on the minimax crate's traits. Without `guesses`, which a solve does not need, it saves
/// the heuristic's time.
struct Peer<G> {
    guesses: bool,
    game: PhantomData<G>,
}

impl<G: Game<Move: Numbered>> minimax::Game for Peer<G> {
    type S = G;
    type M = G::Move;

    fn generate_moves(game: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(game);
        if winner.is_none() {
            let ranked = game
                .candidates()
                .map(|legal| (!game.priority(legal), legal));
            let mut ranked: ArrayVec<_, 64> = ranked.collect();
            ranked.sort_by_key(|&(rank, _)| rank);
            moves.extend(ranked.iter().map(|&(_, legal)| legal));
        }
        winner
    }

    fn apply(game: &mut G, chosen: G::Move) -> Option<G> {
        Some(game.after(chosen))
    }

    fn get_winner(game: &G) -> Option<Winner> {
        game.outcome().map(|score| match score {
            ..0 => Winner::PlayerJustMoved,
            0 => Winner::Draw,
            1.. => Winner::PlayerToMove,
        })
    }

    fn zobrist_hash(game: &G) -> u64 {
        let Some(Key::Unique(key)) = game.key() else {
            unreachable!("all these games have unique keys");
        };
        // It indexes by the low half and checks only the high half, so both must be well mixed.
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(mix(key as u64 ^ mix(mix((key >> 64) as u64))));
        hash ^ hash >> 32
    }

    fn table_index(chosen: G::Move) -> u16 {
        chosen.number()
    }

    fn max_table_index() -> u16 {
        63
    }
}

impl<G: Game<Move: Numbered>> minimax::Evaluator for Peer<G> {
    type G = Self;

    fn evaluate(&self, game: &G) -> i16 {
        if self.guesses {
            (game.heuristic() * f32::from(PARTS)) as i16
        } else {
            0
        }
    }
}

/// A move that can index the minimax crate's countermove tables.
trait Numbered: Copy + Eq {
    fn number(self) -> u16;
}

impl Numbered for u8 {
    fn number(self) -> u16 {
        self.into()
    }
}

impl Numbered for Column {
    fn number(self) -> u16 {
        self.index() as u16
    }
}

impl Numbered for Square {
    fn number(self) -> u16 {
        (8 * self.row() + self.column()) as u16
    }
}

type Tweak = (&'static str, fn(IterativeOptions) -> IterativeOptions);

/// Its options that leave the answer as it is, in groups of alternatives.
const TWEAKS: [&[Tweak]; 6] = [
    &[("double step", |o| o.with_double_step_increment())],
    &[
        ("MTD(f)", |o| o.with_mtdf()),
        ("aspiration", |o| o.with_aspiration_window(8)),
        ("full window", |o| o.with_null_window_search(false)),
    ],
    &[
        ("8 MiB", |o| o.with_table_byte_size(8 << 20)),
        ("1 MiB", |o| o.with_table_byte_size(1 << 20)),
    ],
    // Its other strategy, which prefers depth, can lose the root's entry and then panics.
    &[("always replace", |o| {
        o.with_replacement_strategy(Replacement::Always)
    })],
    &[("countermoves", |o| o.with_countermoves())],
    &[("history", |o| o.with_countermove_history())],
];

/// Takes from each group in turn the tweak that shortens `time` most, if any does.
fn best_options(time: impl Fn(IterativeOptions) -> Duration) -> (IterativeOptions, String) {
    let mut best = IterativeOptions::new().with_table_byte_size(64 << 20);
    let (mut shortest, mut names) = (time(best), Vec::new());
    for group in TWEAKS {
        let trials = group
            .iter()
            .map(|&(name, tweak)| (time(tweak(best)), name, tweak));
        let (elapsed, name, tweak) = trials.min_by_key(|&(elapsed, ..)| elapsed).unwrap();
        if elapsed < shortest {
            (best, shortest) = (tweak(best), elapsed);
            names.push(name);
        }
    }
    (best, names.join(", "))
}

#[derive(Clone, Copy)]
enum Task {
    /// Win, draw or loss, in a game with at most this many moves left.
    Solve(u8),
    /// The value this many moves ahead.
    Look(u8),
}

pub(crate) fn run() {
    let header = ["task", "minimax", "its best options", "regrow", "ratio"];
    let mut table = Table::new("solver-minimax", &header);
    let standard = |count, stones| drawn(&ConnectFour::default(), count, stones);
    let connect_four = [
        (
            "5x5 solved",
            vec![ConnectFour::new(5, 5).unwrap()],
            Task::Solve(25),
        ),
        (
            "7x6 middle games solved",
            standard(100, 18),
            Task::Solve(24),
        ),
        ("7x6 to depth 9", standard(400, 8), Task::Look(9)),
        ("7x6 to depth 14", standard(50, 4), Task::Look(14)),
    ];
    for (name, games, task) in connect_four {
        row(&mut table, &format!("Connect Four {name}"), &games, task);
    }
    let empty = |width, height, k| Mnk::new(width, height, k).unwrap();
    let mnk = [
        ("5,4,4 solved", vec![empty(5, 4, 4)], Task::Solve(20)),
        (
            "7,7,5 to depth 6",
            drawn(&empty(7, 7, 5), 8, 4),
            Task::Look(6),
        ),
    ];
    for (name, games, task) in mnk {
        row(&mut table, &format!("m,n,k {name}"), &games, task);
    }
    for (count, depth) in [(5000, 2), (10, 8)] {
        let name = format!("random guesses to depth {depth}");
        row(&mut table, &name, &Noise::several(count), Task::Look(depth));
    }
    table.publish();
}

fn drawn<G: Game>(start: &G, count: usize, moves: usize) -> Vec<G> {
    let drawn = draw(start, count, moves..=moves);
    drawn.into_iter().map(|(game, _)| game).collect()
}

fn row<G: Game<Move: Numbered> + Sync>(table: &mut Table, name: &str, games: &[G], task: Task) {
    if !wanted(&format!("minimax {name}")) {
        return;
    }
    let games: Vec<_> = games.iter().cloned().map(Shared).collect();
    let agreed = Agreed::new();
    let (Task::Solve(depth) | Task::Look(depth)) = task;
    let guesses = matches!(task, Task::Look(_));
    let theirs = |options| {
        let game = PhantomData;
        let mut peer = IterativeSearch::new(Peer { guesses, game }, options);
        peer.set_max_depth(depth);
        time_answers(&games, &agreed, |game| {
            peer.choose_move(game);
            peer.root_value().clamp(-PARTS, PARTS).into()
        })
    };
    let mut ours = ours(
        1,
        &games,
        &agreed,
        |solver: &mut Solver<_>, game| match task {
            Task::Solve(_) => value(solver, game) * i32::from(PARTS),
            Task::Look(_) => {
                let answer = solver.search(game, Limits::new().depth(depth)).unwrap();
                (answer.result.value * f64::from(PARTS)) as i32
            }
        },
    );
    let (options, names) = best_options(theirs);
    let [theirs, ours] = race(BUDGET, [&mut || theirs(options), &mut ours]);
    let ratio = format!("{:.1}x", theirs / ours);
    table.row([
        name.to_string(),
        milliseconds(theirs),
        names,
        milliseconds(ours),
        ratio,
    ]);
}
