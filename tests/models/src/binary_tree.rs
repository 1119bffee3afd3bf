//! A `BinaryTree` beside the textbook's: boxed nodes and recursion. The fuzz target shares it.

use arbitrary::Arbitrary;
use regrow::scapegoat::{BinaryTree, ShapeError, Side};
use regrow::{IdError, NodeId};

/// Nodes are named by a number that picks among the ids ever made, so some are stale.
#[derive(Arbitrary, Clone, Debug)]
pub enum Op {
    InsertRoot,
    InsertChild(u8, bool),
    /// A path down from a node, turning as the bits say.
    Grow(u8, u16),
    Move(u8, u8, bool),
    Swap(u8, u8),
    Remove(u8),
    RemoveSubtree(u8),
    Rebuild(u8, bool),
    RebuildAll,
    BuildSubtree(u8),
    /// `build_tree` on a run of the order, perhaps with one entry replaced.
    BuildRun(u8, u8, Option<(u8, u8)>),
    ClearIfZero(u8),
}

type Link = Option<Box<Node>>;

#[derive(Clone)]
struct Node {
    id: NodeId,
    children: [Link; 2],
}

fn leaf(id: NodeId) -> Link {
    let children = [None, None];
    Some(Box::new(Node { id, children }))
}

fn list(link: &Link) -> Vec<NodeId> {
    link.as_ref().map_or(Vec::new(), |node| {
        [
            list(&node.children[0]),
            vec![node.id],
            list(&node.children[1]),
        ]
        .concat()
    })
}

fn balanced(ids: &[NodeId]) -> Link {
    let middle = ids.len().div_ceil(2).checked_sub(1)?;
    let children = [balanced(&ids[..middle]), balanced(&ids[middle + 1..])];
    let id = ids[middle];
    Some(Box::new(Node { id, children }))
}

fn top(link: &Link) -> Option<NodeId> {
    link.as_ref().map(|node| node.id)
}

/// The link that holds `id`.
fn find(link: &mut Link, id: NodeId) -> Option<&mut Link> {
    if top(link) == Some(id) {
        return Some(link);
    }
    let mut children = link.as_mut()?.children.iter_mut();
    children.find_map(|child| find(child, id))
}

fn rename(link: &mut Link, new_name: &impl Fn(NodeId) -> NodeId) {
    if let Some(node) = link {
        node.id = new_name(node.id);
        node.children
            .iter_mut()
            .for_each(|child| rename(child, new_name));
    }
}

fn remove_subtreep(link: &mut Link) {
    let node = link.as_mut().unwrap();
    match &mut node.children {
        [None, only] | [only, None] => *link = only.take(),
        [_, right] => {
            node.id = list(right)[0];
            remove_subtreep(find(right, node.id).unwrap());
        }
    }
}

fn side(right: bool) -> Side {
    if right { Side::Right } else { Side::Left }
}

struct Pair {
    /// Each value is its id's index in `made`.
    tree: BinaryTree<usize>,
    model: Link,
    made: Vec<NodeId>,
    /// The ids before this index in `made` are foreign.
    first_own: usize,
}

pub fn run(ops: &[Op]) {
    let foreign = BinaryTree::new().insert_root(()).unwrap();
    let mut pair = Pair {
        tree: BinaryTree::new(),
        model: None,
        made: vec![foreign],
        first_own: 1,
    };
    for op in [Op::InsertRoot].iter().chain(ops).take(100) {
        pair.apply(op);
        pair.compare();
    }
}

impl Pair {
    fn id(&self, pick: u8) -> NodeId {
        self.made[self.made.len() - 1 - usize::from(pick) % self.made.len()]
    }

    fn value(&self, id: NodeId) -> usize {
        self.made.iter().position(|&made| made == id).unwrap()
    }

    fn link(&mut self, id: NodeId) -> Result<&mut Link, ShapeError> {
        let is_own = self.value(id) >= self.first_own;
        let error = if is_own {
            IdError::Removed(id)
        } else {
            IdError::Foreign(id)
        };
        find(&mut self.model, id).ok_or(ShapeError::Id(error))
    }

    fn child(&mut self, id: NodeId, side: Side) -> Result<&mut Link, ShapeError> {
        Ok(&mut self.link(id)?.as_mut().unwrap().children[side as usize])
    }

    fn vacancy(&mut self, id: NodeId, side: Side) -> Result<&mut Link, ShapeError> {
        match self.child(id, side)? {
            Some(_) => Err(ShapeError::ChildExists(id, side)),
            vacancy => Ok(vacancy),
        }
    }

    fn insert_child(&mut self, parent: NodeId, side: Side) -> Option<NodeId> {
        let inserted = self.tree.insert_child(parent, side, self.made.len());
        let expected = self
            .vacancy(parent, side)
            .map(|link| *link = leaf(inserted.unwrap()));
        assert_eq!(inserted.map(drop), expected);
        self.made.extend(inserted);
        inserted.ok()
    }

    fn move_to(&mut self, id: NodeId, parent: NodeId, side: Side) -> Result<(), ShapeError> {
        let moved = list(self.link(id)?);
        self.vacancy(parent, side)?;
        if moved.contains(&parent) {
            return Err(ShapeError::Cycle(id));
        }
        *self.vacancy(parent, side)? = self.link(id)?.take();
        Ok(())
    }

