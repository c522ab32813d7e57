//! A node's events, with an eye on whether the seat may move now.

use broadside_proto::v1::{NoticeKind, PlayerEvent, player_event::Event};

use crate::Events;

/// Holds back `roundOpened` and `turnOpened` until all later events are read. So a pilot that has
/// fallen behind never answers a turn that has gone by.
pub(super) struct Turns {
    events: Events,
    own_fleet: String,
    open: Option<PlayerEvent>,
    ended: bool,
}

impl Turns {
    pub(super) fn new(events: Events) -> Self {
        Self { events, own_fleet: String::new(), open: None, ended: false }
    }

    /// Waits for a turn, and hands every other event to `hear`. `None` when the game is over or the
    /// node has stopped.
    pub(super) async fn next(&mut self, mut hear: impl FnMut(&PlayerEvent)) -> Option<PlayerEvent> {
        loop {
            self.catch_up(&mut hear);
            if self.ended {
                return None;
            }
            if let Some(turn) = &self.open {
                return Some(turn.clone());
            }
            let told = self.events.next().await?;
            self.note(told, &mut hear);
        }
    }

    /// Whether the turn still awaits its move, after all that has happened since it opened.
    pub(super) fn is_open(&mut self, turn: &PlayerEvent, mut hear: impl FnMut(&PlayerEvent)) -> bool {
        self.catch_up(&mut hear);
        self.open.as_ref() == Some(turn)
    }

    /// The open turn has had its answer.
    pub(super) fn close(&mut self) {
        self.open = None;
    }

    pub(super) fn catch_up(&mut self, mut hear: impl FnMut(&PlayerEvent)) {
        while let Some(told) = self.events.try_next() {
            self.note(told, &mut hear);
        }
    }

    fn note(&mut self, told: PlayerEvent, mut hear: impl FnMut(&PlayerEvent)) {
        match &told.event {
            Some(Event::RoundOpened(_) | Event::TurnOpened(_)) => {
                self.open = Some(told);
                return;
            }
            // The coordinator's refusal of a shot that came too late: there is nothing to try again.
            Some(Event::Refused(_)) => return,
            Some(Event::Joined(joined)) => self.own_fleet.clone_from(&joined.fleet),
            Some(Event::Fired(_) | Event::RoundResolved(_) | Event::MoveMade(_) | Event::Eliminated(_)) => {
                self.close();
            }
            Some(Event::Notice(notice))
                if notice.kind() == NoticeKind::Skipped && notice.fleet == self.own_fleet =>
            {
                self.close();
            }
            Some(Event::GameOver(_)) => self.ended = true,
            _ => {}
        }
        hear(&told);
    }
}
