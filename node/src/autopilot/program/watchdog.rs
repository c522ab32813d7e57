//! Ends a program when broadside dies with no chance to do so itself, as under `kill -9`.

use std::{io, process::Stdio};

use tokio::process::{Child, Command};

/// Its stdin is a pipe that nobody writes to, so `read` returns only when our end is gone.
const SCRIPT: &str = r#"read -r _; kill -s KILL -- "-$0""#;

/// A shell that waits to kill a process group. Dropping it calls that off.
#[derive(Debug)]
pub(super) struct Watchdog {
    _shell: Child,
}

impl Watchdog {
    pub(super) fn over(group: u32) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, &group.to_string()]).kill_on_drop(true);
        // Outside our own group, it outlives a signal to all of that.
        shell.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { _shell: shell.spawn()? })
    }
}
