//! The last ply of a batched search. Most nodes are here, and all their children are leaves, so
//! they need neither the table nor a frame.

use super::child::Glance;
use super::ply::{Node, Ply};
use super::task::Stop;
use super::window::{Best, Reply, Window};
use super::{Frame, Search};
use crate::game::Game;
use crate::game::solver::SolveError;

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    /// Searches a child of `frame` that is one move from the horizon, with a null `window`.
    #[inline(never)]
    pub(super) fn search_frontier(
        &mut self,
        frame: &Frame<'_, G>,
        node: &Node<G>,
        window: Window,
        ply: &mut Ply<G>,
    ) -> Option<Reply> {
        self.count_node(frame)?;
        let (game, mut best) = (&node.game, Best::new(window));
        if self.is_wide {
            self.try_many(frame, game, &mut best, ply)?;
        } else {
            self.try_leaves(frame, game, game.candidates(), &mut best)?;
        }
        if best.has_no_move() {
            return self.unwind(Stop::Failed(SolveError::NoMoves));
        }
        self.proofs += u64::from(best.reply.proves(window));
        Some(best.reply)
    }

    /// Of many moves, the killer goes first. Ranking a move can cost as much as playing it, so the
    /// others go by priority only where their own order has been wasting work.
    #[inline(never)]
    fn try_many(
        &mut self,
        frame: &Frame<'_, G>,
        game: &G,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<()> {
        let killer =
            ply.picker.killers[0].filter(|&killer| game.candidates().any(|other| other == killer));
        if self
            .try_leaves(frame, game, killer.into_iter(), best)?
            .is_some()
        {
            return Some(());
        }
        let others = game.candidates().filter(|&other| Some(other) != killer);
        let cutter = if ply.ranking_pays() {
            self.try_leaves(frame, game, ply.picker.by_priority(game, others), best)?
        } else {
            let mut tried = 0;
            let cutter = self.try_leaves(frame, game, others.inspect(|_| tried += 1), best)?;
            ply.note_waste(cutter.map_or(0, |_| tried - 1));
            cutter
        };
        ply.picker.killers[0] = cutter.or(ply.picker.killers[0]);
        Some(())
    }

    /// Takes `moves` into `best` until one cuts off, and gives that one.
    #[inline(always)]
    fn try_leaves(
        &mut self,
        frame: &Frame<'_, G>,
        game: &G,
        moves: impl Iterator<Item = G::Move>,
        best: &mut Best,
    ) -> Option<Option<G::Move>> {
        let window = Window::at_least(best.window.beta);
        let siblings = self
            .siblings(frame, frame.goal.ply + 2)
            .batched_at_horizon();
        for candidate in moves {
            let leaf = game.after(candidate);
            let flips = leaf.turn() != game.turn();
            if let Glance::Settled(reply) = self.glance(frame, &leaf, flips, window, siblings)?
                && best.take::<LIMITED>(reply, 0)
            {
                return Some(Some(candidate));
            }
        }
        Some(None)
    }
}
