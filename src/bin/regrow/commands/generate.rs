//! `regrow generate`: a game's tree, or a file's, in any format.

use std::io::Write;

use regrow::game::format::{WriteError, WriteFault};
use regrow::game::games::Variant;

use crate::failure::Failure;
use crate::load::{FileOrGame, GameArgs, check_working_memory};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to write [default: json or dot if -o ends in .json, .dot or .gv; else lines for
    /// tictactoe, misere and notie, and json for the rest]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw only this many moves deep (dot)
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Grey out the branches that alpha-beta prunes (dot)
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
        let mut tree = self.game.tree(&chosen)?;
        let text = match format {
            Format::Lines => tree.to_lines(),
            Format::Json => tree.to_json(),
            Format::Arrays => tree.to_json_arrays(),
            Format::Dot => {
                check_working_memory(&tree)?;
                tree.find_value();
                let graph = if self.alpha_beta {
                    tree.alpha_beta().dot()
                } else {
                    tree.dot()
                };
                let depth = self.depth.unwrap_or(usize::MAX);
                return self.output.write(out, graph.max_depth(depth));
            }
        };
        self.output.write(out, text.map_err(advise)?)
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
        WriteFault::OutOfMemory => return Failure::new(error.fault),
        WriteFault::Depth => "lines",
        _ => "json",
    };
    Failure::new(format_args!("{error} (--format {format})"))
}
