//! Connects to a coordinator: over TLS wherever it speaks it, and never again without.

use std::{
    fmt, io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::{net::TcpStream, time::timeout};

use super::{Address, Fingerprint, connection::Connection, tls};
use crate::{ErrorKind, NodeError, files};

const DIAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Dialler {
    pub(crate) address: Address,
    pin_file: Option<PathBuf>,
    pinned: Option<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
struct Pin {
    #[serde(with = "crate::as_text")]
    fingerprint: Fingerprint,
}

impl Dialler {
    pub(crate) fn new(address: Address, data: Option<&Path>) -> Result<Self, NodeError> {
        // A host's own nodes are told its certificate each time, at a port that may change.
        let data = data.filter(|_| !(address.is_loopback() && address.fingerprint.is_some()));
        let name = format!("{}_{}.json", address.host.replace(':', "_"), address.port);
        let pin_file = data.map(|data| data.join("pins").join(name));
        let pin: Option<Pin> = pin_file.as_deref().map(files::read_json).transpose()?.flatten();
        Ok(Self { address, pin_file, pinned: pin.map(|pin| pin.fingerprint) })
    }

    pub(crate) async fn connect(&mut self) -> Result<Connection, NodeError> {
        match timeout(DIAL_TIMEOUT, self.negotiate()).await {
            Ok(connected) => connected,
            Err(_) => Err(self.unreachable(format_args!("no answer within {} s", DIAL_TIMEOUT.as_secs()))),
        }
    }

    async fn negotiate(&mut self) -> Result<Connection, NodeError> {
        let expected = self.address.fingerprint.or(self.pinned);
        let connection = match (tls::handshake(&self.address.host, self.tcp().await?).await, expected) {
            (Ok((_, shown)), Some(expected)) if shown != expected => {
                return Err(self
                    .impostor(format_args!("its certificate has the fingerprint {shown}, not {expected}")));
            }
            (Ok((stream, shown)), _) => {
                self.pin(shown)?;
                Connection::over(stream, "https", &self.address).await
            }
            (Err(_), None) => Connection::over(self.tcp().await?, "http", &self.address).await,
            (Err(error), Some(_)) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(self.impostor("it does not speak TLS"));
            }
            // A plain coordinator hangs up on a handshake, but so does one that has just crashed.
            (Err(_), Some(_)) => {
                return Err(self.unreachable(format_args!("it does not answer over TLS{}", self.advice())));
            }
        };
        connection.map_err(|error| self.unreachable(error))
    }

    async fn tcp(&self) -> Result<TcpStream, NodeError> {
        let stream = TcpStream::connect((self.address.host.as_str(), self.address.port)).await;
        stream
            .and_then(|stream| stream.set_nodelay(true).map(|()| stream))
            .map_err(|error| self.unreachable(error))
    }

    fn pin(&mut self, fingerprint: Fingerprint) -> Result<(), NodeError> {
        match (self.pinned.replace(fingerprint), &self.pin_file) {
            (before, Some(path)) if before != Some(fingerprint) => {
                files::write_json(path, &Pin { fingerprint })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn unreachable(&self, cause: impl fmt::Display) -> NodeError {
        NodeError::new(
            ErrorKind::Unreachable,
            format_args!("cannot reach a coordinator at {}: {cause}", self.address),
        )
    }

    fn impostor(&self, cause: impl fmt::Display) -> NodeError {
        let (address, advice) = (&self.address, self.advice());
        NodeError::new(
            ErrorKind::WrongFingerprint,
            format_args!("{address} is not the coordinator that was expected: {cause}{advice}"),
        )
    }

    fn advice(&self) -> String {
        match (&self.address.fingerprint, &self.pin_file) {
            (None, Some(path)) => {
                format!(" (if its certificate has changed for a good reason, delete {})", path.display())
            }
            _ => String::new(),
        }
    }
}
