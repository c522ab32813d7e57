//! A socket's feed from a hosted room, for a script that knows no rooms. It shows one game: a
//! member's latest, or the one that a big screen has named.

use std::{collections::VecDeque, sync::Arc};

use broadside_host::{Hosting, PageToken, join_path, latest_game, lists_game, open_game};
use broadside_proto::{
    FleetName,
    v1::{
        self, Phase, PlayerCommand, PlayerEvent, player_command::Command, player_event, room_event::Event,
        room_request::Request,
    },
};
use broadside_rooms::Visit;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    rooms::invitation,
    site::{RoomSeat, SiteState, replay_path, seat_path},
    socket::{FeedItem, PageOrder, SocketFeed, go_to},
};

/// With these a room says that it cannot show a game just now.
const NOT_SHOWN: [&str; 2] = ["roomUnavailable", "noSuchRoomGame"];

pub(crate) struct RoomFeed {
    site: SiteState,
    hosting: Arc<Hosting>,
    visit: Visit,
    /// `None` for the big screen.
    token: Option<PageToken>,
    /// `None` until there is one to show.
    game: Option<String>,
    /// By the node's word, which may be ahead of the room's.
    has_started: bool,
    has_ended: bool,
    follows_rematch: bool,
    in_sight: bool,
    untold: VecDeque<Value>,
}

impl RoomFeed {
    pub(crate) async fn at_seat(site: SiteState, seat: RoomSeat) -> Result<Self, Failure> {
        let is_guest = seat.is_guest();
        let mut feed = Self::new(site, seat.hosting, seat.room.as_str(), Some(seat.token)).await?;
        let mut page = feed.page();
        page["role"] = if feed.visit.you().owner { "host" } else { "guest" }.into();
        page["replay"] = replay_path(seat.token).into();
        page["local"] = false.into();
        page["screen"] = format!("/screen/{}", feed.latest_game().unwrap_or(seat.room.to_string())).into();
        if let Some(home) = feed.site.way_home(is_guest) {
            page["home"] = home.into();
        }
        feed.untold.push_back(json!({ "page": page }));
        feed.follow(feed.latest_game()).await;
        Ok(feed)
    }

    pub(crate) async fn at_screen(
        site: SiteState,
        hosting: Arc<Hosting>,
        room: &str,
        game: String,
    ) -> Result<Self, Failure> {
        let mut feed = Self::new(site, hosting, room, None).await?;
        feed.untold.push_back(json!({ "page": feed.page() }));
        feed.follow(Some(game).filter(|game| lists_game(&feed.visit.room(), game))).await;
        Ok(feed)
    }

    async fn new(
        site: SiteState,
        hosting: Arc<Hosting>,
        room: &str,
        token: Option<PageToken>,
    ) -> Result<Self, Failure> {
        let visit = hosting.visit(room, token).await.map_err(|error| site.failure(error))?;
        let (untold, follows_rematch) = (VecDeque::new(), token.is_none());
        Ok(Self {
            site,
            hosting,
            visit,
            token,
            game: None,
            has_started: false,
            has_ended: false,
            follows_rematch,
            in_sight: true,
            untold,
        })
    }

    fn page(&self) -> Value {
        let room = self.visit.room();
        let code = room.code.parse().expect("a room has a code");
        let bots = room.members.iter().filter(|member| !member.level.is_empty());
        json!({
            "role": "screen",
            "botLevels": bots.map(|bot| (bot.name.clone(), bot.level.clone())).collect::<Value>(),
            "invitation": invitation::describe(&self.hosting.invitation(open_game(&room).unwrap_or(code), &join_path(code))),
        })
    }

    fn latest_game(&self) -> Option<String> {
        let you = self.visit.you();
        let ticket = you.tickets.last().map(|ticket| ticket.game.clone());
        let room = self.visit.room();
        // A seat that is being freed is still listed.
        let room = v1::Room { playing: room.playing.filter(|_| self.token.is_none()), ..room };
        ticket.or_else(|| latest_game(&room, self.token.map(|_| you.name.as_str())))
    }

    async fn ask(&mut self, request: Request) {
        self.visit.request(request.into()).await;
    }

    async fn follow(&mut self, game: Option<String>) {
        if let Some(game) = game {
            self.ask(Request::Follow(game.clone())).await;
            (self.game, self.in_sight) = (Some(game), true);
        }
    }

    fn pass_on(&mut self, told: PlayerEvent) {
        self.has_started |=
            matches!(told.event, Some(player_event::Event::Started(_) | player_event::Event::Rolled(_)));
        self.has_ended |= matches!(told.event, Some(player_event::Event::GameOver(_)));
        self.untold.push_back(json!(told));
    }

