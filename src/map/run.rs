//! A run: a short sequence of entries in one heap buffer, with spare room at both ends.
//!
//! This is a pair of deques that never wrap and share one allocation, keys first. A pair of
//! `VecDeque`s would take four times the space in a directory, two allocations, and a test for
//! wrapping in every step of a search.
//!
//! # Invariants
//!
//! - `buffer` has the layout `Run::layout(capacity)`, and dangles if that has no size.
//! - `start + len <= capacity`. The keys and values in slots `start..start + len` are initialised
//!   and owned by the run, and no others are.
//!
//! No code of the user's runs while these are broken. Nothing here depends on the order of keys.

#![allow(unsafe_code, reason = "the map's storage; the argument is above")]

use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error};
use alloc::boxed::Box;
use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use super::compare::bytes_of;
use super::prefetch::prefetch;
use crate::scapegoat::Side;

pub(super) struct Run<K, V> {
    buffer: NonNull<u8>,
    start: u16,
    len: u16,
    capacity: u16,
    owns: PhantomData<Box<(K, V)>>,
}

const _: () = assert!(size_of::<Run<u64, u64>>() <= 16);

// SAFETY: a run owns its entries and shares them with nothing, as a `Vec` does.
unsafe impl<K: Send, V: Send> Send for Run<K, V> {}
// SAFETY: as above.
unsafe impl<K: Sync, V: Sync> Sync for Run<K, V> {}

/// The addresses of one slot's key and value.
pub(super) struct Slot<K, V> {
    pub(super) key: NonNull<K>,
    pub(super) value: NonNull<V>,
}

impl<K, V> Slot<K, V> {
    pub(super) const DANGLING: Self = Self {
        key: NonNull::dangling(),
        value: NonNull::dangling(),
    };

    /// # Safety
    ///
    /// The result lies in the same buffer, or just past its last slot.
    #[inline]
    pub(super) unsafe fn add(self, count: usize) -> Self {
        // SAFETY: the caller's promise.
        let (key, value) = unsafe { (self.key.add(count), self.value.add(count)) };
        Self { key, value }
    }

    /// # Safety
    ///
    /// The slot is initialised, and its run gives it up.
    #[inline(always)]
    unsafe fn read(self) -> (K, V) {
        // SAFETY: the caller's promise.
        unsafe { (self.key.read(), self.value.read()) }
    }

    /// # Safety
    ///
    /// The slot lies in a buffer.
    #[inline(always)]
    unsafe fn write(self, key: K, value: V) {
        // SAFETY: the caller's promise.
        unsafe {
            self.key.write(key);
            self.value.write(value);
        }
    }

    /// # Safety
    ///
    /// Both this slot and `target` begin `count` slots of a buffer. They may overlap.
    #[inline(always)]
    unsafe fn copy_to(self, target: Self, count: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            self.key.copy_to(target.key, count);
            self.value.copy_to(target.value, count);
        }
    }
}

impl<K, V> Clone for Slot<K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for Slot<K, V> {}

