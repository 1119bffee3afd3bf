//! Keys, as the tables store them.

use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use crate::game::{Game, Key};

/// A position's key, split into the words that a bucket stores.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag {
    pub(crate) low: u64,
    pub(crate) high: u64,
}

impl Tag {
    #[inline(always)]
    pub(crate) fn new(key: u128) -> Self {
        let (low, high) = (key as u64, (key >> 64) as u64);
        Self { low, high }
    }

    /// Raises `hashed` if the key is only a hash.
    #[inline(always)]
    pub(crate) fn of_key(key: Key, hashed: &AtomicBool) -> Self {
        match key {
            Key::Unique(key) => Self::new(key),
            Key::Hash(hash) => {
                // A write each time would pass the flag's cache line from core to core.
                if !hashed.load(Relaxed) {
                    hashed.store(true, Relaxed);
                }
                Self::new(hash.into())
            }
        }
    }

    /// The tag that a position shares with its mirror images, if it has a key.
    #[inline(always)]
    pub(crate) fn of<G: Game>(game: &G, hashed: &AtomicBool) -> Option<Self> {
        let key = game.key()?;
        let least = game.symmetric_keys().fold(key, Key::min);
        Some(Self::of_key(least, hashed))
    }

    /// Spreads the key over a word, whichever of its bits vary.
    #[inline(always)]
    pub(crate) fn hash(self) -> u64 {
        let fold = |word: u64, odd: u64| {
            let product = u128::from(word) * u128::from(odd);
            product as u64 ^ (product >> 64) as u64
        };
        let high = fold(self.high, 0xd6e8_feb8_6659_fd93);
        fold(self.low ^ high, 0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }

    #[inline(always)]
    pub(super) fn is_wide(self) -> bool {
        self.high != 0
    }
}
