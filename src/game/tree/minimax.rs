//! Minimax: the rule that gives a node its value from its children's, and the moves it recommends.

use core::iter;

use super::{ChanceError, GameTree, Turn, Value};
use crate::NodeId;

/// A value, and how soon best play reaches it. The maximiser wants the greatest score.
///
/// `tempo` is the number of moves to the end, counted down from zero if the maximiser wins and up
/// if the minimiser does, and zero in a draw. So among equal values the winner prefers the quickest
/// and the loser the slowest, as with a chess program's distance to mate.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score<V> {
    pub(super) value: V,
    pub(super) tempo: i32,
}

impl<V: Value> Score<V> {
    #[inline]
    pub(super) fn of_leaf(value: V) -> Self {
        Self { value, tempo: 0 }
    }

    /// The score of a node whose best move has this one.
    #[inline]
    pub(super) fn one_move_earlier(mut self) -> Self {
        self.tempo = self.tempo.saturating_sub(self.value.sign());
        self
    }

    #[inline]
    pub(super) fn as_ref(&self) -> Score<&V> {
        let (value, tempo) = (&self.value, self.tempo);
        Score { value, tempo }
    }
}

impl<V: Value> Score<&V> {
    #[inline]
    pub(super) fn cloned(self) -> Score<V> {
        let (value, tempo) = (self.value.clone(), self.tempo);
        Score { value, tempo }
    }
}

/// A player's choice among moves that are offered one at a time: the first with the best score.
/// `M` tells the moves apart.
pub(super) struct Choice<V, M>(Option<(Score<V>, M)>);

impl<V: Ord, M> Choice<V, M> {
    pub(super) const NONE: Self = Self(None);

    /// Offers a move to the player `turn`, and returns the one that is now out of the running.
    #[inline(always)]
    pub(super) fn offer(&mut self, turn: Turn, score: Score<V>, candidate: M) -> Option<M> {
        match &self.0 {
            Some((best, _)) if !turn.prefers(&score, best) => Some(candidate),
            _ => self.0.replace((score, candidate)).map(|(_, beaten)| beaten),
        }
    }

    #[inline]
    fn among(turn: Turn, moves: impl Iterator<Item = (Score<V>, M)>) -> Option<(Score<V>, M)> {
        let mut choice = Self::NONE;
        moves.for_each(|(score, candidate)| _ = choice.offer(turn, score, candidate));
        choice.best()
    }

    #[inline]
    pub(super) fn best(self) -> Option<(Score<V>, M)> {
        self.0
    }
}

/// The score of an inner node, from the score and the probability of each child.
#[inline]
pub(super) fn back_up<'a, V: Value + 'a>(
    turn: Turn,
    is_chance: bool,
    children: impl Iterator<Item = (Score<&'a V>, Option<&'a V>)> + Clone,
) -> Result<Score<V>, ChanceError> {
    let score = if V::HAS_MEANS && is_chance {
        let outcomes = children.clone();
        let value = V::mean(outcomes.map(|(score, probability)| (probability, score.value)))?;
        let slowest = children
            .map(|(score, _)| score.tempo.saturating_abs())
            .max();
        let tempo = -value.sign() * slowest.unwrap_or(0);
        Score { value, tempo }
    } else {
        let best = Choice::among(turn, children.map(|(score, _)| (score, ())));
        best.expect("an inner node has children").0.cloned()
    };
    Ok(score.one_move_earlier())
}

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
        self.try_find_value().expect("only a chance node can fail")
    }
}

impl<V: Value> GameTree<V> {
    /// [`find_value`](GameTree::find_value) for any type of value. A chance node is worth the
    /// weighted mean of its children, which makes this expectiminimax.
    ///
    /// # Errors
    ///
    /// If a chance node's probabilities are negative, partly given or do not add up to 1, or if its
    /// mean is undefined or has too many digits. The tree then stays unsolved.
    pub fn try_find_value(&mut self) -> Result<V, ChanceError> {
        if !self.is_solved {
            self.solve_subtree(self.root())?;
            self.is_solved = true;
        }
        Ok(self[self.root()].value())
    }

    pub(super) fn solve_subtree(&mut self, top: NodeId) -> Result<(), ChanceError> {
        let mut failure = None;
        self.nodes.fold_mut(top, |_, node, children| {
            let children: &[(Score<V>, Option<V>)] = children.as_slice();
            if !children.is_empty() && failure.is_none() {
                let children = children.iter();
                let children = children.map(|(score, chance)| (score.as_ref(), chance.as_ref()));
                match back_up(node.turn, node.is_chance, children) {
                    Ok(score) => node.set_score(score),
                    Err(error) => failure = Some(error),
                }
            }
            let probability = node.label.probability().filter(|_| V::HAS_MEANS);
            (node.score().cloned(), probability.cloned())
        });
        failure.map_or(Ok(()), Err)
    }

    /// Whether every node holds its minimax value: after reading or
    /// [`find_value`](GameTree::find_value), until a move or a value changes.
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The moves that the player at `id` chooses among.
    #[track_caller]
    fn choices(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        assert!(
            self.is_solved,
            "the game tree is not solved: call find_value after changing it"
        );
        let is_chosen = !self[id].is_chance;
        self.children(id).filter(move |_| is_chosen)
    }

    /// Every optimal move from `id`, in order. A leaf and a chance node have none. O(number of
    /// moves).
    ///
    /// # Panics
    ///
    /// If the id is refused, or the tree [is not solved](Self::is_solved).
    #[track_caller]
    pub fn best_moves(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        let choices = self.choices(id);
        choices.filter(move |&child| self[child].value == self[id].value)
    }

    /// The optimal move from `id` that wins soonest or loses latest, and the first of those. A value
    /// above zero is a win for the maximiser, and one below zero for the minimiser. O(number of
    /// moves).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// let game = GameTree::from_lines("200\n100later\n012\n012now")?;
    /// assert_eq!(game.best_moves(game.root()).count(), 2);
    /// assert_eq!(game.best_move(game.root()).map(|id| game[id].name()), Some("now"));
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the id is refused, or the tree [is not solved](Self::is_solved).
    #[track_caller]
    #[must_use]
    pub fn best_move(&self, id: NodeId) -> Option<NodeId> {
        let moves = self.choices(id).map(|child| (self[child].score(), child));
        Choice::among(self[id].turn, moves).map(|(_, best)| best)
    }

    /// The positions after `id` when each player takes their [best move](Self::best_move), down to
    /// a leaf or a chance node: the principal variation.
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
        iter::successors(self.best_move(id), |&id| self.best_move(id))
    }
}
