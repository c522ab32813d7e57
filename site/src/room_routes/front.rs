//! The front page, and what its form must know of the rules.

use axum::{
    Json, Router,
    extract::{Query, rejection::QueryRejection},
    routing::get,
};
use broadside_node::options::estimate;
use broadside_proto::limits::PLAYERS;
use broadside_rules::battleship::{GameOptions, Grid};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::http::{EntryPage, Failure};

/// A table for Battleship. What is left out follows from the rules.
#[derive(Deserialize)]
struct TableChoice {
    players: u32,
    side: Option<u32>,
    shots: Option<u32>,
}

pub(crate) fn routes() -> Router {
    Router::new().route("/", get(EntryPage::Front)).route("/estimates", get(estimates))
}

/// The sides that the form offers, for each number of players.
pub(crate) fn grids() -> Value {
    let describe = |players| {
        json!({
            "players": players,
            "usual": GameOptions::CLASSIC.usual_grid(players).side(),
            "usualParty": GameOptions::PARTY.usual_grid(players).side(),
            "quick": Grid::quick_for_players(players).side(),
        })
    };
    PLAYERS.map(describe).collect()
}

/// How long a game at this table would take, under each of the rules.
async fn estimates(table: Result<Query<TableChoice>, QueryRejection>) -> Result<Json<Value>, Failure> {
    let Query(TableChoice { players, side, shots }) = table.map_err(Failure::invalid)?;
    if !PLAYERS.contains(&players) {
        let (fewest, most) = PLAYERS.into_inner();
        return Err(Failure::invalid(format!("a game has {fewest} to {most} players")));
    }
    let length = |usual: GameOptions| {
        let shots = shots.filter(|_| !usual.is_storm());
        let options = shots.map_or(Ok(usual), |shots| usual.with_shots(shots)).map_err(Failure::invalid)?;
        let grid = side.map_or(Ok(options.usual_grid(players)), Grid::new).map_err(Failure::invalid)?;
        Ok::<_, Failure>(estimate(players, grid, 0, options))
    };
    Ok(Json(
        json!({ "storm": length(GameOptions::STORM)?, "party": length(GameOptions::PARTY)?, "classic": length(GameOptions::CLASSIC)? }),
    ))
}
