//! Connects to a coordinator: over TLS wherever it speaks it, and never again without.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use broadside_proto::v1::Hello;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    address::{Address, Fingerprint},
    connection::Connection,
    grpc::{self, GrpcChannel},
    site,
    stream::Link,
    tcp::{self, DIAL_TIMEOUT},
    tls,
};
use crate::{ErrorKind, NodeError, files};

#[derive(Clone, Debug)]
pub(crate) struct Dialler {
    address: Address,
    pin_file: Option<PathBuf>,
    pinned: Option<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
struct SavedPin {
    #[serde(with = "As::<DisplayFromStr>")]
    fingerprint: Fingerprint,
}

impl Link {
    /// One attempt, with no certificate pinned.
    pub async fn dial(address: Address, hello: Hello) -> Result<Self, NodeError> {
        Dialler::new(address, None)?.connect().await?.link(hello).await
    }
}

impl Dialler {
    pub(crate) fn new(address: Address, data: Option<&Path>) -> Result<Self, NodeError> {
        // A host's own nodes are told its certificate each time, at a port that may change.
        let is_own_host = address.is_loopback() && address.fingerprint.is_some();
        let data = data.filter(|_| !is_own_host && address.site_path.is_none());
        let name = format!("{}_{}.json", address.host.replace(':', "_"), address.port);
        let pin_file = data.map(|data| data.join("pins").join(name));
        let pin: Option<SavedPin> = pin_file.as_deref().map(files::read_json).transpose()?.flatten();
        Ok(Self { address, pin_file, pinned: pin.map(|pin| pin.fingerprint) })
    }

    pub(crate) async fn connect(&mut self) -> Result<Connection, NodeError> {
        let address = self.address.clone();
        if address.site_path.is_some() {
            let socket = site::connect(&address).await?;
            return Ok(Connection::to_site(address, socket));
        }
        Ok(Connection::over_grpc(address, self.open_channel().await?.coordinator()))
    }

    pub(super) async fn open_channel(&mut self) -> Result<GrpcChannel, NodeError> {
        let address = self.address.clone();
        tcp::within(DIAL_TIMEOUT, &address, self.negotiate()).await
    }

    async fn negotiate(&mut self) -> Result<GrpcChannel, NodeError> {
        let expected = self.address.fingerprint.or(self.pinned);
        let handshake = tls::handshake(&self.address, tcp::connect(&self.address).await?).await;
        match (handshake, expected) {
            (Ok((_, shown)), Some(expected)) if shown != expected => {
                Err(self
                    .impostor(format_args!("its certificate has the fingerprint {shown}, not {expected}")))
            }
            (Ok((stream, shown)), _) => {
                self.pin(shown)?;
                grpc::channel(stream, "https", &self.address).await
            }
            (Err(error), _) if tls::was_spoken(&error) => Err(self.failed_handshake(&error)),
            (Err(_), None) if !self.address.needs_tls => {
                grpc::channel(tcp::connect(&self.address).await?, "http", &self.address).await
            }
            // A plain coordinator hangs up on a handshake, but so does one that has just crashed.
            (Err(error), _) => match grpc::speaks_plain_http2(tcp::connect(&self.address).await?).await {
                true => Err(self.impostor("it does not speak TLS")),
                false => Err(self.failed_handshake(&error)),
            },
        }
    }

    fn pin(&mut self, fingerprint: Fingerprint) -> Result<(), NodeError> {
        if let Some(path) = self.pin_file.as_ref().filter(|_| self.pinned != Some(fingerprint)) {
            files::write_json(path, &SavedPin { fingerprint })?;
        }
        self.pinned = Some(fingerprint);
        Ok(())
    }

    fn failed_handshake(&self, error: &io::Error) -> NodeError {
        self.address.unreachable(format_args!("the TLS handshake failed: {error}"))
    }

    fn impostor(&self, cause: impl fmt::Display) -> NodeError {
        let address = &self.address;
        let advice = match (address.fingerprint, self.pinned, &self.pin_file) {
            (None, Some(_), Some(path)) => {
                format!(" (if its certificate has changed for a good reason, delete {})", path.display())
            }
            _ => String::new(),
        };
        let message = format_args!("{address} is not the coordinator that was expected: {cause}{advice}");
        NodeError::new(ErrorKind::WrongFingerprint, message).with_value("address", address)
    }
}
