//! Plays as a member of a room: in the terminal, through JSON lines or by a bot.

mod telling;
mod unattended;

use broadside_node::member::Membership;
use broadside_site::Invitation;
use broadside_terminal::ShownInvitation;

use super::announce::shown_invitation;
use crate::options::SeatArgs;

/// How long a program, or plain lines, stay in a room. The full screen stays until its player goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stay {
    /// It hears only of its game, as at a coordinator without rooms.
    OneGame,
    /// Until `leave`.
    Evening,
}

/// A host gives its `invitation`. Any other member passes on the room's link.
pub(crate) async fn play(
    membership: Membership,
    seat: &SeatArgs,
    stay: Stay,
    invitation: Option<ShownInvitation>,
) -> anyhow::Result<()> {
    if !seat.terminal {
        if membership.you().returning {
            tracing::warn!("waiting for the room's owner to let you come back");
        }
        return unattended::play(&membership, seat, stay).await;
    }
    let invitation = invitation.unwrap_or_else(|| invitation_to(membership.room().link));
    broadside_terminal::play_in_room(membership, invitation, invitation_to, stay == Stay::OneGame).await
}

fn invitation_to(link: String) -> ShownInvitation {
    shown_invitation(Invitation::to(link))
}
