//! Runs jobs on the current rayon pool, or in turn when threads are turned off.

#[cfg(feature = "threads")]
pub(crate) fn threads() -> usize {
    rayon::current_num_threads()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn threads() -> usize {
    1
}

/// Calls `work(index, job)` for every job.
pub(crate) fn for_each<J: Send>(jobs: &mut [J], work: impl Fn(usize, &mut J) + Sync) {
    #[cfg(feature = "threads")]
    if jobs.len() > 1 && threads() > 1 {
        use rayon::prelude::*;
        let jobs = jobs.par_iter_mut().enumerate().with_max_len(1);
        return jobs.for_each(|(index, job)| work(index, job));
    }
    jobs.iter_mut().enumerate().for_each(|(index, job)| work(index, job));
}
