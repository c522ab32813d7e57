//! The task that drives a session: it owns the link, the seat's file and the journal.

mod orders;
mod outputs;

use std::{path::PathBuf, sync::Arc, time::Duration};

use broadside_core::Session;
use broadside_proto::v1::PlayResponse;
use futures_util::{FutureExt, future::BoxFuture};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;

pub(crate) use self::orders::{Order, Wish};
use crate::{
    ErrorKind, NodeError,
    journal::Journal,
    link::{Connection, Dialler, Link},
    seat_store::SeatStore,
};

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
/// Short, so that play resumes promptly when a coordinator comes back.
const LONGEST_BACKOFF: Duration = Duration::from_millis(1000);
/// A hello that was held up on a dead link can displace the live one. A copy of the seat's folder
/// in another process does so again and again.
const TAKEOVERS_TOLERATED: u32 = 2;
/// How long a node that never had a seat keeps trying a server that hangs up on it.
const FIRST_CONTACT: Duration = Duration::from_secs(3);

pub(crate) struct Driver {
    session: Session,
    store: Option<Arc<SeatStore>>,
    transcript_paths: Vec<PathBuf>,
    journal: watch::Sender<Journal>,
    /// Fired once the node has caught up, or has a seat and is waiting for the coordinator.
    ready: Option<oneshot::Sender<()>>,
    /// The link is known to be down, as opposed to coming up or catching up.
    cut_off: bool,
    /// The session's time counts from here.
    started: Instant,
}

/// The link, or the attempt to make one.
enum Line {
    Dialling(BoxFuture<'static, (Dialler, Result<Link, NodeError>)>),
    Up(Dialler, Box<Link>),
    /// The game is over, and the coordinator has no more to say.
    Done,
}

struct Redial {
    backoff: Duration,
    takeovers: u32,
    /// Set for a seat that is new in this run.
    first_contact_ends: Option<Instant>,
}

impl Line {
    /// Cancel-safe.
    async fn receive(&mut self) -> Result<PlayResponse, (Dialler, NodeError)> {
        loop {
            match self {
                Self::Dialling(attempt) => match attempt.await {
                    (dialler, Ok(link)) => *self = Self::Up(dialler, link.into()),
                    (dialler, Err(error)) => return Err((dialler, error)),
                },
                Self::Up(_, link) => match link.receive().await {
                    Ok(response) => return Ok(response),
                    Err(error) => return Err((self.hang_up().expect("the line is up"), error)),
                },
                Self::Done => return std::future::pending().await,
            }
        }
    }

    fn hang_up(&mut self) -> Option<Dialler> {
        match std::mem::replace(self, Self::Done) {
            Self::Up(dialler, _) => Some(dialler),
            _ => None,
        }
    }
}

impl Driver {
    pub(crate) fn new(
        session: Session,
        store: Option<SeatStore>,
        transcript_paths: Vec<PathBuf>,
        journal: watch::Sender<Journal>,
        ready: oneshot::Sender<()>,
    ) -> Self {
        let (store, ready) = (store.map(Arc::new), Some(ready));
        Self { session, store, transcript_paths, journal, ready, cut_off: false, started: Instant::now() }
    }

    pub(crate) async fn run(
        mut self,
        dialler: Dialler,
        connection: Option<Connection>,
        orders: mpsc::Receiver<Order>,
        stop: CancellationToken,
    ) {
        let end = match self.drive(dialler, connection, orders, stop).await {
            Err(error) => self.tidy_up_after(error).await,
            stopped => stopped,
        };
        // Whoever hears of the end may start this seat again at once, so its lock goes first.
        self.store = None;
        self.journal.send_modify(|journal| journal.end = Some(end));
    }

    async fn drive(
        &mut self,
        dialler: Dialler,
        connection: Option<Connection>,
        mut orders: mpsc::Receiver<Order>,
        stop: CancellationToken,
    ) -> Result<(), NodeError> {
        let first_contact_ends = connection.is_some().then(|| Instant::now() + FIRST_CONTACT);
        if connection.is_some() {
            self.save(false).await?;
        }
        self.carry_out_effects(&mut Line::Done).await?;
        let mut line = self.dial(dialler, connection, Duration::ZERO);
        let mut redial = Redial { backoff: Duration::ZERO, takeovers: 0, first_contact_ends };
        let mut stopped = std::pin::pin!(stop.cancelled());
        loop {
            let mut answer = None;
            tokio::select! {
                biased;
                () = &mut stopped => return Ok(()),
                order = orders.recv() => match order {
                    Some(order) => answer = Some(self.obey(order)),
                    None => return Ok(()),
                },
                received = line.receive() => match received {
                    Ok(response) => {
                        (redial.backoff, self.cut_off) = (Duration::ZERO, false);
                        self.session.receive(response)?;
                    }
                    Err((dialler, error)) => line = self.after_loss(dialler, error, &mut redial)?,
                },
            }
            self.carry_out_effects(&mut line).await?;
            // Only now is the command saved, and its events in the journal.
            if let Some(answer) = answer {
                answer.send();
            }
        }
    }

    fn dial(&mut self, mut dialler: Dialler, connection: Option<Connection>, delay: Duration) -> Line {
        let hello = self.session.hello();
        let attempt = async move {
            if !delay.is_zero() {
                sleep(delay).await;
            }
            let connection = match connection {
                Some(connection) => Ok(connection),
                None => dialler.connect().await,
            };
            let link = match connection {
                Ok(connection) => connection.link(hello).await,
                Err(error) => Err(error),
            };
            (dialler, link)
        };
        Line::Dialling(attempt.boxed())
    }

    fn after_loss(
        &mut self,
        dialler: Dialler,
        error: NodeError,
        redial: &mut Redial,
    ) -> Result<Line, NodeError> {
        self.session.link_lost();
        let is_player = self.session.state().is_some();
        let has_place = self.session.state().is_none_or(|memory| memory.is_seated());
        redial.takeovers += u32::from(error.kind() == ErrorKind::TakenOver);
        let passing = match error.kind() {
            // A hello that got no answer may have taken a seat, so a saved one is asked for again.
            ErrorKind::Unreachable => {
                has_place || redial.first_contact_ends.is_none_or(|end| Instant::now() < end)
            }
            ErrorKind::Limit => has_place && self.ready.is_none(),
            ErrorKind::TakenOver => redial.takeovers <= TAKEOVERS_TOLERATED,
            _ => false,
        };
        // After the close, the link only serves a player's offer of a rematch.
        if self.session.is_closed() && !(passing && is_player) {
            return Ok(Line::Done);
        }
        if !passing {
            return Err(error);
        }
        if !self.cut_off && !self.session.is_closed() && (has_place || redial.first_contact_ends.is_none()) {
            tracing::warn!("{error}; reconnecting");
        }
        redial.backoff = (redial.backoff * 2).clamp(FIRST_BACKOFF, LONGEST_BACKOFF);
        self.cut_off = true;
        // Jitter keeps a thousand nodes from coming back in step.
        Ok(self.dial(dialler, None, redial.backoff.mul_f64(rand::random_range(0.5..1.0))))
    }
}
