//! Why a room says no.

use broadside_proto::v1;
use serde::Serialize;
use serde_json::Value;

/// The variant's name is the refusal's code, and its fields fill the blanks of a translation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each message says it")]
pub enum RoomRefusal {
    #[error("{cause}")]
    BadRequest { cause: String },
    #[error("{cause}")]
    BadName { cause: String },
    #[error("{cause}")]
    BadOptions { cause: String },

    #[error("there is no room {room}: check the code, or it may have expired")]
    NoSuchRoom { room: String },
    #[error("this room has no game {game}")]
    NoSuchRoomGame { game: String },
    #[error("only the user of this computer opens rooms here")]
    OnlyHostOpens,
    #[error("this room has been closed")]
    RoomClosed,
    #[error("the room cannot be reached just now: try again in a moment")]
    RoomUnavailable,
    #[error("the site cannot read this room: its operator must restore a backup")]
    RoomDamaged,
    #[error("the site cannot save just now: its disk may be full")]
    CannotSave,
    #[error("the owner has locked this room")]
    RoomLocked,
    #[error("the name {name} is taken in this room: choose another, or ask to come back as {name}")]
    MemberNameTaken { name: String },
    #[error("{name} is in this room but offline: choose another name, or ask to come back as {name}")]
    MemberNameOffline { name: String },
    #[error("the owner has removed you from this room")]
    RemovedFromRoom,
    #[error("you have left the room")]
    LeftRoom,
    #[error("another device has taken your place in this room")]
    PlaceTaken,
    #[error("the owner has not let you come back")]
    ReturnDeclined,
    #[error(
        "nobody can let the owner back in: open the owner's own link, or ask the site's operator for one"
    )]
    OwnerNeedsLink,
    #[error("this link has been used, or is no longer good: get a new one on the device that has the place")]
    LinkUsed,
    #[error("this server keeps no seats: your own device must keep yours")]
    KeptSeatsOff,

    #[error("only a member of the room can do that")]
    NotMember,
    #[error("only the room's owner can do that")]
    NotOwner,
    #[error("you only stand in: that is for an owner of the room alone")]
    RoomOnlyLent,
    #[error("there is no such member, or no longer")]
    NoSuchMember,
    #[error("only a person who is online can own the room")]
    CannotOwn,
    #[error("you cannot do that to yourself")]
    NotYourself,
    #[error("a big screen does not play")]
    ScreenCannotPlay,
    #[error("the owner has muted you")]
    Muted,
    #[error("a game needs two players who are ready")]
    TooFewReady,
    #[error("wait until the games under way are over")]
    GameUnderWay,
    #[error("no game is under way")]
    NoGameUnderWay,
    #[error("that was meant for a game that is no longer under way")]
    GameHasChanged,
    #[error("the server does not keep a seat for you in this game")]
    NoKeptSeat,

    #[error("a message has at most {most} characters")]
    ChatTooLong { most: usize },
    #[error("a title has at most {most} characters")]
    TitleTooLong { most: usize },
    #[error("this site lists no rooms")]
    ListingOff,
    #[error("this room has had no season {season}")]
    NoSuchSeason { season: u32 },
    #[error("that is too fast: wait a moment")]
    TooFast,
    #[error("this site is at its limit of rooms, which is {most}")]
    TooManyRooms { most: u32 },
    #[error("your address is at its limit of rooms, which is {most}")]
    TooManyOwnRooms { most: u32 },
    #[error("too many wrong codes have come from your address: wait a minute")]
    TooManyGuesses,
    #[error("{cause}")]
    #[serde(rename = "limit")]
    TooManyConnections { cause: String },
    #[error("this room is at its limit of members, which is {most}")]
    TooManyMembers { most: u32 },
    #[error("this room is at its limit of watchers, which is {most}")]
    TooManyWatchers { most: u32 },
    #[error("you have this room open {most} times already: close one")]
    TooManyTabs { most: u32 },
    #[error("a room has at most {most} bots")]
    TooManyBots { most: usize },
    #[error("the server is at its limit of kept seats and bots, which is {most}")]
    TooManyServerSeats { most: u32 },
    #[error("the address that opened this room is at its limit of kept seats and bots, which is {most}")]
    TooManyOwnServerSeats { most: u32 },
    #[error("{most} earlier games still wait for a player: try again when one has closed")]
    TooManyUnclosedGames { most: usize },
}

impl RoomRefusal {
    pub(crate) fn bad_request(cause: impl ToString) -> Self {
        Self::BadRequest { cause: cause.to_string() }
    }

    pub(crate) fn nothing_asked() -> Self {
        Self::bad_request("that asks for nothing that this server knows")
    }

    pub(crate) fn bad_options(cause: impl ToString) -> Self {
        Self::BadOptions { cause: cause.to_string() }
    }
}

impl From<RoomRefusal> for v1::Refused {
    fn from(refusal: RoomRefusal) -> Self {
        let mut refused = Self { reason: refusal.to_string(), ..Self::default() };
        let Ok(Value::Object(fields)) = serde_json::to_value(refusal) else { return refused };
        for (name, value) in fields {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match name.as_str() {
                "code" => refused.code = text,
                _ => drop(refused.values.insert(name, text)),
            }
        }
        refused
    }
}
