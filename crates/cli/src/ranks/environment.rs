//! What `mpirun`, `mpiexec` or Slurm's `srun` tells a process that it has started.

use anyhow::{Result, ensure};

/// How many processes were started, by Open MPI and by MPICH's Hydra. Inside a Slurm job these hide Slurm's own
/// count, which is then that of their daemons.
const MPI_SIZES: [&str; 2] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"];
/// Set by `srun`, but not in a batch script, where `SLURM_NTASKS` is.
const SRUN_SIZE: &str = "SLURM_STEP_NUM_TASKS";

fn is_set(name: &str) -> bool {
    std::env::var_os(name).is_some()
}

fn number(name: &str) -> Option<usize> {
    std::env::var(name).ok()?.parse().ok()
}

/// Whether a launcher has given this process the means to find the others. Plain `srun` gives none.
pub fn offers_mpi() -> bool {
    ["OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"].into_iter().any(is_set)
}

/// Refuses a process that is alone in its world though it was started as one of several. Each would take itself
/// for the leader.
pub fn check_all_joined(ranks: usize) -> Result<()> {
    let started = MPI_SIZES.into_iter().chain([SRUN_SIZE]).find_map(number).unwrap_or(1);
    ensure!(
        ranks > 1 || started <= 1,
        "{started} processes were started, but MPI cannot join them; start them with `srun --mpi=pmix`, or \
         with the `mpirun` of the MPI that this build uses"
    );
    Ok(())
}

/// The CPUs that `srun --cpus-per-task` has given to this rank. Under `mpirun` that figure is the whole job's.
pub fn own_cpus() -> Option<usize> {
    let is_srun =
        is_set(SRUN_SIZE) && !is_set("OMPI_COMM_WORLD_SIZE") && !is_set("MPI_LOCALNRANKS");
    number("SLURM_CPUS_PER_TASK").filter(|_| is_srun)
}
