//! The parties that are running, and the way back to those that are not.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::sync::OnceCell;

use crate::{party::Party, saved_party::SavedParty};

/// One more puts another party away, to be resumed when it is next asked for.
const RUNNING_PARTIES: usize = 16;

/// Filled once, however many ask for the same party at the same time.
pub(crate) type PartySlot = Arc<OnceCell<Arc<Party>>>;

/// Parties are known by their folders.
#[derive(Debug)]
pub(crate) struct RunningParties {
    /// Oldest first.
    slots: Vec<(PathBuf, PartySlot)>,
    put_away: HashMap<PathBuf, SavedParty>,
}

/// A page or a terminal holds the party, beside its slot.
fn is_shown(party: &Arc<Party>) -> bool {
    Arc::strong_count(party) > 1
}

fn has_stopped(party: &Party) -> bool {
    party.partner().iter().chain([party.own_seat()]).any(|seat| seat.node().has_stopped())
}

impl RunningParties {
    pub(crate) fn read(data: &Path) -> Self {
        let put_away = SavedParty::all(data).into_iter().map(|saved| (saved.folder(data), saved));
        Self { slots: Vec::new(), put_away: put_away.collect() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Party>> {
        self.slots.iter().filter_map(|(_, slot)| slot.get())
    }

    /// Every party that has been put away, as it was then. It may be running again.
    pub(crate) fn saved(&self) -> impl Iterator<Item = &SavedParty> {
        self.put_away.values()
    }

    /// The slot for this folder, and the parties that made way for it, which are stopping.
    pub(crate) fn slot(&mut self, folder: &Path) -> (PartySlot, Vec<Arc<Party>>) {
        let mut leaving = self.put_away_if(|known, party| known == folder && has_stopped(party));
        if let Some((_, slot)) = self.slots.iter().find(|(known, _)| known == folder) {
            return (slot.clone(), leaving);
        }
        // A slot that is empty, and that nobody is filling, is what a failed start left.
        self.slots.retain(|(_, slot)| slot.initialized() || Arc::strong_count(slot) > 1);
        leaving.extend(self.put_away_if(|_, party| !is_shown(party) && party.is_over()));
        if self.slots.len() >= RUNNING_PARTIES {
            let others_wait =
                |party: &Party| !(party.mode().is_local() || party.is_over() || has_stopped(party));
            let least_missed = self.iter().min_by_key(|party| (others_wait(party), is_shown(party))).cloned();
            leaving.extend(self.put_away_if(|_, party| least_missed.iter().any(|it| Arc::ptr_eq(it, party))));
        }
        let slot = PartySlot::default();
        self.slots.push((folder.to_owned(), slot.clone()));
        (slot, leaving)
    }

    /// Leaves no way back to the party in this folder, and hands it over if it is running.
    pub(crate) fn forget(&mut self, folder: &Path) -> Option<Arc<Party>> {
        self.put_away.remove(folder);
        let index = self.slots.iter().position(|(known, _)| known == folder)?;
        self.slots.remove(index).1.get().cloned()
    }

    fn put_away_if(&mut self, is_due: impl Fn(&Path, &Arc<Party>) -> bool) -> Vec<Arc<Party>> {
        let due =
            self.slots.extract_if(.., |(folder, slot)| slot.get().is_some_and(|party| is_due(folder, party)));
        due.filter_map(|(folder, slot)| {
            let party = slot.get()?;
            self.put_away.insert(folder, party.saved());
            party.begin_to_stop();
            Some(party.clone())
        })
        .collect()
    }
}
