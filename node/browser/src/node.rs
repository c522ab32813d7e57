//! One seat's session, in the types that cross into JavaScript.

use std::{time::Duration, vec};

use broadside_core::{Effects, Halt, SeatOptions, SeatRequest, SeatState, Session, aged, stored};
use broadside_proto::v1::{
    self, PlayRequest, PlayResponse, PlayerEvent, play_request::Command, player_event::Event,
};
use hex::FromHex;
use prost::Message;
use rand_chacha::{ChaCha20Rng, rand_core::SeedableRng};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{failure, json};

/// A seat in a game of a room. After each input, take its [outputs](Self::take_outputs).
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
#[derive(Debug)]
pub struct BrowserNode {
    session: Session,
    rng: ChaCha20Rng,
    /// With the time at which its times were true.
    table: Option<(v1::Table, Duration)>,
}

/// What the page must do, in this order: save, send, tell.
#[cfg_attr(target_family = "wasm", wasm_bindgen(getter_with_clone))]
#[derive(Debug)]
pub struct BrowserOutputs {
    /// The seat must be durable before anything else leaves.
    pub save: bool,
    requests: vec::IntoIter<PlayRequest>,
    /// The next part of the game's story: a list of `PlayerEvent`s.
    pub story: String,
    /// The coordinator's refusal, as a `PlayerEvent`. It is no part of the story.
    pub refused: Option<String>,
    /// There is a new [table](BrowserNode::table).
    pub has_table: bool,
    /// The log has just closed.
    pub transcript: Option<Vec<u8>>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl BrowserOutputs {
    /// The next message for the coordinator.
    pub fn next_request(&mut self) -> Option<Vec<u8>> {
        self.requests.next().map(|request| request.encode_to_vec())
    }
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl BrowserNode {
    /// A new seat for a `SeatTicket`. Its secrets are drawn from the seed: 32 random bytes.
    pub fn sit_down(ticket: &str, seed: &[u8]) -> Result<BrowserNode, String> {
        let ticket: v1::SeatTicket = serde_json::from_str(ticket).map_err(failure::unexpected)?;
        let game = ticket.game.parse().map_err(failure::unexpected)?;
        let name = ticket.name.parse().map_err(failure::unexpected)?;
        let token = FromHex::from_hex(&ticket.token).map_err(failure::unexpected)?;
        let settings = ticket.settings.unwrap_or_default();
        settings.check().map_err(failure::unexpected)?;
        let mut rng = rng_from(seed)?;
        let state = SeatState::new(game, settings, name, false, SeatRequest::Join, &mut rng);
        Ok(Self::new(state.with_token(token), rng))
    }

    /// The seat that [`saved`](Self::saved) gave.
    pub fn resume(saved: &[u8], seed: &[u8]) -> Result<BrowserNode, String> {
        Ok(Self::new(stored::from_bytes(saved).map_err(failure::of_saved_seat)?, rng_from(seed)?))
    }

    /// What is to be saved, secrets included.
    pub fn saved(&self) -> Result<Vec<u8>, String> {
        stored::to_bytes_as(self.state().format(), self.state()).map_err(failure::unexpected)
    }

    /// Starts a new link, and gives its first message.
    pub fn hello(&mut self) -> Vec<u8> {
        PlayRequest::from(Command::Hello(self.session.hello().into())).encode_to_vec()
    }

    /// The link has broken, or could not be made.
    pub fn link_lost(&mut self) {
        self.session.link_lost();
    }

    /// Folds in one message of the coordinator. After an error the node must stop.
    pub fn receive(&mut self, message: &[u8]) -> Result<(), String> {
        let response = PlayResponse::decode(message).map_err(|error| Halt::Tampered(error.to_string()));
        response.and_then(|response| self.session.receive(response)).map_err(|halt| match halt {
            // The token has a seat under other keys: those of another device, or of storage that is gone.
            Halt::Tampered(_) if self.session.is_caught_up() && !self.state().is_seated() => {
                failure::fleet_lost()
            }
            halt => failure::of_halt(halt),
        })
    }

    /// Carries out a `PlayerCommand`, and gives the `PlayerEvent` that answers it, if there is one.
    pub fn command(&mut self, command: &str) -> Result<Option<String>, String> {
        let v1::PlayerCommand { command } = serde_json::from_str(command).map_err(failure::unexpected)?;
        Ok(command.and_then(|command| self.session.command(command, &mut self.rng)).map(event_json))
    }

    /// All that has come out since the last call. `now_ms` counts from any fixed instant.
    pub fn take_outputs(&mut self, now_ms: u32) -> BrowserOutputs {
        let now = Duration::from_millis(now_ms.into());
        let changed = self.session.changed_table(now);
        let has_table = changed.map(|table| self.table = Some((table, now))).is_some();
        let Effects { save, requests, events, refused, closed_log } =
            self.session.take_effects().with_game_over();
        BrowserOutputs {
            save,
            requests: requests.into_iter(),
            story: json(&events),
            refused: refused.map(Event::Refused).map(event_json),
            has_table,
            transcript: closed_log.map(|log| log.to_bytes()),
        }
    }

    /// The latest table as a `PlayerEvent`, with its times run on to `now_ms`.
    pub fn table(&self, now_ms: u32) -> Option<String> {
        let (table, as_of) = self.table.clone()?;
        let elapsed = Duration::from_millis(now_ms.into()).saturating_sub(as_of);
        Some(event_json(Event::Table(aged(table, elapsed))))
    }
}

impl BrowserNode {
    fn new(state: SeatState, rng: ChaCha20Rng) -> Self {
        let options = SeatOptions { waits_for_ready: true, ..Default::default() };
        Self { session: Session::new(state).with_options(options), rng, table: None }
    }

    fn state(&self) -> &SeatState {
        self.session.state().expect("a browser's node holds a seat")
    }
}

fn rng_from(seed: &[u8]) -> Result<ChaCha20Rng, String> {
    seed.try_into().map(ChaCha20Rng::from_seed).map_err(failure::unexpected)
}

fn event_json(event: Event) -> String {
    json(&PlayerEvent::from(event))
}
