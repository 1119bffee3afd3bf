//! The commands, one module each.

mod connect4;
mod expect;
mod generate;
mod play;
mod solve;

use std::io::Write;

use crate::failure::Failure;

const EXAMPLES: &str = "\
The games are tictactoe, misere, notie, arbitrary, connect4 and mnk. A file holds a tree as JSON, as
Python's lists and tuples, or as one node a line. `regrow solve --help` describes them.

Examples:
  regrow solve misere
  echo '[[3,5],[2,9]]' | regrow solve -";

/// Solves, generates and plays two-player games.
#[derive(clap::Parser)]
#[command(name = "regrow", version, after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Show a game's value, who wins, and each move's value
    Solve(solve::Args),
    /// Write a game's tree, or convert a file to another format
    Generate(generate::Args),
    /// Print the exact number of leaves that randomized evaluation is expected to read
    Expect(expect::Args),
    /// Write the input that costs `expect` the most
    WorstCase(expect::WorstCaseArgs),
    /// Play against the computer
    Play(play::Args),
    /// Score Connect Four positions, one string of moves a line
    Connect4(connect4::Args),
}

impl Command {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Solve(args) => args.run(out),
            Self::Generate(args) => args.run(out),
            Self::Expect(args) => args.run(out),
            Self::WorstCase(args) => args.run(out),
            Self::Play(args) => args.run(out),
            Self::Connect4(args) => args.run(out),
        }?;
        Ok(out.flush()?)
    }
}
