//! One visit to a room: a page, a terminal or a program that is connected.

use std::{collections::VecDeque, fmt, future, num::NonZeroU32, sync::Arc};

use broadside_coordinator::{ClientAddress, Games, refusal_code};
use broadside_node::{Following, Node};
use broadside_proto::{
    GameCode,
    chain::{Hash, sha256},
    v1::{
        self, PlayerEvent, RoomEvent, RoomHello, RoomRequest, player_command::Command, room_event::Event,
        room_request::Request,
    },
};
use futures_util::future::join_all;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::{broadcast, oneshot};

use crate::{
    LinkSecret, OneOffAction, RoomRefusal, TokenHash,
    room_task::{RoomAnswer, RoomCommand, RoomHandle},
};

const fn per_second(rate: u32, burst: u32) -> Quota {
    Quota::per_second(NonZeroU32::new(rate).unwrap()).allow_burst(NonZeroU32::new(burst).unwrap())
}

/// A program may play a kept seat as fast as the rounds come.
const PLAYS: Quota = per_second(200, 400);
const REQUESTS: Quota = per_second(10, 40);

/// A member is online for as long as they have a visit.
pub struct Visit {
    room: RoomHandle,
    games: Games,
    token: Option<TokenHash>,
    from: ClientAddress,
    /// It derives from the token, so that a link which the member has put away stays good.
    link_secret: LinkSecret,
    /// `None` once the visit is over.
    dismissal: Option<oneshot::Receiver<RoomRefusal>>,
    reactions: broadcast::Receiver<v1::Reacted>,
    following: Option<Box<Following>>,
    /// The request that the disk failed on, with its id. It takes effect when the room is saved.
    held: Option<(u32, RoomAnswer<Option<OneOffAction>>)>,
    unsent: VecDeque<Event>,
    sent: AlreadySent,
    wants_changes: bool,
    rates: Box<[DefaultDirectRateLimiter; 2]>,
}

/// What this visit has been told already.
#[derive(Debug, Default)]
struct AlreadySent {
    you: Option<v1::You>,
    room: Option<Arc<v1::Room>>,
    chat_number: u32,
    cannot_save: bool,
}

impl Visit {
    pub(crate) async fn begin(
        room: RoomHandle,
        games: Games,
        hello: RoomHello,
        from: ClientAddress,
    ) -> Result<Self, RoomRefusal> {
        let token = TokenHash::of(&hello.token)?;
        let secret = sha256(&[b"broadside/1 own link", hello.token.as_bytes()]);
        let link_secret = *secret.first_chunk().expect("a hash is longer");
        let (dismiss, dismissal) = oneshot::channel();
        // Members and watchers need nothing saved, and a game may well go on.
        let only_watches = hello.name.is_empty() && hello.link_key.is_empty();
        let needs_disk = hello.open || !(only_watches || token.is_some_and(|token| room.knows(token)));
        if needs_disk {
            room.check_disk()?;
        }
        let wants_changes = hello.changes;
        let mut answer = room.send(|reply| RoomCommand::Enter(hello.into(), dismiss, reply)).await;
        match room.await_answer(&mut answer).await {
            Err(RoomRefusal::CannotSave) if !needs_disk => {}
            entered => entered?,
        }
        let mut visit = Self {
            reactions: room.reactions.subscribe(),
            room,
            games,
            token,
            from,
            held: None,
            link_secret,
            dismissal: Some(dismissal),
            following: None,
            unsent: VecDeque::new(),
            sent: AlreadySent::default(),
            wants_changes,
            rates: Box::new([PLAYS, REQUESTS].map(RateLimiter::direct)),
        };
        visit.look();
        Ok(visit)
    }

    /// The room as it is now.
    pub fn room(&self) -> v1::Room {
        shown_to(self.you().member, &self.room.shown())
    }

    /// The visitor's own place in it.
    pub fn you(&self) -> v1::You {
        let view = self.room.view.borrow();
        self.token.and_then(|token| Some(view.places.get(&token)?.you.clone())).unwrap_or_default()
    }

    /// The token of the visitor's kept seat in that game.
    fn kept_seat_in(&self, game: GameCode) -> Option<Hash> {
        let view = self.room.view.borrow();
        let own = view.places.get(&self.token?)?.kept_seats.iter().rfind(|(its_game, _)| *its_game == game);
        own.map(|&(_, token)| token)
    }

