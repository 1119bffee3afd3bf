//! A full AND/OR tree held in memory, and the randomized algorithm itself.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use rand_core::Rng;

use super::exact;
use super::{Expectation, LeavesError, Sink, WORD_LEAVES, Word, leaf_at, lowest_player, scan};
use crate::game::input::Input;

/// A full binary tree with an AND root, alternating levels and 0/1 leaves, at one bit a leaf.
///
/// It parses from and displays as the [text format](crate::game::format#andor-leaves).
///
/// ```
/// use rand_pcg::{Pcg64, rand_core::SeedableRng};
/// use regrow::game::randomized::AndOrTree;
///
/// let tree: AndOrTree = "3\n00000011".parse()?;
/// let mut rng = Pcg64::seed_from_u64(1);
/// let read: u64 = (0..10_000).map(|_| tree.evaluate(&mut rng).leaves_read).sum();
/// assert!((read as f64 / 10_000.0 - tree.expectation().to_f64()).abs() < 0.05);
/// # Ok::<(), regrow::game::randomized::LeavesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AndOrTree {
    height: u32,
    /// Bits past the last leaf are zero.
    pub(super) words: Vec<Word>,
}

/// One run of the randomized algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trial {
    /// The value of the root, 0 or 1. It is the same in every run.
    pub winner: u8,
    /// How many leaves this run read.
    pub leaves_read: u64,
}

impl AndOrTree {
    /// The height of the tallest tree that can be held: 2<sup>30</sup> leaves in 128 MiB.
    pub const MAX_HEIGHT: u32 = 30;

    /// The tree with these leaves, from left to right, `true` for 1. O(n).
    ///
    /// ```
    /// # use regrow::game::randomized::AndOrTree;
    /// let tree = AndOrTree::from_leaves([true, false])?;
    /// assert_eq!(tree.expectation().to_string(), "1.5");
    /// # Ok::<(), regrow::game::randomized::LeavesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If their number is not a power of two, or is more than the limit or the memory allows.
    pub fn from_leaves(leaves: impl IntoIterator<Item = bool>) -> Result<Self, LeavesError> {
        let (mut words, mut word, mut len) = (Vec::new(), 0, 0);
        for leaf in leaves {
            word |= Word::from(leaf) << (len % WORD_LEAVES);
            len += 1;
            if len % WORD_LEAVES == 0 {
                if len > 1 << Self::MAX_HEIGHT {
                    return Err(Self::too_tall(len as u64));
                }
                store(&mut words, &[core::mem::take(&mut word)])?;
            }
        }
        if !len.is_power_of_two() {
            return Err(LeavesError::NotAPowerOfTwo(len as u64));
        }
        if words.is_empty() {
            words.push(word);
        }
        Ok(words.finish(len.ilog2()))
    }

    /// A tree with the greatest expectation among those of this height whose root is `root`. O(n).
    ///
    /// No node in it has two children that would each let the other be skipped. The cost grows as
    /// n<sup>0.7537</sup> for n leaves, which Saks and Wigderson showed that no algorithm beats.
    ///
    /// ```
    /// # use regrow::game::randomized::AndOrTree;
    /// assert_eq!(AndOrTree::worst_case(4, true)?.expectation().to_string(), "8.75");
    /// assert_eq!(AndOrTree::worst_case(4, false)?.expectation().to_string(), "7.6875");
    /// # Ok::<(), regrow::game::randomized::LeavesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the height is more than the limit or the memory allows.
    pub fn worst_case(height: u32, root: bool) -> Result<Self, LeavesError> {
        if height > Self::MAX_HEIGHT {
            return Err(Self::too_tall(height.into()));
        }
        // A node causes a cut-off if its value lets its sibling be skipped. Here no left child does,
        // and a right child does unless its parent does. So whether a leaf does follows from the
        // number of right turns that end the path to it.
        Self::from_leaves((0..1u32 << height).map(|index| {
            let right_turns = index.trailing_ones();
            let top_cuts = right_turns == height && root;
            let cuts = top_cuts ^ (right_turns % 2 == 1);
            cuts == lowest_player(height)
        }))
    }

    fn too_tall(n: u64) -> LeavesError {
        let max_height = Self::MAX_HEIGHT;
        LeavesError::TooTall { n, max_height }
    }

    /// Reads the [text format](crate::game::format#andor-leaves) from a stream. O(n).
    ///
    /// # Errors
    ///
    /// As for [`Expectation::read`], or if the tree is taller than the limit or the memory allows.
    #[cfg(feature = "std")]
    pub fn read(reader: impl std::io::Read) -> Result<Self, LeavesError> {
        scan::read(Vec::new(), Input::of_stream(reader))
    }

    /// The height: the tree has 2<sup>height</sup> leaves.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The leaves from left to right, `true` for 1.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone {
        (0..1 << self.height).map(|index| leaf_at(&self.words, index))
    }

    /// The exact mean of [`evaluate`](Self::evaluate)'s `leaves_read`. O(n).
    #[must_use]
    pub fn expectation(&self) -> Expectation {
        exact::top_levels(&self.words, self.height, 0)[0][0]
    }

    /// Runs the algorithm once, in time proportional to the number of leaves that it reads.
    pub fn evaluate<R: Rng + ?Sized>(&self, rng: &mut R) -> Trial {
        let mut run = Run {
            words: &self.words,
            rng,
            coins: 1,
            leaves_read: 0,
        };
        Trial {
            winner: run.value(self.height, 0, false).into(),
            leaves_read: run.leaves_read,
        }
    }
}

struct Run<'a, R: ?Sized> {
    words: &'a [Word],
    rng: &'a mut R,
    /// Unused random bits, below a one that marks their end.
    coins: u64,
    leaves_read: u64,
}

impl<R: Rng + ?Sized> Run<'_, R> {
    fn toss(&mut self) -> usize {
        if self.coins == 1 {
            self.coins = self.rng.next_u64() | 1 << 63;
        }
        let coin = self.coins & 1;
        self.coins >>= 1;
        coin as usize
    }

    /// The value of the node that is `index`th from the left among those of its height.
    fn value(&mut self, height: u32, index: usize, player: bool) -> bool {
        if height == 0 {
            self.leaves_read += 1;
            return leaf_at(self.words, index);
        }
        let first = 2 * index + self.toss();
        if self.value(height - 1, first, !player) == player {
            player
        } else {
            self.value(height - 1, first ^ 1, !player)
        }
    }
}

impl Sink for Vec<Word> {
    type Output = AndOrTree;

    const MAX_HEIGHT: u32 = AndOrTree::MAX_HEIGHT;

    fn accept(&mut self, _: u32, words: &[Word]) -> Result<(), LeavesError> {
        store(self, words)
    }

    fn finish(self, height: u32) -> AndOrTree {
        AndOrTree {
            height,
            words: self,
        }
    }
}

fn store(stored: &mut Vec<Word>, words: &[Word]) -> Result<(), LeavesError> {
    stored
        .try_reserve(words.len())
        .map_err(|_| LeavesError::OutOfMemory)?;
    stored.extend_from_slice(words);
    Ok(())
}

impl FromStr for AndOrTree {
    type Err = LeavesError;

    fn from_str(text: &str) -> Result<Self, LeavesError> {
        scan::read(Vec::new(), Input::of_bytes(text.as_bytes()))
    }
}

impl fmt::Display for AndOrTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.height)?;
        let mut digits = self.leaves().map(|leaf| char::from(b'0' + u8::from(leaf)));
        while digits.len() > 0 {
            f.write_str(&digits.by_ref().take(1 << 16).collect::<String>())?;
        }
        writeln!(f)
    }
}
