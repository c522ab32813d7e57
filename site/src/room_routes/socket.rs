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
use broadside_proto::v1::{RoomEvent, RoomRequest};
use broadside_rooms::RoomRefusal;
use futures_util::{
    SinkExt, Stream, StreamExt,
    stream::{self, BoxStream},
};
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

/// Each request, or why it could not be read.
pub(crate) type Requests = BoxStream<'static, Result<RoomRequest, RoomRefusal>>;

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
    serve(upgrade, binary, move |requests| {
        // The place is held for as long as the visit lasts.
        site.server.rooms.converse(requests, from, place.overflow()).inspect(move |_| _ = &place)
    })
}

/// Carries the requests of a WebSocket to a visit, and its events back.
pub(crate) fn serve<Events: Stream<Item = RoomEvent> + Send + 'static>(
    upgrade: WebSocketUpgrade,
    is_binary: bool,
    visit: impl FnOnce(Requests) -> Events + Send + 'static,
) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    upgrade.on_upgrade(move |socket| converse(socket, is_binary, visit))
}

async fn converse<Events: Stream<Item = RoomEvent>>(
    socket: WebSocket,
    is_binary: bool,
    visit: impl FnOnce(Requests) -> Events,
) {
    let (mut sink, received) = socket.split();
    let (silences, closed) = (Arc::new(AtomicU32::new(0)), Arc::new(Notify::new()));
    let (heard, ended) = (silences.clone(), closed.clone());
    let requests = received
        .take_while(|message| ready(message.is_ok()))
        .inspect(move |_| heard.store(0, Relaxed))
        .filter_map(move |message| ready(message.ok().and_then(|message| read(message, is_binary))))
        .chain(stream::poll_fn(move |_| {
            ended.notify_one();
            Poll::Ready(None)
        }));
    let mut events = pin!(visit(requests.fuse().boxed()));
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
