//! The exact expectation, folded up from the leaves as they arrive.
//!
//! A subtree causes a cut-off, or *cuts*, if its value is its parent's player number, so that its
//! sibling may be skipped. A node cuts exactly when neither of its children does, at AND and OR
//! nodes alike, so one rule serves every level. A child is always read if its sibling does not
//! cut, and half the time if it does. Costs are therefore whole numbers once multiplied by
//! 2<sup>height</sup>.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::{Add, BitAnd, BitOr, Not, Shr};

use super::{
    BLOCK_HEIGHT, BLOCK_WORDS, LeavesError, Sink, WORD_LEAVES, Word, leaf_at, lowest_player, scan,
};
use crate::game::input::Input;

/// The expected number of leaves that randomized evaluation reads on one tree, exactly.
///
/// It displays as a decimal with every digit, and at least one after the point. See the
/// [module](super) for the algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expectation {
    /// The expectation times 2<sup>height</sup>.
    scaled: u128,
    height: u32,
    winner: u8,
}

impl Expectation {
    /// The height of the tallest tree that can be read: 2<sup>48</sup> leaves.
    pub const MAX_HEIGHT: u32 = 48;

    /// The expectation for a tree in the [text format](crate::game::format#andor-leaves), in O(n) time.
    ///
    /// ```
    /// # use regrow::game::randomized::Expectation;
    /// assert_eq!(Expectation::parse("3\n0000 1111")?.to_string(), "3.0");
    /// assert_eq!(Expectation::parse("8\n0000 1111")?.to_string(), "3.0");
    /// # Ok::<(), regrow::game::randomized::LeavesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If n is missing or too large, a character is not a leaf, or the length does not fit n.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, LeavesError> {
        scan::read(Fold::default(), Input::of_bytes(text.as_ref()))
    }

    /// As [`parse`](Self::parse), from a stream, in under 1 MiB whatever its length. The reader
    /// needs no buffer.
    ///
    /// ```
    /// # use regrow::game::randomized::Expectation;
    /// use std::io::{Read, repeat};
    ///
    /// let all_ones = "20\n".as_bytes().chain(repeat(b'1').take(1 << 20));
    /// assert_eq!(Expectation::read(all_ones)?.to_string(), "1024.0");
    /// # Ok::<(), regrow::game::randomized::LeavesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `parse`, or if the reader fails.
    #[cfg(feature = "std")]
    pub fn read(reader: impl std::io::Read) -> Result<Self, LeavesError> {
        scan::read(Fold::default(), Input::of_stream(reader))
    }

    /// The numerator and the denominator in lowest terms. The denominator is a power of two.
    #[must_use]
    pub fn fraction(&self) -> (u128, u128) {
        let common = self.scaled.trailing_zeros().min(self.height);
        (self.scaled >> common, 1 << (self.height - common))
    }

    /// The nearest `f64`.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        self.scaled as f64 / (1u64 << self.height) as f64
    }

    /// The value of the root, 0 or 1, which is the number of the player who wins.
    #[must_use]
    pub fn winner(&self) -> u8 {
        self.winner
    }

    /// The height of the tree, which has 2<sup>height</sup> leaves.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.height
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = 1 << self.height;
        let mut decimal = alloc::format!("{}.", self.scaled / one);
        let mut remainder = self.scaled % one;
        loop {
            write!(decimal, "{}", remainder * 10 / one)?;
            remainder = remainder * 10 % one;
            if remainder == 0 {
                return f.pad_integral(true, "", &decimal);
            }
        }
    }
}

/// All that a parent needs to know of a subtree: whether it cuts, in the lowest bit, and above that
/// its scaled cost, which is the expectation times 2<sup>height</sup>.
///
/// Low subtrees use narrow integers, several of which are joined by one vector instruction. The
/// scaled cost is at most 2 × 3.38<sup>height</sup>.
#[derive(Clone, Copy)]
struct Subtree<N>(N);

impl<N> Subtree<N>
where
    N: Copy + Eq + From<u8> + Shr<u32, Output = N> + Not<Output = N>,
    N: Add<Output = N> + BitAnd<Output = N> + BitOr<Output = N>,
{
    fn leaf(cuts: bool) -> Self {
        Self(N::from(2 + u8::from(cuts)))
    }

    fn cuts(self) -> bool {
        self.0 & N::from(1) == N::from(1)
    }

    fn scaled_cost(self) -> N {
        self.0 >> 1
    }

    /// This subtree's share of its parent's scaled cost.
    fn cost_beside(self, sibling: Self) -> N {
        core::hint::select_unpredictable(sibling.cuts(), self.scaled_cost(), self.0 & !N::from(1))
    }

    fn join(self, right: Self) -> Self {
        let cost = self.cost_beside(right) + right.cost_beside(self);
        Self((cost + cost) | (!(self.0 | right.0) & N::from(1)))
    }

    /// The subtree over `2^height` leaves from `first` on, one leaf at a time.
    fn over(height: u32, first: usize, cuts: &impl Fn(usize) -> bool) -> Self {
        match height.checked_sub(1) {
            None => Self::leaf(cuts(first)),
            Some(below) => {
                Self::over(below, first, cuts).join(Self::over(below, first + (1 << below), cuts))
            }
        }
    }

    /// Joins siblings, level after level, until `len` subtrees are left at the start of `level`,
    /// which is in bit-reversed order.
    #[inline]
    fn join_levels(mut level: &mut [Self], len: usize) {
        while level.len() > len {
            let (lefts, rights) = level.split_at_mut(level.len() / 2);
            for (left, right) in lefts.iter_mut().zip(rights) {
                *left = left.join(*right);
            }
            level = lefts;
        }
    }
}

