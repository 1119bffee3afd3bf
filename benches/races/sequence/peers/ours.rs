//! `ScapegoatTree`, behind the same trait as its peers.

use std::ops::Range;

use regrow::scapegoat::Sum;
use regrow::{NodeId, ScapegoatTree};

use super::Sequence;

pub(crate) type Summed = ScapegoatTree<u64, Sum<u64>>;

impl Sequence for Summed {
    type Id = NodeId;

    fn insert_at(&mut self, index: usize, value: u64) -> NodeId {
        self.insert_at(index, value).unwrap()
    }

    fn remove(&mut self, id: NodeId) -> u64 {
        self.remove(id).unwrap()
    }

    fn get(&self, id: NodeId) -> u64 {
        self[id]
    }

    fn rank(&self, id: NodeId) -> usize {
        self.rank(id).unwrap()
    }

    fn select(&self, index: usize) -> u64 {
        self[self.select(index).unwrap()]
    }

    fn range_sum(&self, range: Range<usize>) -> u64 {
        self.fold(range).0
    }

    fn iterate(&self) -> u64 {
        self.iter().sum()
    }
}
