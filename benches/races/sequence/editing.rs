//! The `text_buffer` example beside the ropes `ropey` and `crop`, on a real editing trace.

#[allow(dead_code, reason = "the example's own `main` uses the rest")]
#[path = "../../../examples/text_buffer.rs"]
mod example;

use std::path::Path;
use std::time::Duration;

use example::{Buffer, Patch, read_trace};

use crate::duel::{BUDGET, cell};
use support::{Table, race, time, wanted};

/// The same patches in bytes, which are `crop`'s unit. It is spared the conversion.
fn in_bytes(patches: &[Patch], start: &str) -> Vec<Patch> {
    let mut rope = ropey::Rope::from_str(start);
    let convert = |&(position, deleted, ref inserted): &Patch| {
        let chars = position as usize..(position + deleted) as usize;
        let [from, to] = [chars.start, chars.end].map(|at| rope.char_to_byte(at) as u32);
        rope.remove(chars);
        rope.insert(position as usize, inserted);
        (from, to - from, inserted.clone())
    };
    patches.iter().map(convert).collect()
}

/// Times the patches on `rope`, and checks the text that they leave.
fn replay<R>(
    mut rope: R,
    patches: &[Patch],
    expected: &str,
    apply: impl Fn(&mut R, usize, usize, &str),
    text: impl Fn(&R) -> String,
) -> Duration {
    let elapsed = time(|| {
        for (position, deleted, inserted) in patches {
            apply(&mut rope, *position as usize, *deleted as usize, inserted);
        }
    });
    assert!(text(&rope) == expected);
    elapsed
}

/// The seconds a patch for us, `ropey` and `crop`, when the trace is typed amid other text.
fn times(patches: &[Patch], end: &str, half: &str) -> [f64; 3] {
    let (start, expected) = ([half, half].concat(), [half, end, half].concat());
    let offset = half.chars().count() as u32;
    let shift = |patch: &Patch| (patch.0 + offset, patch.1, patch.2.clone());
    let patches = Vec::from_iter(patches.iter().map(shift));
    let byte_patches = in_bytes(&patches, &start);

    let mut ours = || {
        let mut buffer = Buffer::default();
        buffer.insert(0, &start);
        let apply = |buffer: &mut Buffer, at, deleted, inserted: &str| {
            buffer.delete(at as u32, deleted as u32);
            buffer.insert(at as u32, inserted);
        };
        replay(buffer, &patches, &expected, apply, Buffer::text)
    };
    let mut ropey = || {
        let apply = |rope: &mut ropey::Rope, at, deleted, inserted: &str| {
            if deleted > 0 {
                rope.remove(at..at + deleted);
            }
            if !inserted.is_empty() {
                rope.insert(at, inserted);
            }
        };
        let rope = ropey::Rope::from_str(&start);
        replay(rope, &patches, &expected, apply, ToString::to_string)
    };
    let mut crop = || {
        let apply = |rope: &mut crop::Rope, at, deleted, inserted: &str| {
            rope.replace(at..at + deleted, inserted);
        };
        let rope = crop::Rope::from(start.as_str());
        replay(rope, &byte_patches, &expected, apply, ToString::to_string)
    };
    let totals = race(5 * BUDGET, [&mut ours, &mut ropey, &mut crop]);
    totals.map(|seconds| seconds / patches.len() as f64)
}

pub(crate) fn run() {
    if !wanted("editing") {
        return;
    }
    let Some(data) = std::env::var_os("REGROW_DATA") else {
        return println!("\nREGROW_DATA is not set, so the editing trace is left out");
    };
    let trace = Path::new(&data).join("workloads/seph-blog1.json.gz");
    let (patches, end) = read_trace(&trace).unwrap();
    let mut table = Table::new("sequence-editing", &["typed into", "ropey", "crop"]);
    for (name, copies) in [("an empty buffer", 0), ("the middle of 10 MB", 88)] {
        let [ours, ropey, crop] = times(&patches, &end, &end.repeat(copies));
        table.row([name.into(), cell([ours, ropey]), cell([ours, crop])]);
    }
    table.publish();
}
