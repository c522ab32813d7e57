//! The keys, the symbols and the rules in brief, for the screen that the player is on.

use broadside_proto::v1::Outcome;
use broadside_rules::battleship::Ship;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    theme,
};
use crate::state::{Game, View};

type Keys = &'static [(&'static str, &'static str)];

const BATTLESHIP: &str = "Everybody picks a cell, and all shots land at once on every other fleet. Each ship \
    hit gives 10 points, and those who sink it share 30. Stay afloat, and score the most.";
const CURUK: &str = "Tap a hand of theirs to add your fingers to it; a hand that reaches five is a fist. \
    Tap your other hand to revive it, which costs a life, or to merge the two. You win when both of their \
    hands are fists, or their clock runs out.";

const PLACING: Keys = &[
    ("arrows, drag", "move the ship in hand"),
    ("Space, t", "turn it; a right click does too"),
    ("Tab, 1 to 5", "take another ship"),
    ("r", "place all at random"),
    ("Enter", "confirm the fleet"),
    ("i", "show the invitation"),
];
const AIMING: Keys = &[
    ("arrows, B7", "aim, or type the cell"),
    ("Enter, Space", "fire; a pick is final"),
    ("mouse", "a click aims, a second click fires"),
    ("Tab", "your own fleet, where only one grid fits"),
    ("#", "heat map, against bots: 9 is likeliest"),
    ("PgUp, PgDn", "earlier rounds"),
];
const MOVING: Keys = &[
    ("a, d", "my left, my right; or ← →"),
    ("j, l, s", "their left, their right, my other hand; or ← → ↓"),
    ("1, 2", "how many fingers a four gives to a fist"),
    ("Enter, Space", "make the move that is shown"),
    ("Backspace", "take a press back; so does pressing it again"),
    ("h", "hint"),
    ("mouse", "click the hands or the buttons"),
];
const REVIEWING: Keys = &[
    ("← →", "step; [ and ] step by ten"),
    ("Home, End", "the start, the end; or drag the bar"),
    ("Space", "play, or pause"),
];
const FLEETS: Keys = &[
    ("↑ ↓", "one fleet, with its shots and its verdict"),
    ("PgUp, PgDn", "the top or the bottom of a tall grid"),
];
const IN_PLAY: Keys = &[
    ("Esc", "menu: resign, and the creator's pause, skip, drop"),
    ("Ctrl-C", "quit without resigning; the game can be resumed"),
];

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let mut area = centred(area, 76, 24);
    canvas.put(take_bottom(&mut area, 1), Span::styled("Any key goes back.", theme::FAINT));
    let (rules, keys) = match &view.game {
        Game::Curuk(_) if view.over.is_some() => (CURUK, REVIEWING.to_vec()),
        Game::Curuk(_) => (CURUK, [MOVING, IN_PLAY].concat()),
        Game::Battleship(_) if view.over.is_some() => (BATTLESHIP, [REVIEWING, FLEETS].concat()),
        Game::Battleship(battle) if battle.is_placing() => (BATTLESHIP, [PLACING, IN_PLAY].concat()),
        Game::Battleship(_) => (BATTLESHIP, [AIMING, IN_PLAY].concat()),
    };
    canvas.text(&mut area, rules, theme::PLAIN);
    take_top(&mut area, 1);
    for (key, what) in keys {
        canvas.line(&mut area, vec![Span::styled(format!("{key:<14}"), theme::ACCENT), Span::raw(what)]);
    }
    take_top(&mut area, 1);
    if matches!(view.game, Game::Battleship(_)) {
        legend(canvas, area, view.over.is_some());
    }
}

fn legend(canvas: &mut Canvas, mut area: Rect, is_over: bool) {
    let shots = [
        (theme::shot(Outcome::Hit), "hit"),
        (theme::shot(Outcome::TooLate), "too late: a ship, but hit before"),
        (theme::shot(Outcome::Miss), "miss"),
        (theme::SPLASH, "somebody else fired here"),
    ];
    let in_play = [
        (theme::FRESH_SPLASH, "and did so in the last round"),
        (theme::PICKED, "picked, and not landed yet"),
        (theme::HIT_AND_SUNK, "hit, and that ship has sunk"),
    ];
    let revealed =
        [(theme::fleet(1), "a ship of seat 1"), (theme::struck(theme::fleet(1)), "where it is damaged")];
    let ships = Ship::ALL.map(|ship| (theme::hull(ship), ship.name()));
    let columns = [
        [&shots[..], if is_over { &revealed } else { &in_play }].concat(),
        [&ships[..], &[(theme::OVERLAP, "ships that overlap"), (theme::WRECK, "a sunk ship of yours")]]
            .concat(),
    ];
    let seats = match is_over {
        true => "Verdicts: ✓ honest, ✗ cheated, ? unverified.",
        false => "Seats: … aiming, ✓ fired, ! offline, x out; then the ships that you hit.",
    };
    canvas.put(take_bottom(&mut area, 2), seats);
    for entries in columns {
        let mut column = take_left(&mut area, 42);
        for (look, meaning) in entries {
            let symbol = Span::styled(format!(" {} ", look.symbol), look.style);
            canvas.line(&mut column, vec![symbol, Span::raw(format!(" {meaning}"))]);
        }
    }
}
