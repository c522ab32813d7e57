//! A place that changes hands, and a room that is lent: nobody gains another's seat or room by either.

use broadside_proto::v1::{Phase, RoomHello, RoomNoticeKind as Notice, room_request::Request};
use broadside_rooms::RoomRefusal;

use crate::test_room::{TestRoom, hello, honest, token};

/// Ana owns the room, the server keeps Bo's seat, and Cy's device keeps his.
fn game_in(phase: Phase) -> TestRoom {
    let mut room = TestRoom::with(&["Ana", "Cy"]);
    room.enter(RoomHello { kept: true, ..hello("Bo") }).unwrap();
    room.ask("Ana", Request::Start(true)).unwrap();
    room.see(phase, &["Ana", "Bo", "Cy"]);
    room
}

fn come_back_as(member: &str, device: &str) -> RoomHello {
    RoomHello { name: member.into(), come_back: true, ..hello(device) }
}

fn link_of(room: &mut TestRoom, device: &str) -> String {
    room.state.own_link(token(device), rand::random()).unwrap()
}

fn open_link(room: &mut TestRoom, key: &str, device: &str) -> Result<(), RoomRefusal> {
    room.enter(RoomHello { link_key: key.into(), name: String::new(), ..hello(device) })
}

fn seats_shown_to(room: &TestRoom, device: &str) -> (usize, usize) {
    let view = room.state.private_views().find(|(holder, _)| Some(*holder) == token(device));
    view.map_or((0, 0), |(_, view)| (view.you.tickets.len(), view.kept_seats.len()))
}

#[test]
fn an_approval_gives_the_name_and_the_results_but_no_seat_of_a_game_under_way() {
    let mut room = game_in(Phase::Playing);
    room.ask("Ana", Request::Lock(true)).unwrap();
    for (member, device) in [("Bo", "second window"), ("Cy", "third window")] {
        room.hang_up(member);
        room.let_in(device, member, "Ana");
        assert_eq!((room.you(device).name.as_str(), seats_shown_to(&room, device)), (member, (0, 0)));
    }
    assert!(room.game().seats.iter().all(|seat| !seat.withdrawn));
    room.finish(room.game().game, vec![honest("Ana", 10), honest("Bo", 20), honest("Cy", 30)]);
    assert_eq!((room.member("Bo").points, seats_shown_to(&room, "second window")), (20, (0, 0)));
}

#[test]
fn before_round_1_one_who_is_let_in_gets_a_new_seat_and_never_the_old_one() {
    let mut room = game_in(Phase::Lobby);
    let old = room.game().seats.remove(2).token;
    room.hang_up("Bo");
    room.let_in("new phone", "Bo", "Ana");
    assert_eq!(seats_shown_to(&room, "new phone"), (0, 0));
    room.cancel();
    assert_eq!(seats_shown_to(&room, "new phone"), (1, 1));
    assert!(room.game().seats.iter().all(|seat| seat.token != old));
}

#[test]
fn the_old_token_takes_its_place_back_and_everybody_is_told() {
    let mut room = game_in(Phase::Playing);
    room.hang_up("Bo");
    room.let_in("second window", "Bo", "Ana");
    room.restart(room.state.saved().clone());
    room.enter(hello("second window")).unwrap();
    room.enter(hello("Bo")).unwrap();
    assert_eq!(room.last_notice(), (Notice::Reclaimed, "Bo".into(), String::new()));
    assert_eq!(room.dismissed(), [(token("second window").unwrap(), RoomRefusal::PlaceTaken)]);
    assert_eq!(seats_shown_to(&room, "Bo"), (1, 1));
    assert_eq!(room.ask("second window", Request::Ready(true)), Err(RoomRefusal::NotMember));
}

#[test]
fn a_token_that_loses_its_place_in_a_game_plays_that_game_out() {
    let mut room = game_in(Phase::Playing);
    room.let_in("second window", "Cy", "Ana");
    assert_eq!((room.dismissed(), room.you("Cy").displaced), (Vec::new(), true));
    assert_eq!(seats_shown_to(&room, "Cy"), (1, 0));
    assert_eq!(room.ask("Cy", Request::Say("hello".into())), Err(RoomRefusal::PlaceTaken));
    room.finish(room.game().game, Vec::new());
    assert_eq!(room.dismissed(), [(token("Cy").unwrap(), RoomRefusal::PlaceTaken)]);
}

