//! The `regrow` command: it parses arguments, calls the library and prints.

mod boards;
mod commands;
mod engine;
mod failure;
mod input;
mod load;
mod memory;
mod output;
mod progress;

use std::io::{self, BufWriter};
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::Failure;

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