/// An order of a block's words that puts siblings half a level apart, at every level, so that
/// vector instructions can join one half with the other: each index with its bits reversed.
const BIT_REVERSED: [u8; BLOCK_WORDS] = {
    let mut order = [0; BLOCK_WORDS];
    let mut index = 0;
    while index < BLOCK_WORDS {
        order[index] = (index as u8).reverse_bits();
        index += 1;
    }
    order
};

/// The subtree over each possible word of leaves.
struct WordTable(Box<[Subtree<u16>; 1 << Word::BITS]>);

impl WordTable {
    /// `cutting` is the leaf value that cuts.
    fn new(cutting: bool) -> Self {
        let halves: [Subtree<u16>; 256] = core::array::from_fn(|byte| {
            Subtree::over(3, 0, &|index| (byte >> index & 1 == 1) == cutting)
        });
        let mut words = Vec::with_capacity(1 << Word::BITS);
        for right in halves {
            words.extend(halves.iter().map(|left| left.join(right)));
        }
        Self(words.try_into().ok().expect("a word is two bytes"))
    }

    fn block(&self, words: &[Word; BLOCK_WORDS]) -> Subtree<u128> {
        let mut low = [Subtree(0); BLOCK_WORDS];
        for (subtree, &index) in low.iter_mut().zip(&BIT_REVERSED) {
            *subtree = self.0[usize::from(words[usize::from(index)])];
        }
        // Sixteen bits hold a subtree of height 8, of which a block has 16.
        Subtree::join_levels(&mut low, 16);
        let mut high: [Subtree<u32>; 16] = core::array::from_fn(|at| Subtree(low[at].0.into()));
        Subtree::join_levels(&mut high, 1);
        Subtree(high[0].0.into())
    }
}

impl Subtree<u128> {
    /// The expectation of this subtree of `height`, whose root is `depth` levels down.
    fn expectation(self, height: u32, depth: u32) -> Expectation {
        // Above the whole tree's root it would be player 1's turn.
        let parents_player = depth.is_multiple_of(2);
        Expectation {
            scaled: self.scaled_cost(),
            height,
            winner: (self.cuts() == parents_player).into(),
        }
    }
}

/// Joins blocks of leaves as they come, in the way that a binary counter carries: two finished
/// subtrees of one height become one of the next. At most one of each height is held.
#[derive(Default)]
struct Fold {
    table: Option<WordTable>,
    /// Finished subtrees that wait for their right siblings, tallest first.
    waiting: Vec<Subtree<u128>>,
    blocks: u64,
}

impl Fold {
    /// Adds the next block of a tree of `height`, or all the leaves of a tree lower than a block.
    fn add(&mut self, height: u32, words: &[Word]) {
        let cutting = lowest_player(height);
        let mut subtree = if height < BLOCK_HEIGHT {
            Subtree::over(height, 0, &|index| leaf_at(words, index) == cutting)
        } else {
            let table = self.table.get_or_insert_with(|| WordTable::new(cutting));
            table.block(words.try_into().expect("tall trees come in whole blocks"))
        };
        for _ in 0..self.blocks.trailing_ones() {
            let left = self.waiting.pop().expect("each set bit has a subtree");
            subtree = left.join(subtree);
        }
        self.waiting.push(subtree);
        self.blocks += 1;
    }

    /// The subtree over the blocks so far, which number a power of two. The count starts again.
    fn take(&mut self) -> Subtree<u128> {
        self.blocks = 0;
        self.waiting.pop().expect("a block was added")
    }
}

impl Sink for Fold {
    type Output = Expectation;

    const MAX_HEIGHT: u32 = Expectation::MAX_HEIGHT;

    fn accept(&mut self, height: u32, words: &[Word]) -> Result<(), LeavesError> {
        self.add(height, words);
        Ok(())
    }

    fn finish(mut self, height: u32) -> Expectation {
        self.take().expectation(height, 0)
    }
}

/// The expectation of each node within `max_depth` levels of the root, level by level, for the tree
/// of `height` with the leaves `words`.
pub(super) fn top_levels(words: &[Word], height: u32, max_depth: u32) -> Vec<Vec<Expectation>> {
    let (below, mut fold) = (height - max_depth, Fold::default());
    let subtree = |index: usize| {
        let first = index << below;
        if below < BLOCK_HEIGHT {
            let cuts = |leaf| leaf_at(words, leaf) == lowest_player(height);
            return Subtree::over(below, first, &cuts);
        }
        let own_words = &words[first / WORD_LEAVES..][..(1 << below) / WORD_LEAVES];
        for block in own_words.chunks(BLOCK_WORDS) {
            fold.add(height, block);
        }
        fold.take()
    };
    let mut level: Vec<_> = (0..1 << max_depth).map(subtree).collect();
    let mut levels = Vec::new();
    for depth in (0..=max_depth).rev() {
        let expectation = |node: &Subtree<u128>| node.expectation(height - depth, depth);
        levels.push(level.iter().map(expectation).collect());
        let pairs = level.as_chunks().0.iter();
        level = pairs.map(|[left, right]| left.join(*right)).collect();
    }
    levels.reverse();
    levels
}