impl<K, V> Run<K, V> {
    pub(super) const fn new() -> Self {
        Self {
            buffer: NonNull::<(K, V)>::dangling().cast(),
            start: 0,
            len: 0,
            capacity: 0,
            owns: PhantomData,
        }
    }

    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut run = Self::new();
        let layout = Self::layout(capacity);
        run.capacity = u16::try_from(capacity).expect("runs are short");
        if layout.size() > 0 {
            // SAFETY: the layout has a size.
            let buffer = NonNull::new(unsafe { alloc(layout) });
            run.buffer = buffer.unwrap_or_else(|| handle_alloc_error(layout));
        }
        run
    }

    fn layout(capacity: usize) -> Layout {
        let both = || Layout::array::<K>(capacity)?.extend(Layout::array::<V>(capacity)?);
        both().expect("capacity overflow").0
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity.into()
    }

    #[inline]
    fn room_behind(&self) -> usize {
        self.capacity() - usize::from(self.start) - self.len()
    }

    /// The buffer's first slot, whether or not it is in use.
    #[inline]
    fn base(&self) -> Slot<K, V> {
        // Where `Layout::extend` put the values.
        let offset = (self.capacity() * size_of::<K>()).next_multiple_of(align_of::<V>());
        Slot {
            key: self.buffer.cast(),
            // SAFETY: the offset is within the layout.
            value: unsafe { self.buffer.add(offset) }.cast(),
        }
    }

    /// The slot of the first entry. It may be written through by whoever has the map borrowed
    /// mutably: it derives from the buffer's pointer and not from `self`.
    #[inline]
    pub(super) fn first_slot(&self) -> Slot<K, V> {
        // SAFETY: `start <= capacity`.
        unsafe { self.base().add(self.start.into()) }
    }

    /// The slot of the entry at `index`, which must exist.
    #[inline]
    pub(super) fn slot(&self, index: usize) -> Slot<K, V> {
        assert!(index < self.len());
        // SAFETY: just checked.
        unsafe { self.first_slot().add(index) }
    }

    #[inline]
    pub(super) fn keys(&self) -> &[K] {
        // SAFETY: these slots are initialised.
        unsafe { slice::from_raw_parts(self.first_slot().key.as_ptr(), self.len()) }
    }

    #[inline]
    fn values(&self) -> &[V] {
        // SAFETY: these slots are initialised.
        unsafe { slice::from_raw_parts(self.first_slot().value.as_ptr(), self.len()) }
    }

    #[inline]
    pub(super) fn entry(&self, index: usize) -> (&K, &V) {
        let slot = self.slot(index);
        // SAFETY: the slot is initialised.
        unsafe { (slot.key.as_ref(), slot.value.as_ref()) }
    }

    #[inline]
    pub(super) fn entry_mut(&mut self, index: usize) -> (&mut K, &mut V) {
        let mut slot = self.slot(index);
        // SAFETY: the slot is initialised, and the run is borrowed mutably.
        unsafe { (slot.key.as_mut(), slot.value.as_mut()) }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&K, &V)> {
        self.keys().iter().zip(self.values())
    }

    /// Starts loading the keys. A fixed number of lines needs no loop.
    #[inline(always)]
    pub(super) fn prefetch_keys(&self) {
        prefetch(self.base().key.as_ptr(), Self::FULL);
    }

    #[inline(always)]
    pub(super) fn prefetch_values(&self) {
        prefetch(self.base().value.as_ptr(), Self::FULL);
    }

    #[inline(always)]
    pub(super) fn prefetch_entries(&self) {
        self.prefetch_keys();
        self.prefetch_values();
    }

    /// Starts loading the text of string keys, all of which are about to be cloned or handed out.
    #[inline]
    pub(super) fn prefetch_strings(&self) {
        for bytes in self.keys().iter().filter_map(bytes_of) {
            prefetch(bytes.as_ptr(), 1);
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, index: usize, key: K, value: V) {
        let slot = self.open(index, 1);
        // SAFETY: this fills the hole.
        unsafe { slot.write(key, value) };
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, index: usize) -> (K, V) {
        let slot = self.slot(index);
        // SAFETY: the slot is initialised, and is given up as soon as it is read.
        unsafe {
            let entry = slot.read();
            self.close(index, 1);
            entry
        }
    }

    /// [`insert`](Self::insert) at one end, which leaves room there for more.
    #[inline]
    pub(super) fn push(&mut self, side: Side, key: K, value: V) {
        let (room, index) = match side {
            Side::Left => (self.start.into(), 0),
            Side::Right => (self.room_behind(), self.len()),
        };
        if room == 0 {
            self.make_room(side, 1);
        }
        self.start -= u16::from(side == Side::Left);
        self.len += 1;
        // SAFETY: the slot was free, and has just been counted.
        unsafe { self.first_slot().add(index).write(key, value) };
    }

    /// Adds `entries` at the back, until the run has `len` or its buffer ends.
    #[inline]
    pub(super) fn fill_up_to(&mut self, len: usize, entries: impl Iterator<Item = (K, V)>) {
        let (first, end) = (self.first_slot(), len.min(self.len() + self.room_behind()));
        for (index, (key, value)) in (self.len()..end).zip(entries) {
            // SAFETY: the slot is the first free one behind the entries, and is counted at once.
            unsafe { first.add(index).write(key, value) };
            self.len = index as u16 + 1;
        }
    }

    /// [`remove`](Self::remove) at one end.
    #[inline]
    pub(super) fn pop(&mut self, side: Side) -> Option<(K, V)> {
        let last = self.len().checked_sub(1)?;
        let slot = self.slot(if side == Side::Left { 0 } else { last });
        self.start += u16::from(side == Side::Left);
        self.len -= 1;
        // SAFETY: the slot is initialised, and has just been given up.
        Some(unsafe { slot.read() })
    }

    /// Moves the entries at `range` of `source` into this run, the first of them to `index`.
    pub(super) fn take_from(&mut self, index: usize, source: &mut Self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        assert!(range.end <= source.len());
        let first = source.slot(range.start);
        let hole = self.open(index, range.len());
        // SAFETY: the entries fill the hole, and the source gives them up.
        unsafe {
            first.copy_to(hole, range.len());
            source.close(range.start, range.len());
        }
    }

    /// Moves the entries from `index` on into a new run, with room for `capacity`.
    pub(super) fn split_off(&mut self, index: usize, capacity: usize) -> Self {
        let mut rest = Self::with_capacity(capacity);
        rest.take_from(0, self, index..self.len());
        rest
    }

    /// Moves the entries to a buffer with room for `capacity`.
    pub(super) fn reallocate(&mut self, capacity: usize) {
        *self = self.split_off(0, capacity);
    }

    /// Slides the entries along the buffer, to leave `room` free slots in front of them.
    pub(super) fn leave_in_front(&mut self, room: usize) {
        assert!(room <= self.capacity() - self.len());
        let first = self.first_slot();
        self.start = room as u16;
        // SAFETY: the entries fit in their new place, as checked.
        unsafe { first.copy_to(self.first_slot(), self.len()) };
    }

    /// Makes a hole of `count` slots at `index` by shifting the shorter side that has room.
    ///
    /// The hole counts as entries, so the caller must fill it before anything can panic.
    #[inline(always)]
    fn open(&mut self, index: usize, count: usize) -> Slot<K, V> {
        assert!(index <= self.len());
        if (usize::from(self.start) < count) & (self.room_behind() < count) {
            self.make_room(Side::Right, count);
        }
        let behind = self.len() - index;
        let forwards =
            (self.room_behind() < count) | ((index < behind) & (usize::from(self.start) >= count));
        // Which side moves is a coin toss, so it is chosen without a branch.
        let old_start = usize::from(self.start);
        let start = old_start - select_unpredictable(forwards, count, 0);
        let from = old_start + select_unpredictable(forwards, 0, index);
        let to = start + select_unpredictable(forwards, 0, index + count);
        self.start = start as u16;
        self.len += count as u16;
        // SAFETY: the side that moves has `count` free slots beyond it.
        unsafe {
            let hole = self.first_slot().add(index);
            self.shift(from, to, select_unpredictable(forwards, index, behind));
            hole
        }
    }

    /// Gathers all the free slots on one side, and sees to it that there are `count` of them.
    #[cold]
    fn make_room(&mut self, side: Side, count: usize) {
        let needed = self.len() + count;
        if needed > self.capacity() {
            self.reallocate(Self::capacity_for(needed).max(needed));
        }
        self.leave_in_front(match side {
            Side::Left => self.capacity() - self.len(),
            Side::Right => 0,
        });
    }

    /// Closes up `count` slots at `index` by shifting the shorter side.
    ///
    /// # Safety
    ///
    /// The slots are among the run's entries, and have been moved out of.
    #[inline(always)]
    unsafe fn close(&mut self, index: usize, count: usize) {
        let behind = self.len() - index - count;
        let backwards = index < behind;
        let old_start = usize::from(self.start);
        let start = old_start + select_unpredictable(backwards, count, 0);
        let from = old_start + select_unpredictable(backwards, 0, index + count);
        let to = start + select_unpredictable(backwards, 0, index);
        self.start = start as u16;
        self.len -= count as u16;
        // SAFETY: the side that moves stays within the slots that were in use.
        unsafe { self.shift(from, to, index.min(behind)) };
    }

    /// # Safety
    ///
    /// The buffer has `count` slots at `from`, and at `to`.
    #[inline(always)]
    unsafe fn shift(&mut self, from: usize, to: usize, count: usize) {
        let base = self.base();
        // SAFETY: the caller's promise.
        unsafe { base.add(from).copy_to(base.add(to), count) };
    }
}

