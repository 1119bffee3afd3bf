//! Chess on the minimax crate's traits, with what that crate needs to play its best.
//!
//! Its quiescence search has no standing pat, so that is offered as a noisy move. It knows nothing of
//! repetitions, so a position that has been played counts as a drawn game.

use std::rc::Rc;
use std::time::Duration;

use arrayvec::ArrayVec;
use cozy_chess::Move;
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use regrow::game::Game;

use super::rules::Chess;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Play(Move),
    Pass,
    StandPat,
}

#[derive(Clone)]
struct State {
    game: Chess,
    /// Whether the opponent has stood pat. The board's player to move is then the opponent.
    is_stood_on: bool,
    is_repeated: bool,
    /// The hashes of the positions played, up to the root.
    played: Rc<[u64]>,
}

struct Rules;

fn by_priority(game: &Chess, moves: impl Iterator<Item = Move>, actions: &mut Vec<Action>) {
    let mut ranked: ArrayVec<_, 218> = moves.map(|legal| (-game.priority(legal), legal)).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    actions.extend(ranked.iter().map(|&(_, legal)| Action::Play(legal)));
}

impl minimax::Game for Rules {
    type S = State;
    type M = Action;

    fn generate_moves(state: &State, actions: &mut Vec<Action>) -> Option<Winner> {
        if !state.is_repeated {
            by_priority(&state.game, state.game.moves(), actions);
        }
        actions.is_empty().then(|| Self::get_winner(state))?
    }

    fn apply(state: &mut State, action: Action) -> Option<State> {
        let mut next = state.clone();
        match action {
            Action::Play(chosen) => next.game.play(chosen),
            Action::Pass => next.game.0 = state.game.0.null_move()?,
            Action::StandPat => next.is_stood_on = true,
        }
        next.is_repeated =
            matches!(action, Action::Play(_)) && next.played.contains(&next.game.0.hash());
        Some(next)
    }

    fn get_winner(state: &State) -> Option<Winner> {
        match (state.is_stood_on, state.is_repeated) {
            (true, _) => None,
            (_, true) => Some(Winner::Draw),
            _ => (state.game.outcome()).map(|score| {
                if score < 0 {
                    Winner::PlayerJustMoved
                } else {
                    Winner::Draw
                }
            }),
        }
    }

    fn zobrist_hash(state: &State) -> u64 {
        state.game.0.hash()
    }

    fn null_move(state: &State) -> Option<Action> {
        state.game.0.checkers().is_empty().then_some(Action::Pass)
    }

    fn table_index(action: Action) -> u16 {
        match action {
            Action::Play(chosen) => 64 * chosen.from as u16 + chosen.to as u16,
            Action::Pass | Action::StandPat => 0,
        }
    }

    fn max_table_index() -> u16 {
        64 * 64 - 1
    }
}

impl minimax::Evaluator for Rules {
    type G = Self;

    fn evaluate(&self, state: &State) -> i16 {
        state.game.evaluate() as i16 * if state.is_stood_on { -1 } else { 1 }
    }

    fn generate_noisy_moves(&self, state: &State, actions: &mut Vec<Action>) {
        if !state.is_stood_on {
            actions.push(Action::StandPat);
            by_priority(&state.game, state.game.noisy_moves(), actions);
        }
    }
}

/// The sets of options that `--options` tries. None did clearly better than the first.
pub(super) fn option_sets() -> [(&'static str, IterativeOptions); 6] {
    let base = IterativeOptions::new()
        .with_table_byte_size(1 << 20)
        .with_quiescence_search_depth(32);
    let null = base.with_null_move_depth(3);
    [
        ("null move 3, countermoves", null.with_countermoves()),
        ("null move 3", null),
        (
            "null move 2, countermoves",
            base.with_null_move_depth(2).with_countermoves(),
        ),
        (
            "null move 3, countermoves, aspiration",
            null.with_countermoves().with_aspiration_window(30),
        ),
        (
            "null move 3, countermoves, MTD(f)",
            null.with_countermoves().with_mtdf(),
        ),
        ("null move 3, history", null.with_countermove_history()),
    ]
}

pub(super) struct Peer(IterativeSearch<Rules>);

impl Peer {
    pub(super) fn new(options: IterativeOptions) -> Self {
        Self(IterativeSearch::new(Rules, options))
    }

    pub(super) fn think(
        &mut self,
        earlier: &[Chess],
        game: &Chess,
        time: Duration,
    ) -> Option<Move> {
        let state = State {
            game: game.clone(),
            is_stood_on: false,
            is_repeated: false,
            played: earlier
                .iter()
                .chain([game])
                .map(|game| game.0.hash())
                .collect(),
        };
        self.0.set_timeout(time);
        match self.0.choose_move(&state)? {
            Action::Play(chosen) => Some(chosen),
            Action::Pass | Action::StandPat => None,
        }
    }
}
