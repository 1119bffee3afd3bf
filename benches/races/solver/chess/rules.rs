//! Chess on cozy-chess. Every engine takes its moves, their order and its evaluation from here.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, Square};
use regrow::game::{Game, Key, Player};

/// In centipawns, as all scores are.
pub(super) const MATE: i32 = 30_000;
const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];

/// The fifty-move rule and repetitions are left to whoever runs the game.
#[derive(Clone, Default)]
pub(super) struct Chess(pub(super) Board);

/// By piece and by square as White sees it: the piece's value, and a bonus for where it stands.
static WORTH: [[i32; 64]; 6] = {
    let mut worth = [[0; 64]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let (piece, file, rank) = (at / 64, at as i32 % 8, at as i32 / 8 % 8);
        let (across, along) = (
            (7 - (2 * file - 7).abs()) / 2,
            (7 - (2 * rank - 7).abs()) / 2,
        );
        let bonuses = [
            rank * rank * 2 + across * along * 2,
            9 * (across + along),
            5 * (across + along),
            3 * across + if rank == 6 { 15 } else { 0 },
            2 * (across + along),
            -12 * rank - 8 * across,
        ];
        worth[piece][at % 64] = VALUES[piece] + bonuses[piece];
        at += 1;
    }
    worth
};

impl Chess {
    /// For the player to move.
    pub(super) fn evaluate(&self) -> i32 {
        let board = &self.0;
        let is_ending = board.pieces(Piece::Queen).is_empty() || board.occupied().len() < 12;
        let side = |color: Color| -> i32 {
            let of_kind = |piece: Piece| -> i32 {
                // In an ending the king belongs in the centre, as a knight does.
                let row = if piece == Piece::King && is_ending {
                    Piece::Knight
                } else {
                    piece
                };
                let squares = board.colored_pieces(color, piece).into_iter();
                squares
                    .map(|at| WORTH[row as usize][at.relative_to(color) as usize])
                    .sum()
            };
            Piece::ALL.into_iter().map(of_kind).sum()
        };
        side(board.side_to_move()) - side(!board.side_to_move())
    }

    /// The legal moves to the squares that `targets` gives for each kind of piece.
    #[inline]
    fn moves_to(&self, targets: impl Fn(Piece) -> BitBoard) -> ArrayVec<Move, 218> {
        let mut moves = ArrayVec::new();
        self.0.generate_moves(|mut some| {
            some.to &= targets(some.piece);
            moves.extend(some);
            false
        });
        moves
    }

    fn victim(&self, at: Square) -> Option<Piece> {
        let is_theirs = self.0.colors(!self.0.side_to_move()).has(at);
        is_theirs.then(|| self.0.piece_on(at))?
    }
}

impl Game for Chess {
    type Move = Move;

    fn turn(&self) -> Player {
        Player::after(self.0.side_to_move() as usize)
    }

    fn outcome(&self) -> Option<i32> {
        let is_over = !self.0.generate_moves(|_| true);
        is_over.then(|| {
            if self.0.checkers().is_empty() {
                0
            } else {
                -MATE
            }
        })
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves_to(|_| BitBoard::FULL).into_iter()
    }

    fn play(&mut self, chosen: Move) {
        self.0.play_unchecked(chosen);
    }

    fn key(&self) -> Option<Key> {
        Some(Key::Hash(self.0.hash()))
    }

    /// Captures and promotions.
    fn noisy_moves(&self) -> impl Iterator<Item = Move> {
        let theirs = self.0.colors(!self.0.side_to_move());
        let ends = Rank::First.bitboard() | Rank::Eighth.bitboard();
        let targets = |piece| {
            if piece == Piece::Pawn {
                theirs | ends
            } else {
                theirs
            }
        };
        self.moves_to(targets).into_iter()
    }

    /// The most valuable victim first, by the least valuable attacker. A quiet move has 0.
    fn priority(&self, candidate: Move) -> i32 {
        let value = |piece: Option<Piece>| piece.map_or(0, |piece| VALUES[piece as usize]);
        match value(self.victim(candidate.to)) + value(candidate.promotion) {
            0 => 0,
            gain => {
                gain - self
                    .0
                    .piece_on(candidate.from)
                    .map_or(0, |piece| piece as i32)
            }
        }
    }

    fn bounds(&self) -> RangeInclusive<i32> {
        -MATE..=MATE
    }

    fn heuristic(&self) -> f32 {
        self.evaluate() as f32
    }
}
