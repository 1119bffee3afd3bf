//! Limited search: rounds that look ever further ahead, each closing in on its own value.

use core::ops::ControlFlow;

use crate::game::Game;
use crate::game::solver::driver::Call;
use crate::game::solver::driver::bracket::{Approach, Window};
use crate::game::solver::search::ply::is_wide;
use crate::game::solver::search::question::{Question, guess, unit};
use crate::game::solver::search::task::Mode;
use crate::game::solver::{Estimate, Limits, SolveError};

const UNIT: i64 = unit(true);

/// What the rounds have shown without any guess.
struct Proof<M> {
    window: Window,
    /// A move that is sure to score `window.low`. The bounds hook may give that without one.
    witness: Option<M>,
    /// A winning score, and the depth to which races for it have failed.
    raced: (i64, u8),
    /// The winning score that the witness is the quickest way to.
    quickest_to: Option<i64>,
}

impl<M> Proof<M> {
    /// Whether the witness might keep a win and yet lead in a circle.
    fn may_stall<G: Game>(&self) -> bool {
        G::CAN_CYCLE && self.window.low > 0 && self.quickest_to != Some(self.window.low)
    }
}

/// Searches ever deeper until a limit is reached. Also says whether the result is exact.
pub(crate) fn deepen<G: Game>(
    call: &mut Call<'_, G>,
    game: &G,
    limits: Limits<'_>,
) -> Result<(Estimate<G::Move>, bool), SolveError> {
    let estimate = |score: i64, best_move, depth| Estimate {
        value: score as f64 / UNIT as f64,
        best_move,
        depth,
    };
    let window = Window::of(game, UNIT)?;
    if game.outcome().is_some() {
        return Ok((estimate(window.low, None, 0), true));
    }
    let likeliest = game.candidates().min_by_key(|&legal| !game.priority(legal));
    likeliest.ok_or(SolveError::NoMoves)?;
    // Values swing with whose move comes last, so a round starts from that of two rounds before.
    let mut values = [window.clamp(guess(game)); 2];
    let mut latest = estimate(values[0], likeliest, 0);
    let mut proof = Proof {
        window,
        witness: None,
        raced: (0, 0),
        quickest_to: None,
    };
    // With few moves, a round two plies short of the last would cost a good part of the last.
    for depth in limits.depths(if is_wide(game) { 2 } else { 4 }) {
        let value = &mut values[usize::from(depth % 2)];
        let Some((score, best_move)) = round(call, game, depth, *value, &mut proof)? else {
            break;
        };
        *value = score;
        latest = estimate(score, best_move.or(latest.best_move), depth);
        if score == proof.window.low
            && proof.may_stall::<G>()
            && hasten(call, game, depth, &mut proof)?.is_break()
        {
            break;
        }
        if !proof.window.is_open() && proof.witness.is_some() && !proof.may_stall::<G>() {
            return Ok((estimate(proof.window.low, proof.witness, depth), true));
        }
    }
    // A race, or a round that was cut short, may have found a better move.
    let sure = estimate(proof.window.low, proof.witness, latest.depth);
    let is_better = sure.best_move.is_some() && sure.value >= latest.value;
    Ok((if is_better { sure } else { latest }, false))
}

/// Makes the witness the quickest way to the proven win, if that takes at most `horizon` moves.
/// Breaks off if a limit is reached.
fn hasten<G: Game>(
    call: &mut Call<'_, G>,
    game: &G,
    horizon: u8,
    proof: &mut Proof<G::Move>,
) -> Result<ControlFlow<()>, SolveError> {
    let threshold = proof.window.low;
    let failed = if proof.raced.0 == threshold {
        proof.raced.1
    } else {
        0
    };
    for depth in failed + 1..=horizon {
        let Some(best) = call.ask(game, Mode::Race, Question { threshold, depth })? else {
            return Ok(ControlFlow::Break(()));
        };
        if let Some(quickest) = best.candidate(game) {
            (proof.witness, proof.quickest_to) = (Some(quickest), Some(threshold));
            break;
        }
        proof.raced = (threshold, depth);
    }
    Ok(ControlFlow::Continue(()))
}

/// The value at a depth, and a move that has it.
type Round<M> = (i64, Option<M>);

/// Searches to one depth, from a guess at the value. `None` means that a limit was reached.
fn round<G: Game>(
    call: &mut Call<'_, G>,
    game: &G,
    depth: u8,
    guess: i64,
    proof: &mut Proof<G::Move>,
) -> Result<Option<Round<G::Move>>, SolveError> {
    let (mut window, mut best_move) = (proof.window, proof.witness);
    let mut approach = Approach::from_guess(guess);
    while window.is_open() || best_move.is_none() {
        call.show(proof.window, UNIT);
        let only_for_a_move = !window.is_open();
        let threshold = if only_for_a_move {
            window.low
        } else {
            approach.next(window)
        };
        let Some(best) = call.ask(game, Mode::Limited, Question { threshold, depth })? else {
            return Ok(None);
        };
        let reached = best.candidate(game);
        window.narrow(threshold, best.reply.score);
        best_move = reached.or(best_move);
        if best.reply.proven {
            proof.window.narrow(threshold, best.reply.score);
            proof.witness = reached.or(proof.witness);
        }
        if only_for_a_move {
            break;
        }
    }
    Ok(Some((window.low, best_move)))
}
