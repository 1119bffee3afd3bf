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
