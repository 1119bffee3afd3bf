//! Against connect-four-ai, without its opening book. Each side has a table of 64 MiB.

use std::path::Path;

use connect_four_ai::{Position, Solver};
use regrow::game::games::ConnectFour;

use crate::{Agreed, BUDGET, draw, milliseconds, ours, time_answers, value};
use support::{Table, race, wanted};

/// Each of Pons' sets, with how many of its first positions are timed.
const PONS: [(&str, &str, usize); 6] = [
    ("end game", "L3_R1", 1000),
    ("middle game", "L2_R1", 1000),
    ("middle game", "L2_R2", 500),
    ("opening", "L1_R1", 1000),
    ("opening", "L1_R2", 25),
    ("opening", "L1_R3", 2),
];

pub(crate) fn run() {
    let header = [
        "positions",
        "count",
        "connect-four-ai",
        "regrow",
        "one thread",
        "two threads",
    ];
    let mut table = Table::new("solver", &header);
    for (stage, count, stones) in [("middle game", 500, 15..=28), ("opening", 20, 8..=14)] {
        let drawn = draw(&ConnectFour::default(), count, stones);
        let lines = drawn
            .iter()
            .map(|(_, line)| line.iter().map(ToString::to_string).collect());
        row(&mut table, &format!("{stage} drawn"), lines.collect());
    }
    if let Some(folder) = std::env::var_os("REGROW_DATA") {
        for (stage, set, count) in PONS {
            let path = Path::new(&folder).join(format!("connect4/Test_{set}"));
            let text = std::fs::read_to_string(path).expect("REGROW_DATA holds Pons' sets");
            let lines = text.split_whitespace().step_by(2).take(count);
            row(
                &mut table,
                &format!("{stage} Pons {set}"),
                lines.map(String::from).collect(),
            );
        }
    }
    table.publish();
}

fn row(table: &mut Table, name: &str, lines: Vec<String>) {
    if !wanted(&format!("specialist {name}")) {
        return;
    }
    let (games, positions): (Vec<_>, Vec<_>) = (lines.iter())
        .map(|line| {
            let game = ConnectFour::default().with_moves(line).unwrap();
            (game, Position::from_moves(line).unwrap())
        })
        .unzip();
    let agreed = Agreed::new();
    let mut peer = Solver::empty();
    let mut theirs = || {
        peer.reset();
        time_answers(&positions, &agreed, |position| peer.solve(position).into())
    };
    let [mut one, mut two] = [1, 2].map(|threads| ours(threads, &games, &agreed, value));
    let [theirs, one, two] = race(BUDGET, [&mut theirs, &mut one, &mut two]);
    table.row([
        name.to_string(),
        lines.len().to_string(),
        milliseconds(theirs),
        milliseconds(one),
        format!("{:.1}x", theirs / one),
        format!("{:.1}x", theirs / two),
    ]);
}
