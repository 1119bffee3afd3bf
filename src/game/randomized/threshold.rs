//! The expectation on any game tree, for the question "can the maximiser get at least t?".

use crate::game::{ChanceError, GameTree, Turn, Value};

/// The answer to "can the maximiser get at least t?", and what it costs to find at random.
/// Made by [`GameTree::expected_reads`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threshold {
    /// Whether the root's value is at least t.
    pub is_reached: bool,
    /// The expected number of leaves read.
    pub leaves_read: f64,
}

impl GameTree {
    /// The expected number of leaves that randomized evaluation reads to decide whether the
    /// maximiser can get `at_least`. It needs only the leaves' values. O(n).
    ///
    /// The algorithm tries a node's moves in random order, and stops at the first that gives the
    /// player to move the answer they want. So the maximiser's nodes are OR nodes.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// // One move in three wins, so on average it is the second one tried.
    /// let game = GameTree::from_lines("300\n010\n012\n011")?;
    /// let win = game.expected_reads(1);
    /// assert_eq!((win.is_reached, win.leaves_read), (true, 2.0));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    #[must_use]
    pub fn expected_reads(&self, at_least: i32) -> Threshold {
        self.fold_reads(&at_least)
    }
}

impl<V: Value> GameTree<V> {
    /// [`expected_reads`](GameTree::expected_reads) for any type of value.
    ///
    /// # Errors
    ///
    /// If the tree has a chance node, whose value no yes-or-no answers about its children settle.
    pub fn try_expected_reads(&self, at_least: &V) -> Result<Threshold, ChanceError> {
        self.refuse_chance()?;
        Ok(self.fold_reads(at_least))
    }

    fn fold_reads(&self, at_least: &V) -> Threshold {
        self.as_tree().fold(self.root(), |_, node, moves| {
            if moves.len() == 0 {
                return Threshold {
                    is_reached: node.value() >= *at_least,
                    leaves_read: 1.0,
                };
            }
            let wanted = node.turn() == Turn::Max;
            let (mut good_moves, mut good_cost, mut bad_cost) = (0.0_f64, 0.0, 0.0);
            for Threshold {
                is_reached,
                leaves_read,
            } in moves
            {
                if is_reached == wanted {
                    good_moves += 1.0;
                    good_cost += leaves_read;
                } else {
                    bad_cost += leaves_read;
                }
            }
            // A bad move is tried if it comes before all the good ones; of those, only the first.
            Threshold {
                is_reached: (good_moves > 0.0) == wanted,
                leaves_read: bad_cost / (good_moves + 1.0) + good_cost / good_moves.max(1.0),
            }
        })
    }
}
