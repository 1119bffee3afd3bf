//! What a key says about where its node is stored.
//!
//! slotmap does not promise this layout, so a test pins it.

use slotmap::{Key as _, KeyData};

use crate::arena::Key;

/// The position of `key`'s slot in the arena.
#[inline]
pub(super) fn slot(key: Key) -> usize {
    key.data().as_ffi() as u32 as usize
}

/// The key `distance` slots after `key`, with the same version. It need not be live.
#[inline]
pub(super) fn ahead(key: Key, distance: u32) -> Key {
    let bits = key.data().as_ffi();
    let slot = (bits as u32).wrapping_add(distance);
    KeyData::from_ffi(bits & !u64::from(u32::MAX) | u64::from(slot)).into()
}

/// A key as one word. A loop that stores a plain key, which is two, may be compiled to carry it in
/// a vector register, and that doubles the time from one link to the next.
#[derive(Clone, Copy)]
pub(super) struct Packed(u64);

impl Packed {
    #[inline]
    pub(super) fn new(key: Key) -> Self {
        Self(key.data().as_ffi())
    }

    #[inline]
    pub(super) fn key(self) -> Key {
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
        assert!(reused > keys[1]);
    }
}
