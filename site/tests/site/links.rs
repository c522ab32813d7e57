//! Addresses as people really pass them on, and the files that a page loads.

use std::net::SocketAddr;

use broadside_host::{GamePlan, OwnSeat};
use broadside_web::start_path;
use serde_json::json;

use crate::client::{RunningSite, get};

/// Resolves a relative address as a browser does.
fn resolve(from: &str, relative: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// One of each kind, with the listener that serves it.
async fn every_page(site: &RunningSite) -> Vec<(SocketAddr, String)> {
    let hosted = site.host(2).await;
    let curuk = site.begin(json!({ "mode": "play", "kind": "curuk" })).await;
    let battleship = site.begin(json!({ "mode": "play" })).await;
    let own = [battleship, curuk].into_iter().flat_map(|seat| [seat.replace("seat", "replay"), seat]);
    let of_room = |page| hosted.link.replace("join", page);
    let own = own.chain([start_path(&site.home), of_room("r")]).map(|path| (site.own, path));
    own.chain(["join", "r", "tv"].map(|page| (hosted.door, of_room(page)))).collect()
}

#[tokio::test]
async fn a_link_with_a_mark_at_its_end_leads_to_its_page() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    for (server, path) in every_page(&site).await {
        for mark in ["/", ".", "//", "./", "/,", ").", "!", "'", "*", "%22", "%20", "%E3%80%82", "/?utm=x"] {
            let marked = format!("{path}{mark}");
            assert_eq!(resolve(&marked, get(server, &marked).await.location()), path);
        }
    }
}

#[tokio::test]
async fn every_page_finds_its_script_and_its_styles_by_a_relative_address() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    for (server, path) in every_page(&site).await {
        let html = get(server, &path).await.body;
        let addresses = ["href=\"", "src=\""].iter().flat_map(|attribute| html.split(attribute).skip(1));
        let files: Vec<_> = addresses.map(|rest| rest.split('"').next().unwrap()).collect();
        assert!(files.len() >= 6, "{html}");
        for file in files {
            assert!(file.starts_with("../"), "{file}");
            assert_eq!(get(server, &resolve(&path, file)).await.status, 200, "{file}");
        }
    }
}

#[tokio::test]
async fn a_request_for_curuk_takes_no_seat_in_a_game_of_battleship() {
    let (data, friends_data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (site, friend) =
        (RunningSite::start(data.path()).await, RunningSite::start(friends_data.path()).await);
    let hosted = site.host(2).await;
    let plan = GamePlan::JoinCuruk(hosted.page["invitation"]["line"].as_str().unwrap().parse().unwrap());
    let error = friend.home.start(plan, OwnSeat::on_a_page("Bo".parse().unwrap())).await.unwrap_err();
    assert!(error.to_string().contains("is Battleship, not Curuk"), "{error}");
    assert_eq!(hosted.guest("Bo").await.1.until("joined").await["seat"], 2);
}
