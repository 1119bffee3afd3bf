//! All of king and rook against king: retrograde analysis beside a plain loop over an array.

use std::time::Duration;

use cozy_chess::{Board, BoardBuilder, Color, Piece, Square};
use regrow::game::Game;
use regrow::game::solver::Solver;

use super::rules::Chess;
use support::time;

const INDICES: usize = 2 << 18;
/// King and rook mate in at most 16 moves, so the defender lasts 32 plies.
const LONGEST: u32 = 32;

/// `None` once the rook has been taken.
fn index(board: &Board) -> Option<usize> {
    let rook = board.pieces(Piece::Rook).next_square()?;
    let squares = [board.king(Color::White), rook, board.king(Color::Black)];
    Some(
        squares
            .into_iter()
            .fold(board.side_to_move() as usize, |index, at| {
                index << 6 | at as usize
            }),
    )
}

fn position(index: usize) -> Option<Chess> {
    let mut builder = BoardBuilder::empty();
    builder.side_to_move = Color::index(index >> 18);
    let pieces = [
        (Piece::King, Color::Black),
        (Piece::Rook, Color::White),
        (Piece::King, Color::White),
    ];
    for (nth, piece) in pieces.into_iter().enumerate() {
        if builder
            .square_mut(Square::index(index >> (6 * nth) & 63))
            .replace(piece)
            .is_some()
        {
            return None;
        }
    }
    let board = builder.build().ok()?;
    let kings_touch =
        cozy_chess::get_king_moves(board.king(Color::White)).has(board.king(Color::Black));
    (!kings_touch).then_some(Chess(board))
}

/// The plies to mate by index, or `u8::MAX`. It sweeps the unsettled positions once for each distance.
/// With `STORES_MOVES` it plays each position's moves once and keeps their targets, and without that
/// it plays them in every sweep.
fn plain_loop<const STORES_MOVES: bool>() -> Vec<u8> {
    // The index after the last stands for the rook's capture.
    let mut plies = vec![u8::MAX; INDICES + 1];
    let target = |game: &Chess, legal| index(&game.after(legal).0).unwrap_or(INDICES);
    let (mut open, mut games, mut targets) = ([Vec::new(), Vec::new()], Vec::new(), Vec::new());
    for (at, game) in (0..INDICES).filter_map(|at| Some((at, position(at)?))) {
        match game.outcome() {
            Some(0) => {}
            Some(_) => plies[at] = 0,
            None if STORES_MOVES => {
                let first = targets.len();
                targets.extend(game.moves().map(|legal| target(&game, legal) as u32));
                open[at >> 18].push((at, first..targets.len()));
            }
            None => {
                open[at >> 18].push((at, games.len()..0));
                games.push(game);
            }
        }
    }
    for distance in 1u8.. {
        let is_white = distance % 2 == 1;
        let open = &mut open[usize::from(!is_white)];
        let before = open.len();
        open.retain(|(at, stored)| {
            // White looks for a move that wins, and Black for one that does not lose.
            let suits = |to: usize| (plies[to] < distance) == is_white;
            let has_one = if STORES_MOVES {
                targets[stored.clone()].iter().any(|&to| suits(to as usize))
            } else {
                let game = &games[stored.start];
                game.moves().any(|legal| suits(target(game, legal)))
            };
            if has_one == is_white {
                plies[*at] = distance;
            }
            has_one != is_white
        });
        if open.len() == before {
            break;
        }
    }
    plies
}

pub(super) fn theirs<const STORES_MOVES: bool>() -> Duration {
    time(plain_loop::<STORES_MOVES>)
}

fn start() -> Chess {
    Chess("8/8/8/4k3/8/8/8/R3K3 w - - 0 1".parse().unwrap())
}

/// The time to answer a first question, which takes all the positions.
pub(super) fn ours() -> Duration {
    let (mut solver, game) = (Solver::new(), start());
    time(|| solver.solve(&game).unwrap())
}

/// Checks that both give every position the same distance.
pub(super) fn compare() {
    let (plies, mut solver, mut longest) = (plain_loop::<true>(), Solver::new(), 0);
    assert!(plies == plain_loop::<false>());
    solver.tabulate(&start()).unwrap();
    for (at, game) in (0..INDICES).filter_map(|at| Some((at, position(at)?))) {
        let distance = solver.solve(&game).unwrap().result.distance;
        assert_eq!(
            distance.unwrap_or(u32::from(u8::MAX)),
            u32::from(plies[at]),
            "{}",
            game.0
        );
        longest = longest.max(distance.unwrap_or(0));
    }
    assert_eq!(longest, LONGEST);
}
