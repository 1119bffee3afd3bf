//! `regrow expect` and `regrow worst-case`.

use serde_json::json;

use crate::run::{json, output, run};

#[test]
fn the_number_is_printed_alone() {
    assert_eq!(output("expect", "3\n00000011\n"), "3.25\n");
    assert_eq!(output("expect -", "8\n0000 1111"), "3.0\n");
    run("expect", "3\n0000001\n").refused("calls for 8 leaves, but found 7");
    run("expect", "3\n0000001x\n").refused("line 2, column 8: a leaf is 0 or 1, not 'x'");
}

#[test]
fn json_adds_the_winner_and_the_fraction_and_keeps_every_digit() {
    assert_eq!(
        json("expect", "3\n00000011\n"),
        json!({"expectation": 3.25, "fraction": "13/4", "winner": 0, "height": 3})
    );
    let tall = output("worst-case 20", "");
    let digits = output("expect", &tall);
    assert!(digits.len() > 20 && output("expect --json", &tall).contains(digits.trim()));
}

#[test]
fn trials_are_near_the_exact_figure_and_repeat_with_their_seed() {
    let tree = output("worst-case 6 --winner 0", "");
    let trials = |seed| json(&format!("expect --trials 20000 --seed {seed}"), &tree);
    let report = trials(1);
    assert_eq!(report["expectation"], 21.671875);
    assert!((report["mean"].as_f64().unwrap() - 21.671875).abs() < 0.15);
    assert!(trials(1) == report && trials(2)["mean"] != report["mean"]);
    run("expect --trials 1", "31\n").refused("with --trials, a tree of height 31 is too tall");
}

#[test]
fn a_tall_tree_is_drawn_only_to_a_depth() {
    let tall = output("worst-case 14", "");
    run("expect --format dot", &tall).refused("--depth");
    let graph = output("expect --format dot --depth 2", &tall);
    assert_eq!(graph.matches("->").count(), 6);
    assert!(graph.contains(&format!(
        "AND 1\\ncost {}\"",
        output("expect", &tall).trim()
    )));
}
