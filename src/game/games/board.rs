//! What the games of stones on a grid share: bitboards, scoring, drawing and errors.

use alloc::string::{String, ToString};
use core::{fmt, iter};

use crate::Printable;
use crate::game::{Game, Player};

/// A bitboard has eight cells a side.
pub(super) const MAX_SIDE: u8 = 8;

/// The places of the set bits, from the lowest.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The score for winning with the `nth` move from now, on a board with `free` empty cells: one more
/// than the turns that the winner would still have had. It is 0 if the board is full before then.
#[inline]
pub(super) fn win_at(nth: i32, free: u8) -> i32 {
    (i32::from(free) + 2 - nth).max(0) >> 1
}

/// A board's size and how far its game has come: all of a position but the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub(super) width: u8,
    pub(super) height: u8,
    /// The number of empty cells.
    pub(super) free: u8,
    pub(super) turn: Player,
    /// Whether the last move completed a line.
    won: bool,
}

impl Board {
    /// Before the first move.
    pub(super) fn new(width: usize, height: usize, max_height: u8) -> Result<Self, SizeError> {
        let width = SizeError::check("width", width, MAX_SIDE)?;
        let height = SizeError::check("height", height, max_height)?;
        Ok(Self {
            width,
            height,
            free: width * height,
            turn: Player::First,
            won: false,
        })
    }

    pub(super) const fn size(self) -> (usize, usize) {
        (self.width as usize, self.height as usize)
    }

    /// After one more stone, which has `won` or not.
    #[inline(always)]
    pub(super) fn after(self, won: bool) -> Self {
        Self {
            free: self.free - 1,
            turn: self.turn.opponent(),
            won,
            ..self
        }
    }

    /// The score for the player to move, if the other has just won or the board is full.
    #[inline(always)]
    pub(super) fn outcome(&self) -> Option<i32> {
        if self.won {
            Some(-win_at(0, self.free))
        } else {
            (self.free == 0).then_some(0)
        }
    }

    /// The inverse of [`win_at`]. The player to move wins with an odd move, and loses by an even one.
    #[inline]
    pub(super) fn distance_of(&self, value: i32) -> u32 {
        let latest =
            (u32::from(self.free) + 2).saturating_sub(value.unsigned_abs().saturating_mul(2));
        latest.saturating_sub((latest + u32::from(value > 0)) % 2)
    }

    /// Whose stone is in a cell. `place` gives the bit of a cell that is on the board.
    pub(super) fn stone(
        self,
        (column, row): (usize, usize),
        [mine, theirs]: [u64; 2],
        place: impl Fn(u8, u8) -> u8,
    ) -> Option<Player> {
        let is_on_board = column < self.width.into() && row < self.height.into();
        let bit = is_on_board.then(|| 1 << place(column as u8, row as u8))?;
        let owner = if mine & bit != 0 {
            self.turn
        } else {
            self.turn.opponent()
        };
        ((mine | theirs) & bit != 0).then_some(owner)
    }
}

/// Squeezes a lead of any size between -1 and 1, so that it never outweighs a win.
#[inline]
pub(super) fn short_of_a_win(lead: i32, even_odds: i32) -> f32 {
    lead as f32 / (lead.abs() + even_odds) as f32
}

/// How a cell is drawn.
pub(super) fn mark(stone: Option<Player>) -> char {
    match stone {
        Some(Player::First) => 'X',
        Some(Player::Second) => 'O',
        None => '.',
    }
}

/// Writes `cells` with a space between them.
pub(super) fn write_row(
    f: &mut fmt::Formatter<'_>,
    cells: impl Iterator<Item: fmt::Display>,
) -> fmt::Result {
    (cells.enumerate())
        .try_for_each(|(at, cell)| write!(f, "{}{cell}", if at == 0 { "" } else { " " }))
}

/// A board size or line length that a game does not support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeError {
    what: &'static str,
    given: usize,
    max: u8,
}

impl SizeError {
    /// `given`, if it is from 1 to `max`.
    pub(super) fn check(what: &'static str, given: usize, max: u8) -> Result<u8, Self> {
        let size = u8::try_from(given).ok();
        (size.filter(|size| (1..=max).contains(size))).ok_or(Self { what, given, max })
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, given, max } = self;
        write!(f, "the {what} must be from 1 to {max}, not {given}")
    }
}

impl core::error::Error for SizeError {}

/// A move in a list that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveError {
    /// The move's place in the list, from 1.
    pub number: usize,
    /// The move as it was written, cut to 16 characters.
    pub text: String,
    /// What is wrong with it.
    pub fault: MoveFault,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFault {
    /// It names no column of a board of this width.
    NoSuchColumn(u8),
    /// It names no square of a board whose last square is this.
    NoSuchSquare(super::Square),
    /// It is not the number of a square of tic-tac-toe.
    NoSuchNumber,
    /// The column is full.
    ColumnFull,
    /// The square has a stone.
    SquareTaken,
    /// The game was over before it.
    GameOver,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            number,
            text,
            fault,
        } = self;
        write!(f, "move {number} ('{}') {fault}", Printable(text))
    }
}

impl fmt::Display for MoveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchColumn(width) => write!(f, "is not a column from 1 to {width}"),
            Self::NoSuchSquare(last) => write!(f, "is not a square from a1 to {last}"),
            Self::NoSuchNumber => f.write_str("is not a square from 1 to 9"),
            Self::ColumnFull => f.write_str("is in a full column"),
            Self::SquareTaken => f.write_str("is on a square that is taken"),
            Self::GameOver => f.write_str("comes after the end of the game"),
        }
    }
}

impl core::error::Error for MoveError {}

/// Whether `c` only stands between moves.
pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// [`play_all`] for moves of one digit each. `read` is given the digit less one, or a great number.
pub(super) fn play_digits<G: Game>(
    game: G,
    moves: &str,
    read: impl Fn(&G, u32) -> Result<G::Move, MoveFault>,
) -> Result<G, MoveError> {
    let digits = moves.chars().filter(|&c| !is_separator(c));
    play_all(game, digits, |game, &digit| {
        read(game, u32::from(digit).wrapping_sub('1'.into()))
    })
}

/// Plays each of `written`, which `read` turns into a legal move.
pub(super) fn play_all<G: Game, W: fmt::Display>(
    mut game: G,
    written: impl Iterator<Item = W>,
    read: impl Fn(&G, &W) -> Result<G::Move, MoveFault>,
) -> Result<G, MoveError> {
    for (number, text) in (1..).zip(written) {
        let legal = match game.outcome() {
            Some(_) => Err(MoveFault::GameOver),
            None => read(&game, &text),
        };
        game.play(legal.map_err(|fault| MoveError {
            number,
            text: text.to_string().chars().take(16).collect(),
            fault,
        })?);
    }
    Ok(game)
}
