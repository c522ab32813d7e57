//! Who is in the room, and who owns it.

use broadside_proto::v1::{self, MemberKind, RoomHello, room_event::Event, room_request::Request};
use broadside_rooms::RoomRefusal;

use crate::test_room::{TestRoom, hello};

fn named(name: &str, by: &str) -> RoomHello {
    RoomHello { name: name.to_owned(), ..hello(by) }
}

#[test]
fn two_tabs_are_one_member_who_is_online_until_both_close() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.enter(named("Somebody else", "Bo")).unwrap();
    assert_eq!(room.state.shown().members.len(), 2);
    room.hang_up("Bo");
    assert!(room.member("Bo").online);
    room.hang_up("Bo");
    assert!(!room.member("Bo").online);
}

#[test]
fn ten_members_have_ten_flags_and_a_newcomer_gets_the_one_that_is_free() {
    let names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"];
    let mut room = TestRoom::with(&names);
    let mut flags = names.map(|name| room.member(name).id % 10);
    let of_di = flags[3];
    flags.sort_unstable();
    assert_eq!(flags, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    room.ask("Ana", Request::Remove(room.member("Di").id)).unwrap();
    room.enter(hello("Kim")).unwrap();
    assert_eq!(room.member("Kim").id % 10, of_di);
}

#[test]
fn a_name_gives_nobody_a_place() {
    let mut room = TestRoom::with(&["Bo Li"]);
    let taken = RoomRefusal::MemberNameTaken { name: "Bo Li".into() };
    assert_eq!(room.enter(named("bo  li", "Cy")), Err(taken));
    room.hang_up("Bo Li");
    assert_eq!(
        room.enter(named("bo li", "Cy")),
        Err(RoomRefusal::MemberNameOffline { name: "Bo Li".into() })
    );
    assert_eq!(room.ask("Cy", Request::Say("hello".into())), Err(RoomRefusal::NotMember));
}

#[test]
fn a_locked_room_takes_its_members_and_its_watchers_but_nobody_who_was_removed() {
    let mut room = TestRoom::with(&["Ana", "Bo", "Cy"]);
    room.ask("Ana", Request::Remove(room.member("Cy").id)).unwrap();
    assert_eq!(room.enter(hello("Cy")), Err(RoomRefusal::RemovedFromRoom));
    room.ask("Ana", Request::Lock(true)).unwrap();
    assert_eq!(room.enter(hello("Di")), Err(RoomRefusal::RoomLocked));
    assert_eq!((room.enter(hello("Bo")), room.enter(RoomHello::default())), (Ok(()), Ok(())));
}

#[test]
fn the_room_passes_to_the_online_person_who_has_been_there_longest() {
    let mut room = TestRoom::with(&["Ana", "Offline"]);
    room.ask("Ana", Request::AddBot("easy".into())).unwrap();
    room.enter(RoomHello { kind: MemberKind::Screen.into(), ..hello("TV") }).unwrap();
    room.enter(RoomHello { kind: MemberKind::Program.into(), ..hello("Script") }).unwrap();
    ["Bo", "Cy"].into_iter().for_each(|name| room.enter(hello(name)).unwrap());
    room.hang_up("Offline");
    assert_eq!(room.ask("Ana", Request::HandOver(room.member("TV").id)), Err(RoomRefusal::CannotOwn));
    room.ask("Ana", Request::Leave(true)).unwrap();
    assert_eq!(room.state.shown().owner, "Bo");
}

#[test]
fn a_request_that_comes_again_takes_effect_once_even_after_a_restart() {
    let mut room = TestRoom::with(&["Ana"]);
    let say = |id| v1::RoomRequest { id, ..Request::Say("hi".into()).into() };
    room.send("Ana", say(7)).unwrap();
    room.restart(room.state.saved().clone());
    room.enter(hello("Ana")).unwrap();
    for id in [7, 8, 0, 0] {
        room.send("Ana", say(id)).unwrap();
    }
    assert_eq!(room.state.chat().filter(|line| matches!(line.event, Some(Event::Said(_)))).count(), 4);
}

#[test]
fn everybody_is_told_of_a_new_name() {
    let mut room = TestRoom::with(&["Ana"]);
    room.ask("Ana", Request::Rename("Anna".into())).unwrap();
    assert_eq!(room.last_notice(), (v1::RoomNoticeKind::Renamed, "Anna".into(), "Ana".into()));
}

#[test]
fn chat_is_one_line_of_text_within_its_limit() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    room.ask("Bo", Request::Say("é".repeat(200))).unwrap();
    assert_eq!(room.ask("Bo", Request::Say("é".repeat(201))), Err(RoomRefusal::ChatTooLong { most: 200 }));
    room.ask("Bo", Request::Say(" a\r\nb\u{1b}[2J ".into())).unwrap();
    room.ask("Ana", Request::Mute(room.member("Bo").id)).unwrap();
    assert_eq!(room.ask("Bo", Request::Say("more".into())), Err(RoomRefusal::Muted));
    assert_eq!(room.ask("Bo", Request::React(1)), Err(RoomRefusal::Muted));
    let last = room.state.chat().last().unwrap();
    assert!(matches!(&last.event, Some(Event::Said(said)) if said.text == r"a b\u{1b}[2J"), "{last:?}");
}

