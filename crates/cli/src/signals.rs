//! The signals that would otherwise end the process before it has saved anything.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use gridsmith_run::StopFlag;
use signal_hook::consts;
use signal_hook::flag::{register, register_conditional_default};

static IS_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether the process was started so that it outlives its terminal, as by `nohup`.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Where the system does not say, the sign is that `nohup` takes standard error off the terminal.
    ignored.map_or_else(
        || !std::io::IsTerminal::is_terminal(&std::io::stderr()),
        |signals| signals >> (consts::SIGHUP - 1) & 1 == 1,
    )
}

/// A flag that Ctrl-C, SIGTERM and the closing of the terminal raise, in place of ending the process.
pub fn catch_signals() -> Result<StopFlag> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM] {
        register(signal, flag.clone())?;
        register_conditional_default(signal, IS_RELEASED.clone())?;
    }
    #[cfg(unix)]
    if !ignores_hang_ups() {
        register(consts::SIGHUP, flag.clone())?;
    }
    #[cfg(windows)]
    catch_console_events(flag.clone().into())?;
    Ok(flag.into())
}

/// Raises `flag` at Ctrl-Break, or when the console is closed. After the latter Windows ends the process as soon
/// as the handler returns, or in five seconds. tokio's handler does not return, which leaves that time for saving.
#[cfg(windows)]
fn catch_console_events(flag: StopFlag) -> Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_close};

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut close, mut interrupt) = (ctrl_close()?, ctrl_break()?);
    let either = std::future::poll_fn(move |context| match close.poll_recv(context) {
        std::task::Poll::Pending => interrupt.poll_recv(context),
        ready => ready,
    });
    std::thread::spawn(move || runtime.block_on(either).inspect(|()| flag.raise()));
    Ok(())
}

/// Lets Ctrl-C and SIGTERM end the process again, once nothing is left to lose.
pub fn release_signals() {
    IS_RELEASED.store(true, Ordering::SeqCst);
}

/// Makes a write past `ulimit -f` an error like any other.
pub fn survive_full_disks() -> Result<()> {
    #[cfg(unix)]
    register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
