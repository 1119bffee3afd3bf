//! Running out of memory ends a command with a message and status 1, wherever it happens.
//!
//! Rust's own response to a refused allocation is to abort, and the only stable place to replace
//! that is the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, PoisonError};

static PURPOSE: Mutex<&str> = Mutex::new("the input");

/// Says what memory is taken for from now on, in words that follow "not enough memory for".
pub(crate) fn set_purpose(purpose: &'static str) {
    *PURPOSE.lock().unwrap_or_else(PoisonError::into_inner) = purpose;
}

/// Ends the command unless `bytes` more can be had. This is for memory that does not come from the
/// allocator, such as the stacks of threads.
pub(crate) fn require(bytes: usize) {
    black_box(Vec::<u8>::with_capacity(bytes));
}

#[cold]
fn run_short() -> ! {
    // The lock stays taken, so that of several threads only one speaks. Nothing here allocates.
    let purpose = PURPOSE.lock().unwrap_or_else(PoisonError::into_inner);
    _ = writeln!(
        io::stderr(),
        "error: there is not enough memory for {purpose}"
    );
    process::exit(1)
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { run_short() } else { block }
}

struct ExitWhenShort;

#[global_allocator]
static ALLOCATOR: ExitWhenShort = ExitWhenShort;

// SAFETY: each call goes to `System` with the caller's own arguments, and either returns what
// `System` did or ends the process without unwinding.
#[expect(unsafe_code, reason = "the trait is unsafe")]
unsafe impl GlobalAlloc for ExitWhenShort {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        granted(unsafe { System.realloc(block, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
