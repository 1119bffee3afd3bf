//! A time series: take readings that may come late, summarize any span of time, find the next
//! spike, and drop what has grown old.

use std::cmp::Ordering;
use std::ops::Range;

use regrow::{NodeId, ScapegoatTree};

struct Reading {
    second: u32,
    celsius: f64,
}

regrow::summary! {
    struct Count: Sum<u32> = |_: &Reading| 1;
    struct Total: Sum<f64> = |reading: &Reading| reading.celsius;
    struct Hottest: Max<f64> = |reading: &Reading| reading.celsius;
}

#[derive(Default)]
struct Series(ScapegoatTree<Reading, (Count, Total, Hottest)>);

impl Series {
    fn record(&mut self, second: u32, celsius: f64) -> NodeId {
        let reading = Reading { second, celsius };
        self.0.insert_by(reading, |a, b| a.second.cmp(&b.second))
    }

    /// The mean and the maximum over `span`, if it has readings.
    fn statistics(&self, span: Range<u32>) -> Option<(f64, f64)> {
        let locate = |reading: &Reading| match reading.second {
            second if second < span.start => Ordering::Less,
            second if second < span.end => Ordering::Equal,
            _ => Ordering::Greater,
        };
        let (Count(count), Total(total), Hottest(hottest)) = self.0.fold_by(locate);
        Some((total / f64::from(count), hottest?))
    }

    /// The time of the first reading above `limit`, from the reading `start` on.
    fn next_spike(&self, start: NodeId, limit: f64) -> Option<u32> {
        let is_above = |(.., hottest): &(_, _, Hottest)| hottest.0 > Some(limit);
        let (spike, _) = self.0.seek_from(start, is_above)?;
        Some(self.0[spike].second)
    }

    fn forget_before(&mut self, second: u32) {
        let old = self.0.partition_point(|reading| reading.second < second);
        self.0.drain(..old);
    }
}

fn main() {
    const HOUR: u32 = 3600;
    let mut series = Series::default();
    for second in (0..24 * HOUR).step_by(10) {
        series.record(second, 20.0);
    }
    series.record(3 * HOUR + 5, 95.0);
    series.record(15 * HOUR + 5, 56.1);
    let noon = series.record(12 * HOUR + 1, 20.0);

    let (mean, hottest) = series.statistics(15 * HOUR..16 * HOUR).unwrap();
    println!("from 15:00 to 16:00 the mean was {mean:.1} and the maximum {hottest}");
    assert_eq!((format!("{mean:.1}"), hottest), ("20.1".into(), 56.1));
    assert_eq!(series.next_spike(noon, 50.0), Some(15 * HOUR + 5));

    series.forget_before(6 * HOUR);
    assert_eq!(series.statistics(0..6 * HOUR), None);
    assert_eq!(series.next_spike(noon, 60.0), None);
}
