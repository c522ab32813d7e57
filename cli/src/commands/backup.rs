//! `broadside backup` and `broadside restore`: a site's whole data, in one file.

use std::path::PathBuf;

use anyhow::Context;

use super::serve::site_folder;
use crate::{environment::with_variable, runtime::block_on};

#[derive(Debug, clap::Args)]
#[command(mut_arg("data", with_variable))]
pub(crate) struct BackupArgs {
    /// The file to write. An earlier one is replaced only by a whole backup.
    file: PathBuf,
    /// The site's folder [default: "site" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("data", with_variable))]
pub(crate) struct RestoreArgs {
    /// The backup.
    file: PathBuf,
    /// An empty or new folder, for `serve --data`.
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
}

pub(super) fn back_up(BackupArgs { file, data }: BackupArgs) -> anyhow::Result<()> {
    let data = site_folder(data)?;
    block_on(async { Ok(broadside_site::back_up(&data, &file).await?) })
        .with_context(|| format!("cannot back up {} to {}", data.display(), file.display()))?;
    eprintln!("Backed up {} to {}", data.display(), file.display());
    Ok(())
}

pub(super) fn restore(RestoreArgs { file, data }: RestoreArgs) -> anyhow::Result<()> {
    block_on(async { Ok(broadside_site::restore(&file, &data).await?) })
        .with_context(|| format!("cannot restore {} into {}", file.display(), data.display()))?;
    eprintln!("Restored {} into {}", file.display(), data.display());
    Ok(())
}
