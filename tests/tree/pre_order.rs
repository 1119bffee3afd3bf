//! The pre-order walk on trees large enough for its batches, its guesses and its stack to matter.

use fastrand::Rng;
use regrow::NodeId;
use regrow::tree::{Place, Tree};

use crate::support::check;

/// A tree written in document order, and so stored in pre-order, then disturbed by some edits.
fn edited_document(rng: &mut Rng) -> Tree<()> {
    let mut tree = Tree::new(());
    let mut ids = vec![tree.root()];
    let mut parent = tree.root();
    // Long descents leave more siblings waiting than the walk's stack holds.
    let longest_descent = rng.choice([2, 5, 90]).unwrap();
    while ids.len() < 600 {
        for _ in 0..rng.usize(1..=longest_descent) {
            parent = tree.append(parent, ()).unwrap();
            ids.push(parent);
        }
        for _ in 0..rng.usize(1..=2 * longest_descent) {
            parent = tree.parent(parent).unwrap_or(parent);
            if longest_descent > 5 || rng.bool() {
                ids.push(tree.append(parent, ()).unwrap());
            }
        }
    }
    for _ in 0..rng.choice([0, 3, 30, 1_000]).unwrap() {
        let (a, b) = (rng.usize(1..ids.len()), rng.usize(1..ids.len()));
        if rng.bool() {
            let _maybe_a_cycle = tree.move_to(ids[a], Place::Before(ids[b]));
        } else if tree.is_leaf(ids[a]) {
            // The same place and the same slot, but another version.
            let next = tree.next_sibling(ids[a]);
            let place = next.map_or(
                Place::LastChildOf(tree.parent(ids[a]).unwrap()),
                Place::Before,
            );
            tree.remove_node(ids[a]).unwrap();
            ids[a] = tree.insert(place, ()).unwrap();
        }
    }
    tree
}

fn by_recursion(tree: &Tree<()>, id: NodeId, order: &mut Vec<NodeId>) {
    order.push(id);
    tree.children(id)
        .for_each(|child| by_recursion(tree, child, order));
}

#[test]
fn it_matches_recursion_wherever_next_gives_way_to_fold() {
    fn property(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let tree = edited_document(&mut rng);
        for top in tree.level_order(tree.root()).take(12) {
            let mut expected = Vec::new();
            by_recursion(&tree, top, &mut expected);
            for by_next in [0, rng.usize(..200), 63, 64, 65, 128, 2_000] {
                let mut walk = tree.descendants(top);
                let mut seen: Vec<_> = (0..by_next).filter_map(|_| walk.next()).collect();
                walk.clone().for_each(|id| seen.push(id));
                assert_eq!(seen, expected);
            }
        }
    }
    check(200, 100, property as fn(_));
}
