//! A member's place going from one token to another: by the owner's approval, back to the token that had it before, or by
//! the member's own link.
//!
//! Only a link moves a seat, and only a seat of the token that made the link. So no approval shows anybody a fleet.

use std::time::Duration;

use broadside_proto::{chain::sha256, v1::RoomNoticeKind};
use serde::{Deserialize, Serialize};

use super::{
    RoomState, TokenHash,
    game::{GameStage, HeldBy},
    member::{Member, MemberId},
};
use crate::{
    RoomRefusal,
    limits::{EARLIER_TOKENS_KEPT, RETURNS},
};

/// Somebody with a new token asks for a member's place. It lasts as long as their visit.
#[derive(Debug)]
pub(super) struct WishToReturn {
    pub(super) id: u32,
    pub(super) member: MemberId,
    pub(super) token: TokenHash,
}

/// A token that had a place before an approval, and what the place is to be again when it comes back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct EarlierHolder {
    pub(super) token: TokenHash,
    let_in_at: u32,
    kept: bool,
}

/// An own link that has not been used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct UnusedLink {
    key: TokenHash,
    /// The token whose part it hands on.
    token: TokenHash,
    by_operator: bool,
}

/// What an own link is made of. It must be as hard to guess as a token.
pub type LinkSecret = [u8; 16];

impl TokenHash {
    pub(crate) fn of_link_key(key: &str) -> Self {
        Self(sha256(&[b"broadside/1 link", key.trim().as_bytes()]))
    }
}

impl Member {
    /// Gives the link's key. It starts with the member's id, so that a page can ask "Continue as NAME?".
    fn add_link(&mut self, secret: LinkSecret, by_operator: bool) -> Result<String, RoomRefusal> {
        let token = self.token.ok_or(RoomRefusal::NotMember)?;
        // The same secret must give neither a key that was used, nor one that tells of another.
        let secret = sha256(&[&secret, &self.id.0.to_be_bytes(), &self.links_used.to_be_bytes()]);
        let key = format!("{}-{}", self.id.0, hex::encode(&secret[..size_of::<LinkSecret>()]));
        self.links.retain(|link| (link.token, link.by_operator) != (token, by_operator));
        self.links.push(UnusedLink { key: TokenHash::of_link_key(&key), token, by_operator });
        Ok(key)
    }

    /// Undoes every approval since this token had the place. It does nothing for the one that has it now.
    pub(super) fn go_back_to(&mut self, token: TokenHash) {
        if let Some(rank) = self.earlier_holders.iter().position(|earlier| earlier.token == token) {
            EarlierHolder { let_in_at: self.let_in_at, kept: self.kept, .. } = self.earlier_holders[rank];
            self.earlier_holders.truncate(rank);
        }
    }

    pub(super) fn earlier_tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.earlier_holders.iter().map(|earlier| earlier.token)
    }

    pub(super) fn forget_dead_links(&mut self) {
        let living: Vec<_> = self.earlier_tokens().chain(self.token).collect();
        self.links.retain(|link| living.contains(&link.token));
    }
}

impl RoomState {
    /// Gives the key of the member's own link.
    pub fn own_link(&mut self, token: Option<TokenHash>, secret: LinkSecret) -> Result<String, RoomRefusal> {
        let id = self.member_with_a_say(token)?;
        self.member_mut(id)?.add_link(secret, false)
    }

    /// For the operator: the key of a link to the owner's place.
    pub fn owner_link(&mut self, secret: LinkSecret, now: Duration) -> Result<String, RoomRefusal> {
        self.tick(now);
        self.member_mut(self.saved.owner.ok_or(RoomRefusal::NoSuchMember)?)?.add_link(secret, true)
    }

    pub(crate) fn link_keys(&self) -> impl Iterator<Item = TokenHash> {
        self.saved.members.iter().flat_map(|member| &member.links).map(|link| link.key)
    }

    /// The new token stands where the link's maker stood. So a link that was made after an approval cannot
    /// shut out the token that had the place before.
    pub(super) fn move_by_link(&mut self, token: TokenHash, key: &str) -> Result<(), RoomRefusal> {
        let key = TokenHash::of_link_key(key);
        let found = self
            .saved
            .members
            .iter_mut()
            .find_map(|member| Some((member.links.iter().find(|link| link.key == key)?.token, member)));
        let (maker, member) = found.ok_or(RoomRefusal::LinkUsed)?;
        member.go_back_to(maker);
        member.links_used += 1;
        let id = member.id;
        let entrants = self.saved.unclosed.iter_mut().flat_map(|game| &mut game.entrants);
        for entrant in entrants.chain(self.ended.iter_mut().flat_map(|game| &mut game.entrants)) {
            if entrant.taken_by == Some(maker) && entrant.held_by == HeldBy::Server {
                entrant.taken_by = Some(token);
            }
        }
        self.give_place(id, token, RoomNoticeKind::Moved)
    }

