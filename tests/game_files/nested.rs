//! Nested trees: the manual's examples, errors, and the depth limit.

use regrow::game::format::{MAX_JSON_DEPTH, ReadError, Reader, WriteFault};
use regrow::game::{GameTree, Rational, Turn};

use crate::support::on_small_stack;

fn value(text: &str) -> i32 {
    GameTree::read(text.as_bytes()).unwrap().find_value()
}

#[test]
fn both_forms_and_their_mixtures_are_read() {
    assert_eq!(value("[[3,12,8],[2,4,6],[14,5,2]]"), 3);
    assert_eq!(value("\u{feff}\r\n [ 1.0, -2e0 ]\r\n"), 1);
    assert_eq!(value("['1', ['2', ('4', 3), ('5', 6)], ('3', 2)]"), 3);
    assert_eq!(value("[[2147483647, -2147483648]]"), i32::MIN);
    assert_eq!(
        value(r#"{"value": 9, "children": [{"value": 4, "children": []}]}"#),
        4
    );
    assert_eq!(
        value(r#"[{"children": [[1, 5], [7, 3]], "turn": "max"}]"#),
        3
    );
    let nulls = r#"{"name": null, "value": null, "turn": null, "children": [
        {"value": 6, "children": null}]}"#;
    assert_eq!(value(nulls), 6);
    assert_eq!(GameTree::from_json("5").unwrap().find_value(), 5);
}

#[test]
fn the_trees_in_the_manual_have_their_values() {
    let rows = include_str!("../../docs/formats.md").lines();
    let rows = rows.filter(|row| row.starts_with("| `") && !row.starts_with("| `\""));
    let checked = rows.inspect(|row| {
        let cells: Vec<_> = row.split(" | ").collect();
        let text = cells[0].trim_matches(['|', ' ', '`']);
        let game = Reader::new().read_as::<Rational>(text.as_bytes()).unwrap();
        assert_eq!(game[game.root()].value().to_string(), cells[1], "{text}");
    });
    assert_eq!(checked.count(), 10);
}

#[test]
fn the_minimiser_can_move_first() {
    let from_min = |text| Reader::new().root_turn(Turn::Min).parse_json(text);
    assert_eq!(from_min("[[9,5],[-3,-2]]").unwrap().find_value(), -2);
    assert_eq!(value("{'children': [[9,5],[-3,-2]], 'turn': 'min'}"), -2);
    let contradiction = from_min("{'turn': 'max', 'value': 1}").unwrap_err();
    assert!(contradiction.to_string().contains("is \"max\", but min"));
    let fault = from_min("[1,2]")
        .unwrap()
        .to_json_arrays()
        .unwrap_err()
        .fault;
    assert_eq!(fault, WriteFault::MinRoot);
}

#[test]
fn errors_name_the_place_and_the_cause_under_any_line_ending() {
    let shapes = "a tree is written as [[3, 5], [2, 9]], as ['A'";
    let cases = [
        ("[1,\n[2,", 4, "the JSON is truncated"),
        ("[1]\n[2]", 1, "text follows the end of the tree"),
        ("[1,\n[]]", 2, "a node needs a value or at least one child"),
        ("[1,\n{\"name\":\"a\"}]", 12, "a node needs a value"),
        (
            "[1,\n2.5]",
            1,
            "`2.5`, expected a whole number from -2147483648",
        ),
        (
            "[1,\n2147483648]",
            1,
            "`2147483648`, expected a whole number",
        ),
        ("[1,\n1e-400]", 1, "expected a whole number"),
        ("[1,\n NaN]", 2, "NaN cannot be compared"),
        ("[1,\n1e999999999]", 1, "the exponent"),
        ("[1,\nA]", 1, "and a name in quotes"),
        (
            "[(1,\n2]]",
            2,
            "found `]`, expected `,` or the `)` that closes the `(` at line 1, column 2",
        ),
        ("[1\n2]", 1, "found `2`, expected `,`"),
        ("[1,\n,2]", 1, "found `,`, expected a node"),
        (
            "[1,\nnull]",
            1,
            "expected a node: a number, an array or an object",
        ),
        ("[1,\n'a]\n", 1, "the string does not end on its line"),
        ("[\n'\\ud800',1]", 2, "invalid escape"),
        ("[\n('A', [3, 5])]", 1, "one move or all the list's moves"),
        (
            "[\n['A', [['B', 3]]]]",
            1,
            "one move or all the list's moves",
        ),
        ("[[\n\"7/3\", 1]]", 1, "could be a name or a value"),
        ("['A',\n'B']", 1, shapes),
        ("{\n\"A\":[\"B\",\"C\"],\"B\":3,\"C\":5}", 1, shapes),
        ("{\n\"value\":[1]}", 9, "expected a number"),
        ("{\n\"children\":1}", 12, "expected an array of nodes"),
        (
            "{\n\"kids\\u001b\":[1]}",
            1,
            "unknown field `kids\\u{1b}`, expected one of `name`",
        ),
        ("{\"value\":1,\n\"value\":2}", 1, "duplicate field `value`"),
        (
            "{\"value\":1,\n\"turn\":\"X\"}",
            8,
            "expected \"max\" or \"min\"",
        ),
    ];
    for (text, column, cause) in cases {
        for ending in ["\n", "\r\n", "\r"] {
            let error = GameTree::from_json(text.replace('\n', ending)).unwrap_err();
            let (message, place) = (error.to_string(), format!("line 2, column {column}: "));
            assert!(
                message.starts_with(&place) && message.contains(cause),
                "{message}"
            );
        }
    }
    assert!(matches!(GameTree::from_json(" "), Err(ReadError::Empty)));
    let limited = |limit| Reader::new().node_limit(limit).parse_json("[1,[2]]");
    assert!(limited(4).is_ok() && matches!(limited(3), Err(ReadError::TooManyNodes(3))));
}

#[test]
fn reading_and_writing_have_one_depth_limit_which_fits_a_small_stack() {
    on_small_stack(|| {
        let chain = |depth| GameTree::from_lines("100\n".repeat(depth) + "012").unwrap();
        let (deepest, too_deep) = (chain(MAX_JSON_DEPTH), chain(MAX_JSON_DEPTH + 1));
        for write in [GameTree::to_json, GameTree::to_json_arrays] {
            let text = write(&deepest).unwrap();
            assert_eq!(GameTree::from_json(&text).unwrap(), deepest);
            assert_eq!(GameTree::read(text.as_bytes()).unwrap(), deepest);
            assert_eq!(write(&too_deep).unwrap_err().fault, WriteFault::Depth);
            for text in [
                format!("[{text}]"),
                "[".repeat(1 << 20),
                "{\"children\":[".repeat(1 << 16),
            ] {
                let message = GameTree::from_json(text).unwrap_err().to_string();
                assert!(message.contains("up to 256 moves deep"), "{message}");
            }
        }
    });
}

#[test]
fn a_byte_that_is_not_utf8_is_refused_with_its_line() {
    let error = GameTree::from_json(b"[1,\n{\"name\":\"caf\xe9\",\"value\":2}]").unwrap_err();
    assert_eq!(error.to_string(), "line 2: the line is not UTF-8 text");
}
