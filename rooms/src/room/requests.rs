//! What a member, or the owner, asks of the room.

use std::time::Duration;

use broadside_coordinator::Steer;
use broadside_proto::{
    FleetName, GameCode, printable,
    v1::{self, Reaction, RoomNoticeKind, room_event::Event, room_request::Request},
};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    RoomState, TokenHash,
    game::{Entrant, GameStage, UnclosedGame},
    member::{Member, MemberId, MemberRole},
    push_bounded,
};
use crate::{
    RoomRefusal,
    limits::{ANSWERS_KEPT, BYTES_A_CHARACTER, CHAT_CHARACTERS, TALK_AT_ONCE, TALK_INTERVAL},
};

/// What a request calls for at this moment alone, and is therefore no part of the state.
#[derive(Debug)]
pub enum OneOffAction {
    /// Show this to those who are there.
    React(v1::Reacted),
    /// Use the creator's powers in these games.
    Steer(Vec<GameCode>, Steer),
}

impl RoomState {
    /// Carries out a request, once. Before a start, it asks whether the server can run so many more nodes.
    pub fn request(
        &mut self,
        token: Option<TokenHash>,
        v1::RoomRequest { request, id, game }: v1::RoomRequest,
        check_server_seats: impl FnOnce(usize) -> Result<(), RoomRefusal>,
        now: Duration,
    ) -> Result<Option<OneOffAction>, RoomRefusal> {
        self.tick(now);
        if self.holder_of(token).is_some_and(|member| member.answered.contains(&id)) {
            return Ok(None);
        }
        let meant = self.saved.unclosed.iter().find(|unclosed| unclosed.code.as_str() == game);
        let meant = meant.map(|meant| (meant.code, meant.stage));
        match meant {
            Some((game, GameStage::Placing | GameStage::Playing))
                if let Some(Request::Skip(fleet) | Request::Drop(fleet)) = &request
                    && self.has_moved_on(fleet, game) =>
            {
                return Err(RoomRefusal::GameHasChanged);
            }
            Some((game, GameStage::Closing)) if matches!(request, Some(Request::Drop(_))) => {
                self.check_acting_owner(self.member_with_a_say(token)?)?;
                // Play is over, so this only ends the wait for the openings of those who are offline.
                return Ok(Some(OneOffAction::Steer(vec![game], Steer::Abandon)));
            }
            Some((_, GameStage::Placing | GameStage::Playing)) => {}
            _ if game.is_empty() => {}
            _ => return Err(RoomRefusal::GameHasChanged),
        }
        let mut action = None;
        match (token, request.ok_or_else(RoomRefusal::nothing_asked)?) {
            (Some(token), Request::LostSeat(game)) => {
                self.lose_seat(token, game.parse().map_err(RoomRefusal::bad_request)?);
            }
            (Some(token), Request::Leave(true)) if self.displaced.remove(&token) => {
                self.unseat_token(Some(token));
                self.dismissed.push((token, RoomRefusal::LeftRoom));
            }
            (_, Request::Abandon(true)) => {
                let owner = self.check_acting_owner(self.member_with_a_say(token)?)?.name.clone();
                if !self.abandon_tables(|table| meant.is_none_or(|(game, _)| game == table.code)) {
                    return Err(RoomRefusal::NoGameUnderWay);
                }
                self.announce(RoomNoticeKind::Abandoned, owner);
            }
            (_, request) => {
                action = self.member_request(self.member_with_a_say(token)?, request, check_server_seats)?;
            }
        }
        // These have not taken effect yet, and do no harm twice.
        let may_repeat = matches!(action, Some(OneOffAction::Steer(_, Steer::Pause(_) | Steer::Drop(_))));
        if let Some(member) = self.holder_of(token).map(|member| member.id).filter(|_| id != 0 && !may_repeat)
        {
            push_bounded(&mut self.member_mut(member)?.answered, id, ANSWERS_KEPT);
        }
        self.settle();
        Ok(action)
    }

