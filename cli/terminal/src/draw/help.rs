//! The keys, the symbols and the rules in brief, for the screen that the player is on.

use broadside_proto::v1::Outcome;
use broadside_rules::battleship::Ship;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    theme,
};
use crate::{
    state::{GameView, SeatView},
    words::curuk::has_clock,
};

type Keys = &'static [(&'static str, &'static str)];

const BATTLESHIP: &str = "Everybody picks a cell, and all shots land at once on every other fleet. Each ship \
    hit gives 10 points, and those who sink it share 30. Stay afloat, and score the most.";
const CURUK: &str = "Tap a hand of theirs to add your fingers to it; a hand that reaches five is a fist. \
    Tap your other hand to revive it, which costs a life, or to merge the two. You win when both of their \
    hands are fists.";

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
    ("1, 2 or ↑", "how many fingers a four gives to a fist"),
    ("Enter, Space", "make the move that is shown"),
    ("Backspace", "take a press back; so does pressing it again"),
    ("h", "hint, against the computer or on one screen"),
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
    ("Esc", "menu: resign, and for whoever steers, pause or drop"),
    ("Ctrl-C", "quit without resigning; the game can be resumed"),
];

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &SeatView) {
    let mut area = centred(area, 76, 24);
    canvas.put(take_bottom(&mut area, 1), Span::styled("Any key goes back.", theme::FAINT));
    let (rules, keys) = match &view.game {
        GameView::Curuk(_) if view.over.is_some() => (CURUK, REVIEWING.to_vec()),
        GameView::Curuk(_) => (CURUK, [MOVING, IN_PLAY].concat()),
        GameView::Battleship(_) if view.over.is_some() => (BATTLESHIP, [REVIEWING, FLEETS].concat()),
        GameView::Battleship(battle) if battle.is_placing() => (BATTLESHIP, [PLACING, IN_PLAY].concat()),
        GameView::Battleship(_) => (BATTLESHIP, [AIMING, IN_PLAY].concat()),
    };
    canvas.text(&mut area, rules, theme::PLAIN);
    if matches!(&view.game, GameView::Curuk(game) if has_clock(game.settings)) {
        let clocks = "Who runs out of time loses. Against the computer or on one screen, the clocks stand while you read this.";
        canvas.text(&mut area, clocks, theme::PLAIN);
    }
    take_top(&mut area, 1);
    for (key, what) in keys {
        canvas.line(&mut area, vec![Span::styled(format!("{key:<14}"), theme::ACCENT), Span::raw(what)]);
    }
    take_top(&mut area, 1);
    if matches!(view.game, GameView::Battleship(_)) {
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
        false => "… aiming, ✓ fired, - passed, z away, ! offline, x out; then the ships hit.",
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
