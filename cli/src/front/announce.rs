//! What a person at the command line is told when a game begins.

use std::io::{self, IsTerminal, Write};

use broadside_host::{Invitation, Party, PartyMode};
use broadside_proto::GameCode;

use crate::options::SeatArgs;

/// The light border that a camera needs round a QR code, in modules.
const MARGIN: usize = 2;

pub(super) fn resuming(game: GameCode) {
    _ = writeln!(io::stderr(), "Resuming game {game}. Pass --fresh for a new one.");
}

/// With `json`, stdout holds events alone.
pub(super) fn party(party: &Party, seat: &SeatArgs) -> io::Result<()> {
    let json = seat.json;
    let text = match party.invitation() {
        Some(invitation @ Invitation { line, link, .. }) => {
            let qr =
                if !json && io::stdout().is_terminal() { qr_code(&invitation.qr()) } else { String::new() };
            format!(
                "Hosting game {}.\nFriends with broadside run: {line}\nFriends with a phone open: {link}\n{qr}",
                party.game()
            )
        }
        None if party.mode() == PartyMode::Join && seat.is_on_the_page() => {
            format!("The game's code is {}.\n", party.game())
        }
        None => String::new(),
    };
    if json { io::stderr().write_all(text.as_bytes()) } else { io::stdout().write_all(text.as_bytes()) }
}

/// Two rows of modules a line. The light ones are drawn, which suits a dark terminal; phones read
/// the inverse too.
fn qr_code(rows: &[Vec<bool>]) -> String {
    let is_light = |x: usize, y: usize| {
        let module = rows.get(y.wrapping_sub(MARGIN)).and_then(|row| row.get(x.wrapping_sub(MARGIN)));
        module != Some(&true)
    };
    let side = rows.len() + 2 * MARGIN;
    let line = |y| {
        (0..side).map(move |x| {
            [[' ', '▄'], ['▀', '█']][usize::from(is_light(x, y))][usize::from(is_light(x, y + 1))]
        })
    };
    (0..side).step_by(2).flat_map(|y| line(y).chain(['\n'])).collect()
}
