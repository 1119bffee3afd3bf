//! Inserts, removals and lookups on every key type that the map may search in a way of its own.
//!
//! The whole model takes too long to build for each of them. Here a key is known by its index in a
//! sorted table, which is also its value, and the model is a flag for each index.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt::Debug;

use arbitrary::Arbitrary;
use fastrand::Rng;
use regrow::ScapegoatMap;

use super::keys::{integers, strings, table, text};
use super::script::Series;

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Edit {
    Insert(Series),
    Remove(Series),
    /// Inserts or removes one of the four least or four greatest keys.
    ToggleEnd(u8),
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum KeyType {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    U128,
    I128,
    Usize,
    Isize,
    /// As large as the `u64` that it is looked up as.
    BoxedU64,
    TaggedI32,
    U64AsObject,
    String,
    Str,
    BoxedStr,
    Bytes,
    BorrowedString,
    TaggedString,
    StringAsObject,
}

/// Runs `script` on a table of keys, whose size and contents `seed` decides.
#[inline]
pub fn run(key_type: KeyType, seed: u16, script: &[Edit]) {
    let rng = &mut Rng::with_seed(seed.into());
    let len = rng.choice([10, 40, 150, 600, 3000, 30_000]).unwrap();
    macro_rules! numbers {
        ($type:ty) => {
            table(integers(len, <$type>::BITS, rng), |bits| bits as $type)
        };
    }
    let mut texts = || table(strings(len, rng), text);
    match key_type {
        KeyType::U8 => run_on::<_, u8>(numbers!(u8), script),
        KeyType::I8 => run_on::<_, i8>(numbers!(i8), script),
        KeyType::U16 => run_on::<_, u16>(numbers!(u16), script),
        KeyType::I16 => run_on::<_, i16>(numbers!(i16), script),
        KeyType::U32 => run_on::<_, u32>(numbers!(u32), script),
        KeyType::I32 => run_on::<_, i32>(numbers!(i32), script),
        KeyType::U64 => run_on::<_, u64>(numbers!(u64), script),
        KeyType::I64 => run_on::<_, i64>(numbers!(i64), script),
        KeyType::U128 => run_on::<_, u128>(numbers!(u128), script),
        KeyType::I128 => run_on::<_, i128>(numbers!(i128), script),
        KeyType::Usize => run_on::<_, usize>(numbers!(usize), script),
        KeyType::Isize => run_on::<_, isize>(numbers!(isize), script),
        KeyType::BoxedU64 => run_on::<_, u64>(each(numbers!(u64), Box::new), script),
        KeyType::TaggedI32 => run_on::<_, i32>(each(numbers!(i32), Tagged::new), script),
        KeyType::U64AsObject => run_on::<_, dyn Object<u64>>(numbers!(u64), script),
        KeyType::String => run_on::<_, str>(texts(), script),
        KeyType::Str => run_on::<_, &str>(each(&texts(), String::as_str), script),
        KeyType::BoxedStr => run_on::<_, str>(each(texts(), String::into_boxed_str), script),
        KeyType::Bytes => run_on::<_, [u8]>(table(strings(len, rng), |bytes| bytes), script),
        KeyType::BorrowedString => run_on::<_, &String>(Vec::from_iter(&texts()), script),
        KeyType::TaggedString => run_on::<_, str>(each(texts(), Tagged::new), script),
        KeyType::StringAsObject => run_on::<_, dyn Object<String>>(texts(), script),
    }
}

fn each<T, K>(items: impl IntoIterator<Item = T>, convert: fn(T) -> K) -> Vec<K> {
    items.into_iter().map(convert).collect()
}

/// Runs `script` on the sorted `keys`, which are looked up as `Q`.
fn run_on<K, Q>(keys: Vec<K>, script: &[Edit])
where
    K: Ord + Clone + Debug + Borrow<Q>,
    Q: Ord + ?Sized,
{
    let mut map = ScapegoatMap::<K, u16>::new();
    let mut present = vec![false; keys.len()];
    let len = keys.len() as u16;
    for &edit in script {
        let (ids, insert) = match edit {
            Edit::Insert(series) => (series.ids(len), true),
            Edit::Remove(series) => (series.ids(len), false),
            Edit::ToggleEnd(end) => {
                let id = (len - 4 + u16::from(end % 8)) % len;
                (vec![id], !present[usize::from(id)])
            }
        };
        for id in ids {
            let key = &keys[usize::from(id)];
            let old = match insert {
                true => map.insert(key.clone(), id),
                false => map.remove(key.borrow()),
            };
            let was_present = std::mem::replace(&mut present[usize::from(id)], insert);
            assert_eq!(old, was_present.then_some(id), "{key:?}");
        }

        assert_eq!(map.validate(), Ok(()));
        let (mut below, mut floor) = (0, None);
        for ((id, key), &present) in (0..len).zip(&keys).zip(&present) {
            let entry = present.then_some((key, id));
            floor = entry.or(floor);
            // Of a long table, both ends and a sample of the rest.
            if id < 300 || len - id < 300 || id % 31 == 0 {
                let copied = |(key, &id)| (key, id);
                assert_eq!(
                    map.get_key_value(key.borrow()).map(copied),
                    entry,
                    "{key:?}"
                );
                assert_eq!(map.floor(key.borrow()).map(copied), floor, "{key:?}");
                assert_eq!(map.rank(key.borrow()), below, "{key:?}");
            }
            below += usize::from(present);
        }
        assert_eq!(map.len(), below);
    }
}

/// A key that is looked up as its second field.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
struct Tagged<T>(u32, T);

impl<T> Tagged<T> {
    fn new(key: T) -> Self {
        Self(7, key)
    }
}

impl Borrow<i32> for Tagged<i32> {
    fn borrow(&self) -> &i32 {
        &self.1
    }
}

impl Borrow<str> for Tagged<String> {
    fn borrow(&self) -> &str {
        &self.1
    }
}

/// The reverse of `Tagged`: the map knows the type of its keys, but not what they are looked up as.
trait Object<T> {
    fn key(&self) -> &T;
}

impl<T> Object<T> for T {
    fn key(&self) -> &T {
        self
    }
}

impl Borrow<dyn Object<Self>> for u64 {
    fn borrow(&self) -> &(dyn Object<Self> + 'static) {
        self
    }
}

impl Borrow<dyn Object<Self>> for String {
    fn borrow(&self) -> &(dyn Object<Self> + 'static) {
        self
    }
}

impl<T: Ord> Ord for dyn Object<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(self.key(), other.key())
    }
}

impl<T: Ord> PartialOrd for dyn Object<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> PartialEq for dyn Object<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T: Ord> Eq for dyn Object<T> {}
