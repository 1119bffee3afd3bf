//! The command line, run as a user runs it. This file has what all the commands share.

#![cfg(feature = "cli")]

mod connect4;
mod expect;
mod generate;
mod manual;
mod memory;
mod output;
mod play;
mod run;
mod solve;

use models::support;
use std::io::{self, Read, repeat};

use run::{Folder, run, start};

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new()
        .with("moves", "4455\n")
        .with("leaves", "1\n01");
    let commands = [
        "generate tictactoe",
        "solve tictactoe --json",
        "worst-case 20",
        "expect leaves",
        "play tictactoe",
        "connect4 moves",
    ];
    for arguments in commands {
        let mut child = start(arguments, folder.0.path());
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}"
        );
    }
}

#[test]
fn files_saved_by_powershell_are_read() {
    let cases = [
        ("solve", "100é\r\n012ü\r\n", "move 1: 1  best  ü\n"),
        ("solve", "[4]\r\n", "move 1: 4  best\n"),
        ("expect", "1\r\n01\r\n", "1.5\n"),
        ("connect4", "4455\r\n", "4455 18\n"),
    ];
    for (command, text, ending) in cases {
        let marked = format!("\u{feff}{text}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [marked.clone().into_bytes(), utf16] {
            let folder = Folder::new().with("file", bytes);
            let output = folder.run(&format!("{command} file"), io::empty()).output();
            assert!(output.ends_with(ending), "{output}");
        }
    }
}

/// `text` over and over.
fn endless(text: &str) -> impl Read + Send {
    struct Endless(io::Cursor<String>);

    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.position() == self.0.get_ref().len() as u64 {
                self.0.set_position(0);
            }
            self.0.read(buffer)
        }
    }
    Endless(io::Cursor::new(text.repeat(1 << 14)))
}

#[test]
fn endless_input_is_refused() {
    let folder = Folder::new();
    let refused = |arguments, input: &mut (dyn Read + Send), cause| {
        folder.run(arguments, input).refused(cause);
    };
    refused("solve -", &mut repeat(b'1'), "line 1: the line is longer");
    refused("solve -", &mut endless("011\n"), "line 2: a node follows");
    refused(
        "solve - --max-nodes 9000",
        &mut endless("100\n"),
        "more than 9000 nodes; --max-nodes",
    );
    refused(
        "solve -",
        &mut repeat(b'\n'),
        "line 1048577: more than 1048576 lines in a row are blank",
    );
    refused(
        "solve -",
        &mut endless("[\n"),
        "line 258: JSON holds trees up to 256 moves deep",
    );
    refused(
        "expect",
        &mut repeat(b' '),
        "line 1: there is over 16 MiB of white space",
    );
    refused(
        "expect",
        &mut b"1\n0".chain(repeat(b' ')),
        "line 2: there is over 16 MiB",
    );
    refused("expect", &mut repeat(b'1'), "line 1: the first line");
    refused("expect", &mut endless("1\n"), "found more than");
    refused("connect4", &mut repeat(b'1'), "line 1: a line is longer");
    let game = folder.run("play tictactoe", repeat(b'1'));
    assert!(!game.succeeded && game.err.contains("a line is longer"));
}

