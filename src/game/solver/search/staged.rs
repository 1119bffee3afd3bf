//! Principal variation search, which plays each move only when its turn comes.
//!
//! The first move gets the whole window. The others get a null window, to show that they are no
//! better, and a second search if they are.
//!
//! A selective search of a game with noisy moves also spends less on unlikely quiet moves, by late
//! move reductions and futility pruning. What it skips counts as a guess, so proofs are untouched.

use super::child::Glance;
use super::order::{Plan, Stage};
use super::ply::{Node, Ply};
use super::task::{Mode, Root};
use super::window::{Best, Reply, Window};
use super::{Frame, Search};
use crate::game::Game;
use crate::game::solver::score::{Bounds, GRAIN, Score};
use crate::game::solver::table::{NO_HINT, Tag};
use crate::game::solver::tuning::{
    FUTILITY_DEPTH, FUTILITY_DIVISOR, KILLER_DEPTHS, late_move_reduction,
};

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_staged<const PV: bool>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        best: &mut Best,
        ply: &mut Ply<G>,
        deeper: &mut [Ply<G>],
    ) -> Option<()> {
        let quiet_ceiling = self.prepare::<PV>(frame, hint, best, ply);
        while !best.is_cut_off() && self.expand_next::<PV>(frame, quiet_ceiling, best, ply)? {
            let child = &ply.children[0];
            let is_late = self.is_selective() && ply.picker.stage > Stage::Killers;
            let tried = (ply.picker.tried - 1) >> u32::from(PV);
            let reduction = if is_late {
                late_move_reduction(frame.goal.depth, tried)
            } else {
                0
            };
            let reply = self.visit_child::<PV>(frame, child, best, reduction, deeper)?;
            let place = child.place;
            if best.take::<LIMITED>(reply, place) && PV {
                ply.set_line(place, deeper.first().map_or(&[], |next| &next.line));
            }
        }
        if LIMITED && best.is_cut_off() && ply.picker.tried > 0 {
            (ply.picker).note_cutoff(&frame.node.game, frame.goal.depth, self.experience);
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_child<const PV: bool>(
        &mut self,
        frame: &Frame<'_, G>,
        child: &Node<G>,
        best: &Best,
        mut reduction: u16,
        deeper: &mut [Ply<G>],
    ) -> Option<Reply> {
        if PV && let Some(next) = deeper.first_mut() {
            next.line.clear();
        }
        let window = best.window;
        let is_null = !PV || window.alpha + 1 == window.beta;
        if is_null || (self.has_keys && !best.has_no_move()) || reduction > 0 {
            let full_depth = frame
                .goal
                .passed_on(Window::at_least(window.alpha + 1), child.flips);
            let reply = loop {
                let mut goal = full_depth;
                goal.depth -= reduction;
                let reply = self.scout(frame, child, goal, deeper)?;
                let reply = self.passed_back(reply, child, goal);
                if reduction == 0 || reply.score <= window.alpha {
                    break reply;
                }
                reduction = 0;
            };
            if is_null || reply.score <= window.alpha || reply.score >= window.beta {
                return Some(reply);
            }
        }
        let span = self.span(child.bounds, frame.goal.ply + 1);
        let goal = frame.goal.passed_on(window.within(span), child.flips);
        let reply = self.visit::<PV>(Some(frame), child, goal.window, goal.depth, deeper)?;
        Some(reply.facing(child.flips).within(span))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_selective(&self) -> bool {
        LIMITED && self.mode == Mode::Selective && self.experience.has_noisy_moves
    }

    /// Readies the ply's picker, unless the position is cut off at once. Gives the score that no
    /// quiet move is likely to pass, if that is too little to matter.
    #[inline(never)]
    fn prepare<const PV: bool>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<Score> {
        let (game, Window { alpha, beta }) = (&frame.node.game, best.window);
        let mut quiet_ceiling = None;
        // One end of a null window is next to a guess, unless it asks about the end of the game.
        let is_about_guesses = alpha % GRAIN == 0 || beta % GRAIN == 0;
        if !PV && self.is_selective() && frame.goal.depth <= FUTILITY_DEPTH && is_about_guesses {
            let grains = self.experience.noisy_gain / GRAIN / FUTILITY_DIVISOR;
            let (pat, margin) = (
                Bounds::ALL.guess(game),
                grains * Score::from(frame.goal.depth) * GRAIN,
            );
            if margin > 0 && pat - margin >= beta {
                best.reply = Reply::guess(pat - margin);
                ply.picker.tried = 0;
                return None;
            }
            quiet_ceiling = Some(pat + margin).filter(|&most| margin > 0 && most <= alpha);
        }
        let plan = self.plan(frame, hint);
        if LIMITED && G::CAN_CYCLE && self.repetitions.is_some() {
            // The hook may leave out a move that only a repetition makes best.
            ply.picker.start(game.moves(), plan);
        } else {
            ply.picker.start(game.candidates(), plan);
        }
        quiet_ceiling
    }

    #[inline(always)]
    fn plan(&self, frame: &Frame<'_, G>, hint: u8) -> Plan {
        let hint = match (frame.parent, self.task.question.root) {
            (None, Root::FirstBest) => return Plan::BY_PRIORITY,
            (None, Root::Favourite(place)) => Some(place),
            _ => (hint != NO_HINT).then_some(hint.into()),
        };
        if !LIMITED || self.mode == Mode::Distance {
            return Plan {
                hint,
                ..Plan::BY_PRIORITY
            };
        }
        let history = self.experience.trusts_history();
        let near_horizon = KILLER_DEPTHS[usize::from(self.is_wide)].contains(&frame.goal.depth);
        Plan {
            hint,
            noisy: self.mode.uses_heuristic(),
            killers: if history { 2 } else { near_horizon.into() },
            history,
        }
    }

    /// Plays moves until one needs a search, and says whether one does. It is then the ply's only
    /// child. Those that need none go into `best`.
    #[inline(never)]
    fn expand_next<const PV: bool>(
        &mut self,
        frame: &Frame<'_, G>,
        quiet_ceiling: Option<Score>,
        best: &mut Best,
        ply: &mut Ply<G>,
    ) -> Option<bool> {
        let (parent, siblings) = (&frame.node.game, self.siblings(frame, frame.goal.ply + 1));
        loop {
            if let Some(most) = quiet_ceiling
                && ply.picker.tried > 0
                && !ply.picker.has_noisy_left()
            {
                best.take::<LIMITED>(Reply::guess(most), 0);
                return Some(false);
            }
            let Some((place, candidate)) = ply.picker.next(parent, self.experience) else {
                return Some(false);
            };
            let game = parent.after(candidate);
            let flips = game.turn() != parent.turn();
            match self.glance(frame, &game, flips, best.window, siblings)? {
                Glance::Settled(reply) => {
                    if best.take::<LIMITED>(reply, place) && PV {
                        ply.set_line(place, &[]);
                    }
                    if best.is_cut_off() {
                        return Some(false);
                    }
                }
                Glance::Open(bounds) => {
                    let tag = Tag::of(&game, self.task.hashed);
                    let is_taken = self.claims.is_some_and(|claims| {
                        frame.costly && frame.parent.is_some() && claims.is_claimed(tag)
                    });
                    if !(is_taken && ply.picker.tried > 1 && ply.picker.put_off(place)) {
                        ply.children.clear();
                        ply.children.push(Node {
                            game,
                            tag,
                            bounds,
                            place,
                            flips,
                        });
                        return Some(true);
                    }
                }
            }
        }
    }
}
