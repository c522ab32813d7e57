//! The room routes on the user's own listener, which exist once this computer hosts.

use std::sync::{Arc, OnceLock};

use axum::{
    Router,
    extract::{Request, State},
    response::{IntoResponse, Response},
};
use broadside_host::Home;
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

pub(crate) fn routes(home: Arc<Home>) -> Router {
    Router::new().fallback(answer).with_state(OwnRooms { home, routes: Arc::default() })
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
