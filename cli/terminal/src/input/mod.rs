//! Keys and the mouse. They change the state, and may ask for one action.

mod battleship;
mod curuk;
mod review;

use broadside_rules::battleship::Cell;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::state::{Action, App, Effect, Game, Menu, Overlay};

/// What a place on the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    /// A button that does what a key does.
    Key(KeyCode),
    Cell(Cell),
    /// A row of the menu or of the standings.
    Row(usize),
    /// A round or move of a finished game.
    Step(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gesture {
    Key(KeyCode),
    Click(Spot),
    RightClick(Spot),
    Drag(Spot),
    /// By this many notches, downwards.
    Wheel(i8),
}

/// How a screen took a gesture.
enum Response {
    Act(Action),
    Refuse(String),
    Done,
    /// It means nothing there, so it may mean what it does everywhere.
    Ignored,
}

/// `spots` is what the last frame drew, with later spots on top.
pub(crate) fn handle(app: &mut App, event: &Event, spots: &[(Rect, Spot)]) -> Option<Action> {
    let gesture = match *event {
        Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => return None,
        // AltGr, which some keyboards need for `#`, comes as Control and Alt together.
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c') => return Some(Action::Quit),
            KeyCode::Char('j') => Gesture::Key(KeyCode::Enter),
            KeyCode::Char('h') => Gesture::Key(KeyCode::Backspace),
            _ => return None,
        },
        Event::Key(KeyEvent { code: KeyCode::Char(letter), .. }) => {
            Gesture::Key(KeyCode::Char(letter.to_ascii_lowercase()))
        }
        Event::Key(key) => Gesture::Key(key.code),
        Event::Mouse(mouse) => pointed(mouse, spots)?,
        _ => return None,
    };
    app.message = None;
    match app.overlay.take() {
        Some(Overlay::Menu(menu)) => in_menu(app, menu, gesture),
        Some(Overlay::Help | Overlay::Invitation) => None,
        None => in_game(app, gesture),
    }
}

fn pointed(mouse: MouseEvent, spots: &[(Rect, Spot)]) -> Option<Gesture> {
    let position = Position::new(mouse.column, mouse.row);
    let spot = spots.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, spot)| spot);
    match (mouse.kind, spot) {
        (MouseEventKind::Down(MouseButton::Left), Some(Spot::Key(key))) => Some(Gesture::Key(key)),
        (MouseEventKind::Down(MouseButton::Left), Some(spot)) => Some(Gesture::Click(spot)),
        (MouseEventKind::Down(MouseButton::Right), Some(spot)) => Some(Gesture::RightClick(spot)),
        (MouseEventKind::Drag(MouseButton::Left), Some(spot)) => Some(Gesture::Drag(spot)),
        (MouseEventKind::ScrollUp, _) => Some(Gesture::Wheel(-1)),
        (MouseEventKind::ScrollDown, _) => Some(Gesture::Wheel(1)),
        _ => None,
    }
}

fn in_game(app: &mut App, gesture: Gesture) -> Option<Action> {
    let view = app.view_mut();
    let against_bots = view.opponents().all(|seat| seat.bot);
    let response = match &mut view.game {
        _ if view.over.is_some() => review::respond(view, gesture),
        Game::Battleship(battle) if battle.is_placing() => battleship::place(&mut battle.dock, gesture),
        _ if !view.started => Response::Ignored,
        Game::Battleship(battle) => battleship::aim(battle, against_bots, gesture),
        Game::Curuk(duel) => curuk::press(duel, gesture),
    };
    match (response, gesture) {
        (Response::Act(action), _) => return Some(action),
        (Response::Refuse(reason), _) => app.warn(&reason),
        (Response::Ignored, Gesture::Key(key)) => return everywhere(app, key),
        _ => {}
    }
    app.scrolled = 0;
    None
}

fn everywhere(app: &mut App, key: KeyCode) -> Option<Action> {
    let (in_lobby, is_over) = (!app.view().started, app.view().over.is_some());
    match key {
        KeyCode::Char('?') | KeyCode::F(1) => app.overlay = Some(Overlay::Help),
        KeyCode::Char('i') if in_lobby => app.overlay = Some(Overlay::Invitation),
        KeyCode::Char('b') if in_lobby && app.adds_bots => app.overlay = Some(Overlay::Menu(Menu::bots())),
        KeyCode::Char('r') if is_over && !app.is_replay => return Some(Action::Rematch),
        KeyCode::Char('q') if is_over => return Some(Action::Quit),
        KeyCode::Char('q') | KeyCode::Esc => {
            let mut menu = Menu::main(app);
            // A stray `q` must not end a game that others are in: it only offers the last item.
            menu.move_by(if key == KeyCode::Esc { 0 } else { -1 });
            app.overlay = Some(Overlay::Menu(menu));
        }
        KeyCode::PageUp => app.scrolled += 3,
        KeyCode::PageDown => app.scrolled = app.scrolled.saturating_sub(3),
        _ => {}
    }
    None
}

fn in_menu(app: &mut App, mut menu: Menu, gesture: Gesture) -> Option<Action> {
    match gesture {
        Gesture::Key(KeyCode::Esc) => return None,
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => return choose(app, &menu, menu.chosen),
        Gesture::Click(Spot::Row(row)) => return choose(app, &menu, row),
        Gesture::Key(KeyCode::Up | KeyCode::BackTab) => menu.move_by(-1),
        Gesture::Key(KeyCode::Down | KeyCode::Tab) => menu.move_by(1),
        Gesture::Wheel(notches) => menu.move_by(notches.into()),
        _ => {}
    }
    app.overlay = Some(Overlay::Menu(menu));
    None
}

fn choose(app: &mut App, menu: &Menu, row: usize) -> Option<Action> {
    match menu.items.get(row)?.1.clone() {
        Effect::Close => None,
        Effect::Act(action) => Some(action),
        Effect::Press(key) => in_game(app, Gesture::Key(KeyCode::Char(key))),
        Effect::Confirm(question, command) => {
            app.overlay = Some(Overlay::Menu(Menu::confirming(&question, command)));
            None
        }
    }
}
