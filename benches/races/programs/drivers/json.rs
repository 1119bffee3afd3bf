//! Takes a JSON file through `serde_json::Value`. Given a second argument, only parses and holds it.

mod report;

use std::time::Duration;

use report::{report, timed};
use serde_json::Value;

/// Looks up each member of `pattern` in `value`, at every depth, and counts the leaves.
fn look_up(pattern: &Value, value: &Value) -> usize {
    match pattern {
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| look_up(member, &value[key]))
            .sum(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(at, item)| look_up(item, &value[at]))
            .sum(),
        _ => usize::from(!value.is_null()),
    }
}

fn main() {
    let mut args = std::env::args().skip(1);
    let text = std::fs::read_to_string(args.next().unwrap()).unwrap();
    let parse = || serde_json::from_str::<Value>(&text).unwrap();
    let repeats = 0..20_000_000usize.div_ceil(text.len());
    if args.next().is_some() {
        // Enough copies that the program's own pages do not count.
        std::hint::black_box(Vec::from_iter(repeats.map(|_| parse())));
        return;
    }
    let [
        mut parsing,
        mut cloning,
        mut comparing,
        mut looking,
        mut writing,
        mut dropping,
    ] = [Duration::ZERO; _];
    let mut result = (false, 0, String::new());
    for _ in repeats {
        let value = timed(&mut parsing, parse);
        let copy = timed(&mut cloning, || value.clone());
        result = (
            timed(&mut comparing, || value == copy),
            timed(&mut looking, || look_up(&value, &copy)),
            timed(&mut writing, || serde_json::to_string(&copy).unwrap()),
        );
        timed(&mut dropping, || drop((value, copy)));
    }
    report(
        "all",
        parsing + cloning + comparing + writing + dropping,
        (),
    );
    report("parse", parsing, ());
    report("clone", cloning, ());
    report("compare", comparing, result.0);
    report("look up", looking, result.1);
    report("write", writing, result.2);
    report("drop", dropping, ());
}
