//! `regrow play`.

use crate::run::{Folder, output};

/// Tries every square in turn, again and again, so that each turn takes the first legal one.
fn careless() -> String {
    "1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(40)
}

#[test]
fn careless_play_loses_on_either_side() {
    let games = [
        ("tictactoe", "X"),
        ("tictactoe --side second", "O"),
        ("notie --side O", "O"),
        ("tictactoe --moves 5 --side o", "O"),
        ("connect4 --size 5x4", "X"),
    ];
    for (game, side) in games {
        let talk = output(&format!("play {game} --time 600"), &careless());
        assert!(talk.starts_with(&format!("You play {side}.")), "{talk}");
        assert!(talk.contains("The computer wins"), "{talk}");
    }
}

#[test]
fn a_person_can_win_or_draw() {
    let talk = output("play tictactoe --board XX_OO_X__", "6\n");
    assert!(
        talk.ends_with("X X 3\nO O O\nX 8 9\n\nYou win, with a score of 1.\n"),
        "{talk}"
    );
    assert!(output("play tictactoe --board XOXXOOOX_", "9\n").ends_with("It is a draw.\n"));
    assert!(output("play mnk --moves a1+a2+b1+b2", " C1\r\n").contains("You win"));
}

#[test]
fn a_bad_move_is_asked_again_and_the_end_of_input_is_clean() {
    let input = b"0\n\nfive\n\xff\n4\n44\n";
    let talk = Folder::new()
        .run("play connect4 --time 0.01", &input[..])
        .output();
    assert_eq!(talk.matches("is not a legal move").count(), 4);
    assert_eq!(talk.matches("The computer plays").count(), 1);
    assert!(talk.ends_with("The game is left unfinished.\n"));
    assert_eq!(
        output("play tictactoe", "5\r2\r\n4\r"),
        output("play tictactoe", "5\n2\n4")
    );
    assert!(!output("play tictactoe", "quit\n5\n").contains("computer"));
}

#[test]
fn a_file_is_played_by_number_or_by_name_with_its_extra_turns() {
    let again = r#"{"name":"again","turn":"max","children":[{"name":"top","value":7},[2,-3]]}"#;
    let folder = Folder::new().with("game", format!("[1,{again}]"));
    let play = |arguments, moves: &str| folder.run(arguments, moves.as_bytes()).output();
    assert!(play("play game", "again\n1\n").ends_with("You win, with a score of 7.\n"));
    assert!(play("play game", "3\n2\n2\n").ends_with("The computer wins, with a score of 3.\n"));
    let talk = play("play game --side second", "");
    assert!(
        talk.contains("  1: top (the end: 7 for first)\n  2: (2 moves follow)\n"),
        "{talk}"
    );
    assert!(talk.ends_with("The computer wins, with a score of 7.\n"));
    folder
        .run("play game --side x", &b""[..])
        .refused("first and second");
}

#[test]
fn a_file_of_boards_is_played_like_the_game() {
    let file = output("generate tictactoe --board XO_______", "");
    let folder = Folder::new().with("game", file);
    let talk = folder.run("play game", &b"2\n4\n5\n6\n9\n"[..]).output();
    assert!(talk.starts_with("You play X.\n\nX O 3\n4 5 6\n7 8 9\n\nYour move (3 4 5 6 7 8 9): "));
    assert!(talk.contains("X O 3\nX 5 6\n7 8 9"), "{talk}");
}

#[test]
fn a_variant_states_its_rules() {
    assert!(output("play misere", "").starts_with("You play X. A line of three loses.\n"));
    let weights = "squares:\n\n  1  -2   1\n -3  -2   2\n -2  -1   1\n\n1 2 3\n";
    assert!(output("play arbitrary", "").contains(weights));
}

#[test]
fn each_move_says_whether_it_is_proven() {
    let hurried = output("play connect4 --side second --time 0.01", "");
    assert!(hurried.contains(" (a guess: looked "), "{hurried}");
    let perfect = output(
        "play connect4 --size 4x4 --side second --perfect",
        &careless(),
    );
    let moves: Vec<_> = perfect
        .lines()
        .filter(|line| line.contains("computer plays"))
        .collect();
    assert!(
        moves[0].ends_with("(proven: a draw).") && moves.iter().all(|line| line.contains("proven"))
    );
}

#[test]
fn a_hint_changes_nothing_and_undo_takes_back_a_whole_round() {
    let folder = Folder::new().with("file", output("generate tictactoe --moves 51", ""));
    for game in ["tictactoe --moves 51 --perfect", "file"] {
        let play = |moves: &str| {
            folder
                .run(&format!("play {game}"), moves.as_bytes())
                .output()
        };
        let ending = |talk: String| talk[talk.len() - 70..].to_owned();
        assert_eq!(
            ending(play("2\n3\nhint\nundo\nUndo\n9\n")),
            ending(play("9\n"))
        );
        assert!(play("undo\n").contains("no move to take back"));
        assert!(play("2\nhint\n").contains("(proven: a draw).\nYour move"));
    }
}

#[test]
fn chance_follows_its_probabilities_and_its_seed() {
    let round = "{turn: 'chance', children: [{probability: 0, value: 9}, \
        {probability: 0.2, value: -1}, {probability: 0.8, children: [2.5]}]}";
    let folder = Folder::new().with("game", round);
    let play = |seed| {
        folder
            .run(&format!("play game --seed {seed}"), &b"hint\n1\n"[..])
            .output()
    };
    let talks: Vec<_> = (0..60).map(play).collect();
    let count = |text| talks.iter().filter(|talk| talk.contains(text)).count();
    let wins = count("You win, with a score of 2.5.");
    assert!(
        (40..56).contains(&wins) && wins + count("Chance picks 2.") == 60,
        "{wins}"
    );
    assert_eq!(
        count("Hint: 1 (proven best: first scores 2.5 on average)."),
        wins
    );

    let unseeded = folder.run("play game", &b"hint\n1\n"[..]).output();
    let (_, seed) = unseeded.split_once("--seed ").unwrap();
    assert_eq!(
        play(seed.split_once('.').unwrap().0.parse().unwrap()),
        unseeded
    );
}

#[test]
fn a_minimiser_who_moves_first_wins_below_zero() {
    let folder = Folder::new().with("game", "[[9,5],[-3,-2]]");
    let talk = folder.run("play game --root min", &b"2\n"[..]).output();
    assert!(talk.contains("(the end: -2 for second)"), "{talk}");
    assert!(talk.ends_with("You win, with a score of 2.\n"), "{talk}");
}
