//! Opening a slot for a new entry: by shifting its neighbours, growing the root or splitting a run.
//!
//! Each step allocates before it changes anything, and leaves a valid tree. So nothing is lost if an
//! allocation fails by unwinding.

use core::hint::select_unpredictable;

use super::client::Client;
use super::erased::{Erased, report, report_if_hinted};
use super::node::Node;
use super::spot::Spot;
use crate::scapegoat::Side;

impl Erased {
    /// Counts an empty slot at `gap`, and moves `gap` to it. The caller fills the slot at once, and
    /// then calls `settle`.
    pub(super) fn open(&mut self, gap: &mut Spot, client: &mut dyn Client) {
        self.touch(gap.run);
        let end = end_of_tree(*gap);
        if gap.run.len() == gap.run.limit() {
            self.make_room(gap, end, client);
        }
        let Spot { run, mut slot } = *gap;
        let (start, stop, capacity) = (run.start(), run.end(), run.capacity());
        if slot == stop && stop < capacity {
            run.set_end(stop + 1);
        } else if slot == start {
            slot = self.open_front(run);
        } else {
            // The shorter side moves, if it has room to.
            let down = (start > 0) & ((slot - start < stop - slot) | (stop == capacity));
            let (from, to) = select_unpredictable(down, (start, slot), (slot, stop));
            let down = usize::from(down);
            run.set_start(start - down);
            run.set_end(stop + 1 - down);
            self.layout()
                .move_entries(run, from..to, run, from + 1 - 2 * down);
            slot -= down;
        }
        run.recount(1);
        self.len += 1;
        self.root.set_streak(end);
        gap.slot = slot;
    }

    /// Opens a slot before a run's first entry. The room goes to the front, where more may follow.
    fn open_front(&mut self, run: Node) -> usize {
        self.lower_first_key(run);
        if run.start() == 0 {
            self.slide(run, run.capacity() - run.len());
        }
        run.set_start(run.start() - 1);
        run.start()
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
    pub(super) fn settle(&mut self, entry: Spot, client: &mut dyn Client) {
        if entry.slot == entry.run.start() || entry.run.is_hinted() {
            self.announce_key(entry, client);
        }
    }

    /// Tells those who keep a copy or a hint of this entry's key that it is new.
    pub(super) fn announce_key(&mut self, Spot { run, slot }: Spot, client: &mut dyn Client) {
        let is_first = slot == run.start();
        if is_first {
            self.lift_first_key(run, client);
        }
        // A key that is no longer the first has had no hint.
        report_if_hinted(
            client,
            run,
            slot..run.end().min(slot + 1 + usize::from(is_first)),
        );
    }

    /// Makes room at `gap`, which is in a full run, and keeps it valid.
    #[cold]
    fn make_room(&mut self, gap: &mut Spot, end: Option<Side>, client: &mut dyn Client) {
        let offset = gap.slot - gap.run.start();
        while gap.run.capacity() < self.layout().run_capacity {
            self.grow_root(2 * gap.run.capacity(), client);
            *gap = Spot {
                run: self.root,
                slot: offset,
            };
            if self.root.len() < self.root.limit() {
                return;
            }
        }
        let left = gap.run;
        let right = self.split(left, split_point(left, end), end, client);
        if offset > left.len() {
            *gap = Spot {
                run: right,
                slot: offset - left.len(),
            };
        }
        self.rebalance(client);
    }

    /// Moves a root that is a run to one with `capacity` slots, or as near as is allowed.
    pub(super) fn grow_root(&mut self, mut capacity: usize, client: &mut dyn Client) {
        let (old, layout) = (self.root, self.layout());
        let is_first = old.capacity() == 0;
        let kind = match is_first {
            true => client.kind((layout.key_type)(), layout.key.size),
            false => old.kind(),
        };
        if capacity == 0 {
            capacity = layout.first_capacity(kind);
        }
        self.root = layout.allocate(0, capacity.min(layout.run_capacity), kind);
        if !is_first {
            layout.move_slots(old, old.slots(), self.root, 0);
            self.root.set_end(old.len());
            self.root.set_skip(old.skip());
            layout.free(old);
            if !self.root.is_hinted() {
                report(client, self.root, self.root.slots());
            }
        }
        layout.pad(self.root);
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
        right.set_skip(node.skip());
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

/// The end of the tree at which `gap` lies, if it does.
#[inline(always)]
fn end_of_tree(Spot { run, slot }: Spot) -> Option<Side> {
    if slot == run.end() && run.is_outermost(Side::Right) {
        Some(Side::Right)
    } else if slot == run.start() && run.is_outermost(Side::Left) {
        Some(Side::Left)
    } else {
        None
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
