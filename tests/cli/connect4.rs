//! `regrow connect4`.

use std::io::{BufRead, BufReader, Write};

use regrow::game::Game;
use regrow::game::games::ConnectFour;
use regrow::game::solver::Solver;

use crate::run::{Folder, output, run, start};
use crate::support::data_file;

#[test]
fn bad_lines_are_reported_by_number_and_the_rest_answered() {
    let long = "4".repeat(200_000);
    let padded = format!("4455{}x", " ".repeat(200_000));
    let input = format!("4455\n48\n\n 1212121 -18\r\n1111111\n44 55\n{long}\n{padded}\n3344");
    let run = run("connect4", &input);
    assert_eq!(run.out, "4455 18\n1212121 -18\n3344 18\n");
    let places: Vec<_> = run
        .err
        .lines()
        .filter_map(|line| line.split(": ").nth(2))
        .collect();
    assert_eq!(places, ["line 2", "line 5", "line 6", "line 7", "line 8"]);
    assert!(!run.succeeded && run.err.ends_with("5 lines were not scored\n"));
}

#[test]
fn any_number_of_threads_answers_in_order() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::new());
    let (mut questions, mut answers) = (String::new(), String::new());
    for _ in 0..100 {
        let (mut game, mut moves) = (ConnectFour::new(5, 4).unwrap(), String::new());
        for _ in 0..rng.u8(1..8) {
            let column = rng.choice(game.moves().collect::<Vec<_>>()).unwrap();
            game.play(column);
            moves += &column.to_string();
        }
        questions += &format!("{moves}\n");
        answers += &format!("{moves} {}\n", solver.value(&game).unwrap().result);
    }
    for threads in [1, 3, 20] {
        let arguments = format!("connect4 --size 5x4 --threads {threads}");
        assert_eq!(output(&arguments, &questions), answers);
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    for ending in ["\n", "\r\n", "\r"] {
        let mut child = start("connect4 --size 4x4", folder.0.path());
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for moves in ["2", "23"] {
            let (mut pipe, line) = (child.stdin.as_ref().unwrap(), format!("{moves}{ending}"));
            pipe.write_all(line.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), format!("{moves} 0"));
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[ignore = "needs REGROW_DATA"]
fn benchmark_files_are_answered_with_themselves() {
    for name in ["Test_L3_R1", "Test_L2_R1"] {
        let file = std::fs::read_to_string(data_file(&format!("connect4/{name}"))).unwrap();
        assert!(
            output("connect4 --threads 2", &file)
                .lines()
                .eq(file.lines())
        );
    }
}

#[test]
fn every_line_ending_and_encoding_gives_the_same_lines() {
    let answers = output("connect4 --size 4x4", "23\n4\n1\n");
    assert_eq!(answers.lines().count(), 3);
    for ending in ["\n", "\r\n", "\r"] {
        // 4 could pass for the score of the line before.
        let text = "\u{feff}23\n4\n\n9\n1 0\n".replace('\n', ending);
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), utf16] {
            let run = Folder::new().run("connect4 --size 4x4", &bytes[..]);
            assert_eq!(run.out, answers);
            assert!(run.err.contains("line 4: move 1 ('9')"), "{}", run.err);
        }
    }
}
