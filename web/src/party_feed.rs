//! A socket's feed from a node of a party.

use std::{collections::VecDeque, iter, sync::Arc};

use broadside_host::{LocalSeat, Party, PartyMode, SeatRole, SeatVisit};
use broadside_node::{Events, Node};
use broadside_proto::{
    GameKind,
    v1::{PlayerEvent, player_event::Event},
};
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    rooms::invitation,
    site::{SiteState, replay_path, seat_path},
    socket::{FeedItem, PageOrder, SocketFeed, go_to},
};

pub(crate) struct PartyFeed {
    site: SiteState,
    party: Arc<Party>,
    node: Node,
    events: Events,
    /// `None` for the big screen.
    visit: Option<SeatVisit>,
    untold: VecDeque<Value>,
    follows_rematch: bool,
}

impl PartyFeed {
    pub(crate) fn at_seat(site: SiteState, party: Arc<Party>, visit: SeatVisit) -> Self {
        Self::new(site, party, visit.node().clone(), Some(visit))
    }

    pub(crate) fn at_screen(site: SiteState, party: Arc<Party>, node: Node) -> Self {
        Self::new(site, party, node, None)
    }

    fn new(site: SiteState, party: Arc<Party>, node: Node, visit: Option<SeatVisit>) -> Self {
        let (mut events, follows_rematch) = (node.events(), visit.is_none());
        let story: Vec<_> = iter::from_fn(|| events.try_next()).collect();
        let mut feed = Self { site, party, node, events, visit, untold: VecDeque::new(), follows_rematch };
        let (page, story) = (json!({ "page": feed.page() }), story.iter().map(|told| feed.pass_on(told)));
        feed.untold = iter::once(page).chain(story).chain([json!({ "caughtUp": {} })]).collect();
        feed
    }

    fn pass_on(&self, told: &PlayerEvent) -> Value {
        if let (Some(Event::GameOver(_)), Some(visit)) = (&told.event, &self.visit) {
            visit.note_the_end_is_shown();
        }
        json!(told)
    }

    /// `None` if the page gets a running node by dialling again.
    async fn why_the_node_stopped(&self) -> Option<Failure> {
        let end = match &self.visit {
            Some(visit) => visit.end().await?,
            None if self.node.was_told_to_stop() => return None,
            None => self.node.stopped().await,
        };
        Some(end.map_or_else(|error| self.site.failure(error), |()| Failure::left()))
    }

    fn seat(&self) -> Option<&LocalSeat> {
        self.visit.as_ref().map(SeatVisit::seat)
    }

    fn is_host(&self) -> bool {
        self.party.mode() == PartyMode::Host && self.seat().is_some_and(|seat| seat.role() == SeatRole::User)
    }

    fn page(&self) -> Value {
        let seats = self.party.seats().into_iter();
        let bot_levels =
            seats.filter_map(|seat| Some((seat.name().to_string(), seat.role().bot_level()?.to_string())));
        let mut page = json!({ "role": "screen", "botLevels": bot_levels.collect::<Value>() });
        if let Some(invitation) = self.party.invitation() {
            page["invitation"] = invitation::describe(invitation);
        }
        let Some(seat) = self.seat() else { return page };
        page["role"] = match seat.role() {
            SeatRole::Guest => "guest",
            _ if self.is_host() => "host",
            _ => "player",
        }
        .into();
        page["replay"] = replay_path(seat.token()).into();
        page["local"] = self.party.mode().is_local().into();
        if let Some(home) = self.site.way_home(seat.role() == SeatRole::Guest) {
            page["home"] = home.into();
        }
        if !self.party.mode().is_local()
            && matches!(self.party.settings().game_kind(), GameKind::Battleship(_))
        {
            page["screen"] = format!("/screen/{}", self.party.game()).into();
        }
        if let Some(partner) = self.party.partner().filter(|_| seat.role() == SeatRole::User) {
            page["partner"] = seat_path(partner.token()).into();
        }
        page
    }
}

impl SocketFeed for PartyFeed {
    async fn next(&mut self) -> FeedItem {
        if let Some(message) = self.untold.pop_front() {
            return FeedItem::Message(message);
        }
        tokio::select! {
            biased;
            told = self.events.next() => match told {
                Some(told) => FeedItem::Message(self.pass_on(&told)),
                None => self.why_the_node_stopped().await.map_or(FeedItem::Redial, FeedItem::Stopped),
            },
            game = self.party.next_game(), if self.follows_rematch => {
                self.follows_rematch = false;
                FeedItem::Message(go_to(format!("/screen/{game}")))
            }
        }
    }

    async fn set_in_sight(&mut self, in_sight: bool) {
        if let Some(visit) = &mut self.visit {
            visit.set_in_sight(in_sight);
        }
    }

    async fn obey(&mut self, order: PageOrder) -> Result<Option<Value>, Failure> {
        let seat = self.seat().ok_or_else(Failure::only_watching)?;
        match order {
            PageOrder::Play(command) => Ok(self.node.command(command).await.map(|answer| json!(answer))),
            PageOrder::AddBot(level) if self.is_host() => {
                self.site.admit_costly_request()?;
                let level = level.parse().map_err(Failure::invalid)?;
                self.party.add_bot(level).await.map_err(|error| self.site.failure(error))?;
                Ok(None)
            }
            PageOrder::AddBot(_) => Err(Failure::only_the_host()),
            PageOrder::Rematch => {
                self.site.admit_costly_request()?;
                let next = self.site.home.rematch(&self.party, seat).await;
                Ok(Some(go_to(seat_path(next.map_err(|error| self.site.failure(error))?))))
            }
        }
    }
}
