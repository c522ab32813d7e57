//! `Play`: one seat's stream, over any transport of messages.

use std::{future::poll_fn, sync::Arc, time::Duration};

use broadside_proto::{
    NEWEST_PROTOCOL,
    v1::{Hello, PlayResponse, Welcome, play_request::Command},
};
use tokio::time::{sleep, timeout};
use tonic::{Code, Status};

use super::{
    overflow::{Overflow, ReserveShare},
    pulse::Pulse,
};
use crate::{
    directory::Directory,
    failure::shutting_down,
    game::{Attachment, Batch, FeedReader, Outlet, SeatAccess, StreamNotice, WatchAccess},
    line::{Aside, CallerInput, Line, LineEnd},
    quota::Origin,
};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// Enough for a slow phone to load its page again.
const RELOAD: Duration = Duration::from_secs(5);

pub(super) struct PlayCall {
    pub(super) directory: Arc<Directory>,
    pub(super) origin: Origin,
    pub(super) overflow: Option<Arc<Overflow>>,
    /// The highest version that the caller speaks.
    pub(super) protocol: u32,
    /// Whether a hello without a token watches the game, for want of another call for that.
    pub(super) watches_without_token: bool,
    pub(super) pulse: Pulse,
}

impl PlayCall {
    /// Runs the stream to its end.
    pub(super) async fn run(&mut self, mut line: Box<dyn Line>) {
        // What is rare is boxed, so that ten thousand streams do not each carry room for it.
        let (reader, outlet, mut attachment, _share) = match Box::pin(self.greet(&mut *line)).await {
            Ok(seated) => seated,
            Err(status) => return line.end(status).await,
        };
        let (mut line, reader, status) = self.play(line, reader, &outlet).await;
        attachment.end = if status.code() == Code::Cancelled { line.how_it_went() } else { LineEnd::GivenUp };
        // No round waits for a ghost who is offline, so bots would finish the game during its reload.
        let reloading = (line.was_unloaded() && reader.is_of_ghost()).then_some(attachment);
        line.end(status).await;
        if let Some(_attached) = reloading {
            Box::pin(self.directory.stop.run_until_cancelled(sleep(RELOAD))).await;
        }
    }

    /// Seats the caller. One that gets no seat, or only watches, has come to its end.
    async fn greet(
        &mut self,
        line: &mut dyn Line,
    ) -> Result<(FeedReader, Outlet, Attachment, Option<ReserveShare>), Status> {
        let (directory, origin) = (self.directory.clone(), self.origin);
        let hello = directory.stop.run_until_cancelled(timeout(HELLO_TIMEOUT, self.hello(line))).await;
        let hello = hello.ok_or_else(shutting_down)?.map_err(|_| {
            Status::deadline_exceeded(format!("no hello came within {} seconds", HELLO_TIMEOUT.as_secs()))
        })??;
        if self.watches_without_token && hello.token.is_empty() && self.overflow.is_none() {
            let access = directory.watch(&hello.game, hello.after, origin).await?;
            self.watch(access, line).await?;
            return Err(Status::ok("the log is closed"));
        }
        let (SeatAccess { welcome, mut reader, outlet, attachment }, share) = self.join(hello).await?;
        self.send_next(Some(welcome), &mut reader, line).await?;
        Ok((reader, outlet, attachment, share))
    }

    async fn join(&mut self, hello: Box<Hello>) -> Result<(SeatAccess, Option<ReserveShare>), Status> {
        let Some(overflow) = &self.overflow else {
            return Ok((self.directory.join(hello, self.protocol, self.origin).await?, None));
        };
        match self.directory.join(hello, self.protocol, Origin::PastALimit).await {
            Err(status) if status.code() == Code::ResourceExhausted => Err(overflow.refusal()),
            joined => Ok((joined?, Some(overflow.let_in()?))),
        }
    }

    async fn hello(&mut self, line: &mut dyn Line) -> Result<Box<Hello>, Status> {
        loop {
            match self.receive(line).await? {
                CallerInput::Command(Some(Command::Hello(hello))) => {
                    self.pulse.note_life();
                    return Ok(hello);
                }
                CallerInput::Aside(aside @ Aside::SignOfLife) => self.answer(aside, line).await?,
                _ => return Err(Status::invalid_argument("the first request must be a hello")),
            }
        }
    }

    /// Gives the line and the reader back, with the status that is to end the line.
    async fn play(
        &mut self,
        mut line: Box<dyn Line>,
        mut reader: FeedReader,
        outlet: &Outlet,
    ) -> (Box<dyn Line>, FeedReader, Status) {
        loop {
            if let Err(status) = Box::pin(self.catch_up(&mut reader, outlet, &mut *line)).await {
                return (line, reader, status);
            }
            outlet.lend(reader, line);
            let waited = self.wait_for_the_bell(outlet).await;
            (reader, line) = outlet.take_back();
            if let Err(status) = waited {
                return (line, reader, status);
            }
        }
    }

