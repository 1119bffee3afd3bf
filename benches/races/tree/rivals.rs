//! The three crates behind one trait, each through its quickest calls.

use regrow::tree::{Event, Place, Tree};

use crate::shapes::Plan;

/// The calls that all three have. Walks yield values.
pub(crate) trait Rival: Clone {
    type Id: Copy;

    fn new(capacity: usize) -> (Self, Self::Id);
    fn append(&mut self, parent: Self::Id, value: u64) -> Self::Id;
    fn pre_order(&self, top: Self::Id) -> impl Iterator<Item = (Self::Id, u64)>;
    /// Each node's value, and whether the node opens.
    fn events(&self, top: Self::Id) -> impl Iterator<Item = (bool, u64)>;
    fn children(&self, id: Self::Id) -> impl Iterator<Item = u64>;
    fn ancestors(&self, id: Self::Id) -> impl Iterator<Item = u64>;

    fn post_order(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        self.events(top)
            .filter_map(|(opens, value)| (!opens).then_some(value))
    }

    fn build(plan: &Plan, capacity: usize) -> (Self, Self::Id) {
        let (mut tree, root) = Self::new(capacity);
        let mut ids = vec![root; plan.rows];
        for (&(parent, row), value) in plan.steps.iter().zip(1..) {
            ids[row as usize] = tree.append(ids[parent as usize], value);
        }
        (tree, root)
    }
}

/// The calls that ego-tree lacks, or has without a check for cycles.
pub(crate) trait FullRival: Rival {
    fn level_order(&self, top: Self::Id) -> impl Iterator<Item = u64>;
    fn leaves(&self, top: Self::Id) -> impl Iterator<Item = u64>;
    fn move_under(&mut self, id: Self::Id, parent: Self::Id) -> bool;
    fn remove_subtree(&mut self, id: Self::Id);
    fn remove_node(&mut self, id: Self::Id);
}

pub(crate) type Ours = Tree<u64>;
pub(crate) type Index = indextree::Arena<u64>;
pub(crate) type Ego = ego_tree::Tree<u64>;

impl Rival for Ours {
    type Id = regrow::NodeId;

    fn new(capacity: usize) -> (Self, Self::Id) {
        let tree = Self::with_capacity(0, capacity);
        let root = tree.root();
        (tree, root)
    }

    #[inline(always)]
    fn append(&mut self, parent: Self::Id, value: u64) -> Self::Id {
        self.append(parent, value).unwrap()
    }

    fn pre_order(&self, top: Self::Id) -> impl Iterator<Item = (Self::Id, u64)> {
        self.descendants(top).map(|id| (id, self[id]))
    }

    fn events(&self, top: Self::Id) -> impl Iterator<Item = (bool, u64)> {
        self.events(top).map(|event| match event {
            Event::Open(id) => (true, self[id]),
            Event::Close(id) => (false, self[id]),
        })
    }

    fn children(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        self.children(id).map(|id| self[id])
    }

    fn ancestors(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        self.ancestors(id).map(|id| self[id])
    }

    fn post_order(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        self.post_order(top).map(|id| self[id])
    }
}

impl FullRival for Ours {
    fn level_order(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        self.level_order(top).map(|id| self[id])
    }

    fn leaves(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        self.leaves(top).map(|id| self[id])
    }

    #[inline(always)]
    fn move_under(&mut self, id: Self::Id, parent: Self::Id) -> bool {
        self.move_to(id, Place::LastChildOf(parent)).is_ok()
    }

    #[inline(always)]
    fn remove_subtree(&mut self, id: Self::Id) {
        let _already_gone = self.remove_subtree(id);
    }

    #[inline(always)]
    fn remove_node(&mut self, id: Self::Id) {
        self.remove_node(id).unwrap();
    }
}

impl Rival for Index {
    type Id = indextree::NodeId;

    fn new(capacity: usize) -> (Self, Self::Id) {
        let mut arena = Self::with_capacity(capacity);
        let root = arena.new_node(0);
        (arena, root)
    }

    #[inline(always)]
    fn append(&mut self, parent: Self::Id, value: u64) -> Self::Id {
        parent.append_value(value, self)
    }

    fn pre_order(&self, top: Self::Id) -> impl Iterator<Item = (Self::Id, u64)> {
        top.descendants(self).map(|id| (id, *self[id].get()))
    }

    fn events(&self, top: Self::Id) -> impl Iterator<Item = (bool, u64)> {
        top.traverse(self).map(|edge| match edge {
            indextree::NodeEdge::Start(id) => (true, *self[id].get()),
            indextree::NodeEdge::End(id) => (false, *self[id].get()),
        })
    }

    fn children(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        id.children(self).map(|id| *self[id].get())
    }

    fn ancestors(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        id.ancestors(self).skip(1).map(|id| *self[id].get())
    }
}

impl FullRival for Index {
    fn level_order(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        top.breadth_first(self).map(|id| *self[id].get())
    }

    fn leaves(&self, top: Self::Id) -> impl Iterator<Item = u64> {
        top.leaves(self).map(|id| *self[id].get())
    }

    #[inline(always)]
    fn move_under(&mut self, id: Self::Id, parent: Self::Id) -> bool {
        parent.checked_append(id, self).is_ok()
    }

    #[inline(always)]
    fn remove_subtree(&mut self, id: Self::Id) {
        id.remove_subtree(self);
    }

    #[inline(always)]
    fn remove_node(&mut self, id: Self::Id) {
        id.remove(self);
    }
}

impl Rival for Ego {
    type Id = ego_tree::NodeId;

    fn new(capacity: usize) -> (Self, Self::Id) {
        let tree = Self::with_capacity(0, capacity);
        let root = tree.root().id();
        (tree, root)
    }

    #[inline(always)]
    fn append(&mut self, parent: Self::Id, value: u64) -> Self::Id {
        self.get_mut(parent).unwrap().append(value).id()
    }

    fn pre_order(&self, top: Self::Id) -> impl Iterator<Item = (Self::Id, u64)> {
        let nodes = self.get(top).unwrap().descendants();
        nodes.map(|node| (node.id(), *node.value()))
    }

    fn events(&self, top: Self::Id) -> impl Iterator<Item = (bool, u64)> {
        self.get(top).unwrap().traverse().map(|edge| match edge {
            ego_tree::iter::Edge::Open(node) => (true, *node.value()),
            ego_tree::iter::Edge::Close(node) => (false, *node.value()),
        })
    }

    fn children(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        self.get(id).unwrap().children().map(|node| *node.value())
    }

    fn ancestors(&self, id: Self::Id) -> impl Iterator<Item = u64> {
        self.get(id).unwrap().ancestors().map(|node| *node.value())
    }
}
