//! Fitting time = c·kᵉ to the estimates that criterion has saved. A linear job has e = 1.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use crate::CACHED;
use support::Table;

/// Prints e for each series whose cached sizes criterion has all measured `since` that time.
pub(crate) fn print_exponents<'a>(
    reports: &Path,
    since: SystemTime,
    series: impl Iterator<Item = &'a str>,
) {
    let mut rows = series.filter_map(|name| {
        let folder = reports.join(format!("rebuild_{name}"));
        let point = |&k: &usize| Some((k as f64, median(&folder.join(k.to_string()), since)?));
        let points: Vec<_> = CACHED.iter().map(point).collect::<Option<_>>()?;
        let per_node = points.iter().map(|(k, time)| format!("{:.1}", time / k));
        let exponent = format!("{:.2}", exponent(&points));
        Some(Vec::from_iter(
            [name.to_owned()]
                .into_iter()
                .chain(per_node)
                .chain([exponent]),
        ))
    });
    let Some(first) = rows.next() else { return };

    let sizes = CACHED.map(|k| format!("2^{}", k.ilog2()));
    let sizes = sizes.iter().map(String::as_str);
    let header = ["ns a node"].into_iter().chain(sizes).chain(["exponent"]);
    let mut table = Table::new("exponent", &Vec::from_iter(header));
    [first]
        .into_iter()
        .chain(rows)
        .for_each(|row| table.row(row));
    table.publish();
}

/// The median time in nanoseconds of the benchmark with this `folder`, if it ran `since` then.
fn median(folder: &Path, since: SystemTime) -> Option<f64> {
    let file = folder.join("new/estimates.json");
    if fs::metadata(&file).ok()?.modified().ok()? < since {
        return None;
    }
    let text = fs::read(file).expect("criterion's estimates are readable");
    let estimates: serde_json::Value = serde_json::from_slice(&text).expect("they are JSON");
    let median = estimates["median"]["point_estimate"].as_f64();
    Some(median.expect("they have a median"))
}

/// The slope of the least-squares line through the logarithms of `points`.
fn exponent(points: &[(f64, f64)]) -> f64 {
    let mean = |of: fn(f64, f64) -> f64| {
        let terms = points.iter().map(|(k, time)| of(k.ln(), time.ln()));
        terms.sum::<f64>() / points.len() as f64
    };
    let (x, y) = (mean(|x, _| x), mean(|_, y| y));
    (mean(|x, y| x * y) - x * y) / (mean(|x, _| x * x) - x * x)
}
