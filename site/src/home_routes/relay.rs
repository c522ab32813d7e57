//! The page's visit to one of the user's places. It goes on to the room under the member's token, which the page
//! never has. Only the member's seats are answered here, where their nodes are, so that to the page they are kept seats.

use std::{sync::Arc, time::Duration};

use async_stream::try_stream;
use axum::{
    extract::{State, WebSocketUpgrade},
    response::Response,
};
use broadside_node::{
    ErrorKind, Following, Node, NodeError,
    member::{MemberNews, Membership},
};
use broadside_proto::{
    GameCode,
    v1::{PlayerCommand, RoomEvent, RoomRequest, room_event::Event, room_request::Request},
};
use futures_util::{Stream, StreamExt};
use tokio::time::timeout;

use super::bare_visit;
use crate::{
    Entered, Home, TakenPlace,
    room_routes::socket::{self, Requests},
};

/// For a place to be taken, or a node to sit down. The page then asks again.
const PATIENCE: Duration = Duration::from_secs(10);

/// Keeps the place taken for a while after its page has gone.
struct PageOpen(Arc<TakenPlace>);

pub(super) async fn upgrade(State(home): State<Arc<Home>>, upgrade: WebSocketUpgrade) -> Response {
    socket::serve(upgrade, false, |requests| {
        visit(home, requests).filter_map(async |told| match told {
            Ok(event) => Some(RoomEvent::from(event)),
            // The page dials again.
            Err(error) if error.kind() == ErrorKind::Unreachable => None,
            Err(error) => Some(Event::TurnedAway(error.into()).into()),
        })
    })
}

fn visit(home: Arc<Home>, mut requests: Requests) -> impl Stream<Item = Result<Event, NodeError>> {
    try_stream! {
        let Some(Ok(RoomRequest { request: Some(Request::Hello(hello)), .. })) = requests.next().await else { return };
        let code = hello.room.parse().map_err(|error| NodeError::new(ErrorKind::Invalid, error))?;
        let Ok(taken) = timeout(PATIENCE, home.shown(code)).await else { return };
        let page = PageOpen(taken?);
        let events = match &page.0.entered {
            Entered::Room(_, Some(partner)) if hello.name == partner.you().name => relay(partner, requests).boxed(),
            Entered::Room(member, _) => relay(member, requests).boxed(),
            Entered::Bare(seat) => bare_visit::converse(code, seat, requests).boxed(),
        };
        for await event in events {
            yield event?;
        }
    }
}

fn relay(member: &Membership, mut requests: Requests) -> impl Stream<Item = Result<Event, NodeError>> {
    try_stream! {
        let (mut link, mut news, mut following) = (member.visit().await?, member.news(), None::<Following>);
        while news.try_next().is_some() {}
        // The games in which the room has given this computer a seat.
        let mut own_games = Vec::new();
        loop {
            let told = tokio::select! {
                biased;
                event = Following::next_of(following.as_mut()) => Ok(vec![Event::GameEvent(event.into())]),
                event = link.receive() => event.map(|event| match event {
                    // They are of a game that the page followed before.
                    Event::GameEvent(_) | Event::Story(_) if following.is_some() => Vec::new(),
                    event => vec![for_the_page(event, member, &mut own_games)],
                }),
                news = news.next() => match news {
                    // The page dials again, and is then shown no such seat.
                    Ok(Some(MemberNews::SeatFailed(_))) if is_any_elsewhere(member, &own_games) => return,
                    Ok(Some(MemberNews::SeatFailed(error))) => Ok(vec![Event::Refused(error.into())]),
                    Ok(Some(MemberNews::Seat(node))) if is_replaced(following.as_ref(), &node) => return,
                    Ok(Some(_)) => continue,
                    Ok(None) => Err(NodeError::new(ErrorKind::Removed, "you have left the room").with_code("leftRoom")),
                    Err(error) => Err(error),
                },
                Some(request) = requests.next() => Ok(match (request, &mut following) {
                    (Err(unreadable), _) => vec![Event::Refused(unreadable.into())],
                    (Ok(RoomRequest { request: Some(Request::Play(play)), .. }), Some(following)) => {
                        play_at(following, play).await
                    }
                    (Ok(request), _) => {
                        let Some(Request::Follow(game)) = &request.request else { link.send(request); continue };
                        following = None;
                        let Ok(own) = timeout(PATIENCE, own_node(member, game, &own_games)).await else { return };
                        let Some(node) = own else { link.send(request); continue };
                        let (begun, story) = Following::begin(node);
                        following = Some(begun);
                        vec![Event::Story(story)]
                    }
                }),
            };
            for event in told? {
                yield event;
            }
        }
    }
}

pub(super) async fn play_at(following: &mut Following, play: PlayerCommand) -> Vec<Event> {
    let Some(command) = play.command else { return Vec::new() };
    following.play(command).await.into_iter().map(|event| Event::GameEvent(event.into())).collect()
}

/// A seat's token stays on this side.
fn for_the_page(mut event: Event, member: &Membership, own_games: &mut Vec<String>) -> Event {
    match &mut event {
        Event::You(you) => {
            own_games.clear();
            you.tickets.retain(|ticket| !member.is_seated_elsewhere(&ticket.game));
            for ticket in you.tickets.iter_mut().filter(|ticket| !ticket.token.is_empty()) {
                (ticket.token, ticket.kept) = (String::new(), true);
                own_games.push(ticket.game.clone());
            }
        }
        Event::Room(room) if room.link.is_empty() => room.link = member.room().link,
        _ => {}
    }
    event
}

fn is_any_elsewhere(member: &Membership, games: &[String]) -> bool {
    games.iter().any(|game| member.is_seated_elsewhere(game))
}

async fn own_node(member: &Membership, game: &String, own_games: &[String]) -> Option<Node> {
    let code: GameCode = game.parse().ok()?;
    if own_games.contains(game) { member.await_seat_in(code).await } else { member.seat_in(code) }
}

/// The page then dials again, and gets the seat's new node.
fn is_replaced(following: Option<&Following>, new: &Node) -> bool {
    following
        .map(Following::node)
        .is_some_and(|old| old.game() == new.game() && old.has_stopped() && !new.has_stopped())
}

impl Drop for PageOpen {
    fn drop(&mut self) {
        self.0.clone().linger();
    }
}
