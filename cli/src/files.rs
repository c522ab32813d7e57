//! Reads the files that a user names, each up to its limit, so that an endless one is refused at once.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use broadside_node::Transcript;
use broadside_rules::battleship::FLEET_FILE_BYTES;

const PEM_FILE_BYTES: usize = 1024 * 1024;

/// The rules refuse a file that is too long.
pub(crate) fn read_fleet_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_just_past(FLEET_FILE_BYTES, path)
        .with_context(|| format!("cannot read the fleet file {}", path.display()))
}

pub(crate) fn read_pem(path: &Path) -> anyhow::Result<String> {
    let bytes =
        read_just_past(PEM_FILE_BYTES, path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() <= PEM_FILE_BYTES, "{} is too large for a PEM file", path.display());
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

pub(crate) fn read_transcript(path: &Path) -> anyhow::Result<Transcript> {
    Transcript::read(path).with_context(|| path.display().to_string())
}

/// Reads at most one byte more than the limit.
fn read_just_past(limit: usize, path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
