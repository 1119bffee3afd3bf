//! Random games, solved by plain minimax, and the checks of each query against that.
//!
//! A game is a layered graph, so it has transpositions. Its hooks are true by construction, since
//! they are made from the known values.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use arbitrary::Arbitrary;
use fastrand::Rng;
use regrow::game::solver::{Answer, Certainty, Limits, MIN_TABLE_SIZE, Solver, Verdict};
use regrow::game::{Game, Key, Player};

/// A game, its hooks, and the solver that plays it.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) seed: u16,
    pub(crate) shape: Shape,
    pub(crate) scores: Scores,
    pub(crate) keys: Keys,
    pub(crate) extra_turns: bool,
    /// Moves may skip a layer, so that a position is met at several depths.
    pub(crate) skips: bool,
    pub(crate) symmetry: bool,
    pub(crate) bounds: bool,
    pub(crate) candidates: bool,
    pub(crate) priorities: bool,
    pub(crate) tiny_table: bool,
    #[arbitrary(with = |u: &mut arbitrary::Unstructured| u.int_in_range(1..=3))]
    pub(crate) threads: usize,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Shape {
    Small,
    Long,
    Bushy,
    /// Large enough for threads to be called in.
    #[arbitrary(skip)]
    #[allow(dead_code, reason = "too slow for the fuzz target")]
    Large,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Scores {
    Verdicts,
    Margins,
    Any,
    Extremes,
}

#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keys {
    None,
    Narrow,
    /// Keys that differ only above bit 64.
    Wide,
    /// Both kinds with the same few words in them, and some positions without a key.
    Mixed,
    /// Hashes that happen never to collide.
    Hashed,
}

/// A call, about the position that `place` picks.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) struct Query {
    pub(crate) kind: Kind,
    pub(crate) place: u8,
    pub(crate) mirrored: bool,
    /// Asks about a second game with the same keys and other values.
    pub(crate) other_rules: bool,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Kind {
    Value,
    Verdict,
    Solve,
    BestMoves,
    MoveScores,
    BestLine,
    Unlimited,
    Depth(u8),
    Budget(u8),
}

struct Vertex {
    turn: Player,
    children: Vec<usize>,
    value: i32,
    guess: f32,
    /// How far the bounds lie below and above the value.
    slack: [i32; 2],
}

struct Graph<'a> {
    setup: &'a Setup,
    seed: u64,
    vertices: Vec<Vertex>,
}

impl<'a> Graph<'a> {
    fn new(setup: &'a Setup, seed: u64) -> Self {
        let (layers, width, moves) = match setup.shape {
            Shape::Small => (5, 4, 1..=3),
            Shape::Long => (14, 6, 1..=3),
            Shape::Bushy => (5, 40, 6..=14),
            Shape::Large => (15, 3000, 3..=5),
        };
        let mut rng = Rng::with_seed(seed);
        let mut graph = Self {
            setup,
            seed,
            vertices: Vec::new(),
        };
        // Layer 0 ends the game, so children come before their parents.
        for layer in (0..layers * width).map(|index| index / width) {
            let score = match setup.scores {
                Scores::Verdicts => rng.i32(-1..=1),
                Scores::Margins => rng.i32(-30..=30),
                Scores::Any => rng.i32(-i32::MAX..),
                Scores::Extremes => rng.choice([-1, 1]).unwrap() * (i32::MAX - rng.i32(0..2)),
            };
            let repeats = setup.extra_turns && rng.u8(..3) == 0;
            let is_over = layer == 0 || rng.u8(..20) == 0;
            let count = if is_over { 0 } else { rng.usize(moves.clone()) };
            let lowest = usize::saturating_sub(layer, 1 + usize::from(setup.skips));
            let mut vertex = Vertex {
                turn: Player::after(layer + usize::from(repeats)),
                children: (0..count)
                    .map(|_| rng.usize(lowest * width..layer * width))
                    .collect(),
                value: score,
                guess: rng.i32(-40..=40) as f32 / 8.0,
                slack: [(); 2].map(|()| rng.choice([0, 1, 5, 50, i32::MAX]).unwrap()),
            };
            let scores = vertex
                .children
                .iter()
                .map(|&child| graph.score(vertex.turn, child));
            vertex.value = scores.max().unwrap_or(score);
            graph.vertices.push(vertex);
        }
        graph
    }

