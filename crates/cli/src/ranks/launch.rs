//! Starts the ranks of `--mode distributed` on this machine, and waits for them.
//!
//! `mpirun` kills its ranks when it gets a signal, and takes any status but 0 for a crash. So a request to
//! stop, and the true status, pass through two files in a folder of the launcher's.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::signals::catch_signals;
use crate::terminal::Status;

const FOLDER: &str = "GRIDSMITH_LAUNCH_FOLDER";
/// What Open MPI needs for ranks that share a machine: any number of them, unpinned, over shared memory.
const FLAGS: &str =
    "--oversubscribe --bind-to none --allow-run-as-root --mca pml ob1 --mca btl self,vader";
/// Has Open MPI 4 keep quiet and stay off the network. Version 5 fails on the same settings as flags, but
/// ignores these.
const SETTINGS: [(&str, &str); 2] =
    [("OMPI_MCA_orte_execute_quiet", "1"), ("OMPI_MCA_oob_tcp_if_include", "lo")];

fn file(name: &str) -> Option<PathBuf> {
    std::env::var_os(FOLDER).map(|folder| PathBuf::from(folder).join(name))
}

/// For a rank: whether its launcher has been told to stop.
pub fn is_told_to_stop() -> bool {
    file("stop").is_some_and(|path| path.exists())
}

/// For a rank: leaves the exit code for its launcher, and says whether it has one.
pub fn leave_code(code: u8) -> bool {
    file("code").is_some_and(|path| std::fs::write(path, [code]).is_ok())
}

/// Runs this command again on `ranks` ranks.
pub fn launch(ranks: usize) -> Result<Status> {
    let (folder, signal) = (tempfile::tempdir()?, catch_signals()?);
    let mut command = Command::new("mpirun");
    command.args(FLAGS.split(' ')).arg("-np").arg(ranks.to_string()).args(["-x", FOLDER]);
    command
        .arg(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .envs(SETTINGS)
        .env(FOLDER, folder.path());
    if std::io::stdin().is_terminal() {
        command.stdin(Stdio::null());
    }
    // In a group of its own, Ctrl-C does not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().context("cannot start `mpirun`; is Open MPI installed?")?;
    let ending = loop {
        if let Some(ending) = child.try_wait()? {
            break ending;
        } else if signal.is_raised() {
            std::fs::write(folder.path().join("stop"), "")?;
        }
        std::thread::sleep(Duration::from_millis(10));
    };
    match std::fs::read(folder.path().join("code")).unwrap_or_default()[..] {
        [2] => Ok(Status::Refused),
        [0] if ending.success() => Ok(Status::Yes),
        [1] if ending.success() => Ok(Status::No),
        [130] if ending.success() => Ok(Status::Interrupted),
        _ => bail!(
            "a rank has died (mpirun: {ending}); any --out or --checkpoint file has the best so far"
        ),
    }
}
