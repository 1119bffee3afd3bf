//! The key types of the grid.

use std::hash::Hash;

pub(crate) trait Key: Ord + Clone + Hash {
    const NAME: &str;

    fn random(rng: &mut fastrand::Rng) -> Self;

    /// A number that takes a read of the key to get.
    fn digest(&self) -> u64;
}

impl Key for u64 {
    const NAME: &str = "u64";

    fn random(rng: &mut fastrand::Rng) -> Self {
        rng.u64(..)
    }

    fn digest(&self) -> u64 {
        *self
    }
}

impl Key for i32 {
    const NAME: &str = "i32";

    fn random(rng: &mut fastrand::Rng) -> Self {
        rng.i32(..)
    }

    fn digest(&self) -> u64 {
        *self as u64
    }
}

/// The first field often ties, as it does when a tuple groups things.
impl Key for (u32, u64) {
    const NAME: &str = "tuple";

    fn random(rng: &mut fastrand::Rng) -> Self {
        (rng.u32(..1000), rng.u64(..))
    }

    fn digest(&self) -> u64 {
        self.1
    }
}

impl Key for String {
    const NAME: &str = "String";

    fn random(rng: &mut fastrand::Rng) -> Self {
        (0..rng.usize(8..=24)).map(|_| rng.alphanumeric()).collect()
    }

    fn digest(&self) -> u64 {
        self.len() as u64
    }
}

/// `len` different keys, in random order.
pub(crate) fn distinct<K: Key>(len: usize, rng: &mut fastrand::Rng) -> Vec<K> {
    distinct_by(len, || K::random(rng))
}

/// The first `len` different keys that `draw` makes.
pub(crate) fn distinct_by<K: Clone + Hash + Eq>(len: usize, draw: impl FnMut() -> K) -> Vec<K> {
    let mut seen = std::collections::HashSet::with_capacity(len);
    let keys = std::iter::repeat_with(draw);
    keys.filter(|key| seen.insert(key.clone()))
        .take(len)
        .collect()
}
