//! `regrow generate`.

use std::io::empty;

use regrow::game::games::{TicTacToe, Variant};

use crate::run::{Folder, json, output};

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

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_link_and_its_permissions() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("real", "old");
    let real = folder.0.path().join("real");
    set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.0.path().join("link")).unwrap();
    folder.run("worst-case 1 -o link", empty()).output();
    assert_eq!(folder.read("real"), "1\n11\n");
    assert_eq!(metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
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
