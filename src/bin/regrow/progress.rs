//! The progress of a long search, on standard error if that is a terminal.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use regrow::game::solver::Progress;

/// A shorter job shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// One line that is redrawn, and erased when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Spinner(ProgressBar);

impl Spinner {
    pub(crate) fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix}{wide_msg}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    fn is_shown(&self) -> bool {
        self.0.elapsed() >= QUIET_TIME && !self.0.is_hidden()
    }

    pub(crate) fn show(&self, progress: &Progress) {
        if !self.is_shown() {
            return;
        }
        let (nodes, bounds) = (HumanCount(progress.nodes), &progress.bounds);
        self.0.set_message(match (*bounds.start(), *bounds.end()) {
            (low, high) if low > -i32::MAX && high < i32::MAX => {
                format!("{nodes} positions, seeking a value from {low} to {high}")
            }
            _ => format!("{nodes} positions"),
        });
        self.0.tick();
    }

    /// Steps aside while `print` answers the input line `number`.
    pub(crate) fn answer_line<T>(&self, number: u64, print: impl FnOnce() -> T) -> T {
        if !self.is_shown() {
            return print();
        }
        self.0.set_prefix(format!("past line {number}  "));
        self.0.suspend(print)
    }
}
