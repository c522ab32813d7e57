//! The page's files, built into the binary.
//!
//! A page takes them from a folder that is named after all their contents, and a browser keeps those for good.
//! They are also in `/assets`, where it asks each time whether they have changed.

use std::{
    collections::BTreeMap,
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
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../page");
static ASSETS: LazyLock<BTreeMap<String, Asset>> = LazyLock::new(|| assets_in(&PAGE).into_iter().collect());
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let listing: String = ASSETS.iter().map(|(path, asset)| format!("{path} {}\n", asset.etag)).collect();
    fingerprint(listing.as_bytes())
});

struct Asset {
    content_type: &'static str,
    /// It is stored as NAME.gz, and sent as it is stored.
    is_gzipped: bool,
    etag: String,
    contents: &'static [u8],
    /// Made when it is first asked for.
    compressed: OnceLock<Vec<u8>>,
}

impl Asset {
    fn gzipped(&self) -> &[u8] {
        if self.is_gzipped {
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

/// The source of a script.
pub(crate) fn text(path: &str) -> Option<&'static str> {
    str::from_utf8(ASSETS.get(path)?.contents).ok()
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
    let Some(asset) = ASSETS.get(path) else { return StatusCode::NOT_FOUND.into_response() };
    let caching = [
        (header::ETAG, asset.etag.as_str()),
        (header::CACHE_CONTROL, cache_control),
        (header::VARY, "accept-encoding"),
    ];
    // It may be a list.
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if known.is_some_and(|tags| tags.contains(&asset.etag)) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|codings| codings.to_str().ok());
    let gzip = asset.is_gzipped || accepted.is_some_and(|all| all.split(',').any(|one| one.trim() == "gzip"));
    let encoding = gzip.then_some([(header::CONTENT_ENCODING, "gzip")]);
    let body = if gzip { asset.gzipped() } else { asset.contents };
    (caching, encoding, [(header::CONTENT_TYPE, asset.content_type)], body).into_response()
}

/// Each with its path below /assets.
fn assets_in(folder: &'static Dir) -> Vec<(String, Asset)> {
    let own = folder.files().filter_map(|file| {
        let (stored, contents) = (file.path().to_str()?, file.contents());
        let path = stored.trim_end_matches(".gz");
        // Weak, since it stands for the file whether or not it is compressed.
        let etag = format!("W/\"{}\"", fingerprint(contents));
        let asset = Asset {
            content_type: content_type(path)?,
            is_gzipped: path != stored,
            etag,
            contents,
            compressed: OnceLock::new(),
        };
        Some((path.to_owned(), asset))
    });
    own.chain(folder.dirs().flat_map(assets_in)).collect()
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", u64::from_be_bytes(sha256(&[bytes]).as_chunks().0[0]))
}

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "wasm" => Some("application/wasm"),
        _ => None,
    }
}
