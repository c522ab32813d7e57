//! The keys of the room's screen, and writing a line of chat.

use broadside_core::COMMAND_BYTES;
use broadside_node::member::parse_room_command;
use broadside_proto::v1::{Reaction, room_request::Request};
use crossterm::event::{Event, KeyCode, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::{gesture::Gesture, menu};
use crate::state::{Menu, MenuEffect, Overlay, RoomScreen, ScreenAction};

const REACTIONS: [Reaction; 6] =
    [Reaction::Applause, Reaction::Laugh, Reaction::Wow, Reaction::Ouch, Reaction::Fire, Reaction::Hurry];

pub(super) fn respond(room: &mut RoomScreen, gesture: Gesture, event: &Event) -> Option<ScreenAction> {
    room.message = None;
    match (room.overlay.take(), gesture) {
        (_, Gesture::Interrupt) => Some(ScreenAction::Quit),
        (Some(Overlay::Menu(open)), _) => match menu::respond(open, gesture) {
            MenuEffect::Close => None,
            MenuEffect::Act(action) => Some(action),
            MenuEffect::Press(key) => press(room, KeyCode::Char(key)),
            MenuEffect::Open(open) => show(room, Overlay::Menu(open)),
        },
        (Some(_), _) => None,
        (None, Gesture::Key(key)) if room.typed.is_some() => {
            write(room, as_typed(event).map_or(key, KeyCode::Char))
        }
        (None, Gesture::Key(key)) => press(room, key),
        (None, Gesture::Wheel(notches)) => {
            press(room, if notches < 0 { KeyCode::PageUp } else { KeyCode::PageDown })
        }
        (None, _) => None,
    }
}

/// Pasted text goes into the line of chat, where it waits for Enter: none of it is taken for keys.
pub(super) fn paste(room: &mut RoomScreen, text: &str) {
    if room.overlay.is_none() {
        room.typed.get_or_insert_default();
        for character in text.trim_end_matches(['\r', '\n']).chars() {
            write(room, KeyCode::Char(if character.is_whitespace() { ' ' } else { character }));
        }
    }
}

/// A gesture has lost the letter's case and script.
fn as_typed(event: &Event) -> Option<char> {
    event.as_key_event().filter(|key| key.modifiers != KeyModifiers::CONTROL)?.code.as_char()
}

fn show(room: &mut RoomScreen, overlay: Overlay) -> Option<ScreenAction> {
    room.overlay = Some(overlay);
    None
}

fn press(room: &mut RoomScreen, key: KeyCode) -> Option<ScreenAction> {
    let (ask, is_owner) = (|request| Some(ScreenAction::Ask(request)), room.you.owner);
    match key {
        KeyCode::Enter if room.is_in_game() && !room.may_start() => return Some(ScreenAction::ShowGame),
        // An owner who has just played is asked first, so that no game starts without them by a slip.
        KeyCode::Enter if !room.is_ready() && !room.is_in_game() => return ask(Request::Ready(true)),
        KeyCode::Enter if room.may_start() => return ask(Request::Start(true)),
        KeyCode::Char(' ' | 'r') if !room.is_in_game() => return ask(Request::Ready(!room.is_ready())),
        KeyCode::Tab if room.own_game.is_some() => return Some(ScreenAction::ShowGame),
        KeyCode::Char('w') if room.may_watch() => {
            return match &room.room.tables[..] {
                [only] => Some(ScreenAction::Watch(only.game.clone())),
                _ => show(room, Overlay::Menu(room.tables_menu())),
            };
        }
        KeyCode::Char(digit @ '1'..='6') => {
            return ask(Request::React(REACTIONS[digit as usize - '1' as usize].into()));
        }
        KeyCode::Char('c') => room.typed = Some(String::new()),
        KeyCode::Char('/') => room.typed = Some("/".to_owned()),
        KeyCode::Char('i') => return show(room, Overlay::Invitation),
        KeyCode::Char('?') | KeyCode::F(1) => return show(room, Overlay::Help),
        KeyCode::Char('o' | 'b' | 'm' | 't') if !is_owner => room.warn("only the room's owner can do that"),
        KeyCode::Char('t') => room.typed = Some("/set title ".to_owned()),
        KeyCode::Char('o') => return show(room, Overlay::Menu(room.options_menu())),
        KeyCode::Char('b') => return show(room, Overlay::Menu(Menu::bots())),
        KeyCode::Char('m') => return show(room, Overlay::Menu(room.members_menu())),
        KeyCode::Char('q') | KeyCode::Esc => {
            let mut menu = room.main_menu();
            menu.move_by(if key == KeyCode::Esc { 0 } else { -1 });
            return show(room, Overlay::Menu(menu));
        }
        KeyCode::PageUp => room.scrolled += 3,
        KeyCode::PageDown => room.scrolled = room.scrolled.saturating_sub(3),
        _ => {}
    }
    None
}

fn write(room: &mut RoomScreen, key: KeyCode) -> Option<ScreenAction> {
    let typed = room.typed.as_mut()?;
    match key {
        KeyCode::Char(character) if typed.len() < COMMAND_BYTES => typed.push(character),
        KeyCode::Backspace => {
            typed.truncate(typed.grapheme_indices(true).next_back().map_or(0, |(at, _)| at))
        }
        KeyCode::Esc => room.typed = None,
        KeyCode::Enter => return send(room),
        _ => {}
    }
    None
}

/// A line that begins with a slash is a command. One that cannot be read stays, to be mended.
fn send(room: &mut RoomScreen) -> Option<ScreenAction> {
    let typed = room.typed.take().filter(|typed| !typed.trim().is_empty())?;
    room.scrolled = 0;
    let Some(command) = typed.strip_prefix('/') else { return Some(ScreenAction::Ask(Request::Say(typed))) };
    match parse_room_command(command, &room.room) {
        Some(Ok(request)) => return Some(ScreenAction::Ask(request)),
        Some(Err(refused)) => room.warn(&refused.reason),
        None => room.warn("there is no such command: the help lists them"),
    }
    room.typed = Some(typed);
    None
}
