//! Every walk of a `Tree`, and every question about a node, against the oracle's answer.

use std::collections::VecDeque;

use regrow::NodeId;
use regrow::tree::{Event, NodeRef};

use super::nested::{Name, Nested};
use super::{Pair, nest};

impl Pair {
    pub(super) fn query(&self, a: NodeId, b: NodeId) {
        let (Ok(a_name), Ok(b_name)) = (self.name(a), self.name(b)) else {
            return;
        };
        self.neighbours(a, a_name);
        self.walks(a, self.oracle.node(a_name));
        self.events(a, self.oracle.node(a_name));
        self.handle(a);
        assert_eq!(self.tree.node(a) == self.tree.node(b), a == b);

        let (path_a, path_b) = (self.oracle.path(a_name), self.oracle.path(b_name));
        let shared = path_a
            .iter()
            .zip(&path_b)
            .take_while(|(a, b)| a == b)
            .count();
        let ancestor = (shared > 0).then(|| self.ids[&self.oracle.at(&path_a[..shared]).name]);
        assert_eq!(self.tree.lowest_common_ancestor(a, b), ancestor);
        assert_eq!(
            self.tree.document_order(a, b),
            ancestor.map(|_| path_a.cmp(&path_b))
        );
        assert_eq!(
            self.tree.is_ancestor(a, b),
            a != b && path_b.starts_with(&path_a)
        );

        let shape = |name| {
            let nodes = self.oracle.node(name).pre_order();
            Vec::from_iter(nodes.iter().map(|(depth, _)| *depth))
        };
        let blank = |id| self.tree.to_tree(id).map(|_, _| ());
        assert_eq!(blank(a) == blank(b), shape(a_name) == shape(b_name));
    }

    /// Reads a walk both by `next` and by `fold`, which an iterator may implement apart.
    fn names(&self, mut ids: impl Iterator<Item = NodeId> + Clone) -> Vec<Name> {
        let mut folded = Vec::new();
        ids.clone().for_each(|id| folded.push(self.tree[id]));
        for &name in &folded {
            assert_eq!(ids.next(), Some(self.ids[&name]));
        }
        assert_eq!((ids.next(), ids.next()), (None, None));
        folded
    }

    /// Also takes the run from both ends in turn, to see them meet.
    fn run(&self, ids: impl DoubleEndedIterator<Item = NodeId> + Clone, names: &[Name]) {
        assert_eq!(self.names(ids.clone()), names);
        assert_eq!(
            self.names(ids.clone().rev()),
            Vec::from_iter(names.iter().rev().copied())
        );
        assert_eq!(ids.clone().last(), names.last().map(|name| self.ids[name]));
        let (mut ids, mut left) = (
            ids,
            VecDeque::from_iter(names.iter().map(|name| self.ids[name])),
        );
        for _ in 0..=names.len() {
            assert_eq!(ids.next_back(), left.pop_back());
            assert_eq!(ids.next(), left.pop_front());
        }
    }

    fn neighbours(&self, id: NodeId, name: Name) {
        let (tree, to_id) = (&self.tree, |name: Option<&Name>| {
            name.map(|name| self.ids[name])
        });
        let children = self.oracle.node(name).child_names();
        self.run(tree.children(id), &children);
        assert_eq!(tree.first_child(id), to_id(children.first()));
        assert_eq!(tree.last_child(id), to_id(children.last()));
        assert_eq!(tree.is_leaf(id), children.is_empty());
        for index in 0..=children.len() {
            assert_eq!(tree.nth_child(id, index), to_id(children.get(index)));
        }

        let row = self
            .oracle
            .parent(name)
            .map_or(vec![name], Nested::child_names);
        let index = row.iter().position(|&other| other == name).unwrap();
        assert_eq!(tree.sibling_index(id), index);
        self.run(tree.next_siblings(id), &row[index + 1..]);
        self.run(tree.prev_siblings(id).rev(), &row[..index]);
        assert_eq!(tree.next_sibling(id), to_id(row.get(index + 1)));
        assert_eq!(tree.prev_sibling(id), to_id(row[..index].last()));

        let path = self.oracle.path(name);
        let above = (1..path.len())
            .rev()
            .map(|len| self.oracle.at(&path[..len]).name);
        let above = Vec::from_iter(above);
        assert_eq!(self.names(tree.ancestors(id)), above);
        assert_eq!(
            (tree.parent(id), tree.depth(id)),
            (to_id(above.first()), above.len())
        );
    }

