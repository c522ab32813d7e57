//! From a configuration to a session: a saved seat is taken back, or a new one is prepared. All
//! that can be refused is checked here, before a seat is taken from anybody else.

use std::path::Path;

use broadside_core::{SeatOptions, SeatRequest, SeatState, Session};
use broadside_proto::{
    FleetName, GameCode,
    v1::{self, Phase, Settings},
};
use broadside_rules::battleship::Fleet;

use crate::{
    Address, ErrorKind, FleetChoice, NodeConfig, NodeError, Seating, has_unfinished_seat,
    link::{Connection, Dialler},
    seat_store::SavedSeat,
};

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
    saved: Option<SavedSeat>,
    dialler: &mut Dialler,
) -> Result<(Session, Option<Connection>), NodeError> {
    let (memory, connection) = match saved {
        Some(saved) => (saved.memory, None),
        None => {
            let (arrival, settings) = match config.seating {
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
                None => settings_of(&mut connection, game).await?,
            };
            (
                SeatState::new(game, settings, config.name.clone(), config.bot, arrival, &mut rand::rng()),
                Some(connection),
            )
        }
    };
    let unplaced = !memory.has_fleet();
    let options =
        SeatOptions { waits_for_ready: config.waits_for_ready, shares_screen: config.shares_screen };
    let mut session = Session::new(memory).with_options(options);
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

fn invalid(cause: impl std::fmt::Display) -> NodeError {
    NodeError::new(ErrorKind::Invalid, cause)
}

pub(crate) async fn settings_of(connection: &mut Connection, game: GameCode) -> Result<Settings, NodeError> {
    let settings = connection.get_game(game).await?.settings.unwrap_or_default();
    settings
        .check()
        .map(|()| settings)
        .map_err(|error| invalid(format_args!("game {game} cannot be played: {error}")))
}

/// The game to join when none is named: the one that is waiting for players, or else an unfinished
/// one in which the data folder holds a seat under this name. Games that are not `wanted` are passed over.
pub async fn find_game(
    coordinator: &Address,
    name: &FleetName,
    data: Option<&Path>,
    wanted: impl Fn(Settings) -> bool,
) -> Result<GameCode, NodeError> {
    let listed = Dialler::new(coordinator.clone(), data)?.connect().await?.list_games().await?;
    let games = listed.iter().filter(|game| game.settings.is_some_and(&wanted));
    let games = games.filter_map(|game| Some((game.game.parse().ok()?, game)));
    // A lobby that was left behind lingers for some minutes, and must not hide a live game. But just
    // after the coordinator has restarted, nobody is back in any game yet.
    let is_attended =
        |game: &v1::Game| game.status.as_ref().is_none_or(|status| status.offline.len() < game.seats.len());
    let any_is_attended = listed.iter().any(is_attended);
    let is_waiting = |game: &v1::Game| {
        let has_room = game.seats.len() < game.settings.unwrap_or_default().players as usize;
        game.phase() == Phase::Lobby && has_room && (is_attended(game) || !any_is_attended)
    };
    let is_ours = |code| data.is_some_and(|data| has_unfinished_seat(data, code, name));
    let (waiting, others): (Vec<_>, Vec<_>) = games.partition(|(_, game)| is_waiting(game));
    let candidates = if waiting.is_empty() {
        others.into_iter().filter(|&(code, _)| is_ours(code)).collect()
    } else {
        waiting
    };
    match candidates[..] {
        [] => Err(NodeError::new(
            ErrorKind::NoGameWaiting,
            format_args!("no game is waiting for players at {coordinator}"),
        )),
        [(code, _)] => Ok(code),
        _ => {
            let list =
                candidates.iter().map(|&(code, game)| describe(code, game)).collect::<Vec<_>>().join(", ");
            Err(NodeError::new(
                ErrorKind::SeveralGames,
                format_args!("several games are waiting, so name one by its code: {list}"),
            ))
        }
    }
}

fn describe(code: GameCode, game: &v1::Game) -> String {
    let settings = game.settings.unwrap_or_default();
    let kind = if settings.curuk().is_some() { "Curuk" } else { "Battleship" };
    let creator = game.seats.first().map_or("", |seat| &seat.fleet);
    format!("{code} ({creator}'s {kind}, {} of {} seats taken)", game.seats.len(), settings.players)
}
