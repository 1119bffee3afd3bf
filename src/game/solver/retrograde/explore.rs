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

/// Adds positions to a tablebase. One that is dropped unfinished leaves the tablebase as it was.
pub(crate) struct Analysis<'a, G> {
    tablebase: &'a mut Tablebase,
    hashed: &'a AtomicBool,
    budget: Budget,
    graph: Graph,
    /// The positions that have a number and wait to be expanded, in order.
    frontier: Vec<G>,
    /// One position's unfinished children, with their tags and whether the turn passes.
    children: Vec<(G, Option<Tag>, bool)>,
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

    /// The fate of an unfinished `game` that is not in the tablebase. Before each position it asks
    /// `go_on`, with the number found so far, and gives `None` if that says no.
    pub(crate) fn run(
        &mut self,
        game: &G,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<Fate>, SolveError> {
        let root = self.tablebase.len();
        self.reserve(1)?;
        self.tablebase.index.number(Tag::of(game, self.hashed));
        self.frontier.push(game.clone());
        let mut layer = Vec::new();
        while !self.frontier.is_empty() {
            mem::swap(&mut layer, &mut self.frontier);
            for game in layer.drain(..) {
                if !go_on((self.tablebase.index.len() - root) as u64) {
                    return Ok(None);
                }
                self.expand(&game)?;
            }
        }
        self.budget.release(layer);
        self.budget.release(mem::take(&mut self.frontier));
        mem::take(&mut self.graph).settle(&mut self.tablebase.fates, &mut self.budget)?;
        Ok(Some(self.tablebase.fates[root]))
    }

    /// Makes room for a position with this many children.
    #[inline]
    fn reserve(&mut self, children: usize) -> Result<(), SolveError> {
        // An edge holds a position's number in 31 bits, and edges are counted in 32.
        if self.tablebase.index.len().max(self.graph.edges.len() / 2) + children >= 1 << 31 {
            return Err(self.budget.exceeded());
        }
        self.tablebase.index.reserve(children, &mut self.budget)?;
        self.budget.reserve(&mut self.frontier, children)?;
        self.budget.reserve(&mut self.graph.edges, children)?;
        self.budget.reserve(&mut self.graph.degrees, 1)?;
        self.budget.reserve(&mut self.graph.exits, 1)
    }

    fn expand(&mut self, game: &G) -> Result<(), SolveError> {
        let mut exit: Option<Fate> = None;
        let mut offer = |fate: Fate| {
            exit = Some(
                exit.filter(|best| best.merit() >= fate.merit())
                    .unwrap_or(fate),
            );
        };
        // All the children are played first, so that their slots are fetched side by side.
        for legal in game.moves() {
            let child = game.after(legal);
            let flips = child.turn() != game.turn();
            if let Some(value) = outcome(&child)? {
                offer(Fate { value, distance: 0 }.passed_back(flips));
                continue;
            }
            let tag = Tag::of(&child, self.hashed);
            tag.inspect(|&tag| self.tablebase.index.prefetch(tag));
            self.children.push((child, tag, flips));
        }
        self.reserve(self.children.len())?;

        let (Tablebase { index, fates, .. }, graph) = (&mut *self.tablebase, &mut self.graph);
        let edges_before = graph.edges.len();
        for (child, tag, flips) in self.children.drain(..) {
            let (number, is_new) = index.number(tag);
            if is_new {
                self.frontier.push(child);
            }
            match fates.get(number as usize) {
                Some(settled) => offer(settled.passed_back(flips)),
                None => graph
                    .edges
                    .push(Edge::new(number - fates.len() as u32, flips)),
            }
        }
        let (position, degree) = (graph.degrees.len() as u32, graph.edges.len() - edges_before);
        if degree == 0 && exit.is_none() {
            return Err(SolveError::NoMoves);
        }
        graph.degrees.push(degree as u32);
        graph.exits.extend(exit.map(|fate| Exit { position, fate }));
        Ok(())
    }
}

impl<G> Drop for Analysis<'_, G> {
    fn drop(&mut self) {
        let settled = self.tablebase.len();
        if settled == 0 {
            self.tablebase.clear();
        } else if settled < self.tablebase.index.len() {
            self.tablebase.index.truncate(settled);
        }
    }
}
