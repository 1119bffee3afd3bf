//! Random trees for quickcheck, and how they shrink.

use alloc::boxed::Box;
use alloc::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use super::{ScapegoatTree, Summary};

/// Any values in any order, drawn and shrunk as a `Vec` is. So the tree need not be sorted.
impl<T: Arbitrary, S: Summary<T> + 'static> Arbitrary for ScapegoatTree<T, S> {
    fn arbitrary(g: &mut Gen) -> Self {
        Vec::arbitrary(g).into()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let values = Vec::from_iter(self.iter().cloned());
        Box::new(values.shrink().map(Self::from))
    }
}
