//! Randomized evaluation of AND/OR trees: known figures, every order, worst cases and bad input.

use models::expectation as model;
use models::support;
use std::io::{Read, repeat};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use regrow::game::randomized::{AndOrTree, Expectation, LeavesError};

use support::{Drawn, check};

fn expect(text: &str) -> String {
    Expectation::parse(text).map_or_else(|error| error.to_string(), |found| found.to_string())
}

/// The tree of `height` whose leaves are the bits of `bits`.
fn leaves(height: u32, bits: u32) -> Vec<bool> {
    (0..1 << height).map(|at| bits >> at & 1 == 1).collect()
}

fn expectation(leaves: &[bool]) -> Expectation {
    let tree = AndOrTree::from_leaves(leaves.iter().copied());
    tree.unwrap().expectation()
}

#[test]
fn known_figures() {
    assert_eq!(expect("3\n00000011\n"), "3.25");
    assert_eq!(expect("3\n00001111\n"), "3.0");
    assert_eq!(expect("3\n11000000\n"), "3.25");
    assert_eq!(expect("0\n1"), "1.0");
    assert_eq!(
        format!("{:>6}", Expectation::parse("1\n01").unwrap()),
        "   1.5"
    );
}

#[test]
fn the_length_tells_a_height_from_a_count() {
    for n in [1_usize, 2, 4, 8, 16] {
        let height = |len| Expectation::parse(format!("{n}\n{}", "1".repeat(len)));
        assert_eq!(height(n).unwrap().height(), n.ilog2());
        assert_eq!(height(1 << n).unwrap().height(), n as u32);
    }
    assert_eq!(expect(&format!("32\n{}", "1".repeat(32))), "8.0");
    assert_eq!(expect(&format!("64\n{}", "1".repeat(64))), "8.0");
}

#[test]
fn bottom_nodes_of_1_0_0_0_cost_at_least_3_25() {
    let trees = (0..256).map(|bits| leaves(3, bits));
    let matching = trees.filter(|leaves| {
        let bottom = leaves.chunks(2).map(|pair| pair[0] && pair[1]);
        bottom.eq([true, false, false, false])
    });
    let costs = matching.map(|leaves| expectation(&leaves).to_f64());
    assert_eq!(costs.reduce(f64::min), Some(3.25));
}

/// The value and the leaves read, when bit `node` of `order` says which child goes first.
fn run_in_order(leaves: &[bool], order: u32, node: usize, player: bool) -> (bool, u128) {
    if node >= leaves.len() {
        return (leaves[node - leaves.len()], 1);
    }
    let first = 2 * node + (order >> (node - 1) & 1) as usize;
    let (value, read) = run_in_order(leaves, order, first, !player);
    if value == player {
        return (value, read);
    }
    let (value, more) = run_in_order(leaves, order, first ^ 1, !player);
    (value, read + more)
}

#[test]
fn it_is_the_mean_over_every_order() {
    let all_low =
        (0..=3).flat_map(|height| (0..1 << (1 << height)).map(move |bits| (height, bits)));
    let some_taller = (0..1 << 16).step_by(2039).map(|bits| (4, bits));
    for (height, bits) in all_low.chain(some_taller) {
        let leaves = leaves(height, bits);
        let orders = 1 << (leaves.len() - 1);
        let total: u128 = (0..orders)
            .map(|order| run_in_order(&leaves, order, 1, false).1)
            .sum();
        let (numerator, denominator) = expectation(&leaves).fraction();
        assert_eq!(
            numerator * u128::from(orders),
            total * denominator,
            "{leaves:?}"
        );
    }
}

#[test]
fn any_layout_or_damage_agrees_with_the_model() {
    check(
        1500,
        24,
        (|case: Drawn<model::Case>| case.0.check()) as fn(_),
    );
}

#[test]
fn any_short_text_agrees_with_the_model() {
    fn property(picks: Vec<u8>, seed: u8) {
        let parts = [
            "0", "1", "1", "2", "\n", "\n", " ", "\r", "+", "\u{feff}", "é", "\x0b",
        ];
        let text: String = picks
            .iter()
            .map(|&pick| parts[usize::from(pick) % parts.len()])
            .collect();
        model::check_text(text.as_bytes(), seed);
    }
    check(10_000, 8, property as fn(_, _));
}

fn worst(height: u32, root: bool) -> Expectation {
    AndOrTree::worst_case(height, root).unwrap().expectation()
}

#[test]
fn worst_cases_cost_the_known_figures() {
    let costs = |root| (1..=6).map(move |height| worst(height, root).to_f64());
    assert!(costs(true).eq([2.0, 3.0, 5.5, 8.75, 15.375, 25.1875]));
    assert!(costs(false).eq([1.5, 2.75, 4.375, 7.6875, 12.59375, 21.671875]));
}

#[test]
fn no_tree_costs_more_than_the_worst_case() {
    for height in 0..=4 {
        let mut greatest = [0.0_f64; 2];
        for bits in 0..1 << (1 << height) {
            let found = expectation(&leaves(height, bits));
            let greatest = &mut greatest[usize::from(found.winner())];
            *greatest = greatest.max(found.to_f64());
        }
        for root in [false, true] {
            let worst = worst(height, root);
            assert_eq!(worst.winner(), u8::from(root));
            assert_eq!(worst.to_f64(), greatest[usize::from(root)]);
        }
    }
}

