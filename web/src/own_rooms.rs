//! The room routes on the user's own listener, which exist once this computer hosts.

use std::sync::{Arc, OnceLock};

use axum::{
    Json, Router,
    extract::{Path, Request, State, rejection::JsonRejection},
    response::{IntoResponse, Response},
    routing::post,
};
use broadside_host::{Home, PageToken};
use broadside_proto::chain::sha256;
use serde::Deserialize;
use serde_json::{Value, json};
use tower::ServiceExt;

use crate::{
    failure::{Failure, PlainFailure},
    rooms,
    server::NOWHERE,
};

/// The page of a room that was open when the program stopped asks for one of these, and so opens it again.
const WAKING_PATHS: [&str; 3] = ["/rooms", "/r/", "/tv/"];

#[derive(Clone)]
struct OwnRooms {
    home: Arc<Home>,
    routes: Arc<OnceLock<Router>>,
}

#[derive(Deserialize)]
struct ShownPass {
    pass: String,
}

pub(crate) fn routes(home: Arc<Home>) -> Router {
    let own = OwnRooms { home, routes: Arc::default() };
    Router::new().route("/r/{room}/owner", post(owners_token)).fallback(answer).with_state(own)
}

/// What the user's page shows for the owner's token. Others may have an account on this computer, and know the room's code.
pub(crate) fn pass_for(token: PageToken) -> PageToken {
    let hash = sha256(&[b"broadside/1 pass", token.to_string().as_bytes()]);
    let number = u128::from_be_bytes(hash.as_chunks().0[0]);
    format!("{number:x}").parse().expect("a token is a number in hex")
}

/// The page shares the program's token, which an own link would kill.
async fn owners_token(
    State(own): State<OwnRooms>,
    Path(code): Path<String>,
    shown: Result<Json<ShownPass>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    let pass = shown?.pass.parse();
    let room = own.home.hosted_rooms().into_iter().find(|room| room.code.as_str() == code);
    let token = room.map(|room| room.token).filter(|&token| pass == Ok(pass_for(token)));
    Ok(Json(json!({ "token": token.ok_or_else(Failure::not_found)?.to_string() })))
}

async fn answer(State(own): State<OwnRooms>, request: Request) -> Result<Response, PlainFailure> {
    let wakes = WAKING_PATHS.iter().any(|path| request.uri().path().starts_with(path));
    let Some(hosting) = own.home.hosting_for(|_| wakes).await.map_err(Failure::of_node)? else {
        return Ok(NOWHERE.into_response());
    };
    let routes =
        own.routes.get_or_init(|| rooms::routes(hosting.server.clone(), Some(hosting)).fallback(NOWHERE));
    Ok(routes.clone().oneshot(request).await.into_response())
}
