//! Colours and symbols. No colour carries a meaning that a symbol or a word does not.

use broadside_proto::v1::Outcome;
use broadside_rules::battleship::Ship;
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

use crate::words::story::Tone;

// From the fixed part of the 256-colour palette, so that a grid looks the same in light and dark themes.
const SEA: Color = Color::Indexed(17);
const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);
const RED: Color = Color::Indexed(160);
const ORANGE: Color = Color::Indexed(208);
const GREY: Color = Color::Indexed(248);
const YELLOW: Color = Color::Indexed(226);
const HEAT: [u8; 9] = [17, 18, 19, 55, 56, 92, 128, 164, 200];
const FLEETS: [u8; 10] = [117, 156, 222, 218, 183, 87, 215, 250, 149, 111];

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub(super) const CHOSEN: Style = Style::new().reversed().bold();
pub(super) const GOOD: Style = Style::new().fg(Color::Green).bold();
pub(super) const BAD: Style = Style::new().fg(Color::Red).bold();
pub(super) const WARNING: Style = Style::new().fg(Color::Yellow).bold();
pub(super) const GHOST: Style = Style::new().fg(Color::Magenta).italic();
pub(super) const SKIN: Style = Style::new().fg(Color::Indexed(179));
pub(super) const BRACKET: Style = Style::new().fg(YELLOW).bold().not_dim();
pub(super) const QR: Style = Style::new().fg(WHITE).bg(BLACK);

/// How one cell of a grid looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) symbol: char,
    pub(super) style: Style,
}

const fn look(symbol: char, ink: Color, ground: Color) -> Look {
    Look { symbol, style: Style::new().fg(ink).bg(ground) }
}

const fn bold(symbol: char, ink: Color, ground: Color) -> Look {
    Look { symbol, style: Style::new().fg(ink).bg(ground).bold() }
}

pub(super) const WATER: Look = look('·', Color::Indexed(25), SEA);
pub(super) const HIT: Look = bold('X', WHITE, RED);
pub(super) const HIT_AND_SUNK: Look = look('x', WHITE, Color::Indexed(88));
pub(super) const TOO_LATE: Look = bold('!', BLACK, ORANGE);
pub(super) const MISS: Look = bold('o', WHITE, SEA);
/// A fleet in fog has yet to answer.
pub(super) const FOG: Look = bold('≈', WHITE, Color::Indexed(60));
pub(super) const FIRED: Look = bold('?', BLACK, GREY);
pub(super) const PICKED: Look = bold('@', BLACK, YELLOW);
pub(super) const SPLASH: Look = look('~', Color::Indexed(74), SEA);
pub(super) const FRESH_SPLASH: Look = bold('*', Color::Indexed(51), SEA);
pub(super) const WRECK: Look = look('#', GREY, Color::Indexed(52));
pub(super) const CONTACT: Look = bold('●', BLACK, Color::Indexed(84));
/// The player's sonar found nothing there.
pub(super) const CLEAR: Look = look(' ', WHITE, SEA);
pub(super) const OVERLAP: Look = bold('+', BLACK, Color::Indexed(109));

pub(super) fn shot(outcome: Outcome) -> Look {
    match outcome {
        Outcome::Hit => HIT,
        Outcome::TooLate => TOO_LATE,
        Outcome::Miss | Outcome::Unspecified => MISS,
    }
}

/// The carrier has the C, so the cruiser takes its R.
pub(super) fn letter(ship: Ship) -> char {
    ['C', 'B', 'R', 'S', 'D'][ship.index()]
}

pub(super) fn hull(ship: Ship) -> Look {
    look(letter(ship), BLACK, Color::Indexed(152))
}

pub(super) fn hull_in_hand(ship: Ship) -> Look {
    Look { symbol: letter(ship), style: Style::new().fg(YELLOW).bg(BLACK).reversed().bold() }
}

/// A cell under the weapon in hand. What is known of it shows through.
pub(super) fn covered(cell: Look) -> Look {
    let symbol = if cell.symbol == WATER.symbol { PICKED.symbol } else { cell.symbol };
    Look { symbol, style: Style::new().fg(YELLOW).bg(BLACK).reversed().bold() }
}

/// A seat's own digit and colour; the tenth is 0.
pub(super) fn fleet(seat: u32) -> Look {
    let digit = char::from_digit(seat % 10, 10).unwrap_or_default();
    look(digit, BLACK, Color::Indexed(FLEETS[(seat as usize + 9) % 10]))
}

/// Where a seat has fired: its digit in the last round, and before that a ripple of its colour.
pub(super) fn splash_of(seat: u32, is_fresh: bool) -> Look {
    let Look { symbol, style } = fleet(seat);
    let ink = style.bg.unwrap_or(WHITE);
    if is_fresh { bold(symbol, ink, SEA) } else { look(SPLASH.symbol, ink, SEA) }
}

/// A fleet in the background of another.
pub(super) fn distant_fleet(seat: u32) -> Look {
    Look { style: Style::new().fg(GREY).bg(Color::Indexed(237)).dim(), ..fleet(seat) }
}

/// A revealed ship where it is damaged.
pub(super) fn struck(hull: Look) -> Look {
    Look { symbol: 'x', style: hull.style.fg(Color::Indexed(124)).bold() }
}

/// 1 to 9 for a share of the hottest cell's heat; nothing for a cold cell.
pub(super) fn heat(share: f32) -> Option<Look> {
    let level = (share * 9.0).round() as usize;
    let ground = *HEAT.get(level.checked_sub(1)?)?;
    let ink = if level > 3 { WHITE } else { GREY };
    Some(look(char::from_digit(level as u32, 10)?, ink, Color::Indexed(ground)))
}

pub(super) fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Shot(Outcome::Hit) => BAD,
        Tone::Shot(Outcome::TooLate) => Style::new().fg(ORANGE),
        Tone::Plain | Tone::Fog | Tone::Pictured | Tone::Shot(_) => PLAIN,
        Tone::Good => GOOD,
        Tone::Chat => Style::new().fg(Color::Cyan),
        Tone::Harm => Style::new().fg(Color::Magenta),
        Tone::Warning => WARNING,
        Tone::Wave => ACCENT.reversed(),
    }
}

/// For `NO_COLOR`. Left to crossterm, each change of colour would also end bold and reverse video.
pub(crate) fn remove_colour(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    }
}
