//! `regrow play`: a person against the computer, on a game or on a file's tree.

mod board;
mod tree;

use std::io::{self, Write};
use std::time::Duration;
use std::{fmt, iter};

use regrow::Printable;
use regrow::game::Turn;
use regrow::game::games::Variant;

use crate::engine::{EngineArgs, seconds};
use crate::failure::{About, Failure};
use crate::input::{Input, Lines};
use crate::load::{BoardGame, FileOrGame, GameArgs};
use board::BoardMatch;
use tree::TreeMatch;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The side that you take
    #[arg(long, value_enum, ignore_case = true, default_value = "first")]
    side: Side,
    /// How long the computer may think about each move of a game [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    /// Whoever is to move
    First,
    /// Their opponent
    Second,
    /// The side that opens on an empty board
    X,
    /// The other one
    O,
}

/// A game in progress. It displays as its board.
trait Match: fmt::Display {
    /// `Max` for whoever was to move when the match began.
    fn turn(&self) -> Turn;

    /// What the `Max` and the `Min` player are called.
    fn sides(&self) -> [&'static str; 2];

    /// The final score for `Max`, once the game is over.
    fn outcome(&self) -> Option<i32>;

    /// The legal moves, as they are typed.
    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_>;

    /// Makes the move that was typed, and returns whether it is legal.
    fn play_typed(&mut self, typed: &str) -> bool;

    /// Makes the computer's move, and returns it.
    fn play_best(&mut self) -> Result<String, Failure>;
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let chosen = self.game.choose()?;
        let rules = match &chosen {
            FileOrGame::TicTacToe(game) => rules(game.variant()),
            _ => String::new(),
        };
        let mut game = match chosen {
            FileOrGame::File(Input::Standard) => {
                return Err(Failure::new(
                    "play reads your moves from standard input, so the game must be in a file",
                ));
            }
            FileOrGame::File(ref input) => {
                self.engine.refuse_for(input, self.time)?;
                Box::new(TreeMatch::new(self.game.tree(&chosen)?))
            }
            FileOrGame::TicTacToe(game) => self.board_match(game)?,
            FileOrGame::ConnectFour(game) => self.board_match(game)?,
            FileOrGame::Mnk(game) => self.board_match(game)?,
        };
        let person = match (self.side, game.sides()) {
            (Side::First, _) | (Side::X, ["X", _]) | (Side::O, ["O", _]) => Turn::Max,
            (Side::Second, _) | (Side::X, [_, "X"]) | (Side::O, [_, "O"]) => Turn::Min,
            _ => return Err("this game's sides are first and second").about("--side"),
        };
        converse(&mut *game, person, &rules, out)
    }

    fn board_match<G: BoardGame + 'static>(&self, game: G) -> Result<Box<dyn Match>, Failure> {
        self.game.refuse_max_nodes()?;
        let engine = self.engine.engine()?;
        let time = self.time.unwrap_or(Duration::from_secs(1));
        Ok(Box::new(BoardMatch::new(game, engine, time)))
    }
}

/// What the board does not show of a variant, as sentences that follow another.
fn rules(variant: Variant) -> String {
    match variant {
        Variant::Standard => String::new(),
        Variant::Misere => " A line of three loses.".into(),
        _ => {
            let weights = variant.weights();
            let rows = weights.as_chunks().0.iter();
            let rows: String = rows
                .map(|[a, b, c]| format!("\n{a:3} {b:3} {c:3}"))
                .collect();
            format!(" A line of three wins. On a full board, each side scores its squares:\n{rows}")
        }
    }
}

fn converse(
    game: &mut dyn Match,
    person: Turn,
    rules: &str,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (side, sign) = match person {
        Turn::Max => (game.sides()[0], 1),
        Turn::Min => (game.sides()[1], -1),
    };
    writeln!(out, "You play {side}.{rules}")?;
    let mut typing = Lines::new(io::stdin());
    loop {
        writeln!(out, "\n{game}\n")?;
        out.flush()?;
        if let Some(outcome) = game.outcome() {
            match i64::from(outcome) * sign {
                0 => writeln!(out, "It is a draw.")?,
                score @ 1.. => writeln!(out, "You win, with a score of {score}.")?,
                score => writeln!(out, "The computer wins, with a score of {}.", -score)?,
            }
            return Ok(());
        }
        if game.turn() != person {
            writeln!(out, "The computer plays {}.", game.play_best()?)?;
        } else if !take_turn(game, &mut typing, out)? {
            return Ok(writeln!(out, "\nThe game is left unfinished.")?);
        }
    }
}

/// Asks until the person makes a legal move, and returns false if they leave instead.
fn take_turn(
    game: &mut dyn Match,
    typing: &mut Lines,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    loop {
        write!(out, "Your move ")?;
        for (before, choice) in iter::once('(').chain(iter::repeat(' ')).zip(game.choices()) {
            write!(out, "{before}{choice}")?;
        }
        write!(out, "): ")?;
        out.flush()?;
        let Some(typed) = typing.next().about(Input::Standard)? else {
            return Ok(false);
        };
        match typed.as_str() {
            "" => {}
            _ if game.play_typed(&typed) => return Ok(true),
            "q" | "quit" => return Ok(false),
            _ => {
                let typed = Printable(format_args!("{typed:.20}"));
                writeln!(
                    out,
                    "\"{typed}\" is not a legal move. Try again, or type quit."
                )?;
            }
        }
    }
}
