//! The forward pass: a breadth-first walk that numbers the positions and lists their moves.

use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::AtomicBool;

use super::Tablebase;
use super::budget::Budget;
use super::propagate::{Edge, Exit, Graph};
use crate::game::Game;
use crate::game::solver::SolveError;
use crate::game::solver::score::{Fate, outcome};
use crate::game::solver::table::Tag;
use crate::game::solver::tuning::EXPANSION_BATCH;

/// Adds positions to a tablebase. One that is dropped unfinished leaves the tablebase as it was.
pub(crate) struct Analysis<'a, G: Game> {
    tablebase: &'a mut Tablebase,
    hashed: &'a AtomicBool,
    budget: Budget,
    graph: Graph,
    /// The positions that have a number and wait to be expanded, in order.
    frontier: Vec<G>,
    /// The moves of a batch of positions.
    children: Vec<Child<G::Move>>,
}

/// A position that is only looked up. One that turns out to be new is played again.
struct Child<M> {
    chosen: M,
    tag: Option<Tag>,
    /// Whether the turn passed to the other player.
    flips: bool,
}

impl<'a, G: Game> Analysis<'a, G> {
    pub(crate) fn new(tablebase: &'a mut Tablebase, hashed: &'a AtomicBool) -> Self {
        Self {
            budget: Budget::new(tablebase.limit, tablebase.bytes()),
            tablebase,
            hashed,
            graph: Graph::default(),
            frontier: Vec::new(),
            children: Vec::new(),
        }
    }

    /// The fate of an unfinished `game` that is not in the tablebase. Now and then it tells
    /// `go_on` how many positions it is about to expand and how many it has found, and gives `None`
    /// if that says no.
    pub(crate) fn run(
        &mut self,
        game: &G,
        mut go_on: impl FnMut(u64, u64) -> bool,
    ) -> Result<Option<Fate>, SolveError> {
        let root = self.tablebase.len();
        self.add(game.clone(), Tag::of(game, self.hashed))?;
        let mut layer = Vec::new();
        while !self.frontier.is_empty() {
            mem::swap(&mut layer, &mut self.frontier);
            for batch in layer.chunks(EXPANSION_BATCH) {
                if !go_on(
                    batch.len() as u64,
                    (self.tablebase.index.len() - root) as u64,
                ) {
                    return Ok(None);
                }
                self.expand(batch)?;
            }
            layer.clear();
        }
        self.budget.release(layer);
        self.budget.release(mem::take(&mut self.frontier));
        mem::take(&mut self.graph).settle(&mut self.tablebase.fates, &mut self.budget)?;
        Ok(Some(self.tablebase.fates[root]))
    }

    /// Numbers a new position, and has it wait its turn.
    #[inline]
    fn add(&mut self, game: G, tag: Option<Tag>) -> Result<u32, SolveError> {
        self.budget.reserve(&mut self.frontier, 1)?;
        self.frontier.push(game);
        self.tablebase.index.add(tag, &mut self.budget)
    }

    /// Plays all the moves first, so that the children's slots are fetched side by side.
    fn expand(&mut self, batch: &[G]) -> Result<(), SolveError> {
        let (mut children, mut ends) = (mem::take(&mut self.children), [0; EXPANSION_BATCH + 1]);
        for (game, end) in batch.iter().zip(&mut ends[1..]) {
            for chosen in game.moves() {
                let child = game.after(chosen);
                let (tag, flips) = (Tag::of(&child, self.hashed), child.turn() != game.turn());
                tag.inspect(|&tag| self.tablebase.index.prefetch(tag));
                children.push(Child { chosen, tag, flips });
            }
            *end = children.len();
        }
        // An edge holds a position's number in 31 bits, and edges are counted in 32.
        if self.tablebase.index.len().max(self.graph.edges.len() / 2) + children.len() >= 1 << 31 {
            return Err(self.budget.exceeded());
        }
        self.budget.reserve(&mut self.graph.edges, children.len())?;
        self.budget.reserve(&mut self.graph.degrees, batch.len())?;
        self.budget.reserve(&mut self.graph.exits, batch.len())?;
        for (game, ends) in batch.iter().zip(ends.windows(2)) {
            self.link(game, &children[ends[0]..ends[1]])?;
        }
        children.clear();
        self.children = children;
        Ok(())
    }

    /// Adds the next position's moves to the graph.
    fn link(&mut self, game: &G, children: &[Child<G::Move>]) -> Result<(), SolveError> {
        if children.is_empty() {
            return Err(SolveError::NoMoves);
        }
        let (settled, edges_before) = (self.tablebase.len() as u32, self.graph.edges.len());
        let mut exit: Option<Fate> = None;
        let mut offer = |fate: Fate| {
            exit = exit
                .into_iter()
                .chain([fate])
                .max_by_key(|fate| fate.merit())
        };
        for &Child { chosen, tag, flips } in children {
            let number = match tag.and_then(|tag| self.tablebase.index.find(tag)) {
                Some(number) => number,
                None => {
                    let child = game.after(chosen);
                    if let Some(value) = outcome(&child)? {
                        offer(Fate { value, distance: 0 }.passed_back(flips));
                        continue;
                    }
                    self.add(child, tag)?
                }
            };
            match number.checked_sub(settled) {
                Some(position) => self.graph.edges.push(Edge::new(position, flips)),
                None => offer(self.tablebase.fates[number as usize].passed_back(flips)),
            }
        }
        let Graph {
            edges,
            degrees,
            exits,
        } = &mut self.graph;
        let position = degrees.len() as u32;
        degrees.push((edges.len() - edges_before) as u32);
        exits.extend(exit.map(|fate| Exit { position, fate }));
        Ok(())
    }
}

impl<G: Game> Drop for Analysis<'_, G> {
    fn drop(&mut self) {
        let settled = self.tablebase.len();
        if settled == 0 {
            self.tablebase.clear();
        } else if settled < self.tablebase.index.len() {
            self.tablebase.index.truncate(settled);
        }
    }
}
