//! Connect Four on bitboards.
//!
//! A column is a byte, filled from its lowest bit. The top bit is never used, so no line of shifts
//! runs from one column into the next, and the shifts are the same for every size of board.

use core::ops::RangeInclusive;
use core::{fmt, iter};

use super::board::{self, Board, MAX_SIDE, MoveError, MoveFault, SizeError, bits, win_at};
use crate::game::{Game, Key, Player};

const BOTTOM_ROW: u64 = 0x0101_0101_0101_0101;
/// The first, third, fifth and seventh rows.
const ODD_ROWS: u64 = 0x5555_5555_5555_5555;
/// From a cell to the next along a row and the two diagonals.
const SIDEWAYS: [u32; 3] = [7, 8, 9];

/// A move in [`ConnectFour`]. It displays as its number, from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

impl Column {
    /// The column's place, from 0 at the left.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    fn cells(self) -> u64 {
        0xff << (8 * self.0)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// A position of Connect Four, on a board up to 8 wide and 7 high. The default is 7 by 6.
///
/// A draw scores 0. A win scores one more than the stones that the winner has left, so a sooner
/// win is better: on the 7 by 6 board that is 22 less the stones that the winner played.
///
/// ```
/// use regrow::game::Player;
/// use regrow::game::games::ConnectFour;
///
/// let game = ConnectFour::new(5, 2)?.with_moves("332")?;
/// assert_eq!(game.to_string(), ". . O . .\n. X X . .\n1 2 3 4 5");
/// assert_eq!(game.stone(2, 1), Some(Player::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// The stones of the player to move.
    mine: u64,
    theirs: u64,
    empty: u64,
    /// The empty cells that would complete a four of the player to move.
    my_threats: u64,
    their_threats: u64,
    board: Board,
}

/// The cells that would complete a four with `stones`.
#[inline(always)]
fn threats(stones: u64) -> u64 {
    let above = (stones & stones << 1 & stones << 2) << 1;
    SIDEWAYS.into_iter().fold(above, |cells, step| {
        let pair = stones & stones << step;
        let (before, after) = (pair << step, pair >> (2 * step));
        cells
            | before & (stones << (3 * step) | stones >> step)
            | after & (stones >> (3 * step) | stones << step)
    })
}

