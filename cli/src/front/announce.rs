//! What a person at the command line is told when a game begins.

use std::io::{self, IsTerminal, Write};

use broadside_host::{Invitation, Party, PartyMode};
use broadside_node::NodeError;
use broadside_proto::{GameCode, printable};
use broadside_terminal::ShownInvitation;

use crate::options::SeatArgs;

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

pub(super) fn party(party: &Party, seat: &SeatArgs) -> io::Result<()> {
    match party.invitation() {
        Some(invitation) => hosting(party.game(), invitation, seat),
        None if party.mode() == PartyMode::Join && seat.is_on_the_page() => {
            writeln!(io::stdout(), "The game's code is {}.", party.game())
        }
        None => Ok(()),
    }
}

/// With `--json`, stdout holds events alone.
pub(super) fn hosting(game: GameCode, invitation: &Invitation, seat: &SeatArgs) -> io::Result<()> {
    let invitation = shown_invitation(invitation);
    let mut lines = vec![
        format!("Hosting game {game}."),
        format!("Friends with broadside run: {}", invitation.line),
        format!("Friends with a phone open: {}", invitation.link),
    ];
    lines.extend(invitation.advice());
    if !seat.json && io::stdout().is_terminal() {
        lines.extend(invitation.qr_lines());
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
