//! Bottom-up passes.

use alloc::vec::{Drain, Vec};
use core::ops::Deref;

use crate::arena::{Link, NodeId, non_nil};
use crate::tree::Tree;

/// # Bottom-up passes
impl<T> Tree<T> {
    /// Computes a result for each node from its children's results, and returns that of `top`.
    /// O(size of the subtree), without recursion.
    ///
    /// `combine` sees the nodes in post-order, and the children's results in their order.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let formula = regrow::tree!("*" => { "+" => { "1", "2" }, "4" });
    /// let result = formula.fold(formula.root(), |_, &token, operands| match token {
    ///     "+" => operands.sum(),
    ///     "*" => operands.product(),
    ///     number => number.parse::<i32>().unwrap(),
    /// });
    /// assert_eq!(result, 12);
    /// ```
    #[track_caller]
    pub fn fold<R>(
        &self,
        top: NodeId,
        mut combine: impl FnMut(NodeId, &T, Drain<'_, R>) -> R,
    ) -> R {
        fold_up(self, self.nodes.expect(top), |tree, link, below| {
            combine(tree.nodes.id(link), &tree.nodes[link].value, below)
        })
    }

    /// A [`fold`](Self::fold) that may also change each value. O(size of the subtree).
    ///
    /// # Panics
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut sizes = regrow::tree!(0 => { 0 => { 5, 7 }, 1 });
    /// sizes.fold_mut(sizes.root(), |_, size, below| {
    ///     *size += below.sum::<u64>();
    ///     *size
    /// });
    /// assert_eq!(sizes, regrow::tree!(13 => { 12 => { 5, 7 }, 1 }));
    /// ```
    #[track_caller]
    pub fn fold_mut<R>(
        &mut self,
        top: NodeId,
        mut combine: impl FnMut(NodeId, &mut T, Drain<'_, R>) -> R,
    ) -> R {
        let top = self.nodes.expect(top);
        fold_up(self, top, |tree, link, below| {
            combine(tree.nodes.id(link), &mut tree.nodes[link].value, below)
        })
    }
}

/// The fold, over a shared or an exclusive borrow of the tree.
#[inline]
fn fold_up<T, B: Deref<Target = Tree<T>>, R>(
    mut tree: B,
    top: Link,
    mut combine: impl FnMut(&mut B, Link, Drain<'_, R>) -> R,
) -> R {
    let mut results = Vec::new();
    // For each open node, where its children's results begin.
    let mut starts = Vec::new();
    let mut link = top;
    loop {
        while let Some(child) = tree.descend(link, &tree.nodes[link]) {
            starts.push(results.len());
            link = child;
        }
        // A call of its own lets the compiler see that a leaf has no results to read.
        let mut result = combine(&mut tree, link, Vec::new().drain(..));
        link = loop {
            let Some(&start) = starts.last() else {
                return result;
            };
            results.push(result);
            let node = &tree.nodes[link];
            if let Some(sibling) = non_nil(node.next) {
                break sibling;
            }
            link = node.parent;
            starts.pop();
            result = combine(&mut tree, link, results.drain(start..));
        };
    }
}
