//! The keys, the symbols and the rules in brief, for the screen that the player is on.

use broadside_proto::v1::{Outcome, You};
use broadside_rules::battleship::Ship;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    theme,
};
use crate::{
    state::{GameScreen, SeatView},
    words::{battleship_rules, room},
};

type Keys = &'static [(&'static str, &'static str)];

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
const PICKING: Keys = &[
    ("arrows, B7", "aim, or type the cell"),
    ("Space, click", "pick the cell, or take it back; Backspace: the last one"),
    ("Enter", "pick the cell; with none left to pick, fire"),
    ("Tab, #, PgUp", "your own fleet; heat map, against bots; earlier rounds"),
];
const IN_STORM: Keys = &[
    ("arrows, B7", "aim, or type the cell; or click"),
    ("Enter", "fire; with several shots, first pick each: Space, or a click"),
    ("*  -  .", "take the strike, broadside or sonar; ! if its ship is burning"),
    ("Tab, #, PgUp", "your own fleet; heat map, against bots; earlier rounds"),
];
const WATCHING: Keys = &[
    ("Tab", "follow one fleet's shots, or all"),
    ("arrows", "see who has fired at a cell"),
    ("PgUp, PgDn", "earlier rounds"),
];
const IN_ROOM: Keys = &[
    ("Enter", "get ready; then, for the owner, start the game"),
    ("Space", "ready, or not"),
    ("Tab, w", "go to your game; watch a table"),
    ("c, PgUp", "write in the chat; earlier lines"),
    ("1 to 6", "applaud, laugh, wow, ouch, fire, hurry"),
    ("i", "show the link and its QR code, to copy"),
    ("o, b, m", "for the owner: the next game, add a bot, the members"),
    ("Esc", "menu: leave, and for the owner lock, pause or abandon"),
    ("Ctrl-C", "quit, and keep your place in the room"),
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
    let keys = match &view.game {
        GameScreen::Curuk(_) if view.known.over.is_some() => REVIEWING.to_vec(),
        GameScreen::Curuk(_) if view.known.is_spectator() => Vec::new(),
        GameScreen::Curuk(_) => [MOVING, IN_PLAY].concat(),
        GameScreen::Battleship(_) if view.known.over.is_some() => [REVIEWING, FLEETS].concat(),
        GameScreen::Battleship(_) if view.known.battle.is_watching => WATCHING.to_vec(),
        GameScreen::Battleship(_) if view.known.is_placing() => [PLACING, IN_PLAY].concat(),
        GameScreen::Battleship(_) if view.known.is_storm() => [IN_STORM, IN_PLAY].concat(),
        GameScreen::Battleship(battle) if battle.aim.shots > 1 => [PICKING, IN_PLAY].concat(),
        GameScreen::Battleship(_) => [AIMING, IN_PLAY].concat(),
    };
    let rules = match &view.game {
        GameScreen::Battleship(_) => battleship_rules(&view.known.joined),
        GameScreen::Curuk(_) => CURUK.to_owned(),
    };
    canvas.text(&mut area, &rules, theme::PLAIN);
    if view.known.has_clocks() {
        let clocks = "Who runs out of time loses. Against the computer or on one screen, the clocks stand while you read this.";
        canvas.text(&mut area, clocks, theme::PLAIN);
    }
    list(canvas, &mut area, &keys);
    if matches!(view.game, GameScreen::Battleship(_)) {
        legend(canvas, area, view);
    }
}

pub(super) fn draw_for_room(canvas: &mut Canvas, area: Rect, you: &You) {
    let mut area = centred(area, 76, 24);
    canvas.put(take_bottom(&mut area, 1), Span::styled("Any key goes back.", theme::FAINT));
    let rules = "A room keeps its link and its tally for the whole evening. Its owner chooses each game, and \
        starts it with those who are ready. The tally counts games, points, top scores, games ended afloat \
        and wins in Curuk.";
    canvas.text(&mut area, rules, theme::PLAIN);
    list(canvas, &mut area, IN_ROOM);
    let commands = format!("After a slash: {}", room::commands(you));
    canvas.text(&mut area, &commands, theme::FAINT);
}

fn list(canvas: &mut Canvas, area: &mut Rect, keys: &[(&str, &str)]) {
    take_top(area, 1);
    for &(key, what) in keys {
        canvas.line(area, vec![Span::styled(format!("{key:<14}"), theme::ACCENT), Span::raw(what)]);
    }
    take_top(area, 1);
}

fn legend(canvas: &mut Canvas, mut area: Rect, view: &SeatView) {
    let is_over = view.known.over.is_some();
    let shots = [
        (theme::shot(Outcome::Hit), "hit"),
        (theme::shot(Outcome::TooLate), "too late: a ship, but hit before"),
        (theme::shot(Outcome::Miss), "miss"),
        (theme::SPLASH, "somebody else fired here"),
    ];
    let in_play = [
        (theme::splash_of(2, true), "seat 2 did just now; * for several"),
        (theme::FIRED, "fired, not landed yet; @ only picked"),
        (theme::HIT_AND_SUNK, "hit, and that ship has sunk"),
    ];
    let revealed =
        [(theme::fleet(1), "a ship of seat 1"), (theme::struck(theme::fleet(1)), "where it is damaged")];
    let ships = Ship::ALL.map(|ship| (theme::hull(ship), ship.name()));
    let sunk: &[_] = match view.known.is_storm() && view.known.started {
        true => &[(theme::WRECK, "a wreck"), (theme::CONTACT, "sonar contact; blank for none")],
        false => &[(theme::WRECK, "a sunk ship of yours")],
    };
    let fog = (view.known.is_storm() && view.known.started && !is_over)
        .then_some((theme::FOG, "a fleet in fog, or no answer yet"));
    let columns = [
        [&shots[..], if is_over { &revealed } else { &in_play }, fog.as_slice()].concat(),
        [&ships[..], &[(theme::OVERLAP, "ships that overlap")], sunk].concat(),
    ];
    let seats = match is_over {
        true => "Verdicts: ✓ honest, ✗ cheated, ? unverified.",
        false => "… aiming, ✓ fired, - passed, z away, ! offline, x out, † ghost; ships hit.",
    };
    let gap = u16::from(usize::from(area.height) > columns[0].len().max(columns[1].len()) + 1);
    canvas.put(take_bottom(&mut area, 1 + gap), seats);
    for entries in columns {
        let mut column = take_left(&mut area, 42);
        for (look, meaning) in entries {
            let symbol = Span::styled(format!(" {} ", look.symbol), look.style);
            canvas.line(&mut column, vec![symbol, Span::raw(format!(" {meaning}"))]);
        }
    }
}
