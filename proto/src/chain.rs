//! The hash chain of a log, and the labelled hashes and messages built on it.

use sha2::{Digest, Sha256};

use crate::GameCode;

/// A SHA-256 hash.
pub type Hash = [u8; 32];

/// What stands before the first entry.
pub const ORIGIN: Hash = [0; 32];

/// The hash of an entry, from its bytes exactly as stored.
pub fn extend(previous: &Hash, stored: &[u8]) -> Hash {
    sha256(&[previous, stored])
}

/// SHA-256 over the parts, end to end.
pub fn sha256(parts: &[&[u8]]) -> Hash {
    parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().into()
}

/// What a seat publishes to bind itself to a fleet. In Curuk, `ships` is empty and the salt is the seed.
pub fn commitment(game: GameCode, seat: u32, ships: &str, salt: &[u8]) -> Hash {
    sha256(&[&framed(&[
        b"broadside/1 commitment",
        game.as_str().as_bytes(),
        &seat.to_be_bytes(),
        ships.as_bytes(),
        salt,
    ])])
}

/// Each field behind its length, so that no two lists of fields give the same bytes.
pub(crate) fn framed(fields: &[&[u8]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for field in fields {
        bytes.extend((field.len() as u32).to_be_bytes());
        bytes.extend(*field);
    }
    bytes
}
