//! `FILE|GAME` and its options: what `solve`, `generate` and `play` work on.

use std::ffi::OsString;
use std::fmt::Display;
use std::hint::black_box;

use regrow::game::format::{ReadError, Reader};
use regrow::game::games::{ConnectFour, Mnk, TicTacToe, Variant};
use regrow::game::{Game, GameTree, GrowError, Player};

use crate::failure::{About, Failure, refuse_ignored};
use crate::input::Input;

const GAMES: &str = "tictactoe, misere, notie, arbitrary, connect4 or mnk";

const DEFAULT_WEIGHTS: [i32; 9] = [1, -2, 1, -3, -2, 2, -2, -1, 1];

/// What the commands need of a built-in game.
pub(crate) trait BoardGame: Game<Move: Display> + Display + Sync {}

impl<G: Game<Move: Display> + Display + Sync> BoardGame for G {}

/// The marks of the player to move and of the opponent.
pub(crate) fn marks(game: &impl Game) -> [&'static str; 2] {
    match game.turn() {
        Player::First => ["X", "O"],
        Player::Second => ["O", "X"],
    }
}

/// What the root's player and the opponent are called in a file.
pub(crate) const FILE_SIDES: [&str; 2] = ["first", "second"];

pub(crate) enum FileOrGame {
    File(Input),
    TicTacToe(TicTacToe),
    ConnectFour(ConnectFour),
    Mnk(Mnk),
}

#[derive(clap::Args)]
pub(crate) struct GameArgs {
    #[arg(
        value_name = "FILE|GAME",
        help = format!("A file in the line format or JSON, - for standard input, or {GAMES}")
    )]
    name: OsString,
    /// The moves so far: squares 1 to 9 (519), columns (4453) or m,n,k squares ("b2 a1")
    #[arg(long, help_heading = "Game")]
    moves: Option<String>,
    /// The tic-tac-toe board to start from, row by row, such as XX_OO_X__
    #[arg(long, allow_hyphen_values = true, help_heading = "Game")]
    board: Option<String>,
    /// The nine weights of arbitrary, row by row [default: 1,-2,1,-3,-2,2,-2,-1,1]
    #[arg(long, allow_hyphen_values = true, value_parser = weights, help_heading = "Game")]
    weights: Option<[i32; 9]>,
    /// The board's size [default: 7x6 for connect4, 3x3 for mnk]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size, help_heading = "Game")]
    size: Option<(usize, usize)>,
    /// How many in a row win mnk [default: 3]
    #[arg(short, long, help_heading = "Game")]
    k: Option<usize>,
    #[arg(
        long,
        value_name = "N",
        help_heading = "Game",
        help = format!(
            "The most nodes of a tree to hold in memory [default: {}]",
            GameTree::DEFAULT_NODE_LIMIT
        )
    )]
    max_nodes: Option<usize>,
}

impl GameArgs {
    pub(crate) fn choose(&self) -> Result<FileOrGame, Failure> {
        let moves = self.moves.as_deref().unwrap_or_default();
        match self.name.to_str() {
            Some("tictactoe") => self.tictactoe(Variant::Standard, moves),
            Some("misere") => self.tictactoe(Variant::Misere, moves),
            Some("notie") => self.tictactoe(Variant::NoTie, moves),
            Some("arbitrary") => {
                let weights = self.weights.unwrap_or(DEFAULT_WEIGHTS);
                self.tictactoe(Variant::Arbitrary(weights), moves)
            }
            Some("connect4") => {
                self.allow_only(&["--moves", "--size"])?;
                let (width, height) = self.size.unwrap_or((7, 6));
                let empty = ConnectFour::new(width, height).about("--size")?;
                let game = empty.with_moves(moves).about("--moves")?;
                Ok(FileOrGame::ConnectFour(game))
            }
            Some("mnk") => {
                self.allow_only(&["--moves", "--size", "-k"])?;
                let (width, height) = self.size.unwrap_or((3, 3));
                let empty = Mnk::new(width, height, self.k.unwrap_or(3)).about("mnk")?;
                Ok(FileOrGame::Mnk(empty.with_moves(moves).about("--moves")?))
            }
            _ => self.file(),
        }
    }

