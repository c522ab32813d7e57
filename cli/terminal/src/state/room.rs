//! The room's screen: who is there, the chat, and what the member is in the middle of.

use broadside_proto::{
    printable,
    v1::{self, Phase},
};

use super::{app::Overlay, view::SeatView};
use crate::{
    invitation::ShownInvitation,
    words::{
        sentence,
        story::{Note, Tone},
    },
};

/// Far more lines than a screen shows.
pub(super) const CHAT_KEPT: usize = 500;

#[derive(Debug)]
pub(crate) struct RoomScreen {
    pub(crate) room: v1::Room,
    pub(crate) you: v1::You,
    pub(crate) invitation: ShownInvitation,
    pub(crate) is_reconnecting: bool,
    /// The game that lies behind this screen.
    pub(crate) own_game: Option<OwnGame>,
    pub(crate) chat: Vec<Note>,
    /// How many lines of the chat the member has scrolled back.
    pub(crate) scrolled: usize,
    /// Set while a line of chat is being written.
    pub(crate) typed: Option<String>,
    /// The answer to the last key; the next key clears it.
    pub(crate) message: Option<Note>,
    pub(crate) overlay: Option<Overlay>,
}

/// How far the game at this terminal has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OwnGame {
    WaitsForYou,
    GoesOn,
    /// The member has no seat in it.
    Watched,
    /// Play is over, whether or not the audit has come.
    Over,
}

impl OwnGame {
    pub(crate) fn of(view: &SeatView) -> Self {
        if view.known.over.is_some() || view.known.table.phase() == Phase::Opening {
            Self::Over
        } else if view.known.is_spectator() {
            Self::Watched
        } else if view.known.may_act() || view.known.is_unready() {
            Self::WaitsForYou
        } else {
            Self::GoesOn
        }
    }
}

impl RoomScreen {
    pub(crate) fn new(room: v1::Room, invitation: ShownInvitation) -> Self {
        Self {
            room,
            you: v1::You::default(),
            invitation,
            is_reconnecting: false,
            own_game: None,
            chat: Vec::new(),
            scrolled: 0,
            typed: None,
            message: None,
            overlay: None,
        }
    }

    pub(crate) fn warn(&mut self, reason: &str) {
        self.message = Some(Tone::Warning.note(sentence(&printable(reason))));
    }

    pub(crate) fn add_to_chat(&mut self, note: Option<Note>) {
        self.chat.extend(note);
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.room.members.iter().any(|member| member.id == self.you.member && member.ready)
    }

    /// The member plays in the room's present game.
    pub(crate) fn is_in_game(&self) -> bool {
        matches!(self.own_game, Some(OwnGame::WaitsForYou | OwnGame::GoesOn))
    }

    /// The owner's `start` is worth offering.
    pub(crate) fn may_start(&self) -> bool {
        let is_anybody_free = self.room.members.iter().any(|member| member.plays_next);
        self.you.owner && self.room.playing.as_ref().is_none_or(|game| game.open || is_anybody_free)
    }

    pub(crate) fn may_watch(&self) -> bool {
        !self.room.tables.is_empty() && !self.is_in_game()
    }
}
