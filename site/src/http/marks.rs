//! A link still leads to its page when a sentence or a messenger has added a mark to its end.

use axum::{
    extract::Request,
    http::Method,
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

/// It redirects, because a page builds further addresses from its own.
pub(crate) async fn drop_marks(request: Request, next: Next) -> Response {
    let is_read = [Method::GET, Method::HEAD].contains(request.method());
    match clean_address(request.uri().path()).filter(|_| is_read) {
        Some(address) => Redirect::temporary(&address).into_response(),
        None => next.run(request).await,
    }
}

/// `None` if there is nothing to drop. The address is relative, so it cannot lead to another site.
fn clean_address(path: &str) -> Option<String> {
    // Other than the names of files, every address is made of letters, digits and slashes.
    let first_mark = path.find(|c: char| !c.is_ascii_alphanumeric() && c != '/').unwrap_or(path.len());
    let (clean, marks) = path.split_at(path[..first_mark].trim_end_matches('/').len());
    let is_file = path.starts_with("/assets") || path.ends_with("/standings.csv");
    let (_, last_part) = clean.rsplit_once('/').filter(|_| !marks.is_empty() && !is_file)?;
    Some(format!("./{}{last_part}", "../".repeat(marks.matches('/').count())))
}
