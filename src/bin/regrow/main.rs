//! The `regrow` command: it parses arguments, calls the library and prints.

mod connect4;
mod engine;
mod expect;
mod failure;
mod generate;
mod input;
mod output;
mod play;
mod report;
mod solve;
mod spinner;
mod subject;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

/// Solves, generates and plays two-player games.
#[derive(Parser)]
#[command(name = "regrow", version)]
enum Command {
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
    fn run(self, out: &mut impl Write) -> Result<(), Failure> {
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

fn main() -> ExitCode {
    match Command::parse().run(&mut BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has all that they want.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // If standard error is closed too, there is nobody to tell.
            _ = failure.report();
            ExitCode::FAILURE
        }
    }
}
