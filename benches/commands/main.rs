//! `regrow solve` and `regrow expect` as whole processes, against the plain way to write each.
//!
//! This program is also the baselines: given `--baseline JOB FILE`, it runs one and exits.

mod baselines;

use std::process::{Command, Stdio};
use std::time::Duration;

use regrow::game::GameTree;
use regrow::game::games::TicTacToe;
use regrow::game::randomized::AndOrTree;

use support::{Table, race, time, wanted};

const REGROW: &str = env!("CARGO_BIN_EXE_regrow");

/// A name for the table, the command's arguments, and the file to run it on.
type Case = (&'static str, &'static [&'static str], fn() -> String);

const CASES: &[Case] = &[
    ("tic-tac-toe, last 5 moves", &["solve"], || {
        tictactoe("1235")
    }),
    ("tic-tac-toe", &["solve"], || tictactoe("")),
    ("random tree", &["solve"], || random_tree(500_000)),
    ("large random tree", &["solve"], || random_tree(5_000_000)),
    ("tic-tac-toe", &["solve", "--line"], || tictactoe("")),
    ("random tree", &["solve", "--line"], || random_tree(500_000)),
    (
        "tic-tac-toe, whole tree held",
        &["solve", "--alpha-beta"],
        || tictactoe(""),
    ),
    ("random tree, JSON arrays", &["solve"], || {
        random_game(500_000).to_json_arrays().unwrap()
    }),
    ("random tree, JSON objects", &["solve"], || {
        random_game(500_000).to_json().unwrap()
    }),
    ("height 10, random", &["expect"], || {
        random_leaves(10, usize::MAX)
    }),
    ("height 20, random", &["expect"], || {
        random_leaves(20, usize::MAX)
    }),
    ("height 27, random", &["expect"], || {
        random_leaves(27, usize::MAX)
    }),
    ("height 27, worst case", &["expect"], || worst_case(27)),
    ("height 27, wrapped at 80", &["expect"], || {
        random_leaves(27, 80)
    }),
    ("height 24, one a line", &["expect"], || {
        random_leaves(24, 1)
    }),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--baseline", "solve", path] => baselines::solve(path),
        ["--baseline", "expect", path] => baselines::expect(path),
        _ => compare(),
    }
}

fn compare() {
    let header = [
        "command",
        "input",
        "size",
        "baseline",
        "regrow",
        "speed-up",
        "baseline's memory",
        "regrow's memory",
    ];
    let mut table = Table::new("commands", &header);
    for &(input, arguments, make) in CASES {
        let command = arguments.join(" ");
        if !wanted(&format!("{command} {}", input.replace(',', ""))) {
            continue;
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, make()).unwrap();
        // Otherwise the disk would still be busy during the race.
        file.as_file().sync_all().unwrap();
        let mut theirs = Command::new(std::env::current_exe().unwrap());
        theirs.args(["--baseline", arguments[0]]).arg(file.path());
        let mut ours = Command::new(REGROW);
        ours.args(arguments).arg(file.path());

        let (expected, found) = (answer(&mut theirs), answer(&mut ours));
        assert!(
            (found - expected).abs() <= 1e-9 * expected.abs(),
            "{found} is not {expected}"
        );
        let [slow, fast] = race(
            Duration::from_secs(1),
            [&mut || run(&mut theirs), &mut || run(&mut ours)],
        );
        table.row([
            format!("`{command}`"),
            input.into(),
            size(file.as_file().metadata().unwrap().len()),
            format!("{:.1} ms", slow * 1e3),
            format!("{:.1} ms", fast * 1e3),
            format!("{:.1}x", slow / fast),
            peak_memory(&theirs),
            peak_memory(&ours),
        ]);
    }
    table.publish();
}

fn run(command: &mut Command) -> Duration {
    time(|| assert!(command.stdout(Stdio::null()).status().unwrap().success()))
}

/// The number on the first line of the output.
fn answer(command: &mut Command) -> f64 {
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let line = output
        .lines()
        .next()
        .expect("the command printed its answer");
    line.trim_start_matches("value: ").parse().unwrap()
}

/// The greatest resident size, as GNU time reports it.
fn peak_memory(command: &Command) -> String {
    let mut timed = Command::new("time");
    timed
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args());
    let report = timed
        .output()
        .ok()
        .and_then(|output| String::from_utf8(output.stderr).ok());
    let kibibytes = report.and_then(|report| report.trim().parse::<f64>().ok());
    kibibytes.map_or("not measured".into(), |kibibytes| {
        format!("{:.0} MiB", kibibytes / 1024.0)
    })
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.0} MB", bytes as f64 / 1e6),
    }
}

fn tictactoe(moves: &str) -> String {
    let start = TicTacToe::default().with_moves(moves);
    start.unwrap().tree().to_lines().unwrap()
}

fn random_tree(nodes: usize) -> String {
    random_game(nodes).to_lines().unwrap()
}

/// A tree with no pattern in its shape, its values or the lengths of its names.
fn random_game(nodes: usize) -> GameTree {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = GameTree::default();
    let mut leaves = vec![game.root()];
    while game.as_tree().len() < nodes {
        let parent = leaves.swap_remove(rng.usize(..leaves.len()));
        for _ in 0..rng.u8(1..=9) {
            let name: String = (0..rng.u8(..=20)).map(|_| rng.alphanumeric()).collect();
            leaves.push(game.append(parent, &name, rng.i32(-1..=34)).unwrap());
        }
    }
    game
}

fn random_leaves(height: u32, per_line: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = format!("{height}\n");
    for count in 1..=1_usize << height {
        text.push(rng.digit(2));
        if count.is_multiple_of(per_line) {
            text.push('\n');
        }
    }
    text
}

fn worst_case(height: u32) -> String {
    AndOrTree::worst_case(height, true).unwrap().to_string()
}
