//! A tree is stored as the sequence of its values.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ScapegoatTree, Summary};

/// Writes the values as a sequence, as a `Vec` does. Ids and alpha are not stored.
impl<T: Serialize, S> Serialize for ScapegoatTree<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// Reads a sequence into a tree with new ids and the default alpha.
impl<'de, T: Deserialize<'de>, S: Summary<T>> Deserialize<'de> for ScapegoatTree<T, S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
