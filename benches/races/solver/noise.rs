//! A game that suits no search: moves cost nothing, no position recurs, and each guess is random.

use regrow::game::{Game, Key, Player};

#[derive(Clone)]
pub(crate) struct Noise {
    state: u64,
    turn: Player,
}

impl Noise {
    pub(crate) fn several(count: u64) -> Vec<Self> {
        let turn = Player::First;
        (0..count)
            .map(|state| Self {
                state: state << 8,
                turn,
            })
            .collect()
    }
}

impl Game for Noise {
    type Move = u8;

    fn turn(&self) -> Player {
        self.turn
    }
    fn outcome(&self) -> Option<i32> {
        None
    }
    fn moves(&self) -> impl Iterator<Item = u8> {
        0..8
    }
    fn play(&mut self, chosen: u8) {
        self.state = fastrand::Rng::with_seed(self.state ^ u64::from(chosen)).u64(..);
        self.turn = self.turn.opponent();
    }
    fn key(&self) -> Option<Key> {
        Some(Key::Unique(self.state.into()))
    }
    fn heuristic(&self) -> f32 {
        f32::from(self.state as i8) / 256.0
    }
}
