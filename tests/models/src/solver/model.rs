//! The checks of each query against the plain solution of a random game.

use std::collections::{HashMap, HashSet};

use arbitrary::Arbitrary;
use fastrand::Rng;
use regrow::game::Game;
use regrow::game::solver::{Answer, Certainty, Estimate, Limits, MIN_TABLE_SIZE, Solver, Verdict};

use super::graph::{Graph, Keys, Position, Setup};

/// A call, about the position that `place` picks.
#[derive(Arbitrary, Clone, Debug)]
pub struct Query {
    pub kind: Kind,
    pub place: u8,
    pub mirrored: bool,
    /// Asks about a second game with the same keys and other values.
    pub other_rules: bool,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Kind {
    Value,
    Verdict,
    Solve,
    BestMoves,
    MoveScores,
    BestLine,
    Unlimited,
    Depth(u8),
    Budget(u8),
    /// A search after some of the positions, which the seed picks, have been played.
    After {
        seed: u8,
        depth: Option<u8>,
    },
}

/// Puts each query to one solver, so that each meets the table that the others left.
#[inline]
pub fn check(setup: &Setup, queries: &[Query]) {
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
        Certainty::Proven => assert!(!hashes || answer.counts == Default::default()),
        Certainty::Hashed => assert!(hashes),
        Certainty::Estimated => panic!("the answer is only an estimate"),
    }
    answer.result
}

/// The quickest win or slowest loss, and of those the first by priority.
fn first_best(game: &Position<'_>) -> Option<usize> {
    let moves = 0..game.vertex().children.len();
    let best = moves.filter(|&legal| game.graph.is_best(game.index, game.target(legal)));
    best.min_by_key(|&legal| !game.priority(legal))
}

fn check_query<'a>(solver: &mut Solver<Position<'a>>, game: &Position<'a>, kind: Kind) {
    let (graph, index) = (game.graph, game.index);
    let value = graph.values[index];
    let moves = 0..game.vertex().children.len();
    let scores = Vec::from_iter(moves.map(|legal| (legal, graph.score(index, game.target(legal)))));
    match kind {
        Kind::Value => assert_eq!(exact(game, solver.value(game).unwrap()), value),
        Kind::Verdict => {
            let verdicts = [Verdict::Loss, Verdict::Draw, Verdict::Win];
            let expected = verdicts[(value.signum() + 1) as usize];
            assert_eq!(exact(game, solver.verdict(game).unwrap()), expected);
        }
        Kind::Solve => {
            let found = exact(game, solver.solve(game).unwrap());
            assert_eq!(
                (found.value, found.distance, found.best_move),
                (value, graph.distances[index], first_best(game))
            );
        }
        Kind::BestMoves => {
            let best = scores.iter().filter(|&&(_, score)| score == value);
            let best = Vec::from_iter(best.map(|&(legal, _)| legal));
            assert_eq!(exact(game, solver.best_moves(game).unwrap()), best);
        }
        Kind::MoveScores => assert_eq!(exact(game, solver.move_scores(game).unwrap()), scores),
        Kind::BestLine => check_line(game, &exact(game, solver.best_line(game).unwrap())),
        // Where play can repeat, only the 255th round would end it.
        Kind::Unlimited if graph.has_cycles => {
            search(solver, game, Limits::new().nodes(3000));
        }
        Kind::Unlimited => {
            exact(game, search(solver, game, Limits::new()));
        }
        Kind::Budget(nodes) => {
            let answer = search(solver, game, Limits::new().nodes(nodes.into()));
            assert!(answer.counts.nodes <= nodes.into());
        }
        Kind::Depth(depth) => check_horizon(solver, game, depth % 8),
        Kind::After { seed, depth } => check_repetitions(solver, game, seed, depth),
    }
}

/// A best line goes on until the game ends or a position first comes back.
fn check_line(game: &Position<'_>, line: &[usize]) {
    let (mut now, mut seen) = (*game, HashSet::new());
    for &chosen in line {
        assert!(now.key().is_none_or(|key| seen.insert(key)));
        assert_eq!(Some(chosen), first_best(&now));
        now.play(chosen);
    }
    assert!(now.outcome().is_some() || seen.contains(&now.key().unwrap()));
}

