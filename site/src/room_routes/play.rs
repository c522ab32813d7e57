//! `GET /play`: a node's WebSocket, which is upgraded here and then handed to the coordinator.

use std::mem;

use axum::{
    body::Body,
    extract::{Query, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::RoomSite;

/// Answers the request, and gives the WebSocket to the coordinator.
///
/// The connection must be served as a bare `TokioIo<TcpStream>`: the coordinator takes the socket
/// itself, so that none of hyper's buffers stays.
pub(super) async fn upgrade(State(site): State<RoomSite>, mut request: Request) -> Response {
    let query = match Query::try_from_uri(request.uri()) {
        Ok(Query(query)) => query,
        Err(rejection) => return rejection.into_response(),
    };
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        let advice =
            "broadside: this address takes only WebSockets. A proxy must pass on the header Upgrade.";
        return (StatusCode::BAD_REQUEST, advice).into_response();
    };
    let (entrance, headers) = (site.server.entrance.clone(), mem::take(request.headers_mut()));
    tokio::spawn(async move {
        // It fails if the caller has gone meanwhile.
        if let Ok(upgraded) = hyper::upgrade::on(request).await {
            let parts =
                upgraded.downcast::<TokioIo<TcpStream>>().expect("connections are served as bare sockets");
            entrance.serve_websocket(parts.io.into_inner(), &parts.read_buf, &headers, query);
        }
    });
    response
}
