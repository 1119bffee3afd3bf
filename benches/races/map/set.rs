//! `ScapegoatSet` against `BTreeSet`: the basics, and the operations on two sets.

use std::collections::BTreeSet;

use regrow::ScapegoatSet;

use crate::versus::{rows, table, time_each};
use support::time;

/// Half of `keys`, and as many that are `fresh`.
fn overlapping<S: FromIterator<u64>>(keys: &[u64], fresh: &[u64]) -> S {
    keys.iter().chain(fresh).step_by(2).copied().collect()
}

/// Many sets of ten of `keys`.
fn tens<S: FromIterator<u64>>(keys: &[u64]) -> Vec<S> {
    let sets = keys.chunks(10).take(1000);
    sets.map(|ten| ten.iter().copied().collect()).collect()
}

pub(crate) fn run() {
    let mut table = table("set");
    rows! {
        table, "set", ScapegoatSet<u64>, BTreeSet<u64>, <[u64]>::to_vec, |set, keys, fresh|
        "insert" => time_each(fresh, |key| set.insert(key)),
        "contains" => time_each(keys, |key| set.contains(&key)),
        "remove" => time_each(keys, |key| set.remove(&key)),
        "union" => {
            let other: Own = overlapping(keys, fresh);
            time(|| set.union(&other).fold(0, |all, key| all ^ key))
        },
        "intersection" => {
            let other: Own = overlapping(keys, fresh);
            time(|| set.intersection(&other).fold(0, |all, key| all ^ key))
        },
        "difference" => {
            let other: Own = overlapping(keys, fresh);
            time(|| set.difference(&other).fold(0, |all, key| all ^ key))
        },
        "symmetric_difference" => {
            let other: Own = overlapping(keys, fresh);
            time(|| set.symmetric_difference(&other).fold(0, |all, key| all ^ key))
        },
        "`&a & &b`" => {
            let other: Own = overlapping(keys, fresh);
            time(|| &set & &other)
        },
        "intersection with ten values" => {
            let others: Vec<Own> = tens(keys);
            time(|| others.iter().map(|ten| ten.intersection(&set).count()).sum::<usize>())
        },
        "is_subset, of half the values" => {
            let half = Own::from_iter(keys.iter().step_by(2).copied());
            time(|| half.is_subset(&set))
        },
        "is_subset, settled by the first of ten values" => {
            let others: Vec<Own> = tens(fresh);
            time(|| others.iter().filter(|ten| ten.is_subset(&set)).count())
        },
        "is_disjoint, of interleaved sets" => {
            let other = Own::from_iter(fresh.iter().copied());
            time(|| set.is_disjoint(&other))
        },
        "is_disjoint, settled by the first of ten values" => {
            let others: Vec<Own> = tens(keys);
            time(|| others.iter().filter(|ten| ten.is_disjoint(&set)).count())
        },
        "is_disjoint, of two sets of ten" => {
            let others: Vec<Own> = tens(keys);
            time(|| others.windows(2).filter(|pair| pair[0].is_disjoint(&pair[1])).count())
        },
    }
    table.publish();
}
