//! Pictures of game trees, with boards as grids and moves on the edges.

use std::mem;
use std::time::{Duration, Instant};

use regrow::NodeId;
use regrow::game::format::Look;
use regrow::game::solver::{Limits, SolveError, Solver};
use regrow::game::{Game, Player, Turn};
use regrow::tree::SideTable;

use crate::boards::{BoardGame, named_board, square_between};
use crate::engine::EngineArgs;
use crate::failure::Failure;
use crate::load::{ExactTree, GameArgs, refused_by_chance};
use crate::progress::Spinner;

/// What to draw.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub(super) depth: usize,
    pub(super) alpha_beta: bool,
}

impl Picture {
    /// Draws a solved tree. Names that are tic-tac-toe boards become grids.
    pub(super) fn of_file(self, tree: &ExactTree) -> Result<String, Failure> {
        self.draw(tree, &|id, look| {
            let Some(board) = named_board(&look.name) else {
                return;
            };
            let (name, parent) = (mem::take(&mut look.name), tree.as_tree().parent(id));
            look.board = board.grid();
            if let Some(square) = parent.and_then(|up| square_between(tree[up].name(), &name))
                && look.edge.is_empty()
            {
                look.edge = square.to_string();
            }
        })
    }

    /// Grows a game to the picture's depth, and gives the solver `time` to find the values.
    pub(super) fn of_game<G: BoardGame>(
        self,
        game: &G,
        args: &GameArgs,
        time: Duration,
    ) -> Result<String, Failure> {
        let mut top = Top::grow(game, self.depth, args)?;
        EngineArgs::default()
            .engine()?
            .run(Spinner::start(), |solver| top.solve(solver, time))?;
        if self.alpha_beta && !matches!(top.sources.get(top.tree.root()), Some(Source::Minimax)) {
            return Err(Failure::new(
                "--alpha-beta needs the value of every position at --depth, and the solver did \
                 not find them all within --time",
            ));
        }
        self.draw(&top.tree, &|id, look| {
            let position = &top.positions[id];
            (look.edge, look.board) = (mem::take(&mut look.name), position.grid());
            if position.outcome().is_none() {
                look.turn = Some(top.turn(id));
                if look.is_pruned {
                    look.value.clear();
                }
            }
            if !self.alpha_beta {
                let (value, parent) = (top.value(id), top.tree.as_tree().parent(id));
                look.value = value.map(|value| value.to_string()).unwrap_or_default();
                look.is_best = value.is_some() && value == parent.and_then(|up| top.value(up));
            }
        })
    }

    fn draw(self, tree: &ExactTree, adjust: &dyn Fn(NodeId, &mut Look)) -> Result<String, Failure> {
        let graph = if self.alpha_beta {
            let search = tree.try_alpha_beta();
            search
                .map_err(|_| refused_by_chance("--alpha-beta"))?
                .dot_with(adjust)
        } else {
            tree.dot_with(adjust)
        };
        Ok(graph.max_depth(self.depth).to_string())
    }
}

/// A game that stops, with a score of 0, when no moves are left.
#[derive(Clone)]
struct Shortened<G> {
    game: G,
    moves_left: usize,
}

impl<G: Game> Game for Shortened<G> {
    type Move = G::Move;

    fn turn(&self) -> Player {
        self.game.turn()
    }

    fn outcome(&self) -> Option<i32> {
        self.game.outcome().or((self.moves_left == 0).then_some(0))
    }

    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.game.moves()
    }

    fn play(&mut self, chosen: G::Move) {
        self.game.play(chosen);
        self.moves_left -= 1;
    }
}

/// Where a node's true value is to be had.
#[derive(Clone, Copy)]
enum Source {
    /// In the tree, since every leaf below the node has its true value.
    Minimax,
    /// Here, although some of the node's moves have none.
    Solver(i32),
}

/// The first moves of a game, with the values that are known.
struct Top<G> {
    tree: ExactTree,
    positions: SideTable<G>,
    sources: SideTable<Source>,
}

impl<G: BoardGame> Top<G> {
    fn grow(game: &G, moves_left: usize, args: &GameArgs) -> Result<Self, Failure> {
        let (game, mut positions) = (game.clone(), Vec::new());
        let tree = args.grow(&Shortened { game, moves_left }, |position, last_move| {
            positions.push(position.game.clone());
            last_move.map(|last| last.to_string()).unwrap_or_default()
        })?;
        Ok(Self {
            positions: tree
                .as_tree()
                .descendants(tree.root())
                .zip(positions)
                .collect(),
            sources: SideTable::new(),
            tree,
        })
    }

    fn turn(&self, id: NodeId) -> Turn {
        if self.positions[id].turn() == self.positions[self.tree.root()].turn() {
            Turn::Max
        } else {
            Turn::Min
        }
    }

    fn value(&self, id: NodeId) -> Option<i32> {
        match *self.sources.get(id)? {
            Source::Minimax => self.tree[id].value().to_i32(),
            Source::Solver(value) => Some(value),
        }
    }

    /// Asks about each open position for a moment, then for twice as long, and so on, so that a hard
    /// one does not take the time of the easy ones.
    fn solve(&mut self, solver: &mut Solver<G>, time: Duration) -> Result<(), SolveError> {
        let (start, mut moment) = (Instant::now(), Duration::from_millis(1));
        let mut open: Vec<_> = self.tree.as_tree().post_order(self.tree.root()).collect();
        loop {
            let is_last_round = start.elapsed() >= time;
            for &id in &open {
                self.ask(id, solver, moment.min(time.saturating_sub(start.elapsed())))?;
            }
            open.retain(|&id| !matches!(self.sources.get(id), Some(Source::Minimax)));
            if is_last_round || open.is_empty() {
                break;
            }
            moment = moment.saturating_mul(2);
        }
        self.tree.try_find_value().expect("a game has no chance");
        Ok(())
    }

    /// Finds the source of one node's value, if it can within `time`.
    fn ask(
        &mut self,
        id: NodeId,
        solver: &mut Solver<G>,
        time: Duration,
    ) -> Result<(), SolveError> {
        let (position, is_leaf) = (&self.positions[id], self.tree.as_tree().is_leaf(id));
        let is_in_tree = |child| matches!(self.sources.get(child), Some(Source::Minimax));
        let mut source = Source::Minimax;
        if position.outcome().is_none() && (is_leaf || !self.tree.children(id).all(is_in_tree)) {
            if time.is_zero() || self.sources.contains(id) {
                return Ok(());
            }
            let found = solver.search(position, Limits::new().time(time))?.result;
            if found.at_least != found.at_most {
                return Ok(());
            }
            let sign = if self.turn(id) == Turn::Max { 1 } else { -1 };
            let value = found.at_least * sign;
            if is_leaf {
                self.tree
                    .set_value(id, value.into())
                    .expect("the node is the tree's");
            } else {
                source = Source::Solver(value);
            }
        }
        self.sources
            .insert(id, source)
            .expect("the node is the tree's");
        Ok(())
    }
}
