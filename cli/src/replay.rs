//! `broadside replay`: a finished game, with nothing hidden.

use std::path::PathBuf;

use anyhow::Context;
use broadside_host::Token;
use tokio::net::TcpListener;

use crate::{audit, front::page, options, runtime::block_on, signals::termination, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A transcript, as every node saves it at the end of a game.
    file: PathBuf,
    /// Show it in this terminal instead of the browser.
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    page: options::Page,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let replay = audit::read(&args.file)?.replay();
    if args.terminal {
        return terminal::replay(replay);
    }
    block_on(async {
        let terminated = termination()?;
        let wanted = args.page.web_listen.unwrap_or(page::ANY_LOOPBACK_PORT);
        let listener =
            TcpListener::bind(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
        let token = Token::random();
        page::open(&listener, &broadside_web::replay_path(token), args.page.no_open)?;
        tokio::spawn(broadside_web::serve_replay(listener, token, replay));
        terminated.await;
        Ok(())
    })
}
