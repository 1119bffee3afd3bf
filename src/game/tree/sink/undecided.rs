//! Solving as the nodes arrive, when an object may say whose turn it is after its children.
//!
//! Writers that sort their keys put `"turn"` after `"children"`, and it decides who moves at every
//! node below. So inside an object each node is scored twice: for the maximiser being due to move
//! there, and for the minimiser. When the outermost object ends, one of the two is right.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::Sink;
use crate::NodeId;
use crate::game::format::{Place, ReadError, Reader};
use crate::game::tree::minimax::{Score, back_up};
use crate::game::tree::node::Label;
use crate::game::{ChanceError, GameTree, Turn, Value};
use crate::tree::Event;

/// What the text has said of a node by its end, apart from its name and its children.
#[derive(Default)]
pub(in crate::game::tree) struct Facts<V> {
    /// Where the node starts.
    pub(in crate::game::tree) place: Place,
    /// It is given if the node has no children, and not otherwise.
    pub(in crate::game::tree) value: Option<V>,
    pub(in crate::game::tree) turn: Option<Turn>,
    pub(in crate::game::tree) is_chance: bool,
    pub(in crate::game::tree) probability: Option<V>,
}

/// A chance node with no mean. That may depend on whose turn it is, so it is not yet an error.
type Failure = Box<(Place, ChanceError)>;

/// A node's score, indexed by the [`Turn`] that it has unless it states another.
type Scores<V> = [Result<Score<V>, Failure>; 2];

/// A node that has ended, and whose parent has not.
struct Child<V> {
    scores: Scores<V>,
    probability: Option<V>,
}

/// An open object, or an open list inside one.
struct Frame {
    first_child: usize,
    note: usize,
}

/// What a kept node still needs once the turns are known.
#[derive(Clone, Copy, Default)]
struct Note {
    turn: Option<Turn>,
    /// Whether its children were not kept.
    is_cut: bool,
}

/// A [`Sink`] that also takes objects. It holds the scores of the children of each open one.
pub(in crate::game::tree) struct NestedSink<V> {
    /// Takes the lists that no object encloses, and each outermost object as a whole.
    outer: Sink<V>,
    path: Vec<Frame>,
    children: Vec<Child<V>>,
    /// One for each kept node of the outermost open object, in pre-order.
    notes: Vec<Note>,
    /// The scores of those that are cut.
    cut_scores: Vec<Scores<V>>,
    /// Whether their turns alternate, in which case they were stored with the right scores.
    alternates: bool,
}

impl<V: Value> NestedSink<V> {
    pub(in crate::game::tree) fn new(reader: Reader) -> Self {
        Self {
            outer: Sink::new(reader),
            path: Vec::new(),
            children: Vec::new(),
            notes: Vec::new(),
            cut_scores: Vec::new(),
            alternates: true,
        }
    }

    /// The depth of the next node.
    #[inline]
    pub(in crate::game::tree) fn depth(&self) -> usize {
        self.outer.path.len() + self.path.len()
    }

    #[inline]
    pub(in crate::game::tree) fn open_list(&mut self) -> Result<(), ReadError> {
        if self.path.is_empty() {
            self.outer.open("")
        } else {
            self.open_object()
        }
    }

    #[inline]
    pub(in crate::game::tree) fn open_object(&mut self) -> Result<(), ReadError> {
        let (depth, first_child, note) = (self.depth(), self.children.len(), self.notes.len());
        self.outer.enter(depth, "")?;
        if self.outer.is_kept(depth) {
            push(&mut self.notes, Note::default())?;
        }
        push(&mut self.path, Frame { first_child, note })
    }

    /// Whether the latest open node is kept.
    #[inline]
    pub(in crate::game::tree) fn wants_name(&self) -> bool {
        self.outer.is_kept(self.depth() - 1)
    }

