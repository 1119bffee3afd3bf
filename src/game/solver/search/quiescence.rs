//! The quiescence search: beyond the horizon, noisy moves are followed until the position is quiet.
//!
//! The player to move may also *stand pat*, which is to take the heuristic's guess.

use super::child::Glance;
use super::task::Mode;
use super::window::{Best, Reply, Window};
use super::{Frame, Search};
use crate::game::Game;
use crate::game::solver::score::{Bounds, Score, facing};
use crate::game::solver::tuning::QUIESCENCE_PLIES;

/// An unfinished game at or beyond the horizon, from the side of its player to move.
struct Leaf<'a, G> {
    game: &'a G,
    bounds: Bounds,
    /// The score for standing pat.
    pat: Score,
    ply: u32,
}

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    /// The reply for an unfinished `game` just past the last move of `frame`'s line.
    #[inline(always)]
    pub(super) fn at_horizon(
        &mut self,
        frame: &Frame<'_, G>,
        game: &G,
        bounds: Bounds,
        window: Window,
        ply: u32,
    ) -> Option<Reply> {
        if self.mode == Mode::Mate {
            return Some(Reply::guess(bounds.span(0).clamp(0)));
        }
        let pat = bounds.guess(game);
        self.stand_pat_or_go_on(
            frame,
            Leaf {
                game,
                bounds,
                pat,
                ply,
            },
            window,
        )
    }

    #[inline(always)]
    fn stand_pat_or_go_on(
        &mut self,
        frame: &Frame<'_, G>,
        leaf: Leaf<'_, G>,
        window: Window,
    ) -> Option<Reply> {
        let (first, horizon) = (
            self.noisy.len(),
            frame.goal.ply + u32::from(frame.goal.depth),
        );
        if leaf.pat < window.beta && leaf.ply < horizon + QUIESCENCE_PLIES {
            for noisy in leaf.game.noisy_moves() {
                self.noisy.push((leaf.game.priority(noisy), noisy));
            }
        }
        if self.noisy.len() == first {
            return Some(Reply::guess(leaf.pat));
        }
        let reply = self.quiesce(frame, leaf, window, first);
        self.noisy.truncate(first);
        reply
    }

    /// Searches the leaf's moves, which wait in `self.noisy` from `first` on.
    #[inline(never)]
    fn quiesce(
        &mut self,
        frame: &Frame<'_, G>,
        leaf: Leaf<'_, G>,
        window: Window,
        first: usize,
    ) -> Option<Reply> {
        self.count_node(frame)?;
        self.experience.has_noisy_moves = true;
        self.noisy[first..].sort_by_key(|&(priority, _)| !priority);
        let siblings = self.siblings(frame, leaf.ply + 1);
        let mut best = Best::new(window);
        best.take::<true>(Reply::guess(leaf.pat), 0);
        for turn in first..self.noisy.len() {
            let game = &leaf.game.after(self.noisy[turn].1);
            let flips = game.turn() != leaf.game.turn();
            let reply = match self.consult_rules(game, flips, best.window, siblings)? {
                Glance::Settled(reply) => reply,
                Glance::Open(bounds) => {
                    let (bounds, ply) = (bounds.facing(flips), siblings.ply);
                    let pat = bounds.guess(game);
                    self.experience.note_gain(facing(pat, flips) - leaf.pat);
                    let child = Leaf {
                        game,
                        bounds,
                        pat,
                        ply,
                    };
                    (self.stand_pat_or_go_on(frame, child, best.window.facing(flips))?)
                        .facing(flips)
                }
            };
            best.take::<true>(reply, 0);
            if best.is_cut_off() {
                break;
            }
        }
        Some(best.reply.within(self.span(leaf.bounds, leaf.ply)))
    }
}
