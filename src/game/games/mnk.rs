//! The m,n,k games: k in a row on an m by n board.
//!
//! A row is a byte of a bitboard, whatever the size of the board. A line of k squares is named by
//! its direction and its lowest square, so a set of lines is four bitboards.

use core::fmt;
use core::ops::RangeInclusive;

use super::board::{self, Board, MAX_SIDE, MoveError, MoveFault, SizeError, bits, win_at};
use crate::game::{Game, Key, Player};

/// From a square to the next in each direction, as columns and rows.
const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// For each k and direction, a line that starts at bit 0.
static SHAPES: [[u64; 4]; MAX_SIDE as usize + 1] = {
    let mut shapes = [[0; 4]; _];
    let mut at = 4;
    while at < 4 * shapes.len() {
        let (k, direction) = (at / 4, at % 4);
        let (across, down) = DIRECTIONS[direction];
        shapes[k][direction] = shapes[k - 1][direction] << (across + 8 * down) | 1;
        at += 1;
    }
    shapes
};

/// A move in [`Mnk`]. It displays as a letter and a number, from `a1` at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    const fn at(column: u8, row: u8) -> Self {
        Self(8 * row + column)
    }

    /// The square's column, from 0 at the left.
    #[must_use]
    pub const fn column(self) -> usize {
        self.0 as usize % 8
    }

    /// The square's row, from 0 at the top.
    #[must_use]
    pub const fn row(self) -> usize {
        self.0 as usize / 8
    }

    #[inline]
    fn bit(self) -> u64 {
        1 << self.0
    }
}

fn letter(column: u8) -> char {
    char::from(b'a' + column)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{}{}", letter(self.0 % 8), self.row() + 1))
    }
}

/// One player's stones and prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Side {
    stones: u64,
    /// The empty squares that would complete a line.
    threats: u64,
    /// The lines that hold none of the opponent's stones.
    open: [u64; 4],
    /// The sum over those lines of 2 to the power of the stones in each.
    potential: i32,
}

/// A position of an m,n,k game: whoever first has k stones in a row, a column or a diagonal wins.
/// The board is at most 8 by 8.
///
/// A draw scores 0. A win scores one more than the turns that the winner would still have had, so
/// a sooner win is better.
///
/// ```
/// use regrow::game::games::Mnk;
///
/// let game = Mnk::new(4, 2, 3)?.with_moves("b1 c2")?;
/// assert_eq!(game.to_string(), "  a b c d\n1 . X . .\n2 . . O .");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mnk {
    /// The player to move.
    me: Side,
    them: Side,
    empty: u64,
    board: Board,
    k: u8,
}

/// Reflects a bitboard in its main diagonal, by swapping ever smaller blocks.
#[inline]
fn transpose(board: u64) -> u64 {
    let blocks = [
        (28, 0x0000_0000_f0f0_f0f0),
        (14, 0x0000_cccc_0000_cccc),
        (7, 0x00aa_00aa_00aa_00aa),
    ];
    blocks.into_iter().fold(board, |board, (distance, corner)| {
        let differing = (board ^ board >> distance) & corner;
        board ^ differing ^ differing << distance
    })
}

