//! What one thread keeps between positions: a [`Ply`] for each move of the line that it searches.

use alloc::vec::Vec;
use core::iter;
use core::ops::ControlFlow;

use super::order::{Experience, Picker};
use crate::game::Game;
use crate::game::solver::score::Bounds;
use crate::game::solver::table::Tag;
use crate::game::solver::tuning::{COSTLY_NODES, FEW_MOVES, WASTE_SAMPLING, WASTED_MOVES};

/// How many moves ahead an exact search may look. That needs less than 2 MiB of stack.
pub const MAX_DEPTH: usize = 1000;

/// Whether an unfinished game has more than a few moves.
pub(crate) fn is_wide<G: Game>(game: &G) -> bool {
    game.moves().nth(FEW_MOVES).is_some()
}

/// One thread's buffers, and what it has learnt about ordering moves.
pub(crate) struct Workspace<G: Game> {
    pub(super) plies: Vec<Ply<G>>,
    pub(super) experience: Experience<G::Move>,
}

impl<G: Game> Workspace<G> {
    /// Room for a search of up to `depth` moves.
    pub(crate) fn new(depth: usize) -> Self {
        Self {
            plies: iter::repeat_with(Ply::new).take(depth).collect(),
            experience: Experience::new(),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.experience = Experience::new();
        for ply in &mut self.plies {
            ply.picker.killers = [None; 2];
        }
    }
}

/// A position that waits to be searched.
pub(super) struct Node<G> {
    pub(super) game: G,
    pub(super) tag: Option<Tag>,
    /// As the parent sees them.
    pub(super) bounds: Bounds,
    /// Its move's place among the parent's candidates.
    pub(super) place: u32,
    /// Whether the turn passed to the other player.
    pub(super) flips: bool,
}

pub(super) struct Ply<G: Game> {
    pub(super) children: Vec<Node<G>>,
    /// The children that are still open, and then again those that were put off.
    order: Vec<Rank>,
    /// A running mean of the work that a position at this ply has taken, times [`Self::SAMPLES`].
    recent_work: u64,
    /// The same for the unranked moves that failed before a cutoff on the frontier, times
    /// [`Self::WASTE_SAMPLES`].
    recent_waste: u64,
    /// How many positions on the frontier have needed more than their killer move.
    unordered: u64,
    pub(super) picker: Picker<G::Move>,
    /// The principal variation from this ply on, as places among the candidates.
    pub(super) line: Vec<u32>,
}

/// A priority and an index, packed so that the one to search first is the least.
pub(super) type Rank = i64;

#[inline(always)]
pub(super) fn rank(priority: i32, index: usize) -> Rank {
    Rank::from(!priority) << 32 | index as Rank
}

/// The index in the rank that comes on `turn`, of the first `count`. The turns must be asked for in
/// order.
///
/// Most positions need only their first move, so moves are picked out one by one, which takes no
/// branch. If there are many, the rest are sorted once the first has failed.
#[inline]
pub(super) fn pick(ranks: &mut [Rank], turn: usize, count: usize) -> Option<usize> {
    if let Some(unordered @ [_, _, ..]) = ranks.get_mut(turn..count) {
        if turn == 0 || count <= FEW_MOVES {
            let mut first = unordered[0];
            for other in &mut unordered[1..] {
                (first, *other) = (first.min(*other), first.max(*other));
            }
            unordered[0] = first;
        } else if turn == 1 {
            unordered.sort_unstable();
        }
    }
    Some(*ranks.get(turn)? as u32 as usize)
}

impl<G: Game> Ply<G> {
    /// About how many positions the running means cover.
    const SAMPLES: u64 = 8;
    const WASTE_SAMPLES: u64 = 64;

    fn new() -> Self {
        Self {
            children: Vec::new(),
            order: Vec::new(),
            recent_work: COSTLY_NODES * Self::SAMPLES * 4,
            recent_waste: 0,
            unordered: 0,
            picker: Picker::new(),
            line: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.children.clear();
        self.order.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, child: Node<G>, priority: i32) {
        self.order.push(rank(priority, self.children.len()));
        self.children.push(child);
    }

    /// How many turns there are.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// Drops the children that `judge` calls settled, unless it breaks off.
    #[inline(always)]
    pub(super) fn sift(&mut self, mut judge: impl FnMut(&Node<G>) -> ControlFlow<(), bool>) {
        let mut kept = 0;
        for (index, child) in self.children.iter().enumerate() {
            self.order[kept] = self.order[index];
            let ControlFlow::Continue(settled) = judge(child) else {
                return;
            };
            kept += usize::from(!settled);
        }
        self.order.truncate(kept);
    }

    /// The child to search on `turn`, of `count` children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pick(&mut self, turn: usize, count: usize) -> Option<&Node<G>> {
        Some(&self.children[pick(&mut self.order, turn, count)?])
    }

    /// Gives the child of `turn` another turn, after all the others.
    pub(super) fn put_off(&mut self, turn: usize) {
        self.order.push(self.order[turn]);
    }

    /// Makes the principal variation the move at `place`, and then `rest`.
    pub(super) fn set_line(&mut self, place: u32, rest: &[u32]) {
        self.line.clear();
        self.line.push(place);
        self.line.extend_from_slice(rest);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_work(&mut self, work: u64) {
        self.recent_work += work;
        self.recent_work -= self.recent_work / Self::SAMPLES;
    }

    #[inline(always)]
    pub(super) fn note_waste(&mut self, moves: u64) {
        self.recent_waste += moves;
        self.recent_waste -= self.recent_waste.div_ceil(Self::WASTE_SAMPLES);
    }

    /// Whether to rank the moves of the next position on the frontier. Now and then it says no, to
    /// keep the measure of waste fresh.
    #[inline(always)]
    pub(super) fn ranking_pays(&mut self) -> bool {
        self.unordered += 1;
        self.recent_waste >= WASTED_MOVES * Self::WASTE_SAMPLES
            && !self.unordered.is_multiple_of(WASTE_SAMPLING)
    }

    /// Whether the next position at this ply is likely to take [`COSTLY_NODES`].
    #[inline(always)]
    pub(super) fn is_costly(&self) -> bool {
        self.recent_work >= COSTLY_NODES * Self::SAMPLES
    }
}
