//! Playing a position's moves, and settling all that can be settled without a search.

use core::iter;
use core::ops::ControlFlow;

use super::{Frame, Search};
use crate::game::solver::search::distance::without_promise;
use crate::game::solver::search::ply::{Level, Node};
use crate::game::solver::search::question::{Best, Question, Reply, facing, guess, range, unit};
use crate::game::solver::search::task::Stop;
use crate::game::solver::table::{NO_HINT, Tag};
use crate::game::{Game, Key};

/// At this depth, children are quicker to search again than to remember.
const FORGETFUL_DEPTH: u8 = 2;

impl<const LIMITED: bool, const RACE: bool> Search<'_, LIMITED, RACE> {
    #[inline(always)]
    pub(super) fn tag<G: Game>(&mut self, game: &G) -> Option<Tag> {
        let key = game.key()?;
        Some(match game.symmetric_keys().fold(key, Key::min) {
            Key::Unique(key) => Tag::new(key),
            Key::Hash(hash) => {
                self.hashed = true;
                Tag::new(hash.into())
            }
        })
    }

    /// Expands the move that `hint` names, or else the killer move, and gives its place if there is
    /// such a move.
    #[inline(never)]
    pub(super) fn expand_favourite<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        costly: bool,
        best: &mut Best,
        level: &mut Level<G>,
    ) -> Option<Option<u32>> {
        let mut candidates = (0..).zip(frame.node.game.candidates());
        let favourite = match hint {
            NO_HINT => candidates.find(|&(_, candidate)| Some(candidate) == level.killer),
            _ => candidates.nth(hint.into()),
        };
        level.clear();
        if let Some(favourite) = favourite {
            self.expand(frame, iter::once(favourite), costly, best, level)?;
        }
        Some(favourite.map(|(place, _)| place))
    }

    /// Expands all the candidates but the one at the place `tried`.
    #[inline(never)]
    pub(super) fn expand_others<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        tried: Option<u32>,
        costly: bool,
        best: &mut Best,
        level: &mut Level<G>,
    ) -> Option<()> {
        let question = frame.question;
        let candidates = (0..).zip(frame.node.game.candidates());
        let others = candidates.filter(|&(place, _)| !LIMITED || Some(place) != tried);
        level.clear();
        self.expand(frame, others, costly, best, level)?;

        // One child that is known to be good enough saves searching any.
        if best.place.is_none() && level.len() > 1 && (!LIMITED || question.depth > FORGETFUL_DEPTH)
        {
            level.sift(|child| {
                let known = self
                    .memory
                    .recall(child.tag, question.passed_on(child.flips), costly);
                let reply = known.map(|reply| reply.passed_back(child.flips));
                match reply {
                    Ok(reply) if best.take(reply, child.place, question) => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(reply.is_ok()),
                }
            });
        }
        Some(())
    }

    /// Plays each of `moves`, until one reaches the threshold. Those that the rules or the horizon
    /// settle go into `best`, and the others into `level`.
    #[inline(always)]
    fn expand<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        moves: impl Iterator<Item = (u32, G::Move)>,
        costly: bool,
        best: &mut Best,
        level: &mut Level<G>,
    ) -> Option<()> {
        let (parent, question) = (&frame.node.game, frame.question);
        let Question { threshold, depth } = question;
        let is_alone = moves.size_hint().1 == Some(1);
        for (place, candidate) in moves {
            let game = parent.after(candidate);
            let flips = game.turn() != parent.turn();
            let (low, high) = match range(&game, unit(LIMITED)) {
                Ok((low, high)) if flips => (-high, -low),
                Ok(range) => range,
                Err(error) => return self.unwind(Stop::Failed(error)),
            };
            let (low, high) = if RACE && game.outcome().is_none() {
                without_promise((low, high), question)
            } else {
                (low, high)
            };
            let (score, proven) = if low >= threshold {
                (low, true)
            } else if high < threshold {
                (high, true)
            } else if LIMITED && depth == 1 {
                let guess = if RACE { 0 } else { guess(&game) };
                (facing(guess, flips).min(high).max(low), false)
            } else {
                let priority = if is_alone {
                    0
                } else {
                    parent.priority(candidate)
                };
                let forget = LIMITED && depth == FORGETFUL_DEPTH;
                let tag = if forget { None } else { self.tag(&game) };
                self.memory.prefetch(tag, costly);
                let child = Node {
                    game,
                    tag,
                    place,
                    flips,
                };
                level.push(child, priority);
                continue;
            };
            if best.take(Reply { score, proven }, place, question) {
                break;
            }
        }
        Some(())
    }
}
