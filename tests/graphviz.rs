//! What the real Graphviz makes of the text in our DOT. These need its `dot` program.

use std::io::{Seek, Write};
use std::process::Command;

use regrow::Tree;
use regrow::tree::Attributes;
use serde_json::Value;

const TEXTS: [&str; 10] = [
    "Vec<u8> -> x",
    "{a|b} <port> c",
    "a&b &amp; &lt; &#65;",
    r"\N \G \l \n \\ \",
    r#""]; 1 [label="x"#,
    r#"\" \\""#,
    "<b>bold</b>",
    " two  spaces ",
    "}{ é ≤ 木",
    "<<>>",
];

/// The output and the warnings of `dot` for two nodes and an edge that all have this `look`.
fn render(format: &str, look: &Attributes) -> (String, String) {
    let mut tree = Tree::new(());
    tree.append(tree.root(), ()).unwrap();
    let graph = tree.dot(tree.root(), |_, ()| look.clone());
    let graph = graph.edges(|_, ()| look.clone()).to_string();
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(graph.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = Command::new("dot").arg(format).stdin(file).output();
    let output = output.expect("Graphviz is installed");
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{graph}{err}");
    (out, err)
}

/// The lines of text that are drawn on the first node and on the edge.
fn drawn(look: &Attributes) -> [Vec<String>; 2] {
    let (json, warnings) = render("-Tjson", look);
    assert_eq!(warnings, "");
    let graph: Value = serde_json::from_str(&json).unwrap();
    ["objects", "edges"].map(|kind| {
        let steps = graph[kind][0]["_ldraw_"].as_array().unwrap().iter();
        let texts = steps.filter_map(|step| step["text"].as_str());
        texts.map(String::from).collect()
    })
}

/// The value of the first XML attribute called `name`.
fn xml_attribute(svg: &str, name: &str) -> String {
    let (_, rest) = svg.split_once(&format!(" {name}=\"")).unwrap();
    let (value, _) = rest.split_once('"').unwrap();
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#45;", "-"),
        ("&#160;", " "),
    ];
    assert!(!value.contains('<'), "{value}");
    let value = (entities.iter()).fold(value.to_owned(), |text, (from, to)| text.replace(from, to));
    assert_eq!(value.matches('&').count(), value.matches("&amp;").count());
    value.replace("&amp;", "&")
}

#[test]
#[ignore = "needs Graphviz"]
fn a_label_shows_as_given_in_every_shape() {
    for text in TEXTS {
        for shape in ["box", "record", "Mrecord"] {
            let look = Attributes::new().label(text).label("next");
            assert_eq!(drawn(&look.set("shape", shape)), [[text, "next"]; 2]);
        }
        let beside = Attributes::new().label("in").set("xlabel", text);
        assert_eq!(drawn(&beside), [["in", text]; 2]);
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn tooltips_and_links_arrive_as_given() {
    for text in TEXTS {
        let look = Attributes::new().set("tooltip", text).set("URL", text);
        let (svg, _) = render("-Tsvg", &look);
        assert_eq!(xml_attribute(&svg, "xlink:title"), text);
        assert_eq!(xml_attribute(&svg, "xlink:href"), text);
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn an_image_is_sought_under_its_own_name() {
    let names = [
        ("a&b.png", "a&b.png"),
        (r"c:\new\\a.png", r"c:\new\\a.png"),
        ("\"a\" <b>.png", "\"a\" <b>.png"),
        // DOT has no spelling for these, but they must not end the string.
        (r#"a\"b\"#, r#"a\\"b\\"#),
    ];
    for (name, sought) in names {
        let (_, warnings) = render("-Tjson", &Attributes::new().set("image", name));
        assert!(
            warnings.contains(&format!("image=\"{sought}\" ")),
            "{warnings}"
        );
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn a_long_value_survives_its_continuation_lines() {
    let text = r"a\é".repeat(7_000);
    let (json, _) = render("-Tjson0", &Attributes::new().set("comment", &text));
    let graph: Value = serde_json::from_str(&json).unwrap();
    assert!(graph["objects"][0]["comment"] == text);
}
