//! Shows what takes the space in a folder, largest first.
//!
//! `cargo run --example du -- [FOLDER] [DEPTH]`
//!
//! Sizes are the lengths of files. Symbolic links are not followed.

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fmt, fs};

use regrow::Printable;
use regrow::tree::{Event, Tree};

/// A folder lists this many of its entries, and sums up the rest.
const SHOWN: usize = 8;

struct Entry {
    name: String,
    bytes: u64,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = self.bytes.max(1).ilog(1024);
        let amount = self.bytes as f64 / 1024_f64.powi(power as i32);
        let (unit, decimals) = (UNITS[power as usize], usize::from(power > 0));
        write!(f, "{} ({amount:.decimals$} {unit})", self.name)
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("du: {}", Printable(error));
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut args = env::args_os().skip(1);
    let folder = PathBuf::from(args.next().unwrap_or_else(|| ".".into()));
    let depth = args
        .next()
        .map_or(Ok(2), |depth| depth.to_string_lossy().parse());
    let depth = depth.map_err(|_| "DEPTH must be a whole number; usage: du [FOLDER] [DEPTH]")?;

    let mut tree = scan(&folder)?;
    tree.fold_mut(tree.root(), |_, entry, inside| {
        entry.bytes += inside.sum::<u64>();
        entry.bytes
    });
    keep_largest(&mut tree)?;

    let outline = tree.outline(tree.root(), |_, entry| entry).max_depth(depth);
    match write!(io::stdout(), "{outline}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Reads a folder into a tree. What cannot be read inside it is reported and left out.
fn scan(folder: &Path) -> Result<Tree<Entry>, Box<dyn Error>> {
    let name = folder.display().to_string();
    let mut tree = Tree::new(Entry { name, bytes: 0 });
    let mut unread = vec![(tree.root(), folder.to_owned())];
    while let Some((parent, path)) = unread.pop() {
        let describe = |error| format!("cannot read {}: {error}", path.display());
        let items = match fs::read_dir(&path) {
            Ok(items) => items,
            Err(error) if parent == tree.root() => return Err(describe(error).into()),
            Err(error) => {
                eprintln!("du: {}", Printable(describe(error)));
                continue;
            }
        };
        for item in items {
            match item.and_then(|item| Ok((item.metadata()?, item))) {
                Ok((metadata, item)) => {
                    let name = item.file_name().display().to_string();
                    let bytes = if metadata.is_dir() { 0 } else { metadata.len() };
                    let id = tree.append(parent, Entry { name, bytes })?;
                    unread.extend(metadata.is_dir().then(|| (id, item.path())));
                }
                Err(error) => eprintln!("du: {}", Printable(describe(error))),
            }
        }
    }
    Ok(tree)
}

/// Sorts each folder by size, and replaces its smaller entries with their sum.
fn keep_largest(tree: &mut Tree<Entry>) -> Result<(), Box<dyn Error>> {
    let mut walker = tree.walker(tree.root());
    while let Some(event) = walker.next(tree) {
        let Event::Open(folder) = event else { continue };
        tree.sort_children_by(folder, |a, b| {
            (Reverse(a.bytes), &a.name).cmp(&(Reverse(b.bytes), &b.name))
        })?;
        let rest: Vec<_> = tree.children(folder).skip(SHOWN).collect();
        if rest.len() > 1 {
            let (name, mut bytes) = (format!("{} more", rest.len()), 0);
            for id in rest {
                bytes += tree.remove_subtree(id)?.bytes;
            }
            tree.append(folder, Entry { name, bytes })?;
        }
    }
    Ok(())
}
