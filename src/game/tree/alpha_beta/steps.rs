//! The search itself, as an iterator of its steps.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::NodeId;
use crate::game::{GameTree, Turn, Value};

/// A value or an infinity, in their order. It displays as the value, `-inf` or `inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extended<V> {
    /// Below every finite value.
    NegInfinity,
    /// A finite value.
    Finite(V),
    /// Above every finite value.
    Infinity,
}

impl<'a, V: Value> Extended<&'a V> {
    fn of(value: &'a V) -> Self {
        match value.is_unbounded().then(|| value.sign()) {
            None => Self::Finite(value),
            Some(1) => Self::Infinity,
            Some(_) => Self::NegInfinity,
        }
    }
}

impl<V: Display> Display for Extended<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegInfinity => f.pad("-inf"),
            Self::Finite(value) => value.fmt(f),
            Self::Infinity => f.pad("inf"),
        }
    }
}

/// What each player is already sure of on the way to a node. It displays as `α=3 β=inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window<V> {
    /// The maximiser can get at least this.
    pub alpha: Extended<V>,
    /// The minimiser can hold the value down to this.
    pub beta: Extended<V>,
}

impl<V: Display> Display for Window<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "α={} β={}", self.alpha, self.beta)
    }
}

/// What the leaves that were read show of a node's value. It displays as `= 4`, `≤ 4` or `≥ 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding<V> {
    /// The value is this, whatever was pruned.
    Exactly(V),
    /// The value is this or less, and the maximiser has a move elsewhere that is as good.
    AtMost(V),
    /// The value is this or more, and the minimiser has a move elsewhere that is as good.
    AtLeast(V),
}

impl<V> Finding<V> {
    /// The value or the bound, which is what the search returns from the node.
    pub fn value(self) -> V {
        let (Self::Exactly(value) | Self::AtMost(value) | Self::AtLeast(value)) = self;
        value
    }
}

impl<V: Display> Display for Finding<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(value) => write!(f, "= {value}"),
            Self::AtMost(value) => write!(f, "≤ {value}"),
            Self::AtLeast(value) => write!(f, "≥ {value}"),
        }
    }
}

/// What alpha-beta does at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<V> {
    /// It comes to an inner node, with its parent's window.
    Enter,
    /// It reads a leaf's value.
    Read(V),
    /// The move just searched raises this node's α or lowers its β.
    Narrow,
    /// It skips the node, because the parent's α is at least its β.
    Prune,
    /// It is done with an inner node.
    Leave {
        /// What it learned.
        finding: Finding<V>,
        /// The first child that returned the value or the bound.
        best_move: NodeId,
    },
}

/// One step of alpha-beta. Made by [`AlphaBeta::steps`](super::AlphaBeta::steps).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a, V> {
    /// Where it happens.
    pub node: NodeId,
    /// The number of moves from the root to the node.
    pub depth: usize,
    /// The node's place among its siblings, from 0.
    pub index: usize,
    /// The node's α and β after the step.
    pub window: Window<&'a V>,
    /// What happens.
    pub action: Action<&'a V>,
}

