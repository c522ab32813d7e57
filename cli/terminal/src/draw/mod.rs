//! Draws the state. It changes nothing, and notes where it put whatever can be clicked.

mod battleship;
mod board;
mod canvas;
mod curuk;
mod hands;
mod help;
mod invitation;
mod layout;
mod lobby;
mod menu;
mod panel;
mod review;
mod room;
mod seats;
mod sunk;
mod theme;

use std::time::Instant;

use canvas::Canvas;
pub(crate) use canvas::Drawn;
use ratatui::Frame;
pub(crate) use theme::remove_colour;

use crate::state::{GameScreen, Overlay, RoomScreen, ScreenState};

pub(crate) fn draw(frame: &mut Frame, app: &ScreenState, drawn: &mut Drawn, now: Instant) {
    let area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), drawn, now);
    let canvas = &mut canvas;
    let view = app.view();
    match (&app.overlay, &view.game) {
        (Some(Overlay::Help), _) => help::draw(canvas, area, view),
        (Some(Overlay::Invitation), _) => {
            invitation::draw(canvas, area, app.invitation.as_ref(), &view.known.joined.game)
        }
        _ if !view.known.started => lobby::draw(canvas, area, app),
        (_, GameScreen::Curuk(game)) => curuk::draw(canvas, area, app, game),
        (_, GameScreen::Battleship(battle)) => match &battle.review {
            Some(review) => review::draw(canvas, area, app, battle.grid, review),
            None => battleship::draw(canvas, area, app, battle),
        },
    }
    match &app.overlay {
        Some(Overlay::Menu(menu)) => menu::draw(canvas, area, menu),
        Some(Overlay::Sunk(_)) => sunk::draw(canvas, area, view),
        _ => {}
    }
    canvas.simplify_emoji();
}

pub(crate) fn draw_room(frame: &mut Frame, screen: &RoomScreen, drawn: &mut Drawn, now: Instant) {
    let area = frame.area();
    let canvas = &mut Canvas::new(frame.buffer_mut(), drawn, now);
    match &screen.overlay {
        Some(Overlay::Help) => help::draw_for_room(canvas, area, &screen.you),
        Some(Overlay::OwnLink(link)) => invitation::draw_own_link(canvas, area, link),
        Some(Overlay::Invitation) => {
            invitation::draw(canvas, area, Some(&screen.invitation), &screen.room.code)
        }
        _ => room::draw(canvas, area, screen),
    }
    if let Some(Overlay::Menu(menu)) = &screen.overlay {
        menu::draw(canvas, area, menu);
    }
    canvas.simplify_emoji();
}
