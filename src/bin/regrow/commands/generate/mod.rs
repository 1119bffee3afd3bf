//! `regrow generate`: a game's tree, or a file's, in any format.

mod picture;

use std::io::Write;
use std::mem::ManuallyDrop;
use std::time::Duration;

use regrow::game::format::{Reader, WriteError, WriteFault};
use regrow::game::games::Variant;

use crate::engine::seconds;
use crate::failure::Failure;
use crate::load::{ExactTree, FileOrGame, GameArgs};
use crate::output::Output;
use picture::Picture;

const EXAMPLES: &str = "\
Examples:
  regrow generate misere -o misere.txt
  regrow generate tictactoe --board XOX_O_OX_ --format dot --alpha-beta -o tree.dot";

#[derive(clap::Args)]
#[command(after_help = GameArgs::help(EXAMPLES))]
pub(crate) struct Args {
    /// What to write [default: json or dot if -o ends in .json, .dot or .gv; else lines for
    /// tictactoe, misere and notie, and json for the rest]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw only this many moves deep (dot)
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// How long the solver may seek the values of a game that --depth cuts short [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(requires = "depth")]
    time: Option<Duration>,
    /// Show what alpha-beta learns at each node, and grey out what it prunes (dot)
    #[arg(long)]
    alpha_beta: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One node a line
    Lines,
    /// JSON objects with names
    Json,
    /// JSON as bare nested arrays
    Arrays,
    /// A Graphviz graph, with values and best moves
    Dot,
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let chosen = self.game.choose()?;
        let format = self.format.unwrap_or_else(|| self.default_format(&chosen));
        if format != Format::Dot && (self.depth.is_some() || self.alpha_beta) {
            return Err(Failure::new("--depth and --alpha-beta need --format dot"));
        }
        let write = match format {
            Format::Lines => ExactTree::to_lines,
            Format::Json => ExactTree::to_json,
            Format::Arrays => ExactTree::to_json_arrays,
            Format::Dot => return self.output.write(out, self.draw(&chosen)?),
        };
        // The process is about to end, which frees a large tree more quickly than dropping it.
        let tree = ManuallyDrop::new(self.game.tree(&chosen)?);
        self.output.write(out, write(&tree).map_err(advise)?)
    }

    fn draw(&self, chosen: &FileOrGame) -> Result<String, Failure> {
        let picture = Picture {
            depth: self.depth.unwrap_or(usize::MAX),
            alpha_beta: self.alpha_beta,
        };
        let time = self.time.unwrap_or(Duration::from_secs(2));
        match chosen {
            FileOrGame::File(input) if self.time.is_some() => Err(Failure::new(format_args!(
                "--time does not apply to {input}: a file is solved as it is read"
            ))),
            FileOrGame::File(_) if self.alpha_beta => picture.of_file(&self.game.tree(chosen)?),
            FileOrGame::File(input) => {
                // One more level shows which of the last nodes drawn are not leaves.
                let top = Reader::new().keep_depth(picture.depth.saturating_add(1));
                picture.of_file(&self.game.read(input, top)?)
            }
            FileOrGame::TicTacToe(game) => picture.of_game(game, &self.game, time),
            FileOrGame::ConnectFour(game) => picture.of_game(game, &self.game, time),
            FileOrGame::Mnk(game) => picture.of_game(game, &self.game, time),
        }
    }

    fn default_format(&self, chosen: &FileOrGame) -> Format {
        match (self.output.extension().as_deref(), chosen) {
            (Some("json"), _) => Format::Json,
            (Some("dot" | "gv"), _) => Format::Dot,
            (_, FileOrGame::TicTacToe(game))
                if !matches!(game.variant(), Variant::Arbitrary(_)) =>
            {
                Format::Lines
            }
            _ => Format::Json,
        }
    }
}

fn advise(error: WriteError) -> Failure {
    let format = match error.fault {
        WriteFault::Depth => "lines",
        _ => "json",
    };
    Failure::new(format_args!("{error} (--format {format})"))
}
