//! Who is in the room, and who owns it.

use broadside_proto::v1::{self, MemberKind, RoomHello, room_event::Event, room_request::Request};
use broadside_rooms::RoomRefusal;

use crate::stage::{Stage, hello, token};

fn named(name: &str, by: &str) -> RoomHello {
    RoomHello { name: name.to_owned(), ..hello(by) }
}

#[test]
fn two_tabs_are_one_member_who_is_online_until_both_close() {
    let mut stage = Stage::with(&["Ana", "Bo"]);
    stage.enter(named("Somebody else", "Bo")).unwrap();
    assert_eq!(stage.room.shown().members.len(), 2);
    stage.hang_up("Bo");
    assert!(stage.member("Bo").online);
    stage.hang_up("Bo");
    assert!(!stage.member("Bo").online);
}

#[test]
fn a_name_gives_nobody_a_place() {
    let mut stage = Stage::with(&["Bo Li"]);
    let taken = RoomRefusal::MemberNameTaken { name: "Bo Li".into() };
    assert_eq!(stage.enter(named("bo  li", "Cy")), Err(taken.clone()));
    assert_eq!(stage.enter(RoomHello { come_back: true, ..named("bo li", "Cy") }), Err(taken));
    stage.hang_up("Bo Li");
    assert_eq!(
        stage.enter(named("bo li", "Cy")),
        Err(RoomRefusal::MemberNameOffline { name: "Bo Li".into() })
    );
    assert_eq!(stage.ask("Cy", Request::Say("hello".into())), Err(RoomRefusal::NotMember));
}

#[test]
fn the_owner_lets_a_member_come_back_and_the_old_token_dies() {
    let mut stage = Stage::with(&["Ana", "Bo"]);
    let id = stage.member("Bo").id;
    stage.hang_up("Bo");
    stage.ask("Ana", Request::Lock(true)).unwrap();
    stage.enter(RoomHello { come_back: true, ..named("bo", "new phone") }).unwrap();
    assert_eq!((stage.you("new phone").returning, stage.you("new phone").member), (true, 0));

    let wish = stage.room.shown().returns[0].id;
    assert_eq!(stage.ask("new phone", Request::Approve(wish)), Err(RoomRefusal::NotMember));
    stage.ask("Ana", Request::Approve(wish)).unwrap();
    assert_eq!(stage.you("new phone").member, id);
    assert_eq!(stage.ask("Bo", Request::Ready(true)), Err(RoomRefusal::NotMember));
}

#[test]
fn a_wish_to_come_back_lapses_when_the_member_does() {
    let mut stage = Stage::with(&["Ana", "Bo"]);
    stage.hang_up("Bo");
    stage.enter(RoomHello { come_back: true, ..named("Bo", "Cy") }).unwrap();
    let wish = stage.room.shown().returns[0].id;
    stage.enter(hello("Bo")).unwrap();
    assert_eq!(stage.ask("Ana", Request::Approve(wish)), Err(RoomRefusal::NoSuchMember));
    assert_eq!(stage.room.take_dismissed(), [(token("Cy").unwrap(), RoomRefusal::ReturnDeclined)]);
}

#[test]
fn a_locked_room_takes_its_members_and_its_watchers_but_nobody_who_was_removed() {
    let mut stage = Stage::with(&["Ana", "Bo", "Cy"]);
    stage.ask("Ana", Request::Remove(stage.member("Cy").id)).unwrap();
    assert_eq!(stage.enter(hello("Cy")), Err(RoomRefusal::RemovedFromRoom));
    stage.ask("Ana", Request::Lock(true)).unwrap();
    assert_eq!(stage.enter(hello("Di")), Err(RoomRefusal::RoomLocked));
    assert_eq!((stage.enter(hello("Bo")), stage.enter(RoomHello::default())), (Ok(()), Ok(())));
}

