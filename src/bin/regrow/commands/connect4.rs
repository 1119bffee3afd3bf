//! `regrow connect4`: scores positions in bulk.

use std::collections::HashMap;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use regrow::game::games::ConnectFour;

use crate::engine::{Engine, EngineArgs};
use crate::failure::{About, Failure};
use crate::input::Input;
use crate::load::size;
use crate::memory;
use crate::progress::Spinner;

/// With fewer lines than this for each thread, one hard line would leave the others idle.
const LINES_TO_SHARE: usize = 8;
/// At most this many lines wait for their answers, so that memory does not grow with the input.
const MAX_BATCH: usize = 1 << 13;

const EXAMPLE: &str = r"Each answer is the moves and the score for the side to move: above 0 for a
win, and the sooner the higher.

Example:
  printf '4455\n3344\n' | regrow connect4";

/// What each thread that takes lines needs: a stack, and some room to start in.
const THREAD_BYTES: usize = 3 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Args {
    /// Lines of moves, as columns from 1. A score after the moves is ignored
    #[arg(default_value = "-")]
    file: Input,
    /// The board's size
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "7x6", value_parser = size)]
    size: (usize, usize),
    #[command(flatten)]
    engine: EngineArgs,
}

/// A line of the input that is not blank.
struct Query {
    number: u64,
    moves: String,
    position: Result<ConnectFour, Failure>,
}

impl Args {
    pub(crate) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let empty = ConnectFour::new(self.size.0, self.size.1).about("--size")?;
        let mut engines = vec![self.engine.engine()?];
        let mut input = self.file.lines()?;
        let (mut batch, mut bad_lines) = (Vec::new(), 0);
        for number in 1.. {
            let place = format_args!("{}: line {number}", self.file);
            let Some(line) = input.next().about(place)? else {
                break;
            };
            if !line.is_empty() {
                let (moves, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
                let position = position(empty, moves, rest).about(place);
                let moves = moves.into();
                batch.push(Query {
                    number,
                    moves,
                    position,
                });
            }
            // Answer all that has been asked before waiting for more.
            if !batch.is_empty() && (batch.len() == MAX_BATCH || !input.is_ready()) {
                self.share_threads(&mut engines, batch.len())?;
                answer(&batch, &mut engines, out)?;
                bad_lines += batch
                    .drain(..)
                    .filter(|line| line.position.is_err())
                    .count();
            }
        }
        match bad_lines {
            0 => Ok(()),
            1 => Err(Failure::new("1 line was not scored")),
            _ => Err(Failure::new(format_args!(
                "{bad_lines} lines were not scored"
            ))),
        }
    }

    /// Gives each thread lines of its own if there are enough, which wastes no work. Otherwise all
    /// the threads search each position together.
    fn share_threads(
        &self,
        engines: &mut Vec<Engine<ConnectFour>>,
        lines: usize,
    ) -> Result<(), Failure> {
        let threads = self.engine.threads();
        let wanted = if lines >= LINES_TO_SHARE * threads {
            threads
        } else {
            1
        };
        if engines.len() != wanted {
            engines.clear();
            *engines = match wanted {
                1 => vec![self.engine.engine()?],
                _ => self.engine.single_threaded_engines()?,
            };
        }
        Ok(())
    }
}

/// Has each engine take the next unsolved line, and prints the answers in the order of the lines.
fn answer(
    batch: &[Query],
    engines: &mut [Engine<ConnectFour>],
    out: &mut impl Write,
) -> Result<(), Failure> {
    memory::set_purpose("the threads; --threads sets their number");
    memory::require(engines.len() * THREAD_BYTES);
    let (next, spinner) = (&AtomicUsize::new(0), &Spinner::start());
    thread::scope(|scope| {
        let (sender, scores) = mpsc::channel();
        for engine in engines {
            let sender = sender.clone();
            let work = move || {
                while let Some(line) = batch.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let Ok(game) = &line.position else { continue };
                    let score = engine.run(spinner.clone(), |solver| solver.value(game));
                    if sender.send((line.number, score)).is_err() {
                        return;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .about("--threads")?;
        }
        drop(sender);
        let mut early = HashMap::new();
        for Query {
            number,
            moves,
            position,
        } in batch
        {
            if let Err(failure) = position {
                spinner
                    .answer_line(*number, || failure.report())
                    .about("standard error")?;
                continue;
            }
            let score = loop {
                if let Some(score) = early.remove(number) {
                    break score;
                }
                let (number, score) = scores.recv().expect("an engine has this line");
                early.insert(number, score?.result);
            };
            spinner.answer_line(*number, || {
                writeln!(out, "{moves} {score}").and(out.flush())
            })?;
        }
        Ok(())
    })
}

/// The position after `moves`, if the `rest` of their line is nothing or a score.
fn position(empty: ConnectFour, moves: &str, rest: &str) -> Result<ConnectFour, String> {
    let game = empty.with_moves(moves).map_err(|error| error.to_string())?;
    let (width, height) = empty.size();
    let best_score = (width * height).div_ceil(2);
    let is_score = |score: isize| score.unsigned_abs() <= best_score;
    if rest.is_empty() || rest.trim_start().parse().is_ok_and(is_score) {
        Ok(game)
    } else {
        Err(format!(
            "only a score may follow the moves, not \"{rest:.20}\""
        ))
    }
}
