//! The one HTML file, filled in with the script and the styles of each page.

use axum::response::{Html, IntoResponse, Response};
use broadside_proto::{GameKind, v1::Settings};

use super::{assets, imports::with_imports};

const SHELL: &str = include_str!("../../../page/shell.html");

const BATTLESHIP_STYLES: &[&str] = &[
    "battleship/layout.css",
    "battleship/chart.css",
    "battleship/panels.css",
    "battleship/big-screen.css",
    "battleship/storm.css",
];
const FRONT_STYLES: &[&str] = &["front/front.css", "curuk/hand.css"];
const ROOM_STYLES: &[&str] = &["room/room.css", "lesson/lesson.css"];
const TV_STYLES: &[&str] = &["room/room.css", "room/tv.css", "lesson/lesson.css"];
const CURUK_STYLES: &[&str] = &["curuk/curuk.css", "curuk/hand.css"];

/// A page that a browser can open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EntryPage {
    Replay(Settings),
    Front,
    Room,
    Tv,
    Standings,
    RoomReplay(Settings),
    DeadEnd,
}

impl EntryPage {
    /// Its title, its script and its styles.
    fn parts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        let of_game = |settings: Settings, battleship, curuk| match settings.game_kind() {
            GameKind::Battleship(_) => ("broadside", battleship, BATTLESHIP_STYLES),
            GameKind::Curuk(_) => ("Curuk · broadside", curuk, CURUK_STYLES),
        };
        match self {
            Self::Replay(settings) | Self::RoomReplay(settings) => {
                of_game(settings, "battleship/replay.js", "curuk/replay.js")
            }
            Self::Front => ("broadside", "front/front.js", FRONT_STYLES),
            Self::Room => ("broadside", "room/room.js", ROOM_STYLES),
            Self::Tv => ("broadside", "room/tv.js", TV_STYLES),
            Self::Standings => ("broadside", "standings/standings.js", &["standings/standings.css"]),
            Self::DeadEnd => ("broadside", "room/dead-end.js", ROOM_STYLES),
        }
    }

    /// The way from its address to the site's root. It is relative, so that a site can lie under any path.
    fn way_to_root(self) -> &'static str {
        match self {
            Self::Front => "",
            Self::RoomReplay(_) => "../../../",
            Self::Standings => "../../",
            _ => "../",
        }
    }

    pub(crate) fn html(self, way_to_root: &str) -> String {
        let (title, script, styles) = self.parts();
        let link = |style| format!(r#"<link rel="stylesheet" href="{{assets}}/{style}" />"#);
        let links: String = styles.iter().map(link).collect();
        let preload = |module| format!(r#"<link rel="modulepreload" href="{{assets}}/{module}" />"#);
        let preloads: String = with_imports(script).into_iter().map(preload).collect();
        let page = SHELL.replace("{title}", title).replace("<!-- styles -->", &links);
        let page = page.replace("<!-- modules -->", &preloads).replace("{script}", script);
        page.replace("{assets}", &format!("{way_to_root}{}", assets::folder()))
    }
}

impl IntoResponse for EntryPage {
    fn into_response(self) -> Response {
        Html(self.html(self.way_to_root())).into_response()
    }
}