    /// The node of the kept seat that the visit follows.
    pub fn kept_seat(&self) -> Option<Node> {
        Some(self.following.as_ref()?.node().clone()).filter(|node| !node.is_spectator())
    }

    /// The next event, or `None` when the visit is over. Unless `turned_away` came last, it is the
    /// server that is stopping, and the visitor should come again. Cancel-safe.
    pub async fn next(&mut self) -> Option<RoomEvent> {
        loop {
            if let Some(event) = self.unsent.pop_front() {
                return Some(event.into());
            }
            // A visit is idle nearly all the time, and a site has thousands.
            self.unsent.shrink_to_fit();
            let dismissal = self.dismissal.as_mut()?;
            tokio::select! {
                biased;
                why = dismissal => {
                    self.dismissal = None;
                    return Some(Event::TurnedAway(why.ok()?.into()).into());
                }
                Ok(()) = self.room.view.changed() => self.look(),
                (id, done) = answer_to(&mut self.held) => {
                    // The moment for a reaction or a pause has passed.
                    let done = done.and_then(|action| action.map_or(Ok(None), |_| Err(RoomRefusal::CannotSave)));
                    self.reply(id, done);
                }
                event = Following::next_of(self.following.as_deref_mut()) => return Some(game_event(event).into()),
                reacted = self.reactions.recv() => self.unsent.extend(reacted.map(Event::Reacted)),
            }
        }
    }

    fn look(&mut self) {
        let view = self.room.view.borrow_and_update();
        let own = self.token.and_then(|token| view.places.get(&token));
        let you = own.map(|own| own.you.clone()).unwrap_or_default();
        let member = you.member;
        let hears_chat = you.member > 0 || !view.room.locked;
        // An own link has taken the seat to another token.
        self.following.take_if(|following| {
            let has_seat = |game| own.is_some_and(|own| own.kept_seats.iter().any(|seat| seat.0 == game));
            let node = following.node();
            (you.displaced || you.member == 0) && !node.is_spectator() && !has_seat(node.game())
        });
        if self.sent.you.as_ref() != Some(&you) {
            let games = you.tickets.iter().filter_map(|ticket| ticket.game.parse().ok());
            games.for_each(|game| self.games.note_ticket(self.from, game));
            self.unsent.push_back(Event::You(self.sent.you.insert(you).clone()));
        }
        self.unsent.extend(match self.sent.room.replace(view.room.clone()) {
            Some(before) if Arc::ptr_eq(&before, &view.room) => None,
            Some(before) if self.wants_changes => {
                Some(Event::RoomChange(before.change_to(&view.room, member).into()))
            }
            _ => Some(Event::Room(shown_to(member, &view.room).into())),
        });
        for line in view.chat.iter().filter_map(|line| line.event.as_ref()) {
            if let Event::Said(v1::Said { number, .. }) | Event::RoomNotice(v1::RoomNotice { number, .. }) =
                *line
                && number > self.sent.chat_number
            {
                self.sent.chat_number = number;
                let is_heard = match line {
                    // A release without seasons asks for no changes, and fails on a kind that it does not know.
                    Event::RoomNotice(notice) => {
                        self.wants_changes || notice.kind() != v1::RoomNoticeKind::NewSeason
                    }
                    _ => hears_chat,
                };
                self.unsent.extend(is_heard.then(|| line.clone()));
            }
        }
        if !std::mem::replace(&mut self.sent.cannot_save, view.cannot_save) && view.cannot_save {
            self.unsent.push_back(Event::Refused(RoomRefusal::CannotSave.into()));
        }
    }

    /// Carries out a request. Any answer comes from `next`.
    pub async fn request(&mut self, request: RoomRequest) {
        use Request as R;
        let id = match request.request {
            Some(R::Hello(_) | R::Ping(_) | R::Follow(_) | R::Play(_) | R::OwnLink(_)) => 0,
            _ => request.id,
        };
        let was_held = self.held.is_some();
        let reply = self.answer(request).await;
        if was_held || self.held.is_none() {
            self.reply(id, reply);
        }
    }

    fn reply(&mut self, id: u32, reply: Result<Option<Event>, RoomRefusal>) {
        let reply = reply.unwrap_or_else(|refusal| Some(Event::Refused(refusal.into())));
        if id == 0 {
            return self.unsent.extend(reply);
        }
        // What it has changed is told first.
        self.look();
        let refused = if let Some(Event::Refused(refused)) = reply { Some(refused) } else { None };
        self.unsent.push_back(Event::Answer(v1::Answer { id, refused }));
    }

