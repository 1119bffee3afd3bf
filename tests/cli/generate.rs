//! `regrow generate`.

use std::io::empty;

use regrow::game::games::{TicTacToe, Variant};

use crate::run::{Folder, json, output, run};

#[test]
fn three_variants_come_in_the_line_format() {
    let variants = [
        ("tictactoe", Variant::Standard),
        ("misere", Variant::Misere),
        ("notie", Variant::NoTie),
    ];
    for (name, variant) in variants {
        let tree = TicTacToe::new(variant).unwrap().tree();
        assert!(output(&format!("generate {name}"), "") == tree.to_lines().unwrap());
    }
}

#[test]
fn what_is_generated_solves_as_the_game_does() {
    for game in [
        "arbitrary --moves 1",
        "connect4 --size 4x2",
        "mnk --size 3x2 -k 2",
    ] {
        let values = |report: serde_json::Value| -> Vec<_> {
            let moves = report["moves"].as_array().unwrap().iter();
            moves.map(|choice| choice["value"].clone()).collect()
        };
        let expected = values(json(&format!("solve {game}"), ""));
        for (format, opening) in [("", '{'), (" --format arrays", '[')] {
            let file = output(&format!("generate {game}{format}"), "");
            assert!(file.starts_with(opening));
            assert_eq!(values(json("solve -", &file)), expected, "{game}{format}");
        }
    }
}

#[test]
fn dot_is_cut_at_a_depth_with_the_true_values() {
    let graph = output("generate misere --format dot --depth 1", "");
    assert_eq!(
        (graph.matches("->").count(), graph.matches("blue").count()),
        (9, 1)
    );
    let pruned = output("generate - --format dot --alpha-beta", "[3,[2,4,6]]");
    assert_eq!(pruned.matches("dashed").count(), 4);
}

#[test]
fn a_refused_tree_leaves_the_file_as_it_was() {
    let folder = Folder::new().with("old", "kept");
    for name in ["old", "new"] {
        let run = folder.run(
            &format!("generate arbitrary --format lines -o {name}"),
            empty(),
        );
        run.refused("from -1 to 34, not -3; use JSON with names (--format json)");
    }
    assert_eq!(folder.read("old"), "kept");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn a_file_can_be_converted_in_place() {
    let folder = Folder::new().with("game", "[0,[1]]");
    assert_eq!(
        folder
            .run("generate game --format lines -o game", empty())
            .output(),
        ""
    );
    assert_eq!(folder.read("game"), "200\n011\n100\n012\n");
}

#[test]
fn a_game_too_large_to_hold_is_drawn_with_the_values_that_are_in_reach() {
    let opening = output("generate connect4 --format dot --depth 2 --time 0.05", "");
    assert_eq!(opening.matches("->").count(), 56);
    assert_eq!(opening.matches("\\nmax\"").count(), 50);
    assert!(!opening.contains("blue"));

    // X wins at once in column 1, while the other moves are too hard for this time.
    let threat = output(
        "generate connect4 --moves 171717 --format dot --depth 1 --time 0.2",
        "",
    );
    assert!(threat.contains("\\nmax 18\""), "{threat}");
    assert!(
        threat.contains("0 -> 1 [label=\" 1\", style=\"bold\""),
        "{threat}"
    );

    run(
        "generate connect4 --format dot --depth 1 --time 0 --alpha-beta",
        "",
    )
    .refused("--time");
}

#[test]
fn a_game_cut_short_is_drawn_as_its_whole_file_is() {
    for game in [
        "tictactoe --moves 15",
        "arbitrary --moves 2519",
        "misere --moves 125",
    ] {
        let file = output(&format!("generate {game}"), "");
        for depth in [0, 2, 3, 9] {
            let options = format!("--format dot --depth {depth}");
            let grown = output(&format!("generate {game} {options} --time 600"), "");
            assert!(
                grown == output(&format!("generate - {options}"), &file),
                "{game} {depth}"
            );
        }
    }
    let graph = output("generate tictactoe --board XOXOXO_X_ --format dot", "");
    assert!(graph.contains(r#"0 [label="X O X\nO X O\n. X .\nmax -1", shape="box", fontname="#));
    assert!(graph.contains(r#"0 -> 1 [label=" 7""#));
}

#[test]
fn fractions_chance_and_a_minimising_root_are_written_as_valid_json() {
    let tree = "{turn: 'chance', children: [{probability: 1/3, value: -inf}, \
        {probability: 2/3, children: (0.5, 7/3)}]}";
    let json = r#"{"turn":"chance","children":[
{"probability":"1/3","turn":"min","value":"-inf"},
{"probability":"2/3","turn":"min","children":[
{"value":0.5},
{"value":"7/3"}]}]}
"#;
    assert_eq!(output("generate - --root min", tree), json);
    run("generate - --format arrays", tree).refused("no chance node");
    run("generate - --format dot --alpha-beta", tree).refused("--alpha-beta does not apply");
    run("generate - --root min --format lines", "[1]").refused("the maximiser moves first");
}

#[test]
fn the_name_of_the_file_chooses_the_format_unless_one_is_given() {
    let cases = [
        ("a.txt", "", "200"),
        ("a.JSON", "", "{"),
        ("a.dot", " --depth 1", "digraph"),
        ("a.gv", "", "digraph"),
        ("a.json", " --format arrays", "[["),
    ];
    for (name, options, opening) in cases {
        let folder = Folder::new();
        let arguments = format!("generate misere --board XOXOXO_X_ -o {name}{options}");
        folder.run(&arguments, empty()).output();
        assert!(folder.read(name).starts_with(opening), "{arguments}");
    }
}
