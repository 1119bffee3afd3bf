//! Tic-tac-toe, in four variants that differ only in how the end is scored.

use alloc::string::String;
use core::fmt;

use super::board::{self, MoveError, MoveFault};
use crate::game::{Game, GameTree, Key, Player};

const ALL_SQUARES: u16 = 0o777;

/// The rows, the columns and the diagonals. Each octal digit is a row, the top one last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// How a game of [`TicTacToe`] is scored. It always ends at the first line of three, which is
/// worth 1, or else when the board is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// A line wins, and a full board is a draw. With best play it is a draw.
    #[default]
    Standard,
    /// A line loses, and a full board is a draw. It is a draw, if X opens in the centre.
    Misere,
    /// As `Arbitrary`, with -1 for the centre and 1 for every other square. X wins.
    NoTie,
    /// A line wins. On a full board, each player has the weights of their squares, given row by
    /// row, and the score is the difference.
    Arbitrary([i32; 9]),
}

impl Variant {
    /// What each square is worth on a full board, row by row.
    #[must_use]
    pub fn weights(self) -> [i32; 9] {
        match self {
            Self::Standard | Self::Misere => [0; 9],
            Self::NoTie => [1, 1, 1, 1, -1, 1, 1, 1, 1],
            Self::Arbitrary(weights) => weights,
        }
    }
}

/// A position of tic-tac-toe. X is the first player, and a move is a square from 1 to 9, row by
/// row. The default is the empty board of the standard game.
///
/// ```
/// use regrow::game::games::{TicTacToe, Variant};
///
/// let misere = TicTacToe::new(Variant::Misere)?.with_moves("1")?;
/// assert_eq!(misere.to_string(), "X 2 3\n4 5 6\n7 8 9");
/// assert_eq!(misere.tree().find_value(), 1); // O is to move, and wins.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    crosses: u16,
    noughts: u16,
    turn: Player,
    variant: Variant,
}

impl TicTacToe {
    /// The empty board.
    ///
    /// # Errors
    ///
    /// If the weights are so large that a score might not fit an `i32`.
    pub fn new(variant: Variant) -> Result<Self, TicTacToeError> {
        let sizes = variant.weights().map(|weight| i64::from(weight).abs());
        if sizes.iter().sum::<i64>() > i32::MAX.into() {
            return Err(TicTacToeError::Weights);
        }
        Ok(Self {
            variant,
            ..Self::default()
        })
    }

    /// This variant, on a board written row by row with `X`, `O` and `_`. The numbers of marks
    /// tell whose turn it is. Lower case, `.` or `-` for `_`, and spaces or `/` between rows are
    /// accepted.
    ///
    /// # Errors
    ///
    /// If the text is not nine squares, or no game reaches that board.
    pub fn with_board(self, text: &str) -> Result<Self, TicTacToeError> {
        let squares = || text.chars().filter(|&c| !c.is_whitespace() && c != '/');
        if let Some(stray) = squares().find(|&c| !"XxOo_.-".contains(c)) {
            return Err(TicTacToeError::Mark(stray));
        }
        if squares().count() != 9 {
            return Err(TicTacToeError::Length(squares().count()));
        }
        let [crosses, noughts] = ['X', 'O'].map(|mark| {
            let bits = squares().map(|c| u16::from(c.eq_ignore_ascii_case(&mark)));
            bits.rev().fold(0, |set, bit| set << 1 | bit)
        });
        let (turn, mover) = match (crosses.count_ones(), noughts.count_ones()) {
            (x, o) if x == o => (Player::First, crosses),
            (x, o) if x == o + 1 => (Player::Second, noughts),
            (crosses, noughts) => return Err(TicTacToeError::Counts { crosses, noughts }),
        };
        if has_line(mover) {
            return Err(TicTacToeError::PlayedOn);
        }
        Ok(Self {
            crosses,
            noughts,
            turn,
            ..self
        })
    }

    /// The position after some moves, each a digit from 1 to 9. Spaces and commas are skipped.
    ///
    /// # Errors
    ///
    /// If a move is not an empty square, or comes after the end of the game.
    pub fn with_moves(self, moves: &str) -> Result<Self, MoveError> {
        board::play_digits(self, moves, |game, index| match index {
            9.. => Err(MoveFault::NoSuchNumber),
            _ if game.empty_squares() >> index & 1 == 0 => Err(MoveFault::SquareTaken),
            _ => Ok(index as u8 + 1),
        })
    }

