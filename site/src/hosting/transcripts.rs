//! A room's transcripts go when the room does, so the user gets a copy of each, also of a game that they sat out.

use std::path::PathBuf;

use broadside_coordinator::ClientAddress;
use broadside_node::{files, transcript_path};
use broadside_proto::{GameCode, v1::room_event::Event};
use tokio::task::spawn_blocking;

use super::Hosting;

impl Hosting {
    /// From now on, and until the room closes.
    pub(crate) async fn copy_transcripts(&self, room: GameCode, data: PathBuf) {
        let (Some(mut visit), rooms) = (self.look_on(room).await, self.own.server.rooms.clone()) else {
            return;
        };
        tokio::spawn(async move {
            let mut copied = 0;
            while let Some(told) = visit.next().await {
                let Some(Event::Room(shown)) = told.event else { continue };
                let copied = std::mem::replace(&mut copied, shown.games);
                for finished in shown.finished.iter().filter(|finished| finished.number > copied) {
                    if let Ok(path) = finished.game.parse().map(|game| transcript_path(&data, game))
                        && !path.exists()
                        && let Ok(transcript) =
                            rooms.transcript(room.as_str(), &finished.game, ClientAddress(None)).await
                        && let Ok(Err(error)) =
                            spawn_blocking(move || files::write(&path, &transcript.to_bytes())).await
                    {
                        tracing::warn!("{error}");
                    }
                }
            }
        });
    }
}
