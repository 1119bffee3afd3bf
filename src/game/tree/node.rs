//! One position of a game tree: its name, its value and whose turn it is.

use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU8;

use super::Value;
use super::minimax::Score;

/// Whose turn it is at a node of a [`GameTree`](super::GameTree).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The maximiser, who wants the greatest value.
    #[default]
    Max,
    /// The minimiser, who wants the least.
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

    /// Whose turn it is `moves` moves later, if turns alternate.
    #[inline]
    pub(super) fn after(self, moves: usize) -> Self {
        if moves % 2 == 1 {
            self.opponent()
        } else {
            self
        }
    }

    /// Who moves next after a node with this turn, unless the next node says otherwise.
    #[inline]
    pub(super) fn next(self, is_chance: bool) -> Self {
        self.after(usize::from(!is_chance))
    }

    /// Whether this player would rather have `this` than `that`.
    #[inline]
    pub(super) fn prefers<T: Ord>(self, this: &T, that: &T) -> bool {
        let wanted = match self {
            Self::Max => core::cmp::Ordering::Greater,
            Self::Min => core::cmp::Ordering::Less,
        };
        this.cmp(that) == wanted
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
#[derive(Clone, Default)]
pub struct GameNode<V = i32> {
    pub(super) label: Label<V>,
    /// This and `tempo` are a [`Score`], taken apart so that the flags fit in its padding.
    pub(super) value: V,
    tempo: i32,
    pub(super) turn: Turn,
    pub(super) is_chance: bool,
}

const _: () = assert!(size_of::<GameNode>() <= 32);

impl<V: Value> GameNode<V> {
    #[inline]
    pub(super) fn new(label: Label<V>, value: V, turn: Turn) -> Self {
        Self {
            label,
            value,
            tempo: 0,
            turn,
            is_chance: false,
        }
    }

    /// The name, which may be empty.
    #[inline]
    #[must_use]
    pub fn name(&self) -> &str {
        self.label.name()
    }

    /// The value for the maximiser. An inner node's is filled in by
    /// [`find_value`](super::GameTree::find_value).
    #[inline]
    #[must_use]
    pub fn value(&self) -> V {
        self.value.clone()
    }

    /// Who moves here, or after chance has if this is a [chance node](super::GameTree::is_chance).
    #[inline]
    #[must_use]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    #[inline]
    pub(super) fn next_turn(&self) -> Turn {
        self.turn.next(self.is_chance)
    }

    #[inline]
    pub(super) fn score(&self) -> Score<&V> {
        let (value, tempo) = (&self.value, self.tempo);
        Score { value, tempo }
    }

    #[inline]
    pub(super) fn set_score(&mut self, score: Score<V>) {
        (self.value, self.tempo) = (score.value, score.tempo);
    }

    fn identity(&self) -> (&str, &V, Turn, bool, Option<&V>) {
        let probability = self.label.probability();
        (
            self.name(),
            &self.value,
            self.turn,
            self.is_chance,
            probability,
        )
    }
}

impl<V: Value> PartialEq for GameNode<V> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<V: Value> Eq for GameNode<V> {}

impl<V: Value> Hash for GameNode<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl<V: Value> fmt::Debug for GameNode<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {}, {:?}", self.name(), self.value, self.turn)?;
        if self.is_chance {
            f.write_str(", chance")?;
        }
        if let Some(probability) = self.label.probability() {
            write!(f, ", probability {probability}")?;
        }
        f.write_str(")")
    }
}

/// A name of up to 15 bytes. It is laid out as two whole words, which the processor copies without
/// the stalls that a leading tag byte causes.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct ShortName {
    bytes: [u8; 15],
    len_plus_one: NonZeroU8,
}

impl ShortName {
    #[inline]
    fn new(name: &str) -> Option<Self> {
        let text = Some(name.as_bytes()).filter(|text| text.len() < 16)?;
        let packed = match text.first_chunk().zip(text.last_chunk()) {
            Some((&first, &last)) => {
                let [first, last] = [first, last].map(|word| u128::from(u64::from_le_bytes(word)));
                first | last << (8 * (text.len() - 8))
            }
            None => (text
                .iter()
                .rfold(0, |word, &byte| word << 8 | u64::from(byte)))
            .into(),
        };
        let [bytes @ .., last] = (packed | (text.len() as u128 + 1) << 120).to_le_bytes();
        let len_plus_one = NonZeroU8::new(last)?;
        Some(Self {
            bytes,
            len_plus_one,
        })
    }

    #[inline]
    fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len_plus_one.get() - 1)]
    }
}

/// A node's name, and its probability if it has one. Most names are a move or a small board, and
/// are kept inside the node.
#[derive(Clone)]
pub(super) enum Label<V> {
    Inline(ShortName),
    /// An array of one, since a box of anything else cannot be allocated fallibly.
    Boxed(Box<[(String, Option<V>); 1]>),
}

impl<V> Label<V> {
    #[inline]
    pub(super) fn new(name: &str, probability: Option<V>) -> Self {
        match (ShortName::new(name), probability) {
            (Some(short), None) => Self::Inline(short),
            (_, probability) => Self::Boxed(Box::new([(name.into(), probability)])),
        }
    }

    /// [`new`](Self::new) for input of any size, which must not abort the process.
    #[inline]
    pub(super) fn try_new(name: &str, probability: Option<V>) -> Result<Self, TryReserveError> {
        match (ShortName::new(name), probability) {
            (Some(short), None) => Ok(Self::Inline(short)),
            (_, probability) => Self::try_boxed(name, probability),
        }
    }

    fn try_boxed(name: &str, probability: Option<V>) -> Result<Self, TryReserveError> {
        let (mut copy, mut slot) = (String::new(), Vec::new());
        copy.try_reserve_exact(name.len())?;
        copy.push_str(name);
        slot.try_reserve_exact(1)?;
        slot.push((copy, probability));
        Ok(Self::Boxed(
            slot.try_into().ok().expect("it holds one item"),
        ))
    }

    #[inline]
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Inline(name) => str::from_utf8(name.as_bytes()).expect("it came from a str"),
            Self::Boxed(boxed) => &boxed[0].0,
        }
    }

    /// The name, without the check that it is UTF-8.
    #[inline]
    pub(super) fn name_bytes(&self) -> &[u8] {
        match self {
            Self::Inline(name) => name.as_bytes(),
            Self::Boxed(boxed) => boxed[0].0.as_bytes(),
        }
    }

    #[inline]
    pub(super) fn probability(&self) -> Option<&V> {
        match self {
            Self::Inline(_) => None,
            Self::Boxed(boxed) => boxed[0].1.as_ref(),
        }
    }
}

impl<V> Default for Label<V> {
    #[inline]
    fn default() -> Self {
        Self::new("", None)
    }
}
