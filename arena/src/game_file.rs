//! A game of the arena in a file, for `broadside replay`. It is no transcript: nobody signed it.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use anyhow::{Context, ensure};
use broadside_proto::v1::{Replay, RoundResolved, ShotResolved};
use serde::{Deserialize, Serialize};

const FIRST_FORMAT: u32 = 1;
/// It is laid out as the first, and holds a storm, which an older reader would not know.
const STORM_FORMAT: u32 = 2;
/// How every such file begins.
const OPENING: &[u8] = br#"{"arena_game_format":"#;
/// The longest game among ten programs that print all they can takes less than half of this.
const MOST_BYTES: u64 = 64 * 1024 * 1024;

#[derive(Serialize, Deserialize)]
struct GameFile<Game> {
    arena_game_format: u32,
    replay: Game,
}

pub(crate) fn write(path: &Path, replay: &Replay) -> anyhow::Result<()> {
    let is_storm = replay.joined.as_ref().is_some_and(|joined| !joined.waves.is_empty());
    let arena_game_format = if is_storm { STORM_FORMAT } else { FIRST_FORMAT };
    let json = serde_json::to_vec(&GameFile { arena_game_format, replay })?;
    fs::write(path, json).with_context(|| format!("cannot write {}", path.display()))
}

/// `None` for a file of another kind, or one that cannot be opened.
pub fn read_game(path: &Path) -> Option<anyhow::Result<Replay>> {
    // Reading from a pipe would take away its first bytes.
    let mut file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut bytes = vec![0; OPENING.len()];
    file.read_exact(&mut bytes).ok().filter(|()| bytes == OPENING)?;
    Some(
        read_rest(file, bytes)
            .with_context(|| format!("{} is not a readable game of the arena", path.display())),
    )
}

fn read_rest(file: File, mut bytes: Vec<u8>) -> anyhow::Result<Replay> {
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is larger than {} MiB", MOST_BYTES >> 20);
    let GameFile::<&serde_json::value::RawValue> { arena_game_format, replay } =
        serde_json::from_slice(&bytes)?;
    ensure!(arena_game_format <= STORM_FORMAT, "it was saved by a newer broadside");
    let mut replay: Replay = serde_json::from_str(replay.get())?;
    replay.rounds.iter_mut().flat_map(|round| &mut round.seats).for_each(fill_volley);
    Ok(replay)
}

/// A file may give a single shot in the one-cell fields alone.
fn fill_volley(RoundResolved { cell, outcome, victims, volley, .. }: &mut RoundResolved) {
    if volley.is_empty() && !cell.is_empty() {
        volley.push(ShotResolved { cell: cell.clone(), outcome: *outcome, victims: victims.clone() });
    }
}
