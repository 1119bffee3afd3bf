//! Several threads on one question.
//!
//! Each searches the whole tree, through the shared table. A thread puts off the moves that
//! another has claimed and comes back to them last, when they are solved or need help.

use alloc::boxed::Box;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::table::Tag;

/// Which positions some thread is searching. A lost or false claim only changes the order of work.
pub(super) struct Team {
    claims: Box<[AtomicU64; 1024]>,
}

impl Team {
    #[inline]
    fn slot(&self, tag: Tag) -> &AtomicU64 {
        &self.claims[tag.hash() as usize % self.claims.len()]
    }

    pub(super) fn claim(&self, tag: Tag) {
        self.slot(tag).store(tag.hash(), Relaxed);
    }

    pub(super) fn release(&self, tag: Tag) {
        self.slot(tag).store(0, Relaxed);
    }

    #[inline]
    pub(super) fn is_claimed(&self, tag: Tag) -> bool {
        self.slot(tag).load(Relaxed) == tag.hash()
    }
}

#[cfg(feature = "std")]
pub(super) use threads::run;

#[cfg(feature = "std")]
mod threads {
    use alloc::boxed::Box;
    use alloc::vec::Vec;
    use core::sync::atomic::Ordering::Relaxed;
    use core::sync::atomic::{AtomicBool, AtomicU64};
    use std::{panic, thread};

    use super::Team;
    use crate::game::Game;
    use crate::game::solver::search::{Job, Level, Report, Watch, levels};

    /// How many nodes a thread visits between looks at the others.
    const POLL_NODES: u64 = 128;
    const STACK_BYTES: usize = 2 << 20;

    /// Raises its flag when a thread leaves its search, even by a panic in the game's code.
    struct Leaving<'a>(&'a AtomicBool);

    impl Drop for Leaving<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    /// Runs `job` on this thread and `threads - 1` others, until one has the reply.
    pub(in crate::game::solver) fn run<G: Game + Sync>(
        job: &Job<'_, G>,
        threads: usize,
        own_levels: &mut [Level<G>],
        watch: Watch<'_>,
    ) -> Report {
        let claims = Box::new([const { AtomicU64::new(0) }; _]);
        let (team, over, total) = (Team { claims }, AtomicBool::new(false), AtomicU64::new(0));
        let work = |levels: &mut [Level<G>], watch: Watch<'_>| {
            let _leaving = Leaving(&over);
            let mut counted = 0;
            job.run(levels, Some(&team), &mut |nodes| {
                let fresh = nodes - core::mem::replace(&mut counted, nodes);
                let total = total.fetch_add(fresh, Relaxed) + fresh;
                let allowed = watch(total).saturating_sub(total).min(POLL_NODES);
                if over.load(Relaxed) {
                    0
                } else {
                    nodes + allowed
                }
            })
        };
        thread::scope(|scope| {
            let help = || work(&mut levels(), &mut |_| u64::MAX);
            let builder = || thread::Builder::new().stack_size(STACK_BYTES);
            // A thread that the system refuses is one helper fewer.
            let helpers: Vec<_> = (1..threads)
                .map_while(|_| builder().spawn_scoped(scope, help).ok())
                .collect();
            let own = work(own_levels, watch);
            (helpers.into_iter())
                .map(|helper| helper.join().unwrap_or_else(|e| panic::resume_unwind(e)))
                .fold(own, Report::merge)
        })
    }
}
