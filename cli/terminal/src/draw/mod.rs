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
mod seats;
mod theme;

use std::time::Instant;

use canvas::Canvas;
pub(crate) use canvas::Drawn;
use ratatui::Frame;
pub(crate) use theme::remove_colour;

use crate::state::{GameView, Overlay, ScreenState};

pub(crate) fn draw(frame: &mut Frame, app: &ScreenState, drawn: &mut Drawn, now: Instant) {
    let area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), drawn, now);
    let canvas = &mut canvas;
    let view = app.view();
    match (&app.overlay, &view.game) {
        (Some(Overlay::Help), _) => help::draw(canvas, area, view),
        (Some(Overlay::Invitation), _) => invitation::draw(canvas, area, app),
        _ if !view.started => lobby::draw(canvas, area, app),
        (_, GameView::Curuk(game)) => curuk::draw(canvas, area, app, game),
        (_, GameView::Battleship(battle)) => match &battle.review {
            Some(review) => review::draw(canvas, area, app, battle.grid, review),
            None => battleship::draw(canvas, area, app, battle),
        },
    }
    if let Some(Overlay::Menu(menu)) = &app.overlay {
        menu::draw(canvas, area, menu);
    }
    canvas.simplify_emoji();
}
