//! What the games of stones on a grid share: bitboards, scoring, drawing and errors.

use alloc::string::{String, ToString};
use core::{fmt, iter};

use crate::Printable;
use crate::game::{Game, Player};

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

/// The score for the player to move, if the other has just `won` or the board is full.
#[inline]
pub(super) fn outcome(won: bool, free: u8) -> Option<i32> {
    if won {
        Some(-win_at(0, free))
    } else {
        (free == 0).then_some(0)
    }
}

/// Squeezes a lead of any size between -1 and 1, so that it never outweighs a win.
#[inline]
pub(super) fn short_of_a_win(lead: i32, even_odds: i32) -> f32 {
    lead as f32 / (lead.abs() + even_odds) as f32
}

/// The mark of the cell at `place`: `X` for the first player's stone and `O` for the second's.
pub(super) fn mark(place: u8, [mine, theirs]: [u64; 2], turn: Player) -> char {
    let owner = match (mine >> place & 1, theirs >> place & 1) {
        (0, 0) => return '.',
        (0, _) => turn.opponent(),
        _ => turn,
    };
    if owner == Player::First { 'X' } else { 'O' }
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
    /// The column is full.
    ColumnFull,
    /// The square has a stone.
    SquareTaken,
    /// The game was over before it.
    GameOver,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ('{}') ", self.number, Printable(&self.text))?;
        match self.fault {
            MoveFault::NoSuchColumn(width) => write!(f, "is not a column from 1 to {width}"),
            MoveFault::NoSuchSquare(last) => write!(f, "is not a square from a1 to {last}"),
            MoveFault::ColumnFull => f.write_str("is in a full column"),
            MoveFault::SquareTaken => f.write_str("is on a square that is taken"),
            MoveFault::GameOver => f.write_str("comes after the end of the game"),
        }
    }
}

impl core::error::Error for MoveError {}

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
