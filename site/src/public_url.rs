//! A site's address as its visitors know it.

use std::{fmt, str::FromStr};

use axum::http::Uri;

/// A link with it must fit in a QR code that a phone can read.
const URL_BYTES: usize = 256;

/// `http(s)://host[:port][/sub-path]`, without a slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    origin: String,
    sub_path: String,
}

/// Why a text is no [`PublicUrl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a public URL is http:// or https://, a host, and perhaps a path, such as https://play.example.org, in at most {URL_BYTES} bytes"
)]
pub struct PublicUrlError;

impl PublicUrl {
    /// Empty, or such as `/games`.
    pub fn sub_path(&self) -> &str {
        &self.sub_path
    }
}

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(typed: &str) -> Result<Self, PublicUrlError> {
        let uri: Uri = typed.trim().parse().map_err(|_| PublicUrlError)?;
        let is_plain = typed.len() <= URL_BYTES && !typed.contains(['?', '#', '@']);
        match (uri.scheme_str(), uri.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host)) if is_plain => Ok(Self {
                origin: format!("{scheme}://{host}"),
                sub_path: uri.path().trim_end_matches('/').to_owned(),
            }),
            _ => Err(PublicUrlError),
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.sub_path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slash_at_the_end_makes_no_difference_and_a_bare_host_is_refused() {
        let url: PublicUrl = " HTTPS://example.org:8443/games/ ".parse().unwrap();
        assert_eq!((url.to_string().as_str(), url.sub_path()), ("https://example.org:8443/games", "/games"));
        assert_eq!("http://example.org/".parse::<PublicUrl>().unwrap().sub_path(), "");
        let long = format!("https://example.org/{}", "a".repeat(URL_BYTES));
        for typed in
            ["", "example.org", "ftp://example.org", "https://example.org/?a", "https://a@example.org", &long]
        {
            assert_eq!(typed.parse::<PublicUrl>(), Err(PublicUrlError), "{typed}");
        }
    }
}
