//! A closed log as a file.

use std::{fs::File, io::Read, path::Path};

use broadside_core::{ClosedLog, TRANSCRIPT_BYTES, TranscriptError};
use broadside_proto::v1;
use bytes::Bytes;

/// A finished game, which anybody can audit and replay.
#[derive(Debug)]
pub struct Transcript(ClosedLog);

impl Transcript {
    /// Reads a transcript's file, and checks that it is whole.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, TranscriptError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(TRANSCRIPT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ClosedLog::from_bytes(bytes).map(Self)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Every seat's verdict, and the standings counted again from the true fleets.
    pub fn audit(&self) -> v1::GameOver {
        self.0.audit()
    }

    /// The audit, with every round or move.
    pub fn replay(&self) -> v1::Replay {
        self.0.replay()
    }

    pub(crate) fn into_log(self) -> Vec<Bytes> {
        self.0.into_entries()
    }
}

impl From<ClosedLog> for Transcript {
    fn from(log: ClosedLog) -> Self {
        Self(log)
    }
}
