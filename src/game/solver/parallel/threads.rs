//! Starting and ending the threads that work on one question.

use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};
use std::{panic, thread};

use crate::game::Game;
use crate::game::solver::parallel::claims::Team;
use crate::game::solver::search::ply::{Level, levels};
use crate::game::solver::search::task::{Job, Report, Stop, Watch};
use crate::game::solver::table::Table;

const STACK_BYTES: usize = 2 << 20;

/// Raises its flag when a thread leaves its search, even by a panic in the game's code.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `job` on a thread for each of `caches`, this one included, until one has the reply.
pub(crate) fn run<'a, G: Game + Sync>(
    job: &Job<'_, G>,
    own_levels: &mut [Level<G>],
    caches: &'a mut [Table],
    watch: Watch<'_>,
) -> Report {
    let (team, over, total) = (Team::new(), AtomicBool::new(false), AtomicU64::new(0));
    let work = |levels: &mut [Level<G>], cache: &mut Table, watch: Watch<'_>| {
        let _leaving = Leaving(&over);
        let mut counted = 0;
        job.run(levels, cache, Some(&team), &mut |nodes| {
            let fresh = nodes - mem::replace(&mut counted, nodes);
            let total = total.fetch_add(fresh, Relaxed) + fresh;
            let allowed = watch(total).saturating_sub(total);
            if over.load(Relaxed) {
                0
            } else {
                nodes + allowed
            }
        })
    };
    let (own_cache, caches) = caches.split_first_mut().expect("the caller has a cache");
    thread::scope(|scope| {
        let start = |cache: &'a mut Table| {
            let help = move || {
                cache.open();
                work(&mut levels(), cache, &mut |_| u64::MAX)
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, help).ok()
        };
        // A thread that the system refuses is one helper fewer.
        let helpers: Vec<_> = caches.iter_mut().map_while(start).collect();
        let own = work(own_levels, own_cache, watch);
        (helpers.into_iter())
            .map(|helper| helper.join().unwrap_or_else(|e| panic::resume_unwind(e)))
            .fold(own, merge)
    })
}

/// Joins two threads' reports. A reply beats any stop, and any other stop beats a pause.
fn merge(mut report: Report, other: Report) -> Report {
    report.counts += other.counts;
    report.stored += other.stored;
    report.hashed |= other.hashed;
    if let (Err(Stop::Paused), _) | (Err(_), Ok(_)) = (&report.result, &other.result) {
        report.result = other.result;
    }
    report
}
