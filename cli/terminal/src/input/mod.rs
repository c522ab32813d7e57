//! Keys and the mouse. They change the state, and may ask for one action.

mod battleship;
mod curuk;
mod gesture;
mod layouts;
mod review;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
pub(crate) use gesture::Spot;
use gesture::{Gesture, GestureResult};
use ratatui::layout::Rect;

use crate::state::{GameView, Menu, MenuEffect, Overlay, ScreenAction, ScreenState};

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
        let gesture = Gesture::of(event, spots)?;
        // The screen has moved on, so the second press would confirm something that was never meant.
        if self.confirmed.is_some_and(|(last, at)| last == gesture && now < at + DOUBLE_PRESS) {
            self.confirmed = Some((gesture, now));
            return None;
        }
        app.message = None;
        let had_overlay = app.overlay.is_some();
        let action = match app.overlay.take() {
            _ if gesture == Gesture::Interrupt => Some(ScreenAction::Quit),
            Some(Overlay::Menu(menu)) => in_menu(app, menu, gesture, now),
            Some(Overlay::Help | Overlay::Invitation) => None,
            None => in_game(app, gesture, now),
        };
        let has_moved_on = action.is_some() || (had_overlay && app.overlay.is_none());
        self.confirmed = (has_moved_on && gesture.confirms()).then_some((gesture, now));
        action
    }
}

fn in_game(app: &mut ScreenState, gesture: Gesture, now: Instant) -> Option<ScreenAction> {
    let view = app.view_mut();
    let chance = battleship::ShotChance {
        round: view.round_meant(now),
        is_open: view.may_act(),
        against_bots: view.is_against_bots(),
    };
    let is_unready = view.is_unready();
    let response = match &mut view.game {
        _ if view.over.is_some() => review::respond(view, gesture),
        GameView::Battleship(battle) if battle.is_placing() => battleship::place(&mut battle.draft, gesture),
        GameView::Curuk(_) if is_unready => curuk::get_ready(gesture),
        _ if !view.started => GestureResult::Ignored,
        GameView::Battleship(battle) => battleship::aim(battle, chance, gesture),
        GameView::Curuk(game) => curuk::press(game, gesture),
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
    let (in_lobby, is_over) = (!app.view().started, app.view().over.is_some());
    match key {
        KeyCode::Char('?') | KeyCode::F(1) => app.overlay = Some(Overlay::Help),
        KeyCode::Char('i') if in_lobby => app.overlay = Some(Overlay::Invitation),
        KeyCode::Char('b') if in_lobby && app.invitation.is_some() => {
            app.overlay = Some(Overlay::Menu(Menu::bots()))
        }
        KeyCode::Char('r') if is_over && !app.is_replay => return Some(ScreenAction::Rematch),
        KeyCode::Char('q') if is_over => return Some(ScreenAction::Quit),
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

fn in_menu(app: &mut ScreenState, mut menu: Menu, gesture: Gesture, now: Instant) -> Option<ScreenAction> {
    match gesture {
        Gesture::Key(KeyCode::Esc) => return None,
        Gesture::Key(KeyCode::Enter | KeyCode::Char(' ')) => return choose(app, &menu, menu.chosen, now),
        Gesture::Click(Spot::Row(row)) => return choose(app, &menu, row, now),
        Gesture::Key(KeyCode::Up | KeyCode::BackTab) => menu.move_by(-1),
        Gesture::Key(KeyCode::Down | KeyCode::Tab) => menu.move_by(1),
        Gesture::Wheel(notches) => menu.move_by(notches.into()),
        _ => {}
    }
    app.overlay = Some(Overlay::Menu(menu));
    None
}

fn choose(app: &mut ScreenState, menu: &Menu, row: usize, now: Instant) -> Option<ScreenAction> {
    match menu.items.get(row)?.1.clone() {
        MenuEffect::Close => None,
        MenuEffect::Act(action) => Some(action),
        MenuEffect::Press(key) => in_game(app, Gesture::Key(KeyCode::Char(key)), now),
        MenuEffect::Confirm(question, command) => {
            app.overlay = Some(Overlay::Menu(Menu::confirming(&question, command)));
            None
        }
    }
}
