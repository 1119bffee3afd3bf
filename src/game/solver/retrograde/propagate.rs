//! The backward pass: results spread from the ends of the game to the positions that lead there.
//!
//! A position is won as soon as one move is known to win, and lost once all are known to lose. The
//! largest margin spreads first, so the first winning move is the best and the last losing move the
//! least bad. Within a margin the spread is breadth-first, which gives the quickest win and the
//! slowest loss. What no result reaches is a draw.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::budget::Budget;
use crate::game::solver::score::Fate;
use crate::game::solver::{SolveError, prefetch};

/// One end of a move, and whether the move passes the turn.
#[derive(Clone, Copy)]
pub(super) struct Edge(u32);

impl Edge {
    #[inline]
    pub(super) fn new(position: u32, flips: bool) -> Self {
        Self(position << 1 | u32::from(flips))
    }

    fn position(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn flips(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The best of a position's moves that end the game or lead to a position settled before.
pub(super) struct Exit {
    pub(super) position: u32,
    pub(super) fate: Fate,
}

/// The unsettled positions, numbered from zero.
#[derive(Default)]
pub(super) struct Graph {
    /// The moves between them, position by position.
    pub(super) edges: Vec<Edge>,
    /// How many of those each position has.
    pub(super) degrees: Vec<u32>,
    pub(super) exits: Vec<Exit>,
}

impl Graph {
    /// Appends each position's fate to `fates`, or on an error none.
    pub(super) fn settle(
        mut self,
        fates: &mut Vec<Fate>,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let (starts, parents) = self.reversed(budget)?;
        budget.release(self.edges);
        let (first, len) = (fates.len(), self.degrees.len());
        let mut settled = Vec::new();
        budget.reserve(&mut settled, len)?;
        budget.reserve(fates, len)?;
        fates.resize(first + len, Fate::default());
        let mut spread = Spread {
            fates: &mut fates[first..],
            open: self.degrees,
            settled,
        };

        for exit in &self.exits {
            spread.open[exit.position as usize] += 1;
        }
        self.exits.retain(|exit| exit.fate.value != 0);
        self.exits
            .sort_unstable_by_key(|exit| (Reverse(exit.fate.value.abs()), exit.fate.distance));
        let mut next = 0;
        for margin in self
            .exits
            .chunk_by(|a, b| a.fate.value.abs() == b.fate.value.abs())
        {
            let mut exits = margin.iter().peekable();
            loop {
                let child = spread
                    .settled
                    .get(next)
                    .map(|&at| (at as usize, spread.fates[at as usize]));
                let is_due = |exit: &&Exit| {
                    child.is_none_or(|(_, fate)| exit.fate.distance <= fate.distance + 1)
                };
                if let Some(exit) = exits.next_if(is_due) {
                    spread.learn(exit.position as usize, exit.fate);
                } else if let Some((at, fate)) = child {
                    if let Some(&[soon, .., later]) = spread.settled.get(next + 4..next + 10) {
                        prefetch(&parents, starts[soon as usize] as usize);
                        prefetch(&starts, later as usize);
                        prefetch(spread.fates, later as usize);
                    }
                    for parent in &parents[starts[at] as usize..starts[at + 1] as usize] {
                        spread.learn(parent.position(), fate.passed_back(parent.flips()));
                    }
                    next += 1;
                } else {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The moves into each position, by a counting sort: where each one's run starts, and the runs.
    fn reversed(&self, budget: &mut Budget) -> Result<(Vec<u32>, Vec<Edge>), SolveError> {
        let mut starts = budget.filled(0, self.degrees.len() + 1)?;
        for edge in &self.edges {
            starts[edge.position()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each run is filled from its end, which leaves its start behind.
        let mut parents = budget.filled(Edge(0), self.edges.len())?;
        let mut edges = self.edges.iter();
        for (parent, &degree) in (0..).zip(&self.degrees) {
            for edge in edges.by_ref().take(degree as usize) {
                let start = &mut starts[edge.position()];
                *start -= 1;
                parents[*start as usize] = Edge::new(parent, edge.flips());
            }
        }
        Ok((starts, parents))
    }
}

struct Spread<'a> {
    fates: &'a mut [Fate],
    /// For each position, how many moves are not known to lose. Zero once it is settled.
    open: Vec<u32>,
    /// The positions in the order in which they were settled.
    settled: Vec<u32>,
}

impl Spread<'_> {
    /// Takes in that one of a position's moves has this `fate`, which is no draw.
    #[inline]
    fn learn(&mut self, position: usize, fate: Fate) {
        let open = &mut self.open[position];
        if *open == 0 {
            return;
        }
        *open = if fate.value > 0 { 0 } else { *open - 1 };
        if *open == 0 {
            self.fates[position] = fate;
            self.settled.push(position as u32);
        }
    }
}