    /// Names the latest open node.
    #[inline]
    pub(in crate::game::tree) fn name(&mut self, name: &str) -> Result<(), ReadError> {
        if let Some(id) = self.outer.kept.filter(|_| self.wants_name()) {
            self.outer.game.nodes[id].label = Label::try_new(name, None)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(in crate::game::tree) fn leaf(&mut self, value: V) -> Result<(), ReadError> {
        if self.path.is_empty() {
            self.outer.leaf("", value)
        } else {
            self.undecided_leaf(value)
        }
    }

    fn undecided_leaf(&mut self, value: V) -> Result<(), ReadError> {
        let depth = self.depth();
        if self.outer.is_kept(depth) {
            self.outer.keep(depth, "", value.clone())?;
            push(&mut self.notes, Note::default())?;
        }
        self.add_child(leaf_scores(value), None)
    }

    /// Ends the latest open node.
    #[inline]
    pub(in crate::game::tree) fn close(&mut self, facts: Facts<V>) -> Result<(), ReadError> {
        if let Some(frame) = self.path.pop() {
            return self.close_undecided(&frame, facts);
        }
        if let Some(value) = facts.value {
            self.outer.path.pop();
            self.outer.complete(Score::of_leaf(value));
        } else {
            self.outer.close();
        }
        Ok(())
    }

    pub(in crate::game::tree) fn finish(self) -> GameTree<V> {
        self.outer.finish()
    }

    fn close_undecided(&mut self, frame: &Frame, mut facts: Facts<V>) -> Result<(), ReadError> {
        let (depth, children) = (self.depth(), &self.children[frame.first_child..]);
        let is_cut = !children.is_empty() && depth == self.outer.reader.keep_depth;
        let scores = match facts.value.take() {
            Some(value) => leaf_scores(value),
            None => [
                score(&facts, Turn::Max, children),
                score(&facts, Turn::Min, children),
            ],
        };
        self.children.truncate(frame.first_child);
        if let [Err(failure), Err(_)] = &scores {
            return Err(report(failure));
        }
        if facts.is_chance {
            let Sink { reader, game, .. } = &mut self.outer;
            game.may_have_chance = true;
            game.is_cut_from_chance |= depth >= reader.keep_depth || reader.best_line_only;
        }
        let kept = self.outer.kept.filter(|_| self.outer.is_kept(depth));
        if let Some(id) = kept {
            let turn = facts.turn;
            self.notes[frame.note] = Note { turn, is_cut };
            if is_cut {
                push(&mut self.cut_scores, scores.clone())?;
            }
            self.record(id, &facts, &scores)?;
        }
        if self.path.is_empty() {
            return self.close_outermost(kept, scores);
        }
        self.outer.leave(depth);
        self.add_child(scores, facts.probability)
    }

    #[inline(always)]
    fn add_child(&mut self, scores: Scores<V>, probability: Option<V>) -> Result<(), ReadError> {
        self.outer.allow(self.children.len() + 1)?;
        push(
            &mut self.children,
            Child {
                scores,
                probability,
            },
        )
    }

    /// Stores what is known of the kept node `id`, with the score that it has if turns alternate.
    fn record(
        &mut self,
        id: NodeId,
        facts: &Facts<V>,
        scores: &Scores<V>,
    ) -> Result<(), ReadError> {
        let node = &mut self.outer.game.nodes[id];
        node.is_chance = facts.is_chance;
        if facts.probability.is_some() {
            node.label = Label::try_new(node.name(), facts.probability.clone())?;
        }
        self.alternates &= !facts.is_chance && facts.turn.is_none_or(|turn| turn == node.turn);
        if let Ok(score) = &scores[node.turn as usize] {
            node.set_score(score.clone());
        }
        Ok(())
    }

    fn close_outermost(
        &mut self,
        kept: Option<NodeId>,
        scores: Scores<V>,
    ) -> Result<(), ReadError> {
        let due = self.outer.root_turn.after(self.depth());
        let score = scores[due as usize]
            .as_ref()
            .map_err(|failure| report(failure))?;
        if let Some(top) = kept.filter(|_| !self.alternates) {
            self.settle(top, due);
        }
        self.notes.clear();
        self.cut_scores.clear();
        self.alternates = true;
        self.outer.complete(score.clone());
        Ok(())
    }

    /// Hands the turns down from the outermost object, where `due` was to move, and solves the
    /// nodes that were kept.
    fn settle(&mut self, top: NodeId, due: Turn) {
        const CHECKED: &str = "a failure under the true turns has reached the top";

        let game = &mut self.outer.game;
        let (mut notes, mut cut_scores) = (self.notes.iter(), self.cut_scores.iter());
        let mut walker = game.nodes.walker(top);
        while let Some(event) = walker.next(&game.nodes) {
            let Event::Open(id) = event else { continue };
            let parent = game.nodes.parent(id).filter(|_| id != top);
            let due = parent.map_or(due, |parent| game[parent].next_turn());
            let note = notes.next().expect("each kept node has a note");
            let node = &mut game.nodes[id];
            node.turn = note.turn.unwrap_or(due);
            if note.is_cut {
                let scores = cut_scores.next().expect("each cut node has scores");
                node.set_score(scores[due as usize].clone().expect(CHECKED));
            }
        }
        game.solve_subtree(top).expect(CHECKED);
    }
}

#[inline]
fn leaf_scores<V: Value>(value: V) -> Scores<V> {
    [Ok(Score::of_leaf(value.clone())), Ok(Score::of_leaf(value))]
}

/// The score of an inner node where `due` is to move unless the node says otherwise.
#[inline]
fn score<V: Value>(
    facts: &Facts<V>,
    due: Turn,
    children: &[Child<V>],
) -> Result<Score<V>, Failure> {
    let turn = facts.turn.unwrap_or(due);
    let next = turn.next(facts.is_chance) as usize;
    if let Some(failure) = children
        .iter()
        .find_map(|child| child.scores[next].as_ref().err())
    {
        return Err(failure.clone());
    }
    let moves = children.iter().filter_map(|child| {
        let score = child.scores[next].as_ref().ok()?;
        Some((score.as_ref(), child.probability.as_ref()))
    });
    back_up(turn, facts.is_chance, moves).map_err(|error| Box::new((facts.place, error)))
}

fn report((place, error): &(Place, ChanceError)) -> ReadError {
    place.error(error.to_string())
}

#[inline]
fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), ReadError> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