#[test]
fn one_who_was_let_in_ends_neither_the_place_nor_its_seat_by_a_link_or_by_leaving() {
    let mut room = game_in(Phase::Playing);
    room.hang_up("Bo");
    room.let_in("second window", "Bo", "Ana");
    let key = link_of(&mut room, "second window");
    open_link(&mut room, &key, "third window").unwrap();
    assert_eq!(seats_shown_to(&room, "third window"), (0, 0));
    room.ask("third window", Request::Leave(true)).unwrap();
    room.enter(RoomHello { name: String::new(), ..hello("Bo") }).unwrap();
    assert_eq!((room.you("Bo").name.as_str(), seats_shown_to(&room, "Bo")), ("Bo", (1, 1)));
}

#[test]
fn a_wish_to_come_back_lapses_when_the_member_enters() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.enter(come_back_as("bo", "Cy")).unwrap();
    assert_eq!((room.you("Cy").returning, room.you("Cy").member), (true, 0));
    let wish = room.state.shown().returns[0].id;
    assert_eq!(room.ask("Cy", Request::Approve(wish)), Err(RoomRefusal::NotMember));
    room.enter(hello("Bo")).unwrap();
    assert_eq!(room.ask("Ana", Request::Approve(wish)), Err(RoomRefusal::NoSuchMember));
    assert_eq!(room.dismissed(), [(token("Cy").unwrap(), RoomRefusal::ReturnDeclined)]);
}

#[test]
fn an_own_link_moves_the_place_and_its_kept_seat_once_and_kills_the_old_token() {
    let mut room = game_in(Phase::Playing);
    room.ask("Ana", Request::Lock(true)).unwrap();
    let key = link_of(&mut room, "Bo");
    let (_, secret) = key.split_once('-').unwrap();
    let under_another_name = format!("{}-{secret}", room.member("Cy").id);
    assert_eq!(open_link(&mut room, &under_another_name, "laptop"), Err(RoomRefusal::LinkUsed));
    open_link(&mut room, &key, "laptop").unwrap();
    assert_eq!(room.last_notice(), (Notice::Moved, "Bo".into(), String::new()));
    assert_eq!(room.dismissed(), [(token("Bo").unwrap(), RoomRefusal::PlaceTaken)]);

    assert_eq!(open_link(&mut room, &key, "tablet"), Err(RoomRefusal::LinkUsed));
    assert_eq!(open_link(&mut room, &key, "laptop"), Ok(()), "its answer may have been lost");
    room.enter(RoomHello { name: String::new(), ..hello("Bo") }).unwrap();
    assert_eq!((seats_shown_to(&room, "laptop"), seats_shown_to(&room, "Bo")), ((1, 1), (0, 0)));
}

#[test]
fn an_owner_who_has_lost_their_token_needs_a_link_and_the_operator_has_one() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    let own = link_of(&mut room, "Ana");
    room.hang_up("Ana");
    room.wait(120);
    assert_eq!(room.enter(come_back_as("Ana", "second window")), Err(RoomRefusal::OwnerNeedsLink));
    let key = room.state.owner_link(rand::random(), std::time::Duration::from_secs(120)).unwrap();
    open_link(&mut room, &key, "new phone").unwrap();
    assert!(room.you("new phone").owner && !room.you("Bo").owner);
    assert_eq!(open_link(&mut room, &own, "finder"), Err(RoomRefusal::LinkUsed));
}

#[test]
fn the_room_is_lent_after_two_minutes_and_everybody_is_told_each_step() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.hang_up("Ana");
    room.wait(60);
    assert_eq!(room.last_notice(), (Notice::WillBeLent, "Bo".into(), "Ana".into()));
    room.wait(59);
    assert_eq!(room.ask("Bo", Request::AddBot("easy".into())), Err(RoomRefusal::NotOwner));
    room.wait(1);
    assert_eq!(room.last_notice(), (Notice::Lent, "Bo".into(), "Ana".into()));
    assert!(room.you("Bo").stand_in && room.state.shown().lent_by == "Ana");
    room.enter(hello("Ana")).unwrap();
    assert_eq!(room.last_notice(), (Notice::TakenBack, "Ana".into(), String::new()));
    assert_eq!(room.state.shown().owner, "Ana");
}

#[test]
fn a_stand_in_keeps_the_evening_going_and_does_nothing_else() {
    let mut room = TestRoom::with(&["Ana", "Bo", "Cy"]);
    room.hang_up("Ana");
    room.wait(120);
    let [ana, cy] = ["Ana", "Cy"].map(|name| room.member(name).id);
    use Request as R;
    for lasting in [R::Remove(cy), R::Mute(ana), R::Unmute(cy), R::Lock(true), R::HandOver(cy)] {
        assert_eq!(room.ask("Bo", lasting), Err(RoomRefusal::RoomOnlyLent));
    }
    room.let_in("new phone", "Cy", "Bo");
    for passing in [R::AddBot("easy".into()), R::Start(true), R::Pause(true), R::Abandon(true)] {
        room.ask("Bo", passing).unwrap();
    }
}