    fn walks(&self, top: NodeId, nested: &Nested) {
        let tree = &self.tree;
        assert_eq!(self.names(tree.descendants(top)), nested.names());

        let closes = nested
            .events(0, |_| false)
            .into_iter()
            .filter(|event| !event.0);
        assert_eq!(
            self.names(tree.post_order(top)),
            Vec::from_iter(closes.map(|event| event.1))
        );

        let mut nodes = nested.pre_order();
        let depths = nodes
            .iter()
            .map(|(depth, node)| (self.ids[&node.name], *depth));
        assert!(tree.descendants_with_depth(top).eq(depths));
        let leaves = nodes.iter().filter(|(_, node)| node.children.is_empty());
        assert_eq!(
            self.names(tree.leaves(top)),
            Vec::from_iter(leaves.map(|(_, node)| node.name))
        );
        nodes.sort_by_key(|(depth, _)| *depth);
        let by_level = Vec::from_iter(nodes.iter().map(|(_, node)| node.name));
        assert_eq!(self.names(tree.level_order(top)), by_level);

        let folded = tree.fold(top, |id, &name, below| {
            assert_eq!(id, self.ids[&name]);
            Nested {
                name,
                children: below.collect(),
            }
        });
        assert_eq!(folded, *nested);
        let copy = tree.to_tree(top);
        assert_eq!(nest(&copy, copy.root()), *nested);
    }

    fn events(&self, top: NodeId, nested: &Nested) {
        let skips: [fn(Name) -> bool; 2] = [|_| false, |name| name % 3 == 1];
        for skip in skips {
            let (mut events, mut seen) = (self.tree.events(top), Vec::new());
            while let Some(event @ (Event::Open(id) | Event::Close(id))) = events.next() {
                if skip(self.tree[id]) {
                    events.skip_children();
                }
                seen.push((event == Event::Open(id), self.tree[id], events.depth()));
            }
            assert_eq!(seen, nested.events(0, skip));
            assert_eq!(events.next(), None);

            let mut walker = self.tree.walker(top);
            for &(opens, name, depth) in &seen {
                let event = if opens { Event::Open } else { Event::Close };
                assert_eq!(walker.next(&self.tree), Some(event(self.ids[&name])));
                if skip(name) {
                    walker.skip_children();
                }
                assert_eq!(walker.depth(), depth);
            }
            assert_eq!(walker.next(&self.tree), None);
        }
    }

    /// A `NodeRef` answers as the tree does, whose answers the oracle has checked.
    fn handle(&self, id: NodeId) {
        let (tree, node) = (&self.tree, self.tree.node(id));
        let id_of = |node: NodeRef<'_, Name>| {
            assert_eq!(*node.value(), tree[node.id()]);
            node.id()
        };
        macro_rules! same {
            (steps: $($step:ident)*; walks: $($walk:ident)*; facts: $($fact:ident)*) => {
                $(assert_eq!(node.$step().map(id_of), tree.$step(id));)*
                $(assert_eq!(self.names(node.$walk().map(id_of)), self.names(tree.$walk(id)));)*
                $(assert_eq!(node.$fact(), tree.$fact(id));)*
            };
        }
        same! {
            steps: parent first_child last_child next_sibling prev_sibling;
            walks: children next_siblings prev_siblings ancestors
                descendants post_order level_order leaves;
            facts: is_leaf depth sibling_index
        }
        assert_eq!(node.nth_child(1).map(id_of), tree.nth_child(id, 1));
        assert_eq!(node.children().last(), node.last_child());
        assert!(node.children().rev().map(id_of).eq(tree.children(id).rev()));
        let depths = (node.descendants_with_depth()).map(|(node, depth)| (id_of(node), depth));
        assert!(depths.eq(tree.descendants_with_depth(id)));
        let events = node.events().map(|event| match event {
            Event::Open(node) => Event::Open(id_of(node)),
            Event::Close(node) => Event::Close(id_of(node)),
        });
        assert!(events.eq(tree.events(id)));

        let stored = Vec::from_iter(tree.iter().map(|(_, &name)| name));
        self.run(tree.iter().map(|(id, _)| id), &stored);
        self.run(tree.nodes().map(id_of), &stored);
    }
}
