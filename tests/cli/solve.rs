//! `regrow solve`.

use serde_json::json;

use crate::run::{json, output, run};

#[test]
fn a_file_gives_its_value_its_winner_and_each_move() {
    let file = "200\n100left\n010\n200right\n010\n015";
    let moves = json!([
        {"move": "1", "name": "left", "value": -1, "best": true},
        {"move": "2", "name": "right", "value": -1, "best": true},
    ]);
    let mut expected = json!({
        "value": -1, "exact": true, "to_move": "first", "winner": "second",
        "best_move": "1", "moves": moves,
    });
    assert_eq!(json("solve -", file), expected);
    expected["line"] = json!(["1", "1"]);
    expected["line_names"] = json!(["left", ""]);
    assert_eq!(json("solve - --line", file), expected);
    assert_eq!(
        json("solve - --line", "[[1,0],[5,4,3]]")["line"],
        json!(["2", "3"])
    );
    assert_eq!(
        output("solve -", "011"),
        "value: 0\nto move: first\nwinner: draw\n"
    );
}

#[test]
fn the_best_line_has_the_names_that_the_file_has() {
    let line = |file| {
        output("solve - --line", file)
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        line("['A', ['B', ('D', 5), 6], ('C', 4)]"),
        "best line: B D"
    );
    assert_eq!(line("[0, ['go on', 9, 6]]"), "best line: go on, 2");
    assert_eq!(
        line("[0, {turn: 'chance', children: [1]}]"),
        "best line: 2 (then chance)"
    );
}

#[test]
fn a_value_is_a_json_number_where_it_can_be_with_the_exact_form_beside_it() {
    let cases = [
        ("[922373977.0000000000]", json!(922373977), json!(null)),
        ("[[0.5,1.5],[0.25,2]]", json!(0.5), json!("0.5")),
        ("[7/3]", json!(7.0 / 3.0), json!("7/3")),
        (
            "[9007199254740993]",
            json!(9007199254740993_i64),
            json!("9007199254740993"),
        ),
        ("[-inf]", json!("-inf"), json!("-inf")),
    ];
    for (file, value, exact) in cases {
        let report = json("solve -", file);
        for part in [&report, &report["moves"][0]] {
            assert_eq!((&part["value"], &part["exact_value"]), (&value, &exact));
        }
    }
    let tiny = json("solve -", "[0, 1e-400]");
    assert!(tiny["value"].is_string() && tiny["winner"] == "first" && tiny["best_move"] == "2");
}

#[test]
fn the_first_side_wins_below_zero_if_it_minimises() {
    let report = json("solve - --root min", "[[9,5],[-3,-2]]");
    assert_eq!(
        report,
        json("solve -", r#"{"turn":"min","children":[[9,5],[-3,-2]]}"#)
    );
    assert!(report["value"] == -2 && report["winner"] == "first" && report["best_move"] == "2");
    assert_eq!(report["root"], "min");
}

#[test]
fn chance_is_reported_at_any_depth_and_refuses_what_it_makes_meaningless() {
    let file = "[[{turn: 'chance', children: [1, 2]}]]";
    assert!(output("solve -", file).contains("winner: first, on average"));
    for option in ["--alpha-beta", "--at-least 1"] {
        let cause = format!("{} does not apply", option.split(' ').next().unwrap());
        run(&format!("solve - {option}"), file).refused(&cause);
    }
    let rolled = json("solve -", "{turn: 'chance', children: [1, 1, 1]}");
    assert!(rolled["to_move"] == "chance" && rolled.get("best_move").is_none());
    let outcome = json!({"move": "1", "probability": "1/3", "value": 1, "best": false});
    assert_eq!(rolled["moves"][0], outcome);
}

#[test]
fn a_depth_limit_sees_just_so_far() {
    // X wins with the fifth move from here.
    let report = |depth| json(&format!("solve tictactoe --moves 12 --depth {depth}"), "");
    assert!(report(2)["exact"] == false && report(2)["depth"] == 2);
    assert!(report(7)["value"] == 1 && report(7)["winner"] == "X");
}

#[test]
fn a_broken_file_is_refused_even_below_the_moves_shown() {
    run("solve -", "100\n100\n200\n011\n").refused("standard input: line 4: the file is truncated");
    run("solve -", "[[[1,\n[]]]]").refused("line 2, column 2: a node needs a value");
}

#[test]
fn a_file_two_million_levels_deep_solves() {
    let file = "100\n".repeat(2_000_000) + "013";
    assert_eq!(json("solve -", &file)["value"], 2);
}

#[test]
fn alpha_beta_and_the_expectation_are_shown() {
    let report = json(
        "solve - --alpha-beta --at-least 4",
        "[[3,12,8],[2,4,6],[14,5,2]]",
    );
    assert_eq!(
        report["alpha_beta"],
        json!({"leaves": 9, "leaves_read": [1, 2, 3, 4, 7, 8, 9], "branches_pruned": 2})
    );
    assert_eq!(
        report["at_least"],
        json!({"threshold": 4, "reached": false, "expected_leaves": 6.0})
    );
    let long = output("solve tictactoe --alpha-beta", "");
    assert!(long.contains("reads 7330 of 255168 leaves") && long.ends_with("lists all)\n"));
}

#[test]
fn games_have_their_known_winners() {
    let cases = [
        ("tictactoe", "draw"),
        ("tictactoe --board XX_OO_X__", "O"),
        ("tictactoe --board XXXOO____", "X"),
        ("misere", "draw"),
        ("misere --moves 1", "O"),
        ("notie", "X"),
        ("arbitrary", "X"),
        ("arbitrary --weights -1,-1,-1,-1,-1,-1,-1,-1,-1", "O"),
        ("connect4 --size 4x4", "draw"),
        ("connect4 --size 6x4 --threads 2", "O"),
        ("mnk", "draw"),
        ("mnk --size 4x3", "X"),
        ("mnk --size 4x4 -k 4 --moves b2+c3", "draw"),
    ];
    for (game, winner) in cases {
        let [all, value, only_winner, timed] =
            ["", " --only value", " --only winner", " --time 600"]
                .map(|mode| json(&format!("solve {game}{mode}"), ""));
        for report in [&all, &value, &only_winner, &timed] {
            assert!(
                report["winner"] == winner && report["exact"] == true,
                "{game}: {report}"
            );
        }
        assert!(
            value["value"] == all["value"] && timed["value"] == all["value"],
            "{game}"
        );
        assert!(only_winner.get("value").is_none() && value.get("moves").is_none());
    }
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let report = json("solve connect4 --time 0.01", "");
    assert!(report["exact"] == false && report["winner"] == "unknown");
    assert!(report["best_move"].is_string() && report["value"].is_number());
    // This is long enough to show progress on a terminal, and a pipe must get none.
    assert!(output("solve connect4 --time 0.5", "").contains("not exact"));
}

#[test]
fn a_position_can_be_spelled_in_the_usual_ways() {
    let spellings = [
        ("tictactoe --moves 51", "tictactoe --board O--/-X-/---"),
        ("tictactoe --moves 5", "tictactoe --board ----X----"),
        (
            "connect4 --size 4x4 --moves 123",
            "connect4 --size 4x4 --moves 1,2+3",
        ),
    ];
    for (plain, other) in spellings {
        let solve = |game| output(&format!("solve {game}"), "");
        assert_eq!(solve(other), solve(plain));
    }
}
