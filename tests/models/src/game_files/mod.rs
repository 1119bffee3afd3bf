//! Game trees and their files against a recursive model, for the properties and the fuzzer.

use crate::dribble;
mod parse;
mod spell;
mod tree;

use arbitrary::Arbitrary;
use regrow::game::alpha_beta::{Action, Finding};
use regrow::game::format::{MAX_JSON_DEPTH, Reader};
use regrow::game::{GameTree, Rational, Turn, Value};

use tree::{Model, Number, textbook_alpha_beta};

/// The steps are the textbook's, and each finding is true and as sharp as the leaves read allow.
fn check_alpha_beta<V: Value>(game: &GameTree<V>, model: &Model) {
    let Ok(search) = game.try_alpha_beta() else {
        return assert!(!model.all(|node| !node.is_chance));
    };
    let mut expected = Vec::new();
    let open = (Number::Least, Number::Greatest);
    textbook_alpha_beta(game, game.root(), open, &mut expected);
    let steps = search.steps().map(|step| {
        let (word, value) = match step.action {
            Action::Enter => ("enter", None),
            Action::Read(value) => ("read", Some(value)),
            Action::Narrow => ("narrow", None),
            Action::Prune => ("prune", None),
            Action::Leave { finding, .. } => ("leave", Some(finding.value())),
        };
        let (alpha, beta) = (Number::of(step.window.alpha), Number::of(step.window.beta));
        (step.node, word, alpha, beta, value.map(Number::of))
    });
    assert_eq!(steps.collect::<Vec<_>>(), expected);
    for (word, found) in [("read", search.leaves_read()), ("prune", search.pruned())] {
        let noted = expected.iter().filter(|step| step.1 == word);
        assert!(noted.map(|step| &step.0).eq(found));
    }
    assert_eq!(Number::of(search.value()), model.value);
    let first_best = model
        .children
        .iter()
        .position(|child| child.value == model.value);
    let first_best = first_best.and_then(|index| game.children(game.root()).nth(index));
    assert_eq!(search.best_move(), first_best);

    let ids: Vec<_> = game.as_tree().descendants(game.root()).collect();
    let [lowest, highest] = [Number::Least, Number::Greatest].map(|unread| {
        let next_id = std::cell::RefCell::new(ids.iter());
        let mut extreme = model.clone();
        fill_unread(&mut extreme, &unread, &|| {
            search
                .leaves_read()
                .contains(next_id.borrow_mut().next().unwrap())
        });
        let extreme = extreme.solved().unwrap();
        Vec::from_iter(extreme.nodes().iter().map(|node| node.value.clone()))
    });
    for step in search.steps() {
        if let Action::Leave { finding, .. } = step.action {
            let at = ids.iter().position(|&id| id == step.node).unwrap();
            let value = Number::of(finding.value());
            let ends = match finding {
                Finding::Exactly(_) => (true, true),
                Finding::AtLeast(_) => (true, false),
                Finding::AtMost(_) => (false, true),
            };
            assert_eq!((lowest[at] == value, highest[at] == value), ends);
        }
    }
}

/// Gives each leaf that was not read the value `unread`. `is_read` is asked in pre-order.
fn fill_unread(node: &mut Model, unread: &Number, is_read: &dyn Fn() -> bool) {
    if !is_read() {
        node.value = unread.clone();
    }
    for child in &mut node.children {
        fill_unread(child, unread, is_read);
    }
}

/// Checks a solved tree against its solved model.
fn check_evaluation<V: Value>(game: &GameTree<V>, model: &Model) {
    assert_eq!(Model::of(game), *model);
    assert_eq!(game.has_chance(), !model.all(|node| !node.is_chance));
    check_alpha_beta(game, model);
    for (id, node) in game.as_tree().descendants(game.root()).zip(model.nodes()) {
        let moves = game.children(id).zip(&node.children);
        let best = moves.filter(|(_, child)| !node.is_chance && child.value == node.value);
        assert!(game.best_moves(id).eq(best.map(|(id, _)| id)));
    }
    let end = game.best_line(game.root()).fold(game.root(), |at, next| {
        assert_eq!(game.best_move(at), Some(next));
        next
    });
    assert!(game.as_tree().is_leaf(end) || game.is_chance(end));

    for at_least in [game[game.root()].value(), V::from(0), V::from(2)] {
        let Ok(found) = game.try_expected_reads(&at_least) else {
            return assert!(game.has_chance());
        };
        let at_least = Number::of(at_least);
        assert_eq!(found.is_reached, model.value >= at_least);
        // The model tries every order of a node's moves.
        if model.all(|node| node.children.len() <= 6) {
            assert!((found.leaves_read - model.expected_reads(&at_least)).abs() < 1e-9);
        }
    }
}

/// The model without what no file can say: who would have moved in a chance node's place.
fn as_written(model: &Model) -> Model {
    model.changed(|node, _| node.maximises |= node.is_chance)
}

