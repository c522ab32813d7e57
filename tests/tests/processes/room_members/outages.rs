//! A link that dies, and a site that is down, broken or restored, cost a member nothing.

use std::fs;

use broadside_tests::{Proxy, copy_folder, rooms_database, wait_until};
use serde_json::json;
use tempfile::TempDir;

use super::{JsonMember, Site, member};

/// Ana and Bo, in round 1. Gives the game's code too.
fn in_a_game(site: &Site, options: &[&str]) -> (JsonMember, JsonMember, serde_json::Value) {
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    options.iter().for_each(|option| ana.process.send(option));
    ana.start_with(2);
    let game = ana.next("joined")["game"].clone();
    ana.next("roundOpened");
    bo.next("roundOpened");
    (ana, bo, game)
}

#[test]
fn a_line_arrives_once_across_a_dead_link_and_a_restart_or_is_handed_back() {
    let site = Site::start();
    let ((mut ana, link), proxy) = (site.open_room(), Proxy::to(site.port.address));
    let link = link.replace(&site.port.address.to_string(), &proxy.address().to_string());
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    let folder = bo.data.path().join("members").read_dir().unwrap().next().unwrap().unwrap().path();
    let outbox = folder.join("requests.json");
    let say_unheard = |bo: &mut JsonMember, text: &str| {
        proxy.silence();
        bo.process.send(format!("say {text}"));
        wait_until(|| fs::read_to_string(&outbox).is_ok_and(|saved| saved.contains(text)));
    };
    say_unheard(&mut bo, "first");
    proxy.cut();
    assert_eq!(ana.next("said")["text"], "first");

    say_unheard(&mut bo, "second");
    let unanswered = fs::read(&outbox).unwrap();
    bo.restart();
    assert_eq!(ana.next("said")["text"], "second");

    // As if the room's answer had been lost.
    bo.process.kill();
    fs::write(&outbox, unanswered).unwrap();
    bo.restart();
    bo.process.send("say third");
    assert_eq!(ana.next("said")["text"], "third");

    ana.process.send("mute Bo");
    bo.await_room(|room| member(room, "Bo")["muted"] == true);
    bo.process.send("say fourth");
    let refused = bo.next("refused");
    assert_eq!(
        (&refused["code"], &refused["values"]["request"]),
        (&json!("muted"), &json!(r#"{"say":"fourth"}"#))
    );
}

#[test]
fn leave_fails_while_the_site_is_down_and_works_once_it_is_back() {
    let mut site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    ana.await_room(|room| member(room, "Bo").is_object());
    site.process.kill();
    bo.process.send("leave");
    bo.process.finish().assert_failed("you may not have left");

    site.restart();
    bo.restart();
    bo.process.send("leave");
    bo.process.finish().assert_success();
    ana.await_room(|room| member(room, "Bo").is_null());
}

#[test]
fn members_play_on_after_the_site_has_run_on_a_wrong_folder() {
    let mut site = Site::start();
    let (mut ana, mut bo, game) = in_a_game(&site, &[]);
    let right = std::mem::replace(&mut site.data, TempDir::new().unwrap());
    site.restart();
    while ana.next("refused")["code"] != "noSuchRoom" {}
    bo.restart();
    bo.process.finish().assert_failed("no room");

    let _wrong = std::mem::replace(&mut site.data, right);
    site.restart();
    bo.restart();
    assert_eq!(bo.next("joined")["game"], game);
    bo.next("roundOpened");
    bo.process.send("resign");
    let standings = ana.next("gameOver")["standings"].clone();
    assert!(
        standings.as_array().unwrap().iter().all(|one| one["verdict"] == "VERDICT_HONEST"),
        "{standings}"
    );
    assert_eq!(ana.await_room(|room| room["games"] == 1)["owner"], "Ana");
}

#[test]
fn the_owner_gets_in_again_once_a_damaged_room_is_repaired() {
    let mut site = Site::start();
    let (mut ana, link) = site.open_room();
    let before = ana.room.clone();
    ana.process.kill();
    site.process.kill();
    let data = site.data.path().to_owned();
    let whole: Vec<u8> =
        rooms_database(&data).query_row("SELECT saved FROM rooms", [], |row| row.get(0)).unwrap();
    let store = |saved: &[u8]| rooms_database(&data).execute("UPDATE rooms SET saved = ?", [saved]).unwrap();
    store(b"{");
    site.restart();
    let mut ana = JsonMember::spawn_in(ana.data, &link, "Ana", &[]);
    ana.process.finish().assert_refused("room");

    site.process.kill();
    store(&whole);
    site.restart();
    ana.restart();
    let room = ana.next("room");
    assert_eq!((&room["code"], &room["owner"]), (&before["code"], &before["owner"]));
    assert_eq!(member(&room, "Ana")["id"], member(&before, "Ana")["id"]);
}

#[test]
fn a_member_who_was_down_at_the_end_is_told_the_result() {
    let site = Site::start();
    let (mut ana, mut bo, game) = in_a_game(&site, &["set grace-seconds 5"]);
    bo.process.kill();
    let end = ana.next("gameOver");
    ana.await_room(|room| room["games"] == 1);
    bo.restart();
    assert_eq!(bo.next("joined")["game"], game);
    assert_eq!(bo.next("gameOver"), end);
}

#[test]
fn after_a_restore_no_old_result_is_told_and_the_next_game_starts() {
    let (mut site, backup) = (Site::start(), TempDir::new().unwrap());
    let (mut ana, mut bo, first) = in_a_game(&site, &[]);
    site.process.kill();
    copy_folder(site.data.path(), backup.path());
    site.restart();
    let mut played = vec![first];
    for games in 1..=2 {
        bo.process.send("resign");
        for player in [&mut ana, &mut bo] {
            player.next("gameOver");
            player.await_room(|room| room["games"] == games);
        }
        if games == 1 {
            ana.start_with(2);
            played.push(bo.next("joined")["game"].clone());
            bo.next("roundOpened");
        }
    }

    let _newest = std::mem::replace(&mut site.data, backup);
    site.restart();
    for player in [&mut ana, &mut bo] {
        let (kind, told) = player.next_of(&["refused", "joined"]);
        assert!(kind == "refused" && told["reason"].as_str().unwrap().contains("older copy"), "{told}");
    }
    ana.await_room(|room| room["playing"].is_null() && room["games"] != 2);
    ana.start_with(2);
    for player in [&mut ana, &mut bo] {
        assert!(!played.contains(&player.next("joined")["game"]));
        assert_eq!(player.next_of(&["roundOpened", "gameOver"]).0, "roundOpened");
    }
}
