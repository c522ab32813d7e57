//! The task that drives a session: it owns the link, the seat's file and the log of events.

mod orders;
mod outputs;
mod saving;
mod uplink;

use std::{path::PathBuf, pin::pin, time::Duration};

use broadside_core::Session;
use broadside_proto::{GameCode, v1::player_command::Command};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep_until},
};
use tokio_util::sync::CancellationToken;

pub(crate) use self::orders::{Instruction, Order};
use self::{outputs::HeldOutputs, uplink::Uplink};
use crate::{
    ErrorKind, NodeError,
    event_log::EventLog,
    link::{Connection, Dialler},
    seat_store::SeatStore,
};

/// A hello that was held up on a dead link can displace the live one. A copy of the seat's folder
/// in another process does so again and again.
const TAKEOVERS_TOLERATED: u32 = 2;
/// How long a node that never had a seat keeps trying a server that hangs up on it.
const FIRST_CONTACT: Duration = Duration::from_secs(3);
/// After the close, the link only serves the offer of a rematch. It is kept until that comes, or this long.
const REMATCH_WAIT: Duration = Duration::from_secs(10 * 60);

pub(crate) struct NodeDriver {
    session: Session,
    uplink: Uplink,
    /// Given up, with its lock, once the game is over.
    store: Option<SeatStore>,
    transcript_paths: Vec<PathBuf>,
    log: watch::Sender<EventLog>,
    /// Fired once the node has caught up, or has a seat and is waiting for the coordinator.
    ready: Option<oneshot::Sender<()>>,
    stop: CancellationToken,
    /// The session's time counts from here.
    started: Instant,
    /// What waits for a save that has failed. Meanwhile the link is neither read nor written.
    held: Option<HeldOutputs>,
    hangs_up_at: Option<Instant>,
    /// A rematch to offer as soon as the link is up.
    unsent_offer: Option<GameCode>,
    rematch_is_offered: bool,
    takeovers: u32,
    /// Set for a seat that is new in this run.
    first_contact_ends: Option<Instant>,
}

impl NodeDriver {
    pub(crate) fn new(
        session: Session,
        dialler: Dialler,
        store: Option<SeatStore>,
        transcript_paths: Vec<PathBuf>,
        log: watch::Sender<EventLog>,
        ready: oneshot::Sender<()>,
        stop: CancellationToken,
    ) -> Self {
        Self {
            session,
            uplink: Uplink::new(dialler),
            store,
            transcript_paths,
            log,
            ready: Some(ready),
            stop,
            started: Instant::now(),
            held: None,
            hangs_up_at: None,
            unsent_offer: None,
            rematch_is_offered: false,
            takeovers: 0,
            first_contact_ends: None,
        }
    }

    /// A new seat or a spectator comes with a connection, and a saved seat with none.
    pub(crate) async fn run(
        mut self,
        connection: Option<Connection>,
        orders: mpsc::Receiver<Order>,
        viewers: watch::Receiver<i32>,
    ) {
        let end = match self.drive(connection, orders, viewers).await {
            Err(error) => self.tidy_up_after(error).await,
            stopped => stopped,
        };
        // Whoever hears of the end may start this seat again at once, so its lock goes first.
        self.store = None;
        let end = end.map_err(|error| error.with_value("game", self.session.game().0));
        self.log.send_modify(|log| log.end = Some(end));
    }

    async fn drive(
        &mut self,
        connection: Option<Connection>,
        mut orders: mpsc::Receiver<Order>,
        mut viewers: watch::Receiver<i32>,
    ) -> Result<(), NodeError> {
        if connection.is_some() {
            self.save_new_seat().await?;
            self.first_contact_ends = Some(Instant::now() + FIRST_CONTACT);
        }
        self.uplink.dial(self.session.hello(), connection);
        self.carry_out_effects().await?;
        let mut stopped = pin!(self.stop.clone().cancelled_owned());
        loop {
            let mut answer = None;
            tokio::select! {
                biased;
                () = &mut stopped => return Ok(()),
                Ok(()) = viewers.changed() => {
                    let is_present = *viewers.borrow() > 0;
                    self.session.command(Command::Present(is_present), &mut rand::rng());
                }
                order = orders.recv() => match order {
                    Some(order) => answer = Some(self.obey(order)),
                    None => return Ok(()),
                },
                () = alarm(self.held.as_ref().map(|held| held.retry_at)) => {}
                () = alarm(self.hangs_up_at) => self.hang_up(),
                received = self.uplink.receive(), if self.held.is_none() => match received {
                    Ok(response) => self.session.receive(response)?,
                    Err(error) => self.after_loss(error)?,
                },
            }
            if let Some(game) = self.unsent_offer.take_if(|_| self.session.is_caught_up()) {
                self.session.offer_rematch(game);
            }
            self.carry_out_effects().await?;
            // Only now is the command saved, and its events in the log.
            if let Some(answer) = answer {
                answer.send();
            }
        }
    }

    /// Dials again, unless the error is there to stay.
    fn after_loss(&mut self, error: NodeError) -> Result<(), NodeError> {
        self.session.link_lost();
        let has_place = self.session.state().is_none_or(|state| state.is_seated());
        self.takeovers += u32::from(error.kind() == ErrorKind::TakenOver);
        let passing = match error.kind() {
            // A hello that got no answer may have taken a seat, so a saved one is asked for again.
            ErrorKind::Unreachable => {
                has_place || self.first_contact_ends.is_none_or(|end| Instant::now() < end)
            }
            ErrorKind::Limit | ErrorKind::Storage => has_place && self.ready.is_none(),
            ErrorKind::TakenOver => self.takeovers <= TAKEOVERS_TOLERATED,
            _ => false,
        };
        if !passing {
            return if self.session.is_closed() { Ok(()) } else { Err(error) };
        }
        let is_news = !self.uplink.is_redialling() && !self.session.is_closed();
        if is_news && (has_place || self.first_contact_ends.is_none()) {
            tracing::warn!("{error}; reconnecting");
        }
        self.uplink.redial(self.session.hello());
        Ok(())
    }

    fn offer_rematch(&mut self, game: GameCode) {
        // Only the first offer counts.
        if self.rematch_is_offered {
            return;
        }
        if self.uplink.is_hung_up() {
            self.uplink.dial(self.session.hello(), None);
        }
        (self.unsent_offer, self.hangs_up_at) = (Some(game), Some(Instant::now() + REMATCH_WAIT));
    }

    fn hang_up(&mut self) {
        self.uplink.hang_up();
        (self.unsent_offer, self.hangs_up_at) = (None, None);
    }
}

async fn alarm(time: Option<Instant>) {
    match time {
        Some(time) => sleep_until(time).await,
        None => std::future::pending().await,
    }
}