    fn member_request(
        &mut self,
        id: MemberId,
        request: Request,
        check_server_seats: impl FnOnce(usize) -> Result<(), RoomRefusal>,
    ) -> Result<Option<OneOffAction>, RoomRefusal> {
        match request {
            Request::Ready(ready) => self.set_ready(id, ready)?,
            Request::Say(text) => self.say(id, &text)?,
            Request::React(reaction) => return self.react(id, reaction).map(Some),
            Request::KeepSeat(true) if !self.limits.keeps_seats => return Err(RoomRefusal::KeptSeatsOff),
            Request::KeepSeat(kept) => self.member_mut(id)?.kept = kept,
            Request::Rename(name) => self.rename(id, &name)?,
            Request::Leave(true) => self.leave(id)?,
            Request::Leave(false) => {}
            request => return self.owner_request(id, request, check_server_seats),
        }
        Ok(None)
    }

    fn owner_request(
        &mut self,
        by: MemberId,
        request: Request,
        check_server_seats: impl FnOnce(usize) -> Result<(), RoomRefusal>,
    ) -> Result<Option<OneOffAction>, RoomRefusal> {
        let owner = self.check_acting_owner(by)?.name.clone();
        if self.saved.owner != Some(by) && !is_for_a_stand_in(&request) {
            return Err(RoomRefusal::RoomOnlyLent);
        }
        let another = |id| if id == by.0 { Err(RoomRefusal::NotYourself) } else { Ok(MemberId(id)) };
        match request {
            Request::Set(options) => self.set_options(&options)?,
            Request::Start(true) => self.start(check_server_seats)?,
            Request::Final(true) => self.start_final(check_server_seats)?,
            Request::Arrange(change) => self.arrange(change)?,
            Request::NewSeason(true) => self.begin_a_new_season(owner),
            Request::AddBot(level) => {
                _ = self.add_bot(level.parse().map_err(RoomRefusal::bad_request)?, None)?
            }
            Request::Remove(id) => self.remove(another(id)?)?,
            Request::Mute(id) => self.member_mut(another(id)?)?.muted = true,
            Request::Unmute(id) => self.member_mut(MemberId(id))?.muted = false,
            Request::Lock(locked) => self.saved.locked = locked,
            Request::HandOver(id) => self.hand_over(another(id)?)?,
            Request::Approve(id) => self.answer_return(id, true)?,
            Request::Decline(id) => self.answer_return(id, false)?,
            Request::Pause(paused) => return self.pause(paused),
            Request::Skip(fleet) => {
                let (game, entrant) = self.entrant_named(&fleet)?;
                return Ok(Some(OneOffAction::Steer(vec![game.code], Steer::Skip(entrant.name.clone()))));
            }
            Request::Drop(fleet) => return self.drop_player(&fleet),
            _ => return Err(RoomRefusal::nothing_asked()),
        }
        Ok(None)
    }

    fn check_acting_owner(&self, id: MemberId) -> Result<&Member, RoomRefusal> {
        self.acting_owner().filter(|owner| owner.id == id).ok_or(RoomRefusal::NotOwner)
    }

    fn set_ready(&mut self, id: MemberId, ready: bool) -> Result<(), RoomRefusal> {
        let is_placing = self.table_of(id).is_some_and(|game| game.stage == GameStage::Placing);
        let place = self.next_number();
        let member = self.member_mut(id)?;
        match (ready, is_placing) {
            (true, _) if member.role == MemberRole::Screen => return Err(RoomRefusal::ScreenCannotPlay),
            // A second tap, or one that crossed the start: it meant the game that they now have.
            (true, true) => {}
            (true, false) => member.ready = member.ready.or(Some(place)),
            (false, false) => member.ready = None,
            (false, true) => {
                member.ready = None;
                self.unseat(&[id]);
            }
        }
        Ok(())
    }

    /// Gives the name of a member who may speak now, from whichever of their visits.
    fn speaker(&mut self, id: MemberId) -> Result<String, RoomRefusal> {
        let now = self.now;
        let member = self.member_mut(id)?;
        if member.muted {
            return Err(RoomRefusal::Muted);
        }
        let talks_until = member.talks_until.max(now) + TALK_INTERVAL;
        if talks_until > now + TALK_INTERVAL * TALK_AT_ONCE {
            return Err(RoomRefusal::TooFast);
        }
        member.talks_until = talks_until;
        Ok(member.name.to_string())
    }

