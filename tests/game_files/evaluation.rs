//! Minimax, alpha-beta, the expectation and the pictures, on trees with known answers.

use regrow::NodeId;
use regrow::game::GameTree;
use regrow::game::games::TicTacToe;
use regrow::game::randomized::AndOrTree;

use crate::support::{on_small_stack, panic_message};

/// A tree with `width` moves everywhere. `value` is given the moves that lead to each leaf.
fn uniform(width: i32, depth: usize, value: impl Fn(&[i32]) -> i32) -> GameTree {
    let mut game = GameTree::default();
    let mut level: Vec<(NodeId, Vec<i32>)> = vec![(game.root(), Vec::new())];
    for _ in 0..depth {
        for (parent, path) in std::mem::take(&mut level) {
            for choice in 0..width {
                let id = game.append(parent, "", 0).unwrap();
                level.push((id, [&path[..], &[choice]].concat()));
            }
        }
    }
    for (leaf, path) in level {
        game.set_value(leaf, value(&path)).unwrap();
    }
    game
}

#[test]
fn perfect_ordering_reads_what_knuth_and_moore_counted() {
    for (width, depth) in (1..=5).flat_map(|width| (0..=6).map(move |depth| (width, depth))) {
        // Each later move is strictly worse for its player, whatever follows.
        let strict = |path: &[i32]| {
            let signed = path.iter().zip([-1, 1].iter().cycle());
            signed.fold(0, |value, (choice, sign)| value * 2 * width + sign * choice)
        };
        let power = |exponent: usize| (width as usize).pow(exponent as u32);
        for game in [uniform(width, depth, strict), uniform(width, depth, |_| 0)] {
            let read = game.alpha_beta().leaves_read().len();
            assert_eq!(read, power(depth.div_ceil(2)) + power(depth / 2) - 1);
        }
    }
}

/// An AND root over some leaves is an OR root over their complements.
#[test]
fn the_expectation_on_a_binary_tree_is_the_exact_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    for depth in 0..=10 {
        let leaves: Vec<bool> = (0..1 << depth).map(|_| rng.bool()).collect();
        let index = |path: &[i32]| {
            path.iter()
                .fold(0, |index, &side| 2 * index + side as usize)
        };
        let found = uniform(2, depth, |path| i32::from(!leaves[index(path)])).expected_reads(1);
        let exact = AndOrTree::from_leaves(leaves).unwrap().expectation();
        assert_eq!(
            (found.is_reached, found.leaves_read),
            (exact.winner() == 0, exact.to_f64())
        );
    }
}

#[test]
fn a_tree_two_million_levels_deep_needs_no_stack() {
    on_small_stack(|| {
        let text = "100\n".repeat(2_000_000) + "018end\n";
        let mut game = GameTree::from_lines(&text).unwrap();
        assert_eq!(game.alpha_beta().value(), 7);
        assert_eq!(game.expected_reads(7).leaves_read, 1.0);
        assert_eq!(game.find_value(), 7);
        game.set_value(game.root(), 0).unwrap();
        assert_eq!(game.find_value(), 7);
        assert_eq!(game.best_line(game.root()).count(), 2_000_000);
        assert!(game.to_lines().unwrap() == text && game.clone() == game);
    });
}

#[test]
fn best_moves_are_refused_until_an_edited_tree_is_solved_again() {
    let edits: [fn(&mut GameTree, NodeId); 3] = [
        |game, id| game.set_value(id, -5).unwrap(),
        |game, id| _ = game.append(id, "", -5).unwrap(),
        |game, id| game.remove_subtree(id).unwrap(),
    ];
    for edit in edits {
        let mut game = GameTree::from_lines("200\n012\n011").unwrap();
        assert_eq!(game.find_value(), 1);
        let best = game.best_moves(game.root()).next().unwrap();
        game.set_name(best, "still solved").unwrap();
        assert!(game.is_solved());
        edit(&mut game, best);
        assert!(!game.is_solved());
        let message = panic_message(|| game.best_line(game.root()).count());
        assert!(message.contains("call find_value"), "{message}");
        assert_eq!(game.find_value(), 0);
    }
}

#[test]
fn a_foreign_id_is_refused_and_changes_nothing() {
    let (mut game, other) = (GameTree::new("one"), GameTree::new("other"));
    game.find_value();
    assert!(
        game.append(other.root(), "", 0).is_err() && game.remove_subtree(other.root()).is_err()
    );
    for refused in [
        game.set_value(other.root(), 1),
        game.set_name(other.root(), ""),
    ] {
        assert!(refused.unwrap_err().to_string().contains("another tree"));
    }
    assert!(game.is_solved() && game == GameTree::new("one"));
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let best_square = |board| {
        let mut game =
            GameTree::grow(&TicTacToe::default().with_board(board).unwrap(), 9000).unwrap();
        game.find_value();
        assert!(game.best_moves(game.root()).count() > 1);
        game[game.best_move(game.root()).unwrap()].name().to_owned()
    };
    assert_eq!(best_square("_X__O_OXX"), "3");
    assert_eq!(best_square("O_X__X___"), "9");
}

#[test]
fn trees_with_the_same_nodes_in_other_shapes_differ() {
    let [left, right] = ["200\n100\n011\n011", "100\n200\n011\n011"].map(GameTree::from_lines);
    assert_ne!(left.unwrap(), right.unwrap());
}

#[test]
fn a_picture_of_alpha_beta_shows_only_what_the_search_knew() {
    let mut game = GameTree::from_lines("200\"a\"\n014\n200\n012\n100\n019").unwrap();
    game.set_value(game.root(), 0).unwrap();
    let unsolved = game.dot().to_string();
    assert!(unsolved.contains(r#"[label="min", shape="ellipse"]"#) && !unsolved.contains("blue"));

    game.find_value();
    let faded = r#"style="dashed", color="gray60", fontcolor="gray60""#;
    assert_eq!(
        game.alpha_beta().dot().to_string(),
        format!(
            r#"digraph {{
    ordering=out;
    0 [label="\"a\"\nmax 3\nα=-inf→3  β=inf", shape="box"];
    1 [label="3", shape="plaintext"];
    0 -> 1 [style="bold", color="blue"];
    2 [label="min ≤ 1\nα=3  β=inf→1", shape="ellipse"];
    0 -> 2;
    3 [label="1", shape="plaintext"];
    2 -> 3;
    4 [label="max", shape="box", {faded}];
    2 -> 4 [{faded}];
    5 [label="8", shape="plaintext", {faded}];
    4 -> 5 [{faded}];
}}
"#
        )
    );
    assert_eq!(game.dot().max_depth(1).to_string().matches("->").count(), 2);
}
