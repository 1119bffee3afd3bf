//! `ScapegoatSet`: against `BTreeSet` as a model, as a drop-in for it, and at its costs.

mod costs;
mod drop_in;

use models::set as model;
use models::support;
use regrow::ScapegoatSet;

use model::{Op, Shape};
use support::{Drawn, check, steps};

macro_rules! agrees_with_btree_set {
    ($($name:ident: $cases:literal scripts on $shape:ident;)+) => {$(
        #[test]
        fn $name() {
            let property: fn(Vec<Drawn<Op>>) = |script| model::run(Shape::$shape, &steps(script));
            check($cases, 50, property);
        }
    )+};
}

agrees_with_btree_set! {
    agrees_on_short_pages: 400 scripts on Padded;
    agrees_on_integers: 60 scripts on Integer;
    agrees_on_strings: 400 scripts on Text;
}

#[test]
fn every_pair_of_tiny_sets_combines_as_its_bits_do() {
    let set = |bits: u32| ScapegoatSet::from_iter((0..6).filter(|bit| bits >> bit & 1 == 1));
    for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
        let (x, y) = (&set(a), &set(b));
        let want = [a | b, a & b, a & !b, a ^ b].map(set);
        assert_eq!([x | y, x & y, x - y, x ^ y], want);
        let tests = [x.is_disjoint(y), x.is_subset(y), x.is_superset(y)];
        assert_eq!(tests, [a & b == 0, a & b == a, a & b == b]);
    }
}
