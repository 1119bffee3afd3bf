//! A family of clones, each against a map from its ids to its values, with one side table for all.
//!
//! Every node gets a value that no other node has had, so an id that reaches a wrong node shows.

use std::collections::BTreeMap;

use arbitrary::Arbitrary;
use regrow::scapegoat::{BinaryTree, Side};
use regrow::tree::SideTable;
use regrow::{NodeId, ScapegoatTree, Tree};

const MOST_MEMBERS: usize = 6;

/// What every type with ids can do.
pub trait WithIds: Clone + Default {
    fn add(&mut self, value: u32) -> NodeId;
    /// Removes one node, unless the id is refused.
    fn take(&mut self, id: NodeId) -> Option<u32>;
    fn read(&self, id: NodeId) -> Option<u32>;
    /// The ids of the added nodes, as navigation finds them.
    fn navigate(&self) -> Vec<NodeId>;
    fn empty(&mut self);
}

impl WithIds for Tree<u32> {
    fn add(&mut self, value: u32) -> NodeId {
        self.append(self.root(), value).unwrap()
    }

    fn take(&mut self, id: NodeId) -> Option<u32> {
        self.remove_subtree(id).ok()
    }

    fn read(&self, id: NodeId) -> Option<u32> {
        let value = self.get(id).copied();
        assert_eq!(self.id_from_bits(id.to_bits()), value.map(|_| id));
        value
    }

    fn navigate(&self) -> Vec<NodeId> {
        let children = Vec::from_iter(self.children(self.root()));
        assert!(self.leaves(self.root()).eq(children.clone()) || children.is_empty());
        assert!(self.iter().all(|(id, value)| self.get(id) == Some(value)));
        children
    }

    fn empty(&mut self) {
        self.clear(0);
    }
}

/// The nodes form a chain to the right.
impl WithIds for BinaryTree<u32> {
    fn add(&mut self, value: u32) -> NodeId {
        match self.navigate().pop() {
            None => self.insert_root(value).unwrap(),
            Some(last) => self.insert_child(last, Side::Right, value).unwrap(),
        }
    }

    fn take(&mut self, id: NodeId) -> Option<u32> {
        self.remove_node(id).ok()
    }

    fn read(&self, id: NodeId) -> Option<u32> {
        let value = self.get(id).copied();
        assert_eq!(self.id_from_bits(id.to_bits()), value.map(|_| id));
        value
    }

    fn navigate(&self) -> Vec<NodeId> {
        std::iter::successors(self.root(), |&id| self.child(id, Side::Right)).collect()
    }

    fn empty(&mut self) {
        self.clear();
    }
}

impl WithIds for ScapegoatTree<u32> {
    fn add(&mut self, value: u32) -> NodeId {
        self.push_back(value)
    }

    fn take(&mut self, id: NodeId) -> Option<u32> {
        self.remove(id)
    }

    fn read(&self, id: NodeId) -> Option<u32> {
        self.get(id).copied()
    }

    fn navigate(&self) -> Vec<NodeId> {
        std::iter::successors(self.first(), |&id| self.next(id)).collect()
    }

    fn empty(&mut self) {
        self.clear();
    }
}

/// A step for one member of the family.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Op {
    Add,
    AddThree,
    /// Tries to remove a node that any member has ever made.
    RemoveAny(u8),
    RemoveOwn(u8),
    Clone,
    CloneFrom(u8),
    /// Empties the member, one time in eight.
    Clear(u8),
}

#[derive(Clone, Default)]
struct Member<C> {
    tree: C,
    live: BTreeMap<NodeId, u32>,
}

/// Runs `script`, whose steps each pick a member, on a family of `C`s.
pub fn run<C: WithIds>(script: &[(u8, Op)]) {
    let mut family = vec![Member::<C>::default()];
    let mut made: Vec<NodeId> = Vec::new();
    let mut table = SideTable::new();
    for &(pick, op) in script {
        let at = usize::from(pick) % family.len();
        let Member { tree, live } = &mut family[at];
        match op {
            Op::Add | Op::AddThree => {
                for _ in 0..if matches!(op, Op::Add) { 1 } else { 3 } {
                    let value = made.len() as u32;
                    let id = tree.add(value);
                    assert!(!made.contains(&id), "{id:?} was made twice");
                    made.push(id);
                    live.insert(id, value);
                    // A cleared member has left the family, and the table may refuse its ids.
                    _ = table.insert(id, value);
                }
            }
            Op::RemoveAny(pick) => {
                if let Some(&id) = made.iter().cycle().nth(pick.into()) {
                    assert_eq!(tree.take(id), live.remove(&id));
                }
            }
            Op::RemoveOwn(pick) => {
                if let Some(&id) = live.keys().cycle().nth(pick.into()) {
                    assert_eq!(tree.take(id), live.remove(&id));
                }
            }
            Op::Clone => {
                family.push(family[at].clone());
                family.drain(..family.len().saturating_sub(MOST_MEMBERS));
            }
            Op::CloneFrom(source) => {
                let source = usize::from(source) % family.len();
                if let Ok([target, source]) = family.get_disjoint_mut([at, source]) {
                    target.tree.clone_from(&source.tree);
                    target.live.clone_from(&source.live);
                }
            }
            Op::Clear(chance) if chance < 32 => {
                tree.empty();
                live.clear();
            }
            Op::Clear(_) => {}
        }
        family.iter().for_each(|member| member.check(&made));
        for (id, &value) in &table {
            assert_eq!((made[value as usize], table.get(id)), (id, Some(&value)));
        }
        assert_eq!(table.len(), table.iter().count());
    }
}

impl<C: WithIds> Member<C> {
    fn check(&self, made: &[NodeId]) {
        for id in made {
            assert_eq!(self.tree.read(*id), self.live.get(id).copied(), "{id:?}");
        }
        let mut found = self.tree.navigate();
        found.sort();
        assert!(found.iter().eq(self.live.keys()));
    }
}
