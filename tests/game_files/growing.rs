//! Growing a tree from rules: extra turns, the node limit, and rules that are broken.

use regrow::game::{Game, GameTree, GrowError, Player, Turn};

use crate::support::on_small_stack;

/// Take one stone and move again, or two and pass the turn. The last to take a stone wins.
#[derive(Clone)]
struct Greedy {
    stones: u32,
    turn: Player,
    last: Player,
}

impl Game for Greedy {
    type Move = u32;

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        (self.stones == 0).then(|| self.last.sign() * self.turn.sign())
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        1..=self.stones.min(2)
    }

    fn play(&mut self, take: u32) {
        (self.stones, self.last) = (self.stones - take, self.turn);
        if take == 2 {
            self.turn = self.turn.opponent();
        }
    }
}

#[test]
fn a_player_may_move_twice_and_values_are_for_whoever_starts() {
    for turn in [Player::First, Player::Second] {
        let start = Greedy {
            stones: 3,
            turn,
            last: turn,
        };
        let mut game = GameTree::grow(&start, 7).unwrap();
        assert_eq!(game.find_value(), 1);
        let outline = "\
max 1
├── 1: max 1
│   ├── 1: max 1
│   │   └── 1: 1
│   └── 2: 1
└── 2: min -1
    └── 1: -1
";
        assert_eq!(game.to_string(), outline);
        let end = game.best_line(game.root()).last().unwrap();
        assert_eq!(game[end].turn(), Turn::Min);
        assert_eq!(GameTree::grow(&start, 6), Err(GrowError::TooManyNodes(6)));
    }
}

/// A game with `width` moves everywhere, and `outcome` once `left` of them have been made.
#[derive(Clone)]
struct Corridor {
    left: u64,
    width: u64,
    outcome: Option<i32>,
}

impl Game for Corridor {
    type Move = u64;

    fn turn(&self) -> Player {
        Player::First
    }

    fn outcome(&self) -> Option<i32> {
        self.outcome.filter(|_| self.left == 0)
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..if self.left == 0 { 0 } else { self.width }
    }

    fn play(&mut self, _: u64) {
        self.left -= 1;
    }
}

fn grow(left: u64, width: u64, outcome: Option<i32>) -> Result<GameTree, GrowError> {
    GameTree::grow(
        &Corridor {
            left,
            width,
            outcome,
        },
        300_000,
    )
}

#[test]
fn long_games_grow_and_endless_or_broken_ones_are_refused() {
    on_small_stack(|| {
        assert_eq!(grow(299_999, 1, Some(4)).unwrap().find_value(), 4);
        assert_eq!(grow(0, 1, Some(-4)).unwrap().find_value(), -4);
        assert_eq!(
            grow(u64::MAX, 1, None),
            Err(GrowError::TooManyNodes(300_000))
        );
        assert_eq!(
            grow(1, u64::MAX, None),
            Err(GrowError::TooManyNodes(300_000))
        );
        assert_eq!(grow(2, 2, None), Err(GrowError::NoMoves(2)));
        assert_eq!(
            grow(3, 2, Some(i32::MIN)),
            Err(GrowError::ScoreOutOfRange(3))
        );
    });
}
