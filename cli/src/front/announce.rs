//! What a person at the command line is told when a game begins.

use std::io::{self, IsTerminal, Write};

use broadside_node::NodeError;
use broadside_proto::{GameCode, printable};
use broadside_site::{Entered, Invitation, PlaceKind, TakenPlace, qr_code};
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

/// What others need in order to come.
pub(super) fn place(taken: &TakenPlace) -> io::Result<()> {
    match (&taken.entered, &taken.place.kind) {
        (Entered::Bare(_), _) => writeln!(io::stdout(), "The game's code is {}.", taken.place.code),
        (Entered::Room(member, _), PlaceKind::Elsewhere { .. }) => {
            writeln!(io::stdout(), "Friends open {}", printable(&member.room().link))
        }
        _ => Ok(()),
    }
}

/// With `--json`, stdout holds events alone.
pub(super) fn hosting(game: &str, invitation: &ShownInvitation, seat: &SeatArgs) -> io::Result<()> {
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

pub(super) fn shown_invitation(
    Invitation { line, link, others, loopback_only }: Invitation,
) -> ShownInvitation {
    ShownInvitation { qr: qr_code(&link), line, link, other_links: others, loopback_only }
}
