//! From a configuration to a session: a saved seat is taken back, or a new one is prepared. All
//! that can be refused is checked here, before a seat is taken from anybody else.

use broadside_core::{SeatOptions, SeatRequest, SeatState, Session};
use broadside_proto::{
    GameCode,
    v1::{Game, Settings},
};
use broadside_rules::battleship::Fleet;

use crate::{
    ErrorKind, FleetChoice, NodeConfig, NodeError, Player, SeatToken, Seating,
    link::{Connection, Dialler},
};

/// The code of a ticket whose seat another node has taken.
pub(crate) const SEAT_ELSEWHERE: &str = "seatElsewhere";

pub(crate) fn code_of(seating: Seating) -> GameCode {
    match seating {
        Seating::Create(_) => GameCode::from_number(rand::random()),
        Seating::CreateOrJoin(game, _) | Seating::Join(game) | Seating::Resume(game) => game,
    }
}

/// The session, with the connection if one had to be made. A saved seat needs none yet: it waits
/// for a coordinator that is down.
pub(crate) async fn prepare(
    config: &NodeConfig,
    game: GameCode,
    saved: Option<SeatState>,
    dialler: &mut Dialler,
) -> Result<(Session, Option<Connection>), NodeError> {
    let (state, connection) = match saved {
        Some(state) => (state, None),
        None => new_seat(config, game, dialler).await.map(|(state, connection)| (state, Some(connection)))?,
    };
    let unplaced = !state.has_fleet();
    let options =
        SeatOptions { waits_for_ready: config.player.has_a_screen(), shares_screen: config.shares_screen };
    let mut session = Session::new(state).with_options(options);
    let fleet = match (&config.fleet, session.grid()) {
        (FleetChoice::Random, Ok(grid)) if unplaced => Some(Fleet::random(grid, &mut rand::rng())),
        (FleetChoice::File(bytes), Ok(grid)) if unplaced => Some(
            Fleet::from_file(bytes, grid)
                .map_err(|error| invalid(format_args!("the fleet file: {error}")))?,
        ),
        _ => None,
    };
    fleet.map(|fleet| session.place(fleet)).transpose().map_err(invalid)?;
    Ok((session, connection))
}

async fn new_seat(
    config: &NodeConfig,
    game: GameCode,
    dialler: &mut Dialler,
) -> Result<(SeatState, Connection), NodeError> {
    let (request, settings) = match config.seating {
        Seating::Create(settings) => (SeatRequest::Create, Some(settings)),
        Seating::CreateOrJoin(_, settings) => (SeatRequest::CreateOrJoin, Some(settings)),
        Seating::Join(_) => (SeatRequest::Join, None),
        Seating::Resume(_) => {
            let cause = format_args!("{} has no saved seat in game {game}", config.name);
            return Err(NodeError::new(ErrorKind::NoSuchGame, cause));
        }
    };
    settings.as_ref().map(Settings::check).transpose().map_err(invalid)?;
    let mut connection = dialler.connect().await?;
    let settings = match settings {
        Some(settings) => settings,
        None => {
            let found = playable_game(&mut connection, game).await?;
            // A hello with that seat's token would push its node out, and these keys could never answer for it.
            if config.seat_token.is_some()
                && found.seats.iter().any(|seat| seat.fleet == config.name.as_str())
            {
                let cause = format_args!("your seat in game {game} stays with the device that took it");
                return Err(NodeError::new(ErrorKind::NameTaken, cause).with_code(SEAT_ELSEWHERE));
            }
            found.settings.unwrap_or_default()
        }
    };
    let is_bot = config.player == Player::Bot;
    let state = SeatState::new(game, settings, config.name.clone(), is_bot, request, &mut rand::rng());
    let state = match config.seat_token {
        Some(SeatToken(token)) => state.with_token(token),
        None => state,
    };
    Ok((state, connection))
}

fn invalid(cause: impl std::fmt::Display) -> NodeError {
    NodeError::new(ErrorKind::Invalid, cause)
}

pub(crate) async fn playable_game(connection: &mut Connection, game: GameCode) -> Result<Game, NodeError> {
    let found = connection.get_game(game).await?;
    let checked = found.settings.unwrap_or_default().check();
    checked.map(|()| found).map_err(|error| invalid(format_args!("game {game} cannot be played: {error}")))
}