    fn build_tree(&mut self, ids: &[NodeId]) -> Result<Option<NodeId>, ShapeError> {
        for &id in ids {
            self.link(id)?;
        }
        let order = list(&self.model);
        let follows = |i: usize| order.windows(2).any(|pair| pair == &ids[i - 1..=i]);
        if let Some(index) = (1..ids.len()).find(|&i| !follows(i)) {
            return Err(ShapeError::OutOfOrder(index));
        }
        for &id in ids {
            let link = self.link(id)?;
            if list(link) == ids {
                *link = balanced(ids);
                return Ok(top(link));
            }
        }
        ids.is_empty()
            .then_some(None)
            .ok_or(ShapeError::NotASubtree)
    }

    fn apply(&mut self, op: &Op) {
        match *op {
            Op::InsertRoot => match self.tree.insert_root(self.made.len()) {
                Ok(id) => {
                    assert!(std::mem::replace(&mut self.model, leaf(id)).is_none());
                    self.made.push(id);
                }
                Err(error) => assert!(error == ShapeError::RootExists && self.model.is_some()),
            },
            Op::InsertChild(parent, right) => _ = self.insert_child(self.id(parent), side(right)),
            Op::Grow(start, turns) => {
                let mut turns = (0..16).map(|bit| side(turns >> bit & 1 == 1));
                turns.try_fold(self.id(start), |tip, turn| self.insert_child(tip, turn));
            }
            Op::Move(id, parent, right) => {
                let (id, parent, side) = (self.id(id), self.id(parent), side(right));
                assert_eq!(
                    self.tree.move_to(id, parent, side),
                    self.move_to(id, parent, side)
                );
            }
            Op::Swap(a, b) => {
                let (a, b) = (self.id(a), self.id(b));
                let expected = self.link(a).map(drop).and(self.link(b).map(drop));
                assert_eq!(self.tree.swap(a, b), expected);
                if expected.is_ok() {
                    rename(&mut self.model, &|id| {
                        if id == a {
                            b
                        } else if id == b {
                            a
                        } else {
                            id
                        }
                    });
                }
            }
            Op::Remove(id) => {
                let (id, value) = (self.id(id), self.value(self.id(id)));
                assert_eq!(
                    self.tree.remove_node(id),
                    self.link(id).map(remove_subtreep).and(Ok(value))
                );
            }
            Op::RemoveSubtree(id) => {
                let id = self.id(id);
                let removed = self.link(id).map(|link| list(&link.take()));
                let values = removed.map(|ids| ids.iter().map(|&id| self.value(id)).collect());
                assert_eq!(self.tree.remove_subtree(id), values);
            }
            Op::Rebuild(id, right) => {
                let (id, side) = (self.id(id), side(right));
                let ids = self.child(id, side).map(|link| list(link));
                assert_eq!(
                    self.tree.count_nodes(id, side),
                    ids.clone().map(|ids| ids.len())
                );
                assert_eq!(self.tree.enumerate_nodes(id, side).map(Vec::from), ids);
                assert_eq!(
                    self.tree.rebuild(id, side),
                    ids.and_then(|ids| self.build_tree(&ids))
                );
            }
            Op::RebuildAll => {
                self.model = balanced(&list(&self.model));
                assert_eq!(self.tree.rebuild_all(), top(&self.model));
            }
            Op::BuildSubtree(id) => {
                let ids = self.link(self.id(id)).map_or(Vec::new(), |link| list(link));
                assert_eq!(self.tree.build_tree(&ids), self.build_tree(&ids));
            }
            Op::BuildRun(start, len, damage) => {
                let order = list(&self.model);
                let run = order.iter().skip(usize::from(start) % (order.len() + 1));
                let mut ids: Vec<_> = run.take(usize::from(len % 8)).copied().collect();
                if let Some((index, id)) = damage
                    && let Some(entry) = ids.get_mut(usize::from(index % 8))
                {
                    *entry = self.id(id);
                }
                assert_eq!(self.tree.build_tree(&ids), self.build_tree(&ids));
            }
            Op::ClearIfZero(0) => {
                self.tree.clear();
                (self.model, self.first_own) = (None, self.made.len());
            }
            Op::ClearIfZero(_) => {}
        }
    }

    /// Compares the links below `link`, notes the ids in pre-order, and returns the height.
    fn compare_links(
        &self,
        link: &Link,
        place: Option<(NodeId, Side)>,
        seen: &mut Vec<NodeId>,
    ) -> usize {
        let Some(node) = link else { return 0 };
        seen.push(node.id);
        assert_eq!(
            self.tree.parent(node.id).zip(self.tree.side(node.id)),
            place
        );
        let [left, right] = [Side::Left, Side::Right].map(|side| {
            let child = &node.children[side as usize];
            assert_eq!(self.tree.child(node.id, side), top(child));
            self.compare_links(child, Some((node.id, side)), seen)
        });
        1 + left.max(right)
    }

    fn compare(&self) {
        let (tree, order) = (&self.tree, list(&self.model));
        assert_eq!(tree.validate(), Ok(()));
        assert_eq!((tree.root(), tree.len()), (top(&self.model), order.len()));
        let mut pre_order = Vec::new();
        assert_eq!(
            tree.height(),
            self.compare_links(&self.model, None, &mut pre_order)
        );
        assert!(tree.pre_order().eq(pre_order));
        assert!(tree.in_order().eq(order.iter().copied()));
        assert!(tree.in_order().rev().eq(order.iter().rev().copied()));
        for (value, id) in self.made.iter().enumerate() {
            assert_eq!(tree.get(*id), order.contains(id).then_some(&value));
            assert_eq!(tree.contains(*id), order.contains(id));
        }
    }
}
