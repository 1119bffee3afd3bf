//! Alpha-beta on a [`GameTree`], with a record of what it read and what it pruned.

use alloc::vec::Vec;

use super::{GameTree, Turn};
use crate::NodeId;
use crate::tree::Event;

/// One run of alpha-beta over a tree. Made by [`GameTree::alpha_beta`].
#[derive(Clone, Debug)]
pub struct AlphaBeta<'a> {
    pub(super) game: &'a GameTree,
    value: i32,
    best_move: Option<NodeId>,
    leaves_read: Vec<NodeId>,
    pruned: Vec<NodeId>,
}

impl AlphaBeta<'_> {
    /// The root's minimax value.
    #[must_use]
    pub fn value(&self) -> i32 {
        self.value
    }

    /// The first optimal move from the root, unless the root is a leaf.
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
}

/// What each player is already sure of on the way to a node. It is wider than a value, so that no
/// value is mistaken for an open end.
#[derive(Clone, Copy)]
struct Window {
    alpha: i64,
    beta: i64,
}

impl Window {
    const OPEN: Self = Self {
        alpha: i64::MIN,
        beta: i64::MAX,
    };

    fn is_shut(self) -> bool {
        self.alpha >= self.beta
    }

    /// The end that `turn` moves: the node's value, as far as it matters above.
    fn end(self, turn: Turn) -> i64 {
        match turn {
            Turn::Max => self.alpha,
            Turn::Min => self.beta,
        }
    }

    /// Offers `turn` a move worth `value`, and returns whether it beats the moves before it.
    fn narrow(&mut self, turn: Turn, value: i64) -> bool {
        match turn {
            Turn::Max if value > self.alpha => self.alpha = value,
            Turn::Min if value < self.beta => self.beta = value,
            _ => return false,
        }
        true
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
        let mut search = AlphaBeta {
            game: self,
            value: self[self.root()].value,
            best_move: None,
            leaves_read: Vec::new(),
            pruned: Vec::new(),
        };
        // The turn and the window of each open node.
        let mut path: Vec<(Turn, Window)> = Vec::new();
        let mut events = self.nodes.events(self.root());
        while let Some(event) = events.next() {
            match event {
                Event::Open(id) => {
                    let window = path.last().map_or(Window::OPEN, |&(_, window)| window);
                    if window.is_shut() {
                        search.pruned.push(id);
                        events.skip_children();
                        events.next();
                    } else {
                        path.push((self[id].turn, window));
                    }
                }
                Event::Close(id) => {
                    let (turn, window) = path.pop().expect("a node closes after it opens");
                    let value = if self.nodes.is_leaf(id) {
                        search.leaves_read.push(id);
                        self[id].value.into()
                    } else {
                        window.end(turn)
                    };
                    if let Some((turn, window)) = path.last_mut()
                        && window.narrow(*turn, value)
                        && events.depth() == 1
                    {
                        search.value = value.try_into().expect("it is some leaf's value");
                        search.best_move = Some(id);
                    }
                }
            }
        }
        search
    }
}
