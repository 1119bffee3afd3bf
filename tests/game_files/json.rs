//! JSON: both forms, errors, and the depth limit.

use regrow::game::GameTree;
use regrow::game::format::{MAX_JSON_DEPTH, ReadError, Reader, WriteFault};

use crate::support::on_small_stack;

fn value(text: &str) -> i32 {
    GameTree::read(text.as_bytes()).unwrap().find_value()
}

#[test]
fn both_forms_and_their_mixtures_are_read() {
    assert_eq!(value("[[3,12,8],[2,4,6],[14,5,2]]"), 3);
    assert_eq!(value("\u{feff}\r\n [ 1.0, -2e0 ]\r\n"), 1);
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
fn errors_name_the_line_and_the_cause() {
    let cases = [
        ("[1,\n[2,", "the JSON is truncated"),
        ("[1]\n[2]", "text follows the end of the tree"),
        ("[1,\n[]]", "a node needs a value or at least one child"),
        (
            "[1,\n{\"name\":\"a\"}]",
            "a node needs a value or at least one child",
        ),
        (
            "[1,\n2.5]",
            "`2.5`, expected a whole number from -2147483648 to 2147483647",
        ),
        ("[1,\n2147483648]", "`2147483648`, expected a whole number"),
        (
            "[1,\nnull]",
            "expected a node: a number, an array or an object",
        ),
        ("{\n\"value\":\"1\"}", "expected a whole number"),
        ("{\n\"children\":1}", "expected an array of nodes"),
        (
            "{\n\"kids\\u001b\":[1]}",
            "unknown field `kids\\u{1b}`, expected one of `name`",
        ),
        ("{\"value\":1,\n\"value\":2}", "duplicate field `value`"),
        (
            "{\"value\":1,\n\"turn\":\"min\"}",
            "the root's turn must be \"max\"",
        ),
        (
            "{\"value\":1,\n\"turn\":\"X\"}",
            "expected \"max\" or \"min\"",
        ),
    ];
    for (text, cause) in cases {
        let message = GameTree::from_json(text).unwrap_err().to_string();
        assert!(
            message.starts_with("line 2, column ") && message.contains(cause),
            "{message}"
        );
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