#[test]
fn worst_cases_grow_as_saks_and_wigderson_showed() {
    let exponent = (worst(20, true).to_f64() / worst(18, true).to_f64()).log2() / 2.0;
    assert!((exponent - 0.7537).abs() < 1e-4, "{exponent}");
}

/// These have the greatest costs, so they would overflow the narrow integers first.
#[test]
fn tall_worst_cases_are_exact_and_read_back() {
    for (height, root) in (7..=18).flat_map(|height| [(height, false), (height, true)]) {
        let tree = AndOrTree::worst_case(height, root).unwrap();
        model::assert_expectation(tree.expectation(), &tree.leaves().collect::<Vec<_>>());
        assert_eq!(tree.to_string().parse::<AndOrTree>().unwrap(), tree);
    }
    assert_ne!(
        worst(18, true).to_string(),
        worst(18, true).to_f64().to_string()
    );
}

#[test]
fn the_algorithm_finds_the_winner_at_the_expected_cost() {
    let mut rng = Pcg64::seed_from_u64(7);
    let mut coin = fastrand::Rng::with_seed(7);
    for height in 0..=9 {
        let random = AndOrTree::from_leaves((0..1 << height).map(|_| coin.bool()));
        for tree in [
            random.unwrap(),
            AndOrTree::worst_case(height, true).unwrap(),
        ] {
            let (exact, mut total) = (tree.expectation(), 0);
            for _ in 0..10_000 {
                let trial = tree.evaluate(&mut rng);
                assert_eq!(trial.winner, exact.winner());
                total += trial.leaves_read;
            }
            let ratio = total as f64 / 10_000.0 / exact.to_f64();
            assert!((ratio - 1.0).abs() < 0.015, "{ratio} at height {height}");
        }
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let layout = "the first line holds the height or the number of leaves";
    let cases = [
        (
            " \n",
            format!("the input is empty: {layout}, and the leaves follow"),
        ),
        ("\nthree\n01", format!("line 2: {layout}, not \"three\"")),
        ("00000011\n", format!("line 1: {layout}, not \"00000011\"")),
        ("-1\n0", format!("line 1: {layout}, not \"-1\"")),
        ("\x1b[2J", format!("line 1: {layout}, not \"\\u{{1b}}[2J\"")),
        (
            "2\n01\n 12",
            "line 3, column 3: a leaf is 0 or 1, not '2'".into(),
        ),
        (
            "1\n0é",
            "line 2, column 2: a leaf is 0 or 1, not 'é'".into(),
        ),
        ("0\n", "n = 0 calls for 1 leaf, but found 0".into()),
        ("3\n011", "n = 3 calls for 8 leaves, but found 3".into()),
        (
            "3\n000000111",
            "n = 3 calls for 8 leaves, but found 9".into(),
        ),
        (
            "48\n01",
            "n = 48 calls for 281474976710656 leaves, but found 2".into(),
        ),
        (
            "128\n01",
            "n = 128 calls for 128 leaves, but found 2".into(),
        ),
        (
            "4\n00000011",
            "n = 4 calls for 16 leaves as a height or 4 as a count, but found 8".into(),
        ),
    ];
    for (text, message) in cases {
        assert_eq!(expect(text), message);
    }
    assert!(matches!(
        AndOrTree::from_leaves([true; 3]),
        Err(LeavesError::NotAPowerOfTwo(3))
    ));
    assert!(matches!(
        AndOrTree::from_leaves([]),
        Err(LeavesError::NotAPowerOfTwo(0))
    ));
}

#[test]
fn input_past_the_limits_is_refused_without_reading_it_all() {
    let endless =
        |header: &str| Expectation::read(header.as_bytes().chain(repeat(b'1'))).unwrap_err();
    assert!(matches!(
        endless(""),
        LeavesError::NotANumber { line: 1, .. }
    ));
    assert!(matches!(
        endless("49\n"),
        LeavesError::TooTall {
            n: 49,
            max_height: 48
        }
    ));
    assert!(matches!(
        endless("562949953421312\n"),
        LeavesError::TooTall { .. }
    ));
    assert_eq!(
        endless("3\n").to_string(),
        "n = 3 calls for 8 leaves, but found more than 16777232"
    );
    assert!(matches!(
        Expectation::parse("281474976710656\n"),
        Err(LeavesError::WrongLength { found: 0, .. })
    ));
    for too_tall in ["31\n".parse(), AndOrTree::worst_case(31, true)] {
        assert!(matches!(
            too_tall,
            Err(LeavesError::TooTall {
                n: 31,
                max_height: 30
            })
        ));
    }
}

#[test]
fn a_height_that_could_be_a_count_is_too_tall_once_the_leaves_run_on() {
    let endless = |header: &'static str| header.as_bytes().chain(repeat(b'1'));
    let refusals = [
        AndOrTree::read(endless("32\n")).unwrap_err(),
        AndOrTree::worst_case(32, true).unwrap_err(),
        Expectation::read(endless("64\n")).unwrap_err(),
        Expectation::read(endless("128\n")).unwrap_err(),
        Expectation::read(endless("65\n")).unwrap_err(),
    ];
    let messages = [
        "a tree of height 32 is too tall: the limit is 30",
        "a tree of height 32 is too tall: the limit is 30",
        "a tree of height 64 is too tall: the limit is 48",
        "n = 128 calls for 128 leaves, but found more than 16777472",
        "65 is neither a height (at most 48) nor a number of leaves (a power of two, at most 2^48)",
    ];
    assert_eq!(refusals.map(|error| error.to_string()), messages);
}
