//! Shifting a run's entries by one slot, to open or close a gap.
//!
//! `memmove` branches on its length, which here is random. Mispredicting that costs more than the
//! copy, and keeps the next search from starting early. So columns of small items are shifted by
//! copies of a fixed length, half a column each.

use core::hint::select_unpredictable;
use core::mem::MaybeUninit;
use core::ptr;

use super::layout::Layout;
use super::node::{Node, SLOTS};

const HALF: usize = SLOTS / 2;

impl Layout {
    /// Moves the entries from `slot` on up by one if `UP`, and otherwise those after it down by one.
    /// The run has room for that. Unused slots may move too.
    #[inline(always)]
    pub(super) fn shift<const UP: bool>(&self, run: Node, slot: usize) {
        // SAFETY: each is a column of this run, with items of that size.
        unsafe {
            shift_column::<UP>(run, self.run_key(run, 0), self.key.size, slot);
            shift_column::<UP>(run, self.value(run, 0), self.value.size, slot);
            if run.is_hinted() {
                shift_hints::<UP>(run, slot);
            }
        }
    }
}

/// # Safety
/// The run is hinted.
#[inline(never)]
unsafe fn shift_hints<const UP: bool>(run: Node, slot: usize) {
    // SAFETY: as the caller promises.
    unsafe { shift_column::<UP>(run, run.hints().cast(), size_of::<u64>(), slot) }
}

/// Defines `shift_column`, which hands over to functions that are compiled once, in this crate.
macro_rules! sizes {
    ($($size:literal: $up:ident, $down:ident;)+) => {
        /// # Safety
        /// `column` is one of the run's, with items of this size.
        #[inline(always)]
        unsafe fn shift_column<const UP: bool>(run: Node, column: *mut u8, size: usize, slot: usize) {
            let is_full_size = !cfg!(unoptimized) && run.capacity() == SLOTS;
            let (from, to) = if UP { (slot, slot + 1) } else { (slot + 1, slot) };
            // SAFETY: as the caller promises.
            unsafe {
                match size {
                    0 => {}
                    $($size if is_full_size => if UP { $up(column, slot) } else { $down(column, slot) },)+
                    _ => ptr::copy(column.add(from * size), column.add(to * size), (run.end() - from) * size),
                }
            }
        }
        $(
            #[inline(never)]
            unsafe fn $up(column: *mut u8, slot: usize) {
                // SAFETY: the column has `SLOTS` items of this size.
                unsafe { shift_items::<$size>(column.cast(), slot, 0, 1) }
            }
            #[inline(never)]
            unsafe fn $down(column: *mut u8, slot: usize) {
                // SAFETY: the column has `SLOTS` items of this size.
                unsafe { shift_items::<$size>(column.cast(), slot, 1, 0) }
            }
        )+
    };
}

sizes! {
    1: up_1, down_1;
    2: up_2, down_2;
    4: up_4, down_4;
    8: up_8, down_8;
}

/// Moves each item from `slot + from` on to `slot + to` on, where one of the two is 0 and one is 1.
///
/// The upper half always moves. If `slot` is in the lower half, so does the half from `slot` on.
/// Otherwise too much has moved, and the half before `slot` is put back.
#[inline(always)]
unsafe fn shift_items<const SIZE: usize>(
    column: *mut [u8; SIZE],
    slot: usize,
    from: usize,
    to: usize,
) {
    let is_low = slot < HALF;
    let source = select_unpredictable(is_low, slot + from, slot.wrapping_sub(HALF));
    let target = select_unpredictable(is_low, slot + to, slot.wrapping_sub(HALF));
    // SAFETY: `slot` is below `SLOTS`, so all four halves lie in the column.
    unsafe {
        let half = |start: usize| column.add(start).cast::<MaybeUninit<[[u8; SIZE]; HALF]>>();
        let saved = half(source).read();
        half(HALF - 1 + to).write(half(HALF - 1 + from).read());
        half(target).write(saved);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_copies_shift_as_memmove_does() {
        let column: [u8; SLOTS] = core::array::from_fn(|slot| slot as u8);
        for slot in 0..SLOTS {
            let [mut up, mut down] = [column; 2];
            // SAFETY: both are columns of bytes.
            unsafe {
                up_1(up.as_mut_ptr(), slot);
                down_1(down.as_mut_ptr(), slot);
            }
            assert_eq!([&up[..slot], &up[slot + 1..]].concat(), column[..SLOTS - 1]);
            assert_eq!(
                down[..SLOTS - 1],
                [&column[..slot], &column[slot + 1..]].concat()
            );
        }
    }
}
