//! A first game: Nim. Take any number of stones from one heap; whoever takes the last one wins.

use regrow::game::solver::{SolveError, Solver};
use regrow::game::{Game, Player};

#[derive(Clone)]
pub(crate) struct Nim {
    pub(crate) heaps: [u8; 3],
    pub(crate) turn: Player,
}

impl Game for Nim {
    /// A heap, and how many stones to take from it.
    type Move = (usize, u8);

    fn turn(&self) -> Player {
        self.turn
    }

    fn outcome(&self) -> Option<i32> {
        // Scores are for the player to move, who has lost if nothing is left.
        (self.heaps == [0; 3]).then_some(-1)
    }

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        (0..3).flat_map(|heap| (1..=self.heaps[heap]).map(move |take| (heap, take)))
    }

    fn play(&mut self, (heap, take): Self::Move) {
        self.heaps[heap] -= take;
        self.turn = self.turn.opponent();
    }
}

fn main() -> Result<(), SolveError> {
    let (heaps, turn) = ([3, 4, 5], Player::First);
    let solution = Solver::new().solve(&Nim { heaps, turn })?.result;
    println!("From {heaps:?} the first player scores {}.", solution.value);
    if let Some((heap, take)) = solution.best_move {
        println!("Take {take} from the heap of {}.", heaps[heap]);
    }
    Ok(())
}
