//! The signals that would otherwise end the process before it has saved anything.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridsmith_run::StopFlag;
use signal_hook::consts;
use signal_hook::flag::register;

/// A flag that Ctrl-C, SIGTERM and the closing of the terminal raise, in place of ending the process.
pub fn catch_signals() -> Result<StopFlag> {
    let flag = Arc::new(AtomicBool::new(false));
    register(consts::SIGINT, flag.clone())?;
    register(consts::SIGTERM, flag.clone())?;
    // `nohup` takes standard error off the terminal, and its runs must go on ignoring a hang-up.
    #[cfg(unix)]
    if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        register(consts::SIGHUP, flag.clone())?;
    }
    Ok(flag.into())
}

/// Makes a write past `ulimit -f` an error like any other.
pub fn survive_full_disks() -> Result<()> {
    #[cfg(unix)]
    register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
