//! The start page: play at once, host, join or resume.

use axum::{
    Json, Router,
    extract::{Path, State, rejection::JsonRejection},
    response::Response,
    routing::{get, post},
};
use broadside_bots::Level;
use broadside_host::{Owner, Plan, Unfinished, suggested_name};
use broadside_node::{DEFAULT_CLOCK_SECONDS, battleship_settings, curuk_settings};
use broadside_proto::{FleetName, limits, v1::Settings};
use broadside_rules::battleship::Grid;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Site, assets, failure::Failure, seat_path};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    mode: Mode,
    #[serde(default)]
    kind: Kind,
    name: Option<String>,
    second_name: Option<String>,
    players: Option<u32>,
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
enum Mode {
    Play,
    OneScreen,
    Host,
    Join,
    Resume,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    #[default]
    Battleship,
    Curuk,
}

impl From<Settings> for Kind {
    fn from(settings: Settings) -> Self {
        if settings.curuk().is_some() { Self::Curuk } else { Self::Battleship }
    }
}

pub(crate) fn routes() -> Router<Site> {
    Router::new()
        .route("/home/{token}", get(page))
        .route("/home/{token}/state", get(state))
        .route("/home/{token}/start", post(start))
}

fn check(site: &Site, token: &str) -> Result<(), Failure> {
    if token.parse() == Ok(site.home.token()) { Ok(()) } else { Err(Failure::not_found()) }
}

async fn page(State(site): State<Site>, Path(token): Path<String>) -> Response {
    check(&site, &token).map_or_else(Failure::for_a_person, |()| assets::file("start.html"))
}

async fn state(State(site): State<Site>, Path(token): Path<String>) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    let grids = limits::PLAYERS.map(|players| {
        json!({ "players": players, "usual": Grid::for_players(players).side(), "quick": Grid::quick_for_players(players).side() })
    });
    let unfinished = site.home.unfinished().into_iter().map(|Unfinished { game, name, settings, mode, .. }| {
        json!({ "game": game.as_str(), "name": name.as_str(), "kind": Kind::from(settings), "players": settings.players, "mode": mode })
    });
    let (grids, unfinished): (Value, Value) = (grids.collect(), unfinished.collect());
    Ok(Json(json!({ "name": site.home.usual_name().as_str(), "grids": grids, "unfinished": unfinished })))
}

async fn start(
    State(site): State<Site>,
    Path(token): Path<String>,
    asked: Result<Json<Start>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    check(&site, &token)?;
    site.admit_arrival()?;
    let Json(asked) = asked?;
    let name = asked.name.as_deref().map_or_else(|| Ok(site.home.usual_name()), str::parse)?;
    let party = match asked.plan(&name)? {
        Some(plan) => site.home.start(plan, Owner::named(name)).await?,
        None => {
            let game = asked.game.unwrap_or_default().parse().map_err(Failure::invalid)?;
            site.home.resume(game, Owner::named(name)).await?
        }
    };
    Ok(Json(json!({ "url": seat_path(party.owner().token) })))
}

impl Start {
    /// `None` to resume.
    fn plan(&self, own_name: &FleetName) -> Result<Option<Plan>, Failure> {
        let bots: Result<Vec<Level>, _> = self.bots.iter().flatten().map(|level| level.parse()).collect();
        let mut bots = bots.map_err(Failure::invalid)?;
        Ok(Some(match self.mode {
            Mode::Play => {
                if bots.is_empty() {
                    bots.push(Level::Medium);
                }
                Plan::Play { settings: self.settings(bots.len() as u32 + 1)?, bots }
            }
            Mode::Host => Plan::Host { settings: self.settings(self.players.unwrap_or(2))?, bots },
            Mode::OneScreen => {
                let another = || {
                    std::iter::repeat_with(suggested_name)
                        .find(|name| name != own_name)
                        .expect("names are endless")
                };
                let partner = self.second_name.as_deref().map_or_else(|| Ok(another()), str::parse)?;
                Plan::OneScreen { settings: self.curuk(), partner }
            }
            Mode::Join => Plan::Join(
                self.invitation.as_deref().unwrap_or_default().parse().map_err(Failure::bad_invitation)?,
            ),
            Mode::Resume => return Ok(None),
        }))
    }

    fn settings(&self, players: u32) -> Result<Settings, Failure> {
        Ok(match self.kind {
            Kind::Curuk => self.curuk(),
            Kind::Battleship => {
                let grid =
                    self.side.map_or(Ok(Grid::for_players(players)), Grid::new).map_err(Failure::invalid)?;
                battleship_settings(players, grid, self.turn_seconds.unwrap_or(0))
            }
        })
    }

    fn curuk(&self) -> Settings {
        curuk_settings(self.clock_seconds.unwrap_or(DEFAULT_CLOCK_SECONDS), self.cutoff.unwrap_or(false))
    }
}
