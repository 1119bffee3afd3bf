//! How a driver reports: a line for each job, with its name, its CPU time and a digest of its result.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::hint::black_box;
use std::time::Duration;

/// Runs `job`, and adds the CPU time that it takes to `total`.
pub fn timed<R>(total: &mut Duration, job: impl FnOnce() -> R) -> R {
    let start = cpu_time::ProcessTime::now();
    let result = black_box(job());
    *total += start.elapsed();
    result
}

pub fn report(job: &str, time: Duration, result: impl Hash) {
    let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(result);
    println!("{job}\t{}\t{digest:x}", time.as_nanos());
}
