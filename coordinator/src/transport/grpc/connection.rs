//! One connection, from its handshakes to its end.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use futures_util::FutureExt;
use hyper::{server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::oneshot,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;

use super::{caller::Caller, ping_timer::PingTimer, services::Services};
use crate::transport::overflow::Overflow;

/// The first byte of a TLS ClientHello.
pub(in crate::transport) const TLS_HANDSHAKE: u8 = 0x16;

/// For the handshakes and the first call together.
const FIRST_CALL_TIMEOUT: Duration = Duration::from_secs(10);
/// A peer is pinged after this long without a request, and has as long again to answer. The timer adds a little to both.
const SILENCE: Duration = Duration::from_millis(6750);
/// For the calls to say that the coordinator is shutting down.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(250);
const STREAMS_PER_CONNECTION: u32 = 32;
const HEADER_BYTES: u32 = 16 * 1024;
/// What a connection may have sent that has not been looked at.
const RECEIVE_WINDOW_BYTES: u32 = 128 * 1024;
const STREAM_WINDOW_BYTES: u32 = 64 * 1024;
/// A stream with this much unsent waits for its reader.
const SEND_BUFFER_BYTES: usize = 16 * 1024;

pub(in crate::transport) async fn serve(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    services: Arc<Services>,
    caller: Arc<Caller>,
) {
    let (going_on, stopping) = oneshot::channel();
    // A task of its own has little else to poll, which keeps each message cheap.
    let mut speaking =
        AbortOnDropHandle::new(tokio::spawn(open(socket, tls, services.clone(), caller.clone(), stopping)));
    let overflow = caller.overflow();
    tokio::select! {
        () = Overflow::pushed_out(overflow.as_deref()) => {}
        _ = &mut speaking => {}
        () = goes_unused(&caller) => {}
        () = services.directory.stop.cancelled() => {
            drop(going_on);
            _ = timeout(GOODBYE_TIMEOUT, speaking).await;
        }
    }
}

async fn open(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    services: Arc<Services>,
    caller: Arc<Caller>,
    stopping: oneshot::Receiver<()>,
) -> Option<()> {
    // Without it a small write waits some 40 ms for the one before to be acknowledged.
    socket.set_nodelay(true).ok()?;
    if let Some(tls) = tls {
        // Boxed, so that a plain connection does not keep the room that TLS needs.
        return Box::pin(async { speak(tls.accept(socket).await.ok()?, services, caller, stopping).await })
            .await;
    }
    // Nodes try TLS first, and should learn at once that there is none.
    let mut first = [0];
    if socket.peek(&mut first).await.ok()? == 0 || first == [TLS_HANDSHAKE] {
        return None;
    }
    speak(socket, services, caller, stopping).await
}

/// It sends GOAWAY when `stopping` completes.
async fn speak(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    services: Arc<Services>,
    caller: Arc<Caller>,
    stopping: oneshot::Receiver<()>,
) -> Option<()> {
    let answer = service_fn(move |request| {
        services.clone().answer(caller.clone(), request).map(Ok::<_, Infallible>).boxed()
    });
    let mut connection = pin!(
        http2::Builder::new(TokioExecutor::new())
            .timer(PingTimer)
            .keep_alive_interval(SILENCE)
            .keep_alive_timeout(SILENCE)
            .auto_date_header(false)
            .max_concurrent_streams(STREAMS_PER_CONNECTION)
            .max_header_list_size(HEADER_BYTES)
            .initial_connection_window_size(RECEIVE_WINDOW_BYTES)
            .initial_stream_window_size(STREAM_WINDOW_BYTES)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), answer)
    );
    tokio::select! {
        ended = &mut connection => return ended.inspect_err(|error| tracing::debug!(%error, "a connection broke off")).ok(),
        _ = stopping => connection.as_mut().graceful_shutdown(),
    }
    connection.await.ok()
}

async fn goes_unused(caller: &Caller) {
    if let Some(overflow) = caller.overflow() {
        return Box::pin(overflow.unused_for(FIRST_CALL_TIMEOUT)).await;
    }
    sleep(FIRST_CALL_TIMEOUT).await;
    if caller.was_admitted() {
        std::future::pending().await
    }
}