    /// The variant being played.
    #[must_use]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The board as [`with_board`](Self::with_board) reads it, such as `XX_OO_X__`.
    #[must_use]
    pub fn board(&self) -> String {
        (0..9).map(|at| self.mark(at).unwrap_or('_')).collect()
    }

    /// The tree of every way to play on, with each node named by its [`board`](Self::board).
    /// From the empty board it has 549,946 nodes.
    ///
    /// # Panics
    ///
    /// If there is no memory for it: 44 MB at most.
    #[must_use]
    pub fn tree(&self) -> GameTree {
        GameTree::grow_named(self, usize::MAX, |position, _| position.board())
            .unwrap_or_else(|error| panic!("{error}"))
    }

    fn mark(&self, at: u8) -> Option<char> {
        let marks = [('X', self.crosses), ('O', self.noughts)];
        (marks.into_iter()).find_map(|(mark, set)| (set >> at & 1 == 1).then_some(mark))
    }

    fn empty_squares(&self) -> u16 {
        ALL_SQUARES & !(self.crosses | self.noughts)
    }

    fn points(&self, squares: u16) -> i32 {
        let weights = self.variant.weights();
        (board::bits(squares.into()).map(|at| weights[usize::from(at)])).sum()
    }
}

fn has_line(squares: u16) -> bool {
    LINES.iter().any(|line| line & !squares == 0)
}

impl Game for TicTacToe {
    type Move = u8;

    const CAN_CYCLE: bool = false;

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        let (mine, theirs) = match self.turn {
            Player::First => (self.crosses, self.noughts),
            Player::Second => (self.noughts, self.crosses),
        };
        if has_line(theirs) {
            Some(if self.variant == Variant::Misere {
                1
            } else {
                -1
            })
        } else {
            (self.empty_squares() == 0).then(|| self.points(mine) - self.points(theirs))
        }
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        board::bits(self.empty_squares().into()).map(|at| at + 1)
    }

    /// # Panics
    ///
    /// If `square` is not an empty one from 1 to 9.
    fn play(&mut self, square: u8) {
        let bit = 1u16.unbounded_shl(square.wrapping_sub(1).into()) & self.empty_squares();
        assert!(bit != 0, "{square} is not an empty square from 1 to 9");
        match self.turn {
            Player::First => self.crosses |= bit,
            Player::Second => self.noughts |= bit,
        }
        self.turn = self.turn.opponent();
    }

    fn key(&self) -> Option<Key> {
        Some(Key::Unique(
            u128::from(self.crosses) << 9 | u128::from(self.noughts),
        ))
    }

    fn same_rules(&self, other: &Self) -> bool {
        self.variant == other.variant
    }
}

/// Three rows, with each empty square shown as its number.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (first, end) in [(0, "\n"), (3, "\n"), (6, "")] {
            let cell = |at| self.mark(at).unwrap_or(char::from(b'1' + at));
            board::write_row(f, (first..first + 3).map(cell))?;
            f.write_str(end)?;
        }
        Ok(())
    }
}

/// Why some weights or a board do not make a position of [`TicTacToe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TicTacToeError {
    /// The sizes of the weights add up to more than `i32::MAX`.
    Weights,
    /// A character of the board is not a mark.
    Mark(char),
    /// The board has this many squares.
    Length(usize),
    /// The numbers of marks do not come from taking turns.
    Counts {
        /// The number of X's.
        crosses: u32,
        /// The number of O's.
        noughts: u32,
    },
    /// A mark was made after a line of three.
    PlayedOn,
}

impl fmt::Display for TicTacToeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Weights => write!(f, "the weights' sizes add up to more than {}", i32::MAX),
            Self::Mark(found) => write!(f, "a square is X, O or _, not {found:?}"),
            Self::Length(len) => write!(f, "a board has 9 squares, not {len}"),
            Self::Counts { crosses, noughts } => write!(
                f,
                "X moves first and turns alternate, so no board has {crosses} X and {noughts} O"
            ),
            Self::PlayedOn => f.write_str("the board has a move made after a line of three"),
        }
    }
}

impl core::error::Error for TicTacToeError {}
