//! The requests to stop: a key, a `kill`, or a terminal that goes away.

use std::{io, process, thread, time::Duration};

use tokio::{runtime::Builder, sync::oneshot};

/// How long a process has for stopping in good order.
const TIME_TO_STOP: Duration = Duration::from_secs(10);

/// Completes when the process is asked to stop. The handlers are in place once this returns.
///
/// They have a thread of their own, which ends a process that does not stop in time: a write to an
/// output that nobody reads can block any other thread for ever.
pub(crate) fn termination() -> io::Result<impl Future<Output = ()>> {
    let runtime = Builder::new_current_thread().enable_io().build()?;
    let signal = {
        let _entered = runtime.enter();
        signal_to_stop()?
    };
    let (ask, asked) = oneshot::channel();
    thread::Builder::new().name("signals".into()).spawn(move || {
        runtime.block_on(signal);
        _ = ask.send(());
        thread::sleep(TIME_TO_STOP);
        process::exit(1);
    })?;
    Ok(async { _ = asked.await })
}

/// Completes on SIGINT, SIGTERM, SIGQUIT or SIGHUP.
#[cfg(unix)]
fn signal_to_stop() -> io::Result<impl Future<Output = ()>> {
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
    let child = process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

/// Completes on Ctrl-C or Ctrl-Break, or when the console closes.
#[cfg(windows)]
fn signal_to_stop() -> io::Result<impl Future<Output = ()>> {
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
