//! Files and standard input, as UTF-8 streams and as lines of bounded length.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{About, Failure};

/// Of a longer line, only this much is looked at. No valid one comes near it.
const KEPT_LINE_BYTES: u64 = 1 << 17;

/// A line longer than this is taken to be endless.
const MAX_LINE_BYTES: u64 = 1 << 26;

/// A file to read, or standard input for `-`.
#[derive(Clone, PartialEq)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
}

impl Input {
    /// The text as UTF-8. Windows PowerShell saves a command's output as UTF-16.
    pub(crate) fn open(&self) -> Result<impl Read + use<>, Failure> {
        let bytes: Box<dyn Read> = match self {
            Self::Standard => Box::new(io::stdin().lock()),
            Self::File(path) => Box::new(File::open(path).about(self)?),
        };
        Ok(DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(bytes))
    }
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::Standard
        } else {
            Self::File(argument.into())
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The next line without the space around it, or `None` at the end of the input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let len = input.take(KEPT_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if len == KEPT_LINE_BYTES && !line.ends_with(b"\n") {
        let mut rest = input.take(MAX_LINE_BYTES - len);
        rest.skip_until(b'\n')?;
        if rest.limit() == 0 {
            let message = format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20);
            return Err(io::Error::other(message));
        }
        // The part that is kept must not pass for the whole.
        line.extend_from_slice(b"...");
    }
    let line = String::from_utf8_lossy(&line);
    Ok((len > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
