//! [`Reader`]: the limits on reading, and telling the formats apart.

#[cfg(feature = "std")]
use alloc::vec::Vec;

use super::ReadError;
use super::read_lines::LineParser;
use crate::NodeId;
use crate::game::{GameNode, GameTree};

/// Reads game trees under chosen limits.
///
/// With [`keep_depth`](Self::keep_depth) it solves a tree as it reads, and holds only the top:
///
/// ```
/// use regrow::game::format::Reader;
///
/// let text = "200\n200left\n014\n01d\n200right\n013\n015";
/// let mut top = Reader::new().keep_depth(1).parse_lines(text)?;
/// assert_eq!(top.find_value(), 3);
/// assert_eq!(top.to_string(), "max 3\n├── left: 3\n└── right: 2\n");
/// # Ok::<(), regrow::game::format::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    pub(super) node_limit: usize,
    pub(super) keep_depth: usize,
}

impl Reader {
    /// A reader that keeps the whole tree, up to [`GameTree::DEFAULT_NODE_LIMIT`] nodes.
    pub const fn new() -> Self {
        Self {
            node_limit: GameTree::DEFAULT_NODE_LIMIT,
            keep_depth: usize::MAX,
        }
    }

    /// Refuses to keep more nodes than this, or to follow a line of play that has more.
    pub const fn node_limit(self, node_limit: usize) -> Self {
        Self { node_limit, ..self }
    }

    /// Keeps only the nodes within `keep_depth` moves of the root. Those at that depth become
    /// leaves with their minimax values, so every kept node solves as in the whole tree.
    ///
    /// The rest is checked as strictly, but takes memory only in proportion to its depth.
    pub const fn keep_depth(self, keep_depth: usize) -> Self {
        Self { keep_depth, ..self }
    }

    /// Parses the [line format](super#the-line-format). O(n).
    ///
    /// # Errors
    ///
    /// If the text is not one whole tree, naming the line, or if the tree is too large.
    pub fn parse_lines(self, text: impl AsRef<[u8]>) -> Result<GameTree, ReadError> {
        let mut parser = LineParser::new(self);
        parser.feed(text.as_ref())?;
        parser.finish()
    }

    /// Reads a stream to its end: as JSON if it starts with `[` or `{`, and otherwise as the line
    /// format, of which only one line is held at a time. The stream needs no buffer. O(n).
    ///
    /// # Errors
    ///
    /// If the text is not one whole tree, naming the line; if the tree or the JSON is too large;
    /// or if the stream fails.
    #[cfg(feature = "std")]
    pub fn read(self, stream: impl std::io::Read) -> Result<GameTree, ReadError> {
        let mut is_json = None;
        let mut lines = LineParser::new(self);
        let mut json = Vec::new();
        crate::game::chunks::for_each_chunk::<ReadError>(stream, |chunk| {
            // Until the first character shows which it is, both formats get the text.
            is_json = is_json.or_else(|| starts_json(chunk));
            if is_json != Some(true) {
                lines.feed(chunk)?;
            }
            if is_json != Some(false) {
                self.gather_json(&mut json, chunk)?;
            }
            Ok(())
        })?;
        match is_json {
            Some(true) => self.parse_json(json),
            _ => lines.finish(),
        }
    }

    /// Adds to a JSON text, which is parsed once it is whole: that is much quicker than a stream.
    #[cfg(feature = "std")]
    fn gather_json(self, json: &mut Vec<u8>, chunk: &[u8]) -> Result<(), ReadError> {
        /// A text that only opens brackets is refused after this much, not at the limit.
        const PREVIEW_BYTES: usize = 1 << 16;

        let (before, after) = (json.len(), json.len() + chunk.len());
        if after > super::MAX_JSON_BYTES {
            return Err(ReadError::JsonTooLong);
        }
        json.try_reserve(chunk.len())?;
        json.extend_from_slice(chunk);
        if (before..after).contains(&PREVIEW_BYTES)
            && let Err(error @ ReadError::JsonTooDeep { .. }) =
                self.keep_depth(0).parse_json(&json[..PREVIEW_BYTES])
        {
            return Err(error);
        }
        Ok(())
    }

    #[cfg(all(feature = "std", not(feature = "json")))]
    fn parse_json(self, _: impl AsRef<[u8]>) -> Result<GameTree, ReadError> {
        Err(ReadError::JsonDisabled)
    }

    /// Stores the next node of `game` under `parent`, if the limit and the memory allow.
    #[inline]
    pub(super) fn keep(
        self,
        game: &mut GameTree,
        parent: Option<NodeId>,
        node: GameNode,
    ) -> Result<NodeId, ReadError> {
        self.allow(parent.map_or(0, |_| game.nodes.len()) + 1)?;
        game.nodes.try_reserve(1)?;
        Ok(game.place(parent, node))
    }

    #[inline]
    pub(super) fn allow(self, nodes: usize) -> Result<(), ReadError> {
        if nodes > self.node_limit {
            return Err(ReadError::TooManyNodes(self.node_limit));
        }
        Ok(())
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

/// Whether the first character in `text` opens JSON, or `None` if there is none yet.
#[cfg(feature = "std")]
fn starts_json(text: &[u8]) -> Option<bool> {
    let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(byte);
    let first = text.iter().find(|byte| !is_filler(byte))?;
    Some(matches!(first, b'[' | b'{'))
}

impl GameTree {
    /// Reads a whole tree in either format, as [`Reader::read`] does.
    ///
    /// ```no_run
    /// # use regrow::game::GameTree;
    /// let mut game = GameTree::read(std::fs::File::open("misere.txt")?)?;
    /// println!("{}", game.find_value());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::read`].
    #[cfg(feature = "std")]
    pub fn read(stream: impl std::io::Read) -> Result<Self, ReadError> {
        Reader::new().read(stream)
    }
}
