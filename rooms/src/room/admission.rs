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
    limits::{BOTS, FORMER_MEMBERS_KEPT, FORMER_TOKENS_KEPT, VISITS_PER_MEMBER},
    names::bot_names,
};

/// The page has so many flags, and a member's id picks theirs. A newcomer gets an id whose flag the fewest fly.
const FLAGS: usize = 10;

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
            Some(_) if let Some(member) = self.holder_of(token) => self.welcome_back(member.id),
            Some(token) if let Some(member) = self.earlier_place_of(token) => self.reclaim(member, token)?,
            Some(token) if self.saved.removed.contains(&token) => return Err(RoomRefusal::RemovedFromRoom),
            Some(token) if !hello.link_key.is_empty() => self.move_by_link(token, &hello.link_key)?,
            Some(token) if self.displaced_member(token).is_some() => _ = self.displaced.insert(token),
            Some(token) if let Some(former) = self.made_way(token) => self.let_back_in(former, token)?,
            _ if hello.name.is_empty() && !hello.open => self.check_place_to_watch()?,
            Some(token) if let Some(member) = self.wished_for(hello) => self.wish_to_return(member, token)?,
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

    fn welcome_back(&mut self, id: MemberId) {
        self.decline_returns_as(id);
        let place = self.saved.counter;
        for member in self.member_mut(id).into_iter().filter(|member| member.is_benched) {
            (member.is_benched, member.ready) =
                (false, member.ready.or(member.always_ready.then_some(place)));
        }
    }

    fn wished_for(&self, hello: &RoomHello) -> Option<MemberId> {
        let member = self.named(&parse_name(&hello.name).ok()?)?;
        // A bot has no place to lose, and a node without a token is still at its seat.
        (hello.come_back && (member.token.is_some() || !member.is_online())).then_some(member.id)
    }

    pub(super) fn check_place_to_watch(&self) -> Result<(), RoomRefusal> {
        let watching =
            self.visits.iter().filter(|&(&token, _)| self.holder_of(token).is_none()).map(|(_, count)| count);
        let most = self.limits.watchers;
        if watching.sum::<u32>() < most { Ok(()) } else { Err(RoomRefusal::TooManyWatchers { most }) }
    }

    /// In a full room, the member who has been offline longest makes way.
    fn make_place_for_member(&mut self) -> Result<(), RoomRefusal> {
        let most = self.limits.members;
        if self.saved.members.len() < most as usize {
            return Ok(());
        }
        let is_needed = |id| {
            self.saved.owner == Some(id) || self.saved.unclosed.iter().any(|game| game.entrant(id).is_some())
        };
        let offline = self.saved.members.iter().filter(|member| !member.is_online() && !is_needed(member.id));
        let member = offline.min_by_key(|member| (member.offline_since, member.tally.games));
        let member = member.ok_or(RoomRefusal::TooManyMembers { most })?;
        // An approval must not outlast the token that could undo it.
        let (id, heir) = (member.id, member.earlier_tokens().next().or(member.token));
        let (kept, always_ready, muted) = (member.kept, member.always_ready, member.muted);
        self.retire(id, heir);
        for former in self.saved.former.iter_mut().filter(|former| former.id == id) {
            (former.made_way, former.kept, former.always_ready, former.muted) =
                (true, kept, always_ready, muted);
        }
        Ok(())
    }

    fn made_way(&self, token: TokenHash) -> Option<Member> {
        let former = self.saved.former.iter().find(|former| former.made_way && former.token == Some(token));
        former.filter(|former| self.named(&former.name).is_none()).cloned()
    }

    /// Also into a locked room, since they never left it.
    fn let_back_in(&mut self, former: Member, token: TokenHash) -> Result<(), RoomRefusal> {
        self.make_place_for_member()?;
        let member = self.add_member(former.name, former.role);
        (member.token, member.kept, member.muted) = (Some(token), former.kept, former.muted);
        (member.always_ready, member.ready) =
            (former.always_ready, former.always_ready.then_some(member.id.0));
        member.tally = former.tally;
        self.saved.former.retain(|one| one.id != former.id);
        Ok(())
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
            Some(holder) => return Err(RoomRefusal::MemberNameTaken { name: holder.name.to_string() }),
            None if self.saved.locked => return Err(RoomRefusal::RoomLocked),
            None if hello.kept && !self.limits.keeps_seats => return Err(RoomRefusal::KeptSeatsOff),
            None => self.make_place_for_member()?,
        }
        let may_own = self.saved.members.is_empty() || self.saved.last_owner == Some(token);
        let plays = role != MemberRole::Screen;
        let was_muted = self.saved.left_muted.contains(&token);
        self.saved.left_muted.retain(|muted| *muted != token);
        let member = self.add_member(name, role);
        (member.token, member.kept, member.muted) = (Some(token), hello.kept && plays, was_muted);
        (member.always_ready, member.ready) = (hello.always_ready && plays, plays.then_some(member.id.0));
        let id = member.id;
        self.saved.owner = self.saved.owner.or(may_own.then_some(id));
        self.inherit_results(id, |former| former.token == Some(token));
        Ok(())
    }

    pub(super) fn add_member(&mut self, name: FleetName, role: MemberRole) -> &mut Member {
        self.announce(RoomNoticeKind::Arrived, &name);
        let mut flown = [0; FLAGS];
        for member in self.saved.members.iter().filter(|member| member.role != MemberRole::Screen) {
            flown[member.id.0 as usize % FLAGS] += 1;
        }
        let id = loop {
            let number = self.next_number();
            if flown.iter().all(|&count| flown[number as usize % FLAGS] <= count) {
                break MemberId(number);
            }
        };
        self.saved.members.push_mut(Member::new(id, name, role))
    }

    pub(super) fn add_bot(
        &mut self,
        level: Level,
        name: Option<FleetName>,
    ) -> Result<&mut Member, RoomRefusal> {
        let bots = self.saved.members.iter().filter(|member| member.is_bot()).count();
        let first = self.saved.code.as_str().bytes().map(usize::from).sum();
        let mut names =
            name.into_iter().chain(bot_names(self.saved.next_game.settings(2).game_kind(), first));
        let name = names.find(|name| bots < BOTS && self.named(name).is_none());
        let (name, role) = (name.ok_or(RoomRefusal::TooManyBots { most: BOTS })?, MemberRole::Bot(level));
        self.make_place_for_member()?;
        let bot = self.add_member(name.clone(), role);
        (bot.always_ready, bot.ready) = (true, Some(bot.id.0));
        let id = bot.id;
        self.inherit_results(id, |former| former.role == role && former.name == name);
        self.member_mut(id)
    }

    pub(super) fn rename(&mut self, id: MemberId, name: &str) -> Result<(), RoomRefusal> {
        let name = parse_name(name)?;
        if let Some(holder) = self.named(&name).filter(|holder| holder.id != id) {
            return Err(RoomRefusal::MemberNameTaken { name: holder.name.to_string() });
        }
        if self.tables().any(|game| game.entrant(id).is_some()) {
            return Err(RoomRefusal::GameUnderWay);
        }
        let old = std::mem::replace(&mut self.member_mut(id)?.name, name.clone());
        if old.as_str() != name.as_str() {
            self.announce_with(RoomNoticeKind::Renamed, name.to_string(), old.to_string());
        }
        Ok(())
    }

    /// One who was let in gives the place back to the token that had it before, and cannot end it for that one.
    pub(super) fn leave(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        let member = self.member_mut(id)?;
        let (name, token, is_muted) = (member.name.clone(), member.token, member.muted);
        match member.earlier_tokens().last() {
            Some(earlier) => {
                member.go_back_to(earlier);
                (member.token, member.ready, member.always_ready) = (Some(earlier), None, false);
                member.forget_dead_links();
                self.announce(RoomNoticeKind::Left, name);
                self.unseat_token(token);
            }
            None => {
                if self.saved.owner == Some(id) {
                    self.saved.last_owner = token;
                }
                self.take_out(id, token, RoomNoticeKind::Left)?;
            }
        }
        if let Some(token) = token {
            if is_muted {
                push_bounded(&mut self.saved.left_muted, token, FORMER_TOKENS_KEPT);
            }
            self.dismissed.push((token, RoomRefusal::LeftRoom));
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: MemberId) -> Result<(), RoomRefusal> {
        let member = self.member_mut(id)?.clone();
        self.take_out(id, None, RoomNoticeKind::Removed)?;
        for token in member.earlier_tokens().chain(member.token) {
            push_bounded(&mut self.saved.removed, token, FORMER_TOKENS_KEPT);
            self.dismissed.push((token, RoomRefusal::RemovedFromRoom));
        }
        Ok(())
    }

    fn take_out(
        &mut self,
        id: MemberId,
        heir: Option<TokenHash>,
        why: RoomNoticeKind,
    ) -> Result<(), RoomRefusal> {
        let name = self.member_mut(id)?.name.clone();
        self.retire(id, heir);
        self.announce(why, name);
        self.unseat(&[id]);
        Ok(())
    }

    /// The member's results stay, and are theirs again if they enter with the `heir` token.
    pub(super) fn retire(&mut self, id: MemberId, heir: Option<TokenHash>) {
        for Member { name, role, tally, .. } in self.saved.members.extract_if(.., |member| member.id == id) {
            self.saved.former.push(Member { token: heir, tally, ..Member::new(id, name, role) });
        }
        self.saved.owner.take_if(|owner| *owner == id);
        self.meetings.retain(|pair, _| !pair.contains(&id));
        self.forget_the_least_of_the_former();
    }

    /// Those with no result, and none to come, and past the limit the one with the fewest games.
    fn forget_the_least_of_the_former(&mut self) {
        let (former, games) = (&mut self.saved.former, &self.saved.unclosed);
        former.retain(|one| one.tally.games > 0 || games.iter().any(|game| game.entrant(one.id).is_some()));
        let least = (0..former.len()).min_by_key(|&index| former[index].tally.games);
        if let Some(least) = least.filter(|_| former.len() > FORMER_MEMBERS_KEPT) {
            former.remove(least);
        }
    }

    /// The results of one who is back, including those of a game that has yet to count.
    fn inherit_results(&mut self, id: MemberId, is_theirs: impl Fn(&Member) -> bool) {
        let Some(former) = self.saved.former.extract_if(.., |former| is_theirs(former)).next() else {
            return;
        };
        self.member_mut(id).into_iter().for_each(|member| member.tally = former.tally);
        let entrants = self.saved.unclosed.iter_mut().flat_map(|game| &mut game.entrants);
        entrants.filter(|entrant| entrant.member == former.id).for_each(|entrant| entrant.member = id);
    }
}

fn parse_name(typed: &str) -> Result<FleetName, RoomRefusal> {
    let name = typed
        .parse()
        .and_then(|name: FleetName| if name.shows_nothing() { Err(NameError::Empty) } else { Ok(name) });
    name.map_err(|error| RoomRefusal::BadName { cause: error.to_string() })
}
