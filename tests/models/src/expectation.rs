//! The expectation by its definition, for the properties and the fuzzer.

use arbitrary::Arbitrary;
use regrow::game::randomized::{AndOrTree, Expectation, LeavesError};

use crate::dribble;

/// The root's value, and the expectation times the number of leaves.
pub fn by_recursion(leaves: &[bool], player: bool) -> (bool, u128) {
    if let [leaf] = leaves {
        return (*leaf, 1);
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let (left, right) = (by_recursion(left, !player), by_recursion(right, !player));
    let in_order = |first: (bool, u128), second: (bool, u128)| {
        first.1 + if first.0 == player { 0 } else { second.1 }
    };
    let value = if player {
        left.0 || right.0
    } else {
        left.0 && right.0
    };
    (value, in_order(left, right) + in_order(right, left))
}

/// Checks every part of `found` against the model.
pub fn assert_expectation(found: Expectation, leaves: &[bool]) {
    let (root, scaled) = by_recursion(leaves, false);
    let (len, (numerator, denominator)) = (leaves.len() as u128, found.fraction());
    assert_eq!(numerator * len, scaled * denominator);
    assert!(denominator == 1 || numerator % 2 == 1);
    assert_eq!((found.winner(), 1 << found.height()), (root.into(), len));

    // x / 2^h is x * 5^h with h digits after the point.
    let places = found.height().max(1);
    let digits = (scaled * 10_u128.pow(places) / len).to_string();
    let (whole, part) = digits.split_at(digits.len() - places as usize);
    let decimal = format!("{whole}.{:0<1}", part.trim_end_matches('0'));
    assert_eq!(found.to_string(), decimal);
    assert_eq!(found.to_f64(), decimal.parse::<f64>().unwrap());
}

/// The leaves that `text` holds, if it is valid.
fn leaves_of(text: &[u8]) -> Option<Vec<bool>> {
    let text = str::from_utf8(text).ok()?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut words = text.split_ascii_whitespace();
    let header = words.next()?;
    let n = header
        .parse::<usize>()
        .ok()
        .filter(|n| n.to_string() == header)?;
    let leaves: Vec<bool> = (words.flat_map(str::chars))
        .map(|leaf| leaf.to_digit(2).map(|leaf| leaf == 1))
        .collect::<Option<_>>()?;
    let len = leaves.len();
    (len.is_power_of_two() && (n == len || n == len.ilog2() as usize)).then_some(leaves)
}

/// Any text gives the model's answer or an error, however it is cut into pieces.
pub fn check_text(text: &[u8], seed: u8) {
    let whole = Expectation::parse(text);
    let streamed = Expectation::read(dribble::dribble(text, seed));
    let held = AndOrTree::read(dribble::dribble(text, !seed));
    let Some(leaves) = leaves_of(text) else {
        held.unwrap_err();
        let (whole, streamed) = (whole.unwrap_err(), streamed.unwrap_err());
        // A piece may end in the middle of the stray character.
        let message = streamed.to_string();
        let known = message.strip_suffix("\u{fffd}'").unwrap_or(&message);
        assert!(whole.to_string().starts_with(known), "{whole}; {streamed}");
        return assert_place(text, &whole);
    };
    let (whole, held) = (whole.unwrap(), held.unwrap());
    assert_expectation(whole, &leaves);
    assert_eq!((streamed.unwrap(), held.expectation()), (whole, whole));
    assert!(held.leaves().eq(leaves.iter().copied()));
    assert_picture(&held, &leaves, u32::from(seed % 4));
    assert_eq!(AndOrTree::from_leaves(leaves).unwrap(), held);
}

/// Each node that is drawn shows the value and the cost of its own subtree.
fn assert_picture(tree: &AndOrTree, leaves: &[bool], max_depth: u32) {
    fn labels(leaves: &[bool], player: bool, levels: u32, all: &mut Vec<String>) {
        let (value, scaled) = by_recursion(leaves, player);
        let (value, cost) = (u8::from(value), scaled as f64 / leaves.len() as f64);
        if leaves.len() == 1 {
            return all.push(format!("{value}"));
        }
        all.push(format!(
            "{} {value} {cost}",
            if player { "OR" } else { "AND" }
        ));
        for half in leaves.chunks(leaves.len() / 2).filter(|_| levels > 0) {
            labels(half, !player, levels - 1, all);
        }
    }
    let mut expected = Vec::new();
    labels(leaves, false, max_depth, &mut expected);
    let graph = tree.to_dot(max_depth).unwrap();
    let drawn = graph.split("label=\"").skip(1).map(|rest| {
        let label = rest.split_once('"').unwrap().0;
        let with_cost =
            |(gate, cost): (_, &str)| format!("{gate} {}", cost.parse::<f64>().unwrap());
        label.split_once("\\ncost ").map_or(label.into(), with_cost)
    });
    assert_eq!(drawn.collect::<Vec<_>>(), expected);
}

fn assert_place(text: &[u8], error: &LeavesError) {
    if let &LeavesError::NotALeaf {
        line,
        column,
        found,
    } = error
    {
        // All before the first stray character is ASCII, so its column survives the conversion.
        let text = String::from_utf8_lossy(text).replace("\r\n", "\n");
        let mut lines = text
            .strip_prefix('\u{feff}')
            .unwrap_or(&text)
            .split(['\n', '\r']);
        let rest = &lines.nth(line as usize - 1).unwrap()[column as usize - 1..];
        assert_eq!(rest.chars().next(), Some(found));
    }
}

/// A valid input, tall enough to fill several blocks, with some bytes then changed.
#[derive(Arbitrary, Clone, Debug)]
pub struct Case {
    height: u8,
    n_is_count: bool,
    /// Leaves are 1 with this chance in 256.
    ones: u8,
    seed: u8,
    layout: Layout,
    damage: Option<Damage>,
}

#[derive(Arbitrary, Clone, Debug)]
enum Layout {
    Unbroken,
    Wrapped(u8),
    Windows(u8),
    Spaced,
    OneBreak(u16),
}

#[derive(Arbitrary, Clone, Debug)]
enum Damage {
    Replace(u16, u8),
    Insert(u16, char),
    Truncate(u16),
    Extend(u16),
}

impl Case {
    pub fn check(&self) {
        let (height, mut rng) = (
            usize::from(self.height % 16),
            fastrand::Rng::with_seed(self.seed.into()),
        );
        let n = if self.n_is_count { 1 << height } else { height };
        let mut text = match self.layout {
            Layout::Windows(_) => format!("\u{feff}{n}\r\n").into_bytes(),
            _ => format!("{n}\n").into_bytes(),
        };
        for count in 1..=1_usize << height {
            text.push(b'0' + u8::from(rng.u8(..) < self.ones));
            let wraps = |width: u8| count.is_multiple_of(width.into());
            text.extend_from_slice(match self.layout {
                Layout::Wrapped(width) if wraps(width) => b"\n",
                Layout::Windows(width) if wraps(width) => b"\t\r\n",
                Layout::Spaced => b" ",
                Layout::OneBreak(at) if count == usize::from(at) => b"\n",
                _ => b"",
            });
        }
        let len = text.len();
        let place = |at: u16| usize::from(at) % len;
        match self.damage {
            None => assert!(leaves_of(&text).is_some()),
            Some(Damage::Replace(at, byte)) => text[place(at)] = byte,
            Some(Damage::Insert(at, stray)) => {
                _ = text.splice(place(at)..place(at), stray.to_string().into_bytes());
            }
            Some(Damage::Truncate(at)) => text.truncate(place(at)),
            Some(Damage::Extend(more)) => text.resize(len + usize::from(more), b'1'),
        }
        check_text(&text, self.seed);
    }
}