    /// Answers a request that could not even be read.
    pub fn refuse(&mut self, refusal: RoomRefusal) {
        self.unsent.push_back(Event::Refused(refusal.into()));
    }

    async fn answer(&mut self, request: RoomRequest) -> Result<Option<Event>, RoomRefusal> {
        let [plays, requests] = &*self.rates;
        let rate = match request.request {
            Some(Request::Play(_)) => plays,
            _ => requests,
        };
        rate.check().map_err(|_| RoomRefusal::TooFast)?;
        let RoomRequest { request, id, game } = request;
        match request.ok_or_else(RoomRefusal::nothing_asked)? {
            Request::Hello(_) => Err(RoomRefusal::bad_request("a visit has only one hello")),
            Request::Ping(_) => Ok(Some(Event::Pong(true))),
            Request::Follow(game) => {
                self.follow(game.parse().map_err(RoomRefusal::bad_request)?).await.map(Some)
            }
            Request::Play(play) => {
                let command = play.command.ok_or_else(RoomRefusal::nothing_asked)?;
                let has_seat = self.kept_seat().is_some() || matches!(command, Command::Present(_));
                let following =
                    self.following.as_mut().filter(|_| has_seat).ok_or(RoomRefusal::NoKeptSeat)?;
                self.unsent.extend(following.play(command).await.into_iter().map(game_event));
                Ok(None)
            }
            Request::OwnLink(_) => {
                let key =
                    self.room.ask(|reply| RoomCommand::OwnLink(self.token, self.link_secret, reply)).await?;
                Ok(Some(Event::OwnLink(v1::OwnLink { key })))
            }
            request => {
                let request = RoomRequest { request: Some(request), id, game };
                self.room.check_disk()?;
                let mut answer =
                    self.room.send(|reply| RoomCommand::Request(self.token, request.into(), reply)).await;
                let action = self.room.await_answer(&mut answer).await;
                if matches!(action, Err(RoomRefusal::CannotSave)) && !answer.is_terminated() {
                    self.held.get_or_insert((id, answer));
                }
                Ok(self.perform(action?).await)
            }
        }
    }

    async fn perform(&self, action: Option<OneOffAction>) -> Option<Event> {
        match action? {
            OneOffAction::React(reacted) => self.room.reactions.send(reacted).ok().and(None),
            OneOffAction::Steer(games, steer) => {
                let done =
                    join_all(games.into_iter().map(|game| self.games.steer(game, steer.clone()))).await;
                // One table may just have ended.
                let status = done.into_iter().map(Result::err).collect::<Option<Vec<_>>>()?.pop()?;
                let (reason, code) =
                    (status.message().to_owned(), refusal_code(&status).unwrap_or_default().to_owned());
                Some(Event::Refused(v1::Refused { reason, code, ..Default::default() }))
            }
        }
    }

    async fn follow(&mut self, game: GameCode) -> Result<Event, RoomRefusal> {
        let (you, nodes) = (self.you(), &self.room.nodes);
        let has_ticket = you.tickets.iter().any(|ticket| ticket.game == game.as_str());
        let kept = match self.kept_seat_in(game) {
            Some(seat) if has_ticket => Some(nodes.await_kept_seat(seat).await?),
            seat if self.room.has_game(game) => seat.and_then(|seat| nodes.kept_seat(seat)),
            _ => return Err(RoomRefusal::NoSuchRoomGame { game: game.to_string() }),
        };
        let (following, story) = Following::begin(match kept {
            Some(node) => node,
            None => nodes.spectator(game).await?,
        });
        self.following = Some(following.into());
        Ok(Event::Story(story))
    }
}

impl fmt::Debug for Visit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visit").field("you", &self.sent.you).finish_non_exhaustive()
    }
}

fn shown_to(member: u32, room: &v1::Room) -> v1::Room {
    v1::Room { playing: room.table_for(member).cloned(), ..room.clone() }
}

fn game_event(event: PlayerEvent) -> Event {
    Event::GameEvent(event.into())
}

async fn answer_to<T>(held: &mut Option<(u32, RoomAnswer<T>)>) -> (u32, Result<T, RoomRefusal>) {
    let Some((id, answer)) = held else { return future::pending().await };
    let answered = (*id, answer.await.unwrap_or(Err(RoomRefusal::RoomUnavailable)));
    *held = None;
    answered
}
