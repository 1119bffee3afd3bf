//! A game tree as plain recursive values, for the properties and the fuzzer.

use arbitrary::Arbitrary;
use regrow::NodeId;
use regrow::game::format::{MAX_JSON_DEPTH, ReadError, Reader};
use regrow::game::{GameNode, GameTree, Turn};
use serde_json::Value;

#[path = "../expectation/dribble.rs"]
mod dribble;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    name: String,
    /// Zero at an inner node.
    value: i32,
    maximises: bool,
    children: Vec<Model>,
}

impl Model {
    pub(crate) fn of(game: &GameTree, id: NodeId) -> Self {
        let children: Vec<_> = game
            .children(id)
            .map(|child| Self::of(game, child))
            .collect();
        Self {
            name: game[id].name().into(),
            value: if children.is_empty() {
                game[id].value()
            } else {
                0
            },
            maximises: game[id].turn() == Turn::Max,
            children,
        }
    }

    fn minimax(&self) -> i32 {
        let values = self.children.iter().map(Self::minimax);
        let best = if self.maximises {
            values.max()
        } else {
            values.min()
        };
        best.unwrap_or(self.value)
    }

    fn cut(&self, depth: usize) -> Self {
        let mut cut = self.clone();
        match depth.checked_sub(1) {
            None => (cut.value, cut.children) = (self.minimax(), Vec::new()),
            Some(below) => {
                cut.children = self.children.iter().map(|child| child.cut(below)).collect()
            }
        }
        cut
    }

    fn all(&self, holds: &impl Fn(&Self) -> bool) -> bool {
        holds(self) && self.children.iter().all(|child| child.all(holds))
    }

    fn alternates(&self) -> bool {
        self.all(&|node| {
            node.children
                .iter()
                .all(|child| child.maximises != node.maximises)
        })
    }

    fn fits_lines(&self) -> bool {
        self.alternates()
            && self.all(&|node| {
                (-1..=34).contains(&node.value)
                    && node.children.len() <= 9
                    && !node.name.contains(['\n', '\r'])
                    && !node.name.ends_with([' ', '\t', '\x0c'])
            })
    }

    fn without_names(&self) -> Self {
        Self {
            name: String::new(),
            children: self.children.iter().map(Self::without_names).collect(),
            ..*self
        }
    }

    /// The mean number of leaves read over every order of `untried`, by brute force.
    fn mean_reads(&self, untried: &[(bool, f64)]) -> f64 {
        let each_first = untried.iter().enumerate().map(|(first, &(reaches, cost))| {
            let rest = [&untried[..first], &untried[first + 1..]].concat();
            cost + if reaches == self.maximises {
                0.0
            } else {
                self.mean_reads(&rest)
            }
        });
        each_first.sum::<f64>() / untried.len().max(1) as f64
    }

    fn expected_reads(&self, at_least: i32) -> f64 {
        let outcome = |child: &Self| (child.minimax() >= at_least, child.expected_reads(at_least));
        let moves: Vec<_> = self.children.iter().map(outcome).collect();
        if moves.is_empty() {
            1.0
        } else {
            self.mean_reads(&moves)
        }
    }

    /// Reads the line format from the lines that are not blank.
    fn from_lines<'a>(lines: &mut impl Iterator<Item = &'a str>, maximises: bool) -> Option<Self> {
        let (prefix, name) = lines.next()?.split_at_checked(3)?;
        let field = |at: usize, radix| char::from(prefix.as_bytes()[at]).to_digit(radix);
        let (count, is_leaf, digit) = (field(0, 10)?, field(1, 2)? == 1, field(2, 36)?);
        let children = (0..count).map(|_| Self::from_lines(lines, !maximises));
        let node = Self {
            name: name.into(),
            value: if is_leaf { digit as i32 - 1 } else { 0 },
            maximises,
            children: children.collect::<Option<_>>()?,
        };
        (is_leaf == (count == 0)).then_some(node)
    }

    fn from_json(json: &Value, maximises: bool) -> Option<Self> {
        let mut node = Self {
            maximises,
            ..Self::default()
        };
        let (mut value, mut children) = (None, &[][..]);
        match json {
            Value::Array(array) => children = array,
            Value::Object(object) => {
                for (key, field) in object {
                    match (key.as_str(), field) {
                        ("name" | "turn" | "value" | "children", Value::Null) => {}
                        ("name", Value::String(name)) => node.name.clone_from(name),
                        ("turn", turn) if turn == "max" || turn == "min" => {
                            node.maximises = turn == "max";
                        }
                        ("value", Value::Number(_)) => {
                            value = Some(Self::from_json(field, true)?.value)
                        }
                        ("children", Value::Array(array)) => children = array,
                        _ => return None,
                    }
                }
            }
            _ => value = Some((json.as_f64()? + 0.0).to_string().parse().ok()?),
        }
        node.value = if children.is_empty() { value? } else { 0 };
        let children = children
            .iter()
            .map(|child| Self::from_json(child, !node.maximises));
        node.children = children.collect::<Option<_>>()?;
        Some(node)
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok()?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.trim_ascii().starts_with(['[', '{']) {
            let root = Self::from_json(&serde_json::from_str(text).ok()?, true)?;
            return root.maximises.then_some(root);
        }
        let lines = text.split(['\n', '\r']).map(str::trim_ascii);
        let mut lines = lines.filter(|line| !line.is_empty());
        Self::from_lines(&mut lines, true).filter(|_| lines.next().is_none())
    }
}

