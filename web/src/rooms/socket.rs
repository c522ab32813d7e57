//! A visit to a room over a WebSocket: one `RoomRequest` or `RoomEvent` a message, as JSON or as protobuf.

use std::{
    future::ready,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    task::Poll,
    time::Duration,
};

use axum::{
    extract::{
        Query, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use broadside_coordinator::{ClientAddress, Overflow};
use broadside_proto::v1::RoomRequest;
use broadside_rooms::{RoomRefusal, Rooms};
use futures_util::{SinkExt, StreamExt, stream};
use prost::Message as _;
use serde::Deserialize;
use tokio::{
    sync::Notify,
    time::{MissedTickBehavior, interval, timeout},
};

use super::{RequestAddress, RoomSite};

/// Room for the longest line of chat, however it is escaped.
const MESSAGE_BYTES: usize = 16 * 1024;
/// Most requests are a few words, and a site has thousands of visits.
const READ_BUFFER_BYTES: usize = 256;
/// A visitor is pinged after two of these in silence, and is gone after four.
const SILENCE: Duration = Duration::from_secs(4);
const SEND_TIMEOUT: Duration = Duration::from_secs(30);

/// A node asks for protobuf's binary form, in which it can pass over the fields that it does not know.
#[derive(Deserialize)]
pub(super) struct Encoding {
    #[serde(default)]
    binary: bool,
}

pub(super) async fn upgrade(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Query(Encoding { binary }): Query<Encoding>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let place = site.server.entrance.admit(from);
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0).on_upgrade(async move |socket| {
        converse(socket, &site.server.rooms, from, place.overflow(), binary).await;
    })
}

async fn converse(
    socket: WebSocket,
    rooms: &Rooms,
    from: ClientAddress,
    overflow: Option<Arc<Overflow>>,
    is_binary: bool,
) {
    let (mut sink, received) = socket.split();
    let (silences, closed) = (AtomicU32::new(0), Notify::new());
    let requests = received
        .take_while(|message| ready(message.is_ok()))
        .inspect(|_| silences.store(0, Relaxed))
        .filter_map(|message| ready(message.ok().and_then(|message| read(message, is_binary))))
        .chain(stream::poll_fn(|_| {
            closed.notify_one();
            Poll::Ready(None)
        }));
    let mut events = pin!(rooms.converse(requests, from, overflow));
    let mut ticks = interval(SILENCE);
    // A server that was suspended must not take everybody for gone.
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let message = tokio::select! {
            biased;
            event = events.next() => match event {
                Some(event) if is_binary => Message::binary(event.encode_to_vec()),
                Some(event) => Message::text(serde_json::to_string(&event).expect("an event is plain data")),
                None => Message::Close(None),
            },
            () = closed.notified() => return,
            _ = ticks.tick() => match silences.fetch_add(1, Relaxed) + 1 {
                2 => Message::Ping(Default::default()),
                4.. => return,
                _ => continue,
            },
        };
        let is_last = matches!(message, Message::Close(_));
        if !matches!(timeout(SEND_TIMEOUT, sink.send(message)).await, Ok(Ok(()))) || is_last {
            return;
        }
    }
}

fn read(message: Message, is_binary: bool) -> Option<Result<RoomRequest, RoomRefusal>> {
    let cause = match message {
        Message::Text(text) => match serde_json::from_str(&text) {
            Ok(request) => return Some(Ok(request)),
            Err(error) => {
                format!("that is not a request: {}", broadside_proto::printable(&error.to_string()))
            }
        },
        Message::Binary(bytes) if is_binary => match RoomRequest::decode(bytes) {
            Ok(request) => return Some(Ok(request)),
            Err(error) => format!("that is not a request: {error}"),
        },
        Message::Binary(_) => "a request is JSON text".to_owned(),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return None,
    };
    Some(Err(RoomRefusal::BadRequest { cause }))
}
