//! The closed log of a game, and its file.
//!
//! The file is a first line with the format's version, each entry behind its length, a zero
//! length, and the hash of the last entry. That hash covers every byte, so an edit is found
//! before anybody is judged.

use broadside_proto::{
    chain,
    limits::{ENTRY_BYTES, LOG_ENTRIES},
    v1,
};
use bytes::{Buf, BufMut, Bytes};

use crate::audit::{self, Record};

const MAGIC: &str = "broadside transcript ";
const FORMAT: u32 = 1;
/// The longest game that the rules allow takes under 3 MiB.
pub const TRANSCRIPT_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub struct ClosedLog {
    log: Vec<Bytes>,
    record: Record,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TranscriptError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is not a broadside transcript")]
    Foreign,
    #[error(
        "the transcript has format {0}, and this broadside reads format {FORMAT}: it needs a newer broadside"
    )]
    Newer(u32),
    #[error("the file is larger than {} MiB, which no transcript is", TRANSCRIPT_BYTES >> 20)]
    Oversized,
    #[error("the transcript is cut short, or was edited")]
    Truncated,
    #[error("the transcript was edited or damaged, so it proves nothing about any player: {0}")]
    Edited(String),
}

impl ClosedLog {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TranscriptError> {
        let oversized = bytes.len() > TRANSCRIPT_BYTES;
        let mut rest = Bytes::from(bytes);
        rest.advance(header_length(&rest)?);
        if oversized {
            return Err(TranscriptError::Oversized);
        }
        let mut log = Vec::new();
        loop {
            let length = rest.try_get_u32().map_err(|_| TranscriptError::Truncated)? as usize;
            match length {
                0 => break,
                _ if length > ENTRY_BYTES || log.len() == LOG_ENTRIES as usize => {
                    return Err(TranscriptError::Edited("it is longer than a log or an entry can be".into()));
                }
                _ if length > rest.len() => return Err(TranscriptError::Truncated),
                _ => log.push(rest.split_to(length)),
            }
        }
        let head = log.iter().fold(chain::ORIGIN, |hash, stored| chain::extend(&hash, stored));
        if rest.len() < head.len() {
            return Err(TranscriptError::Truncated);
        }
        if rest != head[..] {
            return Err(TranscriptError::Edited("its entries do not give the hash at its end".into()));
        }
        Self::from_entries(log)
    }

    /// From the entries exactly as stored.
    pub fn from_entries(log: Vec<Bytes>) -> Result<Self, TranscriptError> {
        let record = Record::fold(&log).map_err(TranscriptError::Edited)?;
        Ok(Self { log, record })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = format!("{MAGIC}{FORMAT}\n").into_bytes();
        for stored in &self.log {
            bytes.put_u32(stored.len() as u32);
            bytes.put_slice(stored);
        }
        bytes.put_u32(0);
        bytes.put_slice(&self.record.ledger.head());
        bytes
    }

    pub fn into_entries(self) -> Vec<Bytes> {
        self.log
    }

    /// Every seat's verdict, and the standings counted again from the true fleets.
    pub fn audit(&self) -> v1::GameOver {
        audit::game_over(&self.record)
    }

    /// The audit, with every round or move.
    pub fn replay(&self) -> v1::Replay {
        audit::replay(&self.record)
    }
}

fn header_length(bytes: &[u8]) -> Result<usize, TranscriptError> {
    let header = format!("{MAGIC}{FORMAT}\n");
    let version = || {
        let digits = bytes.strip_prefix(MAGIC.as_bytes())?.split(|&byte| byte == b'\n').next()?;
        str::from_utf8(digits).ok()?.parse().ok().filter(|&version| version > FORMAT)
    };
    match bytes {
        [] => Err(TranscriptError::Empty),
        _ if bytes.starts_with(header.as_bytes()) => Ok(header.len()),
        _ if header.as_bytes().starts_with(bytes) => Err(TranscriptError::Truncated),
        _ => Err(version().map_or(TranscriptError::Foreign, TranscriptError::Newer)),
    }
}
