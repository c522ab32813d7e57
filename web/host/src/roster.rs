//! The parties that are running, and the way back to those that are not.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::sync::OnceCell;

use crate::{
    Party, Token,
    record::{self, Record},
};

/// One more puts an older party away, to be resumed when it is next asked for.
const RUNNING_PARTIES: usize = 16;

/// Filled once, however many ask for the same party at the same time.
pub(crate) type Slot = Arc<OnceCell<Arc<Party>>>;

/// Parties are known by their folders.
#[derive(Debug)]
pub(crate) struct Roster {
    /// Oldest first.
    slots: Vec<(PathBuf, Slot)>,
    put_away: HashMap<Token, PathBuf>,
}

impl Roster {
    pub(crate) fn read(data: &Path) -> Self {
        let mut put_away = HashMap::new();
        for Record { game, owner, others, .. } in Record::all(data) {
            let folder = record::folder(data, game, &owner.name);
            put_away.extend(others.iter().chain([&owner]).map(|member| (member.token, folder.clone())));
        }
        Self { slots: Vec::new(), put_away }
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = &Arc<Party>> {
        self.slots.iter().filter_map(|(_, slot)| slot.get())
    }

    pub(crate) fn folder_of(&self, token: Token) -> Option<PathBuf> {
        self.put_away.get(&token).cloned()
    }

    pub(crate) fn slot(&mut self, folder: PathBuf) -> Slot {
        let has_stopped = |slot: &Slot| slot.get().is_some_and(|party| party.owner().node.has_stopped());
        match self.slots.iter().position(|(known, _)| *known == folder) {
            Some(index) if has_stopped(&self.slots[index].1) => self.put_away(index),
            Some(index) => return self.slots[index].1.clone(),
            None => {}
        }
        // A slot that is empty, and that nobody is filling, is what a failed start left.
        self.slots.retain(|(_, slot)| slot.initialized() || Arc::strong_count(slot) > 1);
        if self.slots.len() >= RUNNING_PARTIES {
            let is_over = |slot: &Slot| {
                has_stopped(slot) || slot.get().is_some_and(|party| party.owner().node.game_over().is_some())
            };
            self.put_away(self.slots.iter().position(|(_, slot)| is_over(slot)).unwrap_or(0));
        }
        let slot = Slot::default();
        self.slots.push((folder, slot.clone()));
        slot
    }

    fn put_away(&mut self, index: usize) {
        let (folder, slot) = self.slots.remove(index);
        if let Some(party) = slot.get() {
            self.put_away.extend(party.members().iter().map(|member| (member.token, folder.clone())));
            party.stop();
        }
    }
}
