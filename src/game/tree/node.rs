//! One position of a game tree: its name, its value and whose turn it is.

use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use alloc::string::String;
use core::fmt;

use arrayvec::ArrayString;

/// Whose turn it is at a node of a [`GameTree`](super::GameTree).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The root's player, who wants the greatest value.
    #[default]
    Max,
    /// The opponent, who wants the least.
    Min,
}

impl Turn {
    /// The other player's turn.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }

    /// Whose turn it is at `depth`, if turns alternate.
    #[inline]
    pub(super) fn at_depth(depth: usize) -> Self {
        if depth.is_multiple_of(2) {
            Self::Max
        } else {
            Self::Min
        }
    }

    /// The value that this player would choose.
    #[inline]
    pub(super) fn better(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Max => a.max(b),
            Self::Min => a.min(b),
        }
    }

    /// The value that any other is at least as good as.
    #[inline]
    pub(super) fn worst(self) -> i32 {
        match self {
            Self::Max => i32::MIN,
            Self::Min => i32::MAX,
        }
    }
}

/// `max` or `min`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Max => "max",
            Self::Min => "min",
        })
    }
}

/// One position of a [`GameTree`](super::GameTree).
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct GameNode {
    pub(super) name: Name,
    pub(super) value: i32,
    pub(super) turn: Turn,
}

const _: () = assert!(size_of::<GameNode>() <= 32);

impl GameNode {
    /// The name, which may be empty.
    #[inline]
    #[must_use]
    pub fn name(&self) -> &str {
        match &self.name {
            Name::Short(name) => name,
            Name::Long(name) => name,
        }
    }

    /// The value for the root's player. An inner node's is filled in by
    /// [`find_value`](super::GameTree::find_value).
    #[inline]
    #[must_use]
    pub fn value(&self) -> i32 {
        self.value
    }

    /// Who moves here.
    #[inline]
    #[must_use]
    pub fn turn(&self) -> Turn {
        self.turn
    }
}

impl fmt::Debug for GameNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {}, {:?})", self.name(), self.value, self.turn)
    }
}

/// A name, kept inside its node if it fits: most are a move or a small board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Short(ArrayString<16>),
    Long(Box<str>),
}

impl Name {
    #[inline]
    pub(super) fn new(name: &str) -> Self {
        ArrayString::from(name).map_or_else(|_| Self::Long(name.into()), Self::Short)
    }

    /// [`new`](Self::new) for input of any size, which must not abort the process.
    #[inline]
    pub(super) fn try_new(name: &str) -> Result<Self, TryReserveError> {
        if let Ok(short) = ArrayString::from(name) {
            return Ok(Self::Short(short));
        }
        let mut long = String::new();
        long.try_reserve_exact(name.len())?;
        long.push_str(name);
        Ok(Self::Long(long.into_boxed_str()))
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::Short(ArrayString::new())
    }
}
