//! Carries out a session's effects: first the disk, then the link, then the log of events.

use broadside_core::Effects;
use broadside_proto::v1::{self, PlayerEvent, player_event::Event};
use tokio::time::Instant;

use super::{
    NodeDriver, REMATCH_WAIT,
    saving::{SAVE_RETRY, off_thread},
};
use crate::NodeError;

/// A table, with the instant at which its times were true.
type TimedTable = (v1::Table, Instant);

/// Effects that wait for a save, and the table that comes after them.
pub(super) struct HeldOutputs {
    effects: Effects,
    table: Option<TimedTable>,
    pub(super) retry_at: Instant,
}

impl NodeDriver {
    pub(super) async fn carry_out_effects(&mut self) -> Result<(), NodeError> {
        if let Some(held) = self.held.take() {
            if self.save(false).await.is_err() {
                self.held = Some(HeldOutputs { retry_at: Instant::now() + SAVE_RETRY, ..held });
                return Ok(());
            }
            tracing::warn!("the game is saved again");
            self.release(held.effects, held.table).await?;
        }
        let table = self.session.changed_table(self.started.elapsed()).map(|table| (table, Instant::now()));
        let effects = self.session.take_effects();
        if effects.save
            && let Err(error) = self.save(false).await
        {
            tracing::warn!(
                "{error}; nothing is sent until that works, so make room on the disk if it is full"
            );
            let table = self.show_cannot_save(table);
            self.held = Some(HeldOutputs { effects, table, retry_at: Instant::now() + SAVE_RETRY });
            return Ok(());
        }
        self.release(effects, table).await
    }

    /// Tells the player, and gives the table to show once the save has worked.
    fn show_cannot_save(&mut self, unsaved: Option<TimedTable>) -> Option<TimedTable> {
        let shown = self.log.borrow().table.get().cloned();
        let stalled = shown.clone().or_else(|| unsaved.clone());
        let stalled =
            stalled.map(|(table, as_of)| (v1::Table { cannot_save: true, may_act: false, ..table }, as_of));
        self.publish(Vec::new(), None, stalled);
        unsaved.or(shown)
    }

    /// All that these effects depend on is on disk.
    async fn release(&mut self, mut effects: Effects, table: Option<TimedTable>) -> Result<(), NodeError> {
        if effects.closed_log.is_some() {
            effects = off_thread(|| effects.with_game_over()).await;
        }
        let Effects { requests, events, refused, closed_log, .. } = effects;
        // A coordinator that has stopped reading gets a new link, and then all that is still owed.
        if !self.uplink.send(requests) {
            self.uplink.dial(self.session.hello(), None);
        }
        let mut kept = Ok(());
        if let Some(log) = closed_log {
            kept = self.save_finished_game(log.into()).await;
            self.hangs_up_at = Some(Instant::now() + REMATCH_WAIT);
        }
        self.rematch_is_offered |=
            events.iter().any(|told| matches!(told.event, Some(Event::RematchOffered(_))));
        if self.session.is_closed() && (self.rematch_is_offered || self.session.state().is_none()) {
            self.hang_up();
        }
        self.publish(events, refused, table);
        kept
    }

    fn publish(&mut self, events: Vec<PlayerEvent>, refused: Option<v1::Refused>, table: Option<TimedTable>) {
        let has_table = table.is_some();
        self.log.send_if_modified(|log| {
            let changed = has_table || refused.is_some() || !events.is_empty();
            log.story.extend(events);
            if let Some(refused) = refused {
                log.refusal.set(refused);
            }
            if let Some(table) = table {
                log.table.set(table);
            }
            changed
        });
        if let Some(ready) = self.ready.take_if(|_| has_table) {
            // Nobody listens if the start was cancelled.
            let _ = ready.send(());
        }
    }
}
