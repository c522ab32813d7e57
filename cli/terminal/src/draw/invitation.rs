//! How others get into the game: a line, a link and its QR code.

use broadside_proto::printable;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{Canvas, centred, take_left, take_top},
    theme,
};
use crate::{invitation::ShownInvitation, state::ScreenState, words::room::OWN_LINK_WARNING};

const PANEL: u16 = 36;

/// The line and the link each begin a row and have the whole width, so that they copy cleanly.
pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, invitation: Option<&ShownInvitation>, game: &str) {
    let mut heading = take_top(&mut area, 1);
    canvas.put_right(&mut heading, Span::styled("Any key goes back.", theme::FAINT));
    let Some(invitation) = invitation else {
        let game = printable(game);
        let text = format!("Others join at the same coordinator, with: broadside node --game {game}");
        return canvas.text(&mut area, &text, theme::STRONG);
    };
    canvas.put(heading, Span::styled("Players with broadside run:", theme::FAINT));
    canvas.unbroken(&mut area, printable(&invitation.line));
    canvas.line(&mut area, Span::styled("Guests open:", theme::FAINT));
    canvas.unbroken(&mut area, printable(&invitation.link));
    qr_if_it_fits(canvas, &mut area, invitation);
    for line in invitation.advice() {
        canvas.text(&mut area, &line, if invitation.loopback_only { theme::WARNING } else { theme::PLAIN });
    }
}

pub(super) fn draw_own_link(canvas: &mut Canvas, mut area: Rect, link: &ShownInvitation) {
    let mut heading = take_top(&mut area, 1);
    canvas.put_right(&mut heading, Span::styled("Any key goes back.", theme::FAINT));
    canvas.put(heading, Span::styled("Your own link, for a browser or broadside join:", theme::FAINT));
    canvas.unbroken(&mut area, printable(&link.link));
    qr_if_it_fits(canvas, &mut area, link);
    canvas.text(&mut area, OWN_LINK_WARNING, theme::WARNING);
}

fn qr_if_it_fits(canvas: &mut Canvas, area: &mut Rect, invitation: &ShownInvitation) {
    let code = invitation.qr_lines();
    let (width, height) = size(&code);
    if width <= area.width && height <= area.height {
        qr(canvas, take_left(area, width + 2), &code);
    } else {
        canvas.text(area, "A larger window shows the link's QR code.", theme::FAINT);
    }
    take_top(area, 1);
}

/// Draws the code if there is room for it and a panel, and leaves the area as that panel.
pub(super) fn qr_beside(canvas: &mut Canvas, area: &mut Rect, app: &ScreenState) -> bool {
    let Some(invitation) = app.invitation.as_ref().filter(|invitation| !invitation.qr.is_empty()) else {
        return false;
    };
    let code = invitation.qr_lines();
    let (width, height) = size(&code);
    let fits = width + PANEL <= area.width && height <= area.height;
    if fits {
        *area = centred(*area, width + 52, height.max(24));
        qr(canvas, centred(take_left(area, width + 2), width, height), &code);
        take_left(area, 1);
    }
    fits
}

/// Takes the code's columns off the area, if that leaves room for a panel.
pub(super) fn qr_at_left(canvas: &mut Canvas, area: &mut Rect, invitation: &ShownInvitation) {
    let code = invitation.qr_lines();
    let (width, height) = size(&code);
    if !invitation.qr.is_empty() && width + PANEL <= area.width && height <= area.height {
        qr(canvas, take_left(area, width + 2), &code);
    }
}

fn size(lines: &[String]) -> (u16, u16) {
    (lines.first().map_or(0, |line| line.chars().count()) as u16, lines.len() as u16)
}

fn qr(canvas: &mut Canvas, mut area: Rect, lines: &[String]) {
    for line in lines {
        canvas.line(&mut area, Span::styled(line, theme::QR));
    }
}
