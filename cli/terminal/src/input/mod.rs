//! Keys and the mouse. They change the state, and may ask for one action.

mod battleship;
mod curuk;
mod gesture;
mod layouts;
mod menu;
mod review;
mod room;
mod volley;
mod weapon;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
pub(crate) use gesture::Spot;
use gesture::{Gesture, GestureResult};
use ratatui::layout::Rect;

use crate::state::{
    GameScreen, Menu, MenuEffect, Overlay, RoomScreen, ScreenAction, ScreenState, Surroundings,
};

/// A press that comes again within this time is a double press, or a key that is held down.
const DOUBLE_PRESS: Duration = Duration::from_millis(700);

/// The keyboard and the mouse, with what was last done with them.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    /// The last gesture, if it made something final or closed an overlay, and when it last came.
    confirmed: Option<(Gesture, Instant)>,
}

impl Controls {
    /// `spots` is what the last frame drew, with later spots on top.
    pub(crate) fn handle(
        &mut self,
        app: &mut ScreenState,
        event: &Event,
        spots: &[(Rect, Spot)],
        now: Instant,
    ) -> Option<ScreenAction> {
        let gesture = self.gesture(event, spots, now)?;
        app.message = None;
        let (had_overlay, picks) = (app.overlay.is_some(), app.view().picks().len());
        let action = match app.overlay.take() {
            _ if gesture == Gesture::Interrupt => Some(ScreenAction::Quit),
            Some(Overlay::Menu(menu)) => in_menu(app, menu, gesture, now),
            // Half of a cell that was being typed must not reach the grid.
            Some(sunk @ Overlay::Sunk(_)) if !gesture.confirms() && gesture != Gesture::Key(KeyCode::Esc) => {
                app.overlay = Some(sunk);
                None
            }
            Some(_) => None,
            None => in_game(app, gesture, now),
        };
        // Only a whole volley may be fired by pressing Enter twice.
        let is_whole = matches!(&app.view().game, GameScreen::Battleship(battle) if battle.aim.is_full());
        let has_picked =
            app.view().picks().len() > picks && !(is_whole && gesture == Gesture::Key(KeyCode::Enter));
        self.note(gesture, action.is_some() || has_picked || (had_overlay && app.overlay.is_none()), now);
        action
    }

    /// As `handle`, on the room's screen.
    pub(crate) fn handle_in_room(
        &mut self,
        screen: &mut RoomScreen,
        event: &Event,
        spots: &[(Rect, Spot)],
        now: Instant,
    ) -> Option<ScreenAction> {
        if let Event::Paste(text) = event {
            room::paste(screen, text);
        }
        let gesture = self.gesture(event, spots, now)?;
        let is_covered = |screen: &RoomScreen| screen.overlay.is_some() || screen.typed.is_some();
        let was_covered = is_covered(screen);
        let action = room::respond(screen, gesture, event);
        self.note(gesture, action.is_some() || (was_covered && !is_covered(screen)), now);
        action
    }

    /// `None` for a second press: the screen has moved on, so it would confirm what was never meant.
    fn gesture(&mut self, event: &Event, spots: &[(Rect, Spot)], now: Instant) -> Option<Gesture> {
        let gesture = Gesture::of(event, spots)?;
        if self.confirmed.is_some_and(|(last, at)| last == gesture && now < at + DOUBLE_PRESS) {
            self.confirmed = Some((gesture, now));
            return None;
        }
        Some(gesture)
    }

    fn note(&mut self, gesture: Gesture, has_moved_on: bool, now: Instant) {
        self.confirmed = (has_moved_on && gesture.confirms()).then_some((gesture, now));
    }
}

fn in_game(app: &mut ScreenState, gesture: Gesture, now: Instant) -> Option<ScreenAction> {
    let view = app.view_mut();
    let chance = battleship::ShotChance {
        round: view.round_meant(now),
        is_open: view.known.may_act(),
        has_weapons: view.known.is_storm(),
        against_bots: view.known.is_against_bots(),
    };
    let (is_unready, is_spectator) = (view.known.is_unready(), view.known.is_spectator());
    let response = match &mut view.game {
        _ if view.known.over.is_some() => review::respond(view, gesture),
        GameScreen::Battleship(battle) if view.known.is_placing() => {
            battleship::place(&mut battle.draft, gesture)
        }
        GameScreen::Curuk(_) if is_unready => curuk::get_ready(gesture),
        _ if !view.known.started => GestureResult::Ignored,
        GameScreen::Battleship(_) if view.known.battle.is_watching => battleship::watch(view, gesture),
        GameScreen::Battleship(battle) => battleship::aim(battle, chance, gesture),
        GameScreen::Curuk(_) if is_spectator => GestureResult::Ignored,
        GameScreen::Curuk(game) => curuk::press(game, &view.known, gesture),
    };
    match (response, gesture) {
        (GestureResult::Act(action), _) => return Some(action),
        (GestureResult::Refuse(reason), _) => app.warn(&reason),
        (GestureResult::Ignored, Gesture::Key(key)) => return everywhere(app, key),
        _ => {}
    }
    app.scrolled = 0;
    None
}

fn everywhere(app: &mut ScreenState, key: KeyCode) -> Option<ScreenAction> {
    let (in_lobby, is_over) = (!app.view().known.started, app.view().known.over.is_some());
    match key {
        KeyCode::Char('?') | KeyCode::F(1) => app.overlay = Some(Overlay::Help),
        KeyCode::Char('i') if in_lobby && app.venue != Surroundings::LocalTable => {
            app.overlay = Some(Overlay::Invitation)
        }
        KeyCode::Char('b') if in_lobby && app.is_host && app.view().known.free_seats() > 0 => {
            app.overlay = Some(Overlay::Menu(Menu::bots()))
        }
        KeyCode::Char('r') if is_over && app.venue != Surroundings::Gallery => {
            return Some(ScreenAction::Rematch);
        }
        KeyCode::Char('/') if app.venue == Surroundings::Room => return Some(ScreenAction::ShowRoom),
        KeyCode::Char('q') if is_over && app.venue == Surroundings::Room => {
            return Some(ScreenAction::ShowRoom);
        }
        KeyCode::Char('q') if is_over || app.venue == Surroundings::Gallery => {
            return Some(ScreenAction::Quit);
        }
        KeyCode::Char('q') | KeyCode::Esc => {
            let mut menu = app.main_menu();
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

fn in_menu(app: &mut ScreenState, menu: Menu, gesture: Gesture, now: Instant) -> Option<ScreenAction> {
    match menu::respond(menu, gesture) {
        MenuEffect::Close => None,
        MenuEffect::Act(action) => Some(action),
        MenuEffect::Press(key) => in_game(app, Gesture::Key(KeyCode::Char(key)), now),
        MenuEffect::Open(menu) => {
            app.overlay = Some(Overlay::Menu(menu));
            None
        }
    }
}
