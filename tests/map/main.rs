//! `ScapegoatMap`: against `BTreeMap` as a model, as a drop-in for it, and with keys that misbehave.

mod drop_in;
mod extremes;
mod misbehaving;
mod model;
#[path = "../support/mod.rs"]
mod support;

use model::{Op, Shape};
use support::{Drawn, check, steps};

macro_rules! agrees_with_btree_map {
    ($($name:ident: $cases:literal scripts on $shape:ident;)+) => {$(
        #[test]
        fn $name() {
            let property: fn(Vec<Drawn<Op>>) = |script| model::run(Shape::$shape, &steps(script));
            check($cases, 80, property);
        }
    )+};
}

agrees_with_btree_map! {
    agrees_on_short_pages: 600 scripts on Huge;
    agrees_on_short_pages_of_owning_keys: 1000 scripts on HugeOwning;
    agrees_on_medium_pages: 150 scripts on Medium;
    agrees_on_long_pages: 40 scripts on Small;
    agrees_on_long_runs_of_owning_keys: 1000 scripts on SmallOwning;
}
