//! `-o FILE`: the effect of the shell's `>`, without a half-written file where that can be avoided.

#[cfg(unix)]
mod unix;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::failure::{About, Failure};
#[cfg(unix)]
use unix::save;

#[derive(clap::Args)]
pub(crate) struct Output {
    /// Write to this file, once the result is ready
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// The extension of the file's name, in lower case.
    pub(crate) fn extension(&self) -> Option<String> {
        let extension = self.output.as_ref()?.extension()?;
        Some(extension.to_str()?.to_ascii_lowercase())
    }

    /// Writes a finished result: displaying `text` must be unable to fail.
    pub(crate) fn write(&self, out: &mut impl Write, text: impl Display) -> Result<(), Failure> {
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(write!(out, "{text}")?);
        };
        match save(path, &text) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            saved => saved.about(path.display()),
        }
    }
}

#[cfg(not(unix))]
fn save(path: &std::path::Path, text: &dyn Display) -> io::Result<()> {
    fill(&File::create(path)?, text)
}

fn fill(file: &File, text: &dyn Display) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    write!(buffered, "{text}")?;
    buffered.flush()
}
