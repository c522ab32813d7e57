//! Games with no room to show, outside the browser: those of a private room, and a bare seat's.

use broadside_node::{
    ErrorKind, Node, NodeError,
    member::{MemberNews, NewsReader},
};
use broadside_proto::v1::{room_event::Event, room_request::Request};
use broadside_site::{Entered, PlaceKind, TakenPlace};
use broadside_terminal::{AfterGame, TerminalSeats};

use super::unattended;
use crate::options::SeatArgs;

/// A program plays one game, and a person until they quit.
pub(super) async fn play(taken: &TakenPlace, flags: &SeatArgs) -> anyhow::Result<()> {
    match &taken.entered {
        Entered::Bare(seat) => {
            while play_one(TerminalSeats::of(seat.node()), flags).await? == AfterGame::Rematch {
                seat.rematch().await?;
            }
        }
        Entered::Room(member, partner) => {
            let PlaceKind::Private { game, .. } = &taken.place.kind else {
                unreachable!("any other room is shown")
            };
            let mut news = member.news();
            loop {
                let mut nodes = vec![next_seat(&mut news).await?];
                if let Some(partner) = partner {
                    let partners = tokio::select! {
                        biased;
                        seat = partner.await_seat_in(nodes[0].game()) => seat,
                        // Only the partner's node saw the end before a crash.
                        () = nodes[0].await_the_end() => None,
                    };
                    nodes.extend(partners);
                }
                let seats = TerminalSeats { nodes, computer: game.bots.first().copied(), is_local: true };
                if play_one(seats, flags).await? == AfterGame::Quit {
                    break;
                }
                member.send(Request::Ready(true));
            }
        }
    }
    Ok(())
}

async fn play_one(seats: TerminalSeats, flags: &SeatArgs) -> anyhow::Result<AfterGame> {
    if flags.terminal {
        return broadside_terminal::play(seats).await;
    }
    unattended::play(&seats.nodes[0], seats.nodes.get(1), flags).await?;
    Ok(AfterGame::Quit)
}

/// The member's next node, or why there is none.
pub(super) async fn next_seat(news: &mut NewsReader) -> Result<Node, NodeError> {
    loop {
        match news.next().await? {
            Some(MemberNews::Seat(node)) => return Ok(node),
            Some(MemberNews::SeatFailed(error)) => return Err(error),
            Some(MemberNews::Remark(remark)) => {
                if let Event::Refused(refused) = *remark {
                    return Err(refused.into());
                }
            }
            Some(_) => {}
            None => return Err(NodeError::new(ErrorKind::Removed, "you have left the room")),
        }
    }
}