#[test]
fn endless_bad_lines_end_when_nobody_reads_the_errors() {
    let folder = Folder::new();
    let mut child = start("connect4", folder.0.path());
    drop(child.stderr.take());
    io::copy(&mut endless("x\n"), child.stdin.as_mut().unwrap()).unwrap_err();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn bad_arguments_are_refused_with_the_cause() {
    let cases = [
        (
            "solve tictacto",
            "no such file, nor is it tictactoe, misere",
        ),
        ("expect missing", "missing: "),
        (
            "solve misere --weights 1,1,1,1,1,1,1,1,1",
            "--weights does not apply to misere",
        ),
        ("solve - --moves 1", "--moves does not apply to -"),
        (
            "solve - --time 1",
            "--time does not apply to standard input: a file is solved",
        ),
        ("solve - --threads 1", "--threads does not apply"),
        ("solve - --table-size 64", "--table-size does not apply"),
        ("play . --time 1", "--time does not apply"),
        ("play . --perfect", "--perfect does not apply"),
        ("solve - --depth 2", "--depth does not apply"),
        ("solve mnk --root min", "--root does not apply to mnk"),
        ("solve mnk --trace", "--alpha-beta"),
        (
            "play mnk --seed 1",
            "--seed does not apply to a game without chance",
        ),
        (
            "generate - --format dot --depth 1 --time 1",
            "--time does not apply",
        ),
        ("play . --threads 2", "--threads does not apply"),
        (
            "solve mnk --max-nodes 9",
            "--max-nodes does not apply to mnk: it is searched",
        ),
        ("play mnk --max-nodes 9", "--max-nodes does not apply"),
        ("solve mnk --alpha-beta --max-nodes 9", "more than 9 nodes"),
        ("solve arbitrary --weights 1,2", "9 weights, not 2"),
        (
            "solve arbitrary --weights 2147483647,1,0,0,0,0,0,0,0",
            "--weights: ",
        ),
        ("solve tictactoe --board XXX______", "3 X and 0 O"),
        ("solve connect4 --size 99x4", "--size: the width"),
        ("solve connect4 --size 7", "such as 7x6"),
        ("solve connect4 --moves 48", "--moves: move 2"),
        ("solve mnk -k 0", "mnk: "),
        ("solve connect4 --table-size 99999999999", "--table-size"),
        ("connect4 --threads 0", "--threads: "),
        ("play connect4 --time inf", "a number of seconds"),
        ("play -", "must be in a file"),
        (
            "generate connect4 --max-nodes 1000",
            "more than 1000 nodes; --max-nodes",
        ),
        ("generate tictactoe --depth 2", "need --format dot"),
        ("expect --trials 0", "--trials"),
        ("worst-case 31", "31"),
    ];
    for (arguments, cause) in cases {
        run(arguments, "").refused(cause);
    }
}

#[test]
fn users_text_cannot_command_the_terminal() {
    let folder = Folder::new().with("game", "100\x1b[2J\n012\x1b[31m\n");
    let runs = [
        ("solve game", ""),
        ("solve game --json", ""),
        ("solve game --line --alpha-beta --trace", ""),
        ("generate game --format dot", ""),
        ("play game", "\x1b[2J\n1\n"),
        ("solve \x1b[2J", ""),
        ("solve -", "{\"\\u001b[2J\":1}"),
        ("connect4", "4 \x1b[2J\n\x1b[2J"),
    ];
    for (arguments, input) in runs {
        let run = folder.run(arguments, input.as_bytes());
        let shown = run.out + &run.err;
        assert!(shown.contains("1b") && !shown.contains('\x1b'), "{shown}");
    }
}

/// Several moves have the best value on each board, and the first of them dawdles.
#[test]
fn every_command_takes_the_quickest_win_and_the_slowest_loss() {
    let cases = [
        ("_X__O_OXX", "3", "O wins in 1 move"),
        ("O_X__X___", "9", "X wins in "),
    ];
    for (board, square, grounds) in cases {
        let game = format!("tictactoe --board {board}");
        let file = run::output(&format!("generate {game}"), "");
        let number = board[..square.parse().unwrap()]
            .matches('_')
            .count()
            .to_string();
        for (source, best) in [(game.as_str(), square), ("-", &number)] {
            for options in ["", " --only value", " --line"] {
                let report = run::json(&format!("solve {source}{options}"), &file);
                assert_eq!(report["best_move"], best, "{source}{options}");
                assert!(options != " --line" || report["line"][0] == best);
            }
        }
        assert_eq!(
            run::json(&format!("solve {game} --time 600"), "")["best_move"],
            square
        );

        let folder = Folder::new().with("file", &file);
        let sources = [
            format!("{game} --time 600"),
            format!("{game} --perfect"),
            "file".into(),
        ];
        let talks = sources.map(|source| {
            folder
                .run(&format!("play {source} --side second"), io::empty())
                .output()
        });
        let announced = format!("The computer plays {square} (proven: {grounds}");
        assert!(
            talks[0].contains(&announced) && talks.iter().all(|talk| *talk == talks[0]),
            "{talks:?}"
        );
    }
}
