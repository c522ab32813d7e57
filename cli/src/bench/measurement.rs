//! What the games have done while they were measured.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::printable;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::time::Instant;

use super::{flags::BenchArgs, usage::Usage};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum BenchStage {
    #[default]
    WarmingUp,
    Measuring,
    Draining,
}

pub(super) struct TimedRound {
    pub first_shot: Instant,
    pub last_shot: Instant,
    pub shots: u32,
}

#[derive(Default)]
pub(super) struct Measurement(Mutex<MeasuredCounts>);

#[derive(Default)]
struct MeasuredCounts {
    stage: BenchStage,
    from_first_shot: Vec<Duration>,
    from_last_shot: Vec<Duration>,
    shots: u64,
    games_ended: u64,
    errors: BTreeMap<String, u64>,
}

/// The line that is printed. A figure that could not be taken is `null`.
#[derive(Serialize)]
pub(super) struct BenchResults {
    peer: &'static str,
    games: u32,
    players: u32,
    rounds_per_s: Option<f64>,
    shots_per_s: Option<f64>,
    round_p50_ms: Option<f64>,
    round_p99_ms: Option<f64>,
    server_cpu_us_per_shot: Option<f64>,
    server_rss_mb: Option<f64>,
    errors: u64,
    last_shot_p50_ms: Option<f64>,
    last_shot_p99_ms: Option<f64>,
    server_kernel_us_per_shot: Option<f64>,
    games_ended: u64,
    in_memory: bool,
    pace_s: f64,
    spread: bool,
}

impl Measurement {
    pub(super) fn stage(&self) -> BenchStage {
        self.0.lock().stage
    }

    pub(super) fn enter(&self, stage: BenchStage) {
        self.0.lock().stage = stage;
    }

    /// The last player has just heard its result.
    pub(super) fn count_round(&self, round: &TimedRound) {
        let (now, mut counts) = (Instant::now(), self.0.lock());
        if counts.stage == BenchStage::Measuring {
            counts.from_first_shot.push(now - round.first_shot);
            counts.from_last_shot.push(now - round.last_shot);
            counts.shots += u64::from(round.shots);
        }
    }

    pub(super) fn count_game(&self) {
        let mut counts = self.0.lock();
        counts.games_ended += u64::from(counts.stage == BenchStage::Measuring);
    }

    /// Errors count at every stage.
    pub(super) fn count_error(&self, message: String) {
        *self.0.lock().errors.entry(message).or_default() += 1;
    }

    /// A line for each kind of error.
    pub(super) fn errors(&self) -> String {
        let line = |(message, count): (&String, &u64)| format!("error x{count}: {}\n", printable(message));
        self.0.lock().errors.iter().map(line).collect()
    }

    pub(super) fn progress(&self, before: &Usage, after: &Usage) -> String {
        let seconds = (after.at - before.at).as_secs_f64();
        let mut line = format!("{seconds:.0} s: {} games ended", self.0.lock().games_ended);
        if let (Some(server), Some(players)) = (after.server_since(before), after.players_since(before)) {
            let share = |cpu: Duration| 100.0 * cpu.as_secs_f64() / seconds;
            line += &format!(
                "; CPU of one core: server {:.0}%, load generator {:.0}%; server memory {:.1} MiB",
                share(server.cpu),
                share(players.cpu),
                server.resident_mib,
            );
        }
        line
    }

    pub(super) fn results(&self, args: &BenchArgs, before: &Usage, after: &Usage) -> BenchResults {
        let counts = &mut *self.0.lock();
        counts.from_first_shot.sort_unstable();
        counts.from_last_shot.sort_unstable();
        let (seconds, server) = ((after.at - before.at).as_secs_f64(), after.server_since(before));
        let us_per_shot = |cpu: Duration| rounded(cpu.as_secs_f64() * 1e6 / counts.shots as f64, 1);
        BenchResults {
            peer: "broadside",
            games: args.games,
            players: args.players,
            rounds_per_s: rounded(counts.from_first_shot.len() as f64 / seconds, 1),
            shots_per_s: rounded(counts.shots as f64 / seconds, 1),
            round_p50_ms: percentile_ms(&counts.from_first_shot, 50),
            round_p99_ms: percentile_ms(&counts.from_first_shot, 99),
            server_cpu_us_per_shot: server.and_then(|server| us_per_shot(server.cpu)),
            server_rss_mb: server.and_then(|server| rounded(server.resident_mib, 1)),
            errors: counts.errors.values().sum(),
            last_shot_p50_ms: percentile_ms(&counts.from_last_shot, 50),
            last_shot_p99_ms: percentile_ms(&counts.from_last_shot, 99),
            server_kernel_us_per_shot: server.and_then(|server| us_per_shot(server.kernel)),
            games_ended: counts.games_ended,
            in_memory: args.in_memory,
            pace_s: args.pace.as_secs_f64(),
            spread: args.spread,
        }
    }
}

/// By nearest rank.
fn percentile_ms(sorted: &[Duration], percent: usize) -> Option<f64> {
    let rank = (sorted.len() * percent).div_ceil(100);
    rounded(sorted.get(rank.checked_sub(1)?)?.as_secs_f64() * 1e3, 2)
}

fn rounded(value: f64, digits: i32) -> Option<f64> {
    let scale = 10f64.powi(digits);
    value.is_finite().then(|| (value * scale).round() / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let times: Vec<_> = (1..=150).map(Duration::from_millis).collect();
        assert_eq!(percentile_ms(&times, 50), Some(75.0));
        assert_eq!(percentile_ms(&times, 99), Some(149.0));
        assert_eq!(percentile_ms(&times[..1], 50), Some(1.0));
        assert_eq!(percentile_ms(&[], 99), None);
    }
}
