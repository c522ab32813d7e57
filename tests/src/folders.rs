//! Looking into data folders, and copying them.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// At any depth. A site's socket is none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    paths.filter(|path| path.is_file()).collect()
}

/// The copies are new files, whatever the age of the originals.
pub fn copy_folder(from: &Path, to: &Path) {
    for file in files_in(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(&file).unwrap()).unwrap();
    }
}

/// Of the site in this data folder.
pub fn rooms_database(data: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(data.join("rooms/rooms.sqlite")).unwrap()
}
