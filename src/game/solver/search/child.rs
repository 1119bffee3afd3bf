//! What is known of a child without searching it: its outcome, its bounds, or the horizon's guess.

use super::ply::Node;
use super::repetition::Occurrence;
use super::task::Stop;
use super::window::{Reply, Window};
use super::{Frame, Goal, Search};
use crate::game::Game;
use crate::game::solver::score::{Bounds, Score, Span, from_points, outcome};

/// What a first look makes of a child, as its parent sees it.
pub(super) enum Glance {
    Settled(Reply),
    Open(Bounds),
}

/// What all the children of one position have in common, read once for the loop over them.
#[derive(Clone, Copy)]
pub(super) struct Siblings {
    pub(super) ply: u32,
    /// The bonus for a game that ends at their ply, and for one that ends at the next.
    bonuses: [Score; 2],
    are_at_horizon: bool,
    may_repeat: bool,
    /// Whether a score can lie inside the window, which it cannot in a null one.
    may_be_exact: bool,
}

impl Siblings {
    /// For a batch above the last ply. A batch has a null window, and never looks for repetitions.
    #[inline(always)]
    pub(super) fn batched(self) -> Self {
        Self {
            are_at_horizon: false,
            may_repeat: false,
            may_be_exact: false,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn batched_at_horizon(self) -> Self {
        Self {
            are_at_horizon: true,
            ..self.batched()
        }
    }
}

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    /// For positions `ply` moves from the root, on or beyond `frame`'s line.
    #[inline(always)]
    pub(super) fn siblings(&self, frame: &Frame<'_, G>, ply: u32) -> Siblings {
        Siblings {
            ply,
            bonuses: [self.memory.bonus(ply), self.memory.bonus(ply + 1)],
            are_at_horizon: LIMITED && frame.goal.depth == 1,
            may_repeat: LIMITED && G::CAN_CYCLE && self.repetitions.is_some(),
            may_be_exact: true,
        }
    }

    /// What the rules say of `game` to a parent with `window`.
    #[inline(always)]
    pub(super) fn consult_rules(
        &mut self,
        game: &G,
        flips: bool,
        window: Window,
        siblings: Siblings,
    ) -> Option<Glance> {
        let mut bounds = match outcome(game) {
            Err(error) => return self.unwind(Stop::Failed(error)),
            Ok(Some(points)) => {
                let reply = Reply {
                    score: from_points(points) + Score::from(points.signum()) * siblings.bonuses[0],
                    is_floor: true,
                    is_ceiling: true,
                };
                return Some(Glance::Settled(reply.facing(flips)));
            }
            Ok(None) => Bounds::from_hook(game).facing(flips),
        };
        if siblings.may_repeat
            && let Some(repetitions) = &mut self.repetitions
        {
            if repetitions.enter(Occurrence::of(game, self.task.hashed), siblings.ply) {
                return Some(Glance::Settled(Reply::guess(0)));
            }
            // The hook does not know which positions have been played.
            bounds = bounds.or_draw();
        }
        let Span { low, high } = bounds.span(siblings.bonuses[1]);
        let (is_floor, is_ceiling) = (low >= window.beta, high <= window.alpha);
        Some(
            if is_floor || is_ceiling || (siblings.may_be_exact && low >= high) {
                Glance::Settled(Reply {
                    score: if is_floor { low } else { high },
                    is_floor: is_floor | (siblings.may_be_exact & (low >= high)),
                    is_ceiling: !is_floor,
                })
            } else {
                Glance::Open(bounds)
            },
        )
    }

    /// The same for a child of `frame`, which the horizon may settle too.
    #[inline(always)]
    pub(super) fn glance(
        &mut self,
        frame: &Frame<'_, G>,
        game: &G,
        flips: bool,
        window: Window,
        siblings: Siblings,
    ) -> Option<Glance> {
        match self.consult_rules(game, flips, window, siblings)? {
            Glance::Open(bounds) if siblings.are_at_horizon => {
                let (bounds, window) = (bounds.facing(flips), window.facing(flips));
                let reply = self.at_horizon(frame, game, bounds, window, siblings.ply)?;
                Some(Glance::Settled(reply.facing(flips)))
            }
            glance => Some(glance),
        }
    }

    /// The reply of a search of `child` for `goal`, as its parent sees it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn passed_back(&self, reply: Reply, child: &Node<G>, goal: Goal) -> Reply {
        let reply = reply.facing(child.flips);
        // Guesses further down may contradict the child's bounds.
        if LIMITED {
            reply.within(self.span(child.bounds, goal.ply))
        } else {
            reply
        }
    }

    /// The scores that `bounds` allow an unfinished game at `ply`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn span(&self, bounds: Bounds, ply: u32) -> Span {
        bounds.span(self.memory.bonus(ply + 1))
    }
}