#[test]
fn a_room_is_neither_lent_nor_left_to_one_who_came_after_its_owner_went() {
    for has_left in [false, true] {
        let mut room = TestRoom::with(&["Ana", "Bo"]);
        room.hang_up("Bo");
        if has_left {
            room.ask("Ana", Request::Leave(true)).unwrap();
        }
        room.hang_up("Ana");
        room.enter(hello("Visitor")).unwrap();
        room.restart(room.state.saved().clone());
        room.enter(hello("Visitor")).unwrap();
        room.wait(3600);
        assert!(!room.you("Visitor").owner);
        room.enter(hello("Bo")).unwrap();
        assert!(room.you("Bo").owner);
    }
}

#[test]
fn a_room_that_is_handed_over_stays_with_the_token_that_got_it() {
    let mut room = TestRoom::with(&["Ana"]);
    room.enter(RoomHello { name: "Bo".into(), ..hello("squatter") }).unwrap();
    room.hang_up("squatter");
    room.let_in("Bo", "Bo", "Ana");
    room.ask("Ana", Request::HandOver(room.member("Bo").id)).unwrap();
    room.enter(RoomHello { name: String::new(), ..hello("squatter") }).unwrap();
    assert!(room.you("Bo").owner);
}

#[test]
fn a_key_that_was_used_never_comes_again_and_tells_of_no_other() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    let secret_of = |room: &mut TestRoom| {
        room.state.own_link(token("Bo"), [1; 16]).unwrap().split_once('-').unwrap().1.to_owned()
    };
    let (id, first) = (room.member("Bo").id, secret_of(&mut room));
    assert_eq!(secret_of(&mut room), first);
    open_link(&mut room, &format!("{id}-{first}"), "laptop").unwrap();
    room.dismissed();
    room.let_in("Bo", "Bo", "Ana");
    assert_ne!(secret_of(&mut room), first);

    room.ask("Bo", Request::Leave(true)).unwrap();
    room.dismissed();
    room.enter(RoomHello { name: "Bo again".into(), ..hello("Bo") }).unwrap();
    assert_ne!(secret_of(&mut room), first);
}

#[test]
fn no_number_of_approvals_kills_the_first_token_or_moves_its_fleet_to_the_server() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.hang_up("Bo");
    for window in (0..40).map(|number| format!("window {number}")) {
        room.let_in(&window, "Bo", "Ana");
        room.ask(&window, Request::KeepSeat(true)).unwrap();
        room.dismissed();
    }
    room.enter(RoomHello { name: String::new(), ..hello("Bo") }).unwrap();
    assert_eq!((room.you("Bo").name.as_str(), room.member("Bo").kept), ("Bo", false));
}

#[test]
fn a_token_that_was_let_in_only_stands_in_for_an_owner_who_has_left() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.hang_up("Bo");
    room.let_in("second window", "Bo", "Ana");
    room.ask("Ana", Request::Leave(true)).unwrap();
    assert!(room.you("second window").stand_in);
    room.enter(hello("Bo")).unwrap();
    assert!(room.you("Bo").owner && !room.you("Bo").stand_in);
}

#[test]
fn a_newcomer_does_not_become_an_old_hand_by_taking_a_place_back() {
    let mut room = TestRoom::with(&["Ana", "Bo", "Cy"]);
    room.hang_up("Ana");
    room.hang_up("Bo");
    room.wait(120);
    room.let_in("visitor", "Bo", "Cy");
    room.let_in("second visitor", "Bo", "Cy");
    room.enter(hello("visitor")).unwrap();
    assert_eq!(room.state.shown().owner, "Cy");
}

#[test]
fn an_owner_who_leaves_by_mistake_has_the_room_again_while_it_has_no_heir() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.hang_up("Bo");
    room.ask("Ana", Request::Leave(true)).unwrap();
    room.dismissed();
    room.enter(hello("Ana")).unwrap();
    assert!(room.you("Ana").owner);
}

#[test]
fn only_a_room_that_was_saved_with_the_short_grace_as_its_default_gets_the_longer_one() {
    for (revision, seconds) in [(None, 120), (Some(1), 45)] {
        let mut room = TestRoom::with(&["Ana"]);
        let mut saved = serde_json::to_value(room.state.saved()).unwrap();
        saved["next_game"]["grace_seconds"] = 45.into();
        assert_eq!(saved.as_object_mut().unwrap().remove("revision"), Some(2.into()));
        revision.inspect(|&revision| saved["revision"] = revision.into());
        room.restart(serde_json::from_value(saved).unwrap());
        assert_eq!(room.state.shown().options.unwrap().grace_seconds, Some(seconds));
    }
}
