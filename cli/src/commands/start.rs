//! `broadside` alone: the front page.

use std::path::PathBuf;

use crate::{
    front::{self, page::OwnPage},
    options,
};

#[derive(Debug, clap::Args)]
pub(crate) struct StartArgs {
    /// Where games are saved [default: "broadside" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    page: options::PageArgs,
    #[command(flatten)]
    hosting: options::HostingArgs,
}

pub(crate) fn run(args: StartArgs) -> anyhow::Result<()> {
    front::at_home(args.data, Some(&args.hosting), async |home| {
        let page = OwnPage::listen(&home, &args.page).await?;
        home.reopen_rooms().await;
        page.show(home, "/").await
    })
}
