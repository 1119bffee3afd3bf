//! `Tree`: random scripts against a model, then what a model cannot show.

mod extremes;
mod ids;
mod integrations;
mod panics;
mod pre_order;
mod printing;
#[cfg(feature = "serde")]
mod serde_form;
mod side_table;
mod values;

use models::support;
use models::tree as model;
use support::{Drawn, check, steps};

#[test]
fn edits_and_walks_match_nested_vecs() {
    fn property(script: Vec<Drawn<model::Op>>) {
        model::run(&steps(script), |tree| {
            #[cfg(feature = "serde")]
            return serde_json::from_value(serde_json::json!(tree)).unwrap();
            #[cfg(not(feature = "serde"))]
            tree.map(|_, &value| value)
        });
    }
    check(300, 100, property as fn(_));
}
