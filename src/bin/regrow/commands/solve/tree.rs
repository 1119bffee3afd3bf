//! The parts of a report that come from a tree: a file's moves, alpha-beta and the expectation.

use regrow::game::alpha_beta::{Action, Step};
use regrow::game::{Rational, Turn};
use regrow::{NodeId, Printable};

use super::report::{AtLeast, Figure, List, Move, Pruning, Report};
use crate::failure::Failure;
use crate::load::{ExactTree, FILE_SIDES, refused_by_chance};

/// A trace is indented no further than this, so that its length is linear in the tree's.
const MAX_INDENT: usize = 64;

/// The report on a solved tree. A move is known by its place among its siblings, from 1.
pub(super) fn report(tree: &ExactTree, with_line: bool) -> Report<'_> {
    let (root, [first, second]) = (tree.root(), FILE_SIDES);
    let (value, is_rolled) = (tree[root].value(), tree.is_chance(root));
    let even_share = is_rolled.then(|| Rational::new(1, tree.children(root).count() as i64));
    let moves = (1..)
        .zip(tree.children(root))
        .map(move |(number, id): (usize, _)| Move {
            label: number.to_string(),
            name: tree[id].name(),
            probability: (tree.probability(id).or(even_share.as_ref())).map(Rational::to_string),
            value: Figure::Exact(tree[id].value()),
            best: !is_rolled && tree[id].value() == tree[root].value(),
        });
    let number = |id| (tree.as_tree().prev_siblings(id).count() + 1).to_string();
    let mut report = match tree[root].turn() {
        Turn::Max => Report::exact(value, [first, second]),
        Turn::Min => Report {
            root: Some("min"),
            ..Report::exact(value, [second, first])
        },
    };
    report.to_move = if is_rolled { "chance" } else { first };
    report.chance = tree.has_chance();
    report.best_move = tree.best_move(root).map(number);
    report.moves = Some(List::new(moves));
    if with_line {
        let line = tree.best_line(root);
        let names = line.clone().map(|id| tree[id].name());
        report.line = Some(List::new(line.clone().map(number)));
        report.line_names = (names.clone().any(|name| !name.is_empty())).then(|| List::new(names));
        report.line_ends_at_chance = tree.is_chance(line.last().unwrap_or(root));
    }
    report
}

pub(super) fn pruning(tree: &ExactTree, with_trace: bool) -> Result<Pruning<'_>, Failure> {
    let search = (tree.try_alpha_beta()).map_err(|_| refused_by_chance("--alpha-beta"))?;
    let mut unseen = search.leaves_read().iter().peekable();
    let (mut leaves, mut leaves_read) = (0, Vec::new());
    for leaf in tree.as_tree().leaves(tree.root()) {
        leaves += 1;
        if unseen.next_if_eq(&&leaf).is_some() {
            leaves_read.push(leaves);
        }
    }
    Ok(Pruning {
        leaves,
        leaves_read,
        branches_pruned: search.pruned().len(),
        trace: with_trace.then(|| List::new(search.steps().map(|step| describe(tree, &step)))),
    })
}

/// One line of a trace.
fn describe(tree: &ExactTree, step: &Step<'_, Rational>) -> String {
    let (node, turn, window) = (
        title(tree, step.node, step.index),
        tree[step.node].turn(),
        step.window,
    );
    let text = match step.action {
        Action::Enter => format!("{node}: {turn}, {window}"),
        Action::Read(value) => format!("{node} = {value}"),
        Action::Narrow if turn == Turn::Max => format!("  α={}", window.alpha),
        Action::Narrow => format!("  β={}", window.beta),
        Action::Prune => format!("{node} is pruned: α={} ≥ β={}", window.alpha, window.beta),
        Action::Leave { finding, .. } => format!("{node} {finding}"),
    };
    "  ".repeat(step.depth.min(MAX_INDENT)) + &text
}

fn title(tree: &ExactTree, id: NodeId, index: usize) -> String {
    match tree[id].name() {
        "" if id == tree.root() => "root".into(),
        "" => format!("move {}", index + 1),
        // A node is named at each of its steps, so a huge name is cut short.
        name => Printable(format_args!("{name:.80}")).to_string(),
    }
}

pub(super) fn at_least(tree: &ExactTree, threshold: &Rational) -> Result<AtLeast, Failure> {
    let answer = tree.try_expected_reads(threshold);
    let answer = answer.map_err(|_| refused_by_chance("--at-least"))?;
    Ok(AtLeast {
        threshold: threshold.clone(),
        reached: answer.is_reached,
        expected_leaves: answer.leaves_read,
    })
}
