//! The start page: play at once, host or join, and go back to earlier games.

mod request;

use std::time::SystemTime;

use axum::{
    Json, Router,
    extract::{
        Path, Query, State,
        rejection::{JsonRejection, QueryRejection},
    },
    routing::{get, post},
};
use broadside_bots::Level;
use broadside_host::{
    FinishedGame, GamePlan, HostedRoom, OpenGame, OwnSeat, PartyMode, UnfinishedGame, suggested_name,
};
use broadside_node::options::{DEFAULT_CLOCK_SECONDS, battleship_settings, curuk_settings, estimate};
use broadside_proto::{FleetName, GameCode, limits, v1::Settings};
use broadside_rules::battleship::{GameOptions, Grid};
use serde::Deserialize;
use serde_json::{Value, json};

use self::request::StartRequest;
use crate::{
    failure::{Failure, PlainFailure},
    shell::EntryPage,
    site::{GameName, SiteState, replay_path, seat_path},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StartForm {
    mode: StartMode,
    #[serde(default)]
    kind: GameName,
    name: Option<String>,
    second_name: Option<String>,
    players: Option<u32>,
    #[serde(default)]
    rules: RulesName,
    shots: Option<u32>,
    side: Option<u32>,
    turn_seconds: Option<u32>,
    clock_seconds: Option<u32>,
    cutoff: Option<bool>,
    bots: Option<Vec<String>>,
    invitation: Option<String>,
    game: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum StartMode {
    Play,
    OneScreen,
    /// A room whose first game is made at once.
    Host,
    /// A room with no game yet.
    Room,
    Join,
    Resume,
    Rematch,
}

/// A table for Battleship. What is left out follows from the rules.
#[derive(Deserialize)]
struct TableChoice {
    players: u32,
    side: Option<u32>,
    shots: Option<u32>,
}

impl TableChoice {
    fn under(&self, rules: RulesName) -> Result<(Grid, GameOptions), Failure> {
        let usual = match rules {
            RulesName::Classic => GameOptions::CLASSIC,
            RulesName::Party => GameOptions::PARTY,
        };
        let options =
            self.shots.map_or(Ok(usual), |shots| usual.with_shots(shots)).map_err(Failure::invalid)?;
        let grid =
            self.side.map_or(Ok(options.usual_grid(self.players)), Grid::new).map_err(Failure::invalid)?;
        Ok((grid, options))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum RulesName {
    #[default]
    Classic,
    Party,
}

#[derive(Deserialize)]
struct DiscardForm {
    game: String,
    name: String,
}

pub(crate) fn routes() -> Router<SiteState> {
    Router::new()
        .route("/home/{token}", get(page))
        .route("/home/{token}/state", get(state))
        .route("/home/{token}/estimates", get(estimates))
        .route("/home/{token}/start", post(start))
        .route("/home/{token}/discard", post(discard))
}

fn check(site: &SiteState, token: &str) -> Result<(), Failure> {
    if token.parse() == Ok(site.home.token()) { Ok(()) } else { Err(Failure::not_found()) }
}

async fn page(State(site): State<SiteState>, Path(token): Path<String>) -> Result<EntryPage, PlainFailure> {
    check(&site, &token)?;
    Ok(EntryPage::Start)
}

async fn state(State(site): State<SiteState>, Path(token): Path<String>) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    let grids = limits::PLAYERS.map(describe_grids);
    // It reads many files and audits games, which would hold up every seat on this thread.
    let state = tokio::task::spawn_blocking(move || {
        let rooms = site.home.hosted_rooms().into_iter().map(describe_room);
        json!({
            "name": site.home.usual_name().as_str(),
            "grids": grids.collect::<Value>(),
            "unfinished": rooms.chain(site.home.unfinished().iter().map(describe_unfinished)).collect::<Value>(),
            "recent": site.home.recent().iter().map(describe_finished).collect::<Value>(),
        })
    });
    Ok(Json(state.await.map_err(Failure::invalid)?))
}

fn describe_grids(players: u32) -> Value {
    json!({
        "players": players,
        "usual": GameOptions::CLASSIC.usual_grid(players).side(),
        "usualParty": GameOptions::PARTY.usual_grid(players).side(),
        "quick": Grid::quick_for_players(players).side(),
    })
}

/// How long a game at this table would take, under each of the rules.
async fn estimates(
    State(site): State<SiteState>,
    Path(token): Path<String>,
    table: Result<Query<TableChoice>, QueryRejection>,
) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    let Query(table) = table.map_err(Failure::invalid)?;
    if !limits::PLAYERS.contains(&table.players) {
        let (fewest, most) = limits::PLAYERS.into_inner();
        return Err(Failure::invalid(format!("a game has {fewest} to {most} players")));
    }
    let length = |rules| table.under(rules).map(|(grid, options)| estimate(table.players, grid, 0, options));
    Ok(Json(json!({ "party": length(RulesName::Party)?, "classic": length(RulesName::Classic)? })))
}

/// What every line of the start page's lists has. A room may have had no game.
fn describe(
    game: GameCode,
    name: &FleetName,
    settings: Option<Settings>,
    mode: PartyMode,
    began: SystemTime,
) -> Value {
    json!({
        "game": game.as_str(),
        "name": name.as_str(),
        "kind": settings.map(GameName::from).unwrap_or_default(),
        "mode": mode,
        "players": settings.map_or(0, |settings| settings.players),
        "date": began.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64),
    })
}

fn describe_room(room: HostedRoom) -> Value {
    let mut line = describe(room.code, &room.name, room.first_game, PartyMode::Host, room.began);
    line["room"] = true.into();
    line
}

fn describe_unfinished(saved: &UnfinishedGame) -> Value {
    let mut line = describe(saved.game, &saved.name, Some(saved.settings), saved.mode, saved.began);
    line["round"] = saved.round.into();
    line
}

fn describe_finished(saved: &FinishedGame) -> Value {
    let mut line = describe(saved.game, &saved.name, Some(saved.settings), saved.mode, saved.began);
    line["result"] = json!({
        "survivor": saved.standing.survivor,
        "topScorer": saved.standing.top_scorer,
        "winner": saved.standing.winner,
        "victory": saved.standing.victory,
        "score": saved.standing.score,
        "place": saved.place,
    });
    line["replay"] = replay_path(saved.token).into();
    line["seat"] = seat_path(saved.token).into();
    line
}

async fn start(
    State(site): State<SiteState>,
    Path(token): Path<String>,
    form: Result<Json<StartForm>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    site.admit_costly_request()?;
    let Json(form) = form?;
    let name = form.name.as_deref().map_or_else(|| Ok(site.home.usual_name()), str::parse)?;
    let url = form.request(&name)?.carry_out(&site.home, OwnSeat::on_a_page(name)).await;
    Ok(Json(json!({ "url": url.map_err(|error| site.failure(error))? })))
}

async fn discard(
    State(site): State<SiteState>,
    Path(token): Path<String>,
    form: Result<Json<DiscardForm>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    let Json(DiscardForm { game, name }) = form?;
    let (game, name) = (game.parse().map_err(Failure::invalid)?, name.parse()?);
    site.home.discard(game, &name).await.map_err(|error| site.failure(error))?;
    Ok(Json(json!({})))
}

impl StartForm {
    fn request(&self, own_name: &FleetName) -> Result<StartRequest, Failure> {
        let game = || self.game.as_deref().unwrap_or_default().parse().map_err(Failure::invalid);
        let bots: Result<Vec<Level>, _> = self.bots.iter().flatten().map(|level| level.parse()).collect();
        let mut bots = bots.map_err(Failure::invalid)?;
        Ok(StartRequest::New(match self.mode {
            StartMode::Play => {
                if bots.is_empty() {
                    bots.push(Level::Medium);
                }
                GamePlan::Play { settings: self.settings(bots.len() as u32 + 1)?, bots }
            }
            StartMode::Host => {
                let settings = self.settings(self.players.unwrap_or(2))?;
                return Ok(StartRequest::Host(OpenGame { settings, bots }));
            }
            StartMode::Room => return Ok(StartRequest::Room(self.kind)),
            StartMode::OneScreen => {
                let another = || {
                    std::iter::repeat_with(suggested_name)
                        .find(|name| name != own_name)
                        .expect("names are endless")
                };
                let partner = self.second_name.as_deref().map_or_else(|| Ok(another()), str::parse)?;
                GamePlan::OneScreen { settings: self.curuk(), partner }
            }
            StartMode::Join => {
                let pasted = self.invitation.as_deref().unwrap_or_default();
                return pasted.parse().map(StartRequest::Join).map_err(Failure::bad_invitation);
            }
            StartMode::Resume => return game().map(StartRequest::Resume),
            StartMode::Rematch => return game().map(StartRequest::Rematch),
        }))
    }

    fn settings(&self, players: u32) -> Result<Settings, Failure> {
        Ok(match self.kind {
            GameName::Curuk => self.curuk(),
            GameName::Battleship => {
                let (grid, options) =
                    TableChoice { players, side: self.side, shots: self.shots }.under(self.rules)?;
                battleship_settings(players, grid, self.turn_seconds.unwrap_or(0), options)
            }
        })
    }

    fn curuk(&self) -> Settings {
        curuk_settings(self.clock_seconds.unwrap_or(DEFAULT_CLOCK_SECONDS), self.cutoff.unwrap_or(false))
    }
}
