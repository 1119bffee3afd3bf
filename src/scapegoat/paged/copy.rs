//! Cloning a tree node for node, so that nothing is searched, split or counted again.

use alloc::vec::Vec;
use core::{mem, ptr};

use super::erased::{Erased, Types};
use super::family::NewPages;
use super::node::Node;
use super::spot::Spot;
use crate::scapegoat::Side;

/// The two steps of a clone that need the types.
pub(super) struct Cloners {
    /// Fills an empty run with clones of another's entries.
    run: unsafe fn(Node, Node),
    summary: Option<unsafe fn(*const u8, *mut u8)>,
}

impl Cloners {
    pub(super) const fn of<K: Clone, V: Clone, S: Clone>() -> Self {
        Self {
            run: clone_run::<K, V>,
            summary: if size_of::<S>() > 0 {
                Some(clone_summary::<S>)
            } else {
                None
            },
        }
    }
}

/// A run whose end is stored only when it is dropped, so that a loop can keep that in a register.
struct Filling(Spot);

impl Drop for Filling {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.run.set_end(self.0.slot);
    }
}

pub(super) unsafe fn clone_run<K: Clone, V: Clone>(from: Node, to: Node) {
    let (start, len) = (from.start(), from.len());
    let (keys, values) = (from.run_keys::<K>(), from.values::<K, V>());
    let (new_keys, new_values) = (to.run_keys::<K>(), to.values::<K, V>());
    let mut key = from.edge(Side::Left).key::<K>();
    let mut filled = Filling(Spot { run: to, slot: 0 });
    while filled.0.slot < len {
        let slot = filled.0.slot;
        // SAFETY: `from` has entries of these types in these slots, and `to` has room for them.
        unsafe {
            let entry = ((*key).clone(), (*values.add(start + slot)).clone());
            new_keys.add(slot).write(entry.0);
            new_values.add(slot).write(entry.1);
            key = keys.add(start + slot + 1);
        }
        filled.0.slot += 1;
    }
}

unsafe fn clone_summary<S: Clone>(from: *const u8, to: *mut u8) {
    // SAFETY: the caller gives a summary of this type, and an empty slot for one.
    unsafe { to.cast::<S>().write((*from.cast::<S>()).clone()) }
}

impl Erased {
    /// A clone of a tree that is not empty.
    ///
    /// # Safety
    /// `types` and `cloners` are for this tree's types.
    pub(super) unsafe fn copy(&self, types: &'static Types, cloners: &Cloners) -> Self {
        mem::ManuallyDrop::new(Self { types, ..*self }).copy_all(cloners)
    }

    fn copy_all(&self, cloners: &Cloners) -> Self {
        if !self.root.is_pages() {
            return self.copy_node(self.root, cloners);
        }
        let mut tree = self.root.pages().clone();
        let mut copies = Vec::with_capacity(tree.len());
        for link in self.root.pages().links() {
            let page = tree.value_mut(link);
            copies.push(self.copy_node(*page, cloners));
            *page = copies[copies.len() - 1].root;
        }
        let root = NewPages::new(tree, self.root.kind()).commit();
        copies.into_iter().for_each(mem::forget);
        Self { root, ..*self }
    }

    /// A copy of a run or directory. It is a tree of its own all along, so a panic drops it whole.
    fn copy_node(&self, node: Node, cloners: &Cloners) -> Self {
        let layout = self.layout();
        let allocate =
            || self.with_root(layout.allocate(node.height(), node.capacity(), node.kind()));
        let mut copy;
        if node.is_run() {
            copy = allocate();
            // SAFETY: the caller of `copy` vouches for the types.
            unsafe { (cloners.run)(node, copy.root) };
        } else {
            let first = self.copy_node(node.child(0), cloners);
            copy = allocate();
            copy.push_copied_child(first);
            for slot in 1..node.end() {
                if slot + 1 < node.end() {
                    super::prefetch::lines::<9>(node.child(slot + 1).at(0));
                }
                copy.push_copied_child(self.copy_node(node.child(slot), cloners));
            }
            // SAFETY: both are directories of the types that `cloners` are for.
            unsafe {
                let (from, to) = (node.directory(), copy.root.directory());
                ((*to).starts, (*to).total) = ((*from).starts, (*from).total);
                while let Some(clone_summary) = cloners.summary
                    && let slot @ 0..64 =
                        (node.known() & !copy.root.known()).trailing_zeros() as usize
                {
                    clone_summary(layout.summary(node, slot), layout.summary(copy.root, slot));
                    copy.root.set_known(copy.root.known() | 1 << slot);
                }
            }
        }
        if node.is_hinted() {
            // SAFETY: the copy is hinted too, and as long.
            unsafe {
                ptr::copy(
                    node.hints().add(node.start()),
                    copy.root.hints(),
                    node.len(),
                )
            };
            copy.root.set_skip(node.skip());
        }
        layout.pad(copy.root);
        copy.len = node.total();
        copy
    }

    fn push_copied_child(&mut self, child: Self) {
        let slot = self.root.end();
        self.put_child(self.root, slot, child.root);
        child.root.set_parent(Some(self.root));
        child.root.set_index(slot);
        mem::forget(child);
    }
}
