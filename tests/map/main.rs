//! `ScapegoatMap`: against `BTreeMap` as a model, as a drop-in for it, and with keys that misbehave.

mod drop_in;
mod extremes;
mod integrations;
mod misbehaving;

use model::searches::{self, Edit, KeyType};
use model::{Op, Shape};
use models::map as model;
use models::map::summaries;
use models::support;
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
    agrees_on_short_pages: 300 scripts on Huge;
    agrees_on_short_pages_of_owning_keys: 500 scripts on HugeOwning;
    agrees_on_long_pages: 25 scripts on Small;
    agrees_on_integers: 100 scripts on Integers;
    agrees_on_texts: 100 scripts on Texts;
    agrees_on_byte_strings: 250 scripts on ByteStrings;
}

#[test]
fn every_type_of_key_is_found() {
    fn property(Drawn((key_type, seed)): Drawn<(KeyType, u16)>, script: Vec<Drawn<Edit>>) {
        searches::run(key_type, seed, &steps(script));
    }
    check(700, 30, property as fn(_, _));
}

#[test]
fn summaries_agree_with_folds() {
    fn property<const KEYS: u32>(script: Vec<Drawn<summaries::Step>>) {
        summaries::run(KEYS, &steps(script));
    }
    check(100, 30, property::<60> as fn(_));
    check(40, 30, property::<4000> as fn(_));
    check(4, 20, property::<300_000> as fn(_));
}
