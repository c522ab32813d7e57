//! Entering a room, coming back to it and leaving it.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{
    FleetName, NameError,
    v1::{MemberKind, RoomHello, RoomNoticeKind},
};

use super::{
    RoomState, TokenHash,
    member::{Member, MemberId, MemberRole},
    push_bounded,
};
use crate::{
    RoomRefusal,
    limits::{BOTS, FORMER_TOKENS_KEPT, RETURNS, VISITS_PER_MEMBER},
    names::bot_names,
};

/// Somebody with a new token asks for the place of a member who is offline. It lasts as long as their visit.
#[derive(Debug)]
pub(super) struct WishToReturn {
    pub(super) id: u32,
    pub(super) member: MemberId,
    pub(super) token: TokenHash,
}

impl RoomState {
    /// Begins a visit, which `end_visit` must end. It gives the token that the visit goes by.
    pub fn begin_visit(
        &mut self,
        hello: &RoomHello,
        now: Duration,
    ) -> Result<Option<TokenHash>, RoomRefusal> {
        self.tick(now);
        let token = TokenHash::of(&hello.token)?;
        if token.is_some() && self.visits.get(&token) >= Some(&VISITS_PER_MEMBER) {
            return Err(RoomRefusal::TooManyTabs { most: VISITS_PER_MEMBER });
        }
        match token {
            Some(_) if self.holder_of(token).is_some() => {}
            Some(token) if self.saved.removed.contains(&token) => return Err(RoomRefusal::RemovedFromRoom),
            _ if hello.name.is_empty() && !hello.open => self.check_place_to_watch()?,
            Some(token) if hello.come_back => self.wish_to_return(token, hello)?,
            Some(token) => self.admit(token, hello)?,
            None => return Err(RoomRefusal::bad_request("a member needs a token")),
        }
        *self.visits.entry(token).or_default() += 1;
        self.settle();
        Ok(token)
    }

