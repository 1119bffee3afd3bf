//! serde, rayon, arbitrary and quickcheck.

#![cfg(any(
    feature = "serde",
    feature = "rayon",
    feature = "arbitrary",
    feature = "quickcheck"
))]

use regrow::ScapegoatTree;
use regrow::scapegoat::Sum;

type Summed = ScapegoatTree<u32, Sum<u64>>;

#[cfg(feature = "serde")]
#[test]
fn serde_writes_a_sequence_and_restores_summaries() {
    let tree: Summed = serde_json::from_str("[3,1,2]").unwrap();
    assert_eq!(tree.summary(), Sum(6));
    assert_eq!(serde_json::to_string(&tree).unwrap(), "[3,1,2]");
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_iterators_give_each_value_at_its_index() {
    use rayon::prelude::*;

    for len in [0, 1, 33, 70_000] {
        let mut tree: Summed = (0..len).into_par_iter().collect();
        tree.par_extend((len..2 * len).into_par_iter().filter(|_| true));
        tree.move_range(..len as usize, len as usize);
        assert_eq!(tree.validate(), Ok(()));
        let expected = Vec::from_iter((len..2 * len).chain(0..len));
        assert!(tree.par_iter().with_max_len(7).eq(&expected));
        assert!(tree.par_iter().rev().eq(expected.par_iter().rev()));

        let mut plain: ScapegoatTree<u32> = tree.into_par_iter().collect();
        let pairs = plain.par_iter_mut().with_max_len(7).zip(&expected);
        pairs.for_each(|(value, same)| *value += same);
        assert!(plain.into_iter().eq(expected.iter().map(|value| 2 * value)));
    }
}

#[cfg(feature = "arbitrary")]
#[test]
fn arbitrary_reads_the_bytes_as_it_does_for_a_vec() {
    use arbitrary::{Arbitrary, Unstructured};

    let bytes = || Unstructured::new(&[1; 99]);
    let (tree, vec) = (
        Summed::arbitrary(&mut bytes()),
        Vec::<u32>::arbitrary(&mut bytes()),
    );
    assert!(tree.is_ok_and(|tree| tree.len() > 10 && tree.into_iter().eq(vec.unwrap())));
}

#[cfg(feature = "quickcheck")]
#[test]
fn quickcheck_draws_whole_trees_and_shrinks_them() {
    use quickcheck::Arbitrary;

    let property: fn(Summed) -> bool = |tree| tree.validate().is_ok();
    crate::support::check(20, 100, property);
    let mut tree = Summed::from([3, 40, 9, 1]);
    while let Some(smaller) = tree.shrink().find(|tree| tree.fold(..).0 >= 20) {
        tree = smaller;
    }
    assert!(tree.iter().eq(&[20]));
}
