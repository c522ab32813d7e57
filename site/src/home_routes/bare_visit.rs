//! The page's visit to a bare seat. It is shown as a kept seat in a private room, whose owner is whoever steers.

use async_stream::try_stream;
use broadside_node::{ErrorKind, Following, Node, NodeError};
use broadside_proto::{
    GameCode,
    v1::{
        self, Phase, RoomRequest, player_command::Command, player_event, room_event::Event,
        room_request::Request,
    },
};
use futures_util::{Stream, StreamExt};

use super::relay::play_at;
use crate::{BareSeat, room_routes::socket::Requests};

/// What the room is made of.
struct SeatOutline {
    node: Node,
    events: broadside_node::Events,
    name: String,
    phase: Phase,
    steers: bool,
}

pub(super) fn converse(
    code: GameCode,
    seat: &BareSeat,
    mut requests: Requests,
) -> impl Stream<Item = Result<Event, NodeError>> {
    try_stream! {
        let (mut nodes, mut following, mut shown) = (seat.nodes(), None::<Following>, Vec::new());
        let mut outline = SeatOutline::of(seat.node());
        loop {
            let room = outline.as_room(code);
            if !outline.name.is_empty() && std::mem::replace(&mut shown, room.clone()) != room {
                for event in room {
                    yield event;
                }
            }
            let told = tokio::select! {
                biased;
                event = Following::next_of(following.as_mut()) => Ok(vec![Event::GameEvent(event.into())]),
                Ok(()) = nodes.changed() => {
                    outline = SeatOutline::of(seat.node());
                    continue;
                }
                heard = outline.hear() => heard.map(|()| Vec::new()),
                Some(Ok(request)) = requests.next() => Ok(answer(request, seat, outline.phase, &mut following).await),
            };
            for event in told? {
                yield event;
            }
        }
    }
}

async fn answer(
    request: RoomRequest,
    seat: &BareSeat,
    phase: Phase,
    following: &mut Option<Following>,
) -> Vec<Event> {
    let command = match request.request {
        Some(Request::Ping(_)) => return vec![Event::Pong(true)],
        Some(Request::Follow(_)) => {
            let (begun, story) = Following::begin(seat.node());
            *following = Some(begun);
            return vec![Event::Story(story)];
        }
        Some(Request::Play(play)) if let Some(following) = following => {
            return play_at(following, play).await;
        }
        Some(Request::Ready(true)) => {
            let refused = seat.rematch().await.err().map(Into::into);
            return vec![Event::Answer(v1::Answer { id: request.id, refused })];
        }
        Some(Request::Ready(false)) if phase == Phase::Lobby => Command::Resign(true),
        Some(Request::Drop(fleet)) if phase == Phase::Lobby => Command::Free(fleet),
        Some(Request::Drop(fleet)) => Command::Drop(fleet),
        Some(Request::Skip(fleet)) => Command::Skip(fleet),
        Some(Request::Pause(paused)) => Command::Pause(paused),
        _ => return vec![Event::Answer(v1::Answer { id: request.id, refused: None })],
    };
    let refused = match seat.node().command(command).await.and_then(|answer| answer.event) {
        Some(player_event::Event::Refused(refused)) => Some(refused),
        _ => None,
    };
    vec![Event::Answer(v1::Answer { id: request.id, refused })]
}

impl SeatOutline {
    fn of(node: Node) -> Self {
        Self { events: node.events(), node, name: String::new(), phase: Phase::Lobby, steers: false }
    }

    /// The next event, or why there will be none. Cancel-safe.
    async fn hear(&mut self) -> Result<(), NodeError> {
        match self.events.next().await.map(|told| told.event) {
            Some(Some(player_event::Event::Joined(joined))) => self.name = joined.fleet,
            Some(Some(player_event::Event::Table(table))) => {
                (self.phase, self.steers) = (table.phase(), table.steering == self.name);
            }
            Some(_) => {}
            None => {
                self.node.stopped().await?;
                return Err(
                    NodeError::new(ErrorKind::Removed, "you have left the game").with_code("seatLeft")
                );
            }
        }
        Ok(())
    }

    fn as_room(&self, code: GameCode) -> Vec<Event> {
        let (game, settings, name) =
            (self.node.game().to_string(), Some(self.node.settings()), self.name.clone());
        let ticket = v1::SeatTicket {
            game: game.clone(),
            settings,
            name: name.clone(),
            kept: true,
            ..Default::default()
        };
        let members = vec![v1::RoomMember { id: 1, name: name.clone(), ..Default::default() }];
        let mut room =
            v1::Room { code: code.to_string(), private: true, members, next: settings, ..Default::default() };
        match self.node.game_over() {
            Some(end) => room.finished.push(v1::FinishedGame {
                game,
                number: 1,
                settings,
                standings: end.standings,
                ..Default::default()
            }),
            None => {
                room.playing =
                    Some(v1::RoomGame { game, settings, phase: self.phase.into(), ..Default::default() })
            }
        }
        room.tables.extend(room.playing.clone());
        let you =
            v1::You { member: 1, name, owner: self.steers, tickets: vec![ticket], ..Default::default() };
        vec![Event::You(you), Event::Room(room.into())]
    }
}
