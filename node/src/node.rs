//! A running node, as its front ends hold it.

use std::{fmt, path::Path, sync::Arc};

use broadside_core::{Session, rematch_code};
use broadside_proto::{
    GameCode,
    v1::{self, PlayResponse, PlayerEvent, Settings, player_command::Command, player_event::Event},
};
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use crate::{
    Address, ErrorKind, Events, NodeConfig, NodeError, Transcript, arrival,
    driver::{Driver, Order, Wish},
    files,
    journal::Journal,
    link::{Connection, Dialler},
    seat_store::{SeatStore, transcript_path},
};

const WAITING_ORDERS: usize = 8;

/// A handle to one seat in one game, or to a spectator. The node runs until `stop` is called or
/// the last handle is dropped, and dials its coordinator again whenever the link breaks.
#[derive(Clone)]
pub struct Node(Arc<Shared>);

struct Shared {
    game: GameCode,
    settings: Settings,
    orders: mpsc::Sender<Order>,
    journal: watch::Receiver<Journal>,
    stop: CancellationToken,
}

impl Node {
    /// Takes a seat, or takes a saved one back. A saved seat waits for a coordinator that is down.
    pub async fn start(config: NodeConfig) -> Result<Self, NodeError> {
        let (game, data) = (arrival::code_of(config.seating), config.data.as_deref());
        config.transcript.as_deref().map(files::check_writable).transpose()?;
        let mut dialler = Dialler::new(config.coordinator.clone(), data)?;
        let (store, saved) = data.map(|data| SeatStore::open(data, game, &config.name)).transpose()?.unzip();
        let saved = saved.flatten();
        let (is_new, finished) = (saved.is_none(), saved.as_ref().is_some_and(|saved| saved.finished));
        let prepared = arrival::prepare(&config, game, saved, &mut dialler).await;
        let (mut session, connection) =
            prepared.inspect_err(|_| store.iter().filter(|_| is_new).for_each(SeatStore::discard))?;
        // A finished game is told again from its transcript, since its coordinator may be gone.
        if let Some(Ok(transcript)) =
            data.filter(|_| finished).map(|data| Transcript::read(transcript_path(data, game)))
        {
            session.receive(PlayResponse { entries: transcript.into_log(), ..Default::default() })?;
        }
        Self::spawn(session, store, Some(config), dialler, connection).await
    }

    /// Follows a game from its public log alone. `data` holds the pinned certificates.
    pub async fn watch(coordinator: Address, game: GameCode, data: Option<&Path>) -> Result<Self, NodeError> {
        let mut dialler = Dialler::new(coordinator, data)?;
        let mut connection = dialler.connect().await?;
        let session = Session::spectator(game, arrival::settings_of(&mut connection, game).await?);
        Self::spawn(session, None, None, dialler, Some(connection)).await
    }

    async fn spawn(
        session: Session,
        store: Option<SeatStore>,
        config: Option<NodeConfig>,
        dialler: Dialler,
        connection: Option<Connection>,
    ) -> Result<Self, NodeError> {
        let (game, settings) = session.game();
        let transcript_paths = config.iter().flat_map(|config| {
            config.data.iter().map(|data| transcript_path(data, game)).chain(config.transcript.clone())
        });
        let (orders, inbox) = mpsc::channel(WAITING_ORDERS);
        let (publisher, journal) = watch::channel(Journal::default());
        let (ready, is_ready) = oneshot::channel();
        let stop = CancellationToken::new();
        let driver = Driver::new(session, store, transcript_paths.collect(), publisher, ready);
        tokio::spawn(
            driver
                .run(dialler, connection, inbox, stop.clone())
                .instrument(tracing::warn_span!("node", %game)),
        );
        let node = Self(Arc::new(Shared { game, settings, orders, journal, stop }));
        if is_ready.await.is_err() {
            node.stopped().await?;
        }
        Ok(node)
    }

    pub fn game(&self) -> GameCode {
        self.0.game
    }

    pub fn settings(&self) -> Settings {
        self.0.settings
    }

    pub fn events(&self) -> Events {
        Events::new(self.0.journal.clone())
    }

    /// Gives the command, and returns its answer if it has one: `refused`, `suggested`, `heat_map`
    /// or `hint`. A shot or a fleet is saved by the time this returns.
    pub async fn command(&self, command: Command) -> Option<PlayerEvent> {
        self.order(Wish::Command(command)).await
    }

    async fn order(&self, wish: Wish) -> Option<PlayerEvent> {
        let (answer, answered) = oneshot::channel();
        // If the driver is gone, so is the sender of the answer.
        let _ = self.0.orders.send(Order { wish, answer }).await;
        answered.await.unwrap_or_else(|_| {
            let (reason, code) = ("the node has stopped".into(), "nodeStopped".into());
            Some(Event::Refused(v1::Refused { reason, code, ..Default::default() }).into())
        })
    }

    /// The audit, once the log has closed.
    pub fn game_over(&self) -> Option<v1::GameOver> {
        self.0.journal.borrow().story.iter().rev().find_map(|told| match &told.event {
            Some(Event::GameOver(game_over)) => Some(game_over.clone()),
            _ => None,
        })
    }

    /// The whole game, once the log has closed.
    pub fn transcript(&self) -> Option<Arc<Transcript>> {
        self.0.journal.borrow().transcript.clone()
    }

    /// The code that a rematch has, once the log has closed.
    pub fn rematch_code(&self) -> Option<GameCode> {
        Some(rematch_code(&hex::FromHex::from_hex(self.game_over()?.log_hash).ok()?))
    }

    /// Tells the others that the rematch has a table. Take a seat at it first, with `Seating::CreateOrJoin`.
    pub async fn offer_rematch(&self) {
        if let Some(game) = self.rematch_code() {
            self.order(Wish::OfferRematch(game)).await;
        }
    }

    /// Stops the node without resigning. Its seat can be taken back.
    pub fn stop(&self) {
        self.0.stop.cancel();
    }

    /// Whether `stop` has been called.
    pub fn was_told_to_stop(&self) -> bool {
        self.0.stop.is_cancelled()
    }

    pub fn has_stopped(&self) -> bool {
        self.0.orders.is_closed()
    }

    /// Waits until the node has stopped. It is no error to have been stopped, or to have left a lobby.
    pub async fn stopped(&self) -> Result<(), NodeError> {
        let mut journal = self.0.journal.clone();
        while journal.changed().await.is_ok() {}
        let end = journal.borrow().end.clone();
        end.unwrap_or_else(|| Err(NodeError::new(ErrorKind::Other, "the node has crashed")))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("game", &self.0.game).finish_non_exhaustive()
    }
}
