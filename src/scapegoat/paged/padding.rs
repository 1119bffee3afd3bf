//! Padding the unused slots of a node's words, so that a client can search them without bounds.
//!
//! The words are the hints of a hinted tree, or the keys of a tree of integers. Slots before the used
//! ones hold the least word, and slots after them the greatest.

use core::ops::Range;

use super::layout::Layout;
use super::node::{Kind, Node};

impl Layout {
    /// Pads every unused slot.
    #[inline]
    pub(super) fn pad(&self, node: Node) {
        if node.kind().0 & (Kind::HINTED | Kind::INTEGER) != 0 {
            self.pad_both_ends(node);
        }
    }

    fn pad_both_ends(&self, node: Node) {
        let keys = self.key(node, 0);
        if node.start() > 0 {
            self.pad_slots(node, keys, 0..node.start(), false);
        }
        self.pad_slots(node, keys, node.end()..node.capacity(), true);
    }

    /// Pads some unused slots of a run, which lie after the used ones or before them.
    #[inline(always)]
    pub(super) fn pad_run(&self, run: Node, slots: Range<usize>, are_after: bool) {
        self.pad_slots(run, self.run_key(run, 0), slots, are_after);
    }

    #[inline(always)]
    fn pad_slots(&self, node: Node, keys: *mut u8, slots: Range<usize>, are_after: bool) {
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
                8 => fill!(u64, keys.cast::<u64>()),
                4 => fill!(u32, keys.cast::<u32>()),
                2 => fill!(u16, keys.cast::<u16>()),
                1 => fill!(u8, keys.cast::<u8>()),
                _ => fill!(u128, keys.cast::<u128>()),
            }
        }
    }
}