    /// The member whose place this token had, before an approval gave it to another.
    pub(super) fn earlier_place_of(&self, token: TokenHash) -> Option<MemberId> {
        let found = self.saved.members.iter().find(|member| member.earlier_tokens().any(|one| one == token));
        found.map(|member| member.id)
    }

    pub(super) fn reclaim(&mut self, id: MemberId, token: TokenHash) -> Result<(), RoomRefusal> {
        self.member_mut(id)?.go_back_to(token);
        self.give_place(id, token, RoomNoticeKind::Reclaimed)
    }

    pub(super) fn wish_to_return(&mut self, member: MemberId, token: TokenHash) -> Result<(), RoomRefusal> {
        if self.saved.owner == Some(member) {
            return Err(RoomRefusal::OwnerNeedsLink);
        }
        self.check_place_to_watch()?;
        self.returns.retain(|wish| wish.token != token);
        if self.returns.len() >= RETURNS {
            return Err(RoomRefusal::TooFast);
        }
        let id = self.next_number();
        self.returns.push(WishToReturn { id, member, token });
        Ok(())
    }

    pub(super) fn answer_return(&mut self, id: u32, approved: bool) -> Result<(), RoomRefusal> {
        let found = self.returns.iter().position(|wish| wish.id == id).ok_or(RoomRefusal::NoSuchMember)?;
        let wish = self.returns.remove(found);
        if !approved {
            self.dismissed.push((wish.token, RoomRefusal::ReturnDeclined));
            return Ok(());
        }
        let let_in_at = self.next_number();
        let member = self.member_mut(wish.member)?;
        let (let_in_at, kept) = (std::mem::replace(&mut member.let_in_at, let_in_at), member.kept);
        member.earlier_holders.extend(member.token.map(|token| EarlierHolder { token, let_in_at, kept }));
        if member.earlier_holders.len() > EARLIER_TOKENS_KEPT {
            // Never the first, or enough approvals would kill it.
            member.earlier_holders.remove(1);
        }
        self.give_place(wish.member, wish.token, RoomNoticeKind::Returned)
    }

    /// A wish lapses when its asker goes, or its member does, or has become the owner.
    pub(super) fn forget_stale_returns(&mut self) {
        for wish in std::mem::take(&mut self.returns) {
            let is_waiting =
                self.visits.contains_key(&Some(wish.token)) && self.holder_of(Some(wish.token)).is_none();
            match self.member(wish.member) {
                _ if !is_waiting => {}
                Some(member) if self.saved.owner != Some(member.id) => self.returns.push(wish),
                _ => self.dismissed.push((wish.token, RoomRefusal::ReturnDeclined)),
            }
        }
    }

    /// A member who shows that they still have their token needs nobody in their place.
    pub(super) fn decline_returns_as(&mut self, member: MemberId) {
        let wishes = self.returns.extract_if(.., |wish| wish.member == member);
        self.dismissed.extend(wishes.map(|wish| (wish.token, RoomRefusal::ReturnDeclined)));
    }

    fn give_place(&mut self, id: MemberId, token: TokenHash, how: RoomNoticeKind) -> Result<(), RoomRefusal> {
        let member = self.member_mut(id)?;
        let (name, former) = (member.name.clone(), member.token.replace(token));
        member.offline_since = None;
        member.forget_dead_links();
        self.displaced.extend(former);
        self.announce(how, name);
        let has_seat_elsewhere = self.table_of(id).is_some_and(|game| {
            game.stage == GameStage::Placing
                && game.entrant(id).is_some_and(|entrant| entrant.taken_by != Some(token))
        });
        if has_seat_elsewhere {
            self.replace_seat(id);
        }
        Ok(())
    }

    /// The member for whom this token still plays a seat, though another token has the place.
    pub(super) fn displaced_member(&self, token: TokenHash) -> Option<&Member> {
        self.seats_of(token).find_map(|(_, entrant)| self.member(entrant.member))
    }

    /// A token that has lost its place stays until its seats are played out.
    pub(super) fn dismiss_the_displaced(&mut self) {
        for token in std::mem::take(&mut self.displaced) {
            if !self.visits.contains_key(&Some(token)) || self.holder_of(Some(token)).is_some() {
                continue;
            }
            match self.displaced_member(token) {
                Some(_) => _ = self.displaced.insert(token),
                None => self.dismissed.push((token, RoomRefusal::PlaceTaken)),
            }
        }
    }

    /// The member who asks, unless the token only finishes a game.
    pub(super) fn member_with_a_say(&self, token: Option<TokenHash>) -> Result<MemberId, RoomRefusal> {
        match self.holder_of(token) {
            Some(member) => Ok(member.id),
            None if token.is_some_and(|token| self.displaced.contains(&token)) => {
                Err(RoomRefusal::PlaceTaken)
            }
            None => Err(RoomRefusal::NotMember),
        }
    }
}
