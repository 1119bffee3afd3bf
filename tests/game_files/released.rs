//! Files that the first release wrote.

use regrow::game::format::{Reader, WriteError};
use regrow::game::{GameTree, Rational, Value};

use crate::support::data_file;

fn write_again<V: Value>(game: &GameTree<V>, name: &str) -> Result<String, WriteError> {
    match name {
        "lines.txt" => game.to_lines(),
        "arrays.json" => game.to_json_arrays(),
        _ => game.to_json(),
    }
}

#[test]
#[ignore = "needs REGROW_DATA"]
fn they_open_whole_with_either_type_of_value() {
    for name in [
        "lines.txt",
        "arrays.json",
        "objects.json",
        "extra-turn.json",
    ] {
        let text = std::fs::read_to_string(data_file(&format!("released/game-{name}"))).unwrap();
        let mut integers = GameTree::read(text.as_bytes()).unwrap();
        let mut exact = Reader::new().read_as::<Rational>(text.as_bytes()).unwrap();
        assert_eq!(write_again(&integers, name).unwrap(), text);
        assert_eq!(write_again(&exact, name).unwrap(), text);
        assert_eq!(exact.try_find_value(), Ok(integers.find_value().into()));
    }
}