/// The first cell of each four in `cells` that runs by `step`.
#[inline(always)]
fn fours(cells: u64, step: u32) -> u64 {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

#[inline(always)]
fn columns(cells: u64) -> impl Iterator<Item = Column> {
    bits(cells).map(|place| Column(place / 8))
}

impl ConnectFour {
    /// The empty board.
    ///
    /// # Errors
    ///
    /// If the width is not from 1 to 8, or the height not from 1 to 7.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let board = Board::new(width, height, MAX_SIDE - 1)?;
        Ok(Self {
            mine: 0,
            theirs: 0,
            empty: (BOTTOM_ROW >> (64 - 8 * width)) * ((1 << height) - 1),
            my_threats: 0,
            their_threats: 0,
            board,
        })
    }

    /// The position after `moves`: a digit for each, from 1 for the left column, as in `"4453"`.
    /// Spaces and commas are skipped.
    ///
    /// # Errors
    ///
    /// If a character is not a column, a column is full, or the game is over before the last move.
    pub fn with_moves(self, moves: &str) -> Result<Self, MoveError> {
        board::play_digits(self, moves, |game, index| match Column(index as u8) {
            _ if index >= game.board.width.into() => Err(MoveFault::NoSuchColumn(game.board.width)),
            column if game.landing(column) == 0 => Err(MoveFault::ColumnFull),
            column => Ok(column),
        })
    }

    /// The numbers of columns and of rows.
    #[must_use]
    pub const fn size(&self) -> (usize, usize) {
        self.board.size()
    }

    /// Whose stone is in a cell, counted from 0 at the bottom left. `None` if it is empty or off
    /// the board.
    #[must_use]
    pub fn stone(&self, column: usize, row: usize) -> Option<Player> {
        let stones = [self.mine, self.theirs];
        (self.board).stone((column, row), stones, |column, row| 8 * column + row)
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    fn playable(&self) -> u64 {
        self.empty & !(self.empty << 1)
    }

    #[inline(always)]
    fn landing(&self, column: Column) -> u64 {
        self.playable() & column.cells()
    }

    /// The playable cells after which the opponent cannot win at once.
    #[inline(always)]
    fn safe(&self) -> u64 {
        let playable = self.playable();
        let urgent = playable & self.their_threats;
        let options = if urgent == 0 { playable } else { urgent };
        let too_many = urgent & urgent.wrapping_sub(1) != 0;
        if too_many {
            0
        } else {
            options & !(self.their_threats >> 1)
        }
    }

    /// The most that the player to move can score against an opponent who only follows up, if
    /// that is enough to stop every four.
    ///
    /// The follower answers on top of each stone, and so claims every other cell from the top row
    /// down. Where that leaves a column's lowest cell over, the answer to it is another such cell,
    /// and to be safe none of those counts as claimed.
    #[inline(always)]
    fn against_follow_up(&self) -> Option<i32> {
        let covered = self.empty & !self.playable();
        let mut rows = ODD_ROWS << (!self.board.height & 1);
        if self.board.free % 2 == 1 {
            // The cells do not pair up, unless one column ends at a threat in another row.
            let threat = bits(self.their_threats & covered & !rows).next()?;
            rows ^= Column(threat / 8).cells();
        }
        let claimed = covered & rows;
        // No stone ever lands above a claimed threat.
        let wins = claimed & self.their_threats;
        let ceiling = wins | BOTTOM_ROW << 7;
        let reachable = (ceiling - BOTTOM_ROW) ^ ceiling;

        let follower = self.theirs | claimed & reachable;
        let leader = (self.mine | self.empty) & !claimed & reachable;
        let (mut leader_fours, mut follower_fours) = (fours(leader, 1), wins);
        for step in SIDEWAYS {
            let theirs = fours(follower, step);
            // A four that lies right on top of one of the follower's comes too late.
            leader_fours |= fours(leader, step) & !(theirs << 1);
            follower_fours |= theirs;
        }
        (leader_fours == 0).then(|| match follower_fours {
            0 => 0,
            _ => -win_at(0, (self.empty & !reachable).count_ones() as u8),
        })
    }

    /// Column by column, the stones plus a run of ones as high as they stand. No two columns give
    /// the same sum, and none carries into the next.
    #[inline(always)]
    fn code(&self) -> u64 {
        self.mine + (self.mine | self.theirs)
    }
}

impl Default for ConnectFour {
    fn default() -> Self {
        Self::new(7, 6).expect("the standard board is allowed")
    }
}

impl Game for ConnectFour {
    type Move = Column;

    const CAN_CYCLE: bool = false;

    #[inline(always)]
    fn turn(&self) -> Player {
        self.board.turn
    }

    #[inline(always)]
    fn outcome(&self) -> Option<i32> {
        self.board.outcome()
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Column> {
        columns(self.playable())
    }

    /// # Panics
    ///
    /// If the column is full or off this board.
    #[inline(always)]
    fn play(&mut self, column: Column) {
        let cell = self.landing(column);
        assert!(cell != 0, "the column is full or off the board");
        let (stones, empty) = (self.mine | cell, self.empty ^ cell);
        *self = Self {
            mine: self.theirs,
            theirs: stones,
            empty,
            my_threats: self.their_threats & empty,
            their_threats: threats(stones) & empty,
            board: self.board.after(self.my_threats & cell != 0),
        };
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(self.code().into()))
    }

    #[inline(always)]
    fn symmetric_keys(&self) -> impl Iterator<Item = Key> {
        let mirrored = self.code().swap_bytes() >> (64 - 8 * self.board.width);
        iter::once(Key::Unique(mirrored.into()))
    }

    fn distance_of(&self, value: i32) -> Option<u32> {
        Some(self.board.distance_of(value))
    }

    fn same_rules(&self, other: &Self) -> bool {
        self.size() == other.size()
    }

    #[inline(always)]
    fn candidates(&self) -> impl Iterator<Item = Column> {
        let playable = self.playable();
        let cells = match (playable & self.my_threats, self.safe()) {
            (0, 0) => playable,
            (0, safe) => safe,
            (winning, _) => winning,
        };
        // From the centre, for where the solver takes them as they come.
        let first = self.board.width / 2;
        columns(cells.rotate_right(8 * u32::from(first)))
            .map(move |column| Column((column.0 + first) % 8))
    }

    /// Threats count most. A move gains for forcing the reply, and loses for letting the opponent
    /// block a threat that was out of reach.
    #[inline(always)]
    fn priority(&self, column: Column) -> i32 {
        let next = self.after(column);
        let (threats, opened) = (next.their_threats, next.playable());
        let forces = threats & opened != 0;
        let spoils_a_threat = self.my_threats & opened != 0;
        let off_centre = (2 * i32::from(column.0) + 1 - i32::from(self.board.width)).abs();
        32 * threats.count_ones() as i32 + 12 * i32::from(forces)
            - 48 * i32::from(spoils_a_threat)
            - off_centre
    }

    #[inline(always)]
    fn bounds(&self) -> RangeInclusive<i32> {
        let win = |nth| win_at(nth, self.board.free);
        if self.playable() & self.my_threats != 0 {
            return win(1)..=win(1);
        }
        if self.safe() == 0 {
            return -win(2)..=-win(2);
        }
        -win(4)..=self.against_follow_up().unwrap_or(win(3))
    }

    /// The lead in threats, and in fours that are still open along rows and diagonals.
    #[inline(always)]
    fn heuristic(&self) -> f32 {
        let open = |stones: u64, threats: u64| {
            let room = stones | self.empty;
            // Rising fours start in rows 0 to 3 and falling ones in 3 to 6, so one word holds both.
            let diagonals = fours(room, 9) | fours(room, 7) << 1;
            (fours(room, 8).count_ones() + diagonals.count_ones() + 4 * threats.count_ones()) as i32
        };
        let lead = open(self.mine, self.my_threats) - open(self.theirs, self.their_threats);
        board::short_of_a_win(lead, 32)
    }
}

/// Draws the board with `X` for the first player, above the columns' numbers.
impl fmt::Display for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.size();
        for row in (0..height).rev() {
            board::write_row(
                f,
                (0..width).map(|column| board::mark(self.stone(column, row))),
            )?;
            writeln!(f)?;
        }
        board::write_row(f, (0..self.board.width).map(Column))
    }
}
