//! What `solve` found, as text for people and as JSON for programs.

use std::cmp::Ordering;
use std::fmt;

use regrow::Printable;
use regrow::game::Rational;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// The text names this many runs of leaves at most.
const MAX_RUNS: usize = 20;

/// A list that is made anew each time that it is read, since a file's may have millions of items.
pub(crate) struct List<'a, T>(Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>);

impl<'a, T> List<'a, T> {
    pub(crate) fn new(items: impl Iterator<Item = T> + Clone + 'a) -> Self {
        Self(Box::new(move || Box::new(items.clone())))
    }

    fn iter(&self) -> impl Iterator<Item = T> {
        self.0()
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A value. In JSON it is the field `value`, with `exact_value` beside it unless it is an `i32`.
#[derive(Clone)]
pub(crate) enum Figure {
    Exact(Rational),
    Guess(f64),
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => value.fmt(f),
            // Adding zero drops the sign of a negative zero.
            Self::Guess(value) => (value + 0.0).fmt(f),
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self {
            Self::Guess(value) => fields.serialize_entry("value", value)?,
            Self::Exact(value) => {
                fields.serialize_entry("value", &nearest_json(value))?;
                if value.to_i32().is_none() {
                    fields.serialize_entry("exact_value", &value.to_string())?;
                }
            }
        }
        fields.end()
    }
}

/// The nearest JSON number, or a string if an `f64` would take the value for infinity or zero.
fn nearest_json(value: &Rational) -> serde_json::Value {
    if let Some(whole) = value.to_i32() {
        return whole.into();
    }
    let text = value.to_string();
    match (text.parse::<i64>(), value.to_f64()) {
        (Ok(whole), _) => whole.into(),
        (_, nearest) if nearest.is_normal() => nearest.into(),
        _ => text.into(),
    }
}

fn as_nearest_json<S: Serializer>(value: &Rational, serializer: S) -> Result<S::Ok, S::Error> {
    nearest_json(value).serialize(serializer)
}

/// Values are the maximiser's. What was not asked for, or does not apply, is absent.
#[derive(Default, Serialize)]
pub(crate) struct Report<'a> {
    #[serde(flatten)]
    pub(crate) value: Option<Figure>,
    /// False if a limit stopped the search.
    pub(crate) exact: bool,
    pub(crate) to_move: &'static str,
    /// `min` if the side called `first` minimises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) root: Option<&'static str>,
    /// Whether the tree has chance nodes, so that values are means.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) chance: bool,
    /// A side, `draw` or `unknown`.
    pub(crate) winner: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<List<'a, Move<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<List<'a, String>>,
    /// The name of each node on the line, if any has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line_names: Option<List<'a, &'a str>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) line_ends_at_chance: bool,
    /// How many moves ahead a limited search looked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) depth: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) positions_searched: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) alpha_beta: Option<Pruning<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) at_least: Option<AtLeast>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Move<'a> {
    #[serde(rename = "move")]
    pub(crate) label: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub(crate) name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) probability: Option<String>,
    #[serde(flatten)]
    pub(crate) value: Figure,
    pub(crate) best: bool,
}

#[derive(Serialize)]
pub(crate) struct Pruning<'a> {
    pub(crate) leaves: usize,
    /// Leaves are numbered from the left, from 1.
    pub(crate) leaves_read: Vec<usize>,
    pub(crate) branches_pruned: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<List<'a, String>>,
}

#[derive(Serialize)]
pub(crate) struct AtLeast {
    #[serde(serialize_with = "as_nearest_json")]
    pub(crate) threshold: Rational,
    pub(crate) reached: bool,
    pub(crate) expected_leaves: f64,
}