    fn say(&mut self, id: MemberId, typed: &str) -> Result<(), RoomRefusal> {
        let name = self.speaker(id)?;
        let text =
            one_line(typed, CHAT_CHARACTERS).ok_or(RoomRefusal::ChatTooLong { most: CHAT_CHARACTERS })?;
        if !text.is_empty() {
            self.add_to_chat(|number| Event::Said(v1::Said { name, text, number }));
        }
        Ok(())
    }

    fn react(&mut self, id: MemberId, reaction: i32) -> Result<OneOffAction, RoomRefusal> {
        match Reaction::try_from(reaction) {
            Ok(Reaction::Unspecified) | Err(_) => Err(RoomRefusal::bad_request("there is no such reaction")),
            Ok(_) => Ok(OneOffAction::React(v1::Reacted { name: self.speaker(id)?, reaction })),
        }
    }

    /// A table that is still being placed has no time to stop, and refuses if there is no other.
    fn pause(&self, paused: bool) -> Result<Option<OneOffAction>, RoomRefusal> {
        let first = self.tables().next().ok_or(RoomRefusal::NoGameUnderWay)?;
        let playing = self.tables().filter(|game| game.stage == GameStage::Playing);
        let mut games = Vec::from_iter(playing.map(|game| game.code));
        games.extend(games.is_empty().then_some(first.code));
        Ok(Some(OneOffAction::Steer(games, Steer::Pause(paused))))
    }

    /// Somebody who has left one table may sit at a later one.
    fn entrant_named(&self, fleet: &str) -> Result<(&UnclosedGame, &Entrant), RoomRefusal> {
        let name: FleetName = fleet.parse().map_err(RoomRefusal::bad_request)?;
        self.tables().next().ok_or(RoomRefusal::NoGameUnderWay)?;
        let seats = self.tables().flat_map(|game| game.entrants.iter().map(move |entrant| (game, entrant)));
        seats.filter(|(_, entrant)| entrant.name == name).last().ok_or(RoomRefusal::NoSuchMember)
    }

    /// Whether the player had a seat at that table, and now has one at a later table.
    fn has_moved_on(&self, fleet: &str, from: GameCode) -> bool {
        self.entrant_named(fleet).is_ok_and(|(latest, entrant)| {
            latest.code != from
                && self.tables().any(|table| table.code == from && table.entrant(entrant.member).is_some())
        })
    }

    fn drop_player(&mut self, fleet: &str) -> Result<Option<OneOffAction>, RoomRefusal> {
        let (game, &Entrant { member: id, ref name, .. }) = self.entrant_named(fleet)?;
        if game.stage == GameStage::Playing {
            return Ok(Some(OneOffAction::Steer(vec![game.code], Steer::Drop(name.clone()))));
        }
        match self.member_mut(id) {
            // It would take the seat again at once.
            Ok(member) if member.is_bot() => self.remove(id)?,
            Ok(member) => member.ready = None,
            Err(_) => {}
        }
        self.unseat(&[id]);
        Ok(None)
    }
}

/// Printable, with single spaces. `None` if it has more characters than that, as a reader sees them.
pub(super) fn one_line(typed: &str, most: usize) -> Option<String> {
    let text = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    (text.len() <= most * BYTES_A_CHARACTER && text.graphemes(true).count() <= most).then(|| printable(&text))
}

/// What keeps the evening going, and nothing that the owner would have to undo.
fn is_for_a_stand_in(request: &Request) -> bool {
    use Request as R;
    matches!(
        request,
        R::Set(_)
            | R::AddBot(_)
            | R::Start(_)
            | R::Final(_)
            | R::Arrange(v1::Arrangements { title: None, auto: None, listed: None, .. })
            | R::Pause(_)
            | R::Skip(_)
            | R::Drop(_)
            | R::Approve(_)
            | R::Decline(_)
    )
}
