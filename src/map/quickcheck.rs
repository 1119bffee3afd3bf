//! Random maps for quickcheck, and how they shrink.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use quickcheck::{Arbitrary, Gen};

use super::ScapegoatMap;

/// Drawn and shrunk as a `BTreeMap` is.
impl<K: Arbitrary + Ord, V: Arbitrary> Arbitrary for ScapegoatMap<K, V> {
    fn arbitrary(g: &mut Gen) -> Self {
        BTreeMap::arbitrary(g).into()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(BTreeMap::from(self.clone()).shrink().map(Self::from))
    }
}
