//! A map stays sound when an allocation fails and the failure unwinds. It may leak.

#![cfg(test)]
#![feature(alloc_error_hook)]

use std::alloc::{GlobalAlloc, Layout, System, set_alloc_error_hook};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use regrow::ScapegoatMap;

thread_local! {
    /// How many allocations succeed before one fails.
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
    /// For each `Value` made so far, whether it has yet to be dropped.
    static ALIVE: RefCell<Vec<bool>> = RefCell::new(Vec::with_capacity(1 << 20));
}

struct Failing;

// SAFETY: each call goes to `System` unchanged, or reports a failure.
unsafe impl GlobalAlloc for Failing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match FUSE.replace(FUSE.get().and_then(|left| left.checked_sub(1))) {
            Some(0) => std::ptr::null_mut(),
            // SAFETY: the caller upholds the same contract.
            _ => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above. If the map breaks it with a dangling pointer, the test crashes.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Failing = Failing;

/// What a failed allocation unwinds with.
struct OutOfMemory;

/// A value that notices being dropped twice.
struct Value<const PAD: usize> {
    serial: usize,
    _padding: [u8; PAD],
}

impl<const PAD: usize> Value<PAD> {
    fn new() -> Self {
        let serial = ALIVE.with_borrow_mut(|alive| {
            alive.push(true);
            alive.len() - 1
        });
        Self {
            serial,
            _padding: [0; _],
        }
    }
}

impl<const PAD: usize> Clone for Value<PAD> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<const PAD: usize> Drop for Value<PAD> {
    fn drop(&mut self) {
        let was_alive = ALIVE.with_borrow_mut(|alive| std::mem::take(&mut alive[self.serial]));
        assert!(was_alive, "a value was dropped twice");
    }
}

type Map<K, const PAD: usize> = ScapegoatMap<K, Value<PAD>>;

/// Checks that each entry is there once, can be found, and can be removed.
fn check<K: Ord + Copy, const PAD: usize>(mut map: Map<K, PAD>) {
    let lent: HashSet<usize> = map.values_mut().map(|value| value.serial).collect();
    assert_eq!(lent.len(), map.len(), "a value is lent twice, or missing");
    let keys = Vec::from_iter(map.keys().copied());
    assert_eq!(keys.len(), map.len());
    for (index, key) in keys.iter().enumerate() {
        assert_eq!(map.index_of(key), Some(index));
    }
    assert_eq!(map.validate(), Ok(()));
    for key in keys.iter().step_by(2) {
        assert!(map.remove(key).is_some());
    }
}

/// Runs each job on two interleaved maps of half the `keys`, with a failure at the first
/// allocation, then at the second, and so on.
fn interrupt<K: Ord + Copy, const PAD: usize>(keys: &[K]) {
    fn entries<K: Copy, const PAD: usize>(keys: &[K]) -> impl Iterator<Item = (K, Value<PAD>)> {
        let scrambled = (0..keys.len()).map(|index| keys[index * 7919 % keys.len()]);
        scrambled.map(|key| (key, Value::new()))
    }
    type Job<K, const PAD: usize> = fn(&mut Map<K, PAD>, &mut Map<K, PAD>, &[K]);
    let jobs: [(&str, Job<K, PAD>); _] = [
        ("insert", |a, _, keys| a.extend(entries(keys))),
        ("insert at the end", |a, _, keys| {
            a.clear();
            keys.iter().for_each(|&key| _ = a.insert(key, Value::new()));
        }),
        ("entry at the start", |a, _, keys| {
            a.clear();
            keys.iter()
                .rev()
                .for_each(|&key| _ = a.entry(key).or_insert_with(Value::new));
        }),
        ("remove", |a, _, keys| {
            keys.iter().for_each(|key| _ = a.remove(key))
        }),
        ("pop_last", |a, _, _| while a.pop_last().is_some() {}),
        ("retain", |a, _, _| {
            a.retain(|_, value| value.serial % 9 == 0)
        }),
        ("extract_if", |a, _, _| {
            a.extract_if(.., |_, value| value.serial % 9 > 0)
                .for_each(drop)
        }),
        ("remove_range", |a, b, keys| {
            *b = a.remove_range(keys[1]..keys[keys.len() / 2])
        }),
        ("split_off and append", |a, b, keys| {
            *b = a.split_off(&keys[keys.len() / 3]);
            a.append(b);
        }),
        ("append", |a, b, _| a.append(b)),
        ("clone", |a, b, _| *b = a.clone()),
        ("collect", |a, _, keys| *a = entries(keys).collect()),
    ];
    set_alloc_error_hook(|_| resume_unwind(Box::new(OutOfMemory)));
    let mut failures = 0;
    for (name, job) in jobs {
        for fuse in 0.. {
            println!(
                "{name} on {} keys, failing at allocation {fuse}",
                keys.len()
            );
            ALIVE.with_borrow_mut(Vec::clear);
            let half = |first| {
                keys.iter()
                    .skip(first)
                    .step_by(2)
                    .map(|&key| (key, Value::new()))
            };
            let (mut a, mut b) = (half(0).collect(), half(1).collect());
            FUSE.set(Some(fuse));
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut a, &mut b, keys)));
            FUSE.set(None);
            check(a);
            check(b);
            match outcome {
                Ok(()) => break,
                Err(payload) if payload.is::<OutOfMemory>() => failures += 1,
                Err(payload) => resume_unwind(payload),
            }
        }
    }
    assert!(failures > 0, "no allocation failed");
}

#[test]
fn integers_in_long_runs() {
    for len in [4, 30, 3000] {
        interrupt::<u64, 0>(&Vec::from_iter(0..len));
    }
}

#[test]
fn strings_in_short_pages() {
    for len in [4, 30, 400] {
        let names = Vec::from_iter((0..len).map(|id| format!("name {id:03}")));
        interrupt::<&str, 4096>(&Vec::from_iter(names.iter().map(String::as_str)));
    }
}
