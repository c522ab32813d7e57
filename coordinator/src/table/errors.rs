//! Why a table says no.

#![allow(missing_docs, reason = "the message of each variant says what it means")]

use broadside_proto::{
    CellError, CodeError, GameCode, NameError, SettingsError,
    limits::{ACTION_BYTES, PAUSES, SEATINGS, TOKEN_BYTES},
    signed::KeyError,
};

/// Why a `Hello` gets no seat, or a reservation no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HelloError {
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("a seat token has {} to {} bytes", TOKEN_BYTES.start(), TOKEN_BYTES.end())]
    Token,
    #[error("each reserved seat needs a token of its own")]
    SharedToken,
    #[error("game {0} needs a newer version of broadside: upgrade, and join again")]
    NodeTooOld(GameCode),
    #[error("a hello that creates a game must also join it")]
    CreateWithoutJoin,
    #[error("there is no game {0}")]
    NoSuchGame(GameCode),
    #[error("there is already a game {0}")]
    CodeTaken(GameCode),
    #[error("the name {name} is taken in game {game}")]
    NameTaken { game: GameCode, name: String },
    #[error("game {0} is full")]
    Full(GameCode),
    #[error("game {0} is full and has already started")]
    Started(GameCode),
    #[error("game {0} is in a room that its owner has locked")]
    Locked(GameCode),
    #[error("game {0} is over")]
    Over(GameCode),
    #[error("seats in game {0} have been taken {SEATINGS} times, which is the limit: start a new game")]
    TooManySeatings(GameCode),
    #[error("this token holds no seat in game {0}")]
    UnknownToken(GameCode),
    #[error("you have left game {0}")]
    Left(GameCode),
    #[error("the creator of game {0} has freed your seat")]
    Freed(GameCode),
    #[error("the log has {length} entries, not {after}")]
    BeyondLog { after: u32, length: u32 },
}

impl HelloError {
    /// The cause as one word that never changes, by which a front end finds its own text.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Code(_) => "badCode",
            Self::Name(NameError::Empty) => "nameEmpty",
            Self::Name(NameError::TooLong) => "nameTooLong",
            Self::Name(NameError::Control) => "nameControl",
            Self::Settings(_) => "badSettings",
            Self::Key(_) | Self::Token | Self::SharedToken | Self::CreateWithoutJoin => "badRequest",
            Self::NodeTooOld(_) => "nodeTooOld",
            Self::NoSuchGame(_) => "noSuchGame",
            Self::CodeTaken(_) => "codeTaken",
            Self::NameTaken { .. } => "nameTaken",
            Self::Full(_) => "gameFull",
            Self::Started(_) => "gameStarted",
            Self::Locked(_) => "roomLocked",
            Self::Over(_) => "gameOver",
            Self::TooManySeatings(_) => "tooManySeatings",
            Self::UnknownToken(_) => "noSeat",
            Self::Left(_) => "seatLeft",
            Self::Freed(_) => "seatFreed",
            Self::BeyondLog { .. } => "beyondLog",
        }
    }
}

