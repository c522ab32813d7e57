//! A site under a sub-path, whether or not its proxy takes that off.

use axum::{
    extract::{Request, State},
    http::header::UPGRADE,
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

pub(crate) async fn take_off(State(sub_path): State<String>, mut request: Request, next: Next) -> Response {
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    match target.strip_prefix(&sub_path).filter(|_| !sub_path.is_empty()) {
        // The front page finds its files from its own address. A sub-path may also be named like a socket.
        Some(query)
            if (query.is_empty() || query.starts_with('?')) && !request.headers().contains_key(UPGRADE) =>
        {
            return Redirect::temporary(&format!("{sub_path}/{query}")).into_response();
        }
        Some(rest) if rest.starts_with('/') => {
            *request.uri_mut() = rest.parse().expect("it is the end of a path")
        }
        _ => {}
    }
    next.run(request).await
}
