//! `regrow play`: a person against the computer, on a game or on a file's tree.

mod board;
mod conversation;
mod tree;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use regrow::game::Player;
use regrow::game::games::Variant;

use crate::boards::BoardGame;
use crate::engine::{EngineArgs, seconds};
use crate::failure::{About, Failure, refuse_ignored};
use crate::input::Input;
use crate::load::{FileOrGame, GameArgs};
use board::BoardMatch;
use conversation::{Conversation, Match};
use tree::TreeMatch;

const EXAMPLES: &str = "\
At your turn, type a move, or hint, undo or quit.

Examples:
  regrow play misere --side second
  regrow play connect4 --size 5x4 --perfect";

#[derive(clap::Args)]
#[command(after_help = GameArgs::help(EXAMPLES))]
#[command(mut_arg("name", |name| name.help("One of the games below, or a file")))]
pub(crate) struct Args {
    /// The side that you take
    #[arg(long, value_enum, ignore_case = true, default_value = "first")]
    side: Side,
    /// How long the computer may think about each move of a game [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Have the computer prove each move of a game, however long that takes
    #[arg(long, conflicts_with = "time")]
    perfect: bool,
    /// The seed for a file's chance nodes, to repeat a match [default: a new one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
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

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let chosen = self.game.choose()?;
        let mut rules = match &chosen {
            FileOrGame::TicTacToe(game) => rules(game.variant()),
            _ => String::new(),
        };
        let mut has_chance = false;
        let mut game = match chosen {
            FileOrGame::File(Input::Standard) => {
                return Err(Failure::new(
                    "play reads your moves from standard input, so the game must be in a file",
                ));
            }
            FileOrGame::File(ref input) => {
                let thinking = [("--time", self.time.is_some()), ("--perfect", self.perfect)];
                self.engine.refuse_for(input, thinking)?;
                let tree = self.game.tree(&chosen)?;
                has_chance = tree.has_chance();
                Box::new(TreeMatch::new(tree))
            }
            FileOrGame::TicTacToe(game) => self.board_match(game)?,
            FileOrGame::ConnectFour(game) => self.board_match(game)?,
            FileOrGame::Mnk(game) => self.board_match(game)?,
        };
        let seed = (self.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        if has_chance {
            rules = format!(" Chance follows --seed {seed}.");
        } else {
            refuse_ignored([("--seed", self.seed.is_some())], "a game without chance")?;
        }
        let person = match (self.side, game.sides()) {
            (Side::First, _) | (Side::X, ["X", _]) | (Side::O, ["O", _]) => Player::First,
            (Side::Second, _) | (Side::X, [_, "X"]) | (Side::O, [_, "O"]) => Player::Second,
            _ => return Err("this game's sides are first and second").about("--side"),
        };
        Conversation::new(&mut *game, person, Pcg64::seed_from_u64(seed), out).run(&rules)
    }

    fn board_match<G: BoardGame>(&self, game: G) -> Result<Box<dyn Match>, Failure> {
        self.game.refuse_max_nodes()?;
        let engine = self.engine.engine()?;
        let time = (!self.perfect).then(|| self.time.unwrap_or(Duration::from_secs(1)));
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
