//! The one HTML file, which tells the page's script what to show.

use axum::response::{Html, IntoResponse, Response};

use super::assets;

const SHELL: &str = include_str!("../../../page/shell.html");

/// A page that a browser can open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EntryPage {
    Replay,
    Front,
    Room,
    Tv,
    Standings,
    RoomReplay,
    DeadEnd,
}

impl EntryPage {
    /// As in `page/main.js`.
    fn name(self) -> &'static str {
        match self {
            Self::Replay | Self::RoomReplay => "replay",
            Self::Front => "front",
            Self::Room => "room",
            Self::Tv => "tv",
            Self::Standings => "standings",
            Self::DeadEnd => "dead-end",
        }
    }

    /// The way from its address to the site's root. It is relative, so that a site can lie under any path.
    fn way_to_root(self) -> &'static str {
        match self {
            Self::Front => "",
            Self::RoomReplay => "../../../",
            Self::Standings => "../../",
            _ => "../",
        }
    }

    pub(crate) fn html(self, way_to_root: &str) -> String {
        SHELL
            .replace("{page}", self.name())
            .replace("{assets}", &format!("{way_to_root}{}", assets::folder()))
    }
}

impl IntoResponse for EntryPage {
    fn into_response(self) -> Response {
        Html(self.html(self.way_to_root())).into_response()
    }
}
