//! Logs go to stderr, so that stdout holds results alone.

use std::{
    env,
    io::{self, IsTerminal},
};

use tracing_subscriber::{EnvFilter, fmt::writer::MakeWriterExt};

pub(crate) fn init(default_level: &str, json: bool) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(default_level));
    let colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let stderr = io::stderr.with_filter(|_| !broadside_terminal::covers_stderr());
    let logs =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr).log_internal_errors(false);
    if json { logs.json().init() } else { logs.with_ansi(colour).with_target(false).init() }
}
