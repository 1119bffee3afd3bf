//! Runs a script of edits on a `Tree` and on nested `Vec`s, and compares them after every step.
//!
//! The property tests and the fuzz target share this file.

mod nested;
mod queries;

use std::collections::HashMap;
use std::mem;

use arbitrary::Arbitrary;
use regrow::tree::{EditError, Place, Tree};
use regrow::{IdError, NodeId};

use nested::{Forest, Name, Nested};

/// Edits that would add many nodes are passed over beyond this size, to keep the oracle quick.
const ENOUGH_NODES: usize = 120;
/// Names that hold a place in the oracle during a move.
const MARKS: [Name; 2] = [Name::MAX, Name::MAX - 1];

/// Chooses an id: mostly a live one, sometimes one that must be refused.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Pick(u8);

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Side {
    First,
    Last,
    Before,
    After,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Op {
    Insert(Side, Pick),
    /// Adds a branch this many levels deep, with a second child on each level.
    Comb(Pick, u8),
    InsertDetached,
    Wrap(Pick),
    Move(Pick, Side, Pick),
    MoveChildren(Pick, Side, Pick),
    Detach(Pick),
    Replace(Pick, Pick),
    Swap(Pick, Pick),
    Reverse(Pick),
    Sort(Pick),
    RemoveSubtree(Pick),
    RemoveChildren(Pick),
    RemoveNode(Pick),
    CloneSubtree(Pick),
    SplitAndGraft(Pick, Side, Pick),
    Rebuild(Rebuild),
    Query(Pick, Pick),
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Rebuild {
    Clone,
    Map,
    IntoMap,
    Compact,
    RoundTrip,
    Clear,
}

/// Writes a tree out and reads it back. The caller supplies it, since serde is optional.
type RoundTrip = fn(&Tree<Name>) -> Tree<Name>;

#[inline]
pub fn run(script: &[Op], round_trip: RoundTrip) {
    let mut pair = Pair::new(round_trip);
    for &op in script {
        // A refused edit returns before it touches the oracle, so the tree must not change either.
        let _refused = pair.apply(op);
        pair.compare();
    }
    pair.query(pair.tree.root(), pair.tree.root());
}

struct Pair {
    tree: Tree<Name>,
    oracle: Forest,
    ids: HashMap<Name, NodeId>,
    /// Ids that must be refused, and why.
    refused: Vec<(NodeId, IdError)>,
    next_name: Name,
    round_trip: RoundTrip,
}

/// Asserts that the tree and the oracle both accept an edit, or both refuse it for one reason.
#[track_caller]
fn agree<A, B>(actual: Result<A, EditError>, expected: Result<B, EditError>) -> Option<(A, B)> {
    assert_eq!(actual.as_ref().err(), expected.as_ref().err());
    actual.ok().zip(expected.ok())
}

impl Side {
    fn of(self, id: NodeId) -> Place {
        match self {
            Self::First => Place::FirstChildOf(id),
            Self::Last => Place::LastChildOf(id),
            Self::Before => Place::Before(id),
            Self::After => Place::After(id),
        }
    }
}

impl Pair {
    fn new(round_trip: RoundTrip) -> Self {
        let (tree, foreign) = (Tree::new(0), Tree::new(0).root());
        Self {
            ids: HashMap::from([(0, tree.root())]),
            tree,
            oracle: Forest(vec![Nested::leaf(0)]),
            refused: vec![(foreign, IdError::Foreign(foreign))],
            next_name: 0,
            round_trip,
        }
    }

    fn apply(&mut self, op: Op) -> Option<()> {
        match op {
            Op::Insert(side, at) => _ = self.insert(side, self.pick(at))?,
            Op::Comb(at, levels) => {
                let mut at = self.pick(at);
                for _ in 0..usize::from(levels % 48).min(self.room() / 2) {
                    at = self.insert(Side::First, at)?;
                    self.insert(Side::After, at)?;
                }
            }
            Op::InsertDetached => {
                let name = self.fresh();
                self.ids.insert(name, self.tree.insert_detached(name));
                self.oracle.0.push(Nested::leaf(name));
            }
            Op::Wrap(id) => {
                let (id, name) = (self.pick(id), self.fresh());
                let (wrapper, inner) = agree(self.tree.wrap(id, name), self.name(id))?;
                self.ids.insert(name, wrapper);
                let children = vec![self.oracle.splice(inner, vec![Nested::leaf(name)])];
                self.oracle.node_mut(name).children = children;
            }
            Op::Move(id, side, at) => {
                let (id, at) = (self.pick(id), self.pick(at));
                let expected = self.movable(id).and_then(|name| {
                    self.outside(id, self.host(side, at)?)?;
                    Ok(name)
                });
                let (_, name) = agree(self.tree.move_to(id, side.of(at)), expected)?;
                self.put(side, at, |oracle| vec![oracle.take(name)]);
            }
            Op::MoveChildren(id, side, at) => {
                let (id, at) = (self.pick(id), self.pick(at));
                let expected = self.name(id).and_then(|name| match self.host(side, at)? {
                    host if host == name => Ok(None),
                    host => self.outside(id, host).map(|()| Some(name)),
                });
                let name = agree(self.tree.move_children(id, side.of(at)), expected)?.1?;
                self.put(side, at, |oracle| {
                    mem::take(&mut oracle.node_mut(name).children)
                });
            }
            Op::Detach(id) => {
                let id = self.pick(id);
                let (_, name) = agree(self.tree.detach(id), self.movable(id))?;
                let node = self.oracle.take(name);
                self.oracle.0.push(node);
            }
            Op::Replace(old, new) => self.replace(self.pick(old), self.pick(new))?,
            Op::Swap(a, b) => self.swap(self.pick(a), self.pick(b))?,
            Op::Reverse(id) => {
                let id = self.pick(id);
                let (_, name) = agree(self.tree.reverse_children(id), self.name(id))?;
                self.oracle.node_mut(name).children.reverse();
            }
            Op::Sort(id) => {
                let id = self.pick(id);
                let sorted = self.tree.sort_children_by_key(id, |name| name % 3);
                let (_, name) = agree(sorted, self.name(id))?;
                (self.oracle.node_mut(name).children).sort_by_key(|child| child.name % 3);
            }
            Op::RemoveSubtree(id) => {
                let id = self.pick(id);
                let (value, name) = agree(self.tree.remove_subtree(id), self.movable(id))?;
                assert_eq!(value, self.oracle.take(name).name);
            }
            Op::RemoveChildren(id) => {
                let id = self.pick(id);
                let (_, name) = agree(self.tree.remove_children(id), self.name(id))?;
                self.oracle.node_mut(name).children.clear();
            }
            Op::RemoveNode(id) => self.remove_node(self.pick(id))?,
            Op::CloneSubtree(id) if self.room() > 0 => self.clone_subtree(self.pick(id))?,
            Op::CloneSubtree(_) => {}
            Op::SplitAndGraft(id, side, at) => self.regraft(self.pick(id), side, self.pick(at))?,
            Op::Rebuild(how) => self.rebuild(how),
            Op::Query(a, b) => self.query(self.pick(a), self.pick(b)),
        }
        Some(())
    }

    fn insert(&mut self, side: Side, at: NodeId) -> Option<NodeId> {
        let name = self.fresh();
        let inserted = match side {
            Side::First => self.tree.prepend(at, name),
            Side::Last => self.tree.append(at, name),
            Side::Before => self.tree.insert_before(at, name),
            Side::After => self.tree.insert_after(at, name),
        };
        let (id, _) = agree(inserted, self.host(side, at))?;
        self.ids.insert(name, id);
        self.put(side, at, |_| vec![Nested::leaf(name)]);
        Some(id)
    }

    fn replace(&mut self, old: NodeId, new: NodeId) -> Option<()> {
        let expected = self.name(old).and_then(|old_name| {
            if old == new {
                return Ok(None);
            }
            let new_name = self.movable(new)?;
            self.outside(new, old_name)
                .map(|()| Some((old_name, new_name)))
        });
        let (old, new) = agree(self.tree.replace(old, new), expected)?.1?;
        let new = self.oracle.take(new);
        let old = self.oracle.splice(old, vec![new]);
        self.oracle.0.push(old);
        Some(())
    }

    fn swap(&mut self, a: NodeId, b: NodeId) -> Option<()> {
        let expected = self.name(a).and_then(|a_name| {
            let b_name = self.name(b)?;
            if a == b {
                return Ok(None);
            }
            self.outside(a, b_name)?;
            self.outside(b, a_name).map(|()| Some((a_name, b_name)))
        });
        let (a, b) = agree(self.tree.swap(a, b), expected)?.1?;
        let a = self.oracle.splice(a, vec![Nested::leaf(MARKS[0])]);
        let b = self.oracle.splice(b, vec![Nested::leaf(MARKS[1])]);
        self.oracle.splice(MARKS[0], vec![b]);
        self.oracle.splice(MARKS[1], vec![a]);
        Some(())
    }

    fn remove_node(&mut self, id: NodeId) -> Option<()> {
        let expected = self.name(id).and_then(|name| {
            match (
                self.oracle.parent(name),
                self.oracle.node(name).children.len(),
            ) {
                (None, 0) => self.movable(id),
                (None, 2..) => Err(EditError::NoParent(id)),
                _ => Ok(name),
            }
        });
        let (value, name) = agree(self.tree.remove_node(id), expected)?;
        let children = self.oracle.node(name).children.clone();
        assert_eq!(value, self.oracle.splice(name, children).name);
        Some(())
    }

    fn clone_subtree(&mut self, id: NodeId) -> Option<()> {
        let (copy, name) = agree(self.tree.clone_subtree(id), self.name(id))?;
        let mut twin = self.oracle.node(name).clone();
        assert_eq!(nest(&self.tree, copy), twin);
        assert!(self.tree.subtree_eq(id, &self.tree, copy));
        twin.rename(&mut || self.fresh());
        let ids: Vec<_> = self.tree.descendants(copy).collect();
        for (id, name) in ids.into_iter().zip(twin.names()) {
            self.tree[id] = name;
            self.ids.insert(name, id);
        }
        self.oracle.0.push(twin);
        Some(())
    }

    fn regraft(&mut self, id: NodeId, side: Side, at: NodeId) -> Option<()> {
        let (branch, name) = agree(self.tree.split_off(id), self.movable(id))?;
        let nested = self.oracle.take(name);
        self.compare();
        assert_eq!(
            (branch.validate(), branch.len()),
            (Ok(()), nested.names().len())
        );
        let grafted = self.tree.graft(side.of(at), branch).map_err(|refusal| {
            assert_eq!(nest(&refusal.tree, refusal.tree.root()), nested);
            refusal.cause
        });
        let (top, _) = agree(grafted, self.host(side, at))?;
        self.ids
            .extend(nested.names().into_iter().zip(self.tree.descendants(top)));
        self.put(side, at, |_| vec![nested]);
        Some(())
    }

    fn rebuild(&mut self, how: Rebuild) {
        let order = |tree: &Tree<Name>| Vec::from_iter(tree.forest().map(|id| tree[id]));
        let mut names = order(&self.tree);
        match how {
            Rebuild::Clone => return self.tree = self.tree.clone(),
            Rebuild::Map => self.tree = self.tree.map(|_, &name| name),
            Rebuild::IntoMap => {
                self.tree = mem::take(&mut self.tree).into_map(|id, name| {
                    assert_eq!(id, self.ids[&name]);
                    name
                });
            }
            Rebuild::Compact => {
                let new_ids = self.tree.compact();
                assert_eq!([new_ids.len(), self.tree.capacity()], [names.len(); 2]);
                assert!(
                    self.ids
                        .iter()
                        .all(|(&name, &old)| self.tree[new_ids[old]] == name)
                );
                assert!(self.tree.iter().map(|(_, name)| name).eq(&names));
            }
            Rebuild::RoundTrip => self.tree = (self.round_trip)(&self.tree),
            Rebuild::Clear => {
                self.tree.clear(0);
                (self.oracle, names) = (Forest(vec![Nested::leaf(0)]), vec![0]);
            }
        }
        assert_eq!(order(&self.tree), names);
        let old_ids = self.ids.values().copied();
        let old_ids = old_ids
            .min()
            .into_iter()
            .chain(self.refused.pop().map(|(id, _)| id));
        self.refused = old_ids.map(|id| (id, IdError::Foreign(id))).collect();
        self.ids = self.tree.iter().map(|(id, &name)| (name, id)).collect();
    }

    /// Checks that the tree has the oracle's shape, that live ids lead to their nodes, and that all
    /// others are refused.
    fn compare(&mut self) {
        assert_eq!(self.tree.validate(), Ok(()));
        assert_eq!(nest(&self.tree, self.tree.root()), self.oracle.0[0]);
        assert_eq!(self.tree.detached().count(), self.oracle.0.len() - 1);
        for top in self.tree.detached() {
            assert!(self.oracle.0[1..].contains(&nest(&self.tree, top)));
        }

        let mut gone = mem::take(&mut self.ids);
        for name in self.oracle.names() {
            let id = gone.remove(&name).unwrap();
            assert_eq!(self.tree.get(id), Some(&name));
            self.ids.insert(name, id);
        }
        assert_eq!(self.tree.len(), self.ids.len());
        let mut gone: Vec<_> = gone.into_values().collect();
        gone.sort();
        self.refused
            .extend(gone.into_iter().map(|id| (id, IdError::Removed(id))));
        assert!(self.refused.iter().all(|&(id, _)| !self.tree.contains(id)));
    }

    fn pick(&self, Pick(byte): Pick) -> NodeId {
        let names = self.oracle.names();
        match usize::from(byte) {
            live @ ..240 => self.ids[&names[live % names.len()]],
            other => self.refused[other % self.refused.len()].0,
        }
    }

    fn fresh(&mut self) -> Name {
        self.next_name += 1;
        self.next_name
    }

    fn room(&self) -> usize {
        ENOUGH_NODES.saturating_sub(self.ids.len())
    }

    fn name(&self, id: NodeId) -> Result<Name, EditError> {
        match self.refused.iter().find(|(refused, _)| *refused == id) {
            Some(&(_, why)) => Err(why.into()),
            None => Ok(*self.ids.iter().find(|(_, known)| **known == id).unwrap().0),
        }
    }

    fn movable(&self, id: NodeId) -> Result<Name, EditError> {
        Some(self.name(id)?)
            .filter(|&name| name != self.oracle.0[0].name)
            .ok_or(EditError::Root)
    }

    /// The parent that a node would have on that `side` of `at`.
    fn host(&self, side: Side, at: NodeId) -> Result<Name, EditError> {
        let name = self.name(at)?;
        match side {
            Side::First | Side::Last => Ok(name),
            _ => Ok(self
                .oracle
                .parent(name)
                .ok_or(EditError::NoParent(at))?
                .name),
        }
    }

    fn outside(&self, top: NodeId, name: Name) -> Result<(), EditError> {
        if self.oracle.node(self.name(top)?).holds(name) {
            return Err(EditError::Cycle(top));
        }
        Ok(())
    }

    /// Marks a place in the oracle, and then fills it with `nodes`, which may come from beside it.
    fn put(&mut self, side: Side, at: NodeId, nodes: impl FnOnce(&mut Forest) -> Vec<Nested>) {
        let (at, mark) = (self.name(at).unwrap(), Nested::leaf(MARKS[0]));
        let (row, index) = self.oracle.row(at);
        match side {
            Side::First => row[index].children.insert(0, mark),
            Side::Last => row[index].children.push(mark),
            Side::Before => row.insert(index, mark),
            Side::After => row.insert(index + 1, mark),
        }
        let nodes = nodes(&mut self.oracle);
        self.oracle.splice(MARKS[0], nodes);
    }
}

fn nest(tree: &Tree<Name>, id: NodeId) -> Nested {
    Nested {
        name: tree[id],
        children: tree.children(id).map(|child| nest(tree, child)).collect(),
    }
}
