//! What a search keeps for each ply: the children that wait there, in order.

use alloc::vec::Vec;
use core::iter;
use core::ops::ControlFlow;

use crate::game::Game;
use crate::game::solver::search::memory::COSTLY;
use crate::game::solver::search::question::Best;
use crate::game::solver::table::Tag;

/// How many moves ahead an exact search may look. That needs less than 2 MiB of stack.
pub const MAX_DEPTH: usize = 1000;

/// Up to this many moves count as few.
const FEW: usize = 8;

/// Whether an unfinished game has more than a few moves.
pub(crate) fn is_wide<G: Game>(game: &G) -> bool {
    game.moves().nth(FEW).is_some()
}

/// A position that waits to be searched.
pub(crate) struct Node<G> {
    pub(crate) game: G,
    pub(crate) tag: Option<Tag>,
    /// Its move's place among the parent's candidates.
    pub(crate) place: u32,
    /// Whether the turn passed to the other player.
    pub(crate) flips: bool,
}

pub(crate) struct Level<G: Game> {
    children: Vec<Node<G>>,
    /// The children that are still open, and then again those that were put off.
    order: Vec<Rank>,
    /// The last move that settled a position at this ply.
    pub(crate) killer: Option<G::Move>,
    /// A running mean of the work that a position at this ply has taken, times [`Self::SPAN`].
    recent_work: u64,
}

/// Room for a search of any allowed depth.
pub(crate) fn levels<G: Game>() -> Vec<Level<G>> {
    let level = || Level {
        children: Vec::new(),
        order: Vec::new(),
        killer: None,
        recent_work: COSTLY * Level::<G>::SPAN * 4,
    };
    iter::repeat_with(level).take(MAX_DEPTH).collect()
}

/// A child's priority and index, packed so that the one to search first is the least.
type Rank = i64;

impl<G: Game> Level<G> {
    /// About how many positions the running mean covers.
    const SPAN: u64 = 8;

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.children.clear();
        self.order.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, child: Node<G>, priority: i32) {
        let index = self.children.len() as Rank;
        self.order.push(Rank::from(!priority) << 32 | index);
        self.children.push(child);
    }

    /// How many turns there are.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    /// Drops the children that `judge` calls settled, unless it breaks off.
    #[inline(always)]
    pub(crate) fn sift(&mut self, mut judge: impl FnMut(&Node<G>) -> ControlFlow<(), bool>) {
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

    /// The child to search on `turn`, of `count` children. The turns must be asked for in order.
    ///
    /// Most positions need only their first move, so moves are picked out one by one, which takes
    /// no branch. If there are many, the rest are sorted once the first has failed.
    #[inline]
    pub(crate) fn pick(&mut self, turn: usize, count: usize) -> Option<&Node<G>> {
        if let Some(unordered @ [_, _, ..]) = self.order.get_mut(turn..count) {
            if turn == 0 || count <= FEW {
                let mut first = unordered[0];
                for other in &mut unordered[1..] {
                    (first, *other) = (first.min(*other), first.max(*other));
                }
                unordered[0] = first;
            } else if turn == 1 {
                unordered.sort_unstable();
            }
        }
        Some(&self.children[*self.order.get(turn)? as u32 as usize])
    }

    /// Gives the child of `turn` another turn, after all the others.
    pub(crate) fn put_off(&mut self, turn: usize) {
        self.order.push(self.order[turn]);
    }

    #[inline(never)]
    pub(crate) fn note_killer(&mut self, game: &G, best: &Best) {
        self.killer = best.candidate(game);
    }

    #[inline(always)]
    pub(crate) fn note_work(&mut self, work: u64) {
        self.recent_work += work;
        self.recent_work -= self.recent_work / Self::SPAN;
    }

    /// Whether the next position at this ply is likely to be [`COSTLY`].
    #[inline(always)]
    pub(crate) fn is_costly(&self) -> bool {
        self.recent_work >= COSTLY * Self::SPAN
    }
}
