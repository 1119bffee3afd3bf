//! Racing one piece of code on one of our collections and on its counterpart in std.

use std::hint::black_box;
use std::time::Duration;

use crate::keys::{Key, distinct};
use support::{Table, seeds_for, time};

pub(crate) const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];

pub(crate) fn table(name: &'static str) -> Table {
    Table::by_size(name, &["job"], &SIZES)
}

/// Adds a row for each job.
///
/// A job gets a fresh collection, whose type it may call `Own`, the keys in it, and as many others.
/// `$fill` makes the collection's items from a slice of keys.
macro_rules! rows {
    (
        $table:ident, $group:literal, $ours:ty, $theirs:ty, $fill:expr,
        |$own:ident, $keys:ident, $fresh:ident| $($name:literal => $job:expr,)+
    ) => {{
        use support::{race, short, wanted};
        use $crate::versus::{Input, SIZES};
        let fill = |keys: &[_]| {
            let (mut ours, mut theirs) = (<$ours>::new(), <$theirs>::new());
            ours.extend($fill(keys));
            theirs.extend($fill(keys));
            (ours, theirs)
        };
        let inputs = SIZES.map(|len| std::cell::LazyCell::new(move || Input::several(len, fill)));
        $({
            let mut cells = vec![$name.to_string()];
            for (len, input) in SIZES.iter().zip(&inputs) {
                if !wanted(&format!("{} {} {}", $group, short(*len), $name.replace([',', ':'], ""))) {
                    cells.push(String::new());
                    continue;
                }
                let (mut our_turn, mut their_turn) = (input.iter().cycle(), input.iter().cycle());
                let [ours, theirs] = race(std::time::Duration::from_millis(30), [
                    &mut || rows!(@once $ours, our_turn.ours, |$own, $keys, $fresh| $job),
                    &mut || rows!(@once $theirs, their_turn.theirs, |$own, $keys, $fresh| $job),
                ]);
                cells.push(format!("{:.2}", theirs / ours));
            }
            if cells[1..].iter().any(|cell| !cell.is_empty()) {
                $table.row(cells);
            }
        })+
    }};
    (@once $type:ty, $turn:ident.$field:ident, |$own:ident, $keys:ident, $fresh:ident| $job:expr) => {{
        #[allow(dead_code)]
        type Own = $type;
        let input = $turn.next().unwrap();
        let ($keys, $fresh) = input.keys.split_at(input.keys.len() / 2);
        let mut $own = input.$field.clone();
        std::hint::black_box((&mut $own, $keys, $fresh));
        $job
    }};
}

pub(crate) use rows;

pub(crate) struct Input<K, Ours, Theirs> {
    /// The keys of the collections, and then as many that are not in them.
    pub(crate) keys: Vec<K>,
    pub(crate) ours: Ours,
    pub(crate) theirs: Theirs,
}

impl<K: Key, Ours, Theirs> Input<K, Ours, Theirs> {
    /// Enough different inputs that the processor cannot learn their branches.
    pub(crate) fn several(len: usize, fill: impl Fn(&[K]) -> (Ours, Theirs)) -> Vec<Self> {
        let input = |seed| {
            let keys = distinct(2 * len, &mut fastrand::Rng::with_seed(seed));
            let (ours, theirs) = fill(&keys[..len]);
            Self { keys, ours, theirs }
        };
        seeds_for(len).map(input).collect()
    }
}

/// The time to run `job` on up to 100,000 of `keys`.
pub(crate) fn time_each<R>(keys: &[u64], mut job: impl FnMut(u64) -> R) -> Duration {
    let keys = keys.iter().take(100_000);
    time(|| keys.for_each(|&key| _ = black_box(job(key))))
}
