//! Random games, and their plain solutions.
//!
//! A game is a layered graph, so it has transpositions, and some have moves that lead back. Its
//! hooks are true by construction, since they are made from the known values.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use arbitrary::Arbitrary;
use fastrand::Rng;
use regrow::game::{Game, Key, Player};

/// How many noisy moves the solver follows beyond the horizon.
const QUIESCENCE: i32 = 32;

/// A game, its hooks, and the solver that plays it.
#[derive(Arbitrary, Clone, Debug)]
pub struct Setup {
    pub seed: u16,
    pub shape: Shape,
    pub scores: Scores,
    pub keys: Keys,
    pub extra_turns: bool,
    /// Moves may skip a layer, so that a position is met at several depths.
    pub skips: bool,
    /// Moves may lead back, if there are keys.
    pub cycles: bool,
    pub noisy: bool,
    pub symmetry: bool,
    pub bounds: bool,
    pub candidates: bool,
    pub priorities: bool,
    pub tiny_table: bool,
    #[arbitrary(with = |u: &mut arbitrary::Unstructured| u.int_in_range(1..=3))]
    pub threads: usize,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Shape {
    Small,
    Long,
    Bushy,
    /// Large enough for threads to be called in.
    #[arbitrary(skip)]
    #[allow(dead_code, reason = "too slow for the fuzz target")]
    Large,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Scores {
    Verdicts,
    Margins,
    Any,
    Extremes,
}

#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub enum Keys {
    None,
    Narrow,
    /// Keys that differ only above bit 64.
    Wide,
    /// Both kinds with the same few words in them, and some positions without a key.
    Mixed,
    /// Hashes that happen never to collide.
    Hashed,
}

pub struct Vertex {
    turn: Player,
    pub children: Vec<usize>,
    leads_back: bool,
    /// The score, if there are no children.
    outcome: i32,
    guess: f32,
    /// How far the bounds lie below and above the value.
    slack: [i32; 2],
}

pub struct Graph<'a> {
    pub setup: &'a Setup,
    seed: u64,
    pub vertices: Vec<Vertex>,
    pub has_cycles: bool,
    pub values: Vec<i32>,
    /// `None` for a draw.
    pub distances: Vec<Option<u32>>,
}

/// Applies `step` to all the `values` at once, again and again until none changes.
fn fixed_point<T: PartialEq>(mut values: Vec<T>, step: impl Fn(&[T], usize) -> T) -> Vec<T> {
    loop {
        let next = Vec::from_iter((0..values.len()).map(|index| step(&values, index)));
        if next == values {
            return values;
        }
        values = next;
    }
}

impl<'a> Graph<'a> {
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        let (layers, width, moves) = match setup.shape {
            Shape::Small => (5, 4, 1..=3),
            Shape::Long => (14, 6, 1..=3),
            Shape::Bushy => (5, 40, 6..=14),
            Shape::Large => (15, 3000, 3..=5),
        };
        let has_cycles = setup.cycles && setup.keys != Keys::None;
        let mut rng = Rng::with_seed(seed);
        // Layer 0 ends the game.
        let vertex = |layer: usize| {
            let repeats = setup.extra_turns && rng.u8(..3) == 0;
            let is_over = layer == 0 || rng.u8(..20) == 0;
            let leads_back = has_cycles && rng.u8(..3) == 0;
            let count = if is_over { 0 } else { rng.usize(moves.clone()) };
            let lowest = layer.saturating_sub(1 + usize::from(setup.skips));
            let end = if leads_back {
                layers.min(layer + 2)
            } else {
                layer
            };
            Vertex {
                turn: Player::after(layer + usize::from(repeats)),
                children: (0..count)
                    .map(|_| rng.usize(lowest * width..end * width))
                    .collect(),
                leads_back,
                outcome: match setup.scores {
                    Scores::Verdicts => rng.i32(-1..=1),
                    Scores::Margins => rng.i32(-30..=30),
                    Scores::Any => rng.i32(-i32::MAX..),
                    Scores::Extremes => rng.choice([-1, 1]).unwrap() * (i32::MAX - rng.i32(0..2)),
                },
                guess: rng.i32(-40..=40) as f32 / 8.0,
                slack: [(); 2].map(|()| rng.choice([0, 1, 5, 50, i32::MAX]).unwrap()),
            }
        };
        let mut graph = Self {
            setup,
            seed,
            vertices: (0..layers * width)
                .map(|index| index / width)
                .map(vertex)
                .collect(),
            has_cycles,
            values: Vec::new(),
            distances: Vec::new(),
        };
        graph.values = graph.values_if_drawn(|_| false);
        graph.distances = fixed_point(vec![None; layers * width], |known, index| {
            let children = graph.vertices[index].children.iter();
            let best = children.filter(|&&child| graph.score(index, child) == graph.values[index]);
            let after =
                best.map(|&child| known[child].map_or(u32::MAX, |distance: u32| distance + 1));
            let distance = if graph.values[index] > 0 {
                after.min()
            } else {
                after.max()
            };
            Some(distance.unwrap_or(0))
                .filter(|&distance| distance < u32::MAX && graph.values[index] != 0)
        });
        graph
    }

    /// The values if a move to a vertex that `is_drawn` ends the game with 0. It is minimax to
    /// ever greater depths, where an unfinished game scores 0.
    pub fn values_if_drawn(&self, is_drawn: impl Fn(usize) -> bool) -> Vec<i32> {
        fixed_point(vec![0; self.vertices.len()], |known, index| {
            let vertex = &self.vertices[index];
            let score = |&child: &usize| {
                known[child] * self.sign(index, child) * i32::from(!is_drawn(child))
            };
            vertex
                .children
                .iter()
                .map(score)
                .max()
                .unwrap_or(vertex.outcome)
        })
    }

    /// The factor between the scores of two vertices.
    pub fn sign(&self, index: usize, child: usize) -> i32 {
        self.vertices[index].turn.sign() * self.vertices[child].turn.sign()
    }

    /// What a move is worth to its maker.
    pub fn score(&self, index: usize, child: usize) -> i32 {
        self.values[child] * self.sign(index, child)
    }

    /// Whether a move has the vertex's value and its distance.
    pub fn is_best(&self, index: usize, child: usize) -> bool {
        self.score(index, child) == self.values[index]
            && self.distances[child].map(|distance| distance + 1) == self.distances[index]
    }

    fn is_candidate(&self, index: usize, child: usize) -> bool {
        !self.setup.candidates || child.is_multiple_of(2) || self.is_best(index, child)
    }

    /// Noisy moves lead on, or a bushy game would have too many lines of 32.
    fn is_noisy(&self, index: usize, child: usize) -> bool {
        let may_repeat = matches!(self.setup.shape, Shape::Small);
        let is_picked = (index + child).is_multiple_of(3)
            && (child < index || (may_repeat && child.is_multiple_of(4)));
        self.setup.noisy && is_picked && self.is_candidate(index, child)
    }

    fn bounds(&self, index: usize) -> RangeInclusive<i32> {
        let (value, [below, above]) = (self.values[index], self.vertices[index].slack);
        if self.setup.bounds {
            value.saturating_sub(below)..=value.saturating_add(above)
        } else {
            i32::MIN..=i32::MAX
        }
    }

    /// Plain minimax over the candidates to a horizon, and over the noisy moves after it, with each
    /// value brought within its bounds.
    pub fn look(&self, index: usize, depth: i32, seen: &mut HashMap<(usize, i32), f64>) -> f64 {
        let vertex = &self.vertices[index];
        if vertex.children.is_empty() {
            return vertex.outcome.into();
        }
        if let Some(&value) = seen.get(&(index, depth)) {
            return value;
        }
        let is_searched = |&&child: &&usize| match depth {
            1.. => self.is_candidate(index, child),
            _ => self.is_noisy(index, child) && -depth < QUIESCENCE,
        };
        let score =
            |&child: &usize| self.look(child, depth - 1, seen) * f64::from(self.sign(index, child));
        let pat = if depth > 0 {
            f64::MIN
        } else {
            vertex.guess.into()
        };
        let best = vertex
            .children
            .iter()
            .filter(is_searched)
            .map(score)
            .fold(pat, f64::max);
        let value = self.within_bounds(index, best);
        seen.insert((index, depth), value);
        value
    }

    pub fn within_bounds(&self, index: usize, value: f64) -> f64 {
        let (low, high) = self.bounds(index).into_inner();
        value.clamp(low.into(), high.into())
    }
}

