//! The shapes of the trees that are timed.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// Written in document order, as a parser does: each node goes under the latest open one.
    Document,
    /// Each node goes under any earlier one, so that neighbours in the tree lie far apart in memory.
    Random,
}

/// How to build a tree. The builder keeps a table of ids, with the root's in row 0.
pub(crate) struct Plan {
    /// For each further node, the row that holds its parent's id and the row for its own.
    pub(crate) steps: Vec<(u32, u32)>,
    pub(crate) rows: usize,
}

impl Shape {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Document => "document",
            Self::Random => "random",
        }
    }

    pub(crate) fn plan(self, len: usize, seed: u64) -> Plan {
        const MAX_DEPTH: u32 = 24;
        let mut rng = Rng::with_seed(seed);
        let mut depth = 0;
        let step = |node| match self {
            Self::Random => (rng.u32(..node), node),
            Self::Document => {
                let step = (depth, depth + 1);
                // Two nodes in five have children; after a leaf, open nodes close by coin toss.
                if depth < MAX_DEPTH && rng.u32(..5) < 2 {
                    depth += 1;
                } else {
                    while depth > 0 && rng.u32(..5) < 2 {
                        depth -= 1;
                    }
                }
                step
            }
        };
        let steps: Vec<_> = (1..len as u32).map(step).collect();
        let rows = steps
            .iter()
            .map(|step| step.1 as usize + 1)
            .max()
            .unwrap_or(1);
        Plan { steps, rows }
    }
}
