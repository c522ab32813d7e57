//! Which game to join when the player has named none.

use std::path::Path;

use broadside_proto::{
    FleetName, GameCode, GameKind,
    v1::{self, Phase, Settings},
};

use crate::{Address, ErrorKind, NodeError, has_unfinished_seat, link::Dialler};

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
    let kind = match settings.game_kind() {
        GameKind::Battleship(_) => "Battleship",
        GameKind::Curuk(_) => "Curuk",
    };
    let creator = game.seats.iter().min_by_key(|seat| seat.bot).map_or("", |seat| &seat.fleet);
    format!("{code} ({creator}'s {kind}, {} of {} seats taken)", game.seats.len(), settings.players)
}
