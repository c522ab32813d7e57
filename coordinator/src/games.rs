//! The way in for code in the same process: rooms, and the operator's service.

use std::{fs::File, sync::Arc};

use broadside_proto::{FleetName, GameCode, v1::Game};
use bytes::Bytes;
use prometheus_client::metrics::gauge::Gauge;
use tonic::Status;

use crate::{
    directory::Directory,
    game::{Follower, GameOrder, GameRequest},
    store::Selection,
    table::{Reservation, Steer},
    transport::ClientAddress,
};

/// A handle on a coordinator's games, cheap to clone. No limit by address applies to it. A call
/// that changes a log completes when the change is on disk.
#[derive(Clone, Debug)]
pub struct Games(pub(crate) Arc<Directory>);

impl Games {
    /// Makes a game with no creator. Asking again for the same game does nothing, and a code that
    /// holds any other game is refused with `codeTaken`.
    pub async fn reserve(&self, code: GameCode, reservation: Reservation) -> Result<(), Status> {
        self.order(code, GameOrder::Reserve(reservation)).await
    }

    /// Uses the creator's powers.
    pub async fn steer(&self, code: GameCode, steer: Steer) -> Result<(), Status> {
        self.order(code, GameOrder::Steer(steer)).await
    }

    /// Lets this fleet's own node use the creator's powers too, whenever it has a seat. That lasts
    /// while the game is in memory, so say it after each [`follow`](Self::follow).
    pub async fn set_steering(&self, code: GameCode, fleet: Option<FleetName>) -> Result<(), Status> {
        self.order(code, GameOrder::Appoint(fleet)).await
    }

    /// Keeps the open seats for these seat tokens, or with `None` gives them to anybody. That too lasts while the game is in memory.
    pub async fn admit_only(&self, code: GameCode, tokens: Option<Vec<Vec<u8>>>) -> Result<(), Status> {
        self.order(code, GameOrder::AdmitOnly(tokens)).await
    }

    /// Abandons the game and closes its log without waiting for any opening.
    pub async fn close(&self, code: GameCode) -> Result<(), Status> {
        self.order(code, GameOrder::Close).await
    }

    /// Follows the game's outline, and keeps the game in memory meanwhile.
    pub async fn follow(&self, code: GameCode) -> Result<Follower, Status> {
        self.0.ask(code, GameRequest::Follow).await
    }

    /// The game as `GetGame` gives it.
    pub async fn describe(&self, code: GameCode) -> Result<Game, Status> {
        self.0.describe(code.as_str(), ClientAddress(None).into()).await
    }

    /// The entries of a closed log, exactly as stored.
    pub async fn log(&self, code: GameCode) -> Result<Vec<Bytes>, Status> {
        let (log, length) = self.0.ask(code, GameRequest::ClosedLog).await?;
        let mut entries = Vec::with_capacity(length as usize);
        while entries.len() < length as usize {
            entries.extend(log.read(entries.len() as u32, length).await?);
        }
        Ok(entries)
    }

    /// The games that are not closed, listed or not.
    pub async fn list_all(&self) -> Result<Vec<Game>, Status> {
        self.0.unclosed_games(Selection::All, u32::MAX as usize).await
    }

    /// A consistent copy of `games.sqlite`, made while the games go on. It has no name on disk, so
    /// its space is free again when it is dropped.
    pub async fn backup(&self) -> Result<File, Status> {
        Ok(self.0.store.backup().await?)
    }

    /// Whether this address may be told if a code exists. Rooms share the games' limit.
    pub fn check_guesser(&self, address: ClientAddress) -> Result<(), Status> {
        self.0.admission.check_guesser(address.into())
    }

    /// Counts a code that leads nowhere against the address.
    pub fn note_unknown_code(&self, address: ClientAddress, code: GameCode) {
        self.0.admission.note_unknown_code(address.into(), code);
    }

    /// A member at this address has a seat in the game, so their node is told of it whatever their neighbours do.
    pub fn note_ticket(&self, address: ClientAddress, game: GameCode) {
        self.0.admission.note_ticket(address.into(), game);
    }

    /// One more gauge on the coordinator's page of metrics.
    pub fn add_gauge(&self, name: &str, help: &str) -> Gauge {
        self.0.metrics.add_gauge(name, help)
    }

    async fn order(&self, code: GameCode, order: GameOrder) -> Result<(), Status> {
        self.0.ask(code, |reply| GameRequest::Order(order.clone().into(), reply)).await
    }
}
