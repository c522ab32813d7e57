//! A member's place moves between data folders.

use std::{fs, path::Path};

use broadside_tests::{copy_folder, files_in};
use serde_json::json;

use super::{JsonMember, Site, member};

fn own_link(member: &mut JsonMember) -> String {
    member.process.send("own-link");
    member.next("ownLink")["link"].as_str().unwrap().to_owned()
}

fn saved_member(data: &Path) -> String {
    fs::read_to_string(files_in(data).iter().find(|file| file.ends_with("member.json")).unwrap()).unwrap()
}

#[test]
fn an_own_link_moves_the_owner_once_and_back_again() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let (own, id) = (own_link(&mut ana), member(&ana.room, "Ana")["id"].clone());
    assert!(own.starts_with(&format!("{link}#place={id}-")), "{own}");
    JsonMember::spawn(&own, "Bo", &[]).process.finish().assert_refused("Ana's: leave out --name");

    let saved = saved_member(ana.data.path());
    let mut moved = JsonMember::enter(&own, "Ana", &[]);
    ana.process.finish().assert_failed("place");
    assert_eq!(saved_member(ana.data.path()), saved);
    JsonMember::spawn(&own, "Ana", &[]).process.finish().assert_refused("link");

    moved.restart();
    moved.process.send("lock");
    assert_eq!(member(&moved.await_room(|room| room["locked"] == true), "Ana")["id"], id);

    let mut back = JsonMember::spawn_in(ana.data, &own_link(&mut moved), "Ana", &[]);
    assert_eq!(back.next("room")["owner"], "Ana");
    back.process.send("leave");
    assert!(back.process.finish().stderr.contains("has replaced this data folder's token for Ana"));
}

#[test]
fn a_link_never_replaces_a_token_that_has_the_place() {
    let site = Site::start();
    let (mut ana, _) = site.open_room();
    let (own, saved) = (own_link(&mut ana), saved_member(ana.data.path()));
    ana.process.kill();
    let mut again = JsonMember::spawn_in(ana.data, &own, "Ana", &[]);
    again.next("room");
    assert_eq!(saved_member(again.data.path()), saved);
    assert_eq!(JsonMember::enter(&own, "Ana", &[]).room["owner"], "Ana");
}

#[test]
fn a_displaced_member_is_told_finishes_the_game_and_can_take_the_place_back() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    ana.start_with(2);
    bo.next("roundOpened");
    let mut other = JsonMember::enter(&link, "Bo", &["--come-back"]);
    ana.await_room(|room| room["returns"][0]["name"] == "Bo");
    ana.process.send("approve Bo");
    let you = bo.next("you");
    assert_eq!((&you["displaced"], &you["tickets"]), (&json!(true), &json!(null)));
    ana.process.send("resign");
    bo.next("gameOver");
    bo.process.finish().assert_failed("place");

    bo.restart();
    other.process.finish().assert_failed("place");
    bo.process.send("leave");
    assert_eq!(ana.await_room(|room| room["former"].is_array())["former"][0]["name"], "Bo");
}

#[test]
fn a_ticket_opens_no_saved_seat_that_was_made_elsewhere() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    let (members, before) = (bo.data.path().join("members"), tempfile::tempdir().unwrap());
    copy_folder(&members, before.path());
    ana.start_with(2);
    bo.next("roundOpened");
    bo.process.kill();
    // To this member, the seat is now one that some other server gave.
    copy_folder(before.path(), &members);
    bo.restart();
    let (kind, told) = bo.next_of(&["joined", "refused"]);
    assert!(kind == "refused" && told["reason"].as_str().unwrap().contains("not from this room"), "{told}");
}

#[test]
fn a_second_holder_of_a_token_leaves_the_seat_and_the_place_to_the_first() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let (mut bo, copy) = (JsonMember::enter(&link, "Bo", &[]), tempfile::tempdir().unwrap());
    copy_folder(bo.data.path(), copy.path());
    ana.start_with(2);
    bo.next("roundOpened");
    let mut second = JsonMember::spawn_in(copy, &link, "Bo", &[]);
    assert_eq!(second.next("refused")["code"], "seatElsewhere");
    for member in [&mut ana, &mut bo] {
        member.process.send("fire A1");
    }
    assert_eq!(bo.next("roundResolved")["shots"].as_array().unwrap().len(), 2);
    second.process.send("say still here");
    assert_eq!(ana.next("said")["text"], "still here");
}
