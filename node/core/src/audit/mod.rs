//! The audit: every seat's verdict, from the closed log alone.
//!
//! Two principles keep an honest player from being framed. A seat is judged alone, against its own
//! fleet and the logged salvos. And only entries under its own signature can convict it.

mod account;
mod battleship;
mod curuk;
mod feats;
mod history;
mod lie;
mod signatures;

use broadside_proto::v1;

pub use self::feats::feats;
pub(crate) use self::history::GameHistory;
use self::{history::PlayHistory, signatures::Signatures};
use crate::events;

pub(crate) fn game_over(history: &GameHistory) -> v1::GameOver {
    judge(history, false).game_over.unwrap_or_default()
}

pub(crate) fn replay(history: &GameHistory) -> v1::Replay {
    judge(history, true)
}

fn judge(GameHistory { ledger, play }: &GameHistory, with_rounds: bool) -> v1::Replay {
    let signatures = Signatures::check(ledger);
    let mut replay = match play {
        PlayHistory::Battleship(game, rounds) => {
            battleship::judge(ledger, *game, rounds, &signatures, with_rounds)
        }
        PlayHistory::Curuk(settings, history) => curuk::judge(ledger, *settings, history, &signatures),
    };
    replay.joined = Some(events::watching(ledger.game, ledger.settings));
    let game_over = replay.game_over.get_or_insert_default();
    game_over.log_hash = hex::encode(ledger.head());
    game_over.altered = signatures.altered.unwrap_or_default();
    replay
}
