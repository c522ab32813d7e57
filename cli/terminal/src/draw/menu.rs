//! The menu, in a box over the game.

use ratatui::{
    layout::Rect,
    text::Span,
    widgets::{Block, BorderType},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, centred},
    theme,
};
use crate::{input::Spot, state::Menu};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, menu: &Menu) {
    let labels = menu.items.iter().map(|(label, _)| label);
    let width = labels.chain([&menu.title]).map(|label| label.width()).max().unwrap_or_default() + 6;
    let area = centred(area, width as u16, menu.items.len() as u16 + 2);
    let title = Span::styled(format!(" {} ", menu.title), theme::ACCENT);
    let frame = Block::bordered().border_type(BorderType::Rounded).title(title);
    let mut inside = frame.inner(area);
    canvas.clear(area);
    canvas.widget(area, frame);
    canvas.drawn.spots.clear();

    let first = (menu.chosen + 1).saturating_sub(inside.height.into());
    for (index, (label, _)) in menu.items.iter().enumerate().skip(first) {
        let (mark, style) = if index == menu.chosen { ('>', theme::CHOSEN) } else { (' ', theme::PLAIN) };
        let row = canvas.line(&mut inside, Span::styled(format!("{mark} {label} "), style));
        canvas.spot(row, Spot::Row(index));
    }
}
