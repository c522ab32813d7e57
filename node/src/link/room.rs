//! One visit to a room: over a WebSocket at a site, and over gRPC at a host.

use std::{path::Path, pin::Pin, time::Duration};

use broadside_proto::v1::{Room, RoomEvent, RoomRequest, room_event::Event, room_request::Request};
use tokio::{
    sync::mpsc,
    time::{Instant, Sleep, sleep},
};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Streaming};

use super::{
    address::Address,
    dialler::Dialler,
    site,
    tcp::{self, DIAL_TIMEOUT},
};
use crate::NodeError;

/// As on a game's link, silence is counted in ticks, so that a suspended computer takes no harm.
const TICK: Duration = Duration::from_millis(2500);
const QUIET_TICKS: u32 = 2;
const DEAD_TICKS: u32 = 5;
const UNSENT_REQUESTS: usize = 64;

/// The stream of one visit. It does not dial again.
#[derive(Debug)]
pub struct RoomLink {
    carrier: RoomCarrier,
    tick: Pin<Box<Sleep>>,
    silent_ticks: u32,
    /// What the next change applies to.
    room: Box<Room>,
}

#[derive(Debug)]
enum RoomCarrier {
    Grpc { requests: mpsc::Sender<RoomRequest>, events: Box<Streaming<RoomEvent>> },
    WebSocket(Box<site::WebSocket>),
}

impl RoomLink {
    /// One attempt, which sends nothing yet. `data` holds the pinned certificates.
    pub async fn dial(address: &Address, data: Option<&Path>) -> Result<Self, NodeError> {
        let carrier = match address.site_path {
            Some(_) => open_websocket(address).await?,
            None => open_call(address, data).await?,
        };
        Ok(Self { carrier, tick: Box::pin(sleep(TICK)), silent_ticks: 0, room: Box::default() })
    }

    /// A link that takes no more requests is about to fail, and `receive` says so.
    pub fn send(&mut self, request: impl Into<RoomRequest>) {
        let request = request.into();
        match &mut self.carrier {
            RoomCarrier::Grpc { requests, .. } => _ = requests.try_send(request),
            RoomCarrier::WebSocket(socket) => _ = site::send(socket, &request),
        }
    }

    /// The next event of a kind that is known here. A change comes as the whole room. Cancel-safe.
    pub async fn receive(&mut self) -> Result<Event, NodeError> {
        loop {
            tokio::select! {
                biased;
                received = self.carrier.receive() => {
                    self.silent_ticks = 0;
                    if let Some(event) = received?.event {
                        return Ok(self.made_whole(event));
                    }
                }
                () = &mut self.tick => {
                    self.tick.as_mut().reset(Instant::now() + TICK);
                    self.silent_ticks += 1;
                    match self.silent_ticks {
                        QUIET_TICKS => self.send(Request::Ping(true)),
                        DEAD_TICKS.. => return Err(NodeError::broken_link("it has fallen silent")),
                        _ => {}
                    }
                }
            }
        }
    }

    fn made_whole(&mut self, event: Event) -> Event {
        match event {
            Event::Room(room) => self.room = room,
            Event::RoomChange(change) => self.room.apply(*change),
            event => return event,
        }
        Event::Room(self.room.clone())
    }
}

impl RoomCarrier {
    async fn receive(&mut self) -> Result<RoomEvent, NodeError> {
        match self {
            Self::WebSocket(socket) => site::receive(socket).await,
            Self::Grpc { events, .. } => {
                events.message().await?.ok_or_else(|| NodeError::broken_link("the room has ended the visit"))
            }
        }
    }
}

/// Protobuf's binary form lets this release pass over whatever a later server adds.
async fn open_websocket(site: &Address) -> Result<RoomCarrier, NodeError> {
    Ok(RoomCarrier::WebSocket(site::open_websocket(site, "rooms?binary=true").await?.into()))
}

async fn open_call(address: &Address, data: Option<&Path>) -> Result<RoomCarrier, NodeError> {
    let mut client = Dialler::new(address.clone(), data)?.open_channel().await?.rooms();
    let (requests, outgoing) = mpsc::channel(UNSENT_REQUESTS);
    let call = async {
        client.enter(ReceiverStream::new(outgoing)).await.map_err(|status| match status.code() {
            Code::Unimplemented => address.unreachable("it has no rooms"),
            _ => status.into(),
        })
    };
    let events = tcp::within(DIAL_TIMEOUT, address, call).await?.into_inner().into();
    Ok(RoomCarrier::Grpc { requests, events })
}