/// An inner node that has been entered and not left.
#[derive(Clone)]
struct Frame<'a, V> {
    node: NodeId,
    index: usize,
    turn: Turn,
    next_child: Option<NodeId>,
    children_seen: usize,
    window: Window<&'a V>,
    best: Option<(&'a V, NodeId)>,
    /// The least and the greatest that the best of the children so far could be worth.
    range: Option<[Extended<&'a V>; 2]>,
}

impl<'a, V: Value> Frame<'a, V> {
    fn widen_range(&mut self, child: [Extended<&'a V>; 2]) {
        let range = self.range.get_or_insert(child);
        for (end, other) in range.iter_mut().zip(child) {
            if self.turn.prefers(&other, end) {
                *end = other;
            }
        }
    }

    /// Takes the value that `child` returned, and says whether it narrows the window.
    fn offer(&mut self, child: NodeId, value: &'a V) -> bool {
        if self
            .best
            .is_none_or(|(best, _)| self.turn.prefers(value, best))
        {
            self.best = Some((value, child));
        }
        let own_end = match self.turn {
            Turn::Max => &mut self.window.alpha,
            Turn::Min => &mut self.window.beta,
        };
        let narrows = self.turn.prefers(&Extended::of(value), own_end);
        if narrows {
            *own_end = Extended::of(value);
        }
        narrows
    }

    fn step(&self, depth: usize, action: Action<&'a V>) -> Step<'a, V> {
        Step {
            node: self.node,
            depth,
            index: self.index,
            window: self.window,
            action,
        }
    }
}

#[derive(Clone)]
pub(super) struct Search<'a, V> {
    game: &'a GameTree<V>,
    is_started: bool,
    path: Vec<Frame<'a, V>>,
    /// A narrowing that the previous step caused.
    queued: Option<Step<'a, V>>,
}

impl<'a, V: Value> Search<'a, V> {
    pub(super) fn new(game: &'a GameTree<V>) -> Self {
        Self {
            game,
            is_started: false,
            path: Vec::new(),
            queued: None,
        }
    }

    /// Prunes, reads or enters a node.
    fn visit(&mut self, node: NodeId, index: usize, window: Window<&'a V>) -> Step<'a, V> {
        let (depth, position) = (self.path.len(), &self.game[node]);
        let action = if let Some(parent) = self.path.last_mut()
            && window.alpha >= window.beta
        {
            parent.widen_range([Extended::NegInfinity, Extended::Infinity]);
            Action::Prune
        } else if let Some(first_child) = self.game.nodes.first_child(node) {
            self.path.push(Frame {
                node,
                index,
                turn: position.turn,
                next_child: Some(first_child),
                children_seen: 0,
                window,
                best: None,
                range: None,
            });
            Action::Enter
        } else {
            self.hand_up(node, &position.value, [Extended::of(&position.value); 2]);
            Action::Read(&position.value)
        };
        Step {
            node,
            depth,
            index,
            window,
            action,
        }
    }

    fn leave(&mut self) -> Option<Step<'a, V>> {
        let frame = self.path.pop()?;
        // A window that was open on entry lets the first child be searched.
        let ((value, best_move), range) = frame.best.zip(frame.range)?;
        let finding = match range.map(|end| end == Extended::of(value)) {
            [true, true] => Finding::Exactly(value),
            [true, false] => Finding::AtLeast(value),
            [false, _] => Finding::AtMost(value),
        };
        self.hand_up(frame.node, value, range);
        Some(frame.step(self.path.len(), Action::Leave { finding, best_move }))
    }

    fn hand_up(&mut self, child: NodeId, value: &'a V, range: [Extended<&'a V>; 2]) {
        if let Some((parent, above)) = self.path.split_last_mut() {
            parent.widen_range(range);
            if parent.offer(child, value) {
                self.queued = Some(parent.step(above.len(), Action::Narrow));
            }
        }
    }
}

impl<'a, V: Value> Iterator for Search<'a, V> {
    type Item = Step<'a, V>;

    fn next(&mut self) -> Option<Step<'a, V>> {
        if !core::mem::replace(&mut self.is_started, true) {
            let (alpha, beta) = (Extended::NegInfinity, Extended::Infinity);
            return Some(self.visit(self.game.root(), 0, Window { alpha, beta }));
        }
        if let Some(step) = self.queued.take() {
            return Some(step);
        }
        let frame = self.path.last_mut()?;
        let Some(child) = frame.next_child else {
            return self.leave();
        };
        let (index, window) = (frame.children_seen, frame.window);
        frame.next_child = self.game.nodes.next_sibling(child);
        frame.children_seen += 1;
        Some(self.visit(child, index, window))
    }
}
