//! Writing JSON, as objects with names or as bare nested arrays.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::Write;

use super::{MAX_JSON_DEPTH, WriteError, WriteFault};
use crate::NodeId;
use crate::game::GameTree;
use crate::tree::Event;

impl GameTree {
    /// The tree as [JSON](super#json) objects, one a line. O(n).
    ///
    /// A name is left out if it is empty, and a turn if it passes to the opponent.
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
        self.write_nested("]}", |text, id| {
            let node = &self[id];
            text.extend(if text.is_empty() { "{" } else { "\n{" }.as_bytes());
            if !node.name().is_empty() {
                text.extend(b"\"name\":");
                _ = serde_json::to_writer(&mut *text, node.name());
                text.push(b',');
            }
            if self.is_extra_turn(id) {
                _ = write!(text, "\"turn\":\"{}\",", node.turn);
            }
            if self.nodes.is_leaf(id) {
                _ = write!(text, "\"value\":{}}}", node.value);
            } else {
                text.extend(b"\"children\":[");
            }
            Ok(())
        })
    }

    /// The tree as bare nested arrays of its leaves' values. Names are left out. O(n).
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
    /// If the tree is deeper than [`MAX_JSON_DEPTH`], has only one node, or has turns that do not
    /// alternate, or if the text does not fit in memory.
    pub fn to_json_arrays(&self) -> Result<String, WriteError> {
        self.write_nested("]", |text, id| {
            match self.nodes.is_leaf(id) {
                _ if self.is_extra_turn(id) => return Err(WriteFault::ExtraTurn),
                true if id == self.root() => return Err(WriteFault::LoneLeaf),
                true => _ = write!(text, "{}", self[id].value),
                false => text.push(b'['),
            }
            Ok(())
        })
    }

    /// Has `open` write a leaf, or the start of an inner node, which `close` ends.
    fn write_nested(
        &self,
        close: &str,
        open: impl Fn(&mut Vec<u8>, NodeId) -> Result<(), WriteFault>,
    ) -> Result<String, WriteError> {
        let (mut text, mut opened) = (Vec::new(), 0);
        let mut events = self.nodes.events(self.root());
        while let Some(event) = events.next() {
            match event {
                Event::Open(id) => {
                    let written = match events.depth() {
                        ..=MAX_JSON_DEPTH => {
                            make_room(&mut text, self[id].name()).and_then(|()| open(&mut text, id))
                        }
                        _ => Err(WriteFault::Depth),
                    };
                    written.map_err(|fault| WriteError::new(opened, &self[id], fault))?;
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

/// Reserves the most that can be written before the next node opens, so that no push aborts: a
/// name whose every byte is escaped, the other fields, and the end of each node above.
fn make_room(text: &mut Vec<u8>, name: &str) -> Result<(), WriteFault> {
    Ok(text.try_reserve(6 * name.len() + 64 + 2 * MAX_JSON_DEPTH)?)
}
