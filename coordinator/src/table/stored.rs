//! What the table asks to have stored.

use std::fmt;

use bytes::Bytes;

/// An entry of the log, and what the coordinator alone keeps with it.
#[derive(Clone, PartialEq, Eq)]
pub struct StoredEntry {
    /// An encoded `Entry`: the bytes that are hashed and sent.
    pub entry: Bytes,
    /// The reserved seats with `created`, the token's hash with `seated`, the early opening with
    /// `deposited`, and otherwise empty.
    pub private: Box<[u8]>,
}

impl fmt::Debug for StoredEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredEntry").field("entry", &self.entry).finish_non_exhaustive()
    }
}
