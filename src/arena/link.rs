//! [`Link`], the link between nodes, and what it says about where its node is stored.
//!
//! slotmap does not promise the layout of a key's 64-bit form, so the build fails if it changes.

use core::hint::select_unpredictable;

use slotmap::{Key as _, KeyData};

/// A link from one node to another in the same arena.
pub(crate) type Link = slotmap::DefaultKey;

// A live key's version is odd, so `from_ffi` sets the version's lowest bit. That shows at compile
// time where the version begins: it is the one bit of the input that makes no difference.
const _: () = {
    const ZERO: KeyData = KeyData::from_ffi(0);
    let mut bit = 0;
    while bit < u64::BITS {
        assert!(
            matches!(KeyData::from_ffi(1 << bit), ZERO) == (bit == 32),
            "regrow needs a slotmap whose keys have the slot in the low half and the version above"
        );
        bit += 1;
    }
};

/// The link to a slot at a version, which is made odd. It need not be live.
#[inline]
pub(super) fn join(slot: u32, version: u32) -> Link {
    KeyData::from_ffi(u64::from(version) << 32 | u64::from(slot)).into()
}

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
pub(crate) fn version(link: Link) -> u32 {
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
    join((slot(link) as u32).wrapping_add(distance), version(link))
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
    fn links_count_slots_and_grow_with_each_reuse() {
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
