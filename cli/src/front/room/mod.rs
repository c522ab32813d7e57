//! Plays as a member of a room: in the terminal, through JSON lines or by a bot.

mod telling;
mod unattended;

use std::path::Path;

use broadside_host::qr_code;
use broadside_node::Address;
use broadside_node::member::{MemberPlayer, Membership, MembershipConfig, RoomChoice};
use broadside_proto::FleetName;
use broadside_terminal::ShownInvitation;

use crate::options::SeatArgs;

/// No terminal could show the QR code of a longer link.
const QR_BYTES: usize = 500;

/// How long a program, or plain lines, stay in a room. The full screen stays until its player goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stay {
    /// It hears only of its game, as at a coordinator without rooms.
    OneGame,
    /// Until `leave`.
    Evening,
}

pub(crate) fn config(
    seat: &SeatArgs,
    data: &Path,
    name: FleetName,
    address: Address,
    room: RoomChoice,
    stay: Stay,
) -> anyhow::Result<MembershipConfig> {
    let player = match seat {
        SeatArgs { bot: Some(_), .. } => MemberPlayer::Bot,
        SeatArgs { json: true, .. } => MemberPlayer::Script,
        SeatArgs { terminal: false, .. } => MemberPlayer::Browser,
        _ if broadside_terminal::has_full_screen() => MemberPlayer::Terminal,
        _ => MemberPlayer::Lines,
    };
    Ok(MembershipConfig {
        address,
        room,
        name,
        data: data.to_owned(),
        fleet: seat.fleet()?,
        transcript: seat.transcript.clone(),
        player,
        always_ready: stay == Stay::Evening && matches!(player, MemberPlayer::Bot | MemberPlayer::Script),
        come_back: false,
    })
}

/// A host gives its `invitation`. Any other member passes on the room's link.
pub(crate) async fn play(
    membership: Membership,
    seat: &SeatArgs,
    stay: Stay,
    invitation: Option<ShownInvitation>,
) -> anyhow::Result<()> {
    if !seat.terminal {
        return unattended::play(&membership, seat, stay).await;
    }
    let invitation = invitation.unwrap_or_else(|| invitation_to(membership.room().link));
    broadside_terminal::play_in_room(membership, invitation, invitation_to, stay == Stay::OneGame).await
}

fn invitation_to(link: String) -> ShownInvitation {
    let qr = if link.len() <= QR_BYTES { qr_code(&link) } else { Vec::new() };
    ShownInvitation { line: format!("broadside join {link}"), link, qr, ..Default::default() }
}
