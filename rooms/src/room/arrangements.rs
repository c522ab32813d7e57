//! How the owner runs the room, whatever is played in it.

use broadside_proto::{limits::PLAYERS, v1};
use serde::{Deserialize, Serialize};

use super::{RoomState, requests::one_line};
use crate::{RoomRefusal, limits::TITLE_CHARACTERS};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Arrangements {
    title: String,
    table_size: u32,
    pub(super) auto: bool,
    listed: bool,
}

impl Default for Arrangements {
    fn default() -> Self {
        Self { title: String::new(), table_size: *PLAYERS.end(), auto: false, listed: false }
    }
}

impl RoomState {
    /// All that is set, or nothing.
    pub(super) fn arrange(&mut self, change: v1::Arrangements) -> Result<(), RoomRefusal> {
        let most = TITLE_CHARACTERS;
        let title = change
            .title
            .map(|typed| one_line(&typed, most).ok_or(RoomRefusal::TitleTooLong { most }))
            .transpose()?;
        if let Some(size) = change.table_size.filter(|size| !PLAYERS.contains(size)) {
            return Err(RoomRefusal::bad_options(format_args!(
                "the size of a table must be 2 to 10, not {size}"
            )));
        }
        if change.listed == Some(true) && !self.may_be_listed() {
            return Err(RoomRefusal::ListingOff);
        }
        let before = self.saved.arrangements.clone();
        if change.auto == Some(true) && !before.auto {
            // Whoever is placing a fleet has had no deadline so far.
            self.saved.unclosed.iter_mut().for_each(|game| game.since = self.now);
        }
        self.saved.arrangements = Arrangements {
            title: title.unwrap_or(before.title),
            table_size: change.table_size.unwrap_or(before.table_size),
            auto: change.auto.unwrap_or(before.auto),
            listed: change.listed.unwrap_or(before.listed),
        };
        Ok(())
    }

    pub(super) fn may_be_listed(&self) -> bool {
        self.limits.lists_rooms && self.limits.anybody_opens
    }

    /// The most players at one table of the next game.
    pub(super) fn table_size(&self) -> usize {
        self.saved.next_game.most_players().min(self.saved.arrangements.table_size as usize)
    }

    pub(super) fn shown_arrangements(&self) -> v1::Arrangements {
        let Arrangements { title, table_size, auto, listed } = self.saved.arrangements.clone();
        let listed = Some(listed && self.may_be_listed());
        v1::Arrangements { title: Some(title), table_size: Some(table_size), auto: Some(auto), listed }
    }
}
