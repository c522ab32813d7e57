//! Getting into a room: as a new member, as a saved one, or only to look.

use std::path::Path;

use crate::{Address, ErrorKind, NodeError, Player, files};
use broadside_proto::{
    GameCode,
    v1::{self, MemberKind, RoomHello, room_event::Event},
};

use super::{
    MembershipConfig, RoomChoice, is_member,
    own_link::take_over,
    saved::{MemberFile, SavedOpening, new_token, opening_path, server_of},
    visiting::{Greeting, NO_SUCH_ROOM, REMOVED, RoomVisitor, is_refusal},
};

/// Each costs a guess whenever a room is opened.
const MISSING_ROOMS_KEPT: usize = 3;

/// A member whose first visit has begun.
pub(super) struct AdmittedMember {
    pub(super) file: MemberFile,
    pub(super) visitor: RoomVisitor,
    pub(super) greeting: Greeting,
}

/// Looks on, as no member, until the room is such.
pub async fn look_into_room(
    address: &Address,
    room: GameCode,
    data: Option<&Path>,
    mut is_such: impl FnMut(&v1::Room) -> bool,
) -> Result<v1::Room, NodeError> {
    let visitor = RoomVisitor::new(address, data, RoomHello { room: room.to_string(), ..Default::default() });
    let Greeting { mut link, mut room, .. } = visitor.visit_once().await?;
    while !is_such(&room) {
        match visitor.receive(&mut link).await {
            Ok(Event::Room(changed)) => room = *changed,
            Ok(_) => {}
            Err(cause) => Greeting { link, room, .. } = visitor.visit_again(cause).await?,
        }
    }
    Ok(room)
}

pub(super) async fn admit(config: &MembershipConfig) -> Result<AdmittedMember, NodeError> {
    match &config.room {
        RoomChoice::New => open(config).await,
        RoomChoice::Code(room) => enter(config, *room, None).await,
        RoomChoice::Place { room, link } => take_over(config, *room, link).await,
        RoomChoice::Opened { room, token } => enter(config, *room, Some(token.clone())).await,
    }
}

async fn enter(
    config: &MembershipConfig,
    room: GameCode,
    token: Option<String>,
) -> Result<AdmittedMember, NodeError> {
    let is_own_room = token.is_some();
    // An own link may have replaced the token that opened the room.
    let token = token.filter(|_| !is_member(&config.data, room, &config.name));
    let file = MemberFile::open(&config.data, room, &config.name, token)?;
    if !is_own_room {
        file.check_server(&config.address)?;
    }
    let visitor = visitor(config, room.to_string(), file.saved().token.clone());
    let is_known = !file.saved().servers.is_empty();
    match visitor.visit(is_known).await {
        // A private room has another port each time.
        Ok(greeting) if is_known && greeting.room.private => Ok(AdmittedMember { file, visitor, greeting }),
        Ok(greeting) => AdmittedMember { file, visitor, greeting }.saved(config),
        // A hello that got no answer may have been taken, so its token stays.
        Err(error) => {
            if file.is_new() && is_refusal(&error) {
                file.discard();
            }
            Err(error)
        }
    }
}

async fn open(config: &MembershipConfig) -> Result<AdmittedMember, NodeError> {
    let path = opening_path(&config.data, &config.address, &config.name);
    let saved: Option<SavedOpening> = files::read_json(&path)?;
    let mut missing = Vec::new();
    let opened = saved.iter().flat_map(|saved| saved.room.iter().chain(&saved.missing));
    let codes = Vec::from_iter(opened.filter_map(|room| room.parse().ok()));
    for room in codes.into_iter().filter(|&room| is_member(&config.data, room, &config.name)) {
        match enter(config, room, None).await {
            Err(error) if error.code() == NO_SUCH_ROOM => {
                tracing::warn!("the site has no room {room}: your place is kept, in case it comes back");
                missing.push(room.to_string());
            }
            Err(error) if error.code() == REMOVED => tracing::warn!("room {room}: {error}"),
            entered => return entered,
        }
    }
    missing.truncate(MISSING_ROOMS_KEPT);
    // A hello that got no answer may have opened a room.
    let token = saved.filter(|saved| saved.room.is_none()).map_or_else(new_token, |saved| saved.token);
    files::write_json(&path, &SavedOpening { token: token.clone(), room: None, missing: missing.clone() })?;
    let mut visitor = visitor(config, String::new(), token.clone());
    let greeting = visitor.visit_once().await?;
    let room: GameCode =
        greeting.room.code.parse().map_err(|error| NodeError::new(ErrorKind::Other, error))?;
    (visitor.hello.room, visitor.hello.open) = (room.to_string(), false);
    let file = MemberFile::open(&config.data, room, &config.name, Some(token.clone()))?;
    let admission = AdmittedMember { file, visitor, greeting }.saved(config)?;
    files::write_json(&path, &SavedOpening { token, room: Some(room.to_string()), missing })?;
    Ok(admission)
}

/// Without a `room`, it opens one.
pub(super) fn visitor(config: &MembershipConfig, room: String, token: String) -> RoomVisitor {
    let kind = if config.player == Player::Bot { MemberKind::Program } else { MemberKind::Person };
    let hello = RoomHello {
        open: room.is_empty(),
        room,
        token,
        name: config.name.to_string(),
        come_back: config.come_back,
        kind: kind.into(),
        kept: false,
        always_ready: config.always_ready,
        changes: false,
        link_key: String::new(),
    };
    RoomVisitor::new(&config.address, Some(&config.data), hello)
}

impl AdmittedMember {
    /// Notes the address that was dialled, and the one that the room gives out as its own.
    pub(super) fn saved(mut self, config: &MembershipConfig) -> Result<Self, NodeError> {
        let public =
            self.greeting.room.link.rsplit_once("/r/").and_then(|(site, _)| Address::site(site).ok());
        self.file.change(|saved| {
            for server in [Some(&config.address), public.as_ref()].into_iter().flatten().map(server_of) {
                if !saved.servers.contains(&server) {
                    saved.servers.push(server);
                }
            }
        })?;
        Ok(self)
    }
}
