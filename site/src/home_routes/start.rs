//! What the front page lists and asks for at home: play at once, host, join, and go back.

use std::{cmp::Reverse, sync::Arc, time::SystemTime};

use axum::{
    Json, Router,
    extract::{Path, State, rejection::JsonRejection},
    routing::{get, post},
};
use broadside_bots::Level;
use broadside_node::{PastedLink, next_round, options};
use broadside_proto::v1::{GameOptions, room_request::Request};
use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::{As, DisplayFromStr};

use crate::{
    Home, Joining, OwnSeat, Place, PlaceKind, PrivateGame, home::RecentGame, http::Failure, room_path,
    room_routes::front,
};

#[derive(Deserialize)]
struct StartForm {
    name: String,
    #[serde(flatten)]
    wish: Wish,
}

#[derive(Deserialize)]
#[serde(tag = "mode", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Wish {
    Play {
        options: GameOptions,
        #[serde(default, with = "As::<Vec<DisplayFromStr>>")]
        bots: Vec<Level>,
        partner: Option<String>,
    },
    Host {
        options: GameOptions,
    },
    Join {
        link: String,
        #[serde(default)]
        come_back: bool,
    },
}

pub(super) fn routes() -> Router<Arc<Home>> {
    Router::new()
        .route("/site", get(describe_home))
        .route("/start", post(start))
        .route("/r/{room}/discard", post(discard))
}

async fn describe_home(State(home): State<Arc<Home>>) -> Result<Json<Value>, Failure> {
    // It reads many files and audits games, which would hold up every seat on this thread.
    let described = tokio::task::spawn_blocking(move || {
        let mut places = home.listed_places();
        places.sort_by_cached_key(|place| Reverse(place.last_active(home.data())));
        json!({
            "name": home.usual_name().as_str(),
            "grids": front::grids(),
            "opensRooms": home.can_host(),
            "places": places.iter().map(|place| describe_place(&home, place)).collect::<Value>(),
            "recent": home.recent().into_iter().map(describe_game).collect::<Value>(),
        })
    });
    Ok(Json(described.await.map_err(Failure::invalid)?))
}

fn millis(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// One with `settings` is shown as an unfinished game, and any other as a room.
fn describe_place(home: &Home, place: &Place) -> Value {
    let settings = match place.kind {
        PlaceKind::Private { game: PrivateGame { settings, .. }, .. } | PlaceKind::Bare { settings, .. } => {
            Some(settings)
        }
        PlaceKind::Hosted { .. } | PlaceKind::Elsewhere { .. } => None,
    };
    let game = place.unfinished_game(home.data());
    json!({
        "code": place.code.as_str(),
        "name": place.name.as_str(),
        "date": millis(place.last_active(home.data())),
        "hosted": matches!(place.kind, PlaceKind::Hosted { .. }),
        "settings": settings,
        "round": place.people().filter_map(|name| next_round(home.data(), game?, name)).min(),
    })
}

fn describe_game(RecentGame { game, settings, ended, result }: RecentGame) -> Value {
    let (standing, place) = result.unzip();
    json!({ "game": game.as_str(), "settings": settings, "date": millis(ended), "standing": standing, "place": place })
}

async fn start(
    State(home): State<Arc<Home>>,
    form: Result<Json<StartForm>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    let Json(StartForm { name, wish }) = form?;
    let seat = OwnSeat::on_a_page(name.parse()?);
    let taken = match wish {
        Wish::Play { options, bots, partner } => {
            if partner.is_some() && options.game() != "curuk" {
                return Err(Failure::invalid("only Curuk is played on one screen"));
            }
            let partner = partner.as_deref().map(str::parse).transpose()?;
            let settings = options::settings(&options, (1 + bots.len() + partner.iter().count()) as u32)
                .map_err(Failure::invalid)?;
            home.take(home.open_private(PrivateGame { settings, bots, partner }, &seat).await?, &seat).await?
        }
        Wish::Host { options } => {
            options::completed(&options).map_err(Failure::invalid)?;
            let taken = home.take(home.open_hosted(None, &seat).await?, &seat).await?;
            taken.members()[0].send(Request::Set(options));
            taken.members()[0].finish_sending().await;
            taken
        }
        Wish::Join { link, come_back } => {
            let link: PastedLink =
                link.parse().map_err(|error| Failure::bad_request("badInvitation", error))?;
            if let Some(code) = home.place_behind(&link) {
                return Ok(Json(json!({ "path": room_path(code) })));
            }
            home.join(&link, if come_back { Joining::ComeBack } else { Joining::Enter }, &seat).await?
        }
    };
    let path = room_path(taken.place.code);
    home.show(taken).await;
    Ok(Json(json!({ "path": path })))
}

async fn discard(State(home): State<Arc<Home>>, Path(code): Path<String>) -> Result<Json<Value>, Failure> {
    home.discard(code.parse().map_err(Failure::invalid)?).await?;
    Ok(Json(json!({})))
}
