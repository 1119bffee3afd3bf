//! Writing the line format, which holds only some trees.

use alloc::string::String;
use alloc::vec::Vec;

use super::{MAX_LINE_BYTES, WriteError, WriteFault};
use crate::NodeId;
use crate::game::{GameTree, Turn, Value};

/// The characters of a line before the name.
const PREFIX_BYTES: usize = 3;

impl<V: Value> GameTree<V> {
    /// The tree in the [line format](super#the-line-format). O(n).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let mut game = GameTree::new("start");
    /// let end = game.append(game.root(), "end", 34)?;
    /// assert_eq!(game.to_lines()?, "100start\n01zend\n");
    ///
    /// game.set_value(end, 35)?;
    /// assert!(game.to_lines().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text would not read back as this tree: for a leaf's value outside -1 to 34, over
    /// nine children, a name with a newline, a trailing space or over 65,533 bytes, a chance node,
    /// or turns that do not alternate from the maximiser's. Also if the text does not fit in
    /// memory.
    pub fn to_lines(&self) -> Result<String, WriteError> {
        let mut text = Vec::new();
        for (index, id) in self.nodes.descendants(self.root()).enumerate() {
            let written = self.write_line(&mut text, id);
            written.map_err(|fault| WriteError::new(index, self[id].name(), fault))?;
        }
        Ok(String::from_utf8(text).expect("names are text"))
    }

    fn write_line(&self, text: &mut Vec<u8>, id: NodeId) -> Result<(), WriteFault> {
        let name = self[id].label.name_bytes();
        let prefix = self.line_prefix(id, name)?;
        text.try_reserve(PREFIX_BYTES + name.len() + 1)?;
        text.extend(prefix);
        text.extend_from_slice(name);
        text.push(b'\n');
        Ok(())
    }

    fn line_prefix(&self, id: NodeId, name: &[u8]) -> Result<[u8; PREFIX_BYTES], WriteFault> {
        let node = &self[id];
        if memchr::memchr2(b'\n', b'\r', name).is_some()
            || name.last().is_some_and(u8::is_ascii_whitespace)
        {
            return Err(WriteFault::NameWhitespace);
        }
        if PREFIX_BYTES + name.len() > MAX_LINE_BYTES {
            return Err(WriteFault::NameLength);
        }
        self.check_alternates(id)?;
        match self.children(id).count() {
            0 => {
                let value = node.value.as_i32().ok_or(WriteFault::NotAnInteger)?;
                let digit = char::from_digit(value.wrapping_add(1).cast_unsigned(), 36);
                Ok([b'0', b'1', digit.ok_or(WriteFault::Value(value))? as u8])
            }
            count @ 1..=9 => Ok([b'0' + count as u8, b'0', b'0']),
            count => Err(WriteFault::Children(count)),
        }
    }

    /// Refuses a node whose turn a format that states no turns would get wrong.
    #[inline]
    pub(super) fn check_alternates(&self, id: NodeId) -> Result<(), WriteFault> {
        let turn = self[id].turn;
        match self.nodes.parent(id) {
            _ if self.is_chance(id) => Err(WriteFault::Chance),
            None if turn == Turn::Min => Err(WriteFault::MinRoot),
            Some(parent) if self[parent].turn == turn => Err(WriteFault::ExtraTurn),
            _ => Ok(()),
        }
    }
}