impl Mnk {
    /// The empty board of `width` columns and `height` rows, on which `k` in a row wins.
    ///
    /// # Errors
    ///
    /// If one of the three is not from 1 to 8.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, SizeError> {
        let board = Board::new(width, height, MAX_SIDE)?;
        let k = SizeError::check("length of a winning line", k, MAX_SIDE)?;
        let on_board = |square: u8, across: i8, down: i8| {
            let (column, row) = ((square % 8) as i8 + across, (square / 8) as i8 + down);
            (0..width as i8).contains(&column) && row < height as i8
        };
        let starts = |(across, down): (i8, i8)| -> u64 {
            let span = k as i8 - 1;
            let fits = |&square: &u8| {
                on_board(square, 0, 0) && on_board(square, across * span, down * span)
            };
            (0..64).filter(fits).map(|square| 1 << square).sum()
        };
        let (empty, open) = (starts((0, 0)), DIRECTIONS.map(starts));
        let side = Side {
            stones: 0,
            threats: if k == 1 { empty } else { 0 },
            open,
            potential: open.iter().map(|lines| lines.count_ones() as i32).sum(),
        };
        Ok(Self {
            me: side,
            them: side,
            empty,
            board,
            k,
        })
    }

    /// The position after `moves`: squares with spaces or commas between them, as in `"b2 a1"`.
    ///
    /// # Errors
    ///
    /// If one is not a square of this board, is taken, or comes after the end of the game.
    pub fn with_moves(self, moves: &str) -> Result<Self, MoveError> {
        let words = moves.split(board::is_separator);
        board::play_all(self, words.filter(|word| !word.is_empty()), |game, word| {
            let last = Square::at(game.board.width - 1, game.board.height - 1);
            let &[column, row] = word.as_bytes() else {
                return Err(MoveFault::NoSuchSquare(last));
            };
            let (column, row) = (
                column.to_ascii_lowercase().wrapping_sub(b'a'),
                row.wrapping_sub(b'1'),
            );
            if column >= game.board.width || row >= game.board.height {
                return Err(MoveFault::NoSuchSquare(last));
            }
            let square = Square::at(column, row);
            (game.empty & square.bit() != 0)
                .then_some(square)
                .ok_or(MoveFault::SquareTaken)
        })
    }

    /// The numbers of columns and of rows.
    #[must_use]
    pub const fn size(&self) -> (usize, usize) {
        self.board.size()
    }

    /// Whose stone is on a square, counted from 0 at the top left. `None` if it is empty or off the
    /// board.
    #[must_use]
    pub fn stone(&self, column: usize, row: usize) -> Option<Player> {
        let stones = [self.me.stones, self.them.stones];
        (self.board).stone((column, row), stones, |column, row| {
            Square::at(column, row).0
        })
    }

    /// How many stones in a row win.
    #[must_use]
    pub const fn k(&self) -> usize {
        self.k as usize
    }

    /// In each direction, the lowest squares of the lines that would run through `square`.
    #[inline]
    fn starts_through(&self, square: Square) -> [u64; 4] {
        // A shape is its own mirror image, so this is the one that ends at the square.
        SHAPES[self.k()].map(|shape| shape << (shape | 1).leading_zeros() >> (63 - square.0))
    }

    /// The part of `side`'s potential that runs through `square`. `each` sees every such line, and
    /// how many stones it holds.
    #[inline]
    fn stake(&self, side: &Side, square: Square, mut each: impl FnMut(u64, u32)) -> i32 {
        let through = self.starts_through(square);
        let mut stake = 0;
        for (direction, shape) in SHAPES[self.k()].into_iter().enumerate() {
            for start in bits(side.open[direction] & through[direction]) {
                let stones = (shape << start & side.stones).count_ones();
                each(shape << start, stones);
                stake += 1 << stones;
            }
        }
        stake
    }

    /// A board that is at most four wide or four high leaves room in a word for both sides.
    #[inline]
    fn key_of(&self, [mine, theirs]: [u64; 2]) -> Key {
        Key::Unique(match (self.board.width, self.board.height) {
            (_, ..=4) => (mine | theirs << 32).into(),
            (..=4, _) => (mine | theirs << 4).into(),
            _ => u128::from(mine) | u128::from(theirs) << 64,
        })
    }

    /// `board` as it is, upside down, turned half round, and mirrored.
    #[inline]
    fn reflections(&self, board: u64) -> [u64; 4] {
        let upside_down = |board: u64| board.swap_bytes() >> (64 - 8 * self.board.height);
        let turned = board.reverse_bits() >> (72 - 8 * self.board.height - self.board.width);
        [board, upside_down(board), turned, upside_down(turned)]
    }

    #[inline]
    fn least_reflection(&self, boards: [u64; 2]) -> Key {
        let [mine, theirs] = boards.map(|board| self.reflections(board));
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| self.key_of([mine[at], theirs[at]]));
        a.min(b).min(c.min(d))
    }
}

