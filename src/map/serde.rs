//! Serde support, in the same wire form as `BTreeMap`: a map, written in order of key.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ScapegoatMap;
use crate::scapegoat::EntrySummary;

impl<K: Serialize, V: Serialize, M> Serialize for ScapegoatMap<K, V, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

struct MapVisitor<K, V, S>(PhantomData<(K, V, S)>);

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>, S: EntrySummary<K, V>> Visitor<'de>
    for MapVisitor<K, V, S>
{
    type Value = ScapegoatMap<K, V, S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = ScapegoatMap::with_summary::<S>();
        while let Some((key, value)) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(map)
    }
}

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>, S: EntrySummary<K, V>> Deserialize<'de>
    for ScapegoatMap<K, V, S>
{
    /// Keys may come in any order. A repeated key takes its last value.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MapVisitor(PhantomData))
    }
}
