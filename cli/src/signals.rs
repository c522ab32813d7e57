//! The requests to stop: a key, a `kill`, or a terminal that goes away.

use std::io;

/// Completes on SIGINT, SIGTERM, SIGQUIT or SIGHUP. The handlers are in place once this returns, before
/// the first poll.
#[cfg(unix)]
pub(crate) fn termination() -> io::Result<impl Future<Output = ()>> {
    use futures_util::future::select_all;
    use tokio::signal::unix::{SignalKind, signal};

    let hangup = (!ignores_hangup()).then(SignalKind::hangup);
    let kinds =
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()].into_iter().chain(hangup);
    let mut signals = kinds.map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

/// Whether the process is meant to outlive its terminal, as under `nohup`, which a handler would undo.
/// Safe Rust cannot read that setting, but a child inherits it.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

/// Completes on Ctrl-C or Ctrl-Break, or when the console closes. The handlers are in place once this
/// returns, before the first poll.
#[cfg(windows)]
pub(crate) fn termination() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut quit, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = quit.recv() => {}
            _ = close.recv() => {}
        }
    })
}
