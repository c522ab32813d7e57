//! A member's own link, `LINK#place=KEY`, which moves their place to this computer or from it to a browser.

use std::path::Path;

use broadside_node::{Address, ErrorKind, NodeError};
use broadside_proto::{
    FleetName, GameCode,
    chain::sha256,
    v1::{self, OwnLink, room_event::Event, room_request::Request},
};
use url::form_urlencoded::byte_serialize;

use crate::{
    MembershipConfig, RoomChoice,
    admission::{AdmittedMember, admit, visitor},
    is_member, look_into_room,
    saved::{MemberFile, SavedMove, moves_into, new_token},
    visiting::{Greeting, REMOVED, RoomVisitor, is_refusal, refusal},
};

/// The whole link. It is as secret as its key.
pub fn own_link(room: &v1::Room, link: &OwnLink) -> String {
    with_fragment(room, "place", &link.key)
}

fn with_fragment(room: &v1::Room, name: &str, value: &str) -> String {
    format!("{}#{name}={}", room.link, String::from_iter(byte_serialize(value.as_bytes())))
}

fn hash_of(link: &OwnLink) -> String {
    hex::encode(sha256(&[link.key.as_bytes()]))
}

/// The name of the member whose link this is.
pub async fn name_for_link(
    address: &Address,
    room: GameCode,
    data: &Path,
    link: &OwnLink,
) -> Result<FleetName, NodeError> {
    let name = match moves_into(data, room).find(|saved| saved.key_hash == hash_of(link)) {
        Some(saved) => Some(saved.name),
        None => {
            let id = link.key.split_once('-').and_then(|(id, _)| id.parse().ok());
            // With the key, the look gets past a neighbour who guesses codes or holds the connections.
            let hello =
                v1::RoomHello { room: room.to_string(), link_key: link.key.clone(), ..Default::default() };
            let members = RoomVisitor::new(address, Some(data), hello).visit_once().await?.room.members;
            members.into_iter().find(|member| Some(member.id) == id).map(|member| member.name)
        }
    };
    let cause = "that link is for nobody in this room: get a new one on the device that has the place";
    name.and_then(|name| name.parse().ok()).ok_or_else(|| NodeError::new(ErrorKind::Invalid, cause))
}

/// The one member of this room who came into this data folder by an own link, and so gave no name.
pub fn moved_member(data: &Path, room: GameCode) -> Option<FleetName> {
    let names = moves_into(data, room).filter_map(|saved| saved.name.parse().ok());
    let [name] = Vec::from_iter(names.filter(|name| is_member(data, room, name))).try_into().ok()?;
    Some(name)
}

/// A saved token gives way only once the room has taken the new one, and not at all if it has the place.
pub(crate) async fn take_over(
    config: &MembershipConfig,
    room: GameCode,
    link: &OwnLink,
) -> Result<AdmittedMember, NodeError> {
    let mut file = MemberFile::open(&config.data, room, &config.name, None)?;
    file.check_server(&config.address)?;
    let (saved, key_hash) = (file.saved().clone(), hash_of(link));
    let mut visitor = visitor(config, room.to_string(), saved.token.clone());
    let begun = saved.moved.filter(|begun| begun.key_hash == key_hash);
    let is_known = !saved.servers.is_empty();
    if is_known && begun.is_none() {
        // With a name, a token that has no place would ask for a new one.
        let name = std::mem::take(&mut visitor.hello.name);
        let greeted = visitor.visit(true).await;
        visitor.hello.name = name;
        match greeted {
            Ok(greeting) if greeting.has_place() => {
                tracing::warn!(
                    "this data folder has {}'s place already, so the link is not used",
                    config.name
                );
                return AdmittedMember { file, visitor, greeting }.saved(config);
            }
            Err(error) if error.code() != REMOVED => return Err(error),
            _ => {}
        }
    }
    let moved = begun.unwrap_or(SavedMove { key_hash, token: new_token(), name: config.name.to_string() });
    file.change(|saved| saved.moved = Some(moved.clone()))?;
    (visitor.hello.token, visitor.hello.link_key) = (moved.token.clone(), link.key.clone());
    let greeting = match visitor.visit(is_known).await {
        Ok(greeting) => greeting,
        Err(error) => {
            if file.is_new() && is_refusal(&error) {
                file.discard();
            }
            return Err(error);
        }
    };
    if is_known && moved.token != saved.token {
        tracing::warn!(
            "the link has replaced this data folder's token for {}, which had no place",
            config.name
        );
    }
    file.change(|saved| saved.token = moved.token)?;
    AdmittedMember { file, visitor, greeting }.saved(config)
}

/// The address at which a browser becomes this member: an own link if there is a place to move, or else the room's
/// link with the name for its door. No token leaves the data folder.
pub async fn link_for_browser(config: &MembershipConfig) -> Result<String, NodeError> {
    let look = |room| look_into_room(&config.address, room, Some(&config.data), |_| true);
    let door = |room: &v1::Room| with_fragment(room, "name", config.name.as_str());
    match &config.room {
        RoomChoice::Place { room, link } => return Ok(own_link(&look(*room).await?, link)),
        &RoomChoice::Code(room) if !is_member(&config.data, room, &config.name) => {
            return Ok(door(&look(room).await?));
        }
        _ => {}
    }
    let AdmittedMember { file, visitor, greeting } = admit(config).await?;
    if greeting.you.tickets.iter().any(|ticket| file.saved().games.contains(&ticket.game)) {
        let cause = "your fleet in the present game is on this computer: add --terminal to play on";
        return Err(NodeError::new(ErrorKind::Invalid, cause));
    }
    if !greeting.has_place() {
        return Ok(door(&greeting.room));
    }
    let Greeting { mut link, room, .. } = greeting;
    link.send(Request::OwnLink(true));
    loop {
        match visitor.receive(&mut link).await? {
            Event::OwnLink(link) => return Ok(own_link(&room, &link)),
            Event::Refused(why) => return Err(refusal(&why.code, why.reason)),
            _ => {}
        }
    }
}
