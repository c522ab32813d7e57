//! How others get into the game: a line, a link and its QR code.

use broadside_proto::printable;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    theme,
};
use crate::state::App;

/// The light modules round the code.
const QUIET: usize = 2;
const PANEL: u16 = 36;

/// The line and the link each begin a row and have the whole width, so that they copy cleanly.
pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App) {
    canvas.put(take_bottom(&mut area, 1), Span::styled("Any key goes back.", theme::FAINT));
    let Some(invitation) = &app.invitation else {
        let game = printable(&app.view().joined.game);
        let text = format!("Others join at the same coordinator, with: broadside node --game {game}");
        return canvas.text(&mut area, &text, theme::STRONG);
    };
    canvas.line(&mut area, Span::styled("Players with broadside run:", theme::FAINT));
    canvas.unbroken(&mut area, printable(&invitation.line));
    canvas.line(&mut area, Span::styled("Guests open:", theme::FAINT));
    canvas.unbroken(&mut area, printable(&invitation.link));
    let (width, height) = size(&invitation.qr);
    if width <= area.width && height <= area.height {
        qr(canvas, centred(area, width, height), &invitation.qr);
    } else {
        canvas.text(&mut area, "A larger window shows the link's QR code.", theme::FAINT);
    }
}

/// Draws the code if there is room for it and a panel, and leaves the area as that panel.
pub(super) fn qr_beside(canvas: &mut Canvas, area: &mut Rect, app: &App) -> bool {
    let Some(invitation) = app.invitation.as_ref().filter(|invitation| !invitation.qr.is_empty()) else {
        return false;
    };
    let (width, height) = size(&invitation.qr);
    let fits = width + PANEL <= area.width && height <= area.height;
    if fits {
        *area = centred(*area, width + 52, height.max(24));
        qr(canvas, centred(take_left(area, width + 2), width, height), &invitation.qr);
        take_left(area, 1);
    }
    fits
}

fn size(modules: &[Vec<bool>]) -> (u16, u16) {
    let side = (modules.len() + 2 * QUIET) as u16;
    (side, side.div_ceil(2))
}

/// Two modules a character. The light ones are the ink, which is right without colour on a dark screen.
fn qr(canvas: &mut Canvas, mut area: Rect, modules: &[Vec<bool>]) {
    let is_dark = |column: usize, row: usize| {
        let module = || modules.get(row.checked_sub(QUIET)?)?.get(column.checked_sub(QUIET)?);
        module() == Some(&true)
    };
    for row in (0..2 * usize::from(area.height)).step_by(2) {
        let blocks =
            (0..area.width.into()).map(|column| match (is_dark(column, row), is_dark(column, row + 1)) {
                (false, false) => '█',
                (false, true) => '▀',
                (true, false) => '▄',
                (true, true) => ' ',
            });
        canvas.put(take_top(&mut area, 1), Span::styled(blocks.collect::<String>(), theme::QR));
    }
}
