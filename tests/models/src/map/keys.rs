//! Sorted tables of integers and strings that are hard on a search which knows their type.

use std::sync::LazyLock;

use fastrand::Rng;

use super::Key;

/// The distinct results of `convert`, in order.
pub fn table<T, K: Ord>(items: Vec<T>, convert: fn(T) -> K) -> Vec<K> {
    let mut keys = Vec::from_iter(items.into_iter().map(convert));
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Numbers whose lowest `bits` bits include `MIN`, `MAX` and their neighbours, signed or not.
pub fn integers(len: usize, bits: u32, rng: &mut Rng) -> Vec<u128> {
    let around = |number: u128| [number.wrapping_sub(1), number, number.wrapping_add(1)];
    let mut numbers = [around(0), around(1 << (bits - 1))].concat();
    while numbers.len() < len {
        let (old, bit) = (numbers[rng.usize(..numbers.len())], 1 << rng.u32(..bits));
        match rng.u8(..4) {
            0 => numbers.push(rng.u128(..)),
            1 => numbers.push(old ^ bit),
            2 => numbers.push(old.wrapping_neg()),
            _ => numbers.extend(around(old)),
        }
    }
    numbers
}

/// Strings that extend, cut short and vary one another, so that they tie at every depth.
///
/// All but a few start with one stem. The prefix that a map's keys share changes as those few come
/// and go.
pub fn strings(len: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
    const BYTES: [u8; 6] = [0, 1, b'a', 0x7f, 0x80, 0xff];
    let byte = |rng: &mut Rng| BYTES[rng.usize(..BYTES.len())];
    let stem = rng.choice([0, 3, 8, 13, 40, 260]).unwrap();
    let mut strings = vec![Vec::from_iter((0..stem).map(|_| byte(rng)))];
    while strings.len() < len {
        let mut string = strings[rng.usize(..strings.len())].clone();
        match rng.u8(..8) {
            0 => string.truncate(rng.usize(stem..=string.len())),
            1 => string.push(0),
            2 => string.extend(vec![byte(rng); rng.usize(6..=18)]),
            _ => string.extend((0..rng.usize(1..=3)).map(|_| byte(rng))),
        }
        strings.push(string);
    }
    let half = &strings[0][..stem / 2];
    let few = [&[][..], &[0], half, &[half, &[0xff]].concat(), &[0xff; 9]].map(<[u8]>::to_vec);
    strings.extend(few);
    strings
}

/// A character for each byte.
pub fn text(bytes: Vec<u8>) -> String {
    bytes.into_iter().map(char::from).collect()
}

pub static INTEGERS: LazyLock<Vec<i64>> = LazyLock::new(|| {
    table(integers(6000, 64, &mut Rng::with_seed(1)), |bits| {
        bits as i64
    })
});

pub static TEXTS: LazyLock<Vec<String>> =
    LazyLock::new(|| table(strings(1500, &mut Rng::with_seed(2)), text));

pub static BYTE_STRINGS: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| table(strings(700, &mut Rng::with_seed(3)), |bytes| bytes));

/// A key's id is its index in a table. Equal keys cannot be told apart, so they have no stamp.
macro_rules! keys_from_tables {
    ($($key:ty: $table:ident),+) => {$(
        impl Key for $key {
            fn new(id: u16, _: u32) -> Self {
                $table[usize::from(id)].to_owned()
            }

            fn parts(&self) -> (u16, u32) {
                ($table.binary_search(self).unwrap() as u16, 0)
            }
        }
    )+};
}

keys_from_tables!(i64: INTEGERS, String: TEXTS, Vec<u8>: BYTE_STRINGS);
