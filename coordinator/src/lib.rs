//! The coordinator: a referee who cannot see the boards. It collects the shots, releases each
//! round and keeps the log. It knows no rules of either game.
//!
//! A `transport`, gRPC or a WebSocket, carries calls. The `directory` leads each call to the one
//! task that owns its `game`, which drives a pure `table`, writes to the `store`, and then lets
//! the readers see what happened.
//!
//! ```
//! use broadside_coordinator::{Config, Coordinator, Storage};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
//! let coordinator = Coordinator::start(listener, Config::new(Storage::Memory)).await?;
//! assert!(coordinator.address().ip().is_loopback());
//! coordinator.shutdown().await;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]
mod admission;
mod config;
mod directory;
mod failure;
mod game;
mod games;
mod lifecycle;
mod line;
mod metrics;
mod quota;
mod rate;
mod store;
pub mod table;
mod transport;

pub use config::{Config, Limits, Retention, Storage, Tls};
pub use failure::refusal_code;
pub use game::Follower;
pub use games::Games;
pub use lifecycle::{Coordinator, StartError};
pub use store::StoreError;
pub use table::{Reservation, Steer};
pub use transport::{
    ClientAddress, ConnectionPlace, Entrance, Overflow, Proxies, ReserveShare, WebSocketQuery,
};
