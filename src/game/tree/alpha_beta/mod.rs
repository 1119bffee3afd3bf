//! Alpha-beta on a [`GameTree`], step by step, as a student would work it.
//!
//! It is the textbooks' fail-soft search: moves are tried from left to right, and a node's other
//! moves are pruned once α ≥ β. [`GameTree::alpha_beta`] runs it, [`AlphaBeta::steps`] replays it
//! and [`AlphaBeta::dot`] draws it.

mod steps;

use alloc::vec::Vec;

use super::{ChanceError, GameTree, Value};
use crate::NodeId;

pub use steps::{Action, Extended, Finding, Step, Window};

/// One run of alpha-beta over a tree. Made by [`GameTree::alpha_beta`].
#[derive(Clone, Debug)]
pub struct AlphaBeta<'a, V: Value = i32> {
    pub(super) game: &'a GameTree<V>,
    value: &'a V,
    best_move: Option<NodeId>,
    leaves_read: Vec<NodeId>,
    pruned: Vec<NodeId>,
}

impl<'a, V: Value> AlphaBeta<'a, V> {
    fn run(game: &'a GameTree<V>) -> Self {
        let mut search = Self {
            game,
            value: &game[game.root()].value,
            best_move: None,
            leaves_read: Vec::new(),
            pruned: Vec::new(),
        };
        for step in steps::Search::new(game) {
            match step.action {
                Action::Read(_) => search.leaves_read.push(step.node),
                Action::Prune => search.pruned.push(step.node),
                // The root is left last.
                Action::Leave { finding, best_move } => {
                    (search.value, search.best_move) = (finding.value(), Some(best_move));
                }
                Action::Enter | Action::Narrow => {}
            }
        }
        search
    }

    /// The root's minimax value.
    #[must_use]
    pub fn value(&self) -> V {
        self.value.clone()
    }

    /// The first optimal move from the root, unless the root is a leaf. Alpha-beta does not learn
    /// whether a later one is as good, as [`GameTree::best_move`] does.
    #[must_use]
    pub fn best_move(&self) -> Option<NodeId> {
        self.best_move
    }

    /// The leaves that were read, from left to right.
    #[must_use]
    pub fn leaves_read(&self) -> &[NodeId] {
        &self.leaves_read
    }

    /// The top of each branch that was never entered, from left to right.
    #[must_use]
    pub fn pruned(&self) -> &[NodeId] {
        &self.pruned
    }

    /// The search again, one step at a time. O(1) a step, in memory proportional to the depth.
    ///
    /// ```
    /// use regrow::game::GameTree;
    /// use regrow::game::alpha_beta::{Action, Finding};
    ///
    /// // The tree [5, [4, 1]].
    /// let game = GameTree::from_lines("200\n016\n200\n015\n012")?;
    /// let findings = game.alpha_beta().steps().filter_map(|step| match step.action {
    ///     Action::Leave { finding, .. } => Some(finding),
    ///     _ => None,
    /// });
    /// assert!(findings.eq([Finding::AtMost(&4), Finding::Exactly(&5)]));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step<'a, V>> + Clone + use<'a, V> {
        steps::Search::new(self.game)
    }
}

impl GameTree {
    /// Finds the root's value by alpha-beta, trying moves from left to right. It needs only the
    /// leaves' values, and takes time proportional to the nodes that it visits or prunes.
    ///
    /// With b moves everywhere, depth d and a best move always first, it reads
    /// b<sup>⌈d/2⌉</sup> + b<sup>⌊d/2⌋</sup> − 1 leaves (Knuth and Moore).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200\n014a\n200b\n012c\n019d")?;
    /// let search = game.alpha_beta();
    /// assert_eq!(search.value(), 3);
    /// assert!(search.leaves_read().iter().map(|&id| game[id].name()).eq(["a", "c"]));
    /// assert!(search.pruned().iter().map(|&id| game[id].name()).eq(["d"]));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    #[must_use]
    pub fn alpha_beta(&self) -> AlphaBeta<'_> {
        AlphaBeta::run(self)
    }
}

impl<V: Value> GameTree<V> {
    /// [`alpha_beta`](GameTree::alpha_beta) for any type of value.
    ///
    /// # Errors
    ///
    /// If the tree has a chance node. A mean needs every child's exact value, so plain
    /// alpha-beta does not apply.
    pub fn try_alpha_beta(&self) -> Result<AlphaBeta<'_, V>, ChanceError> {
        self.refuse_chance()?;
        Ok(AlphaBeta::run(self))
    }
}
