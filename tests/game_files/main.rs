//! Game trees: evaluation, the file formats, and growing them from rules.

#[cfg(feature = "json")]
mod chance;
mod evaluation;
mod growing;
mod lines;
#[cfg(feature = "json")]
#[cfg(feature = "json")]
mod nested;
#[cfg(feature = "json")]
mod released;
mod tictactoe;

#[cfg(feature = "json")]
use models::game_files as model;
use models::support;

#[test]
fn random_trees_and_their_files_agree_with_the_model() {
    use support::{Drawn, check, steps};

    fn property(edits: Vec<Drawn<model::Edit>>, seed: u8) {
        model::check_edits(&steps(edits), seed);
    }
    check(400, 40, property as fn(_, _));
}

#[cfg(feature = "json")]
#[test]
fn any_short_text_agrees_with_the_model() {
    fn property(picks: Vec<u8>, seed: u8) {
        let parts: Vec<_> = "100|200|011|01Zé|\n|\n|\r| |\u{feff}|[|[|]|]|(|)|,|,|1|-2.5|inf|'a'|#"
            .split('|')
            .collect();
        let text = picks
            .iter()
            .map(|&pick| parts[usize::from(pick) % parts.len()]);
        model::check_text(text.collect::<String>().as_bytes(), seed);
    }
    support::check(10_000, 9, property as fn(_, _));
}

/// The model recurses, so these get a large stack.
#[cfg(feature = "json")]
#[test]
fn long_and_deep_texts_agree_with_the_model() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + "7" + &close.repeat(depth);
    let texts = [
        nest("[1,", "]", 256),
        nest("[1,", "]", 257),
        nest("('a',", ",2)", 256),
        nest("('a',", ",2)", 257),
        nest("['a',", "]", 257),
        nest("{children:[0,", "],turn:'chance'}", 256),
        "200\n011\n".repeat(400) + "012",
        format!("[{}]", "[1,2],\n".repeat(300)),
    ];
    let check = move || {
        texts
            .iter()
            .for_each(|text| model::check_text(text.as_bytes(), 3))
    };
    let thread = std::thread::Builder::new()
        .stack_size(64 << 20)
        .spawn(check);
    thread.unwrap().join().unwrap();
}
