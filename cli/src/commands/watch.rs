//! `broadside watch`: any game as its spectators see it, to the audited standings.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use broadside_node::member::look_into_room;
use broadside_node::{Address, Destination, ErrorKind, Fingerprint, LinkKind, Node, NodeError, PastedLink};
use broadside_proto::{
    GameCode,
    v1::{self, player_event::Event},
};
use broadside_terminal::{TerminalSeats, stdout};

use crate::{folders::data_folder, runtime::block_on, signals::termination};

#[derive(Debug, clap::Args)]
pub(crate) struct WatchArgs {
    /// A game's code, a host's invitation, or a room's link for its present or next game.
    #[arg(value_name = "CODE|LINK", required_unless_present = "game")]
    target: Option<String>,
    /// Where the game with that code is [default: localhost]
    #[arg(long, value_name = "ADDR")]
    coordinator: Option<String>,
    /// The game's code, if it is not given first.
    #[arg(long, value_name = "ID")]
    game: Option<GameCode>,
    /// Insist on TLS with the certificate that has this SHA-256 fingerprint.
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Print events as JSON lines.
    #[arg(long, conflicts_with = "terminal")]
    json: bool,
    /// Watch in this terminal, which is the default.
    #[arg(long)]
    terminal: bool,
    /// Where certificates are pinned [default: "broadside" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub(crate) fn run(args: WatchArgs) -> anyhow::Result<()> {
    let (link, data) = (args.link()?, data_folder(args.data)?);
    block_on(async {
        tokio::select! {
            biased;
            () = termination()? => Ok(()),
            error = stdout::closed() => Err(error.into()),
            watched = watch(link, &data, args.json) => watched,
        }
    })
}

impl WatchArgs {
    fn link(&self) -> anyhow::Result<PastedLink> {
        let code =
            self.target.as_ref().and_then(|target| target.parse().ok()).filter(|_| self.game.is_none());
        let mut link = match (self.target.as_ref().filter(|_| code.is_none()), &self.coordinator) {
            (Some(_), Some(_)) => bail!("with --coordinator, give only the game's code"),
            (None, Some(address)) => PastedLink { kind: LinkKind::Invitation, ..address.parse()? },
            (target, None) => target.map_or("localhost", String::as_str).parse()?,
        };
        let Destination { address, game } = link.destination;
        let address = self.fingerprint.into_iter().fold(address, Address::with_fingerprint);
        link.destination = Destination { address, game: code.or(self.game).or(game) };
        link.kind = if self.game.is_some() { LinkKind::Invitation } else { link.kind };
        Ok(link)
    }
}

async fn watch(link: PastedLink, data: &Path, json: bool) -> anyhow::Result<()> {
    let code = link.destination.game.context("name a game: give its code, an invitation or a room's link")?;
    let address = &link.destination.address;
    let room = match look_into_room(address, code, Some(data), |_| true).await {
        Err(_) if link.kind != LinkKind::Room => {
            return show(Node::watch(address.clone(), code, Some(data)).await?, json).await;
        }
        room => room?,
    };
    let code = room.code.parse()?;
    // An invitation names the room's first game, unless a later one is under way.
    let has_ended =
        |game: &String| link.kind != LinkKind::Room && room.playing.is_none() && *game == room.code;
    if room
        .closing
        .iter()
        .map(|game| &game.game)
        .chain(room.finished.iter().map(|game| &game.game))
        .any(has_ended)
    {
        return show(Node::watch(address.clone(), code, Some(data)).await?, json).await;
    }
    if room.playing.is_none() {
        _ = writeln!(io::stderr(), "Waiting for the next game in room {code}.");
    }
    let (counted, mut called_off) = (room.games, String::new());
    loop {
        // A game among bots can be over between two looks.
        let next = |room: &v1::Room| {
            let finished = room.finished.iter().find(|game| game.number > counted).map(|game| &game.game);
            room.tables
                .iter()
                .map(|game| &game.game)
                .chain(finished)
                .find(|game| **game != called_off)
                .cloned()
        };
        let present = next(&room).filter(|_| called_off.is_empty());
        let game = match present {
            Some(game) => game,
            None => next(&look_into_room(address, code, Some(data), |room| next(room).is_some()).await?)
                .unwrap_or_default(),
        };
        match show(Node::watch(address.clone(), game.parse()?, Some(data)).await?, json).await {
            Err(error)
                if error
                    .downcast_ref()
                    .is_some_and(|error: &NodeError| error.kind() == ErrorKind::Cancelled) =>
            {
                called_off = game;
            }
            shown => return shown,
        }
    }
}

async fn show(node: Node, json: bool) -> anyhow::Result<()> {
    if !json {
        return broadside_terminal::play(TerminalSeats::of(node)).await.map(drop);
    }
    let mut events = node.events();
    while let Some(told) = events.next().await {
        stdout::print([serde_json::to_string(&told)?]).await?;
        if matches!(told.event, Some(Event::GameOver(_))) {
            return Ok(());
        }
    }
    Ok(node.stopped().await?)
}
