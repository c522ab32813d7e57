//! The page's files, built into the binary. A browser keeps them, and asks each time whether they have changed.

use std::{collections::HashMap, sync::LazyLock};

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use broadside_proto::chain::sha256;
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| assets_in(&PAGE).into_iter().collect());

struct Asset {
    content_type: &'static str,
    /// It is stored as NAME.gz, and sent as it is stored.
    is_gzipped: bool,
    etag: String,
    contents: &'static [u8],
}

pub(crate) async fn asset(Path(path): Path<String>, request: HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(&path) else { return StatusCode::NOT_FOUND.into_response() };
    let caching = [(header::ETAG, asset.etag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    // It may be a list, and a proxy that compresses marks a tag as weak.
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if known.is_some_and(|tags| tags.contains(&asset.etag)) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let encoding = asset.is_gzipped.then_some([(header::CONTENT_ENCODING, "gzip")]);
    (caching, encoding, [(header::CONTENT_TYPE, asset.content_type)], asset.contents).into_response()
}

/// Each with its path below /assets.
fn assets_in(folder: &'static Dir) -> Vec<(String, Asset)> {
    let own = folder.files().filter_map(|file| {
        let (stored, contents) = (file.path().to_str()?, file.contents());
        let path = stored.trim_end_matches(".gz");
        let etag = format!("\"{:x}\"", u128::from_be_bytes(sha256(&[contents]).as_chunks().0[0]));
        let asset = Asset { content_type: content_type(path)?, is_gzipped: path != stored, etag, contents };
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
