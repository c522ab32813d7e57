//! Writes that happen whole or not at all, and return once they are durable.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use crate::{create_private_folder, folder_of};

/// Disks are built to write this much whole or not at all.
const SECTOR_BYTES: usize = 512;
/// How the name of a file starts until it is whole.
const UNFINISHED: &str = ".unfinished-";

/// Replaces the file, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    create_private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder(folder)
}

/// As [`write()`], for a file that holds `before` durably. If only its first sector changes, that is
/// written in place, which takes one sync in place of two, no rename and no new room on the disk.
/// The bytes should carry a checksum, for a disk that tears a sector after all.
pub fn rewrite(path: &Path, before: &[u8], bytes: &[u8]) -> io::Result<()> {
    match (before.split_at_checked(SECTOR_BYTES), bytes.split_at_checked(SECTOR_BYTES)) {
        (Some((_, old_rest)), Some((sector, rest))) if rest == old_rest => {
            let mut file = File::options().write(true).open(path)?;
            file.write_all(sector)?;
            file.sync_data()
        }
        _ => write(path, bytes),
    }
}

/// Clears up after a crash in [`write()`]. The folder must be locked.
pub fn remove_unfinished_writes(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // It does no harm where it stays.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Fails now if [`write()`] would later fail for want of a place.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    create_private_folder(folder_of(path))?;
    tempfile::tempfile_in(folder_of(path)).map(drop)
}

/// Makes a new or renamed entry durable. Windows cannot open a folder for that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
