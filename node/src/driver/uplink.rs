//! The link to the coordinator, or the attempt to make one.

use std::time::Duration;

use broadside_proto::v1::{Hello, PlayRequest, PlayResponse};
use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::sleep;

use crate::{
    NodeError,
    link::{Connection, Dialler, Link},
};

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
/// Short, so that play resumes promptly when a coordinator comes back.
const LONGEST_BACKOFF: Duration = Duration::from_millis(1000);

pub(super) struct Uplink {
    dialler: Dialler,
    state: UplinkState,
    /// Zero unless the link has failed, and has brought nothing since.
    backoff: Duration,
}

enum UplinkState {
    HungUp,
    /// The dialler comes back with the certificate that it may have pinned.
    Dialling(BoxFuture<'static, (Dialler, Result<Link, NodeError>)>),
    Up(Link),
}

impl Uplink {
    pub(super) fn new(dialler: Dialler) -> Self {
        Self { dialler, state: UplinkState::HungUp, backoff: Duration::ZERO }
    }

    /// Starts a new link, over this connection if there is one already.
    pub(super) fn dial(&mut self, hello: Hello, connection: Option<Connection>) {
        // Jitter keeps a thousand nodes from coming back in step.
        let (mut dialler, delay) = (self.dialler.clone(), self.backoff.mul_f64(rand::random_range(0.5..1.0)));
        let attempt = async move {
            if !delay.is_zero() {
                sleep(delay).await;
            }
            let link = async {
                match connection {
                    Some(connection) => connection.link(hello).await,
                    None => dialler.connect().await?.link(hello).await,
                }
            };
            let link = link.await;
            (dialler, link)
        };
        self.state = UplinkState::Dialling(attempt.boxed());
    }

    /// Dials again after a failure, a little later each time.
    pub(super) fn redial(&mut self, hello: Hello) {
        self.backoff = (self.backoff * 2).clamp(FIRST_BACKOFF, LONGEST_BACKOFF);
        self.dial(hello, None);
    }

    pub(super) fn is_redialling(&self) -> bool {
        !self.backoff.is_zero()
    }

    pub(super) fn hang_up(&mut self) {
        self.state = UplinkState::HungUp;
    }

    pub(super) fn is_hung_up(&self) -> bool {
        matches!(self.state, UplinkState::HungUp)
    }

    /// After an error it has hung up. Cancel-safe.
    pub(super) async fn receive(&mut self) -> Result<PlayResponse, NodeError> {
        let received = loop {
            match &mut self.state {
                UplinkState::HungUp => std::future::pending().await,
                UplinkState::Dialling(attempt) => {
                    let (dialler, link) = attempt.await;
                    self.dialler = dialler;
                    match link {
                        Ok(link) => self.state = UplinkState::Up(link),
                        Err(error) => break Err(error),
                    }
                }
                UplinkState::Up(link) => break link.receive().await,
            }
        };
        match received {
            Ok(_) => self.backoff = Duration::ZERO,
            Err(_) => self.hang_up(),
        }
        received
    }

    /// False if the coordinator has stopped reading. Without a link they are dropped, since the
    /// session sends again whatever it still owes.
    pub(super) fn send(&mut self, requests: Vec<PlayRequest>) -> bool {
        let UplinkState::Up(link) = &mut self.state else { return true };
        requests.into_iter().all(|request| link.send(request))
    }
}