/// Drops a slice in place when it goes out of scope, which it also does in a panic.
struct DropSlice<T>(NonNull<T>, usize);

impl<T> Drop for DropSlice<T> {
    fn drop(&mut self) {
        // SAFETY: it is made only for initialised slices that nothing else will drop.
        unsafe { NonNull::slice_from_raw_parts(self.0, self.1).drop_in_place() };
    }
}

/// Frees a buffer when it goes out of scope.
struct Free(NonNull<u8>, Layout);

impl Drop for Free {
    fn drop(&mut self) {
        if self.1.size() > 0 {
            // SAFETY: it is made only from the buffer and layout of a run that is being dropped.
            unsafe { dealloc(self.0.as_ptr(), self.1) };
        }
    }
}

impl<K, V> Drop for Run<K, V> {
    fn drop(&mut self) {
        let first = self.first_slot();
        let _buffer = Free(self.buffer, Self::layout(self.capacity()));
        let _values = DropSlice(first.value, self.len());
        let _keys = DropSlice(first.key, self.len());
    }
}

impl<K: Clone, V: Clone> Clone for Run<K, V> {
    fn clone(&self) -> Self {
        /// # Safety
        ///
        /// `target` begins as many unused slots as `source` has items.
        unsafe fn clone_to<T: Clone>(source: &[T], target: NonNull<T>) -> DropSlice<T> {
            let slots = target.cast::<MaybeUninit<T>>().as_ptr();
            // SAFETY: the caller's promise.
            unsafe { slice::from_raw_parts_mut(slots, source.len()) }.write_clone_of_slice(source);
            DropSlice(target, source.len())
        }

        self.prefetch_strings();
        let mut copy = Self::with_capacity(self.capacity());
        copy.start = self.start;
        let first = copy.first_slot();
        // SAFETY: the copy is empty, and has the same shape.
        mem::forget(unsafe {
            (
                clone_to(self.keys(), first.key),
                clone_to(self.values(), first.value),
            )
        });
        copy.len = self.len;
        copy
    }
}
