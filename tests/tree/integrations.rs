//! `Tree` with rayon, arbitrary and quickcheck.

/// How many shapes `trees` of four nodes have, out of the five that there are.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn shapes_of_four(trees: impl Iterator<Item = regrow::Tree<()>>) -> usize {
    let sound = trees.inspect(|tree| {
        assert_eq!((tree.validate(), tree.detached().count()), (Ok(()), 0));
    });
    std::collections::HashSet::<_>::from_iter(sound.filter(|tree| tree.len() == 4)).len()
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_iterators_give_what_plain_ones_do() {
    use rayon::prelude::*;

    let mut tree = regrow::Tree::new(0);
    for value in 1..1000 {
        let id = tree.append(tree.root(), value).unwrap();
        match value % 7 {
            0 => tree.detach(id).unwrap(),
            1 => _ = tree.remove_subtree(id).unwrap(),
            _ => {}
        }
    }
    assert_eq!(tree.par_iter().collect::<Vec<_>>(), Vec::from_iter(&tree));
    let doubled = Vec::from_iter(tree.iter().map(|(id, value)| (id, value * 2)));
    tree.par_iter_mut().for_each(|(_, value)| *value *= 2);
    assert_eq!(tree.into_par_iter().collect::<Vec<_>>(), doubled);
}

#[cfg(feature = "arbitrary")]
#[test]
fn any_bytes_make_a_tree_and_every_shape_comes_up() {
    let mut rng = fastrand::Rng::with_seed(0);
    let trees = (0..2000).map(|round| {
        let mut bytes = vec![0; round % 12];
        rng.fill(&mut bytes);
        let mut input = arbitrary::Unstructured::new(&bytes);
        let tree: regrow::Tree<()> = input.arbitrary().unwrap();
        assert!(tree.len() <= bytes.len() + 1);
        tree
    });
    assert_eq!(shapes_of_four(trees), 5);
}

#[cfg(feature = "quickcheck")]
mod random_trees {
    use quickcheck::{Arbitrary, Gen};
    use regrow::{Tree, tree};

    fn drawn<T: Arbitrary>(size: usize) -> impl Iterator<Item = Tree<T>> {
        let mut source = Gen::from_size_and_seed(size, 0);
        (0..500).map(move |_| Tree::arbitrary(&mut source))
    }

    #[test]
    fn they_come_in_every_shape_and_keep_to_the_size() {
        assert_eq!(super::shapes_of_four(drawn(4)), 5);
        let trees = Vec::from_iter(drawn::<()>(50));
        assert_eq!(trees.iter().map(Tree::len).max(), Some(50));
        assert!(trees.iter().any(|t| t.nodes().any(|n| n.depth() > 40)));
        assert!(trees.iter().any(|t| t.nth_child(t.root(), 40).is_some()));
    }

    #[test]
    fn a_failing_tree_shrinks_to_the_least_one() {
        let fails = |tree: &Tree<u8>| {
            let mut pairs = tree
                .nodes()
                .filter_map(|node| node.parent().zip(Some(node)));
            pairs.any(|(parent, child)| *parent.value() >= 100 && *child.value() >= 200)
        };
        let failures = Vec::from_iter(drawn(30).filter(fails).take(20));
        assert_eq!(failures.len(), 20);
        for mut tree in failures {
            while let Some(smaller) = tree.shrink().find(fails) {
                tree = smaller;
            }
            assert_eq!(tree, tree!(100 => { 200 }));
        }
    }
}
