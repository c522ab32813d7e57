//! Play in the terminal, with any rematches.

use std::sync::Arc;

use broadside_host::{Home, Party};
use broadside_terminal::{AfterGame, HostTools, TerminalSeats};
use tokio::sync::mpsc;

use super::announce::shown_invitation;

pub(super) async fn play(home: &Home, mut party: Arc<Party>) -> anyhow::Result<()> {
    while broadside_terminal::play(seats(&party)).await? == AfterGame::Rematch {
        party = home.next_party(&party, party.own_seat()).await?;
    }
    party.farewell().await;
    Ok(())
}

fn seats(party: &Arc<Party>) -> TerminalSeats {
    TerminalSeats {
        nodes: [party.own_seat().node()]
            .into_iter()
            .chain(party.partner().map(|partner| partner.node()))
            .collect(),
        computer: party.seats().into_iter().find_map(|seat| seat.role().bot_level()),
        is_local: party.mode().is_local(),
        host: host_tools(party),
    }
}

fn host_tools(party: &Arc<Party>) -> Option<HostTools> {
    let invitation = shown_invitation(party.invitation()?);
    let (add_bot, mut wanted) = mpsc::channel(1);
    let party = party.clone();
    tokio::spawn(async move {
        while let Some(level) = wanted.recv().await {
            if let Err(error) = party.add_bot(level).await {
                tracing::warn!("no bot was added: {error}");
            }
        }
    });
    Some(HostTools { invitation, add_bot })
}
