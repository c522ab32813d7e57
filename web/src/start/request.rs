//! What the start page's form asks for, and the address to which that leads.

use broadside_host::{GamePlan, Home, LinkKind, OpenGame, OwnSeat, PageToken, PastedLink};
use broadside_node::member::look_into_room;
use broadside_node::{NodeError, has_unfinished_seat, link::NO_ROOMS};
use broadside_proto::{GameCode, v1};

use crate::{
    rooms::room_path,
    site::{GameName, member_path, seat_path},
};

/// A start form, once it is checked.
pub(super) enum StartRequest {
    New(GamePlan),
    Host(OpenGame),
    Room(GameName),
    Join(PastedLink),
    Resume(GameCode),
    Rematch(GameCode),
}

impl StartRequest {
    /// Gives a path on this site, or the link of a room elsewhere.
    pub(super) async fn carry_out(self, home: &Home, user: OwnSeat) -> Result<String, NodeError> {
        let token = match self {
            Self::New(plan) => home.start(plan, user).await?.own_seat().token(),
            Self::Host(game) => {
                let hosting = home.hosting().await?;
                let room = hosting.open_room(Some(&game), &user, PageToken::random()).await?;
                hosting.prepare_seat(&room, &user).await.map(|()| room.token)?
            }
            Self::Room(kind) => return open_room(home, kind, &user).await,
            Self::Join(pasted) => return join(home, pasted, user).await,
            Self::Resume(code) => match home.hosted_rooms().into_iter().find(|room| room.code == code) {
                Some(room) => home.hosting().await?.prepare_seat(&room, &user).await.map(|()| room.token)?,
                None => home.resume(code, user).await?.own_seat().token(),
            },
            Self::Rematch(game) => {
                let last = home.resume(game, user).await?;
                home.rematch(&last, last.own_seat()).await?
            }
        };
        Ok(seat_path(token))
    }
}

async fn open_room(home: &Home, kind: GameName, user: &OwnSeat) -> Result<String, NodeError> {
    let hosting = home.hosting().await?;
    let room = hosting.open_room(None, user, PageToken::random()).await?;
    if matches!(kind, GameName::Curuk) {
        hosting
            .set_options(&room, v1::GameOptions { game: Some("curuk".to_owned()), ..Default::default() })
            .await?;
    }
    Ok(member_path(room.code, room.token))
}

/// This computer's node takes a free seat. Where there is a room but no such seat, the browser goes there.
async fn join(home: &Home, pasted: PastedLink, user: OwnSeat) -> Result<String, NodeError> {
    let mut destination = pasted.destination.clone();
    if let Some(code) = destination.game.filter(|&code| !has_unfinished_seat(home.data(), code, &user.name)) {
        match look_into_room(&destination.address, code, Some(home.data()), |_| true).await {
            Ok(room) if pasted.kind == LinkKind::Room || !has_free_seat(&room) => {
                let as_pasted = destination.address.site_url().map(|site| site + &room_path(code.as_str()));
                // The room's own word for its link is followed only if that is a web address.
                let is_web = |link: &String| link.starts_with("http://") || link.starts_with("https://");
                if let Some(link) = as_pasted.or(Some(room.link)).filter(is_web) {
                    return Ok(link);
                }
            }
            Err(error) if error.code() == NO_ROOMS => destination = pasted.without_rooms(),
            Err(error) if pasted.kind == LinkKind::Room => return Err(error),
            _ => {}
        }
    }
    Ok(seat_path(home.start(GamePlan::Join(destination), user).await?.own_seat().token()))
}

/// In the game that has the room's own code.
fn has_free_seat(room: &v1::Room) -> bool {
    room.playing.as_ref().is_some_and(|game| {
        game.game == room.code
            && game.open
            && game.seats.len() < game.settings.unwrap_or_default().players as usize
    })
}
