//! Connect Four and the m,n,k games: their rules, hooks, notation and errors.

use regrow::game::games::{ConnectFour, Mnk, MoveFault};
use regrow::game::solver::Solver;
use regrow::game::{Game, Player};

use crate::grid::{Census, Ending, Grid};
use crate::support::{Drawn, check, panic_message};

#[test]
fn endings_on_every_board_agree_with_a_plain_grid() {
    check(400, 16, (|ending: Drawn<Ending>| ending.0.check()) as fn(_));
}

#[test]
fn endings_on_the_larger_connect_four_boards_agree_with_a_plain_grid() {
    for seed in 0..300 {
        let (width, height) = (seed as u8 % 4, seed as u8 % 3);
        Ending {
            width,
            height,
            k: None,
            seed,
        }
        .check();
    }
}

#[test]
fn tic_tac_toe_has_5478_states() {
    let mut census = Census::default();
    let value = census.value(&Mnk::new(3, 3, 3).unwrap(), &Grid::new(3, 3, 3, false));
    assert_eq!(
        (value, census.values.len(), census.classes()),
        (0, 5478, 765)
    );
}

#[test]
fn the_hooks_hold_in_every_position_of_small_boards() {
    Census::default().value(&ConnectFour::new(4, 4).unwrap(), &Grid::new(4, 4, 4, true));
    Census::default().value(&ConnectFour::new(6, 2).unwrap(), &Grid::new(6, 2, 4, true));
    Census::default().value(&Mnk::new(2, 5, 3).unwrap(), &Grid::new(2, 5, 3, false));
}

#[test]
fn one_solver_tells_boards_apart() {
    let mut solver = Solver::new();
    for (width, value) in [(5, 0), (6, -1), (5, 0)] {
        let game = ConnectFour::new(width, 4).unwrap();
        assert_eq!(solver.value(&game).unwrap().result, value);
    }
    let mut solver = Solver::new();
    for (width, k, value) in [(4, 3, 3), (3, 3, 0), (4, 4, 0), (4, 3, 3)] {
        let game = Mnk::new(width, 3, k).unwrap();
        assert_eq!(solver.value(&game).unwrap().result, value);
    }
}

#[test]
fn a_bad_move_is_named_with_its_place_and_cause() {
    let connect_four = |moves| {
        ConnectFour::default()
            .with_moves(moves)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        connect_four("448"),
        "move 3 ('8') is not a column from 1 to 7"
    );
    assert_eq!(
        connect_four("0"),
        "move 1 ('0') is not a column from 1 to 7"
    );
    assert_eq!(
        connect_four("44 \u{131}"),
        "move 3 ('\u{131}') is not a column from 1 to 7"
    );
    assert_eq!(
        connect_four("4\x1b"),
        r"move 2 ('\u{1b}') is not a column from 1 to 7"
    );
    assert_eq!(connect_four("1111111"), "move 7 ('1') is in a full column");
    assert_eq!(
        connect_four("12121212"),
        "move 8 ('2') comes after the end of the game"
    );

    let mnk = |moves: &str| Mnk::new(4, 3, 3).unwrap().with_moves(moves).unwrap_err();
    assert_eq!(
        mnk("a1 a4").to_string(),
        "move 2 ('a4') is not a square from a1 to d3"
    );
    assert_eq!(
        mnk("a1, A1").to_string(),
        "move 2 ('A1') is on a square that is taken"
    );
    assert_eq!(mnk("a1 a2 b1 b2 c1 c2").fault, MoveFault::GameOver);
    for word in ["e1", "a0", "a", "a11", "é", "1a"] {
        assert!(
            matches!(mnk(word).fault, MoveFault::NoSuchSquare(_)),
            "{word}"
        );
    }
    assert_eq!(mnk(&"x".repeat(1000)).text.len(), 16);
}

#[test]
fn moves_are_read_as_people_type_them() {
    let connect_four = |moves| ConnectFour::default().with_moves(moves).unwrap();
    assert_eq!(connect_four(" 44, 53\r\n"), connect_four("4453"));
    assert_eq!(connect_four(""), ConnectFour::default());
    assert_eq!(connect_four("111111").find_move("1"), None);
    assert_eq!(connect_four("1212121").find_move("3"), None);
    assert_eq!(connect_four("").find_move(" 7\n").unwrap().index(), 6);

    let mnk = |moves| Mnk::new(4, 3, 3).unwrap().with_moves(moves).unwrap();
    assert_eq!(mnk(" B2,  a1\r\n"), mnk("b2 a1"));
    let square = mnk("").find_move("D2").unwrap();
    assert_eq!((square.column(), square.row()), (3, 1));
}

#[test]
fn stones_are_read_by_column_and_row() {
    let (first, second) = (Some(Player::First), Some(Player::Second));
    let connect_four = ConnectFour::new(5, 4).unwrap().with_moves("221").unwrap();
    let mnk = Mnk::new(5, 4, 4).unwrap().with_moves("b1 b2 a1").unwrap();
    assert_eq!([connect_four.size(), mnk.size()], [(5, 4); 2]);
    let cells = [(0, 0, first), (1, 0, first), (1, 1, second), (0, 1, None)];
    let outside = [(0, 8), (8, 0), (256, 0), (0, usize::MAX)].map(|(x, y)| (x, y, None));
    for (column, row, stone) in cells.into_iter().chain(outside) {
        assert_eq!(connect_four.stone(column, row), stone);
        assert_eq!(mnk.stone(column, row), stone);
    }
}

#[test]
fn a_size_past_the_limits_is_refused() {
    let connect_four = |width, height| ConnectFour::new(width, height).unwrap_err().to_string();
    assert_eq!(connect_four(9, 6), "the width must be from 1 to 8, not 9");
    assert_eq!(connect_four(7, 8), "the height must be from 1 to 7, not 8");
    assert_eq!(
        connect_four(263, 6),
        "the width must be from 1 to 8, not 263"
    );
    let no_line = Mnk::new(3, 3, 0).unwrap_err().to_string();
    assert_eq!(
        no_line,
        "the length of a winning line must be from 1 to 8, not 0"
    );
}

#[test]
fn a_move_from_another_position_cannot_corrupt_a_board() {
    let column = ConnectFour::default().find_move("7").unwrap();
    let narrow = ConnectFour::new(4, 4).unwrap();
    assert!(panic_message(|| narrow.after(column)).contains("off the board"));
    let board = Mnk::new(3, 3, 3).unwrap();
    let square = board.find_move("b2").unwrap();
    assert!(panic_message(|| board.after(square).after(square)).contains("taken"));
}
