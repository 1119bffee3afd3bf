//! A `ScapegoatTree` beside a `Vec` of ids and values. The fuzz target shares it.

mod edits;
mod queries;
mod script;
mod values;

use std::fmt::Debug;
use std::ops::Range;

use regrow::scapegoat::{Alpha, Summary};
use regrow::{NodeId, ScapegoatTree};

use script::{Edit, Summarized, Way};
pub use script::{Op, Setup};
use values::{Digest, Tally, Value};

/// Runs a script. Its edits of many values at once are `scale` times as large.
#[inline]
pub fn run(setup: Setup, ops: &[Op], scale: usize) {
    match setup.summary {
        Summarized::ByDigest => {
            Pair::<Digest>::run(setup, ops, scale, Pair::query_summaries).finish()
        }
        Summarized::ByTally => {
            Pair::<Tally>::run(setup, ops, scale, Pair::query_summaries).finish()
        }
        Summarized::No => {
            let mut pair = Pair::<()>::run(setup, ops, scale, |_, _, _| {});
            let lent = pair.tree.iter_mut().rev().map(|value| value.parts());
            assert!(lent.eq(parts(&pair.model).rev()));
            pair.finish();
        }
    }
}

fn parts(entries: &[(NodeId, Value)]) -> impl DoubleEndedIterator<Item = (u8, u32)> {
    entries.iter().map(|entry| entry.1.parts())
}

struct Pair<S> {
    tree: ScapegoatTree<Value, S>,
    model: Vec<(NodeId, Value)>,
    dead: Vec<NodeId>,
    sorted: bool,
    serial: u32,
    scale: usize,
}

impl<S: Summary<Value> + PartialEq + Debug> Pair<S> {
    fn run(
        setup: Setup,
        ops: &[Op],
        scale: usize,
        query_summaries: fn(&Self, usize, usize),
    ) -> Self {
        let (top, bottom) = [(2, 3), (501, 1000), (3, 5), (9, 10)][usize::from(setup.alpha % 4)];
        let mut pair = Self {
            tree: ScapegoatTree::with_alpha(Alpha::new(top, bottom).unwrap()),
            model: Vec::new(),
            dead: vec![ScapegoatTree::new().push_back(())],
            sorted: setup.sorted,
            serial: 0,
            scale,
        };
        if scale > 1 {
            pair.edit(&Edit::Grow(u8::MAX));
        }
        for op in ops.iter().take(100) {
            pair.apply(op, query_summaries);
            pair.compare();
        }
        pair
    }

    fn apply(&mut self, op: &Op, query_summaries: fn(&Self, usize, usize)) {
        match *op {
            Op::Edit(ref edit) => _ = self.edit(edit),
            Op::Repeat(ref edit, times) => {
                let is_bulk = matches!(
                    edit,
                    Edit::Splice(..) | Edit::SplitAndAppend(..) | Edit::Retain(_)
                );
                for _ in 0..times % if is_bulk { 4 } else { 64 } {
                    self.edit(edit);
                    self.check_height();
                }
            }
            Op::Scatter(seed) => {
                let mut rng = fastrand::Rng::with_seed(seed.into());
                for _ in 0..seed % 64 {
                    self.edit(&Edit::Insert(Way::Sorted, rng.u32(..), rng.u8(..)));
                }
            }
            Op::Panicking(ref edit, calls) => {
                self.edit_with_panic(edit, calls);
                self.query(calls.into(), u32::from(calls).pow(2), query_summaries);
            }
            Op::Query(a, b) => self.query(a, b, query_summaries),
            Op::Clone => self.tree = self.tree.clone(),
            Op::ClearIfZero(0) => {
                self.tree.clear();
                self.dead.extend(self.model.drain(..).map(|entry| entry.0));
            }
            Op::ClearIfZero(_) => {}
        }
    }

    fn query(&self, a: u32, b: u32, query_summaries: fn(&Self, usize, usize)) {
        let range = self.range(a, b);
        self.query_indices(range.clone());
        query_summaries(self, self.range(a, a).start, range.len());
        if self.sorted {
            self.query_values(a as u8 % 66, b as u8 % 66);
        }
    }

    fn finish(self) {
        assert!(
            self.tree
                .into_iter()
                .map(|value| value.parts())
                .eq(parts(&self.model))
        );
    }

    fn summary(&self, range: Range<usize>) -> S {
        let values = self.model[range].iter();
        values.fold(S::empty(), |run, entry| run.combine(&S::of(&entry.1)))
    }

    fn index(&self, pick: u32) -> Option<usize> {
        (pick as usize).checked_rem(self.model.len())
    }

    fn range(&self, a: u32, b: u32) -> Range<usize> {
        let [a, b] = [a, b].map(|pick| pick as usize % (self.model.len() + 1));
        a.min(b)..a.max(b)
    }

    fn below(&self, key: u8) -> usize {
        self.model.iter().filter(|entry| entry.1.key < key).count()
    }

    fn up_to(&self, key: u8) -> usize {
        self.model.iter().filter(|entry| entry.1.key <= key).count()
    }

    fn id_at(&self, index: usize) -> Option<NodeId> {
        self.model.get(index).map(|entry| entry.0)
    }

    fn check_height(&self) {
        let (top, bottom) = self.tree.alpha().fraction();
        let limit = (self.model.len().max(1) as f64).log(f64::from(bottom) / f64::from(top)) + 2.0;
        assert!(self.tree.height() as f64 <= limit);
    }

    fn compare(&mut self) {
        let (tree, len) = (&self.tree, self.model.len());
        assert_eq!(tree.validate(), Ok(()));
        self.check_height();
        assert_eq!((tree.len(), tree.is_empty()), (len, len == 0));
        assert!(tree.iter().map(Value::parts).eq(parts(&self.model)));
        assert_eq!(
            [tree.first(), tree.last()],
            [self.id_at(0), self.id_at(len.wrapping_sub(1))]
        );
        assert_eq!(tree.summary(), self.summary(0..len));
        for (index, &(id, value)) in self.model.iter().enumerate().step_by(self.scale) {
            assert_eq!((tree.rank(id), tree.select(index)), (Some(index), Some(id)));
            assert_eq!(tree.get(id).map(Value::parts), Some(value.parts()));
        }
        assert_eq!(tree.select(len), None);

        let (tree, value) = (&mut self.tree, Value::probe(0));
        assert!(tree.insert_at(len + 1, value).is_err());
        for &id in self.dead.iter().rev().take(3).chain(&self.dead[..1]) {
            assert!(!tree.contains(id) && tree.get(id).is_none() && tree.rank(id).is_none());
            assert!(tree.remove(id).is_none() && tree.prefix(id).is_none());
            assert!(
                tree.insert_before(id, value).is_err() && tree.insert_after(id, value).is_err()
            );
            assert!(tree.update(id, |_| ()).is_err() && tree.rekey(id, |_| ()).is_err());
            let live = tree.first().unwrap_or(id);
            assert!(tree.swap(live, id).is_err() && tree.id_from_bits(id.to_bits()).is_none());
            assert!(tree.move_before(live, id).is_err() && tree.move_after(id, live).is_err());
            assert!(tree.move_to_front(id).is_err() && tree.move_to_back(id).is_err());
        }
    }
}
