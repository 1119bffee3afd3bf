//! Builds and queries range maps of Unicode's properties, and classifies a file's characters.

mod report;

// The benchmark copies these from regex-syntax.
#[rustfmt::skip]
mod age;
#[rustfmt::skip]
mod general_category;
#[rustfmt::skip]
mod property_bool;
#[rustfmt::skip]
mod script;

use std::ops::Range;
use std::time::Duration;

use rangemap::RangeMap;
use report::{report, timed};

/// Each value of a property, with the characters that have it.
type Property = &'static [(&'static str, &'static [(char, char)])];

fn ranges(property: Property) -> impl Iterator<Item = (Range<u32>, usize)> {
    property
        .iter()
        .enumerate()
        .flat_map(|(value, (_, ranges))| {
            ranges
                .iter()
                .map(move |&(first, last)| (u32::from(first)..u32::from(last) + 1, value))
        })
}

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let characters = Vec::from_iter(text.chars().filter(|c| c.is_alphanumeric()).map(u32::from));
    let properties = [
        age::BY_NAME,
        general_category::BY_NAME,
        property_bool::BY_NAME,
        script::BY_NAME,
    ];
    let [mut inserting, mut getting, mut overlapping, mut removing] = [Duration::ZERO; _];
    let (mut built, mut values, mut overlaps, mut gaps) = (Vec::new(), 0, 0, Vec::new());
    for property in properties.repeat(5) {
        // A later value overwrites an earlier one, which splits and joins ranges.
        let mut map = timed(&mut inserting, || RangeMap::from_iter(ranges(property)));
        built.extend(map.clone());
        values += timed(&mut getting, || {
            characters.iter().filter_map(|c| map.get(c)).sum::<usize>()
        });
        overlaps += timed(&mut overlapping, || {
            let queries = ranges(general_category::BY_NAME);
            queries
                .map(|(range, _)| map.overlapping(range).count())
                .sum::<usize>()
        });
        timed(&mut removing, || {
            let some = ranges(age::BY_NAME).filter(|(_, version)| version % 2 == 1);
            some.for_each(|(range, _)| map.remove(range));
        });
        gaps.extend(map.gaps(&(0..0x11_0000)));
    }
    report(
        "rangemap: all",
        inserting + getting + overlapping + removing,
        (),
    );
    report("rangemap: insert", inserting, built);
    report("rangemap: get", getting, values);
    report("rangemap: overlapping", overlapping, overlaps);
    report("rangemap: remove", removing, gaps);
}
