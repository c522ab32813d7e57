//! The user's own page: the same page as a site's, below a secret path on loopback. Its rooms are the user's
//! places, wherever those are, and its seats are played by this computer's nodes.

mod bare_visit;
mod relay;
mod replays;
mod start;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Request, State},
    middleware,
    response::IntoResponse,
    routing::{get, post},
};
use broadside_proto::v1;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tower::ServiceExt;

use crate::{
    Home, Invitation, PlaceKind, Token,
    http::{self, EntryPage, Failure, NOWHERE, guard, sub_path},
    room_path,
    room_routes::{front, invitation},
};

/// The root of the user's own page. Whoever has it can play every seat here.
pub fn home_path(home: &Home) -> String {
    format!("/home/{}", home.token())
}

/// Where [`serve_replay`] shows its game.
pub fn replay_path(token: Token) -> String {
    format!("/replay/{token}")
}

/// Serves until it is dropped.
pub async fn serve_home(listener: TcpListener, home: Arc<Home>) {
    let routes = Router::new()
        .route("/healthz", get("ok\n"))
        .route("/r/{room}", get(EntryPage::Room))
        .route("/r/{room}/invitation", get(invite))
        .route("/r/{room}/qr", post(invitation::draw_qr))
        .route("/rooms", get(relay::upgrade))
        .merge(start::routes())
        .merge(replays::routes())
        .with_state(home.clone())
        .merge(front::routes());
    let inside = Router::new()
        .fallback_service(http::with_page(routes.fallback(NOWHERE)))
        .layer(middleware::from_fn_with_state(home_path(&home), sub_path::take_off));
    let outside = http::with_page(Router::new().fallback(NOWHERE));
    let admit = async move |request: Request| {
        let token =
            request.uri().path().strip_prefix("/home/").and_then(|rest| rest.split('/').next()?.parse().ok());
        if token == Some(home.token()) { inside } else { outside }.oneshot(request).await.into_response()
    };
    serve_privately(listener, Router::new().fallback(admit)).await;
}

/// Serves one replay until it is dropped.
pub async fn serve_replay(listener: TcpListener, token: Token, replay: v1::Replay) {
    let path = replay_path(token);
    let routes = Router::new()
        .route(&path, get(EntryPage::Replay))
        .route(&format!("{path}/data"), get(Json(replay)))
        .route(&format!("{path}/links"), get(Json(json!({}))));
    serve_privately(listener, http::with_page(routes.fallback(NOWHERE))).await;
}

async fn serve_privately(listener: TcpListener, routes: Router) {
    http::serve(listener, routes.layer(middleware::from_fn(guard::refuse_other_sites)), None).await;
}

/// The page's own address is a secret, so no link is ever made of it.
async fn invite(State(home): State<Arc<Home>>, Path(code): Path<String>) -> Result<Json<Value>, Failure> {
    let taken = home.shown(code.parse().map_err(Failure::invalid)?).await?;
    let room = taken.members().first().map(|member| member.room()).unwrap_or_default();
    Ok(invitation::describe(&match taken.place.kind {
        PlaceKind::Hosted { .. } => home.hosting().await?.invitation(&room, &room_path(&room.code)),
        _ => Invitation::to(room.link),
    }))
}
