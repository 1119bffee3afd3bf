//! The four variants of tic-tac-toe, and the course's files of them.

use std::collections::BTreeSet;
use std::process::Command;

use regrow::game::games::{TicTacToe, TicTacToeError, Variant};
use regrow::game::solver::Solver;
use regrow::game::{Game, GameTree};

use crate::support::{data_file, panic_message};

const ARBITRARY: Variant = Variant::Arbitrary([1, -2, 1, -3, -2, 2, -2, -1, 1]);

fn start(variant: Variant) -> TicTacToe {
    TicTacToe::new(variant).unwrap()
}

fn opening_values(game: &mut GameTree) -> Vec<i32> {
    game.find_value();
    game.children(game.root())
        .map(|id| game[id].value())
        .collect()
}

fn size(game: &GameTree) -> (usize, usize) {
    (
        game.as_tree().len(),
        game.as_tree().leaves(game.root()).count(),
    )
}

#[test]
fn each_variant_has_its_known_openings_by_minimax_and_by_the_solver() {
    let cases = [
        (Variant::Standard, [0; 9]),
        (Variant::Misere, [-1, -1, -1, -1, 0, -1, -1, -1, -1]),
        (Variant::NoTie, [1, 1, 1, 1, -1, 1, 1, 1, 1]),
        (ARBITRARY, [1, -1, 1, -1, -1, 1, 1, 1, 1]),
    ];
    // One solver serves all four, so what it learns of one must not leak into the next.
    let mut solver = Solver::new();
    for (variant, openings) in cases {
        let mut game = start(variant).tree();
        assert_eq!(size(&game), (549_946, 255_168));
        assert_eq!(opening_values(&mut game), openings);
        let scores = solver.move_scores(&start(variant)).unwrap().result;
        assert!(scores.into_iter().eq((1..).zip(openings)));
    }
}

#[test]
fn weights_can_make_either_player_win() {
    let value = |weights| Solver::new().value(&start(Variant::Arbitrary(weights)));
    assert_eq!(value([1; 9]).unwrap().result, 1);
    assert_eq!(value([-1; 9]).unwrap().result, -1);
}

#[test]
fn scores_are_not_clamped_and_cannot_overflow() {
    let game = start(ARBITRARY).tree();
    let leaves = game.as_tree().leaves(game.root());
    let scores: BTreeSet<_> = leaves.map(|id| game[id].value()).collect();
    assert_eq!((scores.first(), scores.last()), (Some(&-11), Some(&7)));

    let corner = |weight| Variant::Arbitrary([weight, 0, 0, 0, 0, 0, 0, 0, 0]);
    let full = start(corner(i32::MAX)).with_board("XOX XOO OXX").unwrap();
    assert_eq!(full.outcome(), Some(-i32::MAX));
    assert_eq!(
        TicTacToe::new(corner(i32::MIN)),
        Err(TicTacToeError::Weights)
    );
}

#[test]
fn o_to_move_wins_and_the_value_is_for_o() {
    let mut game = TicTacToe::default().with_board("XX_OO_X__").unwrap().tree();
    assert_eq!(game.find_value(), 1);
    assert!(
        game.best_moves(game.root())
            .map(|id| game[id].name())
            .eq(["XX_OOOX__"])
    );
}

#[test]
fn exactly_the_boards_that_a_game_reaches_are_accepted() {
    let mut reached = BTreeSet::new();
    let mut pending = vec![TicTacToe::default()];
    while let Some(position) = pending.pop() {
        assert_eq!(
            TicTacToe::default().with_board(&position.board()),
            Ok(position)
        );
        if reached.insert(position.board()) && position.outcome().is_none() {
            pending.extend(position.moves().map(|square| position.after(square)));
        }
    }
    assert_eq!(reached.len(), 5478);
    for number in 0..3_usize.pow(9) {
        let board: String = (0..9)
            .map(|at| ['_', 'X', 'O'][number / 3_usize.pow(at) % 3])
            .collect();
        assert_eq!(
            TicTacToe::default().with_board(&board).is_ok(),
            reached.contains(&board)
        );
    }
}

