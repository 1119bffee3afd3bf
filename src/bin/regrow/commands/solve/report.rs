//! What `solve` found, as text for people and as JSON for programs.

use std::cmp::Ordering;
use std::fmt;

use regrow::Printable;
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

/// Values are for the player to move. What was not asked for is absent.
#[derive(Default, Serialize)]
pub(crate) struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) value: Option<serde_json::Number>,
    /// False if a time limit stopped the search.
    pub(crate) exact: bool,
    pub(crate) to_move: &'static str,
    /// A side, `draw` or `unknown`.
    pub(crate) winner: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<List<'a, Move<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<List<'a, String>>,
    /// How many moves ahead a limited search looked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) depth: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) positions_searched: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) alpha_beta: Option<Pruning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) at_least: Option<AtLeast>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Move<'a> {
    #[serde(rename = "move")]
    pub(crate) label: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub(crate) name: &'a str,
    pub(crate) value: i32,
    pub(crate) best: bool,
}

#[derive(Serialize)]
pub(crate) struct Pruning {
    pub(crate) leaves: usize,
    /// Leaves are numbered from the left, from 1.
    pub(crate) leaves_read: Vec<usize>,
    pub(crate) branches_pruned: usize,
}

#[derive(Serialize)]
pub(crate) struct AtLeast {
    pub(crate) threshold: i32,
    pub(crate) reached: bool,
    pub(crate) expected_leaves: f64,
}

impl<'a> Report<'a> {
    /// The report of an exact value. `sides` names the player to move, then the opponent.
    pub(crate) fn exact(value: i32, sides: [&'static str; 2]) -> Self {
        Self {
            value: Some(value.into()),
            exact: true,
            to_move: sides[0],
            winner: winner(value, sides),
            ..Self::default()
        }
    }

    pub(crate) fn with_moves(self, moves: List<'a, Move<'a>>) -> Self {
        let best = moves.iter().find(|choice| choice.best);
        Self {
            best_move: best.map(|choice| choice.label),
            moves: Some(moves),
            ..self
        }
    }
}

/// Who wins a game that is worth `value` to the first of `sides`.
fn winner(value: i32, sides: [&'static str; 2]) -> &'static str {
    match value.cmp(&0) {
        Ordering::Greater => sides[0],
        Ordering::Less => sides[1],
        Ordering::Equal => "draw",
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.value, self.depth) {
            (Some(value), Some(depth)) if !self.exact => {
                writeln!(f, "value: {value} (not exact: looked {depth} moves ahead)")?;
            }
            (Some(value), _) => writeln!(f, "value: {value}")?,
            (None, _) => {}
        }
        writeln!(f, "to move: {}", self.to_move)?;
        writeln!(f, "winner: {}", self.winner)?;
        match (&self.moves, &self.best_move) {
            (Some(moves), _) => write_moves(f, moves)?,
            (None, Some(best)) => writeln!(f, "best move: {best}")?,
            (None, None) => {}
        }
        if let Some(line) = &self.line {
            f.write_str("best line:")?;
            line.iter().try_for_each(|step| write!(f, " {step}"))?;
            writeln!(f)?;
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

fn write_moves(f: &mut fmt::Formatter<'_>, moves: &List<'_, Move<'_>>) -> fmt::Result {
    let (mut label_width, mut value_width) = (0, 0);
    for choice in moves.iter() {
        label_width = label_width.max(choice.label.len());
        value_width = value_width.max(choice.value.to_string().len());
    }
    for Move {
        label,
        name,
        value,
        best,
    } in moves.iter()
    {
        write!(f, "move {label:>label_width$}: {value:>value_width$}")?;
        let mark = if best { "best" } else { "" };
        match name {
            "" if !best => writeln!(f),
            "" => writeln!(f, "  {mark}"),
            _ => writeln!(f, "  {mark:4}  {}", Printable(name)),
        }?;
    }
    Ok(())
}

impl fmt::Display for Pruning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
