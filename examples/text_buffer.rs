//! A text buffer that edits by character offset, finds lines, and has marks that follow the text.
//!
//! `cargo run --example text_buffer [FILE]` also replays a gzipped editing trace, whose patches are
//! `[position, characters deleted, text inserted]`, and checks its `endContent`.

use std::error::Error;
use std::fs::File;

use regrow::ScapegoatTree;
use regrow::scapegoat::{IndexError, Summary};

/// The tree counts characters itself.
#[derive(Clone, Default)]
struct Extent {
    bytes: usize,
    newlines: usize,
}

impl Summary<char> for Extent {
    fn empty() -> Self {
        Self::default()
    }

    fn of(character: &char) -> Self {
        Self {
            bytes: character.len_utf8(),
            newlines: usize::from(*character == '\n'),
        }
    }

    fn combine(&self, next: &Self) -> Self {
        Self {
            bytes: self.bytes + next.bytes,
            newlines: self.newlines + next.newlines,
        }
    }
}

type Text = ScapegoatTree<char, Extent>;

fn splice(
    text: &mut Text,
    position: usize,
    deleted: usize,
    inserted: &str,
) -> Result<(), IndexError> {
    text.drain(position..position + deleted);
    for (index, character) in (position..).zip(inserted.chars()) {
        text.insert_at(index, character)?;
    }
    Ok(())
}

/// The byte offset at which a line starts. Lines count from 0.
fn line_start(text: &Text, line: usize) -> Option<usize> {
    let (_, before) = text.seek(|run| run.newlines >= line)?;
    Some(before.bytes + usize::from(line > 0))
}

fn replay(trace: File) -> Result<(), Box<dyn Error>> {
    let json = std::io::read_to_string(flate2::read::GzDecoder::new(trace))?;
    let trace: serde_json::Value = serde_json::from_str(&json)?;
    let mut text = Text::default();
    for transaction in trace["txns"].as_array().ok_or("the trace has no txns")? {
        let patches: Vec<(usize, usize, String)> =
            serde_json::from_value(transaction["patches"].clone())?;
        for (position, deleted, inserted) in patches {
            splice(&mut text, position, deleted, &inserted)?;
        }
    }
    let result = String::from_iter(&text);
    assert_eq!(trace["endContent"], result);
    assert_eq!(text.summary().bytes, result.len());
    println!("the trace gives its final text, {} characters", text.len());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut text: Text = "prune\nregrow\n".chars().collect();
    let mark = text.select(6).ok_or("the text is too short")?;

    splice(&mut text, 0, 5, "élaguer\nwait")?;
    let Extent { bytes, newlines } = text.prefix(mark).ok_or("the mark was deleted")?;
    println!(
        "the mark on {:?} is now at line {newlines}, byte {bytes}",
        text[mark]
    );
    assert_eq!((text.rank(mark), bytes, newlines), (Some(13), 14, 2));
    assert_eq!(line_start(&text, 2), Some(14));

    match std::env::args_os().nth(1) {
        Some(path) => replay(File::open(path)?),
        None => Ok(()),
    }
}
