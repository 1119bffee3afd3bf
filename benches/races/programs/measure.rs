//! Measuring a program's two builds: speed, peak memory and code size. Ours comes first in a pair.

use std::cell::OnceCell;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::scratch::{self, Build, output};
use support::rounds::{Round, race_rounds};

/// A job's name, and each build's median CPU time for it in seconds.
pub(crate) type Timing = (String, [f64; 2]);

/// Runs the builds in turn, and checks that every run reports the same results.
pub(crate) fn speed(builds: &[Build; 2], args: &[&Path]) -> Vec<Timing> {
    let expected = &OnceCell::new();
    let mut sides = builds.each_ref().map(|build| -> Round<'_> {
        Box::new(move || {
            let report = output(Command::new(&build.executable).args(args));
            let parse = |line: &str| {
                let [job, nanos, digest] = Vec::from_iter(line.split('\t'))[..] else {
                    panic!("not a line of a report: {line}");
                };
                let time = Duration::from_nanos(nanos.parse().unwrap());
                ((job.to_owned(), digest.to_owned()), time)
            };
            let (results, times): (Vec<_>, _) = report.lines().map(parse).unzip();
            let expected = expected.get_or_init(|| results.clone());
            assert_eq!(&results, expected, "the two builds disagree");
            times
        })
    });
    let times = race_rounds(Duration::from_secs(3), &mut sides);
    let jobs = expected.get().unwrap().iter().enumerate();
    jobs.map(|(at, (job, _))| (job.clone(), [times[0][at], times[1][at]]))
        .collect()
}

/// The greatest resident size of one run, in bytes.
pub(crate) fn peak_memory(build: &Build, args: &[&Path]) -> f64 {
    let report = scratch::folder().join("peak-memory");
    let mut time = Command::new("time");
    time.args(["-f", "%M", "-o"]).arg(&report);
    output(time.arg(&build.executable).args(args));
    let kibibytes = std::fs::read_to_string(report).unwrap();
    kibibytes.trim().parse::<f64>().unwrap() * 1024.0
}

/// The bytes of code and constants beyond those of a program that does nothing.
pub(crate) fn code_size(build: &Build) -> f64 {
    let text = |executable: &Path| {
        let table = output(Command::new("size").arg(executable));
        let mut figures = table.lines().nth(1).unwrap().split_whitespace();
        figures.next().unwrap().parse::<f64>().unwrap()
    };
    let folder = scratch::folder();
    scratch::write(&folder.join("empty.rs"), "fn main() {}");
    output(
        Command::new("rustc")
            .args(["-O", "empty.rs"])
            .current_dir(&folder),
    );
    text(&build.executable) - text(&folder.join("empty"))
}
