//! The room's screen.

use KeyCode::{Down, Enter};
use broadside_proto::v1::{room_event, room_request::Request};

use super::{battleship::invitation, *};
use crate::{
    state::{Menu, OwnGame, RoomScreen},
    words::{
        room::{remark, remark_line, tally, tally_since},
        story::Tone,
    },
};

struct RoomDesk {
    screen: RoomScreen,
    controls: Controls,
    now: Instant,
}

impl RoomDesk {
    /// As the first of these, who owns the room, has played a game, and is not ready again.
    fn among(names: &[String]) -> Self {
        let member = |(name, id): (&String, u32)| json!({"id": id, "name": name, "kind": "MEMBER_KIND_PERSON", "online": true, "games": 1, "points": 10 * id});
        let members: Vec<_> = names.iter().zip(1..).map(member).collect();
        let room = json!({"code": "K7QM2X", "owner": names[0], "games": 1, "members": members});
        let mut screen = RoomScreen::new(serde_json::from_value(room).unwrap(), invitation());
        screen.you = v1::You { member: 1, owner: true, ..Default::default() };
        Self { screen, controls: Controls::default(), now: Instant::now() }
    }

    /// What the last of these keys asks for.
    fn act(&mut self, keys: impl IntoIterator<Item = KeyCode>) -> Option<ScreenAction> {
        let handle = |key| {
            self.now += Duration::from_secs(1);
            self.controls.handle_in_room(
                &mut self.screen,
                &event::Event::Key(KeyEvent::from(key)),
                &[],
                self.now,
            )
        };
        keys.into_iter().map(handle).collect::<Vec<_>>().pop()?
    }

    /// The same, which must be a request to the room.
    fn press(&mut self, keys: impl IntoIterator<Item = KeyCode>) -> Option<Request> {
        match self.act(keys)? {
            ScreenAction::Ask(request) => Some(request),
            other => panic!("{other:?} is no request"),
        }
    }

    fn write(&mut self, text: &str) -> Option<Request> {
        self.press(text.chars().map(KeyCode::Char).chain([Enter]))
    }

    fn text(&self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let drawn =
            terminal.draw(|frame| draw::draw_room(frame, &self.screen, &mut Drawn::default(), self.now));
        drawn.unwrap().buffer.content.iter().map(|cell| cell.symbol()).collect()
    }
}

#[test]
fn an_owner_gets_ready_before_enter_starts_a_game() {
    let mut desk = RoomDesk::among(&battleship::three());
    assert_eq!(desk.press([Enter]), Some(Request::Ready(true)));
    desk.screen.room.members[0].ready = true;
    assert_eq!(desk.press([Enter]), Some(Request::Start(true)));
    assert_eq!(desk.press([KeyCode::Char('m'), Down, Enter, Down, Enter]), Some(Request::Mute(3)));
    desk.screen.you.owner = false;
    assert_eq!(desk.press([Enter]), None);
}

#[test]
fn the_next_game_has_no_shots_to_choose_in_a_storm() {
    for (rules, has_shots) in [("party", true), ("storm", false)] {
        let mut desk = RoomDesk::among(&battleship::three());
        desk.screen.room.options = serde_json::from_value(json!({"rules": rules})).unwrap();
        desk.press([KeyCode::Char('o')]);
        let menu = desk.text(80, 24).to_lowercase();
        assert_eq!((menu.contains(rules), menu.contains("shots")), (true, has_shots), "{menu}");
    }
}

#[test]
fn curuk_without_a_clock_shows_none() {
    let mut desk = RoomDesk::among(&battleship::three());
    for (seconds, shown) in [(180, "Next: Curuk, 3:00 each."), (86_400, "Next: Curuk, no clock.")] {
        desk.screen.room.next = Some(broadside_node::options::curuk_settings(seconds, false));
        assert!(desk.text(80, 24).contains(shown), "{shown}");
    }
}

#[test]
fn any_table_can_be_watched_except_from_a_seat() {
    let (mut desk, w) = (RoomDesk::among(&battleship::three()), KeyCode::Char('w'));
    let table =
        |game, fleet| serde_json::from_value(json!({"game": game, "seats": [{"fleet": fleet}]})).unwrap();
    assert_eq!(desk.act([w]), None);
    desk.screen.room.tables.push(table("AAAAAA", "Bo"));
    assert_eq!(desk.act([w]), Some(ScreenAction::Watch("AAAAAA".into())));
    desk.screen.room.tables.push(table("BBBBBB", "Cy"));
    desk.screen.own_game = Some(OwnGame::Watched);
    assert_eq!(desk.act([w]), None);
    assert!(desk.text(80, 24).contains("Table 2: Cy"));
    assert_eq!(desk.act([Down, Enter]), Some(ScreenAction::Watch("BBBBBB".into())));
    desk.screen.own_game = Some(OwnGame::GoesOn);
    assert!(desk.act([w]).is_none() && desk.screen.overlay.is_none());
}

#[test]
fn after_a_game_the_tally_has_only_its_players() {
    let before = RoomDesk::among(&long_names()).screen.room;
    let mut room = v1::Room { games: 2, ..before.clone() };
    room.members[..2].iter_mut().for_each(|member| member.games = 2);
    let lines = tally_since(&before, &room);
    assert_eq!(lines[0], "The tally after 2 games, for those who have just played:");
    assert!(lines.len() == 3 && lines[1].ends_with("20 points in 2 games"), "{lines:?}");
    assert_eq!(tally(&room).len(), 11);
}

