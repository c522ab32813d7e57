//! Writes a game's entries to the store, and tells the operator how the game is getting on.

use std::time::Duration;

use broadside_proto::v1::Phase;
use tracing::Span;

use crate::{
    admission::GameTickets,
    metrics::Metrics,
    store::{GameLog, GameSummary, Stopped},
    table::{StoredEntry, Table},
};

/// The summary dates the game for deletion, so it is renewed even while only rounds are played.
const SUMMARY_INTERVAL: Duration = Duration::from_secs(10 * 60);

#[derive(Debug)]
pub(super) struct LogWriter {
    log: GameLog,
    tickets: GameTickets,
    written: LogProgress,
    /// When the summary was last written, if it has been since the game came into memory.
    summarised: Option<Duration>,
    span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct LogProgress {
    phase: Phase,
    round: u32,
    awaits_reports: bool,
}

impl LogProgress {
    fn of(table: &Table) -> Self {
        Self { phase: table.phase(), round: table.round(), awaits_reports: table.awaits_reports() }
    }
}

impl LogWriter {
    pub(super) fn new(log: GameLog, tickets: GameTickets, table: &Table) -> Self {
        Self { log, tickets, written: LogProgress::of(table), summarised: None, span: round_span(table) }
    }

    pub(super) fn log(&self) -> &GameLog {
        &self.log
    }

    /// The span of the round that is open, or else that of the game.
    pub(super) fn span(&self) -> &Span {
        &self.span
    }

    /// Completes when the table's newest entries are synced, with whether a barrier fell.
    pub(super) async fn write(
        &mut self,
        entries: &[StoredEntry],
        table: &Table,
        metrics: &Metrics,
        now: Duration,
    ) -> Result<bool, Stopped> {
        let (before, progress) = (self.written, LogProgress::of(table));
        let only_plays = (before.phase, progress.phase) == (Phase::Playing, Phase::Playing);
        let is_recent = self.summarised.is_some_and(|time| now < time + SUMMARY_INTERVAL);
        let summary = if only_plays && is_recent { None } else { self.summary(table, now) };
        self.log.append(table.seq() - entries.len() as u32, entries, summary).await?;
        self.written = progress;

        metrics.log_bytes.inc_by(entries.iter().map(|stored| stored.entry.len() as u64).sum());
        tracing::debug!(parent: &self.span, entries = entries.len(), seq = table.seq(), "logged");
        if progress.phase != before.phase {
            self.enter_phase(table, metrics);
        }
        if progress.round != before.round {
            metrics.rounds.inc_by(progress.round.saturating_sub(before.round).into());
            self.span = round_span(table);
        }
        Ok(progress != before)
    }

    /// Brings the summary of an unfinished game up to date before it leaves memory.
    pub(super) async fn leave(&mut self, table: &Table, now: Duration) -> Result<(), Stopped> {
        tracing::debug!("leaves memory");
        if self.summarised.is_none() || table.phase() == Phase::Closed {
            return Ok(());
        }
        let summary = self.summary(table, now);
        self.log.append(table.seq(), &[], summary).await
    }

    /// What a list of games is to show while the game is on disk alone.
    fn summary(&mut self, table: &Table, now: Duration) -> Option<GameSummary> {
        self.log.is_on_disk().then(|| {
            self.summarised = Some(now);
            GameSummary { game: table.describe_deserted(), listed: table.is_listed() }
        })
    }

    fn enter_phase(&mut self, table: &Table, metrics: &Metrics) {
        self.tickets.lobby = None;
        match table.phase() {
            Phase::Playing => tracing::info!("started"),
            Phase::Closed => {
                self.tickets.game = None;
                metrics.games_closed.inc();
                tracing::info!(rounds = table.round(), entries = table.seq(), "closed");
            }
            _ => {}
        }
    }
}

fn round_span(table: &Table) -> Span {
    match table.round() {
        0 => Span::current(),
        number => tracing::debug_span!("round", number),
    }
}
