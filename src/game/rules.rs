//! The rules of a game, as the solver and a grown tree see them.

use alloc::string::ToString;
use core::fmt::{self, Display};
use core::iter;
use core::ops::RangeInclusive;

/// One of a game's two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The side that opens the game.
    #[default]
    First,
    /// The other side.
    Second,
}

impl Player {
    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 1 for the first player and -1 for the second: the factor between a score for this player
    /// and the same score for the first.
    #[inline]
    #[must_use]
    pub const fn sign(self) -> i32 {
        match self {
            Self::First => 1,
            Self::Second => -1,
        }
    }

    /// Whose turn it is after `moves` moves, if turns alternate.
    #[inline]
    #[must_use]
    pub const fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) {
            Self::First
        } else {
            Self::Second
        }
    }
}

/// `first` or `second`.
impl Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

/// What a position is filed under in the solver's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// Positions that share this key are the same game for the player to move. All its bits are
    /// compared, so answers stay proven. A key below 2<sup>64</sup> takes half the room.
    Unique(u128),
    /// Different positions may share this key by chance, so answers are marked as not proven.
    Hash(u64),
}

/// A position in a two-player, zero-sum game with no chance and nothing hidden.
///
/// Four methods give the rules. The rest are optional hooks that make the solver faster.
///
/// **Every score is for the player to move**, as [`turn`](Self::turn) names them, also when the
/// game is over. Above zero is a win, below zero a loss, and more is better. The opponent's score
/// is its negation, so `i32::MIN` is not a score.
///
/// ```
/// use regrow::game::{Game, Player};
///
/// /// Take one to three stones; whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Pile {
///     stones: u32,
///     turn: Player,
/// }
///
/// impl Game for Pile {
///     type Move = u32;
///
///     fn turn(&self) -> Player {
///         self.turn
///     }
///     fn outcome(&self) -> Option<i32> {
///         (self.stones == 0).then_some(-1)
///     }
///     fn moves(&self) -> impl Iterator<Item = u32> {
///         1..=self.stones.min(3)
///     }
///     fn play(&mut self, take: u32) {
///         self.stones -= take;
///         self.turn = self.turn.opponent();
///     }
/// }
///
/// let pile = Pile { stones: 2, turn: Player::First };
/// assert_eq!(pile.after(2).outcome(), Some(-1));
/// assert_eq!(pile.find_move("3"), None);
/// ```
pub trait Game: Clone {
    /// What a player does on one turn.
    type Move: Copy + PartialEq;

    /// Hook: whether play can come back to a position, or otherwise go on for ever.
    ///
    /// Endless play scores 0. A game that always ends can say so, and then has no search for cycles
    /// and no retrograde analysis compiled for it.
    const CAN_CYCLE: bool = true;

    /// Whose turn it is. A player may move several times running.
    fn turn(&self) -> Player;

    /// The final score for the player whose turn it would be, or `None` while the game goes on.
    fn outcome(&self) -> Option<i32>;

    /// The legal moves, in the same order each time.
    ///
    /// This is asked only while the game goes on, and then there must be at least one. If a player
    /// can be left without a move, make passing a move.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Makes one of the legal [`moves`](Self::moves).
    fn play(&mut self, chosen: Self::Move);

    /// Hook: the position's key, so that it is solved once however many lines lead to it.
    ///
    /// It must cover all that the value depends on, such as whose turn it is and the points so
    /// far, except for what [`same_rules`](Self::same_rules) tells apart. It may be asked of a
    /// finished game too.
    #[inline]
    fn key(&self) -> Option<Key> {
        None
    }

    /// Hook: the keys of the position's mirror images and rotations, which then share one entry.
    ///
    /// It is asked only if there is a [`key`](Self::key).
    #[inline]
    fn symmetric_keys(&self) -> impl Iterator<Item = Key> {
        iter::empty()
    }

    /// Hook: whether keys mean the same here as in `other`.
    ///
    /// A game with settings that its keys leave out, such as the size of the board, compares them
    /// here. A solver forgets what it knows when it is given a position with other rules.
    #[inline]
    fn same_rules(&self, other: &Self) -> bool {
        let _ = other;
        true
    }

    /// Hook: the moves worth searching, in the same order each time. They must include a best one.
    ///
    /// Give only the forced move if there is one, or leave out those that lose at once. Of
    /// moves with one value, the best is the quickest to win or the slowest to lose.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Self::Move> {
        self.moves()
    }

    /// Hook: the legal moves that change the [`heuristic`](Self::heuristic) sharply, such as
    /// captures and promotions.
    ///
    /// A limited search follows these beyond its horizon, by [`priority`](Self::priority) and for up
    /// to 32 moves, so that it never judges a position in the middle of an exchange. There a player
    /// may also decline them all, and take the heuristic's guess.
    #[inline]
    fn noisy_moves(&self) -> impl Iterator<Item = Self::Move> {
        iter::empty()
    }

    /// Hook: how promising a move looks. Higher ones are searched first, and equal ones in order.
    #[inline]
    fn priority(&self, candidate: Self::Move) -> i32 {
        let _ = candidate;
        0
    }

    /// Hook: a range that holds the value of this unfinished position under best play.
    ///
    /// The solver does not look further where the range settles its question.
    #[inline]
    fn bounds(&self) -> RangeInclusive<i32> {
        -i32::MAX..=i32::MAX
    }

    /// Hook: a guess at the value of this unfinished position, for where a limited search stops.
    ///
    /// It is on the scale of the scores, and fractions count down to 1/256: a guess between -1 and
    /// 1 never outweighs a real win. Exact solving does not use it.
    #[inline]
    fn heuristic(&self) -> f32 {
        0.0
    }

    /// Hook: how many more moves the game lasts if it ends with `value`, which is not 0, for the
    /// player to move here.
    ///
    /// It is for games whose scores already reward a quick win, and saves the solver from counting
    /// moves to find the quickest. Give `Some` for every position and value, or for none.
    #[inline]
    fn distance_of(&self, value: i32) -> Option<u32> {
        let _ = value;
        None
    }

    /// The position after a legal move.
    #[inline(always)]
    #[must_use]
    fn after(&self, chosen: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(chosen);
        next
    }

    /// The legal move that displays as `text`, apart from ASCII case and surrounding space.
    fn find_move(&self, text: &str) -> Option<Self::Move>
    where
        Self::Move: Display,
    {
        if self.outcome().is_some() {
            return None;
        }
        self.moves()
            .find(|legal| legal.to_string().eq_ignore_ascii_case(text.trim()))
    }
}
