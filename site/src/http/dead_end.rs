//! An address that leads nowhere. A program is told so in a line of text, and a browser with a page.

use axum::{
    extract::Request,
    http::header::ACCEPT,
    middleware::Next,
    response::{Html, IntoResponse, Response},
};

use super::shell::EntryPage;

/// Marks a response that a browser should get as a page.
#[derive(Clone)]
pub(crate) struct DeadEnd {
    /// The failure, unless it is just that nothing is there.
    pub(crate) code: Option<String>,
}

pub(crate) async fn show_as_page(request: Request, next: Next) -> Response {
    let accepted = request.headers().get(ACCEPT).and_then(|types| types.to_str().ok());
    let wants_page = accepted.is_some_and(|types| types.contains("text/html"));
    let depth = request.uri().path().matches('/').count().saturating_sub(1);
    let mut response = next.run(request).await;
    let Some(DeadEnd { code }) = response.extensions_mut().remove().filter(|_| wants_page) else {
        return response;
    };
    let code: String = code.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).collect();
    let page = EntryPage::DeadEnd.html(&"../".repeat(depth));
    (response.status(), Html(page.replace("<body", &format!(r#"<body data-failure="{code}""#))))
        .into_response()
}