#[test]
fn boards_and_moves_are_read_as_people_write_them_or_refused_with_the_cause() {
    let empty = TicTacToe::default();
    assert_eq!(
        empty.with_board("x.. / .o. / ..x").unwrap(),
        empty.with_moves("1, 5 9").unwrap()
    );
    assert_eq!(
        empty.with_board("X0_______"),
        Err(TicTacToeError::Mark('0'))
    );
    assert_eq!(empty.with_board("XO"), Err(TicTacToeError::Length(2)));
    assert_eq!(empty.with_board("XXXOOO___"), Err(TicTacToeError::PlayedOn));
    let (crosses, noughts) = (0, 1);
    assert_eq!(
        empty.with_board("O________"),
        Err(TicTacToeError::Counts { crosses, noughts })
    );
    let faults = [
        ("5 5", "move 2 ('5') is on a square that is taken"),
        ("0", "move 1 ('0') is not a square from 1 to 9"),
        ("1:", "move 2 (':') is not a square from 1 to 9"),
        ("142539", "move 6 ('9') comes after the end of the game"),
    ];
    for (moves, message) in faults {
        assert_eq!(empty.with_moves(moves).unwrap_err().to_string(), message);
    }
    for square in [0, 10, 200] {
        assert!(panic_message(|| empty.after(square)).contains("not an empty square"));
    }
}

/// The text of one of the course's files. The large ones are packed with xz.
fn course_file(name: &str) -> Vec<u8> {
    std::fs::read(data_file(&format!("game-trees/{name}.txt"))).unwrap_or_else(|_| {
        let packed = data_file(&format!("game-trees/{name}.txt.xz"));
        let unpacked = Command::new("xz").arg("-dc").arg(packed).output().unwrap();
        assert!(unpacked.status.success());
        unpacked.stdout
    })
}

#[test]
#[ignore = "needs REGROW_DATA and xz"]
fn the_course_files_have_their_known_sizes_and_values() {
    let full = (549_946, 255_168);
    let files = [
        ("tictac_1_empty", (2, 1), 1),
        ("tictac_3_empty_1", (10, 6), -1),
        ("tictac_3_empty_2", (14, 6), 0),
        ("tictac_3_empty_3", (6, 4), 1),
        ("tictac_5_empty", (206, 92), 0),
        ("tictac_9_empty", full, 0),
        ("misere", full, 0),
        ("notie", full, 1),
        ("arbitrary", full, 1),
    ];
    for (name, nodes_and_leaves, value) in files {
        let mut game = GameTree::from_lines(course_file(name)).unwrap();
        assert_eq!(
            (size(&game), game.find_value()),
            (nodes_and_leaves, value),
            "{name}"
        );
        if name.starts_with("tictac") {
            let board = TicTacToe::default().with_board(game[game.root()].name());
            assert!(board.unwrap().tree() == game, "{name}");
        }
    }
}

#[test]
#[ignore = "needs REGROW_DATA and xz"]
fn the_course_files_are_reproduced_byte_for_byte() {
    let variants = [
        ("tictac_9_empty", Variant::Standard),
        ("misere", Variant::Misere),
        ("notie", Variant::NoTie),
        ("arbitrary", ARBITRARY),
    ];
    for (name, variant) in variants {
        let mut game = start(variant).tree();
        if variant == ARBITRARY {
            // The course clamped the scores that its format cannot hold.
            let leaves: Vec<_> = game.as_tree().leaves(game.root()).collect();
            for leaf in leaves {
                game.set_value(leaf, game[leaf].value().max(-1)).unwrap();
            }
        }
        assert!(
            game.to_lines().unwrap().as_bytes() == course_file(name),
            "{name}"
        );
    }
}
