//! The solver as the commands set it up.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use regrow::game::Game;
use regrow::game::solver::{DEFAULT_TABLE_SIZE, MAX_TABLE_SIZE, SolveError, Solver};

use crate::failure::{About, Failure, refuse_ignored};
use crate::input::Input;
use crate::memory;
use crate::progress::Spinner;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Solver")]
pub(crate) struct EngineArgs {
    /// How many threads search [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[arg(
        long,
        value_name = "MIB",
        help = format!(
            "The size of the table of positions in MiB, rounded down to a power of two \
             [default: {}]",
            DEFAULT_TABLE_SIZE >> 20
        ),
        value_parser = RangedU64ValueParser::<usize>::from(1..=MAX_TABLE_SIZE as u64 >> 20)
    )]
    table_size: Option<usize>,
}

impl EngineArgs {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    fn table_bytes(&self) -> usize {
        self.table_size.map_or(DEFAULT_TABLE_SIZE, |mib| mib << 20)
    }

    /// Refuses the solver's options for a `file`, and those of the command's `others` that were given.
    pub(crate) fn refuse_for(
        &self,
        file: &Input,
        others: [(&str, bool); 2],
    ) -> Result<(), Failure> {
        let own = [
            ("--threads", self.threads.is_some()),
            ("--table-size", self.table_size.is_some()),
        ];
        refuse_ignored(
            others.into_iter().chain(own),
            format_args!("{file}: a file is solved as it is read, without a search"),
        )
    }

    /// One solver with all the threads.
    pub(crate) fn engine<G: Game + Sync>(&self) -> Result<Engine<G>, Failure> {
        let mut engine = Engine::new(self.table_bytes())?;
        memory::set_purpose("the threads; --threads sets their number");
        engine.0.set_threads(self.threads()).about("--threads")?;
        Ok(engine)
    }

    /// One solver for each thread, with a share of the memory.
    pub(crate) fn single_threaded_engines<G: Game>(&self) -> Result<Vec<Engine<G>>, Failure> {
        let share = self.table_bytes() / self.threads();
        (0..self.threads()).map(|_| Engine::new(share)).collect()
    }
}

pub(crate) struct Engine<G: Game>(Solver<G>);

impl<G: Game> Engine<G> {
    fn new(table_bytes: usize) -> Result<Self, Failure> {
        memory::set_purpose("the solver's table; --table-size sets its size");
        Solver::with_table_size(table_bytes)
            .map(Self)
            .about("--table-size")
    }

    /// Runs `job`, and shows its progress on `spinner`.
    pub(crate) fn run<T>(
        &mut self,
        spinner: Spinner,
        job: impl FnOnce(&mut Solver<G>) -> Result<T, SolveError>,
    ) -> Result<T, Failure> {
        memory::set_purpose("the search; try a smaller --table-size or fewer --threads");
        self.0.on_progress(move |progress| spinner.show(&progress));
        let result = job(&mut self.0);
        // The solver must let go of the spinner, or it would stay on the screen.
        self.0.on_progress(|_| {});
        result.map_err(Failure::new)
    }
}

/// Parses a thinking time.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("a time is a number of seconds, such as 0.5")
}
