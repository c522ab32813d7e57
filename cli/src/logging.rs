//! Logs go to stderr, so that stdout holds results alone. A thread of their own writes them, so that a
//! stderr which nobody reads holds up no game.

use std::{
    env,
    io::{self, IsTerminal},
    mem,
};

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt::writer::MakeWriterExt,
    prelude::*,
};

/// Further lines are dropped until stderr is read again.
const WAITING_LINES: usize = 16_384;

pub(crate) struct Logging {
    writer: WorkerGuard,
    dropped: ErrorCounter,
}

impl Logging {
    pub(crate) fn start(default_level: LevelFilter, json: bool) -> Self {
        let wished = env::var("RUST_LOG").ok().and_then(|levels| read_levels(&levels));
        let filter = wished.unwrap_or_else(|| Targets::new().with_default(default_level));
        let colour =
            io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let (queue, writer) =
            NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(io::stderr());
        let dropped = queue.error_counter();
        let queue = queue.with_filter(|_| !broadside_terminal::covers_stderr());
        let logs = tracing_subscriber::fmt::layer().with_writer(queue).log_internal_errors(false);
        let filtered = tracing_subscriber::registry().with(filter);
        if json {
            filtered.with(logs.json()).init()
        } else {
            filtered.with(logs.with_ansi(colour).with_target(false)).init()
        }
        Self { writer, dropped }
    }

    /// Gives the lines that still wait a second to be written.
    pub(crate) fn finish(self) {
        let lines = self.dropped.dropped_lines();
        if lines > 0 {
            tracing::error!(lines, "some of the log was dropped, because stderr was not read");
        }
        // Even that line found the queue full. The guard would complain of it on stdout.
        if self.dropped.dropped_lines() > lines {
            mem::forget(self.writer);
        }
    }
}

/// The library would read an empty piece, as in `info,$MORE`, as "errors only".
fn read_levels(levels: &str) -> Option<Targets> {
    let pieces = Vec::from_iter(levels.split(',').map(str::trim).filter(|piece| !piece.is_empty()));
    pieces.join(",").parse().ok().filter(|_| !pieces.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_pieces_of_the_levels_say_nothing() {
        let default_of = |levels| read_levels(levels)?.default_level();
        assert_eq!(
            ["info,", " bot=trace, info", ""].map(default_of),
            [Some(LevelFilter::INFO), Some(LevelFilter::INFO), None]
        );
    }
}
