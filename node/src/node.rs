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
    Address, ErrorKind, Events, NodeConfig, NodeError, Player, Transcript,
    driver::{Instruction, NodeDriver, Order},
    event_log::EventLog,
    link::{Connection, Dialler},
    seat_store::{SeatStore, transcript_path},
    seating,
};

const WAITING_ORDERS: usize = 8;

/// A handle to one seat in one game, or to a spectator. The node runs until `stop` is called or
/// the last handle is dropped, and dials its coordinator again whenever the link breaks.
#[derive(Clone)]
pub struct Node(Arc<RunningNode>);

struct RunningNode {
    game: GameCode,
    settings: Settings,
    orders: mpsc::Sender<Order>,
    log: watch::Receiver<EventLog>,
    stop: CancellationToken,
    /// How many pages show the seat's board. A spectator has no seat.
    viewers: Option<watch::Sender<i32>>,
}

impl Node {
    /// Takes a seat, or takes a saved one back. A saved seat waits for a coordinator that is down.
    pub async fn start(config: NodeConfig) -> Result<Self, NodeError> {
        let (game, name) = (seating::code_of(config.seating), config.name.clone());
        let started = Self::take_seat(config, game).await;
        started.map_err(|error| error.with_value("game", game).with_value("name", name))
    }

    async fn take_seat(config: NodeConfig, game: GameCode) -> Result<Self, NodeError> {
        let data = config.data.as_deref();
        if let Some(path) = &config.transcript {
            broadside_files::check_writable(path).map_err(NodeError::storage("write", path))?;
        }
        let mut dialler = Dialler::new(config.coordinator.clone(), data)?;
        let (store, saved) = data.map(|data| SeatStore::open(data, game, &config.name)).transpose()?.unzip();
        let saved = saved.flatten();
        let (is_new, finished) = (saved.is_none(), saved.as_ref().is_some_and(|saved| saved.finished));
        let prepared = seating::prepare(&config, game, saved.map(|saved| saved.state), &mut dialler).await;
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
        let settings = seating::playable_game(&mut connection, game).await?.settings;
        let session = Session::spectator(game, settings.unwrap_or_default());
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
        let (publisher, log) = watch::channel(EventLog::default());
        let (ready, is_ready) = oneshot::channel();
        let stop = CancellationToken::new();
        let driver = NodeDriver::new(
            session,
            dialler,
            store,
            transcript_paths.collect(),
            publisher,
            ready,
            stop.clone(),
        );
        let (viewers, mut viewed) = watch::channel(0);
        if config.as_ref().is_some_and(|config| config.player == Player::Page) {
            viewed.mark_changed();
        }
        let viewers = config.is_some().then_some(viewers);
        tokio::spawn(driver.run(connection, inbox, viewed).instrument(tracing::warn_span!("node", %game)));
        let node = Self(Arc::new(RunningNode { game, settings, orders, log, stop, viewers }));
        if is_ready.await.is_err() {
            node.stopped().await?;
        }
        Ok(node)
    }

    /// The game's code.
    pub fn game(&self) -> GameCode {
        self.0.game
    }

    /// The game's settings.
    pub fn settings(&self) -> Settings {
        self.0.settings
    }

    /// Whether it only watches.
    pub fn is_spectator(&self) -> bool {
        self.0.viewers.is_none()
    }

    pub(crate) fn count_viewers(&self, more: i32) {
        self.0.viewers.iter().for_each(|viewers| viewers.send_modify(|count| *count += more));
    }

    /// A new reader of the events, from the first on.
    pub fn events(&self) -> Events {
        Events::new(self.0.log.clone())
    }

    /// Gives the command, and returns its answer if it has one: `refused`, `suggested`, `heat_map`
    /// or `hint`. A shot or a fleet is saved by the time this returns, unless the table says
    /// `cannot_save`: then it is saved and sent as soon as the disk takes it.
    pub async fn command(&self, command: Command) -> Option<PlayerEvent> {
        self.order(Instruction::Command(command)).await
    }

    async fn order(&self, instruction: Instruction) -> Option<PlayerEvent> {
        let (answer, answered) = oneshot::channel();
        // If the driver is gone, so is the sender of the answer.
        let _ = self.0.orders.send(Order { instruction, answer }).await;
        answered.await.unwrap_or_else(|_| {
            let (reason, code) = ("the node has stopped".into(), "nodeStopped".into());
            Some(Event::Refused(v1::Refused { reason, code, ..Default::default() }).into())
        })
    }

    /// The audit, once the log has closed.
    pub fn game_over(&self) -> Option<v1::GameOver> {
        self.0.log.borrow().story.iter().rev().find_map(|told| match &told.event {
            Some(Event::GameOver(game_over)) => Some(game_over.clone()),
            _ => None,
        })
    }

    /// Waits for an event of the game, from the first on. `None` if the node stops without one.
    pub async fn await_event(&self, is_such: impl Fn(&Event) -> bool) -> Option<Event> {
        let mut events = self.events();
        loop {
            if let Some(event) = events.next().await?.event.filter(&is_such) {
                return Some(event);
            }
        }
    }

    /// Waits until the game is over, or the node has stopped.
    pub async fn await_the_end(&self) {
        self.await_event(|event| matches!(event, Event::GameOver(_))).await;
    }

    /// The whole game, once the log has closed.
    pub fn transcript(&self) -> Option<Arc<Transcript>> {
        self.0.log.borrow().transcript.clone()
    }

    /// The code that a rematch has, once the log has closed.
    pub fn rematch_code(&self) -> Option<GameCode> {
        Some(rematch_code(&hex::FromHex::from_hex(self.game_over()?.log_hash).ok()?))
    }

    /// Tells the others that the rematch has a table. Take a seat at it first, with `Seating::CreateOrJoin`.
    pub async fn offer_rematch(&self) {
        if let Some(game) = self.rematch_code() {
            self.order(Instruction::OfferRematch(game)).await;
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

    /// Whether the node has stopped, for whatever reason.
    pub fn has_stopped(&self) -> bool {
        self.0.orders.is_closed()
    }

    /// Waits until the node has stopped. It is no error to have been stopped, or to have left a lobby.
    pub async fn stopped(&self) -> Result<(), NodeError> {
        let mut log = self.0.log.clone();
        while log.changed().await.is_ok() {}
        let end = log.borrow().end.clone();
        end.unwrap_or_else(|| Err(NodeError::new(ErrorKind::Other, "the node has crashed")))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("game", &self.0.game).finish_non_exhaustive()
    }
}
