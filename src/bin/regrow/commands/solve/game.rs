//! The reports that come from the solver. Values are for the player to move.

use regrow::game::solver::{Certainty, Limits, SolveError, Solver, Verdict};

use super::report::{Figure, List, Move, Report};
use crate::boards::{BoardGame, marks};

type Solved<'a> = Result<Report<'a>, SolveError>;

pub(super) fn winner<'a, G: BoardGame>(solver: &mut Solver<G>, game: &G) -> Solved<'a> {
    let answer = solver.verdict(game)?;
    let sign = answer.result.cmp(&Verdict::Draw) as i32;
    Ok(Report {
        positions_searched: Some(answer.counts.nodes),
        ..Report::exact(sign.into(), marks(game))
    })
}

pub(super) fn value<'a, G: BoardGame>(solver: &mut Solver<G>, game: &G) -> Solved<'a> {
    let answer = solver.solve(game)?;
    Ok(Report {
        best_move: answer.result.best_move.map(|best| best.to_string()),
        positions_searched: Some(answer.counts.nodes),
        ..Report::exact(answer.result.value.into(), marks(game))
    })
}

pub(super) fn every_move<'a, G: BoardGame>(
    solver: &mut Solver<G>,
    game: &G,
    with_line: bool,
) -> Solved<'a> {
    let scores = solver.move_scores(game)?;
    // The scores alone do not say which of several best moves is the quickest.
    let mut report = value(solver, game)?;
    let mut nodes = scores.counts.nodes + report.positions_searched.unwrap_or(0);
    let best = scores.result.iter().map(|&(_, score)| score).max();
    let moves = scores.result.iter().map(|&(choice, score)| Move {
        label: choice.to_string(),
        name: "",
        probability: None,
        value: Figure::Exact(score.into()),
        best: Some(score) == best,
    });
    report.moves = Some(owned_list(moves));
    if with_line {
        let line = solver.best_line(game)?;
        report.line = Some(owned_list(line.result.iter().map(ToString::to_string)));
        nodes += line.counts.nodes;
    }
    report.positions_searched = Some(nodes);
    Ok(report)
}

fn owned_list<'a, T: Clone + 'a>(items: impl Iterator<Item = T>) -> List<'a, T> {
    List::new(Vec::from_iter(items).into_iter())
}

pub(super) fn estimate<'a, G: BoardGame>(
    solver: &mut Solver<G>,
    game: &G,
    limits: Limits<'_>,
) -> Solved<'a> {
    let answer = solver.search(game, limits)?;
    let (estimate, verdict) = (answer.result, answer.result.verdict());
    let mut report = Report {
        best_move: estimate.best_move.map(|best| best.to_string()),
        depth: Some(estimate.depth),
        positions_searched: Some(answer.counts.nodes),
        // If the verdict is proven, this bound has its sign.
        ..Report::exact(estimate.at_least.into(), marks(game))
    };
    if answer.certainty == Certainty::Estimated {
        (report.value, report.exact) = (Some(Figure::Guess(estimate.value)), false);
    }
    if verdict.is_none() {
        report.winner = "unknown";
    }
    Ok(report)
}
