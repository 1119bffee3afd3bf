//! The solver against plain minimax on random games, with and without cycles,
//! and the boards' hooks against plain grids.

#![no_main]

use models::solver::graph;
use models::solver::grid;
use models::solver::model;

#[derive(Debug, arbitrary::Arbitrary)]
enum Input {
    Random(graph::Setup, Vec<model::Query>),
    Board(grid::Ending),
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Random(setup, queries) => model::check(&setup, &queries[..queries.len().min(8)]),
    Input::Board(ending) => ending.check(),
});
