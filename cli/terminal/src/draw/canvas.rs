//! Lines of text in rectangles. Whatever does not fit is left out, at any size.

use std::time::Instant;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::Line,
    widgets::{Clear, Widget},
};
use unicode_width::UnicodeWidthChar;

use crate::{input::Spot, words::width::wrapped};

/// What one frame leaves for the mouse and for the next frame.
#[derive(Debug, Default)]
pub(crate) struct Drawn {
    pub(crate) spots: Vec<(Rect, Spot)>,
    /// The first column and row on show of a grid that does not fit.
    pub(super) corner: (u32, u32),
    /// How many notes of the story are above those on show when it is not scrolled.
    pub(crate) earlier_notes: usize,
    /// Text that fills whole rows, for the terminal to wrap by itself: only then is it copied as one line.
    pub(crate) unbroken: Vec<(Rect, String)>,
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) drawn: &'a mut Drawn,
    pub(super) now: Instant,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, drawn: &'a mut Drawn, now: Instant) -> Self {
        drawn.spots.clear();
        drawn.unbroken.clear();
        Self { buffer, drawn, now }
    }

    pub(super) fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area, self.buffer);
    }

    /// Blanks the area and a column on either side, where a wide character could reach into it.
    pub(super) fn clear(&mut self, area: Rect) {
        self.widget(area.outer(Margin::new(1, 0)).intersection(self.buffer.area), Clear);
    }

    /// Some terminals draw an emoji that is made of several as one, and others side by side, which
    /// would push the rest of the row out of place. Its first part alone is as wide in all of them.
    pub(super) fn simplify_emoji(&mut self) {
        for cell in &mut self.buffer.content {
            let mut wide = cell.symbol().chars().filter(|part| part.width() == Some(2));
            if let (Some(first), Some(_)) = (wide.next(), wide.next()) {
                cell.set_char(first);
            }
        }
    }

    pub(super) fn spot(&mut self, area: Rect, spot: Spot) {
        self.drawn.spots.push((area, spot));
    }

    /// Writes in the first row of the area.
    pub(super) fn put<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, &line.into(), area.width);
        }
    }

    /// Writes at the right end of the first row, and takes that much off the area.
    pub(super) fn put_right<'t>(&mut self, area: &mut Rect, line: impl Into<Line<'t>>) {
        let line = line.into();
        self.put(take_right(area, line.width() as u16), line);
        take_right(area, 1);
    }

    /// Writes in a row taken off the top of the area, and returns that row.
    pub(super) fn line<'t>(&mut self, area: &mut Rect, line: impl Into<Line<'t>>) -> Rect {
        let row = take_top(area, 1);
        self.put(row, line);
        row
    }

    /// Fills rows taken off the top of an area that is as wide as the screen.
    pub(super) fn unbroken(&mut self, area: &mut Rect, text: String) {
        let characters: Vec<char> = text.chars().collect();
        let rows = characters.chunks(area.width.max(1).into());
        if !area.is_empty() && rows.len() <= area.height.into() {
            self.drawn.unbroken.push((*area, text));
        }
        for row in rows {
            self.line(area, String::from_iter(row));
        }
    }

    /// Wraps the text into rows taken off the top of the area.
    pub(super) fn text(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrapped(text, area.width.into()) {
            self.line(area, Line::styled(line, style));
        }
    }
}

pub(super) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub(super) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(super) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (taken.right(), area.width - taken.width);
    taken
}

pub(super) fn take_right(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}

/// The middle of the area, at most this large.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