    /// A member is offline once their last visit has ended.
    pub fn end_visit(&mut self, token: Option<TokenHash>, now: Duration) {
        self.tick(now);
        match self.visits.get_mut(&token) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.visits.remove(&token)),
        }
        self.settle();
    }

    fn knows(&self, token: Option<TokenHash>) -> bool {
        self.holder_of(token).is_some()
    }

    fn check_place_to_watch(&self) -> Result<(), RoomRefusal> {
        let watching = self.visits.iter().filter(|&(&token, _)| !self.knows(token)).map(|(_, count)| count);
        let most = self.limits.watchers;
        if watching.sum::<u32>() < most { Ok(()) } else { Err(RoomRefusal::TooManyWatchers { most }) }
    }

    fn check_place_for_member(&self) -> Result<(), RoomRefusal> {
        let most = self.limits.members;
        if self.saved.members.len() < most as usize {
            Ok(())
        } else {
            Err(RoomRefusal::TooManyMembers { most })
        }
    }

    fn admit(&mut self, token: TokenHash, hello: &RoomHello) -> Result<(), RoomRefusal> {
        let name = parse_name(&hello.name)?;
        let role = match hello.kind() {
            MemberKind::Unspecified | MemberKind::Person => MemberRole::Person,
            MemberKind::Program => MemberRole::Program,
            MemberKind::Screen => MemberRole::Screen,
            MemberKind::Bot => return Err(RoomRefusal::bad_request("only the owner adds the server's bots")),
        };
        match self.named(&name) {
            Some(holder) if !holder.is_online() => {
                return Err(RoomRefusal::MemberNameOffline { name: holder.name.to_string() });
            }
            _ if self.saved.locked => return Err(RoomRefusal::RoomLocked),
            Some(holder) => return Err(RoomRefusal::MemberNameTaken { name: holder.name.to_string() }),
            None if hello.kept && !self.limits.keeps_seats => return Err(RoomRefusal::KeptSeatsOff),
            None => self.check_place_for_member()?,
        }
        let is_first = self.saved.members.is_empty() && self.saved.owner.is_none();
        let plays = role != MemberRole::Screen;
        let was_muted = self.saved.left_muted.contains(&token);
        self.saved.left_muted.retain(|muted| *muted != token);
        let member = self.add_member(name, role);
        (member.token, member.kept, member.muted) = (Some(token), hello.kept && plays, was_muted);
        (member.always_ready, member.ready) = (hello.always_ready && plays, plays.then_some(member.id.0));
        if is_first {
            self.saved.owner = Some(member.id);
        }
        Ok(())
    }

    pub(super) fn add_member(&mut self, name: FleetName, role: MemberRole) -> &mut Member {
        self.announce(RoomNoticeKind::Arrived, &name);
        let id = MemberId(self.next_number());
        self.saved.members.push_mut(Member::new(id, name, role))
    }

    pub(super) fn add_bot(&mut self, level: Level) -> Result<(), RoomRefusal> {
        self.check_place_for_member()?;
        let bots = self.saved.members.iter().filter(|member| member.is_bot()).count();
        let first = usize::from(self.saved.secret[0]);
        let name = bot_names(first).find(|name| bots < BOTS && self.named(name).is_none());
        let bot =
            self.add_member(name.ok_or(RoomRefusal::TooManyBots { most: BOTS })?, MemberRole::Bot(level));
        (bot.always_ready, bot.ready) = (true, Some(bot.id.0));
        Ok(())
    }

    pub(super) fn rename(&mut self, id: MemberId, name: &str) -> Result<(), RoomRefusal> {
        let name = parse_name(name)?;
        if let Some(holder) = self.named(&name).filter(|holder| holder.id != id) {
            return Err(RoomRefusal::MemberNameTaken { name: holder.name.to_string() });
        }
        if self.present_game().is_some_and(|game| game.entrant(id).is_some()) {
            return Err(RoomRefusal::GameUnderWay);
        }
        self.member_mut(id)?.name = name;
        Ok(())
    }

    fn wish_to_return(&mut self, token: TokenHash, hello: &RoomHello) -> Result<(), RoomRefusal> {
        let member = match self.named(&parse_name(&hello.name)?) {
            Some(member) if !member.is_online() => member.id,
            _ => return self.admit(token, hello),
        };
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
        let member = self.member_mut(wish.member)?;
        let (name, old_token) = (member.name.clone(), member.token.replace(wish.token));
        member.offline_since = None;
        self.dismissed.extend(old_token.map(|token| (token, RoomRefusal::PlaceTaken)));
        self.announce(RoomNoticeKind::Returned, name);
        let games: Vec<_> = self.saved.unclosed.iter().map(|game| game.code).collect();
        for game in games {
            self.lose_seat(wish.member, game);
        }
        Ok(())
    }

    /// A place can be asked for only while its member is offline, and the asker waits.
    pub(super) fn forget_stale_returns(&mut self) {
        for wish in std::mem::take(&mut self.returns) {
            let is_waiting = self.visits.contains_key(&Some(wish.token)) && !self.knows(Some(wish.token));
            match self.member(wish.member) {
                _ if !is_waiting => {}
                Some(member) if !member.is_online() => self.returns.push(wish),
                _ => self.dismissed.push((wish.token, RoomRefusal::ReturnDeclined)),
            }
        }
    }

    pub(super) fn leave(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        let is_muted = self.member_mut(id)?.muted;
        if let Some(token) = self.take_out(id, RoomNoticeKind::Left)? {
            if is_muted {
                push_bounded(&mut self.saved.left_muted, token, FORMER_TOKENS_KEPT);
            }
            self.dismissed.push((token, RoomRefusal::LeftRoom));
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        if let Some(token) = self.take_out(id, RoomNoticeKind::Removed)? {
            push_bounded(&mut self.saved.removed, token, FORMER_TOKENS_KEPT);
            self.dismissed.push((token, RoomRefusal::RemovedFromRoom));
        }
        Ok(())
    }

    fn take_out(&mut self, id: MemberId, why: RoomNoticeKind) -> Result<Option<TokenHash>, RoomRefusal> {
        let Member { name, token, .. } = self.member_mut(id)?.clone();
        self.saved.members.retain(|member| member.id != id);
        self.saved.owner.take_if(|owner| *owner == id);
        self.announce(why, name);
        self.unseat(&[id]);
        Ok(token)
    }
}

fn parse_name(typed: &str) -> Result<FleetName, RoomRefusal> {
    let name = typed
        .parse()
        .and_then(|name: FleetName| if name.shows_nothing() { Err(NameError::Empty) } else { Ok(name) });
    name.map_err(|error| RoomRefusal::BadName { cause: error.to_string() })
}
