//! Finding a key. This module alone knows the order of keys, and which types it can search faster.
//!
//! A map of a few entries is scanned. A larger one has learnt its [kind](kinds) of key, and a search
//! chooses by that once:
//!
//! | keys | searched by |
//! |---|---|
//! | integers | counting, without branches: [`integers`] |
//! | the standard strings and byte strings | eight bytes of each key, kept in the node: [`strings`] |
//! | all others, and any key sought in another form | `Ord`: [`ordered`] |

#![allow(
    unsafe_code,
    reason = "stable Rust has no specialization, so types are told apart at run time"
)]

mod bounds;
mod integers;
mod kinds;
mod ordered;
mod strings;
mod words;

use core::any::TypeId;
use core::borrow::Borrow;
use core::mem::{self, needs_drop};
use core::ops::Range;

pub(super) use bounds::{bound, bound_by, find_for_insert, key_range};

use crate::scapegoat::Alpha;
use crate::scapegoat::paged::{Client, Found, Kind, NodeMut, NodeRef};

/// The map, as the core's client.
pub(super) struct Search;

impl Client for Search {
    fn kind(&self, key: TypeId, size: usize) -> Kind {
        kinds::of(key, size)
    }

    fn keys_moved(&mut self, node: NodeMut<'_>, slots: Range<usize>) {
        if node.is_hinted() {
            strings::set_hints(node, slots);
        }
    }

    /// Pages are added seldom and searched often, so their tree is kept close to perfect.
    fn alpha(&self) -> Alpha {
        const { Alpha::new(11, 20).unwrap() }
    }
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// To the start of the run that would hold the key, without reading that run's keys.
    Run,
    Key,
}

/// Searches under `node` for `key`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn find<'a, K: Borrow<Q>, V, Q: Ord + ?Sized>(
    node: NodeRef<'a, K, V>,
    key: &Q,
    goal: Goal,
) -> Found<'a, K, V> {
    if node.is_small() {
        node.scan_small(|stored| stored.borrow().cmp(key))
    } else {
        find_by_kind(node, key, goal)
    }
}

fn find_by_kind<'a, K: Borrow<Q>, V, Q: Ord + ?Sized>(
    node: NodeRef<'a, K, V>,
    key: &Q,
    goal: Goal,
) -> Found<'a, K, V> {
    if const { !cfg!(unoptimized) && !needs_drop::<K>() && matches!(size_of::<K>(), 1 | 2 | 4 | 8 | 16) }
        && kinds::is_integer(node.kind())
        && typeid::of::<Q>() == typeid::of::<K>()
    {
        // SAFETY: the keys are integers of this size, and so is `key`.
        return unsafe { integers::find(node, (&raw const *key).cast::<K>(), goal) };
    }
    if const { !cfg!(unoptimized) && kinds::may_be_string::<K>() } && kinds::is_string(node.kind())
    {
        // SAFETY: the keys are strings of the node's kind. Each cast of `key` is to its own type,
        // but for lifetimes, which all outlast the borrow.
        unsafe {
            let (sought, bytes): (_, &[u8]);
            sought = typeid::of::<Q>();
            if sought == typeid::of::<K>() {
                bytes = kinds::reader(node.kind())((&raw const *key).cast(), 0);
            } else if sought == typeid::of::<str>() || sought == typeid::of::<[u8]>() {
                bytes = mem::transmute_copy(&key);
            } else {
                return ordered::find(node, key, goal);
            }
            return strings::find(node.cast(), bytes, goal).cast();
        }
    }
    ordered::find(node, key, goal)
}

/// Whether searches of this tree rely on hints.
pub(super) fn has_hints<K, V>(root: NodeRef<'_, K, V>) -> bool {
    kinds::is_string(root.kind())
}
