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

impl RoomState {
    /// The owner, or the member to whom the room is lent.
    pub(super) fn acting_owner(&self) -> Option<&Member> {
        let is_lent = self.lending_starts().is_some_and(|start| start <= self.now);
        self.heir().filter(|_| is_lent).or_else(|| self.member(self.saved.owner?))
    }

    pub(super) fn lending_starts(&self) -> Option<Duration> {
        Some(self.member(self.saved.owner?)?.offline_since? + LENT_AFTER)
    }

    /// The online person who has been there longest.
    fn heir(&self) -> Option<&Member> {
        self.saved.members.iter().find(|member| member.can_inherit())
    }

    pub(super) fn find_an_heir(&mut self) {
        if let (None, Some(heir)) = (self.saved.owner, self.heir()) {
            self.make_owner(heir.id);
        }
    }

    /// One to whom the room is lent can neither give it away nor remove its owner.
    pub(super) fn check_not_lent_to(&self, id: MemberId) -> Result<(), RoomRefusal> {
        if self.saved.owner == Some(id) { Ok(()) } else { Err(RoomRefusal::RoomOnlyLent) }
    }

    pub(super) fn hand_over(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        if !self.member_mut(id)?.can_inherit() {
            return Err(RoomRefusal::CannotOwn);
        }
        self.make_owner(id);
        Ok(())
    }

    fn make_owner(&mut self, id: MemberId) {
        self.saved.owner = Some(id);
        if let Some(name) = self.member(id).map(|owner| owner.name.clone()) {
            self.announce(RoomNoticeKind::Owner, name);
        }
    }
}
