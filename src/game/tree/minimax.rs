//! Minimax on a [`GameTree`], and the moves that it recommends.

use core::{iter, mem};

use super::GameTree;
use crate::NodeId;

/// # Solving
impl GameTree {
    /// Fills in the minimax value of every node, and returns the root's. O(n), or O(1) if the tree
    /// [is solved](Self::is_solved) already.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let mut game = GameTree::from_lines("200\n200\n014\n01d\n200\n013\n015")?;
    /// assert_eq!(game.find_value(), 3);
    /// assert!(game.children(game.root()).map(|id| game[id].value()).eq([3, 2]));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn find_value(&mut self) -> i32 {
        if mem::replace(&mut self.is_solved, true) {
            return self[self.root()].value;
        }
        self.nodes.fold_mut(self.root(), |_, node, moves| {
            if let Some(best) = moves.reduce(|a, b| node.turn.better(a, b)) {
                node.value = best;
            }
            node.value
        })
    }

    /// Whether every node holds its minimax value: after reading or
    /// [`find_value`](Self::find_value), until a move or a value changes.
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Every optimal move from `id`, in order. A leaf has none. O(number of moves).
    ///
    /// # Panics
    ///
    /// If the id is refused, or the tree [is not solved](Self::is_solved).
    #[track_caller]
    pub fn best_moves(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        assert!(
            self.is_solved,
            "the game tree is not solved: call find_value after changing it"
        );
        let value = self[id].value;
        self.children(id)
            .filter(move |&child| self[child].value == value)
    }

    /// The positions after `id`, down to a leaf, when each player takes their first optimal move.
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200\n010a\n200b\n015c\n013d")?;
    /// assert!(game.best_line(game.root()).map(|id| game[id].name()).eq(["b", "d"]));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the id is refused, or the tree [is not solved](Self::is_solved).
    #[track_caller]
    pub fn best_line(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        iter::successors(self.best_moves(id).next(), |&id| self.best_moves(id).next())
    }
}
