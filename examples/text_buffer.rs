//! A rope: a text buffer in chunks that edits by character offset, finds lines, and has marks that
//! follow the text.
//!
//! `cargo run --example text_buffer [FILE]` also replays a gzipped editing trace, whose patches are
//! `[position, characters deleted, text inserted]`, and checks its `endContent`.

use std::error::Error;
use std::path::Path;

use regrow::scapegoat::Summary;
use regrow::{NodeId, ScapegoatTree};

/// A chunk that grows past this many bytes is cut up.
const LONGEST_CHUNK: usize = 1024;

/// The size of a stretch of text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Extent {
    chars: u32,
    bytes: u32,
    newlines: u32,
}

impl Extent {
    fn measure(text: &str) -> Self {
        Self {
            chars: text.chars().count() as u32,
            bytes: text.len() as u32,
            newlines: text.bytes().filter(|&byte| byte == b'\n').count() as u32,
        }
    }

    fn without(self, part: Self) -> Self {
        Self {
            chars: self.chars - part.chars,
            bytes: self.bytes - part.bytes,
            newlines: self.newlines - part.newlines,
        }
    }
}

/// Some text that knows its extent, so that a keystroke measures only itself. An empty one is a mark.
#[derive(Default)]
struct Chunk {
    text: String,
    extent: Extent,
}

impl Summary<Chunk> for Extent {
    fn empty() -> Self {
        Self::default()
    }

    fn of(chunk: &Chunk) -> Self {
        chunk.extent
    }

    fn combine(&self, next: &Self) -> Self {
        Self {
            chars: self.chars + next.chars,
            bytes: self.bytes + next.bytes,
            newlines: self.newlines + next.newlines,
        }
    }

    /// Optional. It spares each keystroke from adding up the neighbouring chunks again.
    fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
        Some(self.without(*removed).combine(added))
    }
}

impl Chunk {
    fn byte_offset(&self, chars: u32) -> usize {
        if self.extent.chars == self.extent.bytes {
            return chars as usize;
        }
        let start = self.text.char_indices().nth(chars as usize);
        start.map_or(self.text.len(), |(offset, _)| offset)
    }

    fn insert(&mut self, at: u32, text: &str) {
        self.text.insert_str(self.byte_offset(at), text);
        self.extent = self.extent.combine(&Extent::measure(text));
    }

    /// Deletes up to `count` characters, and returns how many there were.
    fn delete(&mut self, at: u32, count: u32) -> u32 {
        let end = self.extent.chars.min(at + count);
        let bytes = self.byte_offset(at)..self.byte_offset(end);
        let deleted = Extent::measure(self.text.drain(bytes).as_str());
        self.extent = self.extent.without(deleted);
        deleted.chars
    }

    fn split_off(&mut self, at: u32) -> Self {
        let text = self.text.split_off(self.byte_offset(at));
        let extent = Extent::measure(&text);
        self.extent = self.extent.without(extent);
        Self { text, extent }
    }
}

/// A text of up to 4 GiB. Positions count characters, and one past the end panics.
#[derive(Default)]
pub(crate) struct Buffer(ScapegoatTree<Chunk, Extent>);

impl Buffer {
    /// The chunk that holds the character at `position`, and that character's offset in it.
    fn locate(&self, position: u32) -> (NodeId, u32) {
        let found = self.0.seek(|extent| extent.chars > position);
        let (id, before) = found.expect("the position is in the text");
        (id, position - before.chars)
    }

    fn edit<R>(&mut self, id: NodeId, change: impl FnOnce(&mut Chunk) -> R) -> R {
        self.0.update(id, change).expect("the id is live")
    }

    /// Cuts a chunk in two, `at` characters in.
    fn split(&mut self, id: NodeId, at: u32) {
        let tail = self.edit(id, |chunk| chunk.split_off(at));
        self.0.insert_after(id, tail).expect("the id is live");
    }