#[test]
fn leaving_and_entering_again_lifts_no_mute() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    let speaks_after_leaving = |room: &mut TestRoom| {
        room.ask("Bo", Request::Leave(true)).unwrap();
        room.hang_up("Bo");
        room.enter(RoomHello { name: "Cy".into(), ..hello("Bo") }).unwrap();
        room.ask("Bo", Request::Say("hi".into()))
    };
    room.ask("Ana", Request::Mute(room.member("Bo").id)).unwrap();
    assert_eq!(speaks_after_leaving(&mut room), Err(RoomRefusal::Muted));
    room.ask("Ana", Request::Unmute(room.member("Cy").id)).unwrap();
    assert_eq!(speaks_after_leaving(&mut room), Ok(()));
}

#[test]
fn a_member_talks_no_faster_by_coming_again_or_in_another_tab() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    let heard = |room: &mut TestRoom, name| {
        let talk = [Request::Say("hi".into()), Request::React(1)].into_iter().cycle().take(20);
        talk.filter(|request| room.ask(name, request.clone()).is_ok()).count()
    };
    assert_eq!(heard(&mut room, "Bo"), 8);
    room.hang_up("Bo");
    room.enter(hello("Bo")).unwrap();
    assert_eq!(room.ask("Bo", Request::Say("hi".into())), Err(RoomRefusal::TooFast));
    assert_eq!(heard(&mut room, "Ana"), 8);
    for (seconds, lines) in [(3, 3), (3600, 8)] {
        room.wait(seconds);
        assert_eq!(heard(&mut room, "Bo"), lines);
    }
}

#[test]
fn a_room_without_a_game_expires_a_day_after_its_last_member_was_online() {
    let mut room = TestRoom::with(&["Ana"]);
    room.ask("Ana", Request::AddBot("easy".into())).unwrap();
    room.enter(RoomHello::default()).unwrap();
    room.wait(100_000);
    room.hang_up("Ana");
    room.wait(86_399);
    assert!(!room.state.has_expired());
    room.wait(1);
    assert!(room.state.has_expired());
}

#[test]
fn members_bots_watchers_and_tabs_are_refused_past_their_limits() {
    let mut room = TestRoom::with(&["Ana"]);
    let refusal = (0..10).find_map(|_| room.ask("Ana", Request::AddBot("hard".into())).err());
    assert_eq!(refusal, Some(RoomRefusal::TooManyBots { most: 9 }));
    let refusal = (0..191).find_map(|number| room.enter(hello(&format!("P{number}"))).err());
    assert_eq!(
        (refusal, room.state.shown().members.len()),
        (Some(RoomRefusal::TooManyMembers { most: 200 }), 200)
    );
    assert_eq!((0..260).filter(|_| room.enter(RoomHello::default()).is_ok()).count(), 250);
    assert_eq!((0..10).filter(|_| room.enter(hello("Ana")).is_ok()).count(), 7);
}

#[test]
fn a_refusal_has_a_code_and_the_values_of_its_blanks() {
    let refused = v1::Refused::from(RoomRefusal::TooManyMembers { most: 50 });
    assert_eq!((refused.code.as_str(), refused.values["most"].as_str()), ("tooManyMembers", "50"));
}