impl Game for Mnk {
    type Move = Square;

    const CAN_CYCLE: bool = false;

    #[inline]
    fn turn(&self) -> Player {
        self.board.turn
    }

    #[inline]
    fn outcome(&self) -> Option<i32> {
        self.board.outcome()
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Square> {
        bits(self.empty).map(Square)
    }

    /// # Panics
    ///
    /// If the square is taken or off this board.
    #[inline]
    fn play(&mut self, square: Square) {
        assert!(
            self.empty & square.bit() != 0,
            "the square is taken or off the board"
        );
        let (mut mover, mut other) = (self.me, self.them);
        mover.stones |= square.bit();
        mover.potential += self.stake(&self.me, square, |line, stones| {
            mover.threats |= if stones + 2 == u32::from(self.k) {
                line
            } else {
                0
            };
        });
        other.potential -= self.stake(&self.them, square, |_, _| {});
        for (open, blocked) in other.open.iter_mut().zip(self.starts_through(square)) {
            *open &= !blocked;
        }
        self.board = self.board.after(self.me.threats & square.bit() != 0);
        self.empty ^= square.bit();
        mover.threats &= self.empty;
        other.threats &= self.empty;
        (self.me, self.them) = (other, mover);
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        Some(self.key_of([self.me.stones, self.them.stones]))
    }

    #[inline]
    fn symmetric_keys(&self) -> impl Iterator<Item = Key> {
        let boards = [self.me.stones, self.them.stones];
        let transposed = (self.board.width == self.board.height).then(|| boards.map(transpose));
        (transposed.into_iter().chain([boards])).map(|boards| self.least_reflection(boards))
    }

    fn distance_of(&self, value: i32) -> Option<u32> {
        Some(self.board.distance_of(value))
    }

    fn same_rules(&self, other: &Self) -> bool {
        (self.size(), self.k) == (other.size(), other.k)
    }

    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Square> {
        let forced = [self.me.threats, self.them.threats]
            .into_iter()
            .find(|&squares| squares != 0);
        bits(forced.unwrap_or(self.empty)).map(Square)
    }

    /// What the move adds to the mover's potential and takes from the opponent's.
    #[inline]
    fn priority(&self, square: Square) -> i32 {
        self.stake(&self.me, square, |_, _| {}) + self.stake(&self.them, square, |_, _| {})
    }

    #[inline]
    fn bounds(&self) -> RangeInclusive<i32> {
        let win = |nth| win_at(nth, self.board.free);
        if self.me.threats != 0 {
            return win(1)..=win(1);
        }
        if self.them.threats & self.them.threats.wrapping_sub(1) != 0 {
            return -win(2)..=-win(2);
        }
        // Erdős and Selfridge: a defender who has the move can keep the potential from growing,
        // and a full line alone would count 2^k. An attacker who moves first can double it.
        let full_line = 1 << self.k;
        let low = if self.them.potential < full_line {
            0
        } else {
            -win(4)
        };
        let high = if 2 * self.me.potential < full_line {
            0
        } else {
            win(3)
        };
        low..=high
    }

    #[inline]
    fn heuristic(&self) -> f32 {
        board::short_of_a_win(self.me.potential - self.them.potential, 4 << self.k)
    }
}

/// Draws the board with `X` for the first player, under the columns' letters.
impl fmt::Display for Mnk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  ")?;
        board::write_row(f, (0..self.board.width).map(letter))?;
        let (width, height) = self.size();
        for row in 0..height {
            write!(f, "\n{} ", row + 1)?;
            board::write_row(
                f,
                (0..width).map(|column| board::mark(self.stone(column, row))),
            )?;
        }
        Ok(())
    }
}