impl Report<'_> {
    /// The report of an exact value, with the maximiser to move. `sides` names them first.
    pub(crate) fn exact(value: Rational, sides: [&'static str; 2]) -> Self {
        Self {
            winner: match value.cmp(&Rational::default()) {
                Ordering::Greater => sides[0],
                Ordering::Less => sides[1],
                Ordering::Equal => "draw",
            },
            value: Some(Figure::Exact(value)),
            exact: true,
            to_move: sides[0],
            ..Self::default()
        }
    }

    /// Writes each move of the best line by its name, or by its label if it has none.
    fn write_line(&self, f: &mut fmt::Formatter<'_>, labels: &List<'_, String>) -> fmt::Result {
        let names = || self.line_names.iter().flat_map(List::iter);
        let comma = if names().any(|name| name.contains(' ')) {
            ","
        } else {
            ""
        };
        f.write_str("best line:")?;
        let mut names = names();
        for (index, label) in labels.iter().enumerate() {
            let name = names
                .next()
                .filter(|name| !name.is_empty())
                .unwrap_or(&label);
            write!(
                f,
                "{} {}",
                if index > 0 { comma } else { "" },
                Printable(name)
            )?;
        }
        writeln!(
            f,
            "{}",
            if self.line_ends_at_chance {
                " (then chance)"
            } else {
                ""
            }
        )
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.value, self.depth) {
            (Some(value), Some(depth)) if !self.exact => {
                let moves = if depth == 1 { "move" } else { "moves" };
                writeln!(
                    f,
                    "value: {value} (not exact: looked {depth} {moves} ahead)"
                )?;
            }
            (Some(value), _) => writeln!(f, "value: {value}")?,
            (None, _) => {}
        }
        write!(f, "to move: {}", self.to_move)?;
        match (self.root, self.to_move) {
            (None, _) => writeln!(f),
            (Some(_), "chance") => writeln!(f, ", then first, who minimises"),
            (Some(_), _) => writeln!(f, ", who minimises"),
        }?;
        let on_average = if self.chance { ", on average" } else { "" };
        writeln!(f, "winner: {}{on_average}", self.winner)?;
        let mut best_moves = 0;
        if let Some(moves) = &self.moves {
            best_moves = write_moves(f, moves)?;
        }
        if let Some(best) = self.best_move.as_ref().filter(|_| best_moves != 1) {
            writeln!(f, "best move: {best}")?;
        }
        if let Some(line) = &self.line {
            self.write_line(f, line)?;
        }
        if let Some(pruning) = &self.alpha_beta {
            writeln!(f, "{pruning}")?;
        }
        if let Some(at_least) = &self.at_least {
            writeln!(f, "{at_least}")?;
        }
        Ok(())
    }
}

/// Writes a table of the moves, and returns how many of them are best.
fn write_moves(
    f: &mut fmt::Formatter<'_>,
    moves: &List<'_, Move<'_>>,
) -> Result<usize, fmt::Error> {
    /// One enormous value does not widen every row.
    const MAX_WIDTH: usize = 24;

    let (mut label_width, mut value_width, mut best_moves) = (0, 0, 0);
    for choice in moves.iter() {
        label_width = label_width.max(choice.label.len());
        value_width = value_width.max(choice.value.to_string().len().min(MAX_WIDTH));
        best_moves += usize::from(choice.best);
    }
    for choice in moves.iter() {
        write!(
            f,
            "move {:>label_width$}: {:>value_width$}",
            choice.label, choice.value
        )?;
        let mark = match choice.probability {
            Some(probability) => format!("probability {probability}"),
            None if choice.best => "best".into(),
            None => String::new(),
        };
        match choice.name {
            "" if mark.is_empty() => writeln!(f),
            "" => writeln!(f, "  {mark}"),
            name => writeln!(f, "  {mark:4}  {}", Printable(name)),
        }?;
    }
    Ok(best_moves)
}

impl fmt::Display for Pruning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in self.trace.iter().flat_map(List::iter) {
            writeln!(f, "{step}")?;
        }
        let (read, leaves) = (self.leaves_read.len(), self.leaves);
        write!(f, "alpha-beta reads {read} of {leaves} leaves:")?;
        let mut runs = self.leaves_read.chunk_by(|left, right| left + 1 == *right);
        for run in runs.by_ref().take(MAX_RUNS) {
            match run {
                [first, .., last] => write!(f, " {first}-{last}")?,
                _ => write!(f, " {}", run[0])?,
            }
        }
        if runs.next().is_some() {
            f.write_str(" ... (--json lists all)")?;
        }
        Ok(())
    }
}

impl fmt::Display for AtLeast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = if self.reached { "yes" } else { "no" };
        write!(
            f,
            "at least {}: {answer}; randomized evaluation reads {} leaves on average",
            self.threshold, self.expected_leaves
        )
    }
}
