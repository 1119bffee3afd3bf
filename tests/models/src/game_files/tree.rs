//! A game tree as plain recursive values, and the textbook's algorithms on it.

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use regrow::NodeId;
use regrow::game::{GameTree, Turn, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Number {
    Least,
    Finite(BigRational),
    Greatest,
}

impl Number {
    pub(super) fn whole(value: i32) -> Self {
        Self::Finite(BigRational::from_integer(value.into()))
    }

    /// Goes through the text, so that the way in which values display is checked too.
    pub(super) fn of(value: impl ToString) -> Self {
        Self::parse(&value.to_string()).expect("a value displays as a number")
    }

    pub(super) fn finite(&self) -> Option<&BigRational> {
        match self {
            Self::Finite(ratio) => Some(ratio),
            _ => None,
        }
    }

    pub(super) fn as_i32(&self) -> Option<i32> {
        self.finite()?.to_string().parse().ok()
    }

    pub(super) fn bits(&self) -> u64 {
        (self.finite()).map_or(0, |ratio| ratio.numer().bits().max(ratio.denom().bits()))
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Least => Self::Greatest,
            Self::Finite(ratio) => Self::Finite(-ratio),
            Self::Greatest => Self::Least,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    pub(super) name: String,
    pub(super) value: Number,
    /// At a chance node, this is for whoever would have moved in its place.
    pub(super) maximises: bool,
    pub(super) is_chance: bool,
    pub(super) probability: Option<Number>,
    /// The index of the best move.
    pub(super) best: Option<usize>,
    pub(super) children: Vec<Model>,
}

impl Model {
    pub(super) fn leaf(name: &str, value: Number, maximises: bool) -> Self {
        Self {
            name: name.into(),
            value,
            maximises,
            is_chance: false,
            probability: None,
            best: None,
            children: Vec::new(),
        }
    }

    /// A copy of what the tree says, right or wrong.
    pub(super) fn of<V: Value>(game: &GameTree<V>) -> Self {
        Self::below(game, game.root())
    }

    fn below<V: Value>(game: &GameTree<V>, id: NodeId) -> Self {
        let best = game.is_solved().then(|| game.best_move(id)).flatten();
        let value = Number::of(game[id].value());
        Self {
            is_chance: game.is_chance(id),
            probability: game.probability(id).map(Number::of),
            best: game.children(id).position(|child| Some(child) == best),
            children: game
                .children(id)
                .map(|child| Self::below(game, child))
                .collect(),
            ..Self::leaf(game[id].name(), value, game[id].turn() == Turn::Max)
        }
    }

    /// The tree with each value and best move filled in, unless a chance node has no mean.
    pub(super) fn solved(mut self) -> Option<Self> {
        self.solve().map(|_| self)
    }

    /// Returns the number of moves to the end, which is taken to be 0 in a draw.
    fn solve(&mut self) -> Option<usize> {
        let distances: Option<Vec<_>> = self.children.iter_mut().map(Self::solve).collect();
        let distances = distances?;
        let Some(&longest) = distances.iter().max() else {
            return Some(0);
        };
        let zero = Number::whole(0);
        if self.is_chance {
            self.value = self.mean().filter(|mean| mean.bits() <= 4096)?;
            return Some(if self.value == zero { 0 } else { longest + 1 });
        }
        let values = self.children.iter().map(|child| &child.value);
        self.value = if self.maximises {
            values.max()
        } else {
            values.min()
        }?
        .clone();
        let optimal = (0..distances.len()).filter(|&at| self.children[at].value == self.value);
        let is_winning = (self.value > zero) == self.maximises;
        let cost = |&at: &usize| distances[at] as isize * if is_winning { 1 } else { -1 };
        self.best = optimal.min_by_key(cost);
        Some(if self.value == zero {
            0
        } else {
            distances[self.best?] + 1
        })
    }

    fn mean(&self) -> Option<Number> {
        let even = BigRational::new(1.into(), self.children.len().into());
        let is_even = self
            .children
            .iter()
            .all(|child| child.probability.is_none());
        let (mut total, mut mean, mut infinity) = (BigRational::zero(), BigRational::zero(), None);
        for child in &self.children {
            let share = if is_even {
                &even
            } else {
                child.probability.as_ref()?.finite()?
            };
            total += share;
            match &child.value {
                _ if share.is_negative() => return None,
                _ if share.is_zero() => {}
                Number::Finite(value) => mean += share * value,
                other if *infinity.get_or_insert(other) != other => return None,
                _ => {}
            }
        }
        total
            .is_one()
            .then(|| infinity.cloned().unwrap_or(Number::Finite(mean)))
    }

    /// The nodes in pre-order.
    pub(super) fn nodes(&self) -> Vec<&Self> {
        let (mut nodes, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            nodes.push(node);
            pending.extend(node.children.iter().rev());
        }
        nodes
    }

    pub(super) fn all(&self, holds: impl Fn(&Self) -> bool) -> bool {
        self.nodes().into_iter().all(holds)
    }

    pub(super) fn height(&self) -> usize {
        let below = self.children.iter().map(|child| child.height() + 1);
        below.max().unwrap_or(0)
    }

    /// Applies `change` to each node and its depth, from the top down.
    pub(super) fn changed(&self, change: impl Fn(&mut Self, usize)) -> Self {
        let mut copy = self.clone();
        let mut pending = vec![(&mut copy, 0)];
        while let Some((node, depth)) = pending.pop() {
            change(node, depth);
            pending.extend(node.children.iter_mut().map(|child| (child, depth + 1)));
        }
        copy
    }

    pub(super) fn make_leaf(&mut self) {
        (self.children, self.best, self.is_chance) = (Vec::new(), None, false);
    }

    /// The mean number of leaves read in deciding at random whether the value is `at_least`.
    pub(super) fn expected_reads(&self, at_least: &Number) -> f64 {
        let outcome = |child: &Self| (child.value >= *at_least, child.expected_reads(at_least));
        let moves: Vec<_> = self.children.iter().map(outcome).collect();
        if moves.is_empty() {
            1.0
        } else {
            self.mean_reads(&moves)
        }
    }

    /// The mean cost over every order of `untried`, by brute force.
    fn mean_reads(&self, untried: &[(bool, f64)]) -> f64 {
        let each_first = untried.iter().enumerate().map(|(first, &(reaches, cost))| {
            let rest = [&untried[..first], &untried[first + 1..]].concat();
            cost + if reaches == self.maximises {
                0.0
            } else {
                self.mean_reads(&rest)
            }
        });
        each_first.sum::<f64>() / untried.len().max(1) as f64
    }
}

/// One step of alpha-beta: the node, a word for the action, α, β, and any value.
pub(super) type Noted = (NodeId, &'static str, Number, Number, Option<Number>);

/// Fail-soft alpha-beta as the textbooks have it.
pub(super) fn textbook_alpha_beta<V: Value>(
    game: &GameTree<V>,
    id: NodeId,
    (mut alpha, mut beta): (Number, Number),
    notes: &mut Vec<Noted>,
) -> Number {
    if game.as_tree().is_leaf(id) {
        let value = Number::of(game[id].value());
        notes.push((id, "read", alpha, beta, Some(value.clone())));
        return value;
    }
    notes.push((id, "enter", alpha.clone(), beta.clone(), None));
    let maximises = game[id].turn() == Turn::Max;
    let mut best = if maximises {
        Number::Least
    } else {
        Number::Greatest
    };
    for child in game.children(id) {
        let window = (alpha.clone(), beta.clone());
        if alpha >= beta {
            notes.push((child, "prune", window.0, window.1, None));
            continue;
        }
        let value = textbook_alpha_beta(game, child, window.clone(), notes);
        if maximises {
            (best, alpha) = (best.max(value.clone()), alpha.max(value));
        } else {
            (best, beta) = (best.min(value.clone()), beta.min(value));
        }
        if window != (alpha.clone(), beta.clone()) {
            notes.push((id, "narrow", alpha.clone(), beta.clone(), None));
        }
    }
    notes.push((id, "leave", alpha, beta, Some(best.clone())));
    best
}
