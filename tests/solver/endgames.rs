//! Chess endgames of king and one piece against king, whose results are well known.

use regrow::game::solver::Solver;
use regrow::game::{Game, Key, Player};

/// A file and a rank, from 0.
type Square = (i8, i8);

/// Along the files and ranks, and then the diagonals.
const STEPS: [Square; 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Pawn,
    Rook,
    Queen,
}

/// The first player has the piece. There is no fifty-move rule.
#[derive(Clone, Copy, PartialEq)]
struct Endgame {
    king: Square,
    piece: Piece,
    at: Square,
    defender: Square,
    turn: Player,
}

fn touch(a: Square, b: Square) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

fn ray(from: Square, step: Square) -> impl Iterator<Item = Square> {
    let squares = (1..).map(move |count| (from.0 + count * step.0, from.1 + count * step.1));
    squares.take_while(|&(file, rank)| (file | rank) & !7 == 0)
}

fn neighbours(from: Square) -> impl Iterator<Item = Square> {
    STEPS
        .into_iter()
        .filter_map(move |step| ray(from, step).next())
}

impl Endgame {
    fn attacks(&self, target: Square) -> bool {
        let (across, up) = (target.0 - self.at.0, target.1 - self.at.1);
        let is_in_line = match self.piece {
            Piece::Pawn => across.abs() == 1 && up == 1,
            Piece::Rook => across * up == 0,
            Piece::Queen => across * up == 0 || across.abs() == up.abs(),
        };
        let line = ray(self.at, (across.signum(), up.signum()));
        is_in_line
            && target != self.at
            && line
                .take_while(|&at| at != self.king)
                .any(|at| at == target)
    }

    fn escapes(self) -> impl Iterator<Item = Square> {
        neighbours(self.defender).filter(move |&to| !touch(to, self.king) && !self.attacks(to))
    }

    fn key_of(&self, image: impl Fn(Square) -> Square) -> Key {
        let squares = [self.king, self.at, self.defender].map(image);
        let pack = |key, (file, rank): Square| key << 6 | (8 * rank + file) as u128;
        Key::Unique(
            squares
                .into_iter()
                .fold(2 * self.piece as u128 + self.turn as u128, pack),
        )
    }
}

impl Game for Endgame {
    /// The position after it.
    type Move = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        match self.turn {
            Player::First => {
                (self.defender == self.at || self.moves().next().is_none()).then_some(0)
            }
            Player::Second => {
                (self.escapes().next().is_none()).then(|| -i32::from(self.attacks(self.defender)))
            }
        }
    }

    fn moves(&self) -> impl Iterator<Item = Self> {
        let next = Self {
            turn: self.turn.opponent(),
            ..*self
        };
        if self.turn == Player::Second {
            return Vec::from_iter(self.escapes().map(|defender| Self { defender, ..next }))
                .into_iter();
        }
        let steps = neighbours(self.king).filter(|&to| to != self.at && !touch(to, self.defender));
        let mut moves = Vec::from_iter(steps.map(|king| Self { king, ..next }));
        let (directions, reach) = match self.piece {
            Piece::Pawn => (1, 1 + usize::from(self.at.1 == 1)),
            Piece::Rook => (4, 7),
            Piece::Queen => (8, 7),
        };
        for &step in &STEPS[..directions] {
            let free = ray(self.at, step).take_while(|&at| at != self.king && at != self.defender);
            for at in free.take(reach) {
                match (self.piece, at.1) {
                    (Piece::Pawn, 7) => {
                        moves.extend([Piece::Queen, Piece::Rook].map(|piece| Self {
                            at,
                            piece,
                            ..next
                        }))
                    }
                    _ => moves.push(Self { at, ..next }),
                }
            }
        }
        moves.into_iter()
    }

    fn play(&mut self, next: Self) {
        *self = next;
    }

    fn key(&self) -> Option<Key> {
        Some(self.key_of(|square| square))
    }

    fn symmetric_keys(&self) -> impl Iterator<Item = Key> {
        let images = if self.piece == Piece::Pawn {
            1..2
        } else {
            1..8
        };
        images.map(|image: i8| {
            self.key_of(|(file, rank)| {
                let (file, rank) = (file ^ (7 * (image & 1)), rank ^ (7 * (image >> 1 & 1)));
                if image < 4 {
                    (file, rank)
                } else {
                    (rank, file)
                }
            })
        })
    }
}

/// Every position with the first player to move and the king in one eighth of the board.
fn positions(piece: Piece) -> impl Iterator<Item = Endgame> {
    let squares = || (0..64).map(|square| (square % 8, square / 8));
    let kings = squares().filter(|&(file, rank)| file < 4 && rank <= file);
    let pairs = kings.flat_map(move |king| squares().map(move |at| (king, at)));
    let turn = Player::First;
    let all = pairs.flat_map(move |(king, at)| {
        squares().map(move |defender| Endgame {
            king,
            piece,
            at,
            defender,
            turn,
        })
    });
    all.filter(|game| {
        ![game.king, game.defender].contains(&game.at)
            && !touch(game.king, game.defender)
            && !game.attacks(game.defender)
    })
}

#[test]
fn king_and_piece_against_king_have_their_known_results() {
    let mut solver = Solver::new();
    for (piece, most_moves) in [(Piece::Rook, 16), (Piece::Queen, 10)] {
        let mut distance = |game: &Endgame| solver.solve(game).unwrap().result.distance.unwrap();
        let longest = positions(piece).max_by_key(|game| distance(game)).unwrap();
        let line = solver.best_line(&longest).unwrap();
        assert_eq!(
            (line.result.len(), line.counts.nodes),
            (2 * most_moves - 1, 0)
        );
        assert_eq!(line.result.last().unwrap().outcome(), Some(-1));
    }
    for (file, value) in [(0, 0), (3, 1)] {
        // The king is on the sixth rank in front of its pawn, which wins on any file but a rook's.
        let [king, at, defender] = [5, 4, 7].map(|rank| (file, rank));
        for turn in [Player::First, Player::Second] {
            let game = Endgame {
                king,
                piece: Piece::Pawn,
                at,
                defender,
                turn,
            };
            assert_eq!(solver.value(&game).unwrap().result, value * turn.sign());
        }
    }
}