    fn tictactoe(&self, variant: Variant, moves: &str) -> Result<FileOrGame, Failure> {
        self.allow_only(match variant {
            Variant::Arbitrary(_) => &["--moves", "--board", "--weights"],
            _ => &["--moves", "--board"],
        })?;
        let mut game = TicTacToe::new(variant).about("--weights")?;
        if let Some(board) = &self.board {
            game = game.with_board(board).about("--board")?;
        }
        Ok(FileOrGame::TicTacToe(
            game.with_moves(moves).about("--moves")?,
        ))
    }

    fn file(&self) -> Result<FileOrGame, Failure> {
        let input = Input::from(self.name.clone());
        if matches!(&input, Input::File(path) if matches!(path.try_exists(), Ok(false))) {
            return Err(format!("no such file, nor is it {GAMES}")).about(input);
        }
        self.allow_only(&[])?;
        Ok(FileOrGame::File(input))
    }

    /// Refuses an option that would be ignored.
    fn allow_only(&self, allowed: &[&str]) -> Result<(), Failure> {
        let options = [
            ("--moves", self.moves.is_some()),
            ("--board", self.board.is_some()),
            ("--weights", self.weights.is_some()),
            ("--size", self.size.is_some()),
            ("-k", self.k.is_some()),
        ];
        let others = options
            .into_iter()
            .filter(|(option, _)| !allowed.contains(option));
        refuse_ignored(others, self.name.display())
    }

    /// Refuses a limit on the tree, for a game that is only searched.
    pub(crate) fn refuse_max_nodes(&self) -> Result<(), Failure> {
        let subject = format_args!("{}: it is searched without a tree", self.name.display());
        refuse_ignored([("--max-nodes", self.max_nodes.is_some())], subject)
    }

    fn node_limit(&self) -> usize {
        self.max_nodes.unwrap_or(GameTree::DEFAULT_NODE_LIMIT)
    }

    /// Reads a file, within the limit on nodes.
    pub(crate) fn read(&self, input: &Input, reader: Reader) -> Result<GameTree, Failure> {
        let reader = reader.node_limit(self.node_limit());
        let tree = reader.read(input.open()?).map_err(|error| match error {
            ReadError::TooManyNodes(_) => over_limit(error),
            _ => error.to_string(),
        });
        tree.about(input)
    }

    /// The whole tree, read or grown.
    pub(crate) fn tree(&self, chosen: &FileOrGame) -> Result<GameTree, Failure> {
        let limit = self.node_limit();
        let grown = match chosen {
            FileOrGame::File(input) => return self.read(input, Reader::new()),
            FileOrGame::TicTacToe(game) => GameTree::grow_named(game, limit, |at, _| at.board()),
            FileOrGame::ConnectFour(game) => GameTree::grow(game, limit),
            FileOrGame::Mnk(game) => GameTree::grow(game, limit),
        };
        let grown = grown.map_err(|error| match error {
            GrowError::TooManyNodes(_) => over_limit(error),
            _ => error.to_string(),
        });
        grown.about(self.name.display())
    }
}

/// Asks first for the memory that a picture or an evaluation may take beside `tree`, since a refusal
/// during the work would abort the program.
pub(crate) fn check_working_memory(tree: &GameTree) -> Result<(), Failure> {
    /// For a tree that is all one line of play, or all one node's moves.
    const BYTES_A_NODE: usize = 64;
    const COPIES_OF_A_NAME: usize = 8;

    let nodes = tree.as_tree();
    let longest_name = nodes
        .descendants(tree.root())
        .map(|id| tree[id].name().len())
        .max();
    let names = COPIES_OF_A_NAME.saturating_mul(longest_name.unwrap_or(0));
    let bytes = names.saturating_add(BYTES_A_NODE * nodes.len());
    let mut room = Vec::<u8>::new();
    black_box(&mut room)
        .try_reserve_exact(bytes)
        .map_err(|_| Failure::new("there is not enough memory to work on the tree"))
}

fn over_limit(error: impl Display) -> String {
    format!("{error}; --max-nodes sets this limit")
}

fn weights(text: &str) -> Result<[i32; 9], String> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let weights: Vec<i32> = words
        .map(|word| word.parse().map_err(|error| format!("{word:?}: {error}")))
        .collect::<Result<_, _>>()?;
    let count = weights.len();
    (weights.try_into()).map_err(|_| format!("a board has 9 weights, not {count}"))
}

pub(crate) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("a size is a width and a height, such as 7x6")
}
