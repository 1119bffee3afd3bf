//! What the test suites share: seeded property runs, and the way to the outside data.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use arbitrary::Unstructured;
use quickcheck::{Gen, QuickCheck, Testable};

/// Runs `property` on `cases` inputs of up to `size` parts each.
///
/// The seed is fixed unless `REGROW_SEED` gives another.
pub fn check(cases: u64, size: usize, property: impl Testable) {
    let seed = std::env::var("REGROW_SEED")
        .map_or(0, |seed| seed.parse().expect("REGROW_SEED is a number"));
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(size, seed))
        .tests(cases)
        .quickcheck(property);
}

/// A value that quickcheck draws as the fuzzer does: from bytes, through [`arbitrary`].
///
/// A `Vec<Drawn<Op>>` is a script that shrinks by dropping steps.
#[derive(Clone, Debug)]
pub struct Drawn<T>(pub T);

impl<T> quickcheck::Arbitrary for Drawn<T>
where
    T: for<'a> arbitrary::Arbitrary<'a> + Clone + 'static,
{
    fn arbitrary(g: &mut Gen) -> Self {
        let bytes: Vec<u8> = (0..g.size()).map(|_| u8::arbitrary(g)).collect();
        Self(T::arbitrary(&mut Unstructured::new(&bytes)).expect("any bytes make a value"))
    }
}

/// The steps of a drawn script.
pub fn steps<T>(script: Vec<Drawn<T>>) -> Vec<T> {
    script.into_iter().map(|step| step.0).collect()
}

/// Runs `job` on a 2 MiB stack, the default for a spawned thread.
pub fn on_small_stack(job: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(job);
    thread.unwrap().join().unwrap();
}

/// The message with which `job` panics.
#[track_caller]
pub fn panic_message<R: Debug>(job: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(job)).expect_err("expected a panic");
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap().to_string(),
    }
}

/// A file of the outside data, whose folder `REGROW_DATA` names.
///
/// Tests that call this are `#[ignore]`d, so that the default run needs no data.
pub fn data_file(name: &str) -> PathBuf {
    let folder = std::env::var_os("REGROW_DATA").expect("REGROW_DATA names the data folder");
    PathBuf::from(folder).join(name)
}
