//! The moment in which the player's last ship goes down.

use ratatui::{
    layout::{Margin, Rect},
    text::Span,
    widgets::{Block, BorderType},
};

use super::{
    canvas::{Canvas, centred, take_bottom},
    theme,
};
use crate::{state::SeatView, words::width::wrapped};

const WIDTH: u16 = 50;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &SeatView) {
    let score = view.known.battle.score;
    let text = match view.known.joined.party {
        true => format!(
            "Your last ship has sunk, and you are a ghost. Nobody can hit you now, and you go on firing: add \
             to your {score} points, and you can still be the top scorer."
        ),
        false => format!(
            "Your last ship has sunk. Your {score} points stand, and may yet make you the top scorer. Tab follows \
             one rival at a time."
        ),
    };
    let rows = wrapped(&text, usize::from(WIDTH.min(area.width).saturating_sub(4))).len() as u16;
    let area = centred(area, WIDTH, rows + 4);
    let frame = Block::bordered().border_type(BorderType::Double).border_style(theme::BAD).title(" Sunk! ");
    let mut inside = frame.inner(area).inner(Margin::new(1, 0));
    canvas.clear(area);
    canvas.widget(area, frame);
    canvas.put(take_bottom(&mut inside, 1), Span::styled("Enter goes on.", theme::ACCENT));
    canvas.text(&mut inside, &text, theme::STRONG);
}
