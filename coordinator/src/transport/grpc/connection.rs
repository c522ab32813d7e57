//! One connection, from its handshakes to its end.

use std::{pin::pin, sync::Arc, time::Duration};

use bytes::Bytes;
use h2::{Ping, PingPong, server::Connection};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::oneshot,
    time::{Instant, sleep, sleep_until, timeout, timeout_at},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;

use super::{caller::Caller, services::Services};
use crate::transport::overflow::Overflow;

/// The first byte of a TLS ClientHello.
pub(in crate::transport) const TLS_HANDSHAKE: u8 = 0x16;

/// For the handshakes and the first call together.
const FIRST_CALL_TIMEOUT: Duration = Duration::from_secs(10);
/// A peer is pinged after one or two of these without a command, and has two more to answer.
const SILENCE: Duration = Duration::from_millis(3500);
/// For the calls to say that the coordinator is shutting down.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(250);
const STREAMS_PER_CONNECTION: u32 = 32;
const HEADER_BYTES: u32 = 16 * 1024;
/// What a connection may have sent that has not been looked at.
const RECEIVE_WINDOW_BYTES: u32 = 128 * 1024;
/// A stream with this much unsent waits for its reader.
const SEND_BUFFER_BYTES: usize = 16 * 1024;

/// The task that moves a connection's bytes. It has little else to poll, which keeps it cheap.
struct Pump {
    task: AbortOnDropHandle<()>,
    pings: PingPong,
    /// Dropping it makes the pump send GOAWAY.
    going_on: oneshot::Sender<()>,
}

pub(in crate::transport) async fn serve(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    services: Arc<Services>,
    caller: Arc<Caller>,
) {
    let (stop, deadline) = (&services.directory.stop, Instant::now() + FIRST_CALL_TIMEOUT);
    // Boxed, so that the connection does not keep the room that a handshake needs.
    let opening =
        Box::pin(stop.run_until_cancelled(timeout_at(deadline, open(socket, tls, &services, &caller))));
    let overflow = caller.overflow();
    let mut pushed_out = pin!(Overflow::pushed_out(overflow.as_deref()));
    let opened = tokio::select! {
        opened = opening => opened,
        () = &mut pushed_out => None,
    };
    let Some(Ok(Some(Pump { mut task, pings, going_on }))) = opened else { return };
    tokio::select! {
        () = pushed_out => {}
        _ = &mut task => {}
        () = goes_unused(&caller, deadline) => {}
        () = falls_silent(&caller, pings) => {
            tracing::debug!("a connection fell silent");
            caller.note_silence();
        }
        () = stop.cancelled() => {
            drop(going_on);
            _ = timeout(GOODBYE_TIMEOUT, task).await;
        }
    }
}

async fn open(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    services: &Arc<Services>,
    caller: &Arc<Caller>,
) -> Option<Pump> {
    // Without it a small write waits some 40 ms for the one before to be acknowledged.
    socket.set_nodelay(true).ok()?;
    if let Some(tls) = tls {
        return Box::pin(async { speak_http(tls.accept(socket).await.ok()?, services, caller).await }).await;
    }
    // Nodes try TLS first, and should learn at once that there is none.
    let mut first = [0];
    if socket.peek(&mut first).await.ok()? == 0 || first == [TLS_HANDSHAKE] {
        return None;
    }
    speak_http(socket, services, caller).await
}

async fn speak_http<S>(stream: S, services: &Arc<Services>, caller: &Arc<Caller>) -> Option<Pump>
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let handshake = h2::server::Builder::new()
        .max_concurrent_streams(STREAMS_PER_CONNECTION)
        .max_header_list_size(HEADER_BYTES)
        .initial_connection_window_size(RECEIVE_WINDOW_BYTES)
        .max_send_buffer_size(SEND_BUFFER_BYTES)
        .handshake(stream);
    let mut connection = Box::new(handshake.await.ok()?);
    let (pings, (going_on, stopping)) = (connection.ping_pong()?, oneshot::channel());
    let task = tokio::spawn(pump(connection, stopping, services.clone(), caller.clone()));
    Some(Pump { task: AbortOnDropHandle::new(task), pings, going_on })
}

async fn pump<S>(
    mut connection: Box<Connection<S, Bytes>>,
    mut stopping: oneshot::Receiver<()>,
    services: Arc<Services>,
    caller: Arc<Caller>,
) where
    S: AsyncRead + AsyncWrite + Unpin,
{
    loop {
        tokio::select! {
            biased;
            _ = &mut stopping, if !stopping.is_terminated() => connection.graceful_shutdown(),
            call = connection.accept() => match call {
                Some(Ok((request, respond))) => services.answer(&caller, request, respond),
                Some(Err(error)) => return tracing::debug!(%error, "a connection broke off"),
                None => return,
            },
        }
    }
}

async fn goes_unused(caller: &Caller, deadline: Instant) {
    if let Some(overflow) = caller.overflow() {
        return Box::pin(overflow.unused_for(FIRST_CALL_TIMEOUT)).await;
    }
    sleep_until(deadline).await;
    if caller.was_admitted() {
        std::future::pending().await
    }
}

/// Completes at most 14 seconds after the last sign of life.
async fn falls_silent(caller: &Caller, mut pings: PingPong) {
    loop {
        sleep(SILENCE).await;
        if !caller.take_sign_of_life() {
            let mut pong = pin!(pings.ping(Ping::opaque()));
            // In two waits: if the coordinator is suspended during the first, the answer is read in the second.
            let answer = match timeout(SILENCE, &mut pong).await {
                Err(_) => timeout(SILENCE, &mut pong).await,
                answer => answer,
            };
            if !matches!(answer, Ok(Ok(_))) {
                return;
            }
            sleep(SILENCE).await;
            caller.take_sign_of_life();
        }
    }
}
