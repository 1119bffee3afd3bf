//! The line format: files as people save them, errors, limits, and what the writer refuses.

use std::io::{Read, repeat};

use regrow::game::format::{LineFault, MAX_LINE_BYTES, ReadError, Reader, WriteFault};
use regrow::game::{GameTree, Turn};

const CLEAN: &str = "200start\n01zhigh\n100two words\n010low\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let texts = [
        CLEAN.trim_end().to_string(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n  "),
        CLEAN.replace('z', "Z"),
        format!("\u{feff}{CLEAN}"),
        format!("\u{feff}\r\n\r\n{CLEAN}\r\n"),
    ];
    for text in texts {
        let game = GameTree::read(text.as_bytes()).unwrap();
        assert_eq!(game.to_lines().unwrap(), CLEAN, "{text:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases: [(&[u8], &str); 12] = [
        (
            b"\n \n",
            "the input is empty: a game tree has at least one node",
        ),
        (
            b"300\n\n100\n011\n\n",
            "line 4: the file is truncated: the node on line 1 lacks 2 of its children",
        ),
        (
            b"100\n011\n\n011",
            "line 4: a node follows the end of the tree, which is on line 2",
        ),
        (
            b"100\r\n\r\n211",
            "line 3: the leaf flag is 1, but the number of children is 2",
        ),
        (
            b"100\r\r000",
            "line 3: the leaf flag is 0, but the number of children is 0",
        ),
        (
            b"100\n01",
            "line 2: a node takes three characters: its number of children, a leaf flag and a value",
        ),
        (
            b"a00",
            "line 1: the number of children is 0 to 9, not 'a'; JSON starts with [ or {",
        ),
        (
            b"100\n\x1b00",
            "line 2: the number of children is 0 to 9, not '\\u{1b}'",
        ),
        (b"020", "line 1: the leaf flag is 0 or 1, not '2'"),
        (b"01-1", "line 1: the value is 0 to 9 or a to z, not '-'"),
        (
            "01é".as_bytes(),
            "line 1: the value is 0 to 9 or a to z, not 'é'",
        ),
        (b"100\n011caf\xe9", "line 2: the line is not UTF-8 text"),
    ];
    for (text, message) in cases {
        assert_eq!(GameTree::from_lines(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_longest_line_that_is_written_is_the_longest_that_is_read() {
    let name = "n".repeat(MAX_LINE_BYTES - 3);
    let longest = GameTree::new(&name).to_lines().unwrap();
    assert_eq!(
        GameTree::from_lines(&longest).unwrap(),
        GameTree::new(&name)
    );

    GameTree::from_lines(longest.replace('\n', "\r\n")).unwrap();

    let refused = GameTree::new(&(name + "n")).to_lines().unwrap_err();
    assert_eq!(refused.fault, WriteFault::NameLength);
    let too_long = longest.replace('\n', "n\n");
    let endless = GameTree::read(b"011".chain(repeat(b'n')));
    for result in [GameTree::from_lines(too_long), endless] {
        assert!(matches!(
            result,
            Err(ReadError::Line {
                line: 1,
                fault: LineFault::TooLong
            })
        ));
    }
}

#[test]
fn the_node_limit_counts_what_is_held() {
    let reader = |limit| Reader::new().node_limit(limit);
    assert!(reader(4).parse_lines(CLEAN).is_ok());
    assert!(matches!(
        reader(3).parse_lines(CLEAN),
        Err(ReadError::TooManyNodes(3))
    ));
    assert!(reader(3).keep_depth(0).parse_lines(CLEAN).is_ok());
    assert!(matches!(
        reader(2).keep_depth(0).parse_lines(CLEAN),
        Err(ReadError::TooManyNodes(2))
    ));
    assert!(reader(1).parse_lines("011").is_ok() && reader(0).parse_lines("011").is_err());
}

#[test]
fn the_writer_refuses_what_it_cannot_hold_and_points_to_json() {
    let with_child = |name: &str, value, turn| {
        let mut game = GameTree::default();
        game.append_with_turn(game.root(), name, value, turn)
            .unwrap();
        game
    };
    let mut wide = GameTree::default();
    for _ in 0..10 {
        assert!(wide.to_lines().is_ok());
        wide.append(wide.root(), "", 0).unwrap();
    }
    let cases = [
        (with_child("", -2, Turn::Min), 2, WriteFault::Value(-2)),
        (with_child("", 35, Turn::Min), 2, WriteFault::Value(35)),
        (
            with_child("", i32::MAX, Turn::Min),
            2,
            WriteFault::Value(i32::MAX),
        ),
        (
            with_child("a\nb", 0, Turn::Min),
            2,
            WriteFault::NameWhitespace,
        ),
        (
            with_child("a\rb", 0, Turn::Min),
            2,
            WriteFault::NameWhitespace,
        ),
        (
            with_child("a ", 0, Turn::Min),
            2,
            WriteFault::NameWhitespace,
        ),
        (with_child("", 0, Turn::Max), 2, WriteFault::ExtraTurn),
        (wide, 1, WriteFault::Children(10)),
    ];
    for (game, node, cause) in cases {
        let error = game.to_lines().unwrap_err();
        assert_eq!((error.node, error.fault), (node, cause));
        let message = error.to_string();
        assert!(message.ends_with("use JSON with names") && !message.contains(['\n', '\r']));
    }
}
