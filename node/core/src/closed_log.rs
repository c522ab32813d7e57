//! The closed log of a game, and its bytes as a transcript.
//!
//! A transcript is a first line with the format's version, each entry behind its length, a zero
//! length, and the hash of the last entry. That hash covers every byte, so an edit is found
//! before anybody is judged. The format's version is that of the protocol in the log, so that a
//! reader that is too old for the game says so.

use broadside_proto::{
    NEWEST_PROTOCOL, PROTOCOL, chain,
    limits::{ENTRY_BYTES, LOG_ENTRIES},
    v1,
};
use bytes::{Buf, BufMut, Bytes};

use crate::{
    audit::{self, GameHistory},
    ledger::LogError,
};

const MAGIC: &str = "broadside transcript ";
/// The largest transcript that is read. The longest game that the rules allow takes under 4 MiB.
pub const TRANSCRIPT_BYTES: usize = 16 << 20;

/// The whole log of a finished game, checked.
#[derive(Debug)]
pub struct ClosedLog {
    entries: Vec<Bytes>,
    history: GameHistory,
}

/// Why a file gives no game to audit.
#[derive(Debug, thiserror::Error)]
pub enum TranscriptError {
    /// Its bytes could not be fetched.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is some other kind of file.
    #[error("the file is not a broadside transcript")]
    Foreign,
    /// It has this format, which a later release wrote.
    #[error(
        "the transcript has format {0}, and this broadside reads up to format {NEWEST_PROTOCOL}: it needs a newer broadside"
    )]
    Newer(u32),
    /// No game is that long.
    #[error("the file is larger than {} MiB, which no transcript is", TRANSCRIPT_BYTES >> 20)]
    Oversized,
    /// It ends too soon.
    #[error("the transcript is cut short, or was edited")]
    Truncated,
    /// No game can have left it, for this reason.
    #[error("the transcript was edited or damaged, so it proves nothing about any player: {0}")]
    Edited(String),
}

impl From<LogError> for TranscriptError {
    fn from(error: LogError) -> Self {
        match error {
            LogError::Newer(protocol) => Self::Newer(protocol),
            LogError::Flawed { .. } => Self::Edited(error.to_string()),
        }
    }
}

impl ClosedLog {
    /// Reads a transcript, and checks that it is whole.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TranscriptError> {
        let (format, oversized) = (format_of(&bytes)?, bytes.len() > TRANSCRIPT_BYTES);
        if oversized {
            return Err(TranscriptError::Oversized);
        }
        let mut rest = Bytes::from(bytes);
        rest.advance(header(format).len());
        let mut entries = Vec::new();
        loop {
            let length = rest.try_get_u32().map_err(|_| TranscriptError::Truncated)? as usize;
            match length {
                0 => break,
                _ if length > ENTRY_BYTES || entries.len() == LOG_ENTRIES as usize => {
                    return Err(TranscriptError::Edited("it is longer than a log or an entry can be".into()));
                }
                _ if length > rest.len() => return Err(TranscriptError::Truncated),
                _ => entries.push(rest.split_to(length)),
            }
        }
        let head = entries.iter().fold(chain::ORIGIN, |hash, stored| chain::extend(&hash, stored));
        if rest.len() < head.len() {
            return Err(TranscriptError::Truncated);
        }
        if rest != head[..] {
            return Err(TranscriptError::Edited("its entries do not give the hash at its end".into()));
        }
        let log = Self::from_entries(entries)?;
        if log.history.ledger.protocol != format {
            return Err(TranscriptError::Edited("its first line states another version than its log".into()));
        }
        Ok(log)
    }

    /// From the entries exactly as stored.
    pub fn from_entries(entries: Vec<Bytes>) -> Result<Self, TranscriptError> {
        let unfinished = || TranscriptError::Edited("its log does not reach the end of a game".into());
        Ok(Self { history: GameHistory::fold(&entries)?.ok_or_else(unfinished)?, entries })
    }

    /// The transcript.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = header(self.history.ledger.protocol).into_bytes();
        for stored in &self.entries {
            bytes.put_u32(stored.len() as u32);
            bytes.put_slice(stored);
        }
        bytes.put_u32(0);
        bytes.put_slice(&self.history.ledger.head());
        bytes
    }

    /// The entries exactly as stored, from which a session tells the game again.
    pub fn into_entries(self) -> Vec<Bytes> {
        self.entries
    }

    /// Every seat's verdict, and the standings counted again from the true fleets.
    pub fn audit(&self) -> v1::GameOver {
        audit::game_over(&self.history)
    }

    /// The audit, with every round or move.
    pub fn replay(&self) -> v1::Replay {
        audit::replay(&self.history)
    }
}

fn header(format: u32) -> String {
    format!("{MAGIC}{format}\n")
}

fn format_of(bytes: &[u8]) -> Result<u32, TranscriptError> {
    let mut readable = PROTOCOL..=NEWEST_PROTOCOL;
    if let Some(format) = readable.clone().find(|&format| bytes.starts_with(header(format).as_bytes())) {
        return Ok(format);
    }
    let newer = || {
        let digits = bytes.strip_prefix(MAGIC.as_bytes())?.split(|&byte| byte == b'\n').next()?;
        str::from_utf8(digits).ok()?.parse().ok().filter(|&format| format > NEWEST_PROTOCOL)
    };
    Err(match bytes {
        [] => TranscriptError::Empty,
        _ if readable.any(|format| header(format).as_bytes().starts_with(bytes)) => {
            TranscriptError::Truncated
        }
        _ => newer().map_or(TranscriptError::Foreign, TranscriptError::Newer),
    })
}
