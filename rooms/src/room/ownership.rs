//! Who has the owner's powers.

use std::time::Duration;

use broadside_proto::v1::RoomNoticeKind;

use super::{
    RoomState,
    member::{Member, MemberId},
};
use crate::RoomRefusal;

/// An owner who has been offline for this long lends the room, until they are back.
const LENT_AFTER: Duration = Duration::from_secs(2 * 60);
/// The room is told so beforehand, but not for a reload.
const WARNED_AFTER: Duration = Duration::from_secs(60);

/// What the room was last told of its owner's absence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum LendingNews {
    #[default]
    None,
    Warned,
    LentTo(MemberId),
}

impl RoomState {
    /// The owner, or the member to whom the room is lent. One without an owner is lent while it waits for an heir.
    pub(super) fn acting_owner(&self) -> Option<&Member> {
        let owner = self.stand_in_after(LENT_AFTER).or_else(|| self.owner());
        owner.or_else(|| self.old_hands().find(|member| member.is_online()))
    }

    pub(super) fn owner(&self) -> Option<&Member> {
        self.member(self.saved.owner?)
    }

    fn stand_in_after(&self, absence: Duration) -> Option<&Member> {
        let is_due = self.owner()?.offline_since? + absence <= self.now;
        self.old_hands().find(|member| is_due && member.is_online())
    }

    pub(super) fn lending_deadlines(&self) -> impl Iterator<Item = Duration> {
        let since = self.owner().and_then(|owner| owner.offline_since);
        let deadlines = since.into_iter().flat_map(|since| [since + WARNED_AFTER, since + LENT_AFTER]);
        deadlines.filter(|&deadline| deadline > self.now)
    }

    /// The people who had their places before the owner went, the longest-standing first.
    fn old_hands(&self) -> impl Iterator<Item = &Member> {
        let went = self.saved.owner_went_at.unwrap_or(u32::MAX);
        let was_there = move |member: &Member| member.id.0.max(member.let_in_at) <= went;
        self.saved.members.iter().filter(move |member| member.can_own() && was_there(member))
    }

    pub(super) fn settle_ownership(&mut self) {
        let is_here = self.owner().is_some_and(Member::is_online);
        self.saved.owner_went_at = (!is_here).then(|| self.saved.owner_went_at.unwrap_or(self.saved.counter));
        if self.saved.owner.is_none() {
            self.find_an_heir();
        }
        self.tell_of_lending();
    }

    /// A newcomer inherits only a room that has nobody else to wait for. A token that was let in inherits none,
    /// since the one before it may come back.
    fn find_an_heir(&mut self) {
        if self.old_hands().next().is_none() {
            self.saved.owner_went_at = Some(self.saved.counter);
        }
        let heir = self
            .old_hands()
            .find(|one| one.is_online() && one.earlier_holders.is_empty())
            .map(|heir| heir.id);
        heir.into_iter().for_each(|heir| self.make_owner(heir));
    }

    fn tell_of_lending(&mut self) {
        let Some(owner) = self.owner() else { return };
        let (stand_in, told) = (self.stand_in_after(LENT_AFTER), self.lending_news);
        let (news, kind, about) = match (stand_in, self.stand_in_after(WARNED_AFTER)) {
            (Some(one), _) => (LendingNews::LentTo(one.id), Some(RoomNoticeKind::Lent), one),
            (None, Some(one)) => (LendingNews::Warned, Some(RoomNoticeKind::WillBeLent), one),
            _ if owner.is_online() => {
                let was_lent = matches!(told, LendingNews::LentTo(_));
                (LendingNews::None, was_lent.then_some(RoomNoticeKind::TakenBack), owner)
            }
            _ => return,
        };
        let other = if about.id == owner.id { String::new() } else { owner.name.to_string() };
        if let Some(kind) = kind.filter(|_| news != told) {
            self.announce_with(kind, about.name.to_string(), other);
        }
        self.lending_news = news;
    }

    pub(super) fn hand_over(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        let heir = self.member_mut(id)?;
        if !(heir.can_own() && heir.is_online()) {
            return Err(RoomRefusal::CannotOwn);
        }
        self.make_owner(id);
        Ok(())
    }

    /// The room goes to the token that has this place now, so no earlier one may take it.
    fn make_owner(&mut self, id: MemberId) {
        let Ok(owner) = self.member_mut(id) else { return };
        owner.earlier_holders.clear();
        owner.forget_dead_links();
        let name = owner.name.clone();
        (self.saved.owner, self.saved.owner_went_at, self.lending_news) = (Some(id), None, LendingNews::None);
        self.saved.last_owner = None;
        self.announce(RoomNoticeKind::Owner, name);
    }
}