    /// What the page must be told when the room has moved on from its game.
    fn after_a_change(&mut self) -> Option<FeedItem> {
        let (game, you, room) = (self.game.as_ref()?, self.visit.you(), self.visit.room());
        let playing = room.playing.as_ref();
        if self.token.is_none() {
            let next = playing.filter(|next| next.game != *game && self.follows_rematch)?;
            // The end of a game that was played is shown first.
            self.follows_rematch = lists_game(&room, game) && !self.has_ended;
            return (!self.follows_rematch)
                .then(|| FeedItem::Message(go_to(format!("/screen/{}", next.game))));
        }
        let is_in_lobby = playing.is_some_and(|now| now.game == *game && now.phase() == Phase::Lobby);
        match (you.tickets.last(), lists_game(&room, game)) {
            _ if self.has_ended || you.tickets.iter().any(|ticket| ticket.game == *game) => None,
            (_, true) if is_in_lobby => Some(FeedItem::Stopped(Failure::left())),
            (_, true) => None,
            (Some(_), false) => Some(FeedItem::Redial),
            (None, false) if you.member == 0 => Some(FeedItem::Stopped(Failure::left())),
            (None, false) => Some(FeedItem::Stopped(Failure::cancelled())),
        }
    }

    /// A seat that is given up in the lobby takes its member along, so that the name is free again.
    fn request_for(&self, command: Command) -> Request {
        let (you, room) = (self.visit.you(), self.visit.room());
        let lobby = room.playing.filter(|game| !self.has_started && Some(&game.game) == self.game.as_ref());
        let seat_of = |typed: &str| {
            let name = typed.parse::<FleetName>().ok()?;
            lobby.as_ref()?.seats.iter().find(|seat| seat.fleet.parse().ok().as_ref() == Some(&name))
        };
        match &command {
            Command::Resign(true) if lobby.is_some() && !you.owner => Request::Leave(true),
            Command::Free(fleet) if let Some(seat) = seat_of(fleet) => Request::Remove(seat.member),
            _ => Request::Play(PlayerCommand { command: Some(command) }),
        }
    }
}

impl SocketFeed for RoomFeed {
    async fn next(&mut self) -> FeedItem {
        loop {
            if let Some(message) = self.untold.pop_front() {
                return FeedItem::Message(message);
            }
            if let Some(item) = self.after_a_change() {
                return item;
            }
            if self.game.is_none() {
                self.follow(self.latest_game()).await;
            }
            match self.visit.next().await.and_then(|told| told.event) {
                None => return FeedItem::Redial,
                Some(Event::Story(story)) => {
                    story.events.into_iter().for_each(|told| self.pass_on(told));
                    self.untold.push_back(json!({ "caughtUp": {} }));
                }
                Some(Event::GameEvent(told)) => self.pass_on(*told),
                Some(Event::Refused(refused)) if NOT_SHOWN.contains(&&*refused.code) => {
                    return FeedItem::Redial;
                }
                Some(Event::Refused(refused)) => self.pass_on(player_event::Event::Refused(refused).into()),
                Some(Event::TurnedAway(_)) => return FeedItem::Stopped(Failure::left()),
                Some(_) => {}
            }
        }
    }

    async fn set_in_sight(&mut self, in_sight: bool) {
        if self.in_sight != in_sight && self.visit.kept_seat().is_some() {
            self.in_sight = in_sight;
            self.ask(Request::Play(PlayerCommand { command: Some(Command::Present(in_sight)) })).await;
        }
    }

    async fn obey(&mut self, order: PageOrder) -> Result<Option<Value>, Failure> {
        let token = self.token.ok_or_else(Failure::only_watching)?;
        match order {
            PageOrder::Play(command) => self.ask(self.request_for(command)).await,
            PageOrder::AddBot(level) if self.visit.you().owner => self.ask(Request::AddBot(level)).await,
            PageOrder::AddBot(_) => return Err(Failure::only_the_host()),
            PageOrder::Rematch => {
                self.site.admit_costly_request()?;
                let last = self.game.clone().filter(|_| self.has_ended).ok_or_else(Failure::not_over)?;
                let asked = self.hosting.play_again(&self.visit.room().code, token, &last).await;
                asked.map_err(|error| self.site.failure(error))?;
                let next = open_game(&self.visit.room());
                if let Some(node) = self.visit.kept_seat().filter(|node| node.rematch_code() == next) {
                    node.offer_rematch().await;
                }
                // A socket that is forgotten after this must not count among the member's tabs.
                if let Ok(onlooker) = self.hosting.visit(&self.visit.room().code, None).await {
                    self.visit = onlooker;
                }
                return Ok(Some(go_to(seat_path(token))));
            }
        }
        Ok(None)
    }
}
