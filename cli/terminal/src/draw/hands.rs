//! One player of Curuk: the name, the lives, the clock and two hands.

use std::time::Duration;

use broadside_proto::v1::CurukPlayer;
use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    canvas::{Canvas, centred, take_left, take_top},
    theme,
};
use crate::{
    input::Spot,
    words::{clock, counted, width::shortened},
};

/// A name, a picture and a label.
pub(super) const ROWS: u16 = 7;
const HAND_COLUMNS: u16 = 14;
const LITTLE_TIME: Duration = Duration::from_secs(20);

pub(super) struct Hands<'a> {
    pub(super) player: &'a CurukPlayer,
    /// The same player after the move that is being previewed.
    pub(super) after: Option<&'a CurukPlayer>,
    /// None in a game without a clock.
    pub(super) clock: Option<Duration>,
    pub(super) is_to_move: bool,
    /// For the left hand and the right: whether it is pressed, and the key that a click on it means.
    pub(super) pressed: [bool; 2],
    pub(super) keys: [char; 2],
}

impl Hands<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        self.heading(canvas, take_top(&mut area, 1));
        let (now, after) = (self.player, self.after.unwrap_or(self.player));
        let hands = [("left", now.left, after.left), ("right", now.right, after.right)];
        let half = area.width / 2;
        for (index, (side, fingers, next)) in hands.into_iter().enumerate() {
            let mut place = centred(take_left(&mut area, half), HAND_COLUMNS, ROWS);
            canvas.spot(place, Spot::Key(KeyCode::Char(self.keys[index])));
            let style = match fingers {
                _ if self.pressed[index] => theme::ACCENT,
                0 => theme::SKIN.dim(),
                _ => theme::SKIN,
            };
            if place.height >= ROWS - 1 {
                for row in picture(fingers, next, index == 0) {
                    canvas.line(&mut place, Span::styled(row, style));
                }
            }
            let change = if next == fingers { String::new() } else { format!(" → {next}") };
            let style = if self.pressed[index] { theme::CHOSEN } else { Style::new() };
            let label = format!(" {side} {fingers}{change} ");
            let row = take_top(&mut place, 1);
            canvas.put(centred(row, label.chars().count() as u16, 1), Span::styled(label, style));
        }
    }

    fn heading(&self, canvas: &mut Canvas, mut row: Rect) {
        let time =
            if self.clock.is_some_and(|left| left <= LITTLE_TIME) { theme::BAD } else { theme::STRONG };
        let (mark, time, name) = match self.is_to_move {
            true => ("> ", time.reversed(), theme::ACCENT),
            false => ("  ", time, theme::STRONG),
        };
        canvas.put(take_left(&mut row, 2), Span::styled(mark, theme::ACCENT));
        if let Some(left) = self.clock {
            canvas.put_right(&mut row, Span::styled(format!(" {} ", clock(left)), time));
        }
        let lives = match self.after.filter(|after| after.lives != self.player.lives) {
            Some(after) => format!("{} → {}", self.player.lives, counted(after.lives, "life", "lives")),
            None => counted(self.player.lives, "life", "lives"),
        };
        canvas.put_right(&mut row, vec![Span::styled("♥ ", theme::BAD), Span::raw(lives)]);
        canvas.put(row, Span::styled(shortened(&self.player.fleet, row.width.into()), name));
    }
}

/// A hand with its thumb towards the other. Fingers that the previewed move raises or folds are shaded.
fn picture(fingers: u32, next: u32, is_left: bool) -> [String; 5] {
    let row = |up: &str, down: &str| {
        let finger = |index: u32| match (index < fingers, index < next) {
            (true, true) => up,
            (false, false) => down,
            _ => "░░",
        };
        format!("   {}", [0, 1, 2, 3].map(finger).join(" "))
    };
    let rows = [
        row("▄▄", "  "),
        row("██", "  "),
        row("██", "▄▄"),
        "█▄ ███████████".to_owned(),
        " ▀██████████▀ ".to_owned(),
    ];
    rows.map(|row| if is_left { row.chars().rev().collect() } else { row })
}
