//! [`Key`], the link between nodes, and what it says about where its node is stored.
//!
//! slotmap does not promise a key's layout, so a test pins it.

use core::hint::select_unpredictable;

use slotmap::{Key as _, KeyData};

/// A link from one node to another in the same arena.
pub(crate) type Key = slotmap::DefaultKey;

/// The link to nothing. `Arena::get` gives `None` for it through the bounds check that it makes
/// anyway, so a walk pays for one test a step where an `Option<Key>` would pay for two.
#[inline]
pub(crate) fn nil() -> Key {
    Key::null()
}

/// Whether `key` is [`nil`].
#[inline]
pub(crate) fn is_nil(key: Key) -> bool {
    key.is_null()
}

/// `key`, unless it is [`nil`].
#[inline]
pub(crate) fn non_nil(key: Key) -> Option<Key> {
    (!is_nil(key)).then_some(key)
}

/// The version of `key`'s slot, which grows by two with each reuse.
#[inline]
pub(super) fn version(key: Key) -> u32 {
    (key.data().as_ffi() >> 32) as u32
}

/// The second key if `second` holds, else the first, without a branch.
///
/// A plain select is compiled to choose an address and then load from it, which puts a second load
/// on the path from one link to the next.
#[inline]
pub(crate) fn pick(keys: [Key; 2], second: bool) -> Key {
    let [a, b] = keys.map(|key| key.data().as_ffi());
    KeyData::from_ffi(a ^ select_unpredictable(second, a ^ b, 0)).into()
}

/// The position of `key`'s slot in the arena.
#[inline]
pub(crate) fn slot(key: Key) -> usize {
    key.data().as_ffi() as u32 as usize
}

/// The key `distance` slots after `key`, with the same version. It need not be live.
#[inline]
pub(crate) fn ahead(key: Key, distance: u32) -> Key {
    let bits = key.data().as_ffi();
    let slot = (bits as u32).wrapping_add(distance);
    KeyData::from_ffi(bits & !u64::from(u32::MAX) | u64::from(slot)).into()
}

/// A key as one word. A loop that stores a plain key, which is two, may be compiled to carry it in
/// a vector register, and that doubles the time from one link to the next.
#[derive(Clone, Copy)]
pub(crate) struct Packed(u64);

impl Packed {
    #[inline]
    pub(crate) fn new(key: Key) -> Self {
        Self(key.data().as_ffi())
    }

    #[inline]
    pub(crate) fn key(self) -> Key {
        KeyData::from_ffi(self.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Arena;

    #[test]
    fn keys_count_slots_and_grow_with_each_reuse() {
        let mut arena = Arena::with_capacity(0);
        let keys = [(); 3].map(|()| arena.insert(()));
        assert_eq!(keys.map(slot), [1, 2, 3]);
        assert_eq!(ahead(keys[0], 2), keys[2]);

        arena.remove(keys[1]);
        let reused = arena.insert(());
        assert_eq!(slot(reused), 2);
        assert_eq!([keys[1], reused].map(version), [1, 3]);
        assert!(reused > keys[1]);
    }
}
