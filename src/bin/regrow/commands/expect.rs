//! `regrow expect` and `regrow worst-case`: randomized evaluation of AND/OR trees.

use std::io::Write;
use std::num::NonZeroU64;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use regrow::game::randomized::{AndOrTree, Expectation, LeavesError};

use crate::failure::{About, Failure};
use crate::input::Input;
use crate::memory;
use crate::output::Output;

const EXAMPLES: &str = r"Examples:
  printf '3\n11000000\n' | regrow expect --trials 1000
  printf '3\n11000000\n' | regrow expect --format dot > tree.dot";

const WORST_CASE_EXAMPLE: &str = "\
Example:
  regrow worst-case 20 | regrow expect";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A line with the height or the number of leaves, then the leaves as 0 and 1
    #[arg(default_value = "-")]
    file: Input,
    /// Print one JSON object, with the winner and the fraction too
    #[arg(long)]
    json: bool,
    /// Draw the tree instead, with each node's value and expected cost
    #[arg(long, value_enum, conflicts_with_all = ["json", "trials"])]
    format: Option<Format>,
    /// Draw only this many levels deep
    #[arg(long, value_name = "N", requires = "format")]
    depth: Option<u32>,
    /// Also run the algorithm this many times, and show the mean
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU64>,
    /// The seed of the trials
    #[arg(long, default_value_t = 0, requires = "trials")]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A Graphviz graph
    Dot,
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        if let Some(Format::Dot) = self.format {
            return self.draw(out);
        }
        let (exact, sample) = match self.trials {
            None => (
                Expectation::read(self.file.open()?).about(&self.file)?,
                None,
            ),
            Some(trials) => {
                let tree = self.hold("--trials")?;
                (tree.expectation(), Some((trials, self.mean(&tree, trials))))
            }
        };
        if !self.json {
            writeln!(out, "{exact}")?;
            if let Some((trials, mean)) = sample {
                writeln!(out, "mean of {trials} trials: {mean:?}")?;
            }
            return Ok(());
        }
        // Written by hand, because a JSON library would round the exact digits to an f64.
        let ((numerator, denominator), winner) = (exact.fraction(), exact.winner());
        write!(
            out,
            r#"{{"expectation":{exact},"fraction":"{numerator}/{denominator}""#
        )?;
        write!(out, r#","winner":{winner},"height":{}"#, exact.height())?;
        if let Some((trials, mean)) = sample {
            write!(
                out,
                r#","trials":{trials},"seed":{},"mean":{mean:?}"#,
                self.seed
            )?;
        }
        Ok(writeln!(out, "}}")?)
    }

    /// The whole tree, which `option` needs.
    fn hold(&self, option: &str) -> Result<AndOrTree, Failure> {
        let tree = AndOrTree::read(self.file.open()?).map_err(|error| match error {
            LeavesError::TooTall { .. } => format!("with {option}, {error}"),
            _ => error.to_string(),
        });
        tree.about(&self.file)
    }

    fn draw(&self, out: &mut impl Write) -> Result<(), Failure> {
        let graph = self
            .hold("--format dot")?
            .to_dot(self.depth.unwrap_or(u32::MAX));
        let graph = graph.ok_or_else(|| {
            let most = AndOrTree::MAX_DRAWN_DEPTH;
            Failure::new(format_args!(
                "a picture has up to {most} levels: --depth cuts it short"
            ))
        })?;
        Ok(out.write_all(graph.as_bytes())?)
    }

    fn mean(&self, tree: &AndOrTree, trials: NonZeroU64) -> f64 {
        let mut rng = Pcg64::seed_from_u64(self.seed);
        let reads = (0..trials.get()).map(|_| tree.evaluate(&mut rng).leaves_read);
        reads.sum::<u64>() as f64 / trials.get() as f64
    }
}

#[derive(clap::Args)]
#[command(after_help = WORST_CASE_EXAMPLE)]
pub(crate) struct WorstCaseArgs {
    /// The tree has 2^HEIGHT leaves
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(AndOrTree::MAX_HEIGHT)))]
    height: u32,
    /// The value of the root
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=1))]
    winner: u8,
    #[command(flatten)]
    output: Output,
}

impl WorstCaseArgs {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        memory::set_purpose("the leaves");
        let tree = AndOrTree::worst_case(self.height, self.winner == 1).map_err(Failure::new)?;
        self.output.write(out, tree)
    }
}
