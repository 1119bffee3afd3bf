//! Chance nodes: asking for them, making them, and what can be wrong with one.

use alloc::string::String;
use core::fmt;

use super::{GameTree, Value};
use crate::NodeId;
#[cfg(feature = "rational")]
use {super::Rational, crate::tree::EditError};

/// # Chance
impl<V: Value> GameTree<V> {
    /// Whether chance picks among the children of `id`, which is then worth their weighted mean.
    ///
    /// Chance takes no turn. The node's [`turn`](super::GameNode::turn) is that of whoever would
    /// have moved in its place, and they move after it.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn is_chance(&self, id: NodeId) -> bool {
        self[id].is_chance && !self.nodes.is_leaf(id)
    }

    /// The probability with which its parent, a chance node, leads to `id`. It is `None` below a
    /// player's node, and where the outcomes are equally likely because none was given one.
    ///
    /// # Panics
    ///
    /// If the id is refused.
    #[track_caller]
    #[must_use]
    pub fn probability(&self, id: NodeId) -> Option<&V> {
        let probability = self[id].label.probability()?;
        self[self.nodes.parent(id)?]
            .is_chance
            .then_some(probability)
    }

    /// Whether any node [is a chance node](Self::is_chance), counting those that a
    /// [`Reader`](super::format::Reader) did not keep. O(n), or O(1) if there never was one.
    #[must_use]
    pub fn has_chance(&self) -> bool {
        let mut nodes = self.nodes.iter();
        self.is_cut_from_chance
            || self.may_have_chance
                && nodes.any(|(id, node)| node.is_chance && !self.nodes.is_leaf(id))
    }

    pub(in crate::game) fn refuse_chance(&self) -> Result<(), ChanceError> {
        if self.has_chance() {
            return Err(ChanceError::Unsupported);
        }
        Ok(())
    }
}

#[cfg(feature = "rational")]
impl GameTree<Rational> {
    /// Says whether chance picks among the children of `id`. Call it before appending them, since
    /// the children that the node has already keep their turns. O(1).
    ///
    /// ```
    /// use regrow::game::{GameTree, Rational, Turn};
    ///
    /// let mut game = GameTree::with_root("start", Turn::Max);
    /// game.append(game.root(), "bank", Rational::from(2))?;
    /// let roll = game.append(game.root(), "roll", Rational::from(0))?;
    /// game.set_chance(roll, true)?;
    /// for (name, value, sixths) in [("six", 14, 1), ("other", 0, 5)] {
    ///     let outcome = game.append(roll, name, Rational::from(value))?;
    ///     game.set_probability(outcome, Some(Rational::new(sixths, 6)))?;
    /// }
    /// assert_eq!(game.try_find_value()?.to_string(), "7/3");
    /// assert_eq!(game.best_move(game.root()), Some(roll));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn set_chance(&mut self, id: NodeId, is_chance: bool) -> Result<(), EditError> {
        self.node_mut(id)?.is_chance = is_chance;
        self.may_have_chance |= is_chance;
        self.is_solved = false;
        Ok(())
    }

    /// Sets the [probability](Self::probability) of `id`. Whether those of a node's children add up
    /// is checked when the tree is next solved. O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn set_probability(
        &mut self,
        id: NodeId,
        probability: Option<Rational>,
    ) -> Result<(), EditError> {
        let label = &mut self.node_mut(id)?.label;
        *label = super::node::Label::new(label.name(), probability);
        self.is_solved = false;
        Ok(())
    }
}

/// Why a chance node has no value, or stands in the way of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChanceError {
    /// A probability is below zero.
    NegativeProbability {
        /// The sum of the probabilities, as it displays.
        sum: String,
    },
    /// Some outcomes have a probability and others have none.
    MissingProbability {
        /// How many have none.
        missing: usize,
        /// The sum of the others, as it displays.
        sum: String,
    },
    /// The probabilities do not add up to 1.
    WrongSum {
        /// Their sum, as it displays.
        sum: String,
        /// The number n of outcomes, if each probability looks like 1/n rounded.
        rounded_share: Option<usize>,
    },
    /// One possible outcome is worth infinity, and another minus infinity.
    BothInfinities,
    /// The mean, or a sum on the way to it, has more digits than a value may have.
    TooManyDigits,
    /// The question has no meaning on a tree with chance nodes.
    Unsupported,
}

impl fmt::Display for ChanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegativeProbability { sum } => {
                write!(f, "a probability is negative; they add up to {sum}")
            }
            Self::MissingProbability { missing, sum } => write!(
                f,
                "the probabilities add up to {sum}, with none given for {missing} of the outcomes: \
                 give one for every outcome or for none"
            ),
            Self::WrongSum { sum, rounded_share } => {
                write!(f, "the probabilities add up to {sum}, not 1; ")?;
                match rounded_share {
                    Some(count) => write!(f, "write \"1/{count}\" for each, or leave them all out"),
                    None => f.write_str("they are exact, and may be fractions such as \"2/3\""),
                }
            }
            Self::BothInfinities => {
                f.write_str("a chance node that may lead to both inf and -inf has no mean")
            }
            Self::TooManyDigits => {
                f.write_str("the exact mean of a chance node has over 1,200 digits")
            }
            Self::Unsupported => f.write_str("the tree has a chance node"),
        }
    }
}

impl core::error::Error for ChanceError {}
