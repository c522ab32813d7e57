//! The player whose seat a session holds, in either game.

use broadside_proto::{SeatNumber, signed::PublicKeys, v1};

use super::state::SeatState;

/// How the front end of a seat is used. It is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeatOptions {
    /// A game of Curuk starts only once the player has said `ready`, and both are at their boards.
    pub waits_for_ready: bool,
    /// Both players of Curuk sit at one screen, so a hint is no secret help.
    pub shares_screen: bool,
}

pub(super) struct Participant {
    pub(super) state: SeatState,
    pub(super) options: SeatOptions,
    /// The name and public keys with which the seat is asked for.
    pub(super) seated: v1::Seated,
    /// From the moment that the log shows it.
    pub(super) seat: Option<SeatNumber>,
    /// Somebody is at the board.
    pub(super) is_present: bool,
    /// The last round or ply that the player was told of: open, or fired in.
    pub(super) announced: u32,
}

impl Participant {
    pub(super) fn new(state: SeatState) -> Self {
        let (options, seated) = (SeatOptions::default(), state.seated());
        Self { state, options, seated, seat: None, is_present: true, announced: 0 }
    }

    pub(super) fn holds(&self, keys: &PublicKeys) -> bool {
        PublicKeys::of(&self.seated).is_ok_and(|own| own == *keys)
    }
}
