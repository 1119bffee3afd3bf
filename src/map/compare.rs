//! Comparing two keys. Strings get the same order as their `Ord`, without its call to `memcmp`.
//!
//! Most keys differ within a few bytes, where that call costs more than the comparison.

#![allow(unsafe_code, reason = "stable Rust has no specialisation")]

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

/// Defines the function that recognises the standard types that are ordered by their bytes.
macro_rules! strings {
    ($($known:ty),+) => {
        #[inline]
        pub(super) fn bytes_of<Q: ?Sized>(key: &Q) -> Option<&[u8]> {
            $(if typeid::of::<Q>() == typeid::of::<$known>() {
                // SAFETY: the two types differ in lifetimes at most, and any lifetime in `Q`
                // outlasts the borrow of `key`, to which the result is tied.
                let key: &$known = unsafe { mem::transmute_copy(&key) };
                return Some(key[..].as_ref());
            })+
            None
        }
    };
}

strings! { str, &str, String, Box<str>, Rc<str>, Arc<str>, Cow<str>, [u8], &[u8], Vec<u8>, Box<[u8]> }

/// `a.cmp(b)`.
#[inline]
pub(crate) fn compare<Q: Ord + ?Sized>(a: &Q, b: &Q) -> Ordering {
    match (bytes_of(a), bytes_of(b)) {
        (Some(a), Some(b)) => compare_bytes(a, b),
        _ => a.cmp(b),
    }
}

#[inline]
fn compare_bytes(a: &[u8], b: &[u8]) -> Ordering {
    // Four bytes first: nearly every key has them, so the test of its length is predictable.
    if let (Some(&a_start), Some(&b_start)) = (a.first_chunk(), b.first_chunk())
        && a_start != b_start
    {
        return u32::from_be_bytes(a_start).cmp(&u32::from_be_bytes(b_start));
    }
    compare_words(a, b)
}

#[inline]
fn compare_words(a: &[u8], b: &[u8]) -> Ordering {
    /// `memcmp` is faster beyond this many equal words.
    const INLINE_WORDS: usize = 5;

    let order = |a: &[u8; 8], b: &[u8; 8]| u64::from_be_bytes(*a).cmp(&u64::from_be_bytes(*b));
    let common = a.len().min(b.len());
    let (Some(a_last), Some(b_last)) = (a[..common].last_chunk(), b[..common].last_chunk()) else {
        return a.cmp(b);
    };
    let (a_words, b_words) = (a[..common].as_chunks().0, b[..common].as_chunks().0);
    for index in 0..a_words.len() {
        if a_words[index] != b_words[index] {
            return order(&a_words[index], &b_words[index]);
        }
        if index + 1 == INLINE_WORDS {
            return a.cmp(b);
        }
    }
    order(a_last, b_last).then(a.len().cmp(&b.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_ordered_as_by_their_ord() {
        // Each length, with one byte lowered or raised at each place.
        let mut keys = Vec::new();
        for len in (0..=18).chain(39..=50) {
            keys.push(alloc::vec![1; len]);
            for (at, byte) in (0..len).flat_map(|at| [(at, 0), (at, 255)]) {
                keys.push((0..len).map(|i| if i == at { byte } else { 1 }).collect());
            }
        }
        for a in &keys {
            for b in &keys {
                assert_eq!(compare::<Vec<u8>>(a, b), a.cmp(b), "{a:?} and {b:?}");
            }
        }
    }

    #[test]
    fn only_the_standard_strings_are_read_as_bytes() {
        let text = String::from("key");
        let bytes = Some(text.as_bytes());
        assert_eq!(
            [bytes_of(&text), bytes_of(&*text), bytes_of(&&*text)],
            [bytes; 3]
        );
        assert_eq!(bytes_of::<Rc<str>>(&Rc::from("key")), bytes);
        assert_eq!(bytes_of(&Cow::Borrowed(&*text)), bytes);
        assert_eq!(bytes_of(&core::cmp::Reverse(&*text)), None);
        assert_eq!(bytes_of::<[i8]>(&[1, -1]), None);
    }
}
