//! What `ScapegoatMap` has beyond `BTreeMap`. The set passes its calls on to these.

use std::ops::Bound::Included;

use regrow::ScapegoatMap;

use crate::Growth;
use support::shuffled;

/// The key at `index`. Odd keys are absent.
fn key(index: usize) -> u64 {
    2 * index as u64
}

fn filled(len: usize) -> ScapegoatMap<u64, u64> {
    let mut map = ScapegoatMap::new();
    map.extend(shuffled(len, 0).into_iter().map(|index| (key(index), 0)));
    map
}

pub(crate) fn run() {
    let mut jobs = Growth::new("growth-map", filled);
    let log = "O(log n)";
    jobs.each("index_of", log, |map, i| map.index_of(&key(i)));
    jobs.each("remove_index", log, |map, i| map.remove_index(i));
    jobs.each("range_count", log, |map, i| {
        map.range_count(key(i)..key(2 * i))
    });
    jobs.each("index_range", log, |map, i| {
        map.index_range(i..).next().map(|entry| *entry.1)
    });
    jobs.each("nth", log, |map, i| map.values().nth(i).copied());
    jobs.each("floor", log, |map, i| {
        map.floor(&(key(i) + 1)).map(|entry| *entry.1)
    });
    jobs.each("successor", log, |map, i| {
        map.successor(&key(i)).map(|entry| *entry.1)
    });
    jobs.each("insert through a new cursor", log, |map, i| {
        let mut cursor = map.lower_bound_mut(Included(&(key(i) + 1)));
        cursor.insert_before(key(i) + 1, 0).unwrap();
    });
    jobs.each("remove_range of one", log, |map, i| {
        map.remove_range(key(i)..=key(i))
    });
    jobs.each("split_off and append", "O(log n) a page", |map, i| {
        let mut high = map.split_off(&key(i));
        map.append(&mut high);
    });
    jobs.whole("cursor steps", |map| {
        let mut cursor = map.cursor_at(0);
        std::iter::from_fn(|| cursor.next())
            .map(|entry| entry.0)
            .sum::<u64>()
    });
    jobs.whole("cursor removals", |map| {
        let mut cursor = map.cursor_at_mut(map.len() / 2);
        while cursor.remove_next().or(cursor.remove_prev()).is_some() {}
    });
    jobs.whole("from_sorted_iter", |map| {
        ScapegoatMap::from_sorted_iter((0..map.len()).map(|index| (key(index), 0u64)))
    });
    jobs.table.publish();
}
