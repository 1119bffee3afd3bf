//! Questions about where a node stands.

use core::cmp::Ordering;

use crate::arena::{Link, NodeId, is_nil};
use crate::tree::Tree;

/// # Navigation
///
/// Each of these panics if an id is [refused](Self#ids-that-are-refused).
impl<T> Tree<T> {
    /// The node above `id`; `None` for the root and for the top of a detached subtree. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[id].parent)
    }

    /// The first child of `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[id].first_child)
    }

    /// The last child of `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn last_child(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[id].last_child)
    }

    /// The sibling just after `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[id].next)
    }

    /// The sibling just before `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn prev_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[id].previous)
    }

    /// The child of `id` at `index`, counting from 0. O(`index`).
    ///
    /// # Examples
    ///
    /// ```
    /// let row = regrow::tree!("tr" => { "name", "age" });
    /// let cell = row.nth_child(row.root(), 1).unwrap();
    /// assert_eq!((row[cell], row.sibling_index(cell)), ("age", 1));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn nth_child(&self, id: NodeId, index: usize) -> Option<NodeId> {
        self.children(id).nth(index)
    }

    /// The number of siblings before `id`: 0 for a first child or a node without a parent.
    /// O(that number).
    #[must_use]
    #[track_caller]
    pub fn sibling_index(&self, id: NodeId) -> usize {
        self.prev_siblings(id).count()
    }

    /// Whether `id` has no children. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_leaf(&self, id: NodeId) -> bool {
        is_nil(self.nodes[id].first_child)
    }

    /// The number of nodes above `id`: 0 for the root. O(depth).
    #[must_use]
    #[track_caller]
    pub fn depth(&self, id: NodeId) -> usize {
        self.ancestors(id).count()
    }

    /// Whether `id` is somewhere below `ancestor`. O(the smaller of the depth of `id` and the size
    /// of the subtree at `ancestor`).
    #[must_use]
    #[track_caller]
    pub fn is_ancestor(&self, ancestor: NodeId, id: NodeId) -> bool {
        let parent = self.nodes[id].parent;
        self.subtree_holds(self.nodes.expect(ancestor), parent)
    }

    /// The deepest node whose subtree holds both `a` and `b`, which may be one of the two. `None`
    /// if they are not connected, because one is detached. O(depth).
    ///
    /// # Examples
    ///
    /// ```
    /// let tree = regrow::tree!('r' => { 'x' => { 'a', 'b' }, 'y' });
    /// let find = |name| tree.descendants(tree.root()).find(|&id| tree[id] == name).unwrap();
    /// assert_eq!(tree.lowest_common_ancestor(find('a'), find('b')), Some(find('x')));
    /// assert_eq!(tree.lowest_common_ancestor(find('a'), find('x')), Some(find('x')));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn lowest_common_ancestor(&self, a: NodeId, b: NodeId) -> Option<NodeId> {
        let (a, b) = self.converge(a, b);
        if a == b { Some(a) } else { self.parent(a) }
    }

    /// Which of `a` and `b` comes first in pre-order. `None` if they are not connected.
    /// O(depth + the siblings between their two branches).
    ///
    /// # Examples
    ///
    /// ```
    /// let tree = regrow::tree!('r' => { 'x' => { 'a' }, 'y' });
    /// let mut ids: Vec<_> = tree.level_order(tree.root()).collect();
    /// ids.sort_by(|&a, &b| tree.document_order(a, b).unwrap());
    /// assert_eq!(ids.iter().map(|&id| tree[id]).collect::<String>(), "rxay");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn document_order(&self, a: NodeId, b: NodeId) -> Option<Ordering> {
        let (above_a, above_b) = self.converge(a, b);
        if above_a == above_b {
            // The ancestor is the one that did not have to climb.
            return Some((a != above_a).cmp(&(b != above_b)));
        }
        self.parent(above_a)?;
        // Look onward from both, so that the search stops as soon as either can tell.
        let mut after_b = self.next_siblings(above_b);
        for sibling in self.next_siblings(above_a) {
            match after_b.next() {
                Some(other) if other == above_a => break,
                Some(_) if sibling != above_b => {}
                _ => return Some(Ordering::Less),
            }
        }
        Some(Ordering::Greater)
    }

    /// Climbs from `a` and `b` until they are one node, two siblings, or two parentless nodes.
    #[track_caller]
    fn converge(&self, a: NodeId, b: NodeId) -> (NodeId, NodeId) {
        let (depth_a, depth_b) = (self.depth(a), self.depth(b));
        let level = depth_a.min(depth_b);
        let climb = |id, depth| self.upward(id).skip(depth - level);
        (climb(a.link, depth_a).zip(climb(b.link, depth_b)))
            .find(|&(a, b)| self.parent(a) == self.parent(b))
            .expect("the two climbs end together, at nodes without a parent")
    }

    /// Whether `link`, which may be nil, is `top` or below it.
    ///
    /// A path from `link` up to `top` lies within the subtree, so a long climb is raced against a
    /// count of the subtree. That keeps attaching a small subtree cheap at any depth. A climb that
    /// reaches the parent of `top` has missed it, which keeps moves among siblings cheap.
    #[inline]
    pub(in crate::tree) fn subtree_holds(&self, top: Link, link: Link) -> bool {
        /// A climb this short is cheaper than counting.
        const HEAD_START: usize = 32;

        let node = &self.nodes[top];
        if is_nil(node.first_child) {
            return link == top;
        }
        let settles = |link: &Link| *link == top || *link == node.parent;
        let mut path = self.upward(link).map(|id| id.link);
        let end = path.by_ref().take(HEAD_START).find(settles).or_else(|| {
            let raced = path.zip(self.events(self.nodes.id(top)));
            raced.map(|(link, _)| link).find(settles)
        });
        end == Some(top)
    }
}

#[cfg(test)]
mod tests {
    use crate::arena::work::accesses;
    use crate::tree::{Place, Tree};

    #[test]
    fn moving_a_large_subtree_among_its_siblings_costs_the_same_at_any_depth() {
        let work = |levels| {
            let mut tree = Tree::new(());
            let extend = |tree: &mut Tree<()>, from| {
                (0..levels).fold(from, |id, _| tree.append(id, ()).unwrap())
            };
            let root = tree.root();
            let parent = extend(&mut tree, root);
            let [a, b] = [(); 2].map(|()| tree.append(parent, ()).unwrap());
            extend(&mut tree, a);
            accesses(|| {
                tree.swap(a, b).unwrap();
                tree.move_to(a, Place::Before(b)).unwrap();
            })
        };
        assert_eq!(work(10), work(1000));
    }
}
