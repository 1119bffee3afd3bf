//! Serde support, in the same wire form as `BTreeSet`: a sequence, written in ascending order.

use core::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ScapegoatSet;

impl<T: Serialize> Serialize for ScapegoatSet<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

struct Filling<T>(ScapegoatSet<T>);

impl<'de, T: Deserialize<'de> + Ord> Visitor<'de> for Filling<T> {
    type Value = ScapegoatSet<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<Self::Value, A::Error> {
        while let Some(value) = values.next_element()? {
            self.0.insert(value);
        }
        Ok(self.0)
    }
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for ScapegoatSet<T> {
    /// Values may come in any order. Of equal ones, the first is kept.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Filling(Self::new()))
    }
}
