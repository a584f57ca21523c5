//! Shares a list of jobs among the threads of the current rayon pool, each with its own scratch.

/// Calls `work(index, job, scratch)` for every job. `scratches` grows to one per thread.
#[cfg(feature = "threads")]
pub(crate) fn for_each<J: Send, S: Send>(
    jobs: &mut [J],
    scratches: &mut Vec<S>,
    make_scratch: impl Fn() -> S,
    work: impl Fn(usize, &mut J, &mut S) + Sync,
) {
    use std::sync::{Mutex, PoisonError};

    use rayon::prelude::*;

    let threads = rayon::current_num_threads().min(jobs.len());
    if threads <= 1 {
        return for_each_in_turn(jobs, scratches, make_scratch, work);
    }
    scratches.resize_with(threads.max(scratches.len()), make_scratch);
    // Threads take small batches as they come free, since jobs can differ widely in cost.
    let batch = jobs.len().div_ceil(8 * threads);
    let queue = Mutex::new(jobs.chunks_mut(batch).enumerate());
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    scratches[..threads].par_iter_mut().with_max_len(1).for_each(|scratch| {
        while let Some((number, jobs)) = take() {
            (number * batch..).zip(jobs).for_each(|(index, job)| work(index, job, scratch));
        }
    });
}

#[cfg(not(feature = "threads"))]
pub(crate) use for_each_in_turn as for_each;

pub(crate) fn for_each_in_turn<J, S>(
    jobs: &mut [J],
    scratches: &mut Vec<S>,
    make_scratch: impl Fn() -> S,
    work: impl Fn(usize, &mut J, &mut S),
) {
    scratches.resize_with(scratches.len().max(1), make_scratch);
    jobs.iter_mut().enumerate().for_each(|(index, job)| work(index, job, &mut scratches[0]));
}
