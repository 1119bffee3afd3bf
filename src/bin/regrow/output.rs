//! Writing a result to standard output, or to a file that is never left half written.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::failure::{About, Failure};

#[derive(clap::Args)]
pub(crate) struct Output {
    /// Write to this file, which changes only if all goes well
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// The extension of the file's name, in lower case.
    pub(crate) fn extension(&self) -> Option<String> {
        let extension = self.output.as_ref()?.extension()?;
        Some(extension.to_str()?.to_ascii_lowercase())
    }

    pub(crate) fn write(&self, out: &mut impl Write, text: impl Display) -> Result<(), Failure> {
        match &self.output {
            Some(path) if path != "-" => replace(path, text).about(path.display()),
            _ => Ok(write!(out, "{text}")?),
        }
    }
}

/// Writes beside `path` and then renames, so that a failure leaves the old file as it was.
fn replace(path: &Path, text: impl Display) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write!(buffered, "{text}")?;
        buffered.flush()
    };
    let (path, permissions) = match fs::metadata(path) {
        // A device or a pipe cannot be replaced.
        Ok(old) if !old.is_file() => return fill(&File::create(path)?),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A symbolic link stays one.
        Ok(old) => (fs::canonicalize(path)?, Some(old.permissions())),
        Err(_) => (std::path::absolute(path)?, None),
    };
    let folder = path.parent().unwrap_or(&path);
    let new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    fill(new.as_file())?;
    new.persist(&path)?;
    Ok(())
}
