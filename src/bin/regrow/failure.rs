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

    /// Writes one line to standard error.
    pub(crate) fn report(&self) -> io::Result<()> {
        let line = match self {
            Self::Output(error) => format!("error: standard output: {error}\n"),
            Self::Message(message) => format!("error: {}\n", Printable(message)),
        };
        // Standard error has no buffer, so each piece would take a system call.
        io::stderr().write_all(line.as_bytes())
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

/// Refuses the first of `options` that was given, since `subject` would ignore it.
pub(crate) fn refuse_ignored<'a>(
    options: impl IntoIterator<Item = (&'a str, bool)>,
    subject: impl Display,
) -> Result<(), Failure> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((option, _)) => Err(Failure::Message(format!(
            "{option} does not apply to {subject}"
        ))),
        None => Ok(()),
    }
}
