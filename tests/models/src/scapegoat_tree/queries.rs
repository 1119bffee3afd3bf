//! Every read of the tree, checked against the `Vec`.

use std::fmt::Debug;
use std::ops::Range;

use regrow::scapegoat::Summary;

use super::values::{Searchable, Value};
use super::{Pair, parts};

impl<S: Summary<Value> + Searchable + PartialEq + Debug> Pair<S> {
    /// Searches by summary, from each end and from the value at `start`.
    pub(super) fn query_summaries(&self, start: usize, count: usize) {
        let (tree, len) = (&self.tree, self.model.len());
        let is_longer = |summary: &S| summary.len_and_greatest().0 > count;
        let after =
            |from: usize| Some((self.id_at(from + count)?, self.summary(from..from + count)));
        let before = |end: usize| {
            let index = end.checked_sub(count + 1)?;
            Some((self.model[index].0, self.summary(index + 1..end)))
        };
        assert_eq!(tree.seek(is_longer), after(0));
        assert_eq!(tree.seek_back(is_longer), before(len));
        assert_eq!(tree.seek(|_| true).map(|found| found.0), tree.first());
        if let Some(id) = self.id_at(start) {
            assert_eq!(tree.seek_from(id, is_longer), after(start));
            assert_eq!(tree.seek_back_from(id, is_longer), before(start + 1));
        }

        let least = (count % 66) as u8;
        let passing = self.model.iter().filter(|entry| entry.1.key >= least);
        let matching = tree.matching(|summary| summary.len_and_greatest().1 >= least);
        assert!(matching.eq(passing.map(|entry| entry.0)));
    }
}

impl<S: Summary<Value> + PartialEq + Debug> Pair<S> {
    pub(super) fn query_indices(&self, range: Range<usize>) {
        let (tree, len) = (&self.tree, self.model.len());
        assert_eq!(tree.fold(range.clone()), self.summary(range.clone()));
        let (mut ours, mut theirs) = (
            tree.range(range.clone()).map(Value::parts),
            parts(&self.model[range.clone()]),
        );
        assert_eq!(ours.len(), range.len());
        for _ in 0..=range.len() / 2 {
            assert_eq!(
                [ours.next(), ours.next_back()],
                [theirs.next(), theirs.next_back()]
            );
        }
        let (mut ours, mut theirs) = (tree.range(range.clone()), self.model[range.clone()].iter());
        for skip in [range.len() / 3, 1, range.len() / 2, usize::MAX] {
            let got = [ours.nth(skip), ours.nth_back(skip / 2), ours.clone().last()];
            let want = [
                theirs.nth(skip),
                theirs.nth_back(skip / 2),
                theirs.as_slice().last(),
            ];
            assert_eq!(
                got.map(|value| value.map(Value::parts)),
                want.map(|entry| entry.map(|entry| entry.1.parts()))
            );
            assert_eq!(ours.clone().count(), theirs.len());
        }
        if let Some(id) = self.id_at(range.start) {
            assert_eq!(tree.prefix(id), Some(self.summary(0..range.start)));
            assert_eq!(tree.suffix(id), Some(self.summary(range.start + 1..len)));
            assert_eq!(tree.next(id), self.id_at(range.start + 1));
            assert_eq!(tree.prev(id), self.id_at(range.start.wrapping_sub(1)));
        }
    }

    pub(super) fn query_values(&self, low: u8, high: u8) {
        let (tree, from, to) = (&self.tree, Value::probe(low), Value::probe(high));
        let (below, up_to) = (self.below(low), self.up_to(low));
        assert_eq!(tree.partition_point(|value| value.key < low), below);
        assert_eq!(tree.lower_bound(&from), self.id_at(below));
        assert_eq!(tree.upper_bound(&from), self.id_at(up_to));
        assert_eq!(
            tree.find(&from),
            self.id_at(below).filter(|_| up_to > below)
        );

        let (open, closed) = (
            below..self.below(high).max(below),
            below..self.up_to(high).max(below),
        );
        assert!(
            tree.range_values(from..to)
                .map(Value::parts)
                .eq(parts(&self.model[open.clone()]))
        );
        assert!(
            tree.range_values(from..=to)
                .rev()
                .map(Value::parts)
                .eq(parts(&self.model[closed.clone()]).rev())
        );
        assert_eq!(tree.fold_values(from..to), self.summary(open));
        assert_eq!(tree.fold_values(from..=to), self.summary(closed));
        assert_eq!(
            tree.range_by(|value| value.key.cmp(&low)).len(),
            up_to - below
        );
        assert_eq!(
            tree.fold_by(|value| value.key.cmp(&low)),
            self.summary(below..up_to)
        );
    }
}