#[test]
fn a_stand_in_is_offered_only_what_a_stand_in_may_do() {
    let mut desk = RoomDesk::among(&battleship::three());
    let room = &mut desk.screen.room;
    (room.lent_by, desk.screen.you.stand_in) = ("Bo".into(), true);
    room.former.extend(room.members.pop());
    room.returns.push(v1::ReturnRequest { id: 9, name: "Di".into() });
    let text = desk.text(80, 24);
    for shown in ["lent by Bo", "Ana (you, stand-in)", "Bo (owner)", "· gone           0      0     1     30"]
    {
        assert!(text.contains(shown), "{shown}: {text}");
    }
    assert!(tally(&desk.screen.room)[1].starts_with("  Cy (gone): 30 points"));
    let labels = |menu: Menu| Vec::from_iter(menu.items.into_iter().map(|(label, _)| label));
    assert_eq!(labels(desk.screen.members_menu()), ["Let Di come back?", "Back"]);
    assert!(!labels(desk.screen.main_menu()).contains(&"Lock the room".to_owned()));
    desk.press([KeyCode::Char('?')]);
    let help = desk.text(80, 24);
    assert!(help.contains("abandon") && !help.contains("hand-over"), "{help}");
}

#[test]
fn whoever_stands_in_where_nobody_owns_is_not_called_the_owner() {
    let mut desk = RoomDesk::among(&battleship::three());
    (desk.screen.room.ownerless, desk.screen.you.stand_in) = (true, true);
    let text = desk.text(80, 24);
    assert!(text.contains("no owner") && text.contains("Ana (you, stand-in)"), "{text}");
}

#[test]
fn a_notice_about_two_names_tells_them_apart() {
    use v1::RoomNoticeKind::{Lent, Renamed, TakenBack, WillBeLent};
    for (kind, name, other, line) in [
        (WillBeLent, "Bo", "Ana", "Bo will stand in, unless Ana is back in a minute."),
        (Lent, "Bo", "Ana", "Bo stands in until Ana is back."),
        (TakenBack, "Ana", "", "Ana has the room back."),
        (Renamed, "Bob", "Bo", "Bo is now called Bob."),
    ] {
        let notice = v1::RoomNotice { kind: kind.into(), name: name.into(), other: other.into(), number: 1 };
        assert_eq!(remark_line(&room_event::Event::RoomNotice(notice)).unwrap(), line);
    }
}

#[test]
fn the_menu_gives_the_own_link_to_whoever_has_the_place() {
    let mut desk = RoomDesk::among(&battleship::three());
    let keys = [KeyCode::Char('q'), KeyCode::Up, KeyCode::Up, Enter];
    assert_eq!(desk.press(keys), Some(Request::OwnLink(true)));
    (desk.screen.you.owner, desk.screen.you.displaced) = (false, true);
    assert!(desk.text(80, 24).contains("Another device has your place"));
    assert_eq!(desk.press(keys), None);
}

#[test]
fn chat_keeps_its_letters_and_stays_text() {
    let mut desk = RoomDesk::among(&battleship::three());
    assert_eq!(desk.write("cДа, Bo? q1"), Some(Request::Say("Да, Bo? q1".into())));
    assert_eq!(desk.write("/remove bo"), Some(Request::Remove(2)));
    assert_eq!(desk.write("/remove Di"), None);
    assert!(desk.text(80, 24).contains("no member named"));

    let said = v1::Said { name: "Bo".into(), text: "\x1b[2Jgood\ngame".into(), number: 1 };
    desk.screen.add_to_chat(remark(&room_event::Event::Said(said)));
    let text = desk.text(80, 24);
    assert!(text.contains("<Bo>") && !text.contains(['\x1b', '\n']), "{text}");
}

#[test]
fn pasted_lines_wait_in_the_chat_and_press_no_keys() {
    let mut desk = RoomDesk::among(&battleship::three());
    let pasted = event::Event::Paste("ready?\rm 1\n".into());
    assert_eq!(desk.controls.handle_in_room(&mut desk.screen, &pasted, &[], desk.now), None);
    assert_eq!(desk.write("!"), Some(Request::Say("ready? m 1!".into())));
}

#[test]
fn the_tally_of_ten_fits_and_the_room_is_drawn_at_any_size() {
    let mut desk = RoomDesk::among(&long_names());
    let text = desk.text(80, 24);
    assert!(text.find("   100 ").unwrap() < text.find("    10 ").unwrap(), "{text}");
    for key in ['?', 'x', 'i', 'x', 'o'] {
        desk.press([KeyCode::Char(key)]);
        for (width, height) in [(0, 0), (1, 1), (3, 30), (13, 2), (40, 9), (79, 23), (160, 41)] {
            desk.text(width, height);
        }
    }
}

#[test]
fn a_long_chat_makes_way_in_a_story_and_the_game_stays() {
    let mut desk = party::at_a_party(2);
    let line = |number: u32| Tone::Chat.note(format!("<Bo> line {number}"));
    let mut expected = desk.app.view().story.clone();
    for number in 0..1200 {
        let view = desk.app.view_mut();
        view.overhear(line(number));
        expected.extend((number >= 700).then(|| line(number)));
        if number % 100 == 0 {
            let told = Tone::Plain.note(format!("Round {number}."));
            view.story.push(told.clone());
            expected.push(told);
        }
    }
    assert_eq!(desk.app.view().story, expected);
    desk.sees("line 1199");
}
