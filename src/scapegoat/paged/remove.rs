//! Closing the slot of a removed entry, and merging nodes that have become underfull.

use super::client::Client;
use super::erased::{Erased, report};
use super::layout::Layout;
use super::node::Node;
use super::spot::Spot;
use crate::scapegoat::Side;

/// The most slots that a merge may fill. The rest is slack, so that the next insert does not undo it.
#[inline(always)]
fn merged_limit(node: Node) -> usize {
    node.limit() - node.limit() / 4
}

#[inline(always)]
fn is_underfull(node: Node) -> bool {
    2 * node.len() <= merged_limit(node)
}

impl Erased {
    /// Closes the slot of a touched entry that has been moved out, and makes `gap`, which
    /// names that slot, the gap that it leaves.
    ///
    /// `layout` is as for [`open`](Self::open).
    #[inline(always)]
    pub(super) fn close(&mut self, layout: &Layout, gap: &mut Spot, client: &mut dyn Client) {
        let Spot { run, slot } = *gap;
        let last = run.end() - 1;
        if slot == run.start() && slot < last {
            gap.slot += 1;
            run.set_start(gap.slot);
            layout.pad_run(run, slot..slot + 1, false);
            layout.lift_first_key(run, client);
        } else {
            if slot < last {
                layout.shift::<false>(run, slot);
            }
            run.set_end(last);
            layout.pad_run(run, last..last + 1, true);
        }
        run.recount::<-1>();
        self.len -= 1;
        if layout.merge_lengths >> run.len() & 1 == 1 {
            self.shrink(gap, client);
        }
    }

    /// Removes or merges the underfull run of `gap`, and so on upwards. It keeps `gap` valid.
    #[inline(never)]
    fn shrink(&mut self, gap: &mut Spot, client: &mut dyn Client) {
        let mut node = gap.run;
        if node.parent().is_none() {
            return self.shrink_root(gap, client);
        } else if node.len() == 0 {
            let beside = |side: Side| Some(node.next_run(side)?.edge(side.opposite()));
            let Some(other) = beside(Side::Left).or_else(|| beside(Side::Right)) else {
                return self.remove_idle_levels();
            };
            *gap = other;
        }
        loop {
            let parent = node.directory_above();
            if node.len() == 0 {
                self.detach(node, client);
                self.layout().free(node);
            } else if self.merge_if_underfull(node, gap, client).is_none() {
                // Most calls end here, with nothing changed.
                if node.is_run() {
                    return;
                }
                break;
            }
            let Some(parent) = parent else { break };
            node = parent;
        }
        self.remove_idle_levels();
        self.rebalance(client);
    }

    /// Moves a root run that is down to a quarter of a full run's capacity to a smaller one.
    pub(super) fn shrink_root(&mut self, gap: &mut Spot, client: &mut dyn Client) {
        let (root, layout) = (self.root, self.layout());
        if root.is_run()
            && 4 * root.len() <= root.capacity()
            && root.capacity() == layout.run_capacity
            && root.len() > 0
        {
            let offset = gap.slot - root.start();
            self.resize_root(root.len() + 2, client);
            *gap = Spot {
                run: self.root,
                slot: offset,
            };
        }
    }

    /// Merges an underfull node with a sibling that has room, keeps `gap` valid, and returns the
    /// node that is left. The caller rebalances.
    pub(super) fn merge_if_underfull(
        &mut self,
        node: Node,
        gap: &mut Spot,
        client: &mut dyn Client,
    ) -> Option<Node> {
        if !is_underfull(node) {
            return None;
        }
        let fits =
            |sibling: &Node| node.len() + len_of_sibling(*sibling, node) <= merged_limit(node);
        let (left, right) = match node.sibling(Side::Left).filter(fits) {
            Some(left) => (left, node),
            None => (node, node.sibling(Side::Right).filter(fits)?),
        };
        self.touch(left);
        self.touch(right);
        let shift = if left.end() + right.len() > left.capacity() {
            left.start()
        } else {
            0
        };
        self.slide(left, left.start() - shift);
        let at = left.end();
        if gap.run == left {
            gap.slot -= shift;
        } else if gap.run == right {
            *gap = Spot {
                run: left,
                slot: at + gap.slot - right.start(),
            };
        }
        self.layout().lower_first_key(right);
        self.layout().move_slots(right, right.slots(), left, at);
        left.set_end(at + right.len());
        if !left.is_run() {
            left.adopt(at);
        }
        self.detach(right, client);
        report(client, left, at..left.end());
        self.layout().free(right);
        Some(left)
    }
}

/// A run's length is read from its parent, which is in the cache when the run itself may not be.
#[inline(always)]
fn len_of_sibling(sibling: Node, node: Node) -> usize {
    let Some(parent) = node.parent().filter(|_| node.is_run()) else {
        return sibling.len();
    };
    let is_left = node.index() > 0 && parent.child(node.index() - 1) == sibling;
    let slot = if is_left {
        node.index() - 1
    } else {
        node.index() + 1
    };
    let end = if slot + 1 < parent.end() {
        parent.count_before(slot + 1)
    } else {
        parent.total()
    };
    end - parent.count_before(slot)
}
