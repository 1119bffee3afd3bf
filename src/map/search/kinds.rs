//! The key types that have a search of their own.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::Deref;

use crate::scapegoat::paged::Kind;

const UNSIGNED: Kind = Kind(Kind::INTEGER);
const SIGNED: Kind = Kind(Kind::INTEGER | Kind::SIGNED);

/// Gives the bytes of the key at an index in an array of strings, which must outlive them.
pub(super) type Reader = unsafe fn(*const u8, usize) -> &'static [u8];

unsafe fn read<T: Deref<Target: AsRef<[u8]>> + 'static>(
    keys: *const u8,
    index: usize,
) -> &'static [u8] {
    // SAFETY: the caller gives an array of this type, but for lifetimes.
    unsafe { (**keys.cast::<T>().add(index)).as_ref() }
}

/// Lists the types that are ordered by their bytes. A type's kind holds its place in the list.
macro_rules! strings {
    ($($string:ty),+) => {
        static READERS: &[Reader] = &[$(read::<$string>),+];

        fn string_kind(key: TypeId) -> Option<Kind> {
            let place = [$(TypeId::of::<$string>()),+].iter().position(|&string| string == key)?;
            Some(Kind(Kind::HINTED | place as u8))
        }

        const _: () = assert!($(may_be_string::<$string>())&&+);
    };
}

strings! { String, &str, &String, Box<str>, Rc<str>, Arc<str>, Cow<str>, Vec<u8>, &[u8], Box<[u8]> }

/// Whether `K` is laid out as one of the strings is. It spares other keys some code.
pub(super) const fn may_be_string<K>() -> bool {
    align_of::<K>() == align_of::<usize>() && matches!(size_of::<K>() / size_of::<usize>(), 1..=3)
}

/// The kind of a map whose keys have this type and size.
pub(super) fn of(key: TypeId, size: usize) -> Kind {
    macro_rules! is {
        ($($integer:ty),+) => { $(size == size_of::<$integer>() && key == TypeId::of::<$integer>())||+ };
    }
    if cfg!(unoptimized) {
        Kind::OPAQUE
    } else if is!(u64, u32, usize, char, u16, u8, u128) {
        UNSIGNED
    } else if is!(i64, i32, isize, i16, i8, i128) {
        SIGNED
    } else {
        string_kind(key).unwrap_or(Kind::OPAQUE)
    }
}

#[inline(always)]
pub(super) fn is_integer(kind: Kind) -> bool {
    kind.0 & Kind::INTEGER != 0
}

#[inline(always)]
pub(super) fn is_string(kind: Kind) -> bool {
    kind.0 & Kind::HINTED != 0
}

/// How to read the keys of a kind that [`is_string`].
#[inline(always)]
pub(super) fn reader(kind: Kind) -> Reader {
    READERS[usize::from(kind.0 & !Kind::HINTED)]
}

#[cfg(all(test, not(unoptimized)))]
mod tests {
    use super::*;

    fn kind<K: 'static>() -> Kind {
        of(TypeId::of::<K>(), size_of::<K>())
    }

    #[test]
    fn only_types_whose_order_is_known_have_a_kind() {
        assert!(
            [kind::<String>(), kind::<&String>(), kind::<Box<[u8]>>()]
                .into_iter()
                .all(is_string)
        );
        assert_eq!([kind::<char>(), kind::<isize>()], [UNSIGNED, SIGNED]);
        let others = [
            kind::<core::cmp::Reverse<u64>>(),
            kind::<Vec<i8>>(),
            kind::<(u32, u32)>(),
            kind::<&u64>(),
        ];
        assert_eq!(others, [Kind::OPAQUE; 4]);
    }
}