    /// The value of a vertex for `player`.
    fn score(&self, player: Player, index: usize) -> i32 {
        let vertex = &self.vertices[index];
        if vertex.turn == player {
            vertex.value
        } else {
            -vertex.value
        }
    }

    /// Plain minimax to a horizon, for `player`.
    fn look(&self, player: Player, index: usize, depth: u8, seen: &mut HashMap<usize, f64>) -> f64 {
        let vertex = &self.vertices[index];
        let value = if vertex.children.is_empty() {
            vertex.value.into()
        } else if depth == 0 {
            vertex.guess.into()
        } else if let Some(&value) = seen.get(&index) {
            value
        } else {
            let children = vertex.children.iter();
            let scores = children.map(|&child| self.look(vertex.turn, child, depth - 1, seen));
            let value = scores.fold(f64::MIN, f64::max);
            seen.insert(index, value);
            value
        };
        if vertex.turn == player { value } else { -value }
    }
}

/// A vertex, or its mirror image, which has the same moves in the opposite order.
#[derive(Clone, Copy)]
struct Position<'a> {
    graph: &'a Graph<'a>,
    index: usize,
    mirrored: bool,
}

impl Position<'_> {
    fn vertex(&self) -> &Vertex {
        &self.graph.vertices[self.index]
    }

    fn score_of(&self, legal: usize) -> i32 {
        self.graph.score(self.turn(), self.after(legal).index)
    }

    fn legal_moves(&self) -> Vec<usize> {
        (0..self.vertex().children.len()).collect()
    }
}

impl Game for Position<'_> {
    type Move = usize;

    fn turn(&self) -> Player {
        self.vertex().turn
    }

    fn outcome(&self) -> Option<i32> {
        (self.vertex().children.is_empty()).then_some(self.vertex().value)
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        assert!(
            self.outcome().is_none(),
            "a finished game was asked for moves"
        );
        0..self.vertex().children.len()
    }

    fn play(&mut self, chosen: usize) {
        let children = &self.vertex().children;
        let next = children[if self.mirrored {
            children.len() - 1 - chosen
        } else {
            chosen
        }];
        self.mirrored ^= next.is_multiple_of(3) && chosen == 0;
        self.index = next;
    }

    fn key(&self) -> Option<Key> {
        let number = 2 * self.index as u128 + u128::from(self.mirrored);
        match self.graph.setup.keys {
            Keys::None => None,
            Keys::Narrow => Some(Key::Unique(number)),
            Keys::Wide => Some(Key::Unique((number + 1) << 64 | 7)),
            Keys::Mixed if self.index % 11 == 5 => None,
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
        let best = self.moves().max_by_key(|&legal| self.score_of(legal));
        let keeps_all = !self.graph.setup.candidates;
        (self.moves()).filter(move |&legal| keeps_all || Some(legal) == best || legal % 2 == 0)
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
        let Vertex {
            value,
            slack: [below, above],
            ..
        } = *self.vertex();
        if self.graph.setup.bounds {
            value.saturating_sub(below)..=value.saturating_add(above)
        } else {
            i32::MIN..=i32::MAX
        }
    }

    fn heuristic(&self) -> f32 {
        self.vertex().guess
    }
}

/// Puts each query to one solver, so that each meets the table that the others left.
pub(crate) fn check(setup: &Setup, queries: &[Query]) {
    let graphs = [0, 1].map(|rules| Graph::new(setup, u64::from(setup.seed) * 2 + rules));
    let size = if setup.tiny_table {
        MIN_TABLE_SIZE
    } else {
        1 << 14
    };
    let mut solver = Solver::with_table_size(size).unwrap();
    solver.set_threads(setup.threads).unwrap();
    for query in queries {
        let graph = &graphs[usize::from(query.other_rules)];
        let index = graph.vertices.len() - 1 - usize::from(query.place) % graph.vertices.len();
        let mirrored = query.mirrored;
        check_query(
            &mut solver,
            &Position {
                graph,
                index,
                mirrored,
            },
            query.kind,
        );
    }
}

