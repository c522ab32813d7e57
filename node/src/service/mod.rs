//! `broadside.v1.Node`: a player's own node over gRPC. It is one more front end, and knows no rules.

mod seat;
mod state;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use async_stream::stream;
use broadside_proto::{
    DESCRIPTORS, REFUSAL_METADATA,
    v1::{
        self, PlayerEvent,
        node_server::{self, NodeServer},
        player_event::Event,
    },
};
use futures_util::{StreamExt, stream::BoxStream};
use tokio::{net::TcpListener, sync::watch, time::sleep};
use tonic::{
    Code, Request, Response, Status,
    transport::{Server, server::TcpIncoming},
};
use tonic_health::pb::{FILE_DESCRIPTOR_SET, health_server};

use self::seat::ServedSeat;
use crate::Node;

/// Far more than a fleet takes.
const REQUEST_BYTES: usize = 16 * 1024;
const CALLS_PER_CONNECTION: u32 = 100;
/// How long a reader of events waits for the audit of one game, once the next has begun.
const PATIENCE: Duration = Duration::from_secs(3);
/// The refusals that no later moment would take.
const BAD_INPUT: [&str; 13] = [
    "badAim",
    "badCell",
    "badFleet",
    "badName",
    "illegalMove",
    "needsCell",
    "needsFleet",
    "needsMove",
    "outsideGrid",
    "repeatedCell",
    "tooManyShots",
    "unknownCommand",
    "weaponSticksOut",
];

/// A handle to the service, with which it is shown each of the player's nodes.
#[derive(Clone, Debug)]
pub struct NodeService {
    seat: watch::Sender<Option<Arc<ServedSeat>>>,
    goes_on: bool,
}

/// Refuses any address beyond loopback.
pub async fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    if !address.ip().to_canonical().is_loopback() {
        let cause =
            "a node shows its fleet to whoever asks, so it listens on loopback only, such as 127.0.0.1";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    TcpListener::bind(address).await
}

impl NodeService {
    /// If it `goes_on`, a stream of events outlasts its game.
    pub fn new(goes_on: bool) -> Self {
        Self { seat: watch::Sender::default(), goes_on }
    }

    /// Every call is about this node from now on.
    pub fn show(&self, node: Node) {
        self.seat.send_replace(Some(ServedSeat::new(node).into()));
    }

    /// Whether the game that it shows has ended.
    pub fn is_over(&self) -> bool {
        self.seat().is_ok_and(|seat| seat.node.game_over().is_some())
    }

    /// With reflection and health, until it is dropped.
    pub async fn serve(self, listener: TcpListener) -> Result<(), tonic::transport::Error> {
        let (reporter, health) = tonic_health::server::health_reporter();
        reporter.set_serving::<NodeServer<Self>>().await;
        // The descriptors also hold services that are not served here.
        let reflection = || {
            let described = tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(DESCRIPTORS)
                .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET);
            described
                .with_service_name(node_server::SERVICE_NAME)
                .with_service_name(health_server::SERVICE_NAME)
        };
        let valid = "the descriptors were made by the build";
        Server::builder()
            .max_concurrent_streams(CALLS_PER_CONNECTION)
            .add_service(NodeServer::new(self).max_decoding_message_size(REQUEST_BYTES))
            .add_service(health)
            .add_service(reflection().build_v1().expect(valid))
            .add_service(reflection().build_v1alpha().expect(valid))
            .serve_with_incoming(TcpIncoming::from(listener).with_nodelay(Some(true)))
            .await
    }

    fn seat(&self) -> Result<Arc<ServedSeat>, Status> {
        self.seat.borrow().clone().ok_or_else(|| refusal("noGameUnderWay", "you are in no game just now"))
    }
}

#[tonic::async_trait]
impl node_server::Node for NodeService {
    type EventsStream = BoxStream<'static, Result<PlayerEvent, Status>>;

    async fn get_state(&self, _: Request<v1::GetStateRequest>) -> Result<Response<v1::NodeState>, Status> {
        Ok(self.seat().map(|seat| seat.state()).unwrap_or_default().into())
    }

    /// Each reader has only a cursor, so one who never reads holds up nothing.
    async fn events(&self, _: Request<v1::EventsRequest>) -> Result<Response<Self::EventsStream>, Status> {
        let (mut seats, goes_on) = (self.seat.subscribe(), self.goes_on);
        seats.mark_changed();
        let events = stream! {
            while seats.changed().await.is_ok() {
                let Some(seat) = seats.borrow_and_update().clone() else { continue };
                let (mut events, mut later) = (seat.node.events(), seats.clone());
                let mut overtaken = std::pin::pin!(async {
                    _ = later.changed().await;
                    sleep(PATIENCE).await;
                });
                loop {
                    let told = tokio::select! {
                        biased;
                        told = events.next() => told,
                        () = &mut overtaken => None,
                    };
                    let Some(told) = told else { break };
                    let is_last = matches!(told.event, Some(Event::GameOver(_)));
                    yield Ok(told);
                    match (is_last, goes_on) {
                        (true, true) => break,
                        (true, false) => return,
                        _ => {}
                    }
                }
            }
        };
        Ok(events.boxed().into())
    }

    async fn place(&self, request: Request<v1::Fleet>) -> Result<Response<v1::Fleet>, Status> {
        Ok(self.seat()?.place(request.into_inner()).await?.into())
    }

    async fn fire(&self, request: Request<v1::FireRequest>) -> Result<Response<v1::FireResponse>, Status> {
        Ok(self.seat()?.fire(request.into_inner()).await?.into())
    }

    async fn command(&self, request: Request<v1::PlayerCommand>) -> Result<Response<PlayerEvent>, Status> {
        let empty = || refusal("unknownCommand", "that is no command: try {\"resign\":true}");
        let command = request.into_inner().command.ok_or_else(empty)?;
        Ok(PlayerEvent { event: self.seat()?.command(command).await? }.into())
    }
}

/// grpcurl shows no trailer unless it is asked to, so the message has the code too.
fn refusal(code: &str, reason: &str) -> Status {
    let kind = if BAD_INPUT.contains(&code) { Code::InvalidArgument } else { Code::FailedPrecondition };
    let mut status = Status::new(kind, format!("{reason} ({code})"));
    if let Ok(code) = code.parse() {
        status.metadata_mut().insert(REFUSAL_METADATA, code);
    }
    status
}
