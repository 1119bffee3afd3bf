//! [`Reader`]: the limits on reading, and telling the formats apart.

use super::read_lines::LineParser;
use super::{Input, ReadError};
use crate::game::{GameTree, Turn, Value};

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
    pub(in crate::game::tree) node_limit: usize,
    pub(in crate::game::tree) keep_depth: usize,
    pub(in crate::game::tree) best_line_only: bool,
    pub(in crate::game::tree) root_turn: Option<Turn>,
}

impl Reader {
    /// A reader that keeps the whole tree, up to [`GameTree::DEFAULT_NODE_LIMIT`] nodes.
    pub const fn new() -> Self {
        Self {
            node_limit: GameTree::DEFAULT_NODE_LIMIT,
            keep_depth: usize::MAX,
            best_line_only: false,
            root_turn: None,
        }
    }

    /// Refuses to keep more nodes than this, or to follow a line of play that has more. Inside an
    /// object, the moves that branch off the line so far count as well.
    pub const fn node_limit(self, node_limit: usize) -> Self {
        Self { node_limit, ..self }
    }

    /// Keeps only the nodes within `keep_depth` moves of the root. Those at that depth become
    /// leaves with their minimax values, so every kept node solves as in the whole tree.
    ///
    /// The rest is checked as strictly, but takes memory only for the line of play being read.
    pub const fn keep_depth(self, keep_depth: usize) -> Self {
        Self { keep_depth, ..self }
    }

    /// Keeps only the [best line](GameTree::best_line) from the root. The other moves along it
    /// become leaves with their minimax values, so memory does not grow with the rest of the tree.
    ///
    /// An object is kept whole even so, because its turn may follow its children.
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

    /// Says who moves first, for a text that does not. Values stay the maximiser's. A text that
    /// names the other player is refused.
    ///
    /// ```
    /// # use regrow::game::{Turn, format::Reader};
    /// let mut game = Reader::new().root_turn(Turn::Min).parse_lines("200\n012\n010")?;
    /// assert_eq!(game.find_value(), -1);
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub const fn root_turn(self, turn: Turn) -> Self {
        let root_turn = Some(turn);
        Self { root_turn, ..self }
    }

    /// Parses the [line format](super#the-line-format). O(n).
    ///
    /// # Errors
    ///
    /// If the text is not one whole tree, naming the line, or if the tree is too large.
    pub fn parse_lines(self, text: impl AsRef<[u8]>) -> Result<GameTree, ReadError> {
        self.parse_lines_as(text)
    }

    /// [`parse_lines`](Self::parse_lines) for any type of value.
    ///
    /// # Errors
    ///
    /// As for `parse_lines`.
    pub fn parse_lines_as<V: Value>(
        self,
        text: impl AsRef<[u8]>,
    ) -> Result<GameTree<V>, ReadError> {
        LineParser::new(self, 1).parse(Input::of_bytes(text.as_ref()))
    }

    /// Parses a [nested tree](super#nested-trees) of whole numbers, such as JSON. O(n).
    ///
    /// # Errors
    ///
    /// If the text is not one whole tree or has a value that is not an `i32` or a chance node,
    /// naming the line and the column, or if the tree is too deep or too large.
    #[cfg(feature = "json")]
    pub fn parse_json(self, text: impl AsRef<[u8]>) -> Result<GameTree, ReadError> {
        self.parse_json_as(text)
    }

    /// [`parse_json`](Self::parse_json) for any type of value.
    ///
    /// ```
    /// use regrow::game::Rational;
    /// use regrow::game::format::Reader;
    ///
    /// let text = "[2, {'turn': 'chance', 'children': [1, 2, (4, float('inf'))]}]";
    /// let mut game = Reader::new().parse_json_as::<Rational>(text)?;
    /// assert_eq!(game.try_find_value()?, Rational::new(7, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `parse_json`, or if a chance node has no mean.
    #[cfg(feature = "json")]
    pub fn parse_json_as<V: Value>(self, text: impl AsRef<[u8]>) -> Result<GameTree<V>, ReadError> {
        super::nested::parse(self, Input::of_bytes(text.as_ref()), 1)
    }

    /// Reads a stream to its end, in the format that its first character shows. The text is never
    /// held whole, and the stream needs no buffer. O(n).
    ///
    /// # Errors
    ///
    /// As for parsing that format; if it is nested and the feature `json` is off; or if the stream
    /// fails.
    #[cfg(feature = "std")]
    pub fn read(self, stream: impl std::io::Read) -> Result<GameTree, ReadError> {
        self.read_as(stream)
    }

    /// [`read`](Self::read) for any type of value.
    ///
    /// # Errors
    ///
    /// As for `read`.
    #[cfg(feature = "std")]
    pub fn read_as<V: Value>(self, stream: impl std::io::Read) -> Result<GameTree<V>, ReadError> {
        let mut input = Input::of_stream(stream);
        let line = super::read_lines::skip_blank_lines(&mut input)?;
        match input.unread().trim_ascii_start() {
            #[cfg(feature = "json")]
            [b'[' | b'{' | b'(' | b'#' | b'/', ..] => super::nested::parse(self, input, line),
            #[cfg(not(feature = "json"))]
            [b'[' | b'{' | b'(' | b'#' | b'/', ..] => Err(ReadError::JsonDisabled),
            _ => LineParser::new(self, line).parse(input),
        }
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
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

    /// Parses a [nested tree](super#nested-trees) of whole numbers, such as JSON. O(n).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// assert_eq!(GameTree::from_json("[[3,12,8],[2,4,6],[14,5,2]]")?.find_value(), 3);
    /// assert_eq!(GameTree::from_json("['A', ['B', 3, 5], ('C', 4)]")?.find_value(), 4);
    ///
    /// let extra_turn = r#"[{"name": "again", "turn": "max", "children": [1, 7]}, 4]"#;
    /// assert_eq!(GameTree::from_json(extra_turn)?.find_value(), 7);
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::parse_json`].
    #[cfg(feature = "json")]
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Reader::new().parse_json(text)
    }
}
