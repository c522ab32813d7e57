//! One HTTP/2 connection to a coordinator, and the calls on it.
//!
//! tonic's own channel would dial again by itself, past the check of the fingerprint.

use std::{
    task::{Context, Poll},
    time::Duration,
};

use broadside_proto::{
    GameCode,
    v1::{
        self, PlayRequest, PlayResponse, coordinator_client::CoordinatorClient, play_request::Command,
        watch_response::Update,
    },
};
use futures_util::future::BoxFuture;
use hyper::{body::Incoming, client::conn::http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::mpsc,
};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Streaming, body::Body};

use super::{Address, Dialler};
use crate::{ErrorKind, NodeError};

/// Together they notice a coordinator that has died in silence within 12 s.
const PING_INTERVAL: Duration = Duration::from_secs(4);
const PING_TIMEOUT: Duration = Duration::from_secs(8);
/// A seat owes two things at most, so only a coordinator that has stopped reading fills this.
const UNSENT_REQUESTS: usize = 32;

#[derive(Debug)]
pub(crate) struct Connection(CoordinatorClient<Transport>);

#[derive(Debug)]
struct Transport(http2::SendRequest<Body>);

/// A node's long-lived stream.
#[derive(Debug)]
pub enum Link {
    Play { requests: mpsc::Sender<PlayRequest>, responses: Streaming<PlayResponse> },
    Watch { welcome: Option<v1::Welcome>, updates: Streaming<v1::WatchResponse> },
}

impl Connection {
    pub(super) async fn over<S>(
        stream: S,
        scheme: &str,
        address: &Address,
    ) -> Result<Self, tonic::codegen::StdError>
    where
        S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
    {
        let (sender, connection) = http2::Builder::new(TokioExecutor::new())
            .timer(TokioTimer::new())
            .keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_TIMEOUT)
            .handshake(TokioIo::new(stream))
            .await?;
        // It ends by itself once the last stream and sender are dropped.
        tokio::spawn(connection);
        Ok(Self(CoordinatorClient::with_origin(Transport(sender), format!("{scheme}://{address}").parse()?)))
    }

    pub(crate) async fn list_games(&mut self) -> Result<Vec<v1::Game>, NodeError> {
        Ok(self.0.list_games(v1::ListGamesRequest {}).await?.into_inner().games)
    }

    pub(crate) async fn get_game(&mut self, game: GameCode) -> Result<v1::Game, NodeError> {
        Ok(self.0.get_game(v1::GetGameRequest { game: game.to_string() }).await?.into_inner())
    }

    /// Plays, or only watches if the hello has no token.
    pub(crate) async fn link(mut self, hello: v1::Hello) -> Result<Link, NodeError> {
        if hello.token.is_empty() {
            let status =
                self.0.get_game(v1::GetGameRequest { game: hello.game.clone() }).await?.into_inner().status;
            let welcome =
                Some(v1::Welcome { seat: 0, seq: status.unwrap_or_default().seq, ..Default::default() });
            let updates =
                self.0.watch(v1::WatchRequest { game: hello.game, after: hello.after, stored: true }).await?;
            return Ok(Link::Watch { welcome, updates: updates.into_inner() });
        }
        let (requests, outgoing) = mpsc::channel(UNSENT_REQUESTS);
        requests.try_send(Command::Hello(hello.into()).into()).expect("a new channel has room");
        let responses = self.0.play(ReceiverStream::new(outgoing)).await?.into_inner();
        Ok(Link::Play { requests, responses })
    }
}

impl Link {
    /// One attempt, with no certificate pinned.
    pub async fn dial(address: Address, hello: v1::Hello) -> Result<Self, NodeError> {
        Dialler::new(address, None)?.connect().await?.link(hello).await
    }

    /// Cancel-safe.
    pub async fn receive(&mut self) -> Result<PlayResponse, NodeError> {
        let response = match self {
            Self::Play { responses, .. } => responses.message().await?,
            Self::Watch { welcome: welcome @ Some(_), .. } => {
                Some(PlayResponse { welcome: welcome.take(), ..Default::default() })
            }
            Self::Watch { updates, .. } => updates.message().await?.map(|watched| match watched.update {
                Some(Update::Stored(stored)) => PlayResponse { entries: vec![stored], ..Default::default() },
                Some(Update::Status(status)) => PlayResponse { status: Some(status), ..Default::default() },
                _ => PlayResponse::default(),
            }),
        };
        response.ok_or_else(|| NodeError::new(ErrorKind::Unreachable, "the coordinator has ended the stream"))
    }

    /// Whether the request is on its way.
    pub fn send(&self, request: PlayRequest) -> bool {
        !matches!(self, Self::Play { requests, .. } if matches!(requests.try_send(request), Err(mpsc::error::TrySendError::Full(_))))
    }
}

impl tower::Service<http::Request<Body>> for Transport {
    type Response = http::Response<Incoming>;
    type Error = hyper::Error;
    type Future = BoxFuture<'static, hyper::Result<Self::Response>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        Box::pin(self.0.send_request(request))
    }
}
