//! One connection, from its handshakes to its end.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use h2::{Ping, PingPong, server::Connection};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::{Instant, sleep, sleep_until, timeout, timeout_at},
};
use tokio_util::task::AbortOnDropHandle;

use super::{Server, socket::Socket};
use crate::{
    metrics::Counted,
    quota::Ticket,
    service::{Caller, Services},
};

/// For the handshakes and the first call together.
const FIRST_CALL_TIMEOUT: Duration = Duration::from_secs(10);
/// A peer is pinged after one or two of these without a command.
const SILENCE: Duration = Duration::from_millis(3500);
const PING_TIMEOUT: Duration = Duration::from_secs(7);
/// For the calls to say that the coordinator is shutting down.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(250);
/// The first byte of a TLS ClientHello.
const TLS_HANDSHAKE: u8 = 0x16;

/// The task that moves a connection's bytes. It has nothing else to poll, which keeps it cheap.
type Pump = AbortOnDropHandle<()>;

impl Server {
    pub(super) async fn serve(self: Arc<Self>, socket: TcpStream, caller: Arc<Caller>, _ticket: Ticket) {
        let _counted = Counted::new(&self.directory.metrics.connections);
        let (stop, deadline) = (&self.directory.stop, Instant::now() + FIRST_CALL_TIMEOUT);
        // Boxed, so that the connection does not keep the room that a handshake needs.
        let opening = Box::pin(stop.run_until_cancelled(timeout_at(deadline, self.open(socket, &caller))));
        let Some(Ok(Some((mut pump, pings)))) = opening.await else { return };
        tokio::select! {
            _ = &mut pump => {}
            () = never_calls(&caller, deadline) => {}
            () = falls_silent(&caller, pings) => tracing::debug!("a connection fell silent"),
            () = stop.cancelled() => drop(timeout(GOODBYE_TIMEOUT, pump).await),
        }
    }

    async fn open(&self, socket: TcpStream, caller: &Arc<Caller>) -> Option<(Pump, PingPong)> {
        // Without it a small write waits some 40 ms for the one before to be acknowledged.
        socket.set_nodelay(true).ok()?;
        if let Some(tls) = &self.tls {
            return Box::pin(async { self.speak_http(tls.accept(Socket(socket)).await.ok()?, caller).await })
                .await;
        }
        // Nodes try TLS first, and should learn at once that there is none.
        let mut first = [0];
        if socket.peek(&mut first).await.ok()? == 0 || first == [TLS_HANDSHAKE] {
            return None;
        }
        self.speak_http(Socket(socket), caller).await
    }

    async fn speak_http<S>(&self, stream: S, caller: &Arc<Caller>) -> Option<(Pump, PingPong)>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let mut connection = Box::new(self.http.handshake(stream).await.ok()?);
        let pings = connection.ping_pong()?;
        let pump = tokio::spawn(pump(connection, self.services.clone(), caller.clone()));
        Some((Pump::new(pump), pings))
    }
}

async fn pump<S>(mut connection: Box<Connection<S, Bytes>>, services: Arc<Services>, caller: Arc<Caller>)
where
    S: AsyncRead + AsyncWrite + Unpin,
{
    while let Some(call) = connection.accept().await {
        match call {
            Ok((request, respond)) => services.answer(&caller, request, respond),
            Err(error) => return tracing::debug!(%error, "a connection broke off"),
        }
    }
}

async fn never_calls(caller: &Caller, deadline: Instant) {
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
            let answered = matches!(timeout(PING_TIMEOUT, pings.ping(Ping::opaque())).await, Ok(Ok(_)));
            if !answered {
                return;
            }
            sleep(SILENCE).await;
            caller.take_sign_of_life();
        }
    }
}
