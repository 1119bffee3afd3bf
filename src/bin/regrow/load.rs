//! `FILE|GAME` and its options: what `solve`, `generate` and `play` work on.

use std::ffi::OsString;
use std::fmt::Display;

use regrow::game::format::{ReadError, Reader};
use regrow::game::games::{ConnectFour, Mnk, TicTacToe, Variant};
use regrow::game::{Game, GameTree, GrowError, Rational, Turn};

use crate::boards::BoardGame;
use crate::failure::{About, Failure, refuse_ignored};
use crate::input::Input;
use crate::memory;

const GAMES: &str = "tictactoe, misere, notie, arbitrary, connect4 or mnk";

const GAMES_AND_FORMATS: &str = r#"Games:
  tictactoe  a line of three wins
  misere     a line of three loses
  notie      a line wins; a full board counts squares, and the centre counts against its owner
  arbitrary  a line wins; a full board counts the --weights of the squares
  connect4   Connect Four, on a board of any --size up to 8x7
  mnk        -k in a row, on a board of any --size up to 8x8

File formats, told apart by their first character:
  nested  JSON or Python: [[3, 5], [2.5, inf]], ['A', ['B', ('D', 3), ('E', 5)], ('C', 4)], or
          objects with "name", "value", "children", "turn" (max, min or chance) and "probability"
  lines   one node a line: its number of children, 1 for a leaf, its value plus one, and its name"#;

const DEFAULT_WEIGHTS: [i32; 9] = [1, -2, 1, -3, -2, 2, -2, -1, 1];

pub(crate) type ExactTree = GameTree<Rational>;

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
        help = "One of the games below, a file, or - for standard input"
    )]
    name: OsString,
    /// Who moves first in a file. Values stay the maximiser's [default: max]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Game")]
    root: Option<Root>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Root {
    Max,
    Min,
}

impl GameArgs {
    /// The end of the help of a command that takes these arguments.
    pub(crate) fn help(examples: &str) -> String {
        format!("{GAMES_AND_FORMATS}\n\n{examples}")
    }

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
        self.allow_only(&["--root"])?;
        Ok(FileOrGame::File(input))
    }

    /// Refuses an option that would be ignored.
    fn allow_only(&self, allowed: &[&str]) -> Result<(), Failure> {
        let options = [
            ("--root", self.root.is_some()),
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
        let name = self.name.display();
        let subject = format_args!("{name}: it is searched without a tree");
        refuse_ignored([("--max-nodes", self.max_nodes.is_some())], subject)
    }

    fn node_limit(&self) -> usize {
        self.max_nodes.unwrap_or(GameTree::DEFAULT_NODE_LIMIT)
    }

    /// Reads and solves a file, within the limit on nodes.
    pub(crate) fn read(&self, input: &Input, reader: Reader) -> Result<ExactTree, Failure> {
        let reader = match self.root {
            Some(Root::Max) => reader.root_turn(Turn::Max),
            Some(Root::Min) => reader.root_turn(Turn::Min),
            None => reader,
        };
        memory::set_purpose("the tree");
        let tree = reader.node_limit(self.node_limit()).read_as(input.open()?);
        let tree = tree.map_err(|error| match error {
            ReadError::TooManyNodes(_) => over_limit(error),
            _ => error.to_string(),
        });
        tree.about(input)
    }

    /// Grows a game's tree, within the limit on nodes.
    pub(crate) fn grow<G: Game>(
        &self,
        game: &G,
        name: impl FnMut(&G, Option<G::Move>) -> String,
    ) -> Result<ExactTree, Failure> {
        memory::set_purpose("the tree");
        let tree = GameTree::grow_as(game, self.node_limit(), name).map_err(|error| match error {
            GrowError::TooManyNodes(_) => over_limit(error),
            _ => error.to_string(),
        });
        tree.about(self.name.display())
    }

    /// The whole tree, read or grown.
    pub(crate) fn tree(&self, chosen: &FileOrGame) -> Result<ExactTree, Failure> {
        match chosen {
            FileOrGame::File(input) => self.read(input, Reader::new()),
            FileOrGame::TicTacToe(game) => self.grow(game, BoardGame::name),
            FileOrGame::ConnectFour(game) => self.grow(game, BoardGame::name),
            FileOrGame::Mnk(game) => self.grow(game, BoardGame::name),
        }
    }
}

pub(crate) fn refused_by_chance(option: &str) -> Failure {
    Failure::new(format_args!(
        "{option} does not apply to a tree with chance nodes: a mean needs every outcome's value"
    ))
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