/// A vertex, or its mirror image, which has the same moves in the opposite order.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub graph: &'a Graph<'a>,
    pub index: usize,
    pub mirrored: bool,
}

impl Position<'_> {
    pub fn vertex(&self) -> &Vertex {
        &self.graph.vertices[self.index]
    }

    /// The vertex that a move leads to.
    pub fn target(&self, legal: usize) -> usize {
        let children = &self.vertex().children;
        children[if self.mirrored {
            children.len() - 1 - legal
        } else {
            legal
        }]
    }
}

impl Game for Position<'_> {
    type Move = usize;

    fn turn(&self) -> Player {
        self.vertex().turn
    }

    fn outcome(&self) -> Option<i32> {
        (self.vertex().children.is_empty()).then_some(self.vertex().outcome)
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        assert!(
            self.outcome().is_none(),
            "a finished game was asked for moves"
        );
        0..self.vertex().children.len()
    }

    fn play(&mut self, chosen: usize) {
        let next = self.target(chosen);
        self.mirrored ^= next.is_multiple_of(3) && chosen == 0;
        self.index = next;
    }

    fn key(&self) -> Option<Key> {
        let number = 2 * self.index as u128 + u128::from(self.mirrored);
        match self.graph.setup.keys {
            Keys::None => None,
            Keys::Narrow => Some(Key::Unique(number)),
            Keys::Wide => Some(Key::Unique((number + 1) << 64 | 7)),
            Keys::Mixed if self.index % 11 == 5 && !self.vertex().leads_back => None,
            Keys::Mixed => Some(Key::Unique(((number % 4) << 64) | (number / 4))),
            Keys::Hashed => Some(Key::Hash(number as u64)),
        }
    }

    fn symmetric_keys(&self) -> impl Iterator<Item = Key> {
        let image = Self {
            mirrored: !self.mirrored,
            ..*self
        };
        image
            .key()
            .filter(|_| self.graph.setup.symmetry)
            .into_iter()
    }

    fn same_rules(&self, other: &Self) -> bool {
        self.graph.seed == other.graph.seed
    }

    fn candidates(&self) -> impl Iterator<Item = usize> {
        (self.moves()).filter(|&legal| self.graph.is_candidate(self.index, self.target(legal)))
    }

    fn noisy_moves(&self) -> impl Iterator<Item = usize> {
        (self.moves()).filter(|&legal| self.graph.is_noisy(self.index, self.target(legal)))
    }

    fn priority(&self, candidate: usize) -> i32 {
        let choices = [i32::MIN, -1, 0, 3, i32::MAX];
        choices[(self.index + 3 * candidate) % 5] * i32::from(self.graph.setup.priorities)
    }

    fn bounds(&self) -> RangeInclusive<i32> {
        assert!(
            self.outcome().is_none(),
            "a finished game was asked for bounds"
        );
        self.graph.bounds(self.index)
    }

    fn heuristic(&self) -> f32 {
        self.vertex().guess
    }
}