/// A writer refuses exactly what its format cannot hold, and the rest reads back the same.
fn check_writers(game: &GameTree<Rational>, model: &Model, seed: u8) {
    let alternates = model.maximises
        && model.all(|node| {
            let mut children = node.children.iter();
            !node.is_chance && children.all(|child| child.maximises != node.maximises)
        });
    let fits_lines = model.all(|node| {
        node.value
            .as_i32()
            .is_some_and(|value| (-1..=34).contains(&value))
            && node.children.len() <= 9
            && !node.name.contains(['\n', '\r'])
            && !node.name.ends_with([' ', '\t', '\x0c'])
    });
    let fits_json = model.height() <= MAX_JSON_DEPTH;
    let fits_arrays = fits_json && alternates && !model.children.is_empty();
    let nameless = model.changed(|node, _| node.name.clear());
    let texts = [
        (game.to_lines(), (alternates && fits_lines).then_some(model)),
        (game.to_json(), fits_json.then_some(model)),
        (game.to_json_arrays(), fits_arrays.then_some(&nameless)),
    ];
    for (text, expected) in texts {
        assert_eq!(text.is_ok(), expected.is_some());
        if let (Ok(text), Some(expected)) = (text, expected) {
            let read = read(Reader::new(), text.as_bytes(), seed).unwrap();
            assert_eq!(as_written(&Model::of(&read)), as_written(expected));
            assert_eq!(read == *game, expected == model);
        }
    }
}

/// Reads `text` whole, in pieces, cut to a depth, cut to its best line and as `i32`s, and checks
/// that they all agree.
fn read(reader: Reader, text: &[u8], seed: u8) -> Result<GameTree<Rational>, String> {
    let depth = usize::from(seed % 4);
    let [whole, streamed, top, line] = [
        reader.read_as(text),
        reader.read_as(dribble::dribble(text, seed)),
        reader.keep_depth(depth).read_as(text),
        reader.keep_best_line().read_as(text),
    ]
    .map(|result| result.map_err(|error| error.to_string()));
    let Ok(game) = &whole else {
        assert_eq!([&streamed, &top, &line], [&whole; 3]);
        reader.read(text).unwrap_err();
        return whole;
    };
    let (model, top, line) = (Model::of(game), top.unwrap(), line.unwrap());
    assert_eq!(Model::of(&streamed.unwrap()), model);
    assert_eq!(
        [top.has_chance(), line.has_chance()],
        [game.has_chance(); 2]
    );
    let cut = model.changed(|node, at| {
        if at == depth {
            node.make_leaf()
        }
    });
    assert_eq!(Model::of(&top), cut);
    let along_best_line = |model: &Model| {
        model.changed(|node, _| {
            let (best, children) = (node.best, node.children.iter_mut().enumerate());
            children
                .filter(|(at, _)| Some(*at) != best)
                .for_each(|(_, other)| other.make_leaf());
        })
    };
    let (kept, needed) = (Model::of(&line), along_best_line(&model));
    assert_eq!(along_best_line(&kept), needed);
    assert!(text.contains(&b'{') || kept == needed);

    let fits_i32 = model.all(|node| !node.is_chance && node.value.as_i32().is_some());
    match reader.read(text) {
        Ok(integers) => assert_eq!(Model::of(&integers), model),
        // A value beside children is checked, although it is then ignored.
        Err(error) => assert!(
            !fits_i32 || text.contains(&b'{') && error.to_string().contains("a whole number")
        ),
    }
    whole
}

/// Any text gives the model's tree, or an error where the model has none.
pub fn check_text(text: &[u8], seed: u8) {
    let starts_min = seed % 5 == 4;
    let reader = if starts_min {
        Reader::new().root_turn(Turn::Min)
    } else {
        Reader::new()
    };
    let model = parse::parse(text, !starts_min).filter(|root| !(starts_min && root.maximises));
    match (read(reader, text, seed), model.and_then(Model::solved)) {
        (Ok(game), Some(model)) => {
            check_evaluation(&game, &model);
            check_writers(&game, &model, seed);
        }
        (Err(_), None) => {}
        // A sum on the way to a mean may pass the limit on digits, although the mean does not.
        (Err(error), Some(model)) if error.contains("mean of a chance node has over") => {
            let numbers = model.nodes().into_iter();
            let numbers = numbers.flat_map(|node| node.probability.iter().chain([&node.value]));
            assert!(numbers.map(Number::bits).sum::<u64>() > Rational::MAX_BITS);
        }
        (found, expected) => panic!("{found:?} is not {expected:?}"),
    }
}

/// One edit of a tree. A node is picked by its place in pre-order, counted from the end.
#[derive(Arbitrary, Clone, Debug)]
pub enum Edit {
    Move(u8, u8),
    MoveFromRoot(u8),
    NamedMove(u8, u8, u8),
    Reply(u8),
    Remove(u8),
    Unusual(u8, Unusual),
    /// Makes a chance node with up to four new outcomes, perhaps with these weights.
    Roll(u8, u8, Option<[u8; 4]>),
}

