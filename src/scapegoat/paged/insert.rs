//! Opening a slot for a new entry: by shifting its neighbours, growing the root or splitting a run.
//!
//! Each step allocates before it changes anything, and leaves a valid tree. So nothing is lost if an
//! allocation fails by unwinding.

use super::client::Client;
use super::erased::{Erased, report, report_if_hinted};
use super::layout::Layout;
use super::node::{Kind, Node, SMALL};
use super::spot::Spot;
use crate::scapegoat::Side;

impl Erased {
    /// Counts an empty slot at `gap`, and moves `gap` to it. The caller fills the slot at once, and
    /// then calls `settle`.
    ///
    /// `layout` has the sizes of this tree's entries. Given a constant, this compiles to a few moves.
    #[inline(always)]
    pub(super) fn open(&mut self, layout: &Layout, gap: &mut Spot, client: &mut dyn Client) {
        if gap.run.capacity() == 0 {
            self.root = layout.allocate_run(layout.first_capacity, Kind::OPAQUE);
            self.root.set_end(1);
            (gap.run, self.len) = (self.root, 1);
            return;
        }
        self.touch(gap.run);
        let Spot { mut run, mut slot } = *gap;
        if slot == run.start() && run.start() > 0 && run.len() < run.limit() {
            layout.lower_first_key(run);
            gap.slot -= 1;
            run.set_start(gap.slot);
        } else {
            if run.end() == run.capacity() || run.len() == run.limit() {
                self.make_room(gap, client);
                (run, slot) = (gap.run, gap.slot);
            }
            if slot < run.end() {
                if slot == run.start() {
                    layout.lower_first_key(run);
                }
                layout.shift::<true>(run, slot);
            }
            run.set_end(run.end() + 1);
        }
        run.recount::<1>();
        self.len += 1;
    }

    /// Moves a run's entries so that they begin at slot `start`.
    pub(super) fn slide(&self, run: Node, start: usize) {
        self.layout().move_slots(run, run.slots(), run, start);
        run.set_end(start + run.len());
        run.set_start(start);
        self.layout().pad(run);
    }

    /// Finishes an insert, once the opened slot is filled.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        layout: &Layout,
        Spot { run, slot }: Spot,
        client: &mut dyn Client,
    ) {
        let is_first = slot == run.start();
        if is_first {
            layout.lift_first_key(run, client);
        }
        // A key that is no longer the first has had no hint.
        report_if_hinted(
            client,
            run,
            slot..slot + 1 + (is_first && slot + 1 < run.end()) as usize,
        );
    }

    /// Makes room after the last entry in the run of `gap`, and keeps `gap` valid.
    #[cold]
    fn make_room(&mut self, gap: &mut Spot, client: &mut dyn Client) {
        let (offset, end) = (gap.slot - gap.run.start(), gap.end_of_tree());
        while gap.run.len() == gap.run.limit() && gap.run.capacity() < self.layout().run_capacity {
            self.resize_root(2 * gap.run.capacity(), client);
            *gap = Spot {
                run: self.root,
                slot: offset,
            };
        }
        let left = gap.run;
        if left.len() == left.limit() {
            let right = self.split(left, split_point(left, end), end, client);
            if offset > left.len() {
                *gap = Spot {
                    run: right,
                    slot: offset - left.len(),
                };
            }
            self.rebalance(client);
        }
        // Where keys descend, the room is wanted at the front, but for the one slot asked for.
        let run = gap.run;
        let start = if end == Some(Side::Left) && run.parent().is_some() {
            run.capacity() - run.len() - 1
        } else {
            0
        };
        if run.end() == run.capacity() || start > run.start() {
            gap.slot = gap.slot - run.start() + start;
            self.slide(run, start);
        }
    }

    /// Moves a root that is a run to one with `capacity` slots, or as many as a run may have.
    pub(super) fn resize_root(&mut self, capacity: usize, client: &mut dyn Client) {
        let (old, layout) = (self.root, self.layout());
        let kind = if capacity > SMALL {
            client.kind((layout.key_type)(), layout.key.size)
        } else {
            Kind::OPAQUE
        };
        let new = layout.allocate_run(capacity.min(layout.run_capacity), kind);
        let old_is_hinted = old.is_hinted();
        self.root = new;
        if old.capacity() > 0 {
            layout.move_slots(old, old.slots(), new, 0);
            new.set_end(old.len());
            new.set_skip(if new.is_hinted() { old.skip() } else { 0 });
            new.set_streak(old.streak());
            layout.free(old);
        }
        layout.pad(new);
        if !old_is_hinted {
            report(client, new, new.slots());
        }
    }

    /// Moves the slots of a touched node from `at` on to a new sibling, and returns that.
    ///
    /// `end` is the end of the tree at which it is growing, if any. The caller rebalances.
    pub(super) fn split(
        &mut self,
        node: Node,
        at: usize,
        end: Option<Side>,
        client: &mut dyn Client,
    ) -> Node {
        self.make_room_beside(node, end, client);
        let right = self.split_away(node, at, node.capacity(), client);
        self.attach_after(node, right, client);
        right
    }

    /// Moves a node's slots from `at` on, which is not its first, to a new node with no parent.
    pub(super) fn split_away(
        &self,
        node: Node,
        at: usize,
        capacity: usize,
        client: &mut dyn Client,
    ) -> Node {
        let right = self.layout().allocate(node.height(), capacity, node.kind());
        self.layout().move_slots(node, at..node.end(), right, 0);
        right.set_end(node.end() - at);
        right.set_skip(if right.is_hinted() { node.skip() } else { 0 });
        node.set_end(at);
        self.layout().pad(node);
        self.layout().pad(right);
        if !node.is_run() {
            node.adopt(at);
            right.adopt(0);
        }
        report(client, node, 0..0);
        report(
            client,
            right,
            if right.is_hinted() {
                0..0
            } else {
                right.slots()
            },
        );
        right
    }

    /// Sees that a touched node has a parent with room for one more child.
    pub(super) fn make_room_beside(
        &mut self,
        node: Node,
        end: Option<Side>,
        client: &mut dyn Client,
    ) {
        if node.parent().is_none() {
            self.add_level(client);
        }
        match node.directory_above() {
            None => self.root.pages_mut().reserve_one(),
            Some(parent) if parent.len() == parent.limit() => {
                self.split(parent, split_point(parent, end), end, client);
            }
            Some(_) => {}
        }
    }
}

/// Where a full node splits. At a growing end it keeps nearly all, so sorted input fills its nodes.
fn split_point(node: Node, end: Option<Side>) -> usize {
    match end {
        Some(Side::Left) => node.start() + 1,
        Some(Side::Right) => node.end() - 1,
        None => node.start() + node.len() / 2,
    }
}
