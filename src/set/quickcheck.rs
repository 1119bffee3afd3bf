//! Random sets for quickcheck, and how they shrink.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::ScapegoatSet;

/// Drawn and shrunk as a `BTreeSet` is.
impl<T: Arbitrary + Ord> Arbitrary for ScapegoatSet<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        BTreeSet::arbitrary(g).into()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(BTreeSet::from(self.clone()).shrink().map(Self::from))
    }
}
