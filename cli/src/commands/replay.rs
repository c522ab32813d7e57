//! `broadside replay`: a finished game, with nothing hidden.

use std::path::PathBuf;

use anyhow::Context;
use broadside_site::Token;
use tokio::net::TcpListener;

use crate::{files::read_transcript, front::page, options, runtime::block_on, signals::termination};

#[derive(Debug, clap::Args)]
#[command(mut_arg("web_listen", |flag| flag.help("Where the page listens [default: a free port on 127.0.0.1]")))]
pub(crate) struct ReplayArgs {
    /// A transcript, as every node saves it at the end of a game, or a game that the arena saved.
    file: PathBuf,
    /// Show it in this terminal instead of the browser.
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    page: options::PageArgs,
}

pub(crate) fn run(args: ReplayArgs) -> anyhow::Result<()> {
    let replay = match broadside_arena::read_game(&args.file) {
        Some(game) => game?,
        None => read_transcript(&args.file)?.replay(),
    };
    block_on(async {
        let terminated = termination()?;
        if args.terminal {
            return tokio::select! {
                biased;
                () = terminated => Ok(()),
                shown = broadside_terminal::replay(replay) => shown,
            };
        }
        let wanted = args.page.web_listen.unwrap_or(page::ANY_LOOPBACK_PORT);
        let listener =
            TcpListener::bind(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
        let token = Token::random();
        page::open(&listener, &broadside_site::replay_path(token), args.page.no_open)?;
        tokio::spawn(broadside_site::serve_replay(listener, token, replay));
        terminated.await;
        Ok(())
    })
}
