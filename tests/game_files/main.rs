//! Game trees: evaluation, the file formats, and growing them from rules.

mod evaluation;
mod growing;
#[cfg(feature = "json")]
mod json;
mod lines;
#[cfg(feature = "json")]
mod model;
#[path = "../support/mod.rs"]
mod support;
mod tictactoe;

#[cfg(feature = "json")]
#[test]
fn random_trees_and_their_files_agree_with_the_model() {
    use support::{Drawn, check, steps};

    fn property(edits: Vec<Drawn<model::Edit>>, seed: u8) {
        model::check_edits(&steps(edits), seed);
    }
    check(1500, 40, property as fn(_, _));
}

#[cfg(feature = "json")]
#[test]
fn any_short_text_agrees_with_the_model() {
    fn property(picks: Vec<u8>, seed: u8) {
        let parts: Vec<_> = "100|200|011|01Zé|\n|\n|\r| |\u{feff}|[|[|]|]|,|1|-2.0"
            .split('|')
            .collect();
        let text = picks
            .iter()
            .map(|&pick| parts[usize::from(pick) % parts.len()]);
        model::check_text(text.collect::<String>().as_bytes(), seed);
    }
    support::check(20_000, 9, property as fn(_, _));
}