#[test]
fn the_room_passes_to_the_online_person_who_has_been_there_longest() {
    let mut stage = Stage::with(&["Ana", "Offline"]);
    stage.ask("Ana", Request::AddBot("easy".into())).unwrap();
    stage.enter(RoomHello { kind: MemberKind::Screen.into(), ..hello("TV") }).unwrap();
    stage.enter(RoomHello { kind: MemberKind::Program.into(), ..hello("Script") }).unwrap();
    ["Bo", "Cy"].into_iter().for_each(|name| stage.enter(hello(name)).unwrap());
    stage.hang_up("Offline");
    assert_eq!(stage.ask("Ana", Request::HandOver(stage.member("TV").id)), Err(RoomRefusal::CannotOwn));
    stage.ask("Ana", Request::Leave(true)).unwrap();
    assert_eq!(stage.room.shown().owner, "Bo");
}

#[test]
fn the_room_is_lent_after_two_minutes_until_its_owner_is_back() {
    let mut stage = Stage::with(&["Ana", "Bo"]);
    stage.hang_up("Ana");
    stage.wait(119);
    assert_eq!(stage.ask("Bo", Request::Lock(true)), Err(RoomRefusal::NotOwner));
    stage.wait(1);
    assert!(stage.you("Bo").owner);
    stage.enter(hello("Cy")).unwrap();
    for for_good in [Request::Remove(stage.member("Ana").id), Request::HandOver(stage.member("Cy").id)] {
        assert_eq!(stage.ask("Bo", for_good), Err(RoomRefusal::RoomOnlyLent));
    }
    stage.enter(hello("Ana")).unwrap();
    assert_eq!(stage.room.shown().owner, "Ana");
}

#[test]
fn chat_is_one_line_of_text_within_its_limit() {
    let mut stage = Stage::with(&["Ana", "Bo"]);
    stage.ask("Bo", Request::Say("é".repeat(200))).unwrap();
    assert_eq!(stage.ask("Bo", Request::Say("é".repeat(201))), Err(RoomRefusal::ChatTooLong { most: 200 }));
    stage.ask("Bo", Request::Say(" a\r\nb\u{1b}[2J ".into())).unwrap();
    stage.ask("Ana", Request::Mute(stage.member("Bo").id)).unwrap();
    assert_eq!(stage.ask("Bo", Request::Say("more".into())), Err(RoomRefusal::Muted));
    assert_eq!(stage.ask("Bo", Request::React(1)), Err(RoomRefusal::Muted));
    let last = stage.room.chat().last().unwrap();
    assert!(matches!(&last.event, Some(Event::Said(said)) if said.text == r"a b\u{1b}[2J"), "{last:?}");
}

#[test]
fn a_room_expires_a_day_after_its_last_member_was_online() {
    let mut stage = Stage::with(&["Ana"]);
    stage.ask("Ana", Request::AddBot("easy".into())).unwrap();
    stage.enter(RoomHello::default()).unwrap();
    stage.wait(100_000);
    stage.hang_up("Ana");
    stage.wait(86_399);
    assert!(!stage.room.has_expired());
    stage.wait(1);
    assert!(stage.room.has_expired());
}

#[test]
fn members_bots_watchers_and_tabs_are_refused_past_their_limits() {
    let mut stage = Stage::with(&["Ana"]);
    let refusal = (0..10).find_map(|_| stage.ask("Ana", Request::AddBot("hard".into())).err());
    assert_eq!(refusal, Some(RoomRefusal::TooManyBots { most: 9 }));
    let refusal = (0..41).find_map(|number| stage.enter(hello(&format!("P{number}"))).err());
    assert_eq!(
        (refusal, stage.room.shown().members.len()),
        (Some(RoomRefusal::TooManyMembers { most: 50 }), 50)
    );
    assert_eq!((0..60).filter(|_| stage.enter(RoomHello::default()).is_ok()).count(), 50);
    assert_eq!((0..10).filter(|_| stage.enter(hello("Ana")).is_ok()).count(), 7);
}

#[test]
fn a_refusal_has_a_code_and_the_values_of_its_blanks() {
    let refused = v1::Refused::from(RoomRefusal::TooManyMembers { most: 50 });
    assert_eq!((refused.code.as_str(), refused.values["most"].as_str()), ("tooManyMembers", "50"));
}
