//! Where broadside keeps its data.

use std::{env, path::PathBuf};

use anyhow::Context;
use directories::BaseDirs;

/// The folder given by `--data`, or else the user's own: `XDG_DATA_HOME` or this system's equivalent.
pub(crate) fn data_folder(chosen: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let xdg = || env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let system = || BaseDirs::new().map(|folders| folders.data_local_dir().to_owned());
    chosen
        .or_else(|| Some(xdg().or_else(system)?.join("broadside")))
        .context("there is no home folder to keep games in: pass --data")
}
