//! A shell script as a bot.

use std::{fs, path::PathBuf};

use broadside_proto::v1::PlayerEvent;
use rustix::process::{Pid, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::standings;

/// Longer than any test waits, so that a busy machine is no fault.
pub(crate) const NO_HURRY: &str = "60000";

/// Sweeps a 5 x 5 grid, and keeps all that it reads.
pub(crate) const SWEEPER: &str = r#"
set -- $(for row in 1 2 3 4 5; do echo A$row B$row C$row D$row E$row; done)
while read -r event; do
    printf '%s\n' "$event" >> "$0.events"
    case $event in *roundOpened*) echo "fire $1"; shift;; esac
done"#;

pub(crate) struct Script(TempDir);

impl Script {
    pub(crate) fn new(body: &str) -> Self {
        let script = Self(TempDir::new().unwrap());
        fs::write(script.path("bot"), format!("echo $$ >> \"$0.pids\"\n{body}\n")).unwrap();
        script
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn bot(&self) -> String {
        format!("exec:sh '{}'", self.path("bot").display())
    }

    pub(crate) fn starts(&self) -> usize {
        fs::read_to_string(self.path("bot.pids")).unwrap().lines().count()
    }

    /// The events that [`SWEEPER`] has read, without the tables.
    pub(crate) fn events_read(&self) -> Vec<Value> {
        let lines = fs::read_to_string(self.path("bot.events")).unwrap();
        assert!(lines.lines().all(|line| serde_json::from_str::<PlayerEvent>(line).is_ok()));
        let events = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event.get("table").is_none()).collect()
    }

    pub(crate) fn kinds_read(&self) -> Vec<String> {
        self.events_read().iter().flat_map(|event| event.as_object().unwrap().keys().cloned()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_reaped(&self) {
        for pid in fs::read_to_string(self.path("bot.pids")).unwrap().lines() {
            assert!(
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
                "{pid} is left"
            );
        }
    }

    /// Its row after some games against two built-in bots, which must have played them out.
    pub(crate) fn among_bots(&self, games: &str, move_ms: &str) -> Value {
        let bots = format!("{},medium,medium", self.bot());
        let mut rows = standings(&["--bots", &bots, "--side", "5", "--games", games, "--move-ms", move_ms]);
        for row in &rows[1..] {
            assert!(row["forfeits"] == 0 && row["mean_score"].as_f64().unwrap() > 0.0, "{row}");
        }
        self.assert_reaped();
        rows.swap_remove(0)
    }
}
