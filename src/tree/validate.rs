//! The checker for the rules that `links` states.

use super::Tree;
use crate::arena::{is_nil, nil};

impl<T> Tree<T> {
    /// Checks every link, and names the first rule that is broken. For tests. O(capacity).
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let root = self.nodes.get(self.root).ok_or("the root is dead")?;
        require(is_nil(root.parent), "the root has a parent")?;

        let mut placed = 0;
        for (link, node) in self.nodes.iter() {
            if is_nil(node.parent) {
                let alone = is_nil(node.next) && is_nil(node.previous);
                require(alone, "a node without a parent has siblings")?;
                placed += 1;
            }
            let (mut at, mut last) = (node.first_child, nil());
            while !is_nil(at) {
                let child = self.nodes.get(at).ok_or("a child is dead")?;
                require(child.parent == link, "a child names another parent")?;
                require(child.previous == last, "siblings disagree")?;
                placed += 1;
                (at, last) = (child.next, at);
            }
            require(node.last_child == last, "the last child is wrong")?;
        }
        require(placed == self.len(), "a parent does not list its child")?;
        require(
            self.forest().count() == self.len(),
            "a node is its own ancestor",
        )
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::super::links::Gap;
    use crate::arena::{Link, nil};
    use crate::tree;
    use crate::tree::Tree;

    /// What the checker says of `0 => {1 => {2}, 3, 4}` after `damage`, which gets the links.
    fn verdict(damage: impl FnOnce(&mut Tree<u8>, &[Link])) -> &'static str {
        let mut tree = tree!(0 => { 1 => { 2 }, 3, 4 });
        let links: Vec<Link> = tree.descendants(tree.root()).map(|id| id.link).collect();
        damage(&mut tree, &links);
        tree.validate().err().unwrap_or("sound")
    }

    #[test]
    fn the_checker_names_each_kind_of_damage() {
        assert_eq!(verdict(|_, _| {}), "sound");
        assert_eq!(verdict(|t, _| t.root = nil()), "the root is dead");
        assert_eq!(verdict(|t, k| t.root = k[1]), "the root has a parent");
        assert_eq!(
            verdict(|t, k| t.nodes[k[0]].next = k[1]),
            "a node without a parent has siblings"
        );
        assert_eq!(verdict(|t, k| _ = t.nodes.remove(k[3])), "a child is dead");
        assert_eq!(
            verdict(|t, k| t.nodes[k[3]].parent = k[1]),
            "a child names another parent"
        );
        assert_eq!(
            verdict(|t, k| t.nodes[k[4]].previous = k[1]),
            "siblings disagree"
        );
        assert_eq!(
            verdict(|t, k| t.nodes[k[4]].next = k[1]),
            "siblings disagree"
        );
        assert_eq!(
            verdict(|t, k| t.nodes[k[0]].last_child = k[3]),
            "the last child is wrong"
        );
        assert_eq!(
            verdict(|t, k| (t.nodes[k[1]].first_child, t.nodes[k[1]].last_child) = (nil(), nil())),
            "a parent does not list its child"
        );
        assert_eq!(
            verdict(|t, k| t.relink(k[1], Gap::at_end_of(k[2]))),
            "a node is its own ancestor"
        );
    }
}
