//! `broadside` alone: the start page.

use std::path::PathBuf;

use crate::{
    front::{self, page::Page},
    options,
};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where games are saved [default: "broadside" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    page: options::Page,
    #[command(flatten)]
    hosting: options::Hosting,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    front::at_home(args.data, Some(&args.hosting), async |home| {
        Page::listen(&home, &args.page).await?.show_start(home).await
    })
}
