//! A room's standings and results, for anybody with its code, and the rooms that are listed.

use axum::{
    Json, Router,
    extract::{Path, Query, State, rejection::QueryRejection},
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use broadside_proto::v1;
use serde::Deserialize;

use super::{RequestAddress, RoomSite};
use crate::http::{EntryPage, Failure, PlainFailure};

/// As in the requests of `broadside.v1.Rooms`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Selection {
    season: u32,
    record: u32,
    before: u32,
}

type Selected = Result<Query<Selection>, QueryRejection>;

pub(super) fn routes() -> Router<RoomSite> {
    Router::new()
        .route("/listed", get(async |State(site): State<RoomSite>| Json(site.server.rooms.listed())))
        .route("/r/{room}/standings", get(EntryPage::Standings))
        .route("/r/{room}/standings.csv", get(download))
        .route("/r/{room}/season", get(season))
        .route("/r/{room}/history", get(history))
        .route("/r/{room}/record", get(record))
}

async fn season(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(room): Path<String>,
    selected: Selected,
) -> Result<Json<v1::Season>, Failure> {
    let season = selected.map_err(Failure::invalid)?.season;
    Ok(Json(site.server.rooms.season(&v1::GetSeasonRequest { room, season }, from).await?))
}

async fn history(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(room): Path<String>,
    selected: Selected,
) -> Result<Json<v1::History>, Failure> {
    let Query(Selection { before, record, .. }) = selected.map_err(Failure::invalid)?;
    Ok(Json(site.server.rooms.history(&v1::GetHistoryRequest { room, before, record }, from).await?))
}

async fn record(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(room): Path<String>,
    selected: Selected,
) -> Result<Json<v1::MemberRecord>, Failure> {
    let Query(Selection { season, record, .. }) = selected.map_err(Failure::invalid)?;
    Ok(Json(site.server.rooms.record(&v1::GetRecordRequest { room, record, season }, from).await?))
}

async fn download(
    site: State<RoomSite>,
    from: RequestAddress,
    room: Path<String>,
    selected: Selected,
) -> Result<impl IntoResponse, PlainFailure> {
    let Json(season) = season(site, from, room, selected).await?;
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"season-{}.csv\"", season.number)),
    ];
    Ok((headers, as_csv(&season)))
}

fn as_csv(season: &v1::Season) -> String {
    let rows = season.members.iter().map(|member| {
        let place = 1 + season.members.iter().filter(|other| other.rating > member.rating).count();
        format!("{place},{},{},{}\r\n", text_cell(&member.name), member.season_games, member.rating)
    });
    // By the mark, a spreadsheet knows that this is UTF-8.
    ["\u{feff}place,name,games,rating\r\n".to_owned()].into_iter().chain(rows).collect()
}

/// Only a cell that starts with a letter is sure not to be taken for a formula or a number.
fn text_cell(name: &str) -> String {
    let guard = if name.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_equal_ratings_share_a_place() {
        let members = [("=1+1", 1100), ("Zoé, \"Z\"", 1100), ("007", 900)].map(|(name, rating)| {
            v1::RoomMember { name: name.into(), rating, season_games: 2, ..Default::default() }
        });
        assert_eq!(
            as_csv(&v1::Season { number: 1, members: members.into() }),
            "\u{feff}place,name,games,rating\r\n1,\"'=1+1\",2,1100\r\n1,\"Zoé, \"\"Z\"\"\",2,1100\r\n3,\"'007\",2,900\r\n"
        );
    }
}
