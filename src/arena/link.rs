//! [`Link`], the link between nodes, and what it says about where its node is stored.
//!
//! slotmap does not promise a link's layout, so a test pins it.

use core::hint::select_unpredictable;

use slotmap::{Key as _, KeyData};

/// A link from one node to another in the same arena.
pub(crate) type Link = slotmap::DefaultKey;

/// The link to nothing. `Arena::get` gives `None` for it through the bounds check that it makes
/// anyway, so a walk pays for one test a step where an `Option<Link>` would pay for two.
#[inline]
pub(crate) fn nil() -> Link {
    Link::null()
}

/// Whether `link` is [`nil`].
#[inline]
pub(crate) fn is_nil(link: Link) -> bool {
    link.is_null()
}

/// `link`, unless it is [`nil`].
#[inline]
pub(crate) fn non_nil(link: Link) -> Option<Link> {
    (!is_nil(link)).then_some(link)
}

/// The version of `link`'s slot, which grows by two with each reuse.
#[inline]
pub(super) fn version(link: Link) -> u32 {
    (link.data().as_ffi() >> 32) as u32
}

/// The second link if `second` holds, else the first, without a branch.
///
/// A plain select is compiled to choose an address and then load from it, which puts a second load
/// on the path from one link to the next.
#[inline]
pub(crate) fn pick(links: [Link; 2], second: bool) -> Link {
    let [a, b] = links.map(|link| link.data().as_ffi());
    KeyData::from_ffi(a ^ select_unpredictable(second, a ^ b, 0)).into()
}

/// The position of `link`'s slot in the arena.
#[inline]
pub(crate) fn slot(link: Link) -> usize {
    link.data().as_ffi() as u32 as usize
}

/// The link `distance` slots after `link`, with the same version. It need not be live.
#[inline]
pub(crate) fn ahead(link: Link, distance: u32) -> Link {
    let bits = link.data().as_ffi();
    let slot = (bits as u32).wrapping_add(distance);
    KeyData::from_ffi(bits & !u64::from(u32::MAX) | u64::from(slot)).into()
}

/// A link as one word. A loop that stores a plain link, which is two, may be compiled to carry it in
/// a vector register, and that doubles the time from one link to the next.
#[derive(Clone, Copy)]
pub(crate) struct Packed(u64);

impl Packed {
    #[inline]
    pub(crate) fn new(link: Link) -> Self {
        Self(link.data().as_ffi())
    }

    #[inline]
    pub(crate) fn link(self) -> Link {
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
        let links = [(); 3].map(|()| arena.insert(()));
        assert_eq!(links.map(slot), [1, 2, 3]);
        assert_eq!(ahead(links[0], 2), links[2]);

        arena.remove(links[1]);
        let reused = arena.insert(());
        assert_eq!(slot(reused), 2);
        assert_eq!([links[1], reused].map(version), [1, 3]);
        assert!(reused > links[1]);
    }
}
