//! A room's transcripts go when the room does, so the user gets a copy of each.

use std::path::PathBuf;

use broadside_coordinator::ClientAddress;
use broadside_node::{files, transcript_path};
use broadside_proto::{GameCode, v1::room_event::Event};
use tokio::task::spawn_blocking;

use super::{Hosting, visits::enter};

impl Hosting {
    /// Saves each game that finishes in the room, until that closes: in `file`, or else among the
    /// user's own transcripts.
    pub fn save_transcripts(
        &self,
        room: GameCode,
        file: Option<PathBuf>,
    ) -> impl Future<Output = ()> + use<> {
        let (rooms, data) = (self.server.rooms.clone(), self.data.clone());
        async move {
            let Ok(mut visit) = enter(&rooms, room.as_str(), None).await else { return };
            let mut saved = 0;
            while let Some(told) = visit.next().await {
                let Some(Event::Room(shown)) = told.event else { continue };
                let saved = std::mem::replace(&mut saved, shown.games);
                for finished in shown.finished.iter().filter(|finished| finished.number > saved) {
                    let Ok(game) = finished.game.parse() else { continue };
                    let path = file.clone().unwrap_or_else(|| transcript_path(&data, game));
                    if (file.is_some() || !path.exists())
                        && let Ok(transcript) =
                            rooms.transcript(room.as_str(), &finished.game, ClientAddress(None)).await
                        && let Ok(Err(error)) =
                            spawn_blocking(move || files::write(&path, &transcript.to_bytes())).await
                    {
                        tracing::warn!("{error}");
                    }
                }
            }
        }
    }
}
