//! Makes a site's data folder of a backup.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path},
};

use broadside_files::{create_private_folder, folder_of, open_private_file, sync_folder};
use broadside_rooms::damaged_rooms;
use tar::{Archive, Header};
use tempfile::TempDir;

use super::backup::{GAMES_FILE, UNFINISHED, settle_games};

const FOLDERS: [&str; 2] = ["rooms", "coordinator"];

/// The folder must be empty or new. It gets all of the backup, or nothing.
pub async fn restore(file: &Path, data: &Path) -> io::Result<()> {
    let archive = File::open(file)?;
    create_private_folder(data)?;
    if fs::read_dir(data)?.flatten().any(|entry| entry.file_name() != "lost+found") {
        return Err(io::Error::other(
            "that folder is not empty: stop any site there, and move its files away",
        ));
    }
    let draft = TempDir::with_prefix_in(UNFINISHED, data)?;
    let games = unpack(archive, draft.path())?;
    settle_games(draft.path()).await?;
    // A database that cannot be read at all fails here. A backup may well hold a damaged room.
    damaged_rooms(&draft.path().join("rooms"))?;
    hand_over(draft.path(), data, &games)?;
    FOLDERS.iter().try_for_each(|name| fs::rename(draft.path().join(name), data.join(name)))?;
    sync_folder(data)
}

/// Gives the header of the games' file. Whatever the archive says, it makes only private files below `into`.
fn unpack(file: File, into: &Path) -> io::Result<Header> {
    let not_whole = || io::Error::other("it is not a whole backup of a site");
    create_private_folder(&into.join("rooms"))?;
    let (mut archive, mut games) = (Archive::new(file), None);
    for entry in archive.entries()? {
        let mut entry = entry.map_err(|_| not_whole())?;
        let name = entry.path()?.into_owned();
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)))
            && FOLDERS.iter().any(|folder| name.starts_with(folder));
        if !is_inside || !entry.header().entry_type().is_file() {
            return Err(not_whole());
        }
        let path = into.join(&name);
        create_private_folder(folder_of(&path))?;
        let mut file = open_private_file(&path)?;
        io::copy(&mut entry, &mut file)?;
        file.sync_all()?;
        sync_folder(folder_of(&path))?;
        if name == Path::new(GAMES_FILE) {
            games = Some(entry.header().clone());
        }
    }
    // An archive ends with two empty blocks, of which one has been read. One that was cut has none.
    archive.into_inner().read_exact(&mut [0; 512]).map_err(|_| not_whole())?;
    games.ok_or_else(not_whole)
}

/// What root restores goes to whoever owns the folder or the one above it, or else to the user of the site that
/// was backed up.
#[cfg(unix)]
fn hand_over(draft: &Path, data: &Path, games: &Header) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown, lchown};
    if draft.metadata()?.uid() != 0 {
        return Ok(());
    }
    let mut owners = [data, folder_of(data)].into_iter().flat_map(Path::metadata);
    let (user, group) = match owners.find(|folder| folder.uid() != 0) {
        Some(folder) => (folder.uid(), folder.gid()),
        None => (games.uid()? as u32, games.gid()? as u32),
    };
    for entry in walkdir::WalkDir::new(draft).min_depth(1) {
        lchown(entry?.path(), Some(user), Some(group))?;
    }
    chown(data, Some(user), Some(group))
}

#[cfg(not(unix))]
fn hand_over(_: &Path, _: &Path, _: &Header) -> io::Result<()> {
    Ok(())
}