/// What holds of every estimate, for a game that is worth `value`.
fn check_estimate(game: &Position<'_>, answer: &Answer<Estimate<usize>>, value: i32) {
    let found = answer.result;
    assert_eq!(found.best_move.is_none(), game.outcome().is_some());
    assert_eq!(found.best_move, found.line.first().copied());
    found
        .line
        .iter()
        .fold(*game, |now, &chosen| now.after(chosen));
    assert!(
        (found.at_least..=found.at_most).contains(&value),
        "{found:?} is worth {value}"
    );
    assert!((found.at_least.into()..=found.at_most.into()).contains(&found.value));
    assert!(
        found
            .verdict()
            .is_none_or(|verdict| verdict == Verdict::of(value))
    );
    if answer.certainty != Certainty::Estimated {
        assert_eq!(
            (found.at_least, exact(game, *answer).at_most),
            (value, value)
        );
    }
}

fn search<'a>(
    solver: &mut Solver<Position<'a>>,
    game: &Position<'a>,
    limits: Limits<'_>,
) -> Answer<Estimate<usize>> {
    let (graph, index) = (game.graph, game.index);
    let (answer, value) = (solver.search(game, limits).unwrap(), graph.values[index]);
    let found = answer.result;
    check_estimate(game, &answer, value);
    let proven_margin = if value > 0 {
        found.at_least
    } else {
        found.at_most
    };
    if found.distance.is_some() && proven_margin == value {
        assert!(found.distance >= graph.distances[index]);
    }
    if answer.certainty != Certainty::Estimated {
        assert_eq!(found.distance, graph.distances[index]);
        assert!(
            found
                .best_move
                .is_none_or(|chosen| graph.is_best(index, game.target(chosen)))
        );
    }
    answer
}

/// A plain depth limit gives plain minimax to that depth, whatever the solver knows already.
fn check_horizon<'a>(solver: &mut Solver<Position<'a>>, game: &Position<'a>, depth: u8) {
    let found = search(solver, game, Limits::new().depth(depth)).result;
    let (Some(chosen), 1..) = (found.best_move, depth) else {
        return;
    };
    let (graph, mut seen) = (game.graph, HashMap::new());
    assert_eq!(found.value, graph.look(game.index, depth.into(), &mut seen));
    let child = game.target(chosen);
    let score = graph.look(child, i32::from(depth) - 1, &mut seen);
    let score = score * f64::from(graph.sign(game.index, child));
    assert_eq!(graph.within_bounds(game.index, score), found.value);
}

/// What a search after earlier positions proves must hold with those as draws.
fn check_repetitions<'a>(
    solver: &mut Solver<Position<'a>>,
    game: &Position<'a>,
    seed: u8,
    depth: Option<u8>,
) {
    let (graph, mut rng) = (game.graph, Rng::with_seed(seed.into()));
    let images = |index| {
        [false, true].map(|mirrored| Position {
            graph,
            index,
            mirrored,
        })
    };
    let played = (0..graph.vertices.len()).filter(|_| rng.u8(..6) == 0);
    let mut earlier = Vec::from_iter(played.flat_map(images));
    earlier.retain(|position| position.outcome().is_none() && position.key().is_some());
    let drawn = HashSet::<usize>::from_iter(earlier.iter().map(|position| position.index));
    let values = graph.values_if_drawn(|index| drawn.contains(&index));

    let limits = depth.map_or(Limits::new().nodes(1000), |depth| {
        Limits::new().depth(depth % 12)
    });
    let answer = solver.search_after(&earlier, game, limits).unwrap();
    check_estimate(game, &answer, values[game.index]);
    if let (Some(chosen), true) = (
        answer.result.best_move,
        answer.certainty != Certainty::Estimated,
    ) {
        let child = game.target(chosen);
        let score =
            values[child] * graph.sign(game.index, child) * i32::from(!drawn.contains(&child));
        assert_eq!(score, values[game.index]);
    }
}
