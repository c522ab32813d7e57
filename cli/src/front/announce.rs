//! What a person at the command line is told when a game begins.

use std::{
    io::{self, IsTerminal, Write},
    pin::pin,
    time::Duration,
};

use broadside_host::{Invitation, Party, PartyMode};
use broadside_node::NodeError;
use broadside_proto::{GameCode, printable};
use broadside_terminal::ShownInvitation;
use tokio::time::timeout;

use crate::options::SeatArgs;

/// A longer wait than this is explained.
const SHORT_WAIT: Duration = Duration::from_secs(3);

pub(super) fn resuming(game: GameCode) {
    _ = writeln!(io::stderr(), "Resuming game {game}. Pass --fresh for a new one.");
}

pub(super) fn not_resuming(game: GameCode, cause: &NodeError) {
    _ = writeln!(
        io::stderr(),
        "Starting a new game, since {game} cannot go on: {}",
        printable(&cause.to_string())
    );
}

/// A host stays until every friend has the result.
pub(super) async fn farewell(party: &Party) {
    let mut farewell = pin!(party.farewell());
    if timeout(SHORT_WAIT, &mut farewell).await.is_err() {
        _ = writeln!(io::stderr(), "Waiting until every friend has the result. Ctrl-C stops that.");
        farewell.await;
    }
}

/// With `--json`, stdout holds events alone.
pub(super) fn party(party: &Party, seat: &SeatArgs) -> io::Result<()> {
    let mut lines = Vec::new();
    if let Some(invitation) = party.invitation().map(shown_invitation) {
        lines.push(format!("Hosting game {}.", party.game()));
        lines.push(format!("Friends with broadside run: {}", invitation.line));
        lines.push(format!("Friends with a phone open: {}", invitation.link));
        lines.extend(invitation.advice());
        if !seat.json && io::stdout().is_terminal() {
            lines.extend(invitation.qr_lines());
        }
    } else if party.mode() == PartyMode::Join && seat.is_on_the_page() {
        lines.push(format!("The game's code is {}.", party.game()));
    }
    let text: String = lines.into_iter().map(|line| line + "\n").collect();
    if seat.json { io::stderr().write_all(text.as_bytes()) } else { io::stdout().write_all(text.as_bytes()) }
}

pub(super) fn shown_invitation(invitation: &Invitation) -> ShownInvitation {
    ShownInvitation {
        line: invitation.line.clone(),
        link: invitation.link.clone(),
        other_links: invitation.others.clone(),
        loopback_only: invitation.loopback_only,
        qr: invitation.qr(),
    }
}