/// The result of an answer that claims to be as certain as the game's keys allow.
#[track_caller]
fn exact<T>(game: &Position<'_>, answer: Answer<T>) -> T {
    let hashes = game.graph.setup.keys == Keys::Hashed;
    match answer.certainty {
        Certainty::Proven => assert!(!hashes || answer.counts.nodes == 0),
        Certainty::Hashed => assert!(hashes),
        Certainty::Estimated => panic!("the answer is only an estimate"),
    }
    answer.result
}

fn check_query<'a>(solver: &mut Solver<Position<'a>>, game: &Position<'a>, kind: Kind) {
    let value = game.vertex().value;
    let mut best_moves = game.legal_moves();
    best_moves.retain(|&legal| game.score_of(legal) == value);
    let is_best = |chosen: Option<usize>| match chosen {
        Some(chosen) => best_moves.contains(&chosen),
        None => game.outcome().is_some(),
    };
    let limits = match kind {
        Kind::Value => return assert_eq!(exact(game, solver.value(game).unwrap()), value),
        Kind::Verdict => {
            let expected =
                [Verdict::Loss, Verdict::Draw, Verdict::Win][(value.signum() + 1) as usize];
            return assert_eq!(exact(game, solver.verdict(game).unwrap()), expected);
        }
        Kind::Solve => {
            let solution = exact(game, solver.solve(game).unwrap());
            assert!(is_best(solution.best_move));
            return assert_eq!(solution.value, value);
        }
        Kind::BestMoves => {
            return assert_eq!(exact(game, solver.best_moves(game).unwrap()), best_moves);
        }
        Kind::MoveScores => {
            let scores = game
                .legal_moves()
                .into_iter()
                .map(|legal| (legal, game.score_of(legal)));
            return assert_eq!(
                exact(game, solver.move_scores(game).unwrap()),
                Vec::from_iter(scores)
            );
        }
        Kind::BestLine => {
            let line = exact(game, solver.best_line(game).unwrap());
            let end = line.into_iter().fold(*game, |now, chosen| {
                assert_eq!(now.score_of(chosen), now.vertex().value);
                now.after(chosen)
            });
            return assert!(end.outcome().is_some());
        }
        Kind::Unlimited => Limits::new(),
        Kind::Depth(depth) => Limits::new().depth(depth % 8),
        Kind::Budget(nodes) => Limits::new().nodes(nodes.into()),
    };

    let answer = solver.search(game, limits).unwrap();
    let chosen = answer.result.best_move;
    assert!(chosen.map_or(game.outcome().is_some(), |chosen| {
        game.legal_moves().contains(&chosen)
    }));
    if answer.certainty != Certainty::Estimated || matches!(kind, Kind::Unlimited) {
        assert_eq!(exact(game, answer).value, f64::from(value));
        assert!(is_best(chosen));
    }
    match kind {
        Kind::Budget(nodes) => assert!(answer.counts.nodes <= nodes.into()),
        Kind::Depth(depth) => check_horizon(solver, game, depth % 8),
        _ => {}
    }
}

/// With nothing known from beyond the horizon, a limited search is plain minimax to that depth.
fn check_horizon<'a>(solver: &mut Solver<Position<'a>>, game: &Position<'a>, depth: u8) {
    let Setup {
        skips,
        bounds,
        candidates,
        ..
    } = *game.graph.setup;
    if skips || bounds || candidates {
        return;
    }
    solver.clear();
    let found = solver
        .search(game, Limits::new().depth(depth))
        .unwrap()
        .result;
    let look = |index, depth| {
        game.graph
            .look(game.turn(), index, depth, &mut HashMap::new())
    };
    assert_eq!(found.value, look(game.index, depth));
    if let (Some(chosen), 1..) = (found.best_move, depth) {
        assert_eq!(look(game.after(chosen).index, depth - 1), found.value);
    }
}
