//! The invariant checker that tests and fuzz targets share.

use slotmap::SecondaryMap;

use super::balance::Shape;
use super::{ScapegoatTree, Summary};
use crate::scapegoat::Side;

impl<T, S: Summary<T> + PartialEq> ScapegoatTree<T, S> {
    /// Checks the invariants, for tests and fuzzing.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.tree.validate()?;
        let root = self.tree.root;
        if self.len != self.tree.len() {
            return Err("the length is wrong");
        }
        if self.ends != [Side::Left, Side::Right].map(|side| self.tree.outermost(root, side)) {
            return Err("an end is wrong");
        }
        let mut measured = SecondaryMap::<_, (u32, u16)>::new();
        for key in self.tree.bottom_up(root) {
            let node = &self.tree.arena[key];
            let [left, right] = node
                .children
                .map(|c| measured.get(c).copied().unwrap_or_default());
            let shape = Shape {
                before: left.0,
                heights: [left.1, right.1],
            };
            if node.value.shape != shape {
                return Err("a size or height is wrong");
            }
            if !self.stale && node.value.summary != self.summary_from_children(key) {
                return Err("a summary is wrong");
            }
            measured.insert(key, (left.0 + 1 + right.0, shape.height()));
        }
        if self.limit.clone().exceeded(self.height(), self.len) {
            return Err("the tree is too high");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scapegoat::Sum;

    type Tree = ScapegoatTree<u32, Sum<u32>>;

    #[test]
    fn validate_finds_each_kind_of_damage() {
        let whole = Tree::from_iter(0..15);
        assert_eq!(whole.validate(), Ok(()));
        let first = whole.ends[0];
        let damaged = |damage: &dyn Fn(&mut Tree)| {
            let mut tree = whole.clone();
            damage(&mut tree);
            tree.validate().unwrap_err()
        };
        assert!(damaged(&|tree| tree.len += 1).contains("length"));
        assert!(damaged(&|tree| tree.ends.reverse()).contains("end"));
        assert!(damaged(&|tree| tree.entry_mut(first).shape.before = 1).contains("size"));
        assert!(damaged(&|tree| tree.entry_mut(first).shape.heights[1] = 1).contains("height"));
        assert!(damaged(&|tree| tree.entry_mut(first).value = 9).contains("summary"));
        let grow_a_chain = |tree: &mut Tree| {
            for _ in 0..20 {
                let key = tree.allocate(0, Sum(0));
                tree.link(key, tree.tree.gap_beside(first, Side::Right));
            }
        };
        assert!(damaged(&grow_a_chain).contains("too high"));
    }
}
