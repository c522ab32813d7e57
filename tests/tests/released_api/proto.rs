//! `broadside_proto`, without its generated messages.

use std::{
    error::Error,
    fmt::{Debug, Display},
    ops::RangeInclusive,
    str::FromStr,
};

use broadside_proto::*;

const _: fn(chain::Hash) -> [u8; 32] = |same| same;
const _: chain::Hash = chain::ORIGIN;
const _: fn(&chain::Hash, &[u8]) -> chain::Hash = chain::extend;
const _: fn(&[&[u8]]) -> chain::Hash = chain::sha256;
const _: fn(GameCode, u32, &str, &[u8]) -> chain::Hash = chain::commitment;
const _: fn(&[u8], &[u8]) -> v1::Roll = dice::roll;
const _: RangeInclusive<u32> = limits::PLAYERS;
const _: RangeInclusive<u32> = limits::SIDE;
const _: RangeInclusive<u32> = limits::ROUNDS;
const _: RangeInclusive<u32> = limits::SECONDS;
const _: RangeInclusive<usize> = limits::TOKEN_BYTES;
const _: usize = limits::NAME_CHARACTERS;
const _: usize = limits::NAME_BYTES;
const _: usize = limits::SHIPS_BYTES;
const _: u32 = limits::SEATINGS;
const _: u32 = limits::PAUSES;
const _: u32 = limits::PLIES;
const _: u32 = limits::LOG_ENTRIES;
const _: usize = limits::ENTRY_BYTES;

traits! { signed::KeyError => Send + Sync + Clone + Eq + Error }

fields! { signed::PublicKeys => sending: [u8; 32], receiving: [u8; 32], .. }
traits! { signed::PublicKeys => Send + Sync + Clone + Debug + Eq }
const _: fn(&v1::Seated) -> Result<signed::PublicKeys, signed::KeyError> = signed::PublicKeys::of;
const _: fn(&signed::PublicKeys, &[u8], &[u8]) -> bool = signed::PublicKeys::have_signed;

const _: fn(GameCode, u32, &v1::Opening) -> Vec<u8> = signed::opening_message;
const _: fn(GameCode, u32, &chain::Hash, &v1::Moved) -> Vec<u8> = signed::move_message;

variants! { CellError => Malformed(String), Outside { cell: String, side: u32 } }
traits! { CellError => Send + Sync + Clone + Eq + Error }

const _: fn(&str, u32) -> Result<String, CellError> = canonical_cell;

traits! { CodeError => Send + Sync + Clone + Eq + Error }

traits! { GameCode => Send + Sync + Copy + Ord + std::hash::Hash + FromStr + Display + Debug }
const _: fn(u64) -> GameCode = GameCode::from_number;
const _: fn(&GameCode) -> &str = GameCode::as_str;

traits! { FleetName => Send + Sync + Clone + Debug + FromStr + Eq + Display }
const _: fn(&FleetName) -> &str = FleetName::as_str;
const _: fn(&FleetName) -> &str = FleetName::key;

variants! { NameError => Empty, TooLong, Control }
traits! { NameError => Send + Sync + Clone + Eq + Error }

variants! {
    SettingsError => NoKind, CurukPlayers(u32),
    OutOfRange { what: &'static str, value: u32, allowed: RangeInclusive<u32> }
}
traits! { SettingsError => Send + Sync + Clone + Eq + Error }

const _: fn(&str) -> String = printable;
const _: fn(&str) -> String = quoted;
const _: &[u8] = DESCRIPTORS;
const _: u32 = PROTOCOL;
const _: u16 = DEFAULT_PORT;
const _: u32 = CREATOR_SEAT;
const _: usize = SEALED_REPORT_BYTES;
const _: u32 = PASSES_TO_FORFEIT;
