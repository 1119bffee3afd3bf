//! Races in which one round times several jobs, since each job leaves what the next one needs.

use std::time::{Duration, Instant};

/// One side of a race. It returns the time of each job, always in the same order.
pub type Round<'a> = Box<dyn FnMut() -> Vec<Duration> + 'a>;

/// Each side's median time for each job, in seconds. The sides take turns as in `support::race`.
pub fn race_rounds(budget: Duration, sides: &mut [Round<'_>]) -> Vec<Vec<f64>> {
    let start = Instant::now();
    let count = sides.len();
    let mut samples = vec![Vec::new(); count];
    for round in (0..).take_while(|&round| round < 3 || start.elapsed() < budget) {
        for side in (0..count).map(|turn| (turn + round) % count) {
            samples[side].push(sides[side]());
        }
    }
    let medians = |rounds: Vec<Vec<Duration>>| {
        let median = |job: usize| {
            let mut times = Vec::from_iter(rounds.iter().map(|round| round[job]));
            times.sort_unstable();
            times[times.len() / 2].as_secs_f64()
        };
        (0..rounds[0].len()).map(median).collect()
    };
    samples.into_iter().map(medians).collect()
}