/// Why a command has no effect. No message repeats a secret of another seat.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandRefusal {
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("the request holds no command that this coordinator knows")]
    NoCommand,
    #[error("hello comes first, and only once")]
    SecondHello,
    #[error("seat {0} is empty")]
    EmptySeat(u32),
    #[error("{what} must be {bytes} bytes long")]
    Length { what: &'static str, bytes: usize },
    #[error("{what} has at most {bytes} bytes")]
    TooLong { what: &'static str, bytes: usize },
    #[error("you have already sent a different {0}")]
    Changed(&'static str),
    #[error("you have already fired in round {0}, and a shot is final")]
    SecondShot(u32),
    #[error("this game allows {0} shot{plural} a round", plural = if *.0 == 1 { "" } else { "s" })]
    TooManyShots(u32),
    #[error("a volley cannot fire at {0} twice")]
    RepeatedCell(String),
    #[error("an action is 1 to {ACTION_BYTES} printable ASCII characters")]
    NoAction,
    #[error("this is not a game of {0}")]
    OtherKind(&'static str),
    #[error("the game has not started")]
    NotStarted,
    #[error("the game has already started")]
    AlreadyStarted,
    #[error("the game is not over yet")]
    NotOver,
    #[error("the game is over")]
    Over,
    #[error("round {0} is not open for shots")]
    NoShotsDue(u32),
    #[error("no reports are due for round {0}")]
    NoReportsDue(u32),
    #[error("the creator made you pass round {0}")]
    Skipped(u32),
    #[error("{0} is out of the game")]
    Out(String),
    #[error("{0} has already fired")]
    HasFired(String),
    #[error("{0} is offline, and no round can land without that fleet's reports: wait, or drop it")]
    Offline(String),
    #[error("{0} is in fog, and passes until it has reported the rounds that it missed")]
    InFog(String),
    #[error("a seat that is still in play cannot open its fleet")]
    StillInPlay,
    #[error("the opening vouches for an entry that is not in this log")]
    ForeignLog,
    #[error("the signature is not valid")]
    Signature,
    #[error("only the player who steers the game may do that")]
    NotSteering,
    #[error("the creator's seat cannot be freed: the creator cancels the game by resigning")]
    OwnSeat,
    #[error("seat {0} is held by another fleet")]
    OtherFleet(u32),
    #[error("no fleet in this game is called {0}")]
    NoSuchFleet(String),
    #[error("a game can be paused at most {PAUSES} times")]
    TooManyPauses,
    #[error("the seed does not match your commitment")]
    WrongSeed,
    #[error("the opening roll has not been made")]
    NotRolled,
    #[error("ply {0} is not yours to play now")]
    NotYourPly(u32),
}

impl CommandRefusal {
    /// The cause as one word that never changes, by which a front end finds its own text.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Cell(CellError::Malformed(_)) => "badCell",
            Self::Cell(CellError::Outside { .. }) => "outsideGrid",
            Self::Code(_) => "badCode",
            Self::NoCommand => "unknownCommand",
            // Only a faulty node sends these, so a player is never shown them.
            Self::SecondHello
            | Self::Length { .. }
            | Self::TooLong { .. }
            | Self::Changed(_)
            | Self::NoAction
            | Self::NoReportsDue(_)
            | Self::StillInPlay
            | Self::ForeignLog
            | Self::Signature
            | Self::WrongSeed => "badRequest",
            Self::EmptySeat(_) | Self::OtherFleet(_) | Self::NoSuchFleet(_) => "noSuchFleet",
            Self::SecondShot(_) => "alreadyFired",
            Self::TooManyShots(_) => "tooManyShots",
            Self::RepeatedCell(_) => "repeatedCell",
            Self::OtherKind(_) => "otherGame",
            Self::NotStarted | Self::NotRolled => "notStarted",
            Self::AlreadyStarted => "gameStarted",
            Self::NotOver => "notOver",
            Self::Over => "gameOver",
            Self::NoShotsDue(_) => "roundNotOpen",
            Self::Skipped(_) => "skipped",
            Self::Out(_) => "fleetOut",
            Self::HasFired(_) => "fleetHasFired",
            Self::Offline(_) => "fleetOffline",
            Self::InFog(_) => "fleetInFog",
            Self::NotSteering => "notSteering",
            Self::OwnSeat => "ownSeat",
            Self::TooManyPauses => "tooManyPauses",
            Self::NotYourPly(_) => "notYourTurn",
        }
    }
}

/// Why a stored log gives no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnreadableLog {
    #[error("entry {seq} does not fit the log")]
    Damaged { seq: u32 },
    #[error("it needs version {protocol} of the protocol, which is newer than this coordinator")]
    Newer { protocol: u32 },
}
