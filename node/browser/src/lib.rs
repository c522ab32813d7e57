//! [`broadside_core`] for a page. Play's messages cross as bytes, and the player's events and commands
//! as JSON. The page brings the socket, the storage, the time and a random seed: see page/node.
//!
//! An error is JSON too, in the form of a page's failure: `{code, message}`.
//! `node/browser/build-module` makes the module that the page loads.

#![warn(missing_docs)]

mod failure;
mod node;

use broadside_core::{ClosedLog, TRANSCRIPT_BYTES};
use broadside_proto::{
    NEWEST_PROTOCOL,
    v1::{Heartbeat, PlayRequest, play_request::Command},
};
use prost::Message;
use serde::Serialize;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::node::{BrowserNode, BrowserOutputs};

/// The highest version of the protocol that this node speaks.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn newest_protocol() -> u32 {
    NEWEST_PROTOCOL
}

/// The request that asks the coordinator for a sign of life.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn heartbeat() -> Vec<u8> {
    PlayRequest::from(Command::Heartbeat(Heartbeat {})).encode_to_vec()
}

/// How much of a file [`replay`] needs: enough to tell that it is too large.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn bytes_to_read() -> usize {
    TRANSCRIPT_BYTES + 1
}

/// Audits a transcript, and gives its `Replay`.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn replay(transcript: Vec<u8>) -> Result<String, String> {
    Ok(json(&ClosedLog::from_bytes(transcript).map_err(failure::of_transcript)?.replay()))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a session makes only messages that have a JSON form")
}
