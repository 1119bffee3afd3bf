//! The outline, `Debug` and DOT.

use regrow::tree;
use regrow::tree::Attributes;

#[test]
fn an_outline_draws_rails_only_where_a_sibling_follows() {
    let tree = tree!(1 => { 2 => { 3 => { 4 }, 5 }, 6 => { 7 } });
    let drawing = "1\n├── 2\n│   ├── 3\n│   │   └── 4\n│   └── 5\n└── 6\n    └── 7\n";
    assert_eq!(tree.to_string(), drawing);
    assert_eq!(format!("{tree:#?}"), drawing);
    assert_eq!(format!("{tree:?}"), "1 => {2 => {3 => {4}, 5}, 6 => {7}}");

    let two = tree.first_child(tree.root()).unwrap();
    let down_to = |depth| tree.outline(two, |_, n| n).max_depth(depth).to_string();
    assert_eq!(down_to(0), "2\n");
    assert_eq!(down_to(1), "2\n├── 3\n└── 5\n");
}

#[test]
fn a_label_cannot_break_a_line_or_command_the_terminal() {
    let tree = tree!("a\nb" => { "\x1b[2J" });
    assert_eq!(tree.to_string(), "a\\nb\n└── \\u{1b}[2J\n");
    assert_eq!(
        tree!("é\u{2028}\u{202e}é").to_string(),
        "é\\u{2028}\\u{202e}é\n"
    );
}

#[test]
fn dot_stops_at_its_depth_and_styles_each_edge_by_its_child() {
    let tree = tree!('a' => { 'b' => { 'c' => { 'd' } }, 'e' });
    let graph = tree.dot(tree.root(), |_, name| Attributes::new().label(name));
    let graph = graph.max_depth(2).edges(|_, &name| match name {
        'e' => Attributes::new()
            .set("color", "blue")
            .set("penwidth", 2)
            .set("color", "red"),
        _ => Attributes::new(),
    });
    let expected = r#"digraph {
    ordering=out;
    0 [label="a"];
    1 [label="b"];
    0 -> 1;
    2 [label="c"];
    1 -> 2;
    3 [label="e"];
    0 -> 3 [penwidth="2", color="red"];
}
"#;
    assert_eq!(graph.to_string(), expected);
}

#[test]
fn text_in_dot_stays_text() {
    let tree = tree!("\"]; \\N &lt;\n");
    let graph = tree.dot(tree.root(), |_, text| {
        Attributes::new()
            .label(text)
            .label("two\\")
            .set("a]", 1)
            .set("node", 2)
    });
    let node = r#"0 [label="\"]; \\N &amp;lt;\\n\ntwo\\", "a]"="1", "node"="2"];"#;
    assert_eq!(graph.to_string().lines().nth(2).unwrap().trim(), node);
}

#[test]
fn a_long_label_is_continued_before_graphviz_would_refuse_it() {
    let tree = tree!("&".repeat(20_000));
    let graph = tree
        .dot(tree.root(), |_, text| Attributes::new().label(text))
        .to_string();
    assert!(graph.lines().all(|line| line.len() < 16_000));
    assert!(
        graph
            .replace("\\\n", "")
            .contains(&format!("\"{}\"", "&amp;".repeat(20_000)))
    );
}
