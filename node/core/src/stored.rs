//! A value as stored bytes: JSON, with the version of its format and a checksum, so that damage is
//! refused rather than played on.

use broadside_proto::chain::sha256;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

const FIRST_FORMAT: u32 = 1;
/// The later formats are laid out as the first, and hold a game that an older reader would not know.
const NEWEST_FORMAT: u32 = 3;

/// Why stored bytes give no value. It never quotes them, as serde's own errors can: they hold secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    /// They are not what was stored.
    #[error("it is damaged, and has been left as it is")]
    Damaged,
    /// They have this format, which a later release wrote.
    #[error(
        "it has format {0}, and this broadside reads up to format {NEWEST_FORMAT}: it needs a newer broadside"
    )]
    Newer(u32),
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    /// Of `data` exactly as it stands in the bytes, from format 3 on behind the format's digits.
    sha256: String,
    #[serde(borrow)]
    data: &'a RawValue,
}

/// The bytes to store.
pub fn to_bytes(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    to_bytes_as(FIRST_FORMAT, value)
}

/// The bytes to store, for a value that needs this [format](crate::SeatState::format).
pub fn to_bytes_as(format: u32, value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let data = serde_json::value::to_raw_value(value)?;
    serde_json::to_vec(&Envelope { format, sha256: checksum(format, &data), data: &data })
}

/// The value that [`to_bytes`] was given.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StoredError> {
    let Versioned { format } = serde_json::from_slice(bytes).map_err(|_| StoredError::Damaged)?;
    if format > NEWEST_FORMAT {
        return Err(StoredError::Newer(format));
    }
    let envelope: Envelope = serde_json::from_slice(bytes).map_err(|_| StoredError::Damaged)?;
    let intact = format >= FIRST_FORMAT && envelope.sha256 == checksum(format, envelope.data);
    serde_json::from_str(envelope.data.get()).ok().filter(|_| intact).ok_or(StoredError::Damaged)
}

fn checksum(format: u32, data: &RawValue) -> String {
    let digits = if format >= 3 { format.to_string() } else { String::new() };
    hex::encode(sha256(&[(digits + data.get()).as_bytes()]))
}