    pub(crate) fn insert(&mut self, position: u32, text: &str) {
        if text.is_empty() {
            return;
        }
        let (id, at) = match position.checked_sub(1) {
            Some(previous) => {
                let (id, at) = self.locate(previous);
                (id, at + 1)
            }
            None => match self.0.first().filter(|&id| !self.0[id].text.is_empty()) {
                Some(first) => (first, 0),
                None => (self.0.push_front(Chunk::default()), 0),
            },
        };
        self.edit(id, |chunk| chunk.insert(at, text));
        if self.0[id].text.len() > LONGEST_CHUNK {
            self.cut_up(id);
        }
    }

    /// Halves a chunk, and then each half, until all are short enough.
    fn cut_up(&mut self, id: NodeId) {
        if self.0[id].text.len() <= LONGEST_CHUNK {
            return self.edit(id, |chunk| chunk.text.shrink_to_fit());
        }
        self.split(id, self.0[id].extent.chars / 2);
        self.cut_up(self.0.next(id).expect("the second half follows"));
        self.cut_up(id);
    }

    pub(crate) fn delete(&mut self, position: u32, mut count: u32) {
        while count > 0 {
            let (id, at) = self.locate(position);
            count -= self.edit(id, |chunk| chunk.delete(at, count));
            if self.0[id].text.is_empty() {
                self.0.remove(id);
            }
        }
    }

    /// Sets a mark before the character at `position`. No edit removes it.
    fn mark(&mut self, position: u32) -> NodeId {
        let (id, at) = self.locate(position);
        let mark = if at == 0 {
            self.0.insert_before(id, Chunk::default())
        } else {
            self.split(id, at);
            self.0.insert_after(id, Chunk::default())
        };
        mark.expect("the id is live")
    }

    /// The extent of the text before a mark.
    fn before(&self, mark: NodeId) -> Option<Extent> {
        self.0.prefix(mark)
    }

    /// The byte offset at which a line starts. Lines count from 0.
    fn line_start(&self, line: u32) -> Option<usize> {
        let Some(previous) = line.checked_sub(1) else {
            return Some(0);
        };
        let (id, before) = self.0.seek(|extent| extent.newlines > previous)?;
        let mut newlines = self.0[id].text.match_indices('\n');
        let (offset, _) = newlines.nth((previous - before.newlines) as usize)?;
        Some(before.bytes as usize + offset + 1)
    }

    pub(crate) fn text(&self) -> String {
        self.0.iter().map(|chunk| chunk.text.as_str()).collect()
    }
}

/// A position, the number of characters deleted there, and the text inserted.
pub(crate) type Patch = (u32, u32, String);

/// A trace's patches, and the text that they should give.
pub(crate) fn read_trace(path: &Path) -> Result<(Vec<Patch>, String), Box<dyn Error>> {
    let json = std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(path)?))?;
    let mut trace: serde_json::Value = serde_json::from_str(&json)?;
    let mut patches = Vec::new();
    for transaction in trace["txns"].as_array().ok_or("the trace has no txns")? {
        let more: Vec<Patch> = serde_json::from_value(transaction["patches"].clone())?;
        patches.extend(more);
    }
    Ok((patches, serde_json::from_value(trace["endContent"].take())?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut buffer = Buffer::default();
    buffer.insert(0, &"prune\nregrow\n".repeat(1000));
    let mark = buffer.mark(6);
    buffer.delete(0, 5);
    buffer.insert(0, "élaguer\nwait");

    let before = buffer.before(mark).ok_or("the mark is gone")?;
    println!("the mark now has {before:?} before it");
    assert_eq!((before.chars, before.bytes, before.newlines), (13, 14, 2));
    assert_eq!(buffer.line_start(2), Some(14));
    assert_eq!(buffer.line_start(1001), Some(8 + 500 * 13));

    if let Some(path) = std::env::args_os().nth(1) {
        let (patches, expected) = read_trace(path.as_ref())?;
        let mut buffer = Buffer::default();
        for (position, deleted, inserted) in &patches {
            buffer.delete(*position, *deleted);
            buffer.insert(*position, inserted);
        }
        assert_eq!(buffer.text(), expected);
        println!("{} patches give the trace's final text", patches.len());
    }
    Ok(())
}
