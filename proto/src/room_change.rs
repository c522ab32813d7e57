//! What differs between two pictures of a room, so that a large one is not sent whole for each small change.

use std::mem;

use crate::v1::{FinishedGame, Room, RoomChange, RoomGame, RoomMember};

/// An item of one of a room's long lists.
trait Keyed: Clone + PartialEq {
    type Key: Clone + PartialEq;
    fn key(&self) -> &Self::Key;
}

impl Keyed for RoomMember {
    type Key = u32;
    fn key(&self) -> &u32 {
        &self.id
    }
}

impl Keyed for RoomGame {
    type Key = String;
    fn key(&self) -> &String {
        &self.game
    }
}

impl Keyed for FinishedGame {
    type Key = String;
    fn key(&self) -> &String {
        &self.game
    }
}

impl Room {
    /// The table at which this member sits, or else the first.
    pub fn table_for(&self, member: u32) -> Option<&RoomGame> {
        let own = self.tables.iter().rfind(|table| table.seats.iter().any(|seat| seat.member == member));
        own.or(self.tables.first())
    }

    /// What turns this room into the next, as it is shown to that member.
    pub fn change_to(&self, next: &Self, member: u32) -> RoomChange {
        let (members, gone_members) = difference(&self.members, &next.members);
        let (former, gone_former) = difference(&self.former, &next.former);
        let (tables, gone_tables) = difference(&self.tables, &next.tables);
        let (closing, gone_closing) = difference(&self.closing, &next.closing);
        let (finished, gone_finished) = difference(&self.finished, &next.finished);
        RoomChange {
            rest: Some(next.rest()).filter(|rest| *rest != self.rest()),
            playing: next.table_for(member).map(|table| table.game.clone()).unwrap_or_default(),
            games: next.games,
            members,
            gone_members,
            former,
            gone_former,
            tables,
            gone_tables,
            closing,
            gone_closing,
            finished,
            gone_finished,
        }
    }

    /// Makes it the next room.
    pub fn apply(&mut self, change: RoomChange) {
        let mut before = change.rest.unwrap_or_else(|| self.rest());
        mem::swap(self, &mut before);
        self.members = patched(before.members, change.members, &change.gone_members);
        self.former = patched(before.former, change.former, &change.gone_former);
        self.tables = patched(before.tables, change.tables, &change.gone_tables);
        self.closing = patched(before.closing, change.closing, &change.gone_closing);
        self.finished = patched(before.finished, change.finished, &change.gone_finished);
        self.playing = self.tables.iter().find(|table| table.game == change.playing).cloned();
        self.games = change.games;
    }

    /// All but what a change tells of by itself.
    fn rest(&self) -> Self {
        let (members, former, tables, closing, finished, playing, games) = Default::default();
        Self {
            members,
            former,
            tables,
            closing,
            finished,
            playing,
            games,
            code: self.code.clone(),
            link: self.link.clone(),
            owner: self.owner.clone(),
            lent_by: self.lent_by.clone(),
            options: self.options.clone(),
            arrangements: self.arrangements.clone(),
            returns: self.returns.clone(),
            next_tables: self.next_tables.clone(),
            ..*self
        }
    }
}

/// The items that are new or have changed, and the keys that are gone. One that has moved is both.
fn difference<Item: Keyed>(mut before: &[Item], after: &[Item]) -> (Vec<Item>, Vec<Item::Key>) {
    let (mut changed, mut gone) = (Vec::new(), Vec::new());
    for item in after {
        let place = before.iter().position(|old| old.key() == item.key());
        let (passed, rest) = before.split_at(place.unwrap_or(before.len()));
        gone.extend(passed.iter().map(|old| old.key().clone()));
        changed.extend((rest.first() != Some(item)).then(|| item.clone()));
        before = rest.get(1..).unwrap_or_default();
    }
    gone.extend(before.iter().map(|old| old.key().clone()));
    (changed, gone)
}

fn patched<Item: Keyed>(mut items: Vec<Item>, changed: Vec<Item>, gone: &[Item::Key]) -> Vec<Item> {
    items.retain(|item| !gone.contains(item.key()));
    for item in changed {
        match items.iter_mut().find(|old| old.key() == item.key()) {
            Some(old) => *old = item,
            None => items.push(item),
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital is the same member as its small letter, but ready.
    fn room(members: &str) -> Room {
        let member = |letter: u8| RoomMember {
            id: letter.to_ascii_lowercase().into(),
            ready: letter.is_ascii_uppercase(),
            ..Default::default()
        };
        Room {
            members: members.bytes().map(member).collect(),
            locked: members.is_empty(),
            ..Default::default()
        }
    }

    #[test]
    fn a_change_gives_the_next_room_and_holds_only_what_differs() {
        let lists = ["", "abc", "aBc", "ac", "abcd", "cab", "dacb", "CBA"];
        for (before, after) in lists.iter().flat_map(|before| lists.map(|after| (room(before), room(after))))
        {
            let mut patched = before.clone();
            patched.apply(before.change_to(&after, 0));
            assert_eq!(patched, after);
        }
        let change = room("abcd").change_to(&room("aCde"), 0);
        assert_eq!((change.members, change.gone_members, change.rest), (room("Ce").members, vec![98], None));
    }
}
