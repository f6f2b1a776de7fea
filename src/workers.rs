//! Shares jobs among threads, none of which outlives the call.

use crate::base::GridError;
use crate::simd::Simd;
use std::sync::Mutex;
use std::{panic, thread};

/// Returns what `work` makes of each job, in order. This thread is one of the `workers`.
pub(crate) fn share<J: Send, R: Send>(
    workers: usize,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> Result<R, GridError> + Sync,
) -> Result<Vec<R>, GridError> {
    if workers <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    let mut places = Vec::from_iter(jobs.into_iter().map(|job| (Some(job), None)));
    let workers = workers.min(places.len());
    let queue = Mutex::new(places.iter_mut());
    let next = || queue.lock().ok()?.next();
    on_threads(workers, &|| {
        while let Some((job, result)) = next() {
            *result = job.take().map(&work);
        }
    });
    places.into_iter().filter_map(|(_, result)| result).collect()
}

/// Work on some layers, of which it is told the first.
type OnSlab<'a, T> = dyn Fn(usize, &mut [T]) -> Result<(), GridError> + Sync + 'a;

/// Gives each worker a slab of `items`, which are layers of `len` each.
pub(crate) fn by_slabs<T: Send>(
    workers: usize,
    items: &mut [T],
    len: usize,
    work: &OnSlab<T>,
) -> Result<(), GridError> {
    let layers = (items.len() / len).div_ceil(workers);
    let slabs = items.chunks_mut(layers * len).zip((0..).step_by(layers));
    share(workers, slabs, |(slab, first)| work(first, slab)).map(drop)
}

/// If the system refuses a thread, the others do its share.
fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    let level = Simd::current();
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, || level.scope(work)).ok();
        let others = Vec::from_iter((1..count).map_while(start));
        work();
        // The scope alone would wait for their work, but not for the threads to end.
        for other in others {
            other.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    /// Neither job can end until both have begun.
    #[test]
    fn jobs_run_together_at_the_callers_level() {
        let both = Barrier::new(2);
        let work = |job| Ok((both.wait(), (job, Simd::current())).1);
        let results = Simd::Portable.scope(|| share(2, [5, 7], work));
        assert_eq!(results, Some(Ok(vec![(5, Simd::Portable), (7, Simd::Portable)])));
    }
}
