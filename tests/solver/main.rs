//! The solver and its games.

mod boards;
mod cost;
mod cycles;
mod endgames;
mod known;
mod limits;
mod playing;
mod walk;

use graph::{Keys, Setup, Shape};
use model::{Kind, Query};
use models::solver::graph;
use models::solver::grid;
use models::solver::model;
use models::support;
use support::{Drawn, check, steps};

#[test]
fn every_query_agrees_with_plain_minimax() {
    fn property(setup: Drawn<Setup>, queries: Vec<Drawn<Query>>) {
        model::check(&setup.0, &steps(queries));
    }
    check(1500, 24, property as fn(_, _));
}

#[test]
fn threads_agree_with_plain_minimax() {
    fn property(Drawn(setup): Drawn<Setup>, Drawn(queries): Drawn<[Query; 3]>) {
        let setup = Setup {
            shape: Shape::Large,
            keys: if setup.keys == Keys::None {
                Keys::Narrow
            } else {
                setup.keys
            },
            // Bounds that are made from the true values would leave too little to search.
            bounds: false,
            threads: setup.threads + 1,
            ..setup
        };
        let unlimited = Query {
            kind: Kind::Unlimited,
            ..queries[0].clone()
        };
        model::check(&setup, &[&queries[..], &[unlimited]].concat());
    }
    check(12, 40, property as fn(_, _));
}