/// Alpha-beta as the textbooks have it. It notes the leaves read and the branches pruned.
fn textbook_alpha_beta(
    game: &GameTree,
    id: NodeId,
    (mut alpha, mut beta): (f64, f64),
    notes: &mut (Vec<NodeId>, Vec<NodeId>),
) -> f64 {
    let (mut children, mut best) = (game.children(id), f64::NAN);
    while alpha < beta
        && let Some(child) = children.next()
    {
        let value = textbook_alpha_beta(game, child, (alpha, beta), notes);
        match game[id].turn() {
            Turn::Max => (best, alpha) = (best.max(value), alpha.max(value)),
            Turn::Min => (best, beta) = (best.min(value), beta.min(value)),
        }
    }
    notes.1.extend(children);
    if best.is_nan() {
        notes.0.push(id);
        return game[id].value().into();
    }
    best
}

fn check_evaluation(game: &mut GameTree, model: &Model) {
    let (root, value) = (game.root(), model.minimax());
    let mut notes = Default::default();
    textbook_alpha_beta(game, root, (f64::NEG_INFINITY, f64::INFINITY), &mut notes);
    let search = game.alpha_beta();
    assert_eq!(search.value(), value);
    assert_eq!(
        (search.leaves_read(), search.pruned()),
        (&*notes.0, &*notes.1)
    );
    let best_move = search.best_move();

    for at_least in [value.saturating_sub(1), value, value.saturating_add(1)] {
        let found = game.expected_reads(at_least);
        assert_eq!(found.is_reached, value >= at_least);
        if model.all(&|node| node.children.len() <= 6) {
            assert!((found.leaves_read - model.expected_reads(at_least)).abs() < 1e-9);
        }
    }

    assert_eq!(game.find_value(), value);
    assert_eq!(game.best_moves(root).next(), best_move);
    let true_value = |id| Model::of(game, id).minimax();
    for id in game.as_tree().descendants(root) {
        let value = true_value(id);
        assert_eq!(game[id].value(), value);
        let best = game
            .children(id)
            .filter(|&child| true_value(child) == value);
        assert!(game.best_moves(id).eq(best));
    }
    let end = game.best_line(root).fold(root, |at, next| {
        assert_eq!(game.as_tree().parent(next), Some(at));
        next
    });
    assert!(game.as_tree().is_leaf(end) && game[end].value() == value);
}

/// A writer refuses exactly what its format cannot hold, and the rest reads back the same.
fn check_writers(game: &GameTree, model: &Model, seed: u8) {
    let fits_arrays = model.alternates() && !model.children.is_empty();
    let texts = [
        (game.to_lines(), model.fits_lines().then(|| model.clone())),
        (game.to_json(), Some(model.clone())),
        (
            game.to_json_arrays(),
            fits_arrays.then(|| model.without_names()),
        ),
    ];
    for (text, expected) in texts {
        let read = text.ok().map(|text| read(text.as_bytes(), seed).unwrap());
        assert_eq!(
            read.as_ref().map(|read| Model::of(read, read.root())),
            expected
        );
        if let Some(read) = read {
            assert_eq!(read == *game, expected.as_ref() == Some(model));
        }
    }
}

/// The name and value of each move that can be made along the best line.
fn choices_on_best_line(game: &GameTree) -> Vec<&GameNode> {
    let line = [game.root()].into_iter().chain(game.best_line(game.root()));
    let choices = line.flat_map(|id| game.children(id));
    choices.map(|id| &game[id]).collect()
}

/// Reads `text` whole, in pieces, cut to a depth and cut to its best line, and checks that they agree.
fn read(text: &[u8], seed: u8) -> Result<GameTree, ReadError> {
    let depth = usize::from(seed % 4);
    let whole = GameTree::read(text);
    let streamed = GameTree::read(dribble::dribble(text, seed));
    let top = Reader::new().keep_depth(depth).read(text);
    let line = Reader::new().keep_best_line().read(text);
    match &whole {
        Ok(whole) => {
            assert_eq!(&streamed.unwrap(), whole);
            assert!(whole.is_solved());
            for id in whole.as_tree().descendants(whole.root()) {
                assert_eq!(whole[id].value(), Model::of(whole, id).minimax());
            }
            let (line, choices) = (line.unwrap(), choices_on_best_line(whole));
            assert_eq!(choices_on_best_line(&line), choices);
            let is_json = text.iter().any(|byte| b"[{".contains(byte));
            assert!(is_json || line.as_tree().len() == 1 + choices.len());
            let top = top.unwrap();
            assert_eq!(
                Model::of(&top, top.root()),
                Model::of(whole, whole.root()).cut(depth)
            );
        }
        Err(error) => {
            assert_eq!(streamed.unwrap_err().to_string(), error.to_string());
            assert_eq!(top.unwrap_err().to_string(), error.to_string());
            assert_eq!(line.unwrap_err().to_string(), error.to_string());
        }
    }
    whole
}

