//! The page's files, built into the binary.
//!
//! A page takes them from a folder that is named after all their contents, and a browser keeps those for good.
//! They are also in `/assets`, where it asks each time whether they have changed.

use std::{
    io::Read,
    sync::{LazyLock, OnceLock},
};

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use broadside_proto::chain::sha256;
use flate2::{Compression, bufread::GzEncoder};

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! asset {
    ($stored:literal, $content_type:expr) => {
        Asset {
            stored: $stored,
            content_type: $content_type,
            contents: include_bytes!(concat!("../../../page/", $stored)),
            compressed: OnceLock::new(),
        }
    };
}

static ASSETS: [Asset; 8] = [
    asset!("bundle/early.js", SCRIPT),
    asset!("bundle/main.js", SCRIPT),
    asset!("bundle/words-en.js", SCRIPT),
    asset!("bundle/words-fr.js", SCRIPT),
    asset!("bundle/words-id.js", SCRIPT),
    asset!("bundle/shared.css", "text/css; charset=utf-8"),
    asset!("icon.svg", "image/svg+xml"),
    asset!("node/module/core.wasm.gz", "application/wasm"),
];
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let digest = sha256(&ASSETS.each_ref().map(|asset| asset.contents));
    format!("{:016x}", u64::from_be_bytes(digest.as_chunks().0[0]))
});

struct Asset {
    /// Its path below the page's folder. NAME.gz is sent as it is stored, under NAME.
    stored: &'static str,
    content_type: &'static str,
    contents: &'static [u8],
    /// Made when it is first asked for.
    compressed: OnceLock<Vec<u8>>,
}

impl Asset {
    fn is_gzipped(&self) -> bool {
        self.stored.ends_with(".gz")
    }

    fn gzipped(&self) -> &[u8] {
        if self.is_gzipped() {
            return self.contents;
        }
        self.compressed.get_or_init(|| {
            let mut compressed = Vec::new();
            let mut encoder = GzEncoder::new(self.contents, Compression::default());
            encoder.read_to_end(&mut compressed).expect("it reads from memory");
            compressed
        })
    }
}

pub(crate) fn routes() -> Router {
    Router::new().route("/assets/{*path}", get(latest)).route("/assets-{version}/{*path}", get(of_version))
}

/// The folder of this version's files, below the site's root.
pub(crate) fn folder() -> String {
    format!("assets-{}", *VERSION)
}

async fn latest(Path(path): Path<String>, request: HeaderMap) -> Response {
    answer(&path, &request, "no-cache")
}

/// A tab that has outlived its version gets no file of this one, and loads its page again.
async fn of_version(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    if version != *VERSION {
        return (StatusCode::GONE, "broadside: this site has been upgraded. Reload the page.")
            .into_response();
    }
    answer(&path, &request, "max-age=31536000, immutable")
}

fn answer(path: &str, request: &HeaderMap, cache_control: &str) -> Response {
    let Some(asset) = ASSETS.iter().find(|asset| asset.stored.trim_end_matches(".gz") == path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // Weak, since it stands for the file whether or not it is compressed.
    let etag = format!("W/\"{}\"", *VERSION);
    let caching = [
        (header::ETAG, etag.as_str()),
        (header::CACHE_CONTROL, cache_control),
        (header::VARY, "accept-encoding"),
    ];
    // It may be a list.
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if known.is_some_and(|tags| tags.contains(&etag)) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|codings| codings.to_str().ok());
    let gzip =
        asset.is_gzipped() || accepted.is_some_and(|all| all.split(',').any(|one| one.trim() == "gzip"));
    let encoding = gzip.then_some([(header::CONTENT_ENCODING, "gzip")]);
    let body = if gzip { asset.gzipped() } else { asset.contents };
    (caching, encoding, [(header::CONTENT_TYPE, asset.content_type)], body).into_response()
}
