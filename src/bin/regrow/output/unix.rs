//! Choosing among writing to an open stream, renaming a finished file into place, and overwriting.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use xattr::FileExt;

use super::fill;

pub(super) fn save(path: &Path, text: &dyn Display) -> io::Result<()> {
    let is_replaced = match fs::metadata(path) {
        Ok(old) => {
            if let Some(stream) = standard_stream(&old) {
                return fill(&stream, text);
            }
            match follow_links(path)? {
                _ if !old.is_file() => false,
                // Whoever opened the descriptor chose whether to keep what its file held.
                None => return fill(&File::options().append(true).open(path)?, text),
                Some(real) => {
                    // This fails where `>` would, although the folder may allow a rename.
                    let mut like_the_shell = File::options();
                    like_the_shell.write(true).create(true).truncate(false);
                    replace(&real, Some(&like_the_shell.open(path)?), text)?
                }
            }
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            !path.is_symlink() && replace(path, None, text)?
        }
        Err(error) => return Err(error),
    };
    if is_replaced {
        return Ok(());
    }
    fill(&File::create(path)?, text)
}

/// Standard output or standard error, if it is the file `target`. Opening that file anew would
/// truncate it, and lose the position that the shell's other commands share.
fn standard_stream(target: &Metadata) -> Option<File> {
    let is_target = |other: Metadata| (other.dev(), other.ino()) == (target.dev(), target.ino());
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(|stream| stream.try_clone_to_owned().ok().map(File::from))
        .find(|stream| stream.metadata().is_ok_and(is_target))
}

/// Where the symbolic links from `path` end, or `None` if that is an open file descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    while let Some(folder) = path.parent().map(fs::canonicalize).transpose()? {
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => break,
        }
    }
    Ok(Some(path))
}

/// Writes beside `path` and then renames, so that a failure leaves the `old` file as it was.
///
/// Returns false, with nothing changed, if the folder does not allow that, or if more than the
/// content would change.
fn replace(path: &Path, old: Option<&File>, text: &dyn Display) -> io::Result<bool> {
    let folder = path.parent().unwrap_or(path);
    let new = match tempfile::Builder::new().make_in(folder, |name| File::create_new(name)) {
        Ok(new) => new,
        // Overwriting would only lose the old content too.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded
            ) =>
        {
            return Err(error);
        }
        Err(_) => return Ok(false),
    };
    if old.is_some_and(|old| !matches!(imitate(&new, old), Ok(true))) {
        return Ok(false);
    }
    fill(new.as_file(), text)?;
    new.as_file().sync_all()?;
    // The rename fails if the file is a mount point, as one shared with a container is.
    Ok(new.persist(path).is_ok())
}

/// Gives `new` the permissions of `old`, and returns whether it can then take its place unnoticed.
fn imitate(new: &NamedTempFile, old: &File) -> io::Result<bool> {
    let traits = |file: &File| -> io::Result<_> {
        let facts = file.metadata()?;
        let owner = (facts.uid(), facts.gid());
        Ok((
            facts.nlink(),
            owner,
            facts.mode(),
            extended_attributes(file)?,
        ))
    };
    new.as_file()
        .set_permissions(old.metadata()?.permissions())?;
    Ok(traits(new.as_file())? == traits(old)?)
}

/// These hold access control lists and security labels, among other things.
fn extended_attributes(file: &File) -> io::Result<BTreeMap<OsString, Option<Vec<u8>>>> {
    match file.list_xattr() {
        Ok(names) => names
            .map(|name| file.get_xattr(&name).map(|value| (name, value)))
            .collect(),
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(BTreeMap::new()),
        Err(error) => Err(error),
    }
}