/// Any text gives the model's tree or an error.
pub(crate) fn check_text(text: &[u8], seed: u8) {
    // The model recurses, and its JSON parser stops at 128 brackets.
    let nesting = text.iter().filter(|byte| b"[{\n\r".contains(byte)).count();
    if nesting >= MAX_JSON_DEPTH.min(128) {
        return drop(GameTree::read(text));
    }
    match read(text, seed) {
        Ok(mut game) => {
            let model = Model::from_text(text).expect("the model reads it too");
            assert_eq!(Model::of(&game, game.root()), model);
            check_writers(&game, &model, seed);
            check_evaluation(&mut game, &model);
        }
        // The model's parser keeps the last of two equal keys, and hides the first.
        Err(error) => assert!(
            Model::from_text(text).is_none() || repeats_a_key(text),
            "{error}"
        ),
    }
}

fn repeats_a_key(text: &[u8]) -> bool {
    fn keys(json: &Value) -> usize {
        match json {
            Value::Array(array) => array.iter().map(keys).sum(),
            Value::Object(object) => object.len() + object.values().map(keys).sum::<usize>(),
            _ => 0,
        }
    }
    let text = String::from_utf8_lossy(text);
    let json = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    json.is_ok_and(|json| keys(&json) < text.matches(':').count())
}

/// One edit of a tree. A node is picked by its place in pre-order, counted from the end.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) enum Edit {
    Move(u8, u8),
    MoveFromRoot(u8),
    NamedMove(u8, u8, u8),
    Reply(u8),
    Remove(u8),
    Unusual(u8, Unusual),
}

/// What the line format may be unable to hold.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) enum Unusual {
    ExtraTurn(u8),
    Value(i32),
    ExtremeValue(bool),
    Name(String),
}

const NAMES: [&str; 8] = [
    "a",
    " b",
    "c d",
    "\"\\",
    "é\u{a0}",
    "sixteen bytes...",
    "seventeen bytes..",
    "{[",
];

fn build(edits: &[Edit], is_plain: bool) -> GameTree {
    let mut game = GameTree::new("start");
    for edit in edits.iter().take(60) {
        let nodes: Vec<_> = game.as_tree().descendants(game.root()).collect();
        let pick = |at: &u8| nodes[nodes.len() - 1 - usize::from(*at) % nodes.len()];
        let small = |value: &u8| i32::from(value % 6) - 1;
        match edit {
            Edit::Move(at, value) => _ = game.append(pick(at), "", small(value)).unwrap(),
            Edit::MoveFromRoot(value) => _ = game.append(nodes[0], "", small(value)).unwrap(),
            Edit::Reply(value) => _ = game.append(pick(&0), "", small(value)).unwrap(),
            Edit::NamedMove(at, value, name) => {
                let name = NAMES[usize::from(*name) % NAMES.len()];
                game.append(pick(at), name, i32::from(value % 36) - 1)
                    .unwrap();
            }
            Edit::Remove(at) => {
                assert_eq!(game.remove_subtree(pick(at)).is_ok(), pick(at) != nodes[0])
            }
            Edit::Unusual(..) if is_plain => {}
            Edit::Unusual(at, Unusual::ExtraTurn(value)) => {
                let turn = game[pick(at)].turn();
                game.append_with_turn(pick(at), "", small(value), turn)
                    .unwrap();
            }
            Edit::Unusual(at, Unusual::Value(value)) => game.set_value(pick(at), *value),
            Edit::Unusual(at, Unusual::ExtremeValue(is_high)) => {
                game.set_value(pick(at), if *is_high { i32::MAX } else { i32::MIN });
            }
            Edit::Unusual(at, Unusual::Name(name)) => game.set_name(pick(at), name),
        }
    }
    game
}

/// Builds a tree, evaluates it, writes it, and reads each text back with a byte changed.
pub(crate) fn check_edits(edits: &[Edit], seed: u8) {
    let mut game = build(edits, seed < 128);
    let model = Model::of(&game, game.root());
    check_writers(&game, &model, seed);
    check_evaluation(&mut game, &model);

    let mut rng = fastrand::Rng::with_seed(seed.into());
    for text in [game.to_lines(), game.to_json(), game.to_json_arrays()]
        .into_iter()
        .flatten()
    {
        let mut damaged = text.clone().into_bytes();
        let at = rng.usize(..damaged.len());
        damaged[at] = *rng.choice(b"0012z-.,[]{}\" \r\n\xff").unwrap();
        check_text(&damaged, seed);
        // Sorted keys put each turn after the children that depend on it.
        if let Ok(json) = serde_json::from_str::<Value>(&text) {
            check_text(format!("{json:#}").replace('\n', " ").as_bytes(), seed);
        }
    }
}
