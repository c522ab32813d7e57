//! Addresses as people really pass them on, and the files that a page loads.

use std::net::SocketAddr;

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
    let hosted = site.host().await;
    let of_room = |page| format!("/{page}/{}", hosted.code);
    vec![(site.own, site.path(&of_room("r"))), (hosted.door, of_room("r")), (hosted.door, of_room("tv"))]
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
        assert_eq!(files.len(), 4, "{html}");
        for file in files {
            assert!(file.starts_with("../"), "{file}");
            assert_eq!(get(server, &resolve(&path, file)).await.status, 200, "{file}");
        }
    }
}

#[tokio::test]
async fn the_links_that_are_printed_lead_to_the_front_page_and_the_room() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    assert_eq!(site.get("").await.location(), site.path("/"));
    let hosted = site.host().await;
    let link = format!("/join/{}", hosted.code.to_lowercase());
    assert_eq!(resolve(&link, get(hosted.door, &link).await.location()), format!("/r/{}", hosted.code));
}
