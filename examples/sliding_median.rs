//! A sliding median, checked against sorting each window.
//!
//! `cargo run --example sliding_median [FILE]` takes the last column of a CSV file with a header,
//! or else a made-up signal.

use std::collections::VecDeque;
use std::error::Error;

use regrow::ScapegoatTree;

const WINDOW: usize = 289;

/// The median of each full window, in O(log window) a reading.
fn sliding_medians(readings: &[f64]) -> Vec<f64> {
    let mut sorted = ScapegoatTree::new();
    let mut arrivals = VecDeque::new();
    let mut medians = Vec::new();
    for &reading in readings {
        arrivals.push_back(sorted.insert_by(reading, f64::total_cmp));
        if arrivals.len() == WINDOW {
            medians.extend(sorted.select(WINDOW / 2).map(|middle| sorted[middle]));
            arrivals
                .pop_front()
                .and_then(|oldest| sorted.remove(oldest));
        }
    }
    medians
}

fn median_by_sorting(window: &[f64]) -> f64 {
    let mut window = window.to_vec();
    window.sort_by(f64::total_cmp);
    window[WINDOW / 2]
}

fn last_column(csv: &str) -> Result<Vec<f64>, String> {
    let rows = (1..)
        .zip(csv.lines())
        .filter(|(_, row)| !row.trim().is_empty());
    let parse = |(line, row): (usize, &str)| {
        let cell = row.rsplit(',').next().unwrap_or(row).trim();
        cell.parse()
            .map_err(|_| format!("line {line}: {cell:?} is not a number"))
    };
    rows.skip(1).map(parse).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let readings = match std::env::args_os().nth(1) {
        Some(path) => last_column(&std::fs::read_to_string(path)?)?,
        None => (0..2000)
            .map(|tick| (f64::from(tick) / 40.0).sin().round())
            .collect(),
    };
    let medians = sliding_medians(&readings);
    assert!(
        readings
            .windows(WINDOW)
            .map(median_by_sorting)
            .eq(medians.iter().copied())
    );
    println!("{} windows of {WINDOW} agree with sorting", medians.len());
    Ok(())
}
