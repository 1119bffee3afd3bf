//! Starting and ending the threads that work on one question.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};
use core::{hint, mem};
use std::{panic, thread};

use crate::game::Game;
use crate::game::solver::parallel::claims::Claims;
use crate::game::solver::search::ply::{MAX_DEPTH, Workspace};
use crate::game::solver::search::task::{Report, Stop, Task, Watch};
use crate::game::solver::table::Table;

const STACK_BYTES: usize = 2 << 20;
/// A thread's stack, and a generous allowance for its buffers.
const THREAD_BYTES: usize = STACK_BYTES + (2 << 20);

/// Whether the system has the memory for this many more threads. One that runs short after it has
/// started aborts the process.
pub(crate) fn have_room(threads: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(threads * THREAD_BYTES);
    // The optimizer may drop an allocation that nothing uses, and assume that it succeeded.
    hint::black_box(&mut trial);
    reserved.is_ok()
}

/// Raises its flag when a thread leaves its search, even by a panic in the game's code.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `task` on a thread for each of `caches`, this one included, until one has the reply.
pub(crate) fn run<'a, G: Game + Sync>(
    task: &Task<'_, G>,
    own_workspace: &mut Workspace<G>,
    caches: &'a mut [Table],
    watch: Watch<'_>,
) -> Report {
    let (claims, over, total) = (Claims::new(), AtomicBool::new(false), AtomicU64::new(0));
    let work = |workspace: &mut Workspace<G>, cache: &mut Table, watch: Watch<'_>| {
        let _leaving = Leaving(&over);
        let mut counted = 0;
        task.run(workspace, cache, Some(&claims), &mut |nodes| {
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
                work(&mut Workspace::new(MAX_DEPTH), cache, &mut |_| u64::MAX)
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            have_room(2).then(|| builder.spawn_scoped(scope, help).ok())?
        };
        // A thread that the system refuses is one helper fewer.
        let helpers: Vec<_> = caches.iter_mut().map_while(start).collect();
        let own = work(own_workspace, own_cache, watch);
        (helpers.into_iter())
            .map(|helper| helper.join().unwrap_or_else(|e| panic::resume_unwind(e)))
            .fold(own, merge)
    })
}

/// Joins two threads' reports. A reply beats any stop, and any other stop beats a pause.
fn merge(mut report: Report, other: Report) -> Report {
    report.counts += other.counts;
    report.stored += other.stored;
    report.proofs += other.proofs;
    if let (Err(Stop::Paused), _) | (Err(_), Ok(_)) = (&report.result, &other.result) {
        report.result = other.result;
        if other.result.is_ok() {
            report.line = other.line;
        }
    }
    report
}
