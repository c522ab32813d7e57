//! `Play`: one seat's stream, over any transport of messages.

use std::{future::poll_fn, pin::pin, sync::Arc, time::Duration};

use broadside_proto::{
    NEWEST_PROTOCOL,
    v1::{Hello, PlayRequest, PlayResponse, Welcome, play_request::Command},
};
use tokio::time::timeout;
use tonic::Status;

use super::pulse::Pulse;
use crate::{
    directory::Directory,
    failure::shutting_down,
    game::{Attachment, Batch, FeedReader, Outlet, SeatAccess, StreamNotice, WatchAccess},
    outbound::Outbound,
    quota::Origin,
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// The receiving half of a stream.
pub(super) trait Inbound: Send {
    /// Whether a hello without a token watches the game, for want of another call for that.
    const WATCHES_WITHOUT_TOKEN: bool;

    /// Cancel-safe.
    fn receive(&mut self) -> impl Future<Output = Result<CallerInput, Status>> + Send;

    /// Asks a quiet caller for a sign of life, if the transport has a way that reaches it.
    fn probe(&mut self) {}
}

pub(super) enum CallerInput {
    Request(Box<PlayRequest>),
    /// Of the transport's own, which needs no answer here.
    SignOfLife,
    /// The caller has finished sending, as grpcurl has at once. It still receives.
    Finished,
}

pub(super) struct PlayCall<I> {
    pub(super) directory: Arc<Directory>,
    pub(super) origin: Origin,
    /// The highest version that the caller speaks.
    pub(super) protocol: u32,
    pub(super) inbound: I,
    pub(super) pulse: Pulse,
}

/// Why a stream's task needs its sending half back.
enum Interruption {
    Rung,
    Heartbeat,
}

impl<I: Inbound> PlayCall<I> {
    /// Runs the stream to its end.
    pub(super) async fn run(&mut self, mut outbound: Box<dyn Outbound>) {
        // What is rare is boxed, so that ten thousand streams do not each carry room for it.
        let (mut outbound, status) = match Box::pin(self.greet(&mut *outbound)).await {
            Ok((reader, outlet, attachment)) => self.play(outbound, reader, &outlet, &attachment).await,
            Err(status) => (outbound, status),
        };
        outbound.end(&status);
    }

    /// Seats the caller. One that gets no seat, or only watches, has come to its end.
    async fn greet(
        &mut self,
        outbound: &mut dyn Outbound,
    ) -> Result<(FeedReader, Outlet, Attachment), Status> {
        let (directory, origin) = (self.directory.clone(), self.origin);
        let hello = directory.stop.run_until_cancelled(timeout(HELLO_TIMEOUT, self.hello())).await;
        let hello = hello.ok_or_else(shutting_down)?.map_err(|_| {
            Status::deadline_exceeded(format!("no hello came within {} seconds", HELLO_TIMEOUT.as_secs()))
        })??;
        if I::WATCHES_WITHOUT_TOKEN && hello.token.is_empty() {
            let access = directory.watch(&hello.game, hello.after, origin).await?;
            self.watch(access, outbound).await?;
            return Err(Status::ok("the log is closed"));
        }
        let SeatAccess { welcome, mut reader, outlet, attachment } =
            directory.join(hello, self.protocol, origin).await?;
        self.send_next(Some(welcome), &mut reader, outbound).await?;
        Ok((reader, outlet, attachment))
    }

    async fn hello(&mut self) -> Result<Box<Hello>, Status> {
        match self.next_request().await?.and_then(|request| request.command) {
            Some(Command::Hello(hello)) => Ok(hello),
            _ => Err(Status::invalid_argument("the first request must be a hello")),
        }
    }

    /// Gives the sending half back, with the status that is to end it. Commands are read only while
    /// responses are, so a client that never reads holds up itself alone.
    async fn play(
        &mut self,
        mut outbound: Box<dyn Outbound>,
        mut reader: FeedReader,
        outlet: &Outlet,
        attachment: &Attachment,
    ) -> (Box<dyn Outbound>, Status) {
        let mut why = Interruption::Rung;
        loop {
            if let Err(status) = Box::pin(self.catch_up(why, &mut reader, outlet, &mut *outbound)).await {
                return (outbound, status);
            }
            outlet.lend(reader, outbound);
            let forwarded = self.forward(outlet, attachment).await;
            (reader, outbound) = outlet.take_back();
            match forwarded {
                Ok(interruption) => why = interruption,
                Err(status) => return (outbound, status),
            }
        }
    }

    /// Passes commands on while the game has the sending half.
    async fn forward(&mut self, outlet: &Outlet, attachment: &Attachment) -> Result<Interruption, Status> {
        let mut rung = pin!(outlet.rung());
        loop {
            let request = tokio::select! {
                biased;
                () = &mut rung => return Ok(Interruption::Rung),
                request = self.next_request() => request?,
            };
            match request {
                Some(request) if is_heartbeat(&request) => return Ok(Interruption::Heartbeat),
                // Not left half done: a stream that then stalled would keep its place in the inbox.
                Some(request) => attachment.send(request).await,
                None => break,
            }
        }
        loop {
            tokio::select! {
                biased;
                () = &mut rung => return Ok(Interruption::Rung),
                gone = outlet.gone() => return Err(gone.into()),
                quiet = self.pulse.quiet() => quiet?,
            }
        }
    }

    async fn catch_up(
        &mut self,
        why: Interruption,
        reader: &mut FeedReader,
        outlet: &Outlet,
        outbound: &mut dyn Outbound,
    ) -> Result<(), Status> {
        match why {
            Interruption::Rung => self.room(outbound).await?,
            Interruption::Heartbeat => self.send(PlayResponse::default(), outbound).await?,
        }
        loop {
            // The log comes first, so that a player reads `left` before the stream ends.
            let notice = outlet.next_notice();
            while reader.has_news() {
                self.send_next(None, reader, outbound).await?;
            }
            let (refusal, refusal_code) = match notice {
                None => return Ok(()),
                Some(StreamNotice::End(status)) => return Err(status),
                Some(StreamNotice::Refusal(refusal)) => (refusal.to_string(), refusal.code().to_owned()),
            };
            self.send(PlayResponse { refusal, refusal_code, ..Default::default() }, outbound).await?;
        }
    }

    /// Tells the log in the form that a seat gets it, until it is closed.
    async fn watch(&mut self, access: WatchAccess, outbound: &mut dyn Outbound) -> Result<(), Status> {
        let WatchAccess { mut reader, attachment: _attached, .. } = access;
        let welcome = Welcome { seat: 0, seq: reader.log_length(), protocol: NEWEST_PROTOCOL };
        self.send_next(Some(welcome), &mut reader, outbound).await?;
        while !reader.is_finished() {
            if reader.has_news() {
                self.send_next(None, &mut reader, outbound).await?;
                continue;
            }
            tokio::select! {
                changed = reader.changed() => changed?,
                request = self.next_request() => match request? {
                    Some(request) if is_heartbeat(&request) => self.send(PlayResponse::default(), outbound).await?,
                    _ => return Err(Status::permission_denied("a watcher gives no commands")),
                },
            }
        }
        Ok(())
    }

    /// `None` when the caller has finished sending. Cancel-safe.
    async fn next_request(&mut self) -> Result<Option<Box<PlayRequest>>, Status> {
        loop {
            let received = tokio::select! {
                biased;
                quiet = self.pulse.quiet() => quiet.map(|()| None)?,
                received = self.inbound.receive() => Some(received?),
            };
            match received {
                None => self.inbound.probe(),
                Some(CallerInput::Finished) => return Ok(None),
                Some(CallerInput::SignOfLife) => self.note_heartbeat()?,
                Some(CallerInput::Request(request)) => {
                    self.pulse.note_life();
                    if is_heartbeat(&request) {
                        self.note_heartbeat()?;
                    }
                    return Ok(Some(request));
                }
            }
        }
    }

    fn note_heartbeat(&mut self) -> Result<(), Status> {
        if self.pulse.note_heartbeat() {
            return Ok(());
        }
        Err(self
            .directory
            .metrics
            .limit_hit("heartbeats", "too many heartbeats: send one every few seconds".into()))
    }

    async fn send_next(
        &mut self,
        welcome: Option<Welcome>,
        reader: &mut FeedReader,
        outbound: &mut dyn Outbound,
    ) -> Result<(), Status> {
        let Batch { entries, status } = reader.take().await?;
        self.send(PlayResponse { welcome, entries, status, ..Default::default() }, outbound).await
    }

    async fn send(&mut self, response: PlayResponse, outbound: &mut dyn Outbound) -> Result<(), Status> {
        self.room(outbound).await?;
        if outbound.send_now(outbound.frame(&response)) { Ok(()) } else { self.room(outbound).await }
    }

    /// Waits until the caller is reading. Its heartbeats are not read meanwhile, so its reading stands for them.
    async fn room(&mut self, outbound: &mut dyn Outbound) -> Result<(), Status> {
        while !outbound.has_room() {
            tokio::select! {
                biased;
                room = poll_fn(|context| outbound.poll_room(context)) => room.map(|()| self.pulse.note_life())?,
                () = self.directory.stop.cancelled() => return Err(shutting_down()),
                quiet = self.pulse.quiet() => quiet?,
            }
        }
        Ok(())
    }
}

fn is_heartbeat(request: &PlayRequest) -> bool {
    matches!(request.command, Some(Command::Heartbeat(_)))
}

pub(super) fn oversized(directory: &Directory) -> Status {
    let message = format!("a request has at most {} bytes", directory.limits.message_bytes);
    directory.metrics.limit_hit("message_bytes", message)
}