    /// Feels the caller's pulse while the game has the line.
    async fn wait_for_the_bell(&mut self, outlet: &Outlet) -> Result<(), Status> {
        loop {
            tokio::select! {
                biased;
                () = outlet.rung() => return Ok(()),
                () = self.pulse.tick() => {}
            }
            if outlet.take_sign_of_life() {
                self.pulse.note_life();
            }
            if self.pulse.count_tick()? {
                outlet.probe();
            }
        }
    }

    async fn catch_up(
        &mut self,
        reader: &mut FeedReader,
        outlet: &Outlet,
        line: &mut dyn Line,
    ) -> Result<(), Status> {
        self.room(line).await?;
        loop {
            // The log comes first, so that a player reads `left` before the stream ends.
            let notice = outlet.next_notice();
            while reader.has_news() {
                self.send_next(None, reader, line).await?;
            }
            match notice {
                None => return Ok(()),
                Some(StreamNotice::End(status)) => return Err(status),
                Some(StreamNotice::Heard(aside)) => self.answer(aside, line).await?,
                Some(StreamNotice::Refusal(refusal)) => {
                    let (refusal, refusal_code) = (refusal.to_string(), refusal.code().to_owned());
                    self.send(PlayResponse { refusal, refusal_code, ..Default::default() }, line).await?;
                }
            }
        }
    }

    /// Tells the log in the form that a seat gets it, until it is closed.
    async fn watch(&mut self, access: WatchAccess, line: &mut dyn Line) -> Result<(), Status> {
        let WatchAccess { mut reader, attachment: _attached, .. } = access;
        let welcome = Welcome { seat: 0, seq: reader.log_length(), protocol: NEWEST_PROTOCOL };
        self.send_next(Some(welcome), &mut reader, line).await?;
        while !reader.is_finished() {
            if reader.has_news() {
                self.send_next(None, &mut reader, line).await?;
                continue;
            }
            tokio::select! {
                changed = reader.changed() => changed?,
                input = self.receive(line) => match input? {
                    CallerInput::Aside(aside) => self.answer(aside, line).await?,
                    CallerInput::Command(_) => return Err(Status::permission_denied("a watcher gives no commands")),
                },
            }
        }
        Ok(())
    }

    /// Cancel-safe.
    async fn receive(&mut self, line: &mut dyn Line) -> Result<CallerInput, Status> {
        loop {
            tokio::select! {
                biased;
                () = self.pulse.tick() => {}
                input = poll_fn(|context| line.poll_receive(context)) => return input,
            }
            if self.pulse.count_tick()? {
                line.probe();
            }
        }
    }

    async fn answer(&mut self, aside: Aside, line: &mut dyn Line) -> Result<(), Status> {
        if aside != Aside::Finished && !self.pulse.note_heartbeat() {
            let message = "too many heartbeats: send one every few seconds".into();
            return Err(self.directory.metrics.limit_hit("heartbeats", message));
        }
        if aside == Aside::Heartbeat { self.send(PlayResponse::default(), line).await } else { Ok(()) }
    }

    async fn send_next(
        &mut self,
        welcome: Option<Welcome>,
        reader: &mut FeedReader,
        line: &mut dyn Line,
    ) -> Result<(), Status> {
        let Batch { entries, status } = reader.take().await?;
        self.send(PlayResponse { welcome, entries, status, ..Default::default() }, line).await
    }

    async fn send(&mut self, response: PlayResponse, line: &mut dyn Line) -> Result<(), Status> {
        self.room(line).await?;
        if line.send_now(&line.frame(&response)) { Ok(()) } else { self.room(line).await }
    }

    /// Waits until the caller is reading. Its heartbeats are not read meanwhile, so its reading stands for them.
    async fn room(&mut self, line: &mut dyn Line) -> Result<(), Status> {
        while !line.has_room() {
            tokio::select! {
                biased;
                room = poll_fn(|context| line.poll_room(context)) => room.map(|()| self.pulse.note_life())?,
                () = self.directory.stop.cancelled() => return Err(shutting_down()),
                () = self.pulse.tick() => drop(self.pulse.count_tick()?),
            }
        }
        Ok(())
    }
}

pub(super) fn oversized(directory: &Directory) -> Status {
    let message = format!("a request has at most {} bytes", directory.limits.message_bytes);
    directory.metrics.limit_hit("message_bytes", message)
}
