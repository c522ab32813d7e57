//! Getting into a room: as a new member, as a saved one, or only to look.

use std::path::Path;

use broadside_node::{Address, ErrorKind, NodeError, files};
use broadside_proto::{
    GameCode,
    v1::{self, MemberKind, RoomHello, room_event::Event},
};

use crate::{
    MemberPlayer, MembershipConfig, RoomChoice, is_member,
    saved::{MemberFile, SavedOpening, new_token, opening_path, server_of},
    visiting::{Greeting, NO_SUCH_ROOM, RoomVisitor, ends_membership, is_refusal},
};

/// A member whose first visit has begun.
pub(crate) struct AdmittedMember {
    pub(crate) file: MemberFile,
    pub(crate) visitor: RoomVisitor,
    pub(crate) greeting: Greeting,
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

/// Becomes a member, and gives the room's link and the token with which a browser takes that place.
pub async fn link_for_browser(config: &MembershipConfig) -> Result<(String, String), NodeError> {
    let AdmittedMember { file, greeting: Greeting { you, room, .. }, .. } = admit(config).await?;
    if you.tickets.iter().any(|ticket| file.saved().games.contains(&ticket.game)) {
        let cause = "your fleet in the present game is on this computer: add --terminal to play on";
        return Err(NodeError::new(ErrorKind::Invalid, cause));
    }
    Ok((room.link, file.saved().token.clone()))
}

pub(crate) async fn admit(config: &MembershipConfig) -> Result<AdmittedMember, NodeError> {
    match &config.room {
        RoomChoice::New => open(config).await,
        RoomChoice::Code(room) => enter(config, *room, None).await,
        RoomChoice::Opened { room, token } => enter(config, *room, Some(token.clone())).await,
    }
}

async fn enter(
    config: &MembershipConfig,
    room: GameCode,
    token: Option<String>,
) -> Result<AdmittedMember, NodeError> {
    let is_own_room = token.is_some();
    let file = MemberFile::open(&config.data, room, &config.name, token)?;
    if !is_own_room {
        file.check_server(&config.address)?;
    }
    let visitor = visitor(config, room.to_string(), file.saved().token.clone());
    let is_new = file.saved().servers.is_empty();
    let greeted = match visitor.visit_once().await {
        // A member waits for a server that is down, as a saved seat does.
        Err(cause) if !is_new => visitor.visit_again(cause).await,
        greeted => greeted,
    };
    match greeted {
        Ok(greeting) => AdmittedMember { file, visitor, greeting }.saved(config),
        // A hello that got no answer may have been taken, so its token stays.
        Err(error) => {
            if ends_membership(&error) || (is_new && is_refusal(&error)) {
                file.discard();
            }
            Err(error)
        }
    }
}

async fn open(config: &MembershipConfig) -> Result<AdmittedMember, NodeError> {
    let path = opening_path(&config.data, &config.address, &config.name);
    let token = match files::read_json(&path)? {
        Some(SavedOpening { token, room: None }) => token,
        Some(SavedOpening { room: Some(room), .. }) => {
            let room = room.parse().ok().filter(|&room| is_member(&config.data, room, &config.name));
            if let Some(room) = room {
                match enter(config, room, None).await {
                    Err(error) if matches!(error.code(), NO_SUCH_ROOM | "removedFromRoom") => {}
                    entered => return entered,
                }
            }
            new_token()
        }
        None => new_token(),
    };
    files::write_json(&path, &SavedOpening { token: token.clone(), room: None })?;
    let mut visitor = visitor(config, String::new(), token.clone());
    let greeting = visitor.visit_once().await?;
    let room: GameCode =
        greeting.room.code.parse().map_err(|error| NodeError::new(ErrorKind::Other, error))?;
    (visitor.hello.room, visitor.hello.open) = (room.to_string(), false);
    let file = MemberFile::open(&config.data, room, &config.name, Some(token.clone()))?;
    let admission = AdmittedMember { file, visitor, greeting }.saved(config)?;
    files::write_json(&path, &SavedOpening { token, room: Some(room.to_string()) })?;
    Ok(admission)
}

/// Without a `room`, it opens one.
fn visitor(config: &MembershipConfig, room: String, token: String) -> RoomVisitor {
    let kind = if config.player == MemberPlayer::Bot { MemberKind::Program } else { MemberKind::Person };
    let hello = RoomHello {
        open: room.is_empty(),
        room,
        token,
        name: config.name.to_string(),
        come_back: config.come_back,
        kind: kind.into(),
        kept: false,
        always_ready: config.always_ready,
        link_key: String::new(),
    };
    RoomVisitor::new(&config.address, Some(&config.data), hello)
}

impl AdmittedMember {
    /// Notes the address that was dialled, and the one that the room gives out as its own.
    fn saved(mut self, config: &MembershipConfig) -> Result<Self, NodeError> {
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
