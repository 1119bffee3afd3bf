//! Padding the unused slots of a node's words, so that a client can search them without bounds.
//!
//! The words are the hints of a hinted tree, or the keys of a tree of integers. Slots before the used
//! ones hold the least word, and slots after them the greatest.

use core::ops::Range;

use super::layout::Layout;
use super::node::{Kind, Node};

impl Layout {
    /// Pads every unused slot.
    pub(super) fn pad(&self, node: Node) {
        self.pad_slots(node, 0..node.start(), false);
        self.pad_slots(node, node.end()..node.capacity(), true);
    }

    /// Pads unused slots, which lie after the used ones or before them.
    #[inline(always)]
    pub(super) fn pad_slots(&self, node: Node, slots: Range<usize>, are_after: bool) {
        let kind = node.kind().0;
        macro_rules! fill {
            ($word:ty, $column:expr) => {{
                let sign = <$word>::from(kind & Kind::SIGNED != 0) << (<$word>::BITS - 1);
                let word = <$word>::from(are_after).wrapping_neg() ^ sign;
                for slot in slots {
                    // SAFETY: the column has a word of this type for each slot.
                    unsafe { $column.add(slot).write(word) };
                }
            }};
        }
        if kind & Kind::HINTED != 0 {
            fill!(u64, node.hints())
        } else if kind & Kind::INTEGER != 0 {
            match self.key.size {
                8 => fill!(u64, node.keys::<u64>()),
                4 => fill!(u32, node.keys::<u32>()),
                2 => fill!(u16, node.keys::<u16>()),
                1 => fill!(u8, node.keys::<u8>()),
                _ => fill!(u128, node.keys::<u128>()),
            }
        }
    }
}
