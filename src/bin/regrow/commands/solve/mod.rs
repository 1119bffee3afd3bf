//! `regrow solve`: minimax on a file, or the solver on a game.

mod game;
mod report;
mod tree;

use std::io::Write;
use std::mem::ManuallyDrop;
use std::time::Duration;

use regrow::game::Rational;
use regrow::game::format::Reader;
use regrow::game::solver::Limits;

use crate::boards::BoardGame;
use crate::engine::{EngineArgs, seconds};
use crate::failure::Failure;
use crate::load::{ExactTree, FileOrGame, GameArgs};
use crate::progress::Spinner;
use report::Report;

const EXAMPLES: &str = "\
Examples:
  regrow solve tictactoe --board XX_OO_X__ --line
  echo '[[3,12,8],[2,4,6],[14,5,2]]' | regrow solve - --alpha-beta --trace";

#[derive(clap::Args)]
#[command(after_help = GameArgs::help(EXAMPLES))]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also show best play, to the end of the game or to a chance node
    #[arg(long)]
    line: bool,
    /// Also show which leaves of the tree alpha-beta reads
    #[arg(long)]
    alpha_beta: bool,
    /// Show each step of --alpha-beta, with α and β
    #[arg(long, requires = "alpha_beta")]
    trace: bool,
    /// Also show the expected cost of deciding at random whether the value is at least T
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at_least: Option<Rational>,
    /// Find only this, which is quicker than each move's value
    #[arg(long, value_name = "WHAT", value_enum, conflicts_with = "line")]
    only: Option<Only>,
    /// Stop searching a game after this long, and show the best move so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["line", "only"])]
    time: Option<Duration>,
    /// Search a game only this many moves ahead, counting both sides'
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    #[arg(conflicts_with_all = ["line", "only"])]
    depth: Option<u8>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Only {
    /// The value and the best move
    Value,
    /// Who wins
    Winner,
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let chosen = self.game.choose()?;
        // The process is about to end, which frees a large tree more quickly than dropping it.
        let tree = ManuallyDrop::new(self.load(&chosen)?);
        let mut report = match &chosen {
            FileOrGame::File(_) => tree::report(&tree, self.line),
            FileOrGame::TicTacToe(game) => self.solve_game(game)?,
            FileOrGame::ConnectFour(game) => self.solve_game(game)?,
            FileOrGame::Mnk(game) => self.solve_game(game)?,
        };
        if self.only == Some(Only::Winner) {
            (report.value, report.best_move) = (None, None);
        }
        if self.only.is_some() {
            report.moves = None;
        }
        if self.alpha_beta {
            report.alpha_beta = Some(tree::pruning(&tree, self.trace)?);
        }
        if let Some(threshold) = &self.at_least {
            report.at_least = Some(tree::at_least(&tree, threshold)?);
        }
        if self.json {
            serde_json::to_writer(&mut *out, &report).map_err(std::io::Error::from)?;
            writeln!(out)?;
        } else {
            write!(out, "{report}")?;
        }
        Ok(())
    }

    /// As much of the tree as the options need, which for a game may be nothing.
    fn load(&self, chosen: &FileOrGame) -> Result<ExactTree, Failure> {
        if let FileOrGame::File(input) = chosen {
            let limits = [
                ("--time", self.time.is_some()),
                ("--depth", self.depth.is_some()),
            ];
            self.engine.refuse_for(input, limits)?;
        }
        match chosen {
            _ if self.alpha_beta || self.at_least.is_some() => self.game.tree(chosen),
            // The rest of the file is solved as it streams past.
            FileOrGame::File(input) if self.line => {
                self.game.read(input, Reader::new().keep_best_line())
            }
            FileOrGame::File(input) => self.game.read(input, Reader::new().keep_depth(1)),
            _ => {
                self.game.refuse_max_nodes()?;
                Ok(ExactTree::with_root("", Default::default()))
            }
        }
    }

    fn limits(&self) -> Option<Limits<'static>> {
        let limits = self.depth.map(|depth| Limits::new().depth(depth));
        (self.time.map(|time| limits.unwrap_or_default().time(time))).or(limits)
    }

    fn solve_game<'a, G: BoardGame>(&self, position: &G) -> Result<Report<'a>, Failure> {
        let mut engine = self.engine.engine()?;
        engine.run(Spinner::start(), |solver| {
            match (self.limits(), self.only) {
                (Some(limits), _) => game::estimate(solver, position, limits),
                (None, Some(Only::Winner)) => game::winner(solver, position),
                (None, Some(Only::Value)) => game::value(solver, position),
                (None, None) => game::every_move(solver, position, self.line),
            }
        })
    }
}
