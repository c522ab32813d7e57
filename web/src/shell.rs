//! The one HTML file, filled in with the script and the styles of each page.

use axum::response::{Html, IntoResponse, Response};
use broadside_proto::{GameKind, v1::Settings};

/// Every page lies one folder below the site's root, so the shell finds its files at `../assets/`.
const SHELL: &str = include_str!("../page/shell.html");

const START_STYLES: &[&str] = &["start/start.css", "battleship/chart.css", "curuk/hand.css"];
const BATTLESHIP_STYLES: &[&str] =
    &["battleship/layout.css", "battleship/chart.css", "battleship/panels.css"];
const CURUK_STYLES: &[&str] = &["curuk/curuk.css", "curuk/hand.css"];

/// A page that a browser can open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EntryPage {
    Start,
    Join,
    Screen,
    Seat(Settings),
    Replay(Settings),
}

impl EntryPage {
    /// Its title, its script and its styles.
    fn parts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        let of_game = |settings: Settings, battleship, curuk| match settings.game_kind() {
            GameKind::Battleship(_) => ("broadside", battleship, BATTLESHIP_STYLES),
            GameKind::Curuk(_) => ("Curuk · broadside", curuk, CURUK_STYLES),
        };
        match self {
            Self::Start => ("broadside", "start/start.js", START_STYLES),
            Self::Join => ("broadside", "start/join.js", START_STYLES),
            Self::Screen => ("broadside", "battleship/screen.js", BATTLESHIP_STYLES),
            Self::Seat(settings) => of_game(settings, "battleship/seat.js", "curuk/main.js"),
            Self::Replay(settings) => of_game(settings, "battleship/replay.js", "curuk/replay.js"),
        }
    }
}

impl IntoResponse for EntryPage {
    fn into_response(self) -> Response {
        let (title, script, styles) = self.parts();
        let link = |style| format!(r#"<link rel="stylesheet" href="../assets/{style}" />"#);
        let links: String = styles.iter().map(link).collect();
        Html(SHELL.replace("{title}", title).replace("<!-- styles -->", &links).replace("{script}", script))
            .into_response()
    }
}
