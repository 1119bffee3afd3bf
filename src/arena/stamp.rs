//! [`Stamp`], which says which arena made a node.

use core::fmt;
#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering;

#[cfg(not(target_has_atomic = "64"))]
use portable_atomic::AtomicU64;

/// A number that tells one arena from every other in the process. It has 64 bits on every target.
///
/// An original's stamp is its serial number. A clone's has the top bit set, then a serial number
/// among clones, then the low bits of the stamp of the original that it descends from. So a clone's
/// stamp is greater than those of all its ancestors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp(u64);

const CLONE: u64 = 1 << 63;
const FAMILY_BITS: u32 = 12;
const FAMILY: u64 = (1 << FAMILY_BITS) - 1;

impl Stamp {
    /// The stamp of arenas whose ids never reach a user.
    pub(crate) const NONE: Self = Self(0);

    /// A stamp for an arena that starts empty.
    pub(super) fn original() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(take_serial(&NEXT, CLONE))
    }

    /// A stamp for a clone of the arena that has this one.
    pub(super) fn descendant(self) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let serial = take_serial(&NEXT, CLONE >> FAMILY_BITS);
        Self(CLONE | serial << FAMILY_BITS | self.0 & FAMILY)
    }

    /// Whether the two arenas may be, or descend from, one original.
    ///
    /// `false` is certain. If either is a clone, `true` is wrong for one unrelated pair in 4,096,
    /// so this may choose an error but must never decide which node an id names.
    #[inline]
    pub(crate) fn may_be_related(self, other: Self) -> bool {
        self == other || (self.0 | other.0) & CLONE != 0 && (self.0 ^ other.0) & FAMILY == 0
    }

    /// A 32-bit hash, by Fibonacci hashing: stamps that are close get hashes that are far apart.
    #[inline]
    pub(super) fn digest(self) -> u32 {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}

/// The next number from `counter`, which never gives one twice.
fn take_serial(counter: &AtomicU64, limit: u64) -> u64 {
    let serial = counter.fetch_add(1, Ordering::Relaxed);
    assert!(serial < limit, "this process has made {limit} trees");
    serial
}

impl fmt::Debug for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(CLONE) {
            None => write!(f, "tree {}", self.0),
            Some(bits) => write!(f, "cloned tree {}", bits >> FAMILY_BITS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serials_run_on_past_32_bits() {
        let counter = AtomicU64::new(u32::MAX.into());
        take_serial(&counter, CLONE);
        assert_eq!(take_serial(&counter, CLONE), 1 << 32);
    }

    #[test]
    #[should_panic(expected = "has made 8 trees")]
    fn serials_stop_rather_than_come_round() {
        take_serial(&AtomicU64::new(8), 8);
    }

    #[test]
    fn originals_are_never_taken_for_relatives() {
        let original = Stamp(5);
        let (child, sibling) = (original.descendant(), original.descendant());
        let grandchild = child.descendant();
        assert!(original < child && child < sibling && sibling < grandchild);
        assert!(grandchild.may_be_related(original) && grandchild.may_be_related(sibling));
        assert!(!grandchild.may_be_related(Stamp(6).descendant()));
        assert!(!original.may_be_related(Stamp(5 + (1 << FAMILY_BITS))));
    }
}
