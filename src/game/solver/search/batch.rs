//! A null-window search that plays all of a position's moves before it searches any.
//!
//! One child whose bounds or table entry reach beta then saves the search of all the others, which
//! is known as an enhanced transposition cutoff. The table's lines are fetched meanwhile.

use core::iter;
use core::ops::ControlFlow;

use super::child::Glance;
use super::ply::{Node, Ply};
use super::window::{Best, Window};
use super::{Frame, Search};
use crate::game::Game;
use crate::game::solver::table::{NO_HINT, Tag};
use crate::game::solver::tuning::{KILLER_DEPTHS, LOOK_AHEAD_DEPTH};

/// At this depth the children are on the [frontier](super::frontier), and have no entries.
const FRONTIER_PARENT: u16 = 2;

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_batch(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        best: &mut Best,
        ply: &mut Ply<G>,
        deeper: &mut [Ply<G>],
    ) -> Option<()> {
        // The best move of the round before is tried before the others are even played. So is the
        // killer move, where ranking all the moves would cost more.
        let has_killer =
            LIMITED && KILLER_DEPTHS[usize::from(self.is_wide)].contains(&frame.goal.depth);
        let mut favourite = None;
        if LIMITED && (hint != NO_HINT || has_killer) {
            favourite = self.expand_favourite(frame, hint, best, ply)?;
            self.visit_children(frame, best, ply, deeper)?;
        }
        if best.place.is_none() {
            self.expand_others(frame, favourite, best, ply)?;
            self.visit_children(frame, best, ply, deeper)?;
            if has_killer && let Some(place) = best.place {
                note_killer(&frame.node.game, place, ply);
            }
        }
        Some(())
    }

    /// Takes the children that wait in `ply` into `best`, until one cuts off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_children(
        &mut self,
        frame: &Frame<'_, G>,
        best: &mut Best,
        ply: &mut Ply<G>,
        deeper: &mut [Ply<G>],
    ) -> Option<()> {
        let (count, window) = (ply.len(), Window::at_least(frame.goal.window.beta));
        // Threads share out the moves. Where a draw will do, the first is likely to be the only one
        // that is needed, so they take it together.
        let shared_out = usize::from(window.beta <= 0)..count;
        let mut turn = 0;
        while best.place.is_none()
            && let Some(child) = ply.pick(turn, count)
        {
            if let Some(claims) = self.claims
                && frame.costly
                && shared_out.contains(&turn)
                && claims.is_claimed(child.tag)
            {
                ply.put_off(turn);
            } else {
                let goal = frame.goal.passed_on(window, child.flips);
                let reply = self.scout(frame, child, goal, deeper)?;
                best.take::<LIMITED>(self.passed_back(reply, child, goal), child.place);
            }
            turn += 1;
        }
        Some(())
    }

    /// Expands the move that `hint` names, or else the killer move, and gives its place if there is
    /// such a move.
    #[inline(never)]
    fn expand_favourite(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<Option<u32>> {
        let mut candidates = (0..).zip(frame.node.game.candidates());
        let favourite = match hint {
            NO_HINT => candidates.find(|&(_, other)| Some(other) == ply.picker.killers[0]),
            _ => candidates.nth(hint.into()),
        };
        ply.clear();
        if let Some(favourite) = favourite {
            self.expand(frame, iter::once(favourite), best, ply)?;
        }
        Some(favourite.map(|(place, _)| place))
    }

    /// Expands all the candidates but the one at the place `tried`.
    #[inline(never)]
    fn expand_others(
        &mut self,
        frame: &Frame<'_, G>,
        tried: Option<u32>,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<()> {
        let goal = frame.goal;
        let candidates = (0..).zip(frame.node.game.candidates());
        let others = candidates.filter(|&(place, _)| !LIMITED || Some(place) != tried);
        ply.clear();
        self.expand(frame, others, best, ply)?;

        if best.place.is_none() && ply.len() > 1 && (!LIMITED || goal.depth >= LOOK_AHEAD_DEPTH) {
            ply.sift(|child| {
                let goal = goal.passed_on(Window::at_least(goal.window.beta), child.flips);
                match self.memory.recall(child.tag, goal, frame.costly) {
                    Ok(reply)
                        if best
                            .take::<LIMITED>(self.passed_back(reply, child, goal), child.place) =>
                    {
                        ControlFlow::Break(())
                    }
                    known => ControlFlow::Continue(known.is_ok()),
                }
            });
        }
        Some(())
    }

    /// Plays each of `moves`, until one cuts off. Those that the rules settle go into
    /// `best`, and the others into `ply`.
    #[inline(always)]
    fn expand(
        &mut self,
        frame: &Frame<'_, G>,
        moves: impl Iterator<Item = (u32, G::Move)>,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<()> {
        let (parent, window) = (&frame.node.game, Window::at_least(frame.goal.window.beta));
        let siblings = self.siblings(frame, frame.goal.ply + 1).batched();
        let is_alone = moves.size_hint().1 == Some(1);
        for (place, candidate) in moves {
            let game = parent.after(candidate);
            let flips = game.turn() != parent.turn();
            match self.glance(frame, &game, flips, window, siblings)? {
                Glance::Settled(reply) if best.take::<LIMITED>(reply, place) => break,
                Glance::Settled(_) => {}
                Glance::Open(bounds) => {
                    let priority = if is_alone {
                        0
                    } else {
                        parent.priority(candidate)
                    };
                    let is_stored = !LIMITED || frame.goal.depth > FRONTIER_PARENT;
                    let tag = if is_stored {
                        Tag::of(&game, self.task.hashed)
                    } else {
                        None
                    };
                    self.memory.prefetch(tag, frame.costly);
                    ply.push(
                        Node {
                            game,
                            tag,
                            bounds,
                            place,
                            flips,
                        },
                        priority,
                    );
                }
            }
        }
        Some(())
    }
}

#[inline(never)]
fn note_killer<G: Game>(game: &G, place: u32, ply: &mut Ply<G>) {
    ply.picker.killers[0] = game.candidates().nth(place as usize);
}
