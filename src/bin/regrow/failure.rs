//! Why a command stopped, and telling the user.

use std::fmt::Display;
use std::io::{self, Write};

use regrow::Printable;

/// Why a command stopped.
pub(crate) enum Failure {
    /// Standard output refused a write. Every other I/O error names its file, as a `Message`.
    Output(io::Error),
    Message(String),
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// Writes one line to standard error. If that is closed too, there is nobody to tell.
    pub(crate) fn report(&self) {
        _ = match self {
            Self::Output(error) => writeln!(io::stderr(), "error: standard output: {error}"),
            Self::Message(message) => writeln!(io::stderr(), "error: {}", Printable(message)),
        };
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Says which file or option an error is about.
pub(crate) trait About<T> {
    fn about(self, subject: impl Display) -> Result<T, Failure>;
}

impl<T, E: Display> About<T> for Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T, Failure> {
        self.map_err(|error| Failure::new(format_args!("{subject}: {error}")))
    }
}
