//! Connect Four and the m,n,k games on a plain grid, to check their bitboards and hooks against.

use std::collections::HashMap;
use std::fmt::Debug;

use arbitrary::Arbitrary;
use regrow::game::games::{ConnectFour, Mnk};
use regrow::game::solver::Solver;
use regrow::game::{Game, Key, Player};

/// Cells by column and then row, each 0 or the sign of its owner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    cells: [[i8; 8]; 8],
    width: usize,
    height: usize,
    k: usize,
    gravity: bool,
    stones: usize,
    won: bool,
}

impl Grid {
    pub fn new(width: usize, height: usize, k: usize, gravity: bool) -> Self {
        let (cells, stones, won) = ([[0; 8]; 8], 0, false);
        Self {
            cells,
            width,
            height,
            k,
            gravity,
            stones,
            won,
        }
    }

    fn free(&self) -> usize {
        self.width * self.height - self.stones
    }

    /// The cells that may be played, in the order of the real game's moves.
    fn open_cells(&self) -> Vec<(usize, usize)> {
        let is_empty = |&(x, y): &(usize, usize)| self.cells[x][y] == 0;
        if self.gravity {
            let lowest = |x| (0..self.height).map(|y| (x, y)).find(is_empty);
            (0..self.width).filter_map(lowest).collect()
        } else {
            let row = |y| (0..self.width).map(move |x| (x, y));
            (0..self.height).flat_map(row).filter(is_empty).collect()
        }
    }

    fn with(&self, (x, y): (usize, usize)) -> Self {
        let sign = Player::after(self.stones).sign() as i8;
        let run = |dx: isize, dy: isize| {
            let cell = |step| {
                self.cells
                    .get(x.checked_add_signed(dx * step)?)?
                    .get(y.checked_add_signed(dy * step)?)
            };
            (1..).take_while(|&step| cell(step) == Some(&sign)).count()
        };
        let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
        let mut next = self.clone();
        next.won = (directions.iter()).any(|&(dx, dy)| 1 + run(dx, dy) + run(-dx, -dy) >= self.k);
        next.cells[x][y] = sign;
        next.stones += 1;
        next
    }

    fn outcome(&self) -> Option<i32> {
        match (self.won, self.free()) {
            (true, free) => Some(-1 - free as i32 / 2),
            (false, free) => (free == 0).then_some(0),
        }
    }
}

/// Plain minimax over every position from one on, which checks the real game at each.
#[derive(Default)]
pub struct Census {
    pub values: HashMap<Grid, i32>,
    owners: HashMap<Key, Grid>,
    class_values: HashMap<Key, i32>,
}

impl Census {
    pub fn value<G: Game + Debug>(&mut self, game: &G, grid: &Grid) -> i32 {
        if let Some(&value) = self.values.get(grid) {
            return value;
        }
        assert_eq!(game.turn(), Player::after(grid.stones));
        assert_eq!(game.outcome(), grid.outcome(), "{game:?}");
        let value = grid.outcome().unwrap_or_else(|| {
            let cells = grid.open_cells();
            assert_eq!(game.moves().count(), cells.len());
            let scores: Vec<_> = (game.moves().zip(cells))
                .map(|(legal, cell)| (legal, -self.value(&game.after(legal), &grid.with(cell))))
                .collect();
            let value = scores.iter().map(|&(_, score)| score).max().unwrap();
            assert!(game.bounds().contains(&value), "{game:?} is worth {value}");
            assert!(
                game.candidates()
                    .all(|candidate| game.moves().any(|legal| legal == candidate))
            );
            assert!(
                game.candidates()
                    .any(|candidate| scores.contains(&(candidate, value)))
            );
            assert!(game.heuristic().abs() < 1.0);
            value
        });
        let key = game.key().unwrap();
        assert!(
            self.owners.insert(key, grid.clone()).is_none(),
            "two positions share {key:?}"
        );
        let class = game.symmetric_keys().fold(key, Key::min);
        assert_eq!(*self.class_values.entry(class).or_insert(value), value);
        self.values.insert(grid.clone(), value);
        value
    }

    /// How many positions there are, up to symmetry.
    #[allow(dead_code, reason = "the fuzz target does not count")]
    pub fn classes(&self) -> usize {
        self.class_values.len()
    }
}

/// The last moves of a random game on a board of any size.
#[derive(Arbitrary, Clone, Debug)]
pub struct Ending {
    pub width: u8,
    pub height: u8,
    /// `None` for Connect Four.
    pub k: Option<u8>,
    pub seed: u32,
}

impl Ending {
    pub fn check(&self) {
        let side = |drawn: u8, max: u8| usize::from(max - drawn % max);
        let width = side(self.width, 8);
        if let Some(k) = self.k {
            let (height, k) = (side(self.height, 8), side(k, 8));
            self.check_from(
                Mnk::new(width, height, k).unwrap(),
                Grid::new(width, height, k, false),
                6,
            );
        } else {
            let height = side(self.height, 7);
            self.check_from(
                ConnectFour::new(width, height).unwrap(),
                Grid::new(width, height, 4, true),
                11,
            );
        }
    }

    /// Plays on without winning until `free` cells are left, if it can, and checks all the rest.
    fn check_from<G: Game + Debug>(&self, mut game: G, mut grid: Grid, free: usize) {
        let mut rng = fastrand::Rng::with_seed(self.seed.into());
        while grid.free() > free {
            let mut quiet: Vec<_> = game.moves().zip(grid.open_cells()).collect();
            quiet.retain(|&(legal, cell)| {
                assert_eq!(game.after(legal).outcome(), grid.with(cell).outcome());
                !grid.with(cell).won
            });
            // An ending in which nobody can win at once puts the hooks to a harder test.
            if quiet.iter().any(|&(legal, _)| is_tense(&game.after(legal))) {
                quiet.retain(|&(legal, _)| is_tense(&game.after(legal)));
            }
            let Some((legal, cell)) = rng.choice(quiet) else {
                return;
            };
            (game, grid) = (game.after(legal), grid.with(cell));
        }
        let value = Census::default().value(&game, &grid);
        let mut solver = Solver::with_table_size(1 << 12).unwrap();
        assert_eq!(solver.value(&game).unwrap().result, value);
    }
}

fn is_tense<G: Game>(game: &G) -> bool {
    game.moves()
        .all(|legal| game.after(legal).outcome().is_none())
}
