//! `regrow solve`: minimax on a file, or the solver on a game.

mod report;

use std::io::Write;
use std::time::Duration;

use regrow::game::GameTree;
use regrow::game::format::Reader;
use regrow::game::solver::{Certainty, Limits, SolveError, Solver, Verdict};

use crate::engine::{EngineArgs, seconds};
use crate::failure::Failure;
use crate::load::{BoardGame, FILE_SIDES, FileOrGame, GameArgs, check_working_memory, marks};
use crate::progress::Spinner;
use report::{AtLeast, List, Move, Pruning, Report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also show best play to the end of the game
    #[arg(long)]
    line: bool,
    /// Also show which leaves of the tree alpha-beta reads
    #[arg(long)]
    alpha_beta: bool,
    /// Also show the expected cost of deciding at random whether the value is at least T
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    at_least: Option<i32>,
    /// Find only this, which is quicker than each move's value
    #[arg(long, value_name = "WHAT", value_enum, conflicts_with = "line")]
    only: Option<Only>,
    /// Stop searching a game after this long, and show the best move so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["line", "only"])]
    time: Option<Duration>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Only {
    /// The value and one best move
    Value,
    /// Who wins
    Winner,
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let chosen = self.game.choose()?;
        let needs_tree = self.alpha_beta || self.at_least.is_some();
        match &chosen {
            FileOrGame::File(input) => self.engine.refuse_for(input, self.time)?,
            _ if needs_tree => {}
            _ => self.game.refuse_max_nodes()?,
        }
        let tree = match &chosen {
            _ if needs_tree => self.game.tree(&chosen)?,
            // The rest of the file is solved as it streams past.
            FileOrGame::File(input) if self.line => {
                self.game.read(input, Reader::new().keep_best_line())?
            }
            FileOrGame::File(input) => self.game.read(input, Reader::new().keep_depth(1))?,
            _ => GameTree::default(),
        };
        let mut report = match &chosen {
            FileOrGame::File(_) => self.report_tree(&tree),
            FileOrGame::TicTacToe(game) => self.solve_game(game)?,
            FileOrGame::ConnectFour(game) => self.solve_game(game)?,
            FileOrGame::Mnk(game) => self.solve_game(game)?,
        };
        if self.only == Some(Only::Winner) {
            (report.value, report.best_move) = (None, None);
        }
        if self.only.is_some() {
            report.moves = None;
        }
        if needs_tree {
            check_working_memory(&tree)?;
        }
        report.alpha_beta = self.alpha_beta.then(|| pruning(&tree));
        report.at_least = self.at_least.map(|threshold| at_least(&tree, threshold));
        if self.json {
            serde_json::to_writer(&mut *out, &report).map_err(std::io::Error::from)?;
            writeln!(out)?;
        } else {
            write!(out, "{report}")?;
        }
        Ok(())
    }

    /// A file's moves are known by their places among their siblings, from 1.
    fn report_tree<'a>(&self, tree: &'a GameTree) -> Report<'a> {
        let value = tree[tree.root()].value();
        let moves = (1..)
            .zip(tree.children(tree.root()))
            .map(move |(number, id)| Move {
                label: format!("{number}"),
                name: tree[id].name(),
                value: tree[id].value(),
                best: tree[id].value() == value,
            });
        let number = |id| (tree.as_tree().prev_siblings(id).count() + 1).to_string();
        Report {
            line: (self.line).then(|| List::new(tree.best_line(tree.root()).map(number))),
            ..Report::exact(value, FILE_SIDES).with_moves(List::new(moves))
        }
    }

    fn solve_game<'a, G: BoardGame>(&self, game: &G) -> Result<Report<'a>, Failure> {
        self.engine
            .engine()?
            .run(Spinner::start(), |solver| match (self.time, self.only) {
                (Some(time), _) => estimate(solver, game, time),
                (None, Some(Only::Winner)) => winner(solver, game),
                (None, Some(Only::Value)) => value(solver, game),
                (None, None) => every_move(solver, game, self.line),
            })
    }
}

fn winner<'a, G: BoardGame>(solver: &mut Solver<G>, game: &G) -> Result<Report<'a>, SolveError> {
    let answer = solver.verdict(game)?;
    let sign = answer.result.cmp(&Verdict::Draw) as i32;
    Ok(Report {
        positions_searched: Some(answer.counts.nodes),
        ..Report::exact(sign, marks(game))
    })
}

fn value<'a, G: BoardGame>(solver: &mut Solver<G>, game: &G) -> Result<Report<'a>, SolveError> {
    let answer = solver.solve(game)?;
    Ok(Report {
        best_move: answer.result.best_move.map(|best| best.to_string()),
        positions_searched: Some(answer.counts.nodes),
        ..Report::exact(answer.result.value, marks(game))
    })
}

fn every_move<'a, G: BoardGame>(
    solver: &mut Solver<G>,
    game: &G,
    with_line: bool,
) -> Result<Report<'a>, SolveError> {
    let scores = solver.move_scores(game)?;
    let best = scores.result.iter().map(|&(_, score)| score).max();
    let value = best.or(game.outcome()).ok_or(SolveError::NoMoves)?;
    let moves = scores.result.iter().map(|&(choice, score)| Move {
        label: choice.to_string(),
        name: "",
        value: score,
        best: score == value,
    });
    let line = with_line.then(|| solver.best_line(game)).transpose()?;
    let line_nodes = line.as_ref().map_or(0, |line| line.counts.nodes);
    Ok(Report {
        line: line.map(|line| list(line.result.iter().map(ToString::to_string))),
        positions_searched: Some(scores.counts.nodes + line_nodes),
        ..Report::exact(value, marks(game)).with_moves(list(moves))
    })
}

/// A list that owns its items.
fn list<'a, T: Clone + 'a>(items: impl Iterator<Item = T>) -> List<'a, T> {
    List::new(Vec::from_iter(items).into_iter())
}

fn estimate<'a, G: BoardGame>(
    solver: &mut Solver<G>,
    game: &G,
    time: Duration,
) -> Result<Report<'a>, SolveError> {
    let answer = solver.search(game, Limits::new().time(time))?;
    let mut report = Report {
        best_move: answer.result.best_move.map(|best| best.to_string()),
        depth: Some(answer.result.depth),
        positions_searched: Some(answer.counts.nodes),
        ..Report::exact(answer.result.value as i32, marks(game))
    };
    if answer.certainty == Certainty::Estimated {
        report.value = serde_json::Number::from_f64(answer.result.value);
        (report.exact, report.winner) = (false, "unknown");
    }
    Ok(report)
}

fn pruning(tree: &GameTree) -> Pruning {
    let search = tree.alpha_beta();
    let mut unseen = search.leaves_read().iter().peekable();
    let (mut leaves, mut leaves_read) = (0, Vec::new());
    for leaf in tree.as_tree().leaves(tree.root()) {
        leaves += 1;
        if unseen.next_if_eq(&&leaf).is_some() {
            leaves_read.push(leaves);
        }
    }
    Pruning {
        leaves,
        leaves_read,
        branches_pruned: search.pruned().len(),
    }
}

fn at_least(tree: &GameTree, threshold: i32) -> AtLeast {
    let answer = tree.expected_reads(threshold);
    AtLeast {
        threshold,
        reached: answer.is_reached,
        expected_leaves: answer.leaves_read,
    }
}
