//! What every request must pass, and every response carries.

use std::{net::IpAddr, time::Duration};

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // The address holds the home's token. "no-referrer" would also blank the Origin of a POST.
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// For the pages of one computer, which no web site may reach through its user's browser.
pub(crate) async fn refuse_other_sites(request: Request, next: Next) -> Response {
    let Some(host) = own_host(request.headers()) else {
        return (
            StatusCode::FORBIDDEN,
            "broadside: open this page by its IP address or its computer's name.",
        )
            .into_response();
    };
    let origin = request.headers().get(header::ORIGIN);
    if origin
        .is_some_and(|origin| !origin.as_bytes().eq_ignore_ascii_case(format!("http://{host}").as_bytes()))
    {
        return (StatusCode::FORBIDDEN, "broadside: requests from other sites are refused.").into_response();
    }
    next.run(request).await
}

pub(crate) async fn harden(request: Request, next: Next) -> Response {
    let policy = content_security_policy(own_host(request.headers()));
    let answered = tokio::time::timeout(REQUEST_TIMEOUT, next.run(request)).await;
    let mut response = answered.unwrap_or_else(|_| StatusCode::REQUEST_TIMEOUT.into_response());
    let headers = response.headers_mut();
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    response
}

/// A web site can point a name of its own at this computer, and so pass for the same origin. It
/// cannot do that with an address, or with a name that only the local network resolves.
fn own_host(headers: &HeaderMap) -> Option<Authority> {
    let authority: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    let host = authority.host().to_ascii_lowercase();
    let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let is_local_name = host
        .trim_end_matches(".local")
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    ((is_address || is_local_name) && !authority.as_str().contains('@')).then_some(authority)
}

fn content_security_policy(host: Option<Authority>) -> HeaderValue {
    // Safari before 15.4 does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
    let socket = host
        .filter(|host| !host.host().starts_with('['))
        .map_or(String::new(), |host| format!(" ws://{host}"));
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    policy.try_into().expect("an authority is ASCII")
}
