//! `ScapegoatTree`, with a sum.

use regrow::scapegoat::Sum;
use regrow::{NodeId, ScapegoatTree};

use crate::Growth;
use support::shuffled;

/// The values below `len`, inserted in random order, and their ids in that order.
fn filled(len: usize) -> (ScapegoatTree<usize, Sum<usize>>, Vec<NodeId>) {
    let mut tree = ScapegoatTree::default();
    let ids = shuffled(len, 0)
        .into_iter()
        .map(|value| tree.insert(value))
        .collect();
    (tree, ids)
}

pub(crate) fn run() {
    let mut jobs = Growth::new("growth-sequence", filled);
    let log = "O(log n)";
    jobs.each("get", "O(1)", |(tree, ids), i| tree.get(ids[i]).copied());
    jobs.each("next", "O(1)", |(tree, ids), i| tree.next(ids[i]));
    jobs.each("find", log, |(tree, _), i| tree.find(&i));
    jobs.each("range_values", log, |(tree, _), i| {
        tree.range_values(i..2 * i).len()
    });
    jobs.each("nth", log, |(tree, _), i| tree.iter().nth(i).copied());
    jobs.each("prefix", log, |(tree, ids), i| tree.prefix(ids[i]));
    jobs.each("seek", log, |(tree, _), i| tree.seek(|sum| sum.0 > i * i));
    jobs.each("seek_from", log, |(tree, ids), i| {
        tree.seek_from(ids[i], |sum| sum.0 > i * i)
    });
    jobs.each("update", log, |(tree, ids), i| {
        tree.update(ids[i], |value| *value += 1)
    });
    jobs.each("rekey", log, |(tree, ids), i| {
        tree.rekey(ids[i], |value| *value = i)
    });
    jobs.each("swap", log, |(tree, ids), i| tree.swap(ids[i], ids[2 * i]));
    jobs.each("move_after", log, |(tree, ids), i| {
        tree.move_after(ids[i], ids[2 * i])
    });
    jobs.each("move_range", "O(log n + pages)", |(tree, _), i| {
        tree.move_range(i..2 * i, i / 2)
    });
    jobs.each("splice of one", log, |(tree, _), i| tree.splice(i..=i, [i]));
    jobs.each("insert_at", log, |(tree, _), i| tree.insert_at(i, 0));
    jobs.each("insert_after", log, |(tree, ids), i| {
        tree.insert_after(ids[i], 0)
    });
    jobs.each("insert_before one id", log, |(tree, ids), _| {
        tree.insert_before(ids[0], 0)
    });
    jobs.each("remove", log, |(tree, ids), i| tree.remove(ids[i]));
    jobs.each("pop_front and push_back", log, |(tree, _), i| {
        (tree.pop_front(), tree.push_back(i))
    });
    jobs.each("drain of one", log, |(tree, _), i| tree.drain(i..=i).next());
    jobs.whole("iter", |(tree, _)| tree.iter().sum::<usize>());
    jobs.whole("into_iter", |(tree, _)| {
        std::mem::take(tree).into_iter().sum::<usize>()
    });
    jobs.whole("retain half", |(tree, _)| {
        tree.retain(|value| value % 2 == 0)
    });
    jobs.whole("drain all", |(tree, _)| tree.drain(..).count());
    jobs.whole("split_off half and append", |(tree, _)| {
        let mut tail = tree.split_off(tree.len() / 2);
        tree.append(&mut tail);
    });
    jobs.whole("clone", |(tree, _)| tree.clone());
    jobs.whole("collect", |(tree, _)| {
        ScapegoatTree::<_, Sum<usize>>::from_iter(0..tree.len())
    });
    jobs.table.publish();
}
