//! Exact values, and chance.

use regrow::game::format::{Reader, WriteFault};
use regrow::game::{ChanceError, GameTree, NumberError, Rational};

fn read(text: &str) -> GameTree<Rational> {
    Reader::new().parse_json_as(text).unwrap()
}

fn outcome(text: &str) -> String {
    let game = Reader::new().keep_depth(0).parse_json_as::<Rational>(text);
    game.map_or_else(
        |error| error.to_string(),
        |game| game[game.root()].value().to_string(),
    )
}

/// A chance node whose outcomes are worth 1, 2 and so on, with these probabilities.
fn roll(probabilities: &[&str]) -> String {
    let outcome = |(value, share)| format!("{{value: {value}, probability: {share}}}");
    let outcomes: Vec<_> = (1..).zip(probabilities).map(outcome).collect();
    format!(
        "[0,\n {{children: [{}], turn: 'chance'}}]",
        outcomes.join(", ")
    )
}

#[test]
fn a_number_displays_as_a_decimal_if_that_ends() {
    let cases = [
        ("922373977.0000000000", "922373977"),
        ("-.50", "-0.5"),
        ("-0", "0"),
        ("+12e2", "1200"),
        ("−1.5E-3", "-0.0015"),
        ("14/-6", "-7/3"),
        ("0.5 / 4", "0.125"),
        ("1/1048576", "0.00000095367431640625"),
        ("-9223372036854775808", "-9223372036854775808"),
        ("18446744073709551617", "18446744073709551617"),
        ("-Infinity", "-inf"),
    ];
    for (text, shown) in cases {
        let number: Rational = text.parse().unwrap();
        assert_eq!(
            (number.to_string().as_str(), shown.parse()),
            (shown, Ok(number))
        );
    }
    let tiny: Rational = "1e-400".parse().unwrap();
    assert_eq!(tiny.to_string(), format!("0.{}1", "0".repeat(399)));
    assert_eq!(
        format!("{:>5}|{:<5}|", Rational::new(-1, 3), Rational::new(1, 2)),
        " -1/3|0.5  |"
    );
}

#[test]
fn what_is_no_number_is_refused_with_the_cause() {
    let cases = [
        (
            "|.|e5|1e|1.2.3|--1|1_000|0x10|inf/2|1/2/3",
            NumberError::Malformed,
        ),
        ("NaN|-nan", NumberError::NotANumber),
        ("1/0|0/0.0", NumberError::ZeroDenominator),
        (
            "1e1300|1e-1300|1e99999999999999999999|1e1000/1e-1000",
            NumberError::TooManyDigits,
        ),
    ];
    for (texts, error) in cases {
        for text in texts.split('|') {
            assert_eq!(text.parse::<Rational>(), Err(error), "{text}");
        }
    }
}

#[test]
fn the_value_with_the_longest_text_reads_back() {
    let power =
        num_rational::BigRational::from_integer(2.into()).pow(Rational::MAX_BITS as i32 - 1);
    let longest = Rational::try_from(-power.recip()).unwrap();
    assert_eq!(longest.to_string().parse(), Ok(longest));
    assert_eq!(
        Rational::try_from(&power + &power),
        Err(NumberError::TooManyDigits)
    );
}

#[test]
fn bad_probabilities_are_refused_with_their_sum() {
    let cases: [(&[&str], &str); 5] = [
        (
            &["0.333"; 3],
            "add up to 0.999, not 1; write \"1/3\" for each",
        ),
        (&["0.5", "0.6"], "add up to 1.1, not 1"),
        (
            &["1.5", "-0.5"],
            "a probability is negative; they add up to 1",
        ),
        (
            &["0.25", "None"],
            "add up to 0.25, with none given for 1 of the outcomes",
        ),
        (&["inf", "0"], "add up to inf"),
    ];
    for (probabilities, cause) in cases {
        let message = outcome(&roll(probabilities));
        assert!(
            message.starts_with("line 2, column 2: ") && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!(outcome(&roll(&["'1/3'", "1/3", "\"2/6\""])), "2");
    assert_eq!(outcome(&roll(&["0.1", "0.2", "0.7"])), "2.6");
}

#[test]
fn only_infinities_that_can_both_come_up_have_no_mean() {
    let chance = |outcomes| format!("{{children: [{outcomes}], turn: 'chance'}}");
    assert_eq!(outcome(&chance("inf, -9, inf")), "inf");
    assert!(outcome(&chance("inf, -inf")).contains("both inf and -inf"));
    let impossible = "{value: inf, probability: 0}, {value: -inf, probability: 1}";
    assert_eq!(outcome(&chance(impossible)), "-inf");
    // Whether they can is settled only by a turn that comes after the node.
    let under = |turn| {
        outcome(&format!(
            "{{children: [{}], turn: '{turn}'}}",
            chance("inf, [-inf, 1]")
        ))
    };
    assert_eq!(under("min"), "inf");
    assert!(under("max").contains("both inf and -inf"));
}

#[test]
fn a_mean_with_too_many_digits_is_refused() {
    let outcomes: Vec<_> = (1..4000).map(|bottom| format!("1/{bottom}")).collect();
    let message = outcome(&format!(
        "{{turn: 'chance', children: [{}]}}",
        outcomes.join(",")
    ));
    assert!(message.contains("over 1,200 digits"), "{message}");
}

#[test]
fn what_has_no_meaning_under_chance_is_refused() {
    let text = "[1, {'turn': 'chance', 'children': [2, 3]}]";
    let game = read(text);
    assert_eq!(game.try_alpha_beta().unwrap_err(), ChanceError::Unsupported);
    assert_eq!(
        game.try_expected_reads(&1.into()),
        Err(ChanceError::Unsupported)
    );
    assert_eq!(game.to_lines().unwrap_err().fault, WriteFault::Chance);
    assert!(
        GameTree::from_json(text)
            .unwrap_err()
            .to_string()
            .contains("Rational")
    );
}

#[test]
fn chance_shows_in_outlines_and_pictures() {
    let game = read(&roll(&["0.25", "'3/4'"]));
    let outline = "\
max 1.75
├── 0
└── chance 1.75
    ├── 1 (probability 0.25)
    └── 2 (probability 0.75)
";
    assert_eq!(game.to_string(), outline);
    let graph = game.dot().to_string();
    assert!(
        graph.contains(r#"2 [label="chance 1.75", shape="diamond"];"#),
        "{graph}"
    );
    assert!(graph.contains(r#"2 -> 4 [label=" 0.75"];"#), "{graph}");
}
