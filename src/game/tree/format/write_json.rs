//! Writing JSON, as objects with names or as bare nested arrays.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::Write;

use super::{MAX_JSON_DEPTH, WriteError, WriteFault};
use crate::NodeId;
use crate::game::{GameTree, Rational, Turn, Value};
use crate::tree::Event;

impl<V: Value> GameTree<V> {
    /// The tree as [JSON](super#nested-trees) objects, one a line. O(n).
    ///
    /// A name is left out if it is empty, and a turn if the reader would assume it. A fraction or
    /// an infinity is written as a string, so that the text is always valid JSON.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200start\n012win\n010")?;
    /// assert_eq!(
    ///     game.to_json()?,
    ///     r#"{"name":"start","children":[
    /// {"name":"win","value":1},
    /// {"value":-1}]}
    /// "#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the tree is deeper than [`MAX_JSON_DEPTH`], or the text does not fit in memory.
    pub fn to_json(&self) -> Result<String, WriteError> {
        // Who a reader takes to be on the move, at each depth down to the next node's.
        let mut due = Vec::from([Turn::Max]);
        self.write_nested("]}", |text, id, name, depth| {
            let node = &self[id];
            text.extend(if text.is_empty() { "{" } else { "\n{" }.as_bytes());
            if !name.is_empty() {
                text.extend(b"\"name\":");
                _ = serde_json::to_writer(&mut *text, name);
                text.push(b',');
            }
            if let Some(probability) = self.probability(id) {
                text.extend(b"\"probability\":");
                write_number(text, probability);
                text.push(b',');
            }
            due.truncate(depth + 1);
            if self.is_chance(id) {
                text.extend(b"\"turn\":\"chance\",");
                due.push(due[depth]);
            } else {
                if node.turn != due[depth] {
                    _ = write!(text, "\"turn\":\"{}\",", node.turn);
                }
                due.push(node.turn.opponent());
            }
            if self.nodes.is_leaf(id) {
                text.extend(b"\"value\":");
                write_number(text, &node.value);
                text.push(b'}');
            } else {
                text.extend(b"\"children\":[");
            }
            Ok(())
        })
    }

    /// The tree as bare nested arrays of its leaves' values. Names are left out, and a fraction or
    /// an infinity is a leaf object such as `{"value":"7/3"}`. O(n).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200\n200\n014\n01d\n010")?;
    /// assert_eq!(game.to_json_arrays()?, "[[3,12],-1]\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the tree is deeper than [`MAX_JSON_DEPTH`], has only one node, a chance node or turns
    /// that do not alternate from the maximiser's, or if the text does not fit in memory.
    pub fn to_json_arrays(&self) -> Result<String, WriteError> {
        self.write_nested("]", |text, id, _, _| {
            self.check_alternates(id)?;
            let value = &self[id].value;
            match self.nodes.is_leaf(id) {
                true if id == self.root() => return Err(WriteFault::LoneLeaf),
                true if value.is_decimal() => write_number(text, value),
                true => _ = write!(text, "{{\"value\":\"{value}\"}}"),
                false => text.push(b'['),
            }
            Ok(())
        })
    }

    /// Has `open` write a leaf, or the start of an inner node, which `close` ends. It is given
    /// the node's name and depth.
    fn write_nested(
        &self,
        close: &str,
        mut open: impl FnMut(&mut Vec<u8>, NodeId, &str, usize) -> Result<(), WriteFault>,
    ) -> Result<String, WriteError> {
        let (mut text, mut opened) = (Vec::new(), 0);
        let mut events = self.nodes.events(self.root());
        while let Some(event) = events.next() {
            match event {
                Event::Open(id) => {
                    let name = self[id].name();
                    let written = match events.depth() {
                        depth @ ..=MAX_JSON_DEPTH => make_room(&mut text, name)
                            .and_then(|()| open(&mut text, id, name, depth)),
                        _ => Err(WriteFault::Depth),
                    };
                    written.map_err(|fault| WriteError::new(opened, name, fault))?;
                    opened += 1;
                }
                Event::Close(id) => {
                    if !self.nodes.is_leaf(id) {
                        text.extend(close.as_bytes());
                    }
                    if self.nodes.next_sibling(id).is_some() {
                        text.push(b',');
                    }
                }
            }
        }
        text.push(b'\n');
        Ok(String::from_utf8(text).expect("JSON is text"))
    }
}

fn write_number(text: &mut Vec<u8>, number: &impl Value) {
    if number.is_decimal() {
        _ = write!(text, "{number}");
    } else {
        _ = write!(text, "\"{number}\"");
    }
}

/// Reserves the most that can be written before the next node opens, so that no push aborts: a
/// name whose every byte is escaped, two numbers, the keys, and the end of each node above.
fn make_room(text: &mut Vec<u8>, name: &str) -> Result<(), WriteFault> {
    Ok(text.try_reserve(6 * name.len() + 2 * Rational::MAX_TEXT_BYTES + 128 + 2 * MAX_JSON_DEPTH)?)
}
