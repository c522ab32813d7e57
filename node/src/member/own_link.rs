//! A member's own link, `LINK#place=KEY`, which moves their place to this computer.

use std::path::Path;

use crate::{Address, ErrorKind, NodeError};
use broadside_proto::{
    FleetName, GameCode,
    chain::sha256,
    v1::{self, OwnLink},
};
use url::form_urlencoded::byte_serialize;

use super::{
    MembershipConfig,
    admission::{AdmittedMember, visitor},
    is_member,
    saved::{MemberFile, SavedMove, moves_into, new_token},
    visiting::{REMOVED, RoomVisitor, is_refusal},
};

/// The whole link. It is as secret as its key.
pub fn own_link(room: &v1::Room, link: &OwnLink) -> String {
    format!("{}#place={}", room.link, String::from_iter(byte_serialize(link.key.as_bytes())))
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
pub(super) async fn take_over(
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
