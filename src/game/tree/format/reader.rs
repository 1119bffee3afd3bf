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
    pub(super) best_line_only: bool,
}

impl Reader {
    /// A reader that keeps the whole tree, up to [`GameTree::DEFAULT_NODE_LIMIT`] nodes.
    pub const fn new() -> Self {
        Self {
            node_limit: GameTree::DEFAULT_NODE_LIMIT,
            keep_depth: usize::MAX,
            best_line_only: false,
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

    /// Keeps only the [best line](GameTree::best_line) from the root. The other moves along it
    /// become leaves with their minimax values, so memory does not grow with the rest of the tree.
    ///
    /// JSON is kept whole even so, because a node's turn may follow its children there.
    ///
    /// ```
    /// # use regrow::game::format::Reader;
    /// let text = "200\n200a\n013\n015\n200b\n01dc\n014d";
    /// let game = Reader::new().keep_best_line().parse_lines(text)?;
    /// assert!(game.best_line(game.root()).map(|id| game[id].name()).eq(["b", "d"]));
    /// assert_eq!(game.as_tree().len(), 5);
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub const fn keep_best_line(self) -> Self {
        Self {
            best_line_only: true,
            ..self
        }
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
    /// if it is JSON and the feature `json` is off; or if the stream fails.
    #[cfg(feature = "std")]
    pub fn read(self, stream: impl std::io::Read) -> Result<GameTree, ReadError> {
        let mut is_json = None;
        let mut lines = LineParser::new(self);
        let mut json = Vec::new();
        crate::game::chunks::for_each_chunk(stream, |mut chunk| {
            if is_json.is_none() {
                // Both formats get what comes before the first character, to count its lines.
                let (filler, rest) = chunk.split_at(filler_len(chunk));
                lines.feed(filler)?;
                self.gather_json(&mut json, filler)?;
                is_json = rest.first().map(|first| matches!(first, b'[' | b'{'));
                chunk = rest;
            }
            match is_json {
                Some(true) => self.gather_json(&mut json, chunk),
                _ => lines.feed(chunk),
            }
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
            && let Some(start) = json[..PREVIEW_BYTES].utf8_chunks().next()
            && let Err(error @ ReadError::JsonTooDeep { .. }) =
                self.keep_depth(0).parse_json(start.valid())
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

/// How many bytes at the start of `text` are white space or part of a byte-order mark.
#[cfg(feature = "std")]
fn filler_len(text: &[u8]) -> usize {
    let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(byte);
    text.iter().take_while(is_filler).count()
}

/// # Reading and writing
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
