//! Exchanging two neighbouring ranges of a tree. Only the nodes along the three seams change.
//!
//! Three cuts and three joins would do the same, but each of those lists all the pages.

use alloc::vec::Vec;
use core::mem;

use super::client::Client;
use super::dispose::free_pages;
use super::erased::{Erased, report};
use super::family::NewPages;
use super::node::Node;

impl Erased {
    /// Exchanges the entries at `start..middle` with those at `middle..end`, in a tree of more than
    /// one run.
    pub(super) fn rotate(&mut self, [start, middle, end]: [usize; 3], client: &mut dyn Client) {
        let len = self.len;
        let inner = |seams: [usize; 3]| seams.into_iter().filter(move |&at| 0 < at && at < len);
        // A split can add a level, under which the earlier seams no longer reach the root.
        let mut root = Node::NONE;
        while mem::replace(&mut root, self.root) != self.root {
            for seam in inner([start, middle, end]) {
                self.split_below_root(self.gap_at(seam), client);
            }
        }

        let mut children = match root.is_pages() {
            true => self.list_pages(),
            false => Vec::from_iter(root.slots().map(|slot| root.child(slot))),
        };
        let (mut places, mut passed) = ([0; 3], 0);
        for child in &children {
            for (place, seam) in places.iter_mut().zip([start, middle, end]) {
                *place += usize::from(passed < seam);
            }
            passed += child.total();
        }
        children[places[0]..places[2]].rotate_left(places[1] - places[0]);
        self.replace_children(&children, client);

        for seam in inner([start, start + end - middle, end]) {
            self.mend(seam - 1, client);
            self.mend(seam, client);
        }
    }

    /// Gives the root its own children in another order.
    fn replace_children(&mut self, children: &[Node], client: &mut dyn Client) {
        let root = self.root;
        if root.is_pages() {
            self.root = NewPages::of(children, client.alpha()).commit();
            return free_pages(root);
        }
        self.layout().forget_summaries(root, u64::MAX);
        children
            .iter()
            .for_each(|&child| self.layout().lower_first_key(child));
        root.set_end(0);
        for (slot, &child) in children.iter().enumerate() {
            self.put_child(root, slot, child);
        }
        root.adopt(0);
        report(client, root, root.slots());
    }
}
