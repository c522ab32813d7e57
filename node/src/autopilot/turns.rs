//! A node's events, with the open turn held back.

use broadside_proto::v1::{Fired, MoveIn, PlayerEvent, player_command::Command, player_event::Event};

use crate::event_log::Events;

/// Gives `roundOpened` or `turnOpened` only once all later events are read, and only while the
/// session says that the seat may act. So a pilot that has fallen behind answers no turn that has gone by.
pub(super) struct Turns {
    events: Events,
    unanswered: Option<PlayerEvent>,
    may_act: bool,
    ended: bool,
}

impl Turns {
    pub(super) fn new(events: Events) -> Self {
        Self { events, unanswered: None, may_act: false, ended: false }
    }

    /// Waits for a turn, and hands every other event to `hear`. `None` when the game is over or the
    /// node has stopped.
    pub(super) async fn next(&mut self, mut hear: impl FnMut(&PlayerEvent)) -> Option<PlayerEvent> {
        loop {
            self.catch_up(&mut hear);
            if self.ended {
                return None;
            }
            if let Some(turn) = self.open() {
                return Some(turn.clone());
            }
            let told = self.events.next().await?;
            self.note(told, &mut hear);
        }
    }

    /// Whether the turn still awaits its move, after all that has happened since it opened.
    pub(super) fn is_open(&mut self, turn: &PlayerEvent, mut hear: impl FnMut(&PlayerEvent)) -> bool {
        self.catch_up(&mut hear);
        self.open() == Some(turn)
    }

    /// The open turn has had its answer.
    pub(super) fn close(&mut self) {
        self.unanswered = None;
    }

    pub(super) fn catch_up(&mut self, mut hear: impl FnMut(&PlayerEvent)) {
        while let Some(told) = self.events.try_next() {
            self.note(told, &mut hear);
        }
    }

    fn open(&self) -> Option<&PlayerEvent> {
        self.unanswered.as_ref().filter(|_| self.may_act)
    }

    fn note(&mut self, told: PlayerEvent, mut hear: impl FnMut(&PlayerEvent)) {
        match &told.event {
            Some(Event::RoundOpened(_) | Event::TurnOpened(_)) => {
                self.unanswered = Some(told);
                return;
            }
            // The coordinator's refusal of a shot that came too late: there is nothing to try again.
            Some(Event::Refused(_)) => return,
            Some(Event::Table(table)) => self.may_act = table.may_act,
            Some(Event::GameOver(_)) => self.ended = true,
            _ => {}
        }
        hear(&told);
    }
}

/// Ties a shot or a move to its turn, so that it cannot land in a later one.
pub(super) fn in_turn(turn: &PlayerEvent, command: Command) -> Command {
    match (&turn.event, command) {
        (Some(Event::RoundOpened(opened)), Command::Fire(cell)) => {
            Command::FireIn(Fired { round: opened.round, cell, weapon: None })
        }
        (Some(Event::TurnOpened(opened)), Command::Move(presses)) => {
            Command::MoveIn(MoveIn { ply: opened.ply, r#move: Some(presses) })
        }
        (_, command) => command,
    }
}
