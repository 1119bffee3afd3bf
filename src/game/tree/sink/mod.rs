//! What the parsers feed: it solves a tree as the nodes arrive, and keeps those that were asked for.

#[cfg(feature = "json")]
mod undecided;

use alloc::vec::Vec;

use super::format::{ReadError, Reader};
use super::minimax::{Choice, Score};
use super::node::{GameNode, Label};
use super::{GameTree, Turn, Value};
use crate::NodeId;

#[cfg(feature = "json")]
pub(super) use undecided::{Facts, NestedSink};

/// Takes the nodes of a tree whose turns alternate, in pre-order.
///
/// Beside the nodes that it keeps, it holds one score for each node that is still open.
pub(super) struct Sink<V> {
    reader: Reader,
    root_turn: Turn,
    game: GameTree<V>,
    /// The deepest kept node that is not complete.
    kept: Option<NodeId>,
    /// The best move so far of each open node, from the root down, with its id if it is a
    /// kept inner node.
    path: Vec<Choice<V, Option<NodeId>>>,
}

impl<V: Value> Sink<V> {
    pub(super) fn new(reader: Reader) -> Self {
        let root_turn = reader.root_turn.unwrap_or_default();
        Self {
            reader,
            root_turn,
            game: GameTree::with_root("", root_turn),
            kept: None,
            path: Vec::new(),
        }
    }

    /// Begins an inner node, whose children come next.
    #[inline]
    pub(super) fn open(&mut self, name: &str) -> Result<(), ReadError> {
        self.enter(self.path.len(), name)?;
        self.path.try_reserve(1)?;
        self.path.push(Choice::NONE);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, name: &str, value: V) -> Result<(), ReadError> {
        let depth = self.path.len();
        self.allow(depth + 1)?;
        if self.is_kept(depth) {
            self.keep(depth, name, value.clone())?;
        }
        self.offer(Score::of_leaf(value), None);
        Ok(())
    }

    /// Ends the latest open node, which has had a child.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        let best = self.path.pop().and_then(Choice::best);
        self.complete(best.expect("the node has a child").0.one_move_earlier());
    }

    /// The solved tree, once the root has ended.
    pub(super) fn finish(self) -> GameTree<V> {
        GameTree {
            is_solved: true,
            ..self.game
        }
    }

    #[inline]
    fn is_kept(&self, depth: usize) -> bool {
        depth <= self.reader.keep_depth
    }

    #[inline]
    fn allow(&self, nodes: usize) -> Result<(), ReadError> {
        if nodes > self.reader.node_limit {
            return Err(ReadError::TooManyNodes(self.reader.node_limit));
        }
        Ok(())
    }

    /// Notes that a node begins at `depth`, and stores it if it is to be kept.
    #[inline]
    fn enter(&mut self, depth: usize, name: &str) -> Result<(), ReadError> {
        self.allow(depth + 1)?;
        if self.is_kept(depth) {
            self.kept = Some(self.keep(depth, name, V::default())?);
        }
        Ok(())
    }

    #[inline(always)]
    fn keep(&mut self, depth: usize, name: &str, value: V) -> Result<NodeId, ReadError> {
        self.allow(self.kept.map_or(0, |_| self.game.nodes.len()) + 1)?;
        let label = Label::try_new(name, None)?;
        let node = GameNode::new(label, value, self.root_turn.after(depth));
        self.game.nodes.try_reserve(1)?;
        Ok(self.game.place(self.kept, node))
    }

    /// Notes that the node at `depth` has ended, and returns its id if it is kept.
    #[inline]
    fn leave(&mut self, depth: usize) -> Option<NodeId> {
        let id = self.kept.filter(|_| self.is_kept(depth))?;
        self.kept = self.game.nodes.parent(id);
        Some(id)
    }

    /// Gives the node that has just ended its score, and offers it to its parent.
    #[inline(always)]
    fn complete(&mut self, score: Score<V>) {
        let id = self.leave(self.path.len());
        if let Some(id) = id {
            self.game.nodes[id].set_score(score.clone());
        }
        self.offer(score, id);
    }

    #[inline(always)]
    fn offer(&mut self, score: Score<V>, id: Option<NodeId>) {
        if let Some((choice, above)) = self.path.split_last_mut()
            && let Some(Some(beaten)) = choice.offer(self.root_turn.after(above.len()), score, id)
            && self.reader.best_line_only
        {
            let removed = self.game.nodes.remove_children(beaten);
            removed.expect("the node is kept");
        }
    }
}
