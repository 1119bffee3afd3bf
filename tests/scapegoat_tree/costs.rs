//! The work that operations do, counted in calls of the user's code.

use std::cell::Cell;

use regrow::ScapegoatTree;
use regrow::scapegoat::Summary;

const LEN: usize = 1 << 17;

thread_local!(static CALLS: Cell<[usize; 2]> = const { Cell::new([0; 2]) });

/// The greatest value. It counts the calls of `of` and of `combine`.
#[derive(Clone)]
struct Greatest(usize);

impl Summary<usize> for Greatest {
    fn empty() -> Self {
        Self(0)
    }

    fn of(value: &usize) -> Self {
        CALLS.set([CALLS.get()[0] + 1, CALLS.get()[1]]);
        Self(*value)
    }

    fn combine(&self, next: &Self) -> Self {
        CALLS.set([CALLS.get()[0], CALLS.get()[1] + 1]);
        Self(self.0.max(next.0))
    }
}

type Tree = ScapegoatTree<usize, Greatest>;

#[test]
fn a_value_is_summarized_once_when_it_enters_or_changes() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut tree = Tree::from_iter(0..1000);
    let ids = Vec::from_iter((1000..5000).map(|len| tree.insert_at(rng.usize(..len), 0).unwrap()));
    ids.iter()
        .for_each(|&id| tree.update(id, |value| *value += 1).unwrap());
    assert_eq!(CALLS.take()[0], 5000 + 4000);

    tree.move_range(100..3000, 1500);
    tree.swap(ids[0], ids[1]).unwrap();
    tree.move_to_front(ids[2]).unwrap();
    let mut tail = tree.split_off(2000);
    tail.append(&mut tree);
    tail.retain(|value| value % 2 == 1);
    tail.drain(..100);
    assert_eq!((tail.summary().0, CALLS.take()[0]), (999, 0));
}

#[test]
fn building_combines_linearly_and_the_rest_logarithmically() {
    let mut tree = Tree::from_iter(0..LEN);
    assert!(CALLS.take()[1] < 2 * LEN);
    let middle = tree.select(LEN / 2).unwrap();
    type Job<'a> = &'a dyn Fn(&mut Tree);
    let jobs: [Job<'_>; 6] = [
        &|tree| assert_eq!(tree.fold(17..LEN - 9).0, LEN - 10),
        &|tree| assert_eq!(tree.seek(|run| run.0 > 99_000).unwrap().1.0, 99_000),
        &|tree| assert!(tree.seek_from(middle, |run| run.0 == LEN - 1).is_some()),
        &|tree| tree.move_range(1000..LEN / 2, LEN / 3),
        &|tree| _ = tree.insert_at(LEN / 5, 0),
        &|tree| _ = tree.drain(1000..LEN / 2),
    ];
    for job in jobs {
        job(&mut tree);
        let [_, combines] = CALLS.take();
        assert!(combines < LEN / 32, "{combines}");
    }
}

#[test]
fn a_summary_that_can_be_adjusted_is_not_combined() {
    #[derive(Clone)]
    struct Count(usize);
    impl Summary<usize> for Count {
        fn empty() -> Self {
            Self(0)
        }
        fn of(_: &usize) -> Self {
            Self(1)
        }
        fn combine(&self, next: &Self) -> Self {
            CALLS.set([0, CALLS.get()[1] + 1]);
            Self(self.0 + next.0)
        }
        fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
            Some(Self(self.0 - removed.0 + added.0))
        }
    }
    let mut tree = ScapegoatTree::<_, Count>::from_iter(0..LEN);
    let id = tree.insert_at(LEN / 2, 0).unwrap();
    tree.remove(id);
    CALLS.take();
    let id = tree.insert_at(LEN / 2, 0).unwrap();
    tree.update(id, |value| *value += 1).unwrap();
    assert_eq!(CALLS.take()[1], 0);
    assert_eq!(tree.summary().0, LEN + 1);
}

#[test]
fn matching_passes_over_the_ranges_that_fail() {
    let tree = Tree::from_iter((0..LEN).map(|index| usize::from(index % 30_000 == 7)));
    let mut tests = 0;
    let found = tree.matching(|run| {
        tests += 1;
        run.0 > 0
    });
    let ranks = found.map(|id| tree.rank(id).unwrap());
    assert!(ranks.eq((7..LEN).step_by(30_000)));
    assert!(tests < 1000, "{tests}");
}

#[test]
fn a_late_value_is_sought_from_the_back_and_a_random_one_is_not() {
    let comparisons_each = |spread: usize| {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut values = Vec::from_iter((0..LEN).map(|i| (i + rng.usize(..spread), i)));
        let (mut tree, mut comparisons) = (ScapegoatTree::new(), 0);
        for &value in &values {
            tree.insert_by(value, |a, b| {
                comparisons += 1;
                a.0.cmp(&b.0)
            });
        }
        values.sort_unstable();
        assert_eq!(tree.validate(), Ok(()));
        assert!(tree.iter().eq(&values));
        comparisons / LEN
    };
    assert!(comparisons_each(8) <= 8);
    assert!(comparisons_each(1 << 30) <= 22);
}

#[test]
fn rebuilds_touch_few_pages_and_keep_the_height_low() {
    type Pattern = fn(&mut ScapegoatTree<usize>, usize);
    let patterns: [Pattern; 3] = [
        |tree, i| _ = tree.insert_at(i / 2, i),
        |tree, i| _ = tree.push_front(i),
        |tree, i| _ = tree.insert(i ^ 5),
    ];
    for pattern in patterns {
        let mut tree = ScapegoatTree::new();
        (0..8 * LEN).for_each(|i| pattern(&mut tree, i));
        let rebuilds = tree.rebuilds();
        assert!(
            rebuilds.count > 0 && rebuilds.nodes < 8 * LEN as u64,
            "{rebuilds:?}"
        );
        assert!((2..32).contains(&tree.height()));
        assert_eq!(tree.validate(), Ok(()));
    }
}
