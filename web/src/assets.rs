//! The page's files, built into the binary. A browser keeps them, and asks each time whether they have changed.

use std::{
    collections::HashMap,
    io::Read,
    sync::{LazyLock, OnceLock},
};

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use broadside_proto::chain::sha256;
use flate2::{Compression, bufread::GzEncoder};
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| assets_in(&PAGE).into_iter().collect());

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

pub(crate) async fn asset(Path(path): Path<String>, request: HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(&path) else { return StatusCode::NOT_FOUND.into_response() };
    let caching = [
        (header::ETAG, asset.etag.as_str()),
        (header::CACHE_CONTROL, "no-cache"),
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
        let etag = format!("W/\"{:x}\"", u128::from_be_bytes(sha256(&[contents]).as_chunks().0[0]));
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

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "wasm" => Some("application/wasm"),
        _ => None,
    }
}