/// What the line format may be unable to hold.
#[derive(Arbitrary, Clone, Debug)]
pub enum Unusual {
    ExtraTurn(u8),
    Value(i32),
    Fraction(i64, u8),
    Listed(u8),
    Name(String),
    Solve,
}

const NAMES: [&str; 8] = [
    "a",
    " b",
    "c d",
    "\"\\'",
    "é\u{a0}🎲",
    "sixteen bytes...",
    "fifteen bytes..",
    "{[#",
];

const VALUES: [&str; 10] = [
    "inf",
    "-inf",
    "inf",
    "-inf",
    "0.5",
    "-2147483648",
    "2147483648",
    "-9223372036854775808",
    "0.1234567890123456789",
    "1e-40",
];

/// Of every four trees, two are plain, one has unusual parts, and one has chance as well.
fn build(edits: &[Edit], seed: u8) -> GameTree<Rational> {
    let (is_plain, has_chance) = (seed < 128, seed >= 192);
    let starts_min = !is_plain && seed.is_multiple_of(3);
    let mut game = GameTree::with_root("start", if starts_min { Turn::Min } else { Turn::Max });
    for edit in edits.iter().take(60) {
        let nodes: Vec<_> = game.as_tree().descendants(game.root()).collect();
        let pick = |at: &u8| nodes[nodes.len() - 1 - usize::from(*at) % nodes.len()];
        let small = |value: &u8| Rational::from(i32::from(value % 6) - 1);
        let edited = match edit {
            Edit::Move(at, value) => game.append(pick(at), "", small(value)).map(drop),
            Edit::MoveFromRoot(value) => game.append(nodes[0], "", small(value)).map(drop),
            Edit::Reply(value) => game.append(pick(&0), "", small(value)).map(drop),
            Edit::NamedMove(at, value, name) => {
                let name = NAMES[usize::from(*name) % NAMES.len()];
                game.append(pick(at), name, (i32::from(value % 36) - 1).into())
                    .map(drop)
            }
            Edit::Remove(at) if pick(at) != nodes[0] => game.remove_subtree(pick(at)),
            Edit::Roll(at, count, weights) if has_chance => {
                let (count, node) = (usize::from(count % 4) + 1, pick(at));
                let weights = weights.filter(|_| game.as_tree().is_leaf(node));
                let weights = weights.map(|all| all.map(|weight| i64::from(weight % 5)));
                game.set_chance(node, true)
                    .and((0..count).try_for_each(|index| {
                        let outcome = game.append(node, "", small(&(at ^ index as u8)))?;
                        let total = |all: [i64; 4]| all[..count].iter().sum::<i64>().max(1);
                        game.set_probability(
                            outcome,
                            weights.map(|all| Rational::new(all[index], total(all))),
                        )
                    }))
            }
            Edit::Unusual(at, unusual) if !is_plain => match unusual {
                Unusual::ExtraTurn(value) => {
                    let turn = game[pick(at)].turn();
                    game.append_with_turn(pick(at), "", small(value), turn)
                        .map(drop)
                }
                Unusual::Value(value) => game.set_value(pick(at), (*value).into()),
                Unusual::Fraction(top, bottom) => {
                    let top = top >> (bottom % 64);
                    game.set_value(pick(at), Rational::new(top, i64::from(bottom / 8) + 1))
                }
                Unusual::Listed(index) => {
                    let value = VALUES[usize::from(*index) % VALUES.len()];
                    game.set_value(pick(at), value.parse().unwrap())
                }
                Unusual::Name(name) => game.set_name(pick(at), name),
                Unusual::Solve => {
                    _ = game.try_find_value();
                    Ok(())
                }
            },
            _ => Ok(()),
        };
        edited.unwrap();
    }
    game
}

/// Builds a tree, evaluates it, writes it, and reads each text back, also with a byte changed.
pub fn check_edits(edits: &[Edit], seed: u8) {
    let mut game = build(edits, seed);
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let unsolved = Model::of(&game);
    // A lone number would be taken for the line format.
    let spelled = format!("# A tree.\n{}", spell::spell(&mut rng, &unsolved, true));
    let read_back = Reader::new().parse_json_as::<Rational>(&spelled);
    match unsolved.solved() {
        Some(model) => {
            assert_eq!(Number::of(game.try_find_value().unwrap()), model.value);
            check_evaluation(&game, &model);
            check_writers(&game, &model, seed);
            assert_eq!(read_back.unwrap(), game, "{spelled}");
        }
        None => assert!(game.try_find_value().is_err() && !game.is_solved() && read_back.is_err()),
    }
    check_text(spelled.as_bytes(), seed);

    let json = [game.to_json(), game.to_json_arrays()]
        .into_iter()
        .flatten();
    let json = json.inspect(|text| _ = serde_json::from_str::<serde_json::Value>(text).unwrap());
    for text in json.chain(game.to_lines()).chain([spelled]) {
        let mut damaged = text.into_bytes();
        let at = rng.usize(..damaged.len());
        damaged[at] = *rng.choice(b"0012z-.,/e#[](){}\"'\\ \r\n\xff").unwrap();
        check_text(&damaged, seed);
    }
}
