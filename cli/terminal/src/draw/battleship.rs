//! Battleship in play: the target grid, the player's own fleet and the panel.

use std::time::{Duration, Instant};

use broadside_proto::v1::{Activity, Outcome, Weapon};
use broadside_rules::battleship::Cell;
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    board::Board,
    canvas::{Canvas, take_left, take_top},
    layout, panel, seats,
    theme::{self, Look},
};
use crate::{
    input::Spot,
    state::{BattleshipScreen, ScreenState, SeatView, key_of},
    words::{clock, listed, ship, spelled, storm},
};

/// The time left stays this near the prompt, however wide the screen is.
const PROMPT_COLUMNS: u16 = 33;
const LITTLE_TIME: Duration = Duration::from_secs(10);

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &ScreenState, battle: &BattleshipScreen) {
    let view = app.view();
    let is_watching = view.known.battle.is_watching;
    let lay_out = if view.known.is_spectator() { layout::one_grid } else { layout::two_grids };
    let mut plan = lay_out(area, battle.grid);
    let shows_own_alone = plan.second_grid.is_none() && battle.shows_own_fleet && !is_watching;
    let caption = match &battle.followed {
        Some(fleet) => format!("Shots of {}", view.narrator.name(fleet)),
        None => if view.known.is_spectator() { "All shots" } else { "Targets" }.to_owned(),
    };
    let board = |caption, marked, is_clickable| Board {
        grid: battle.grid,
        caption: Line::styled(caption, theme::STRONG),
        in_view: Some(battle.aim.cursor),
        marked,
        is_clickable,
    };
    let cursor = [battle.aim.cursor];
    if !shows_own_alone {
        let aimed = battle.weapons.aimed_at(battle.aim.cursor, battle.grid);
        board(caption.as_str(), &cursor, true).draw(canvas, plan.grid, |cell| {
            let look = target_look(view, battle, cell);
            if aimed.is_some_and(|aimed| aimed.offset_of(cell).is_some()) {
                theme::covered(look)
            } else {
                look
            }
        });
    }
    if let Some(area) = plan.second_grid.or(shows_own_alone.then_some(plan.grid)) {
        board("Your fleet", &[], false).draw(canvas, area, |cell| own_look(view, cell));
    }

    let area = &mut plan.panel;
    let mut keys = if is_watching {
        vec![(KeyCode::Tab, "follow a fleet")]
    } else {
        aiming_keys(battle, plan.header.is_some())
    };
    if plan.second_grid.is_none() && !is_watching {
        keys.push((KeyCode::Tab, if shows_own_alone { "targets" } else { "own fleet" }));
    }
    let has_heat = !is_watching && view.known.is_against_bots();
    keys.extend(has_heat.then_some((KeyCode::Char('#'), "heat map")));
    // Esc puts a weapon away before it opens the menu.
    keys.extend(panel::usual_keys(app).filter(|&key| key != panel::MENU || battle.weapons.in_hand.is_none()));
    panel::keys(canvas, area, &keys);
    let wave = storm::progress(&view.known.joined, view.known.table.round.max(1));
    let mut rest = header(canvas, plan.header.unwrap_or_else(|| take_top(area, 1)), view);
    match wave.map(|wave| Span::styled(wave, theme::ACCENT)) {
        Some(wave) if plan.header.is_some() => canvas.put_right(&mut rest, wave),
        Some(wave) => canvas.text(area, &wave.content, wave.style),
        None => {}
    }

    let mut status = take_top(area, if plan.header.is_some() { 2 } else { 4 });
    let mut row = take_top(&mut status, 1);
    prompt(canvas, take_left(&mut row, PROMPT_COLUMNS), view, battle);
    let (text, style) = panel::message(app).unwrap_or_else(|| remark(view, battle, canvas.now));
    canvas.text(&mut status, &text, style);
    if plan.header.is_some() {
        take_left(&mut row, 2);
        weapons(canvas, &mut row, view, battle);
        let mut table = take_left(area, area.width * 4 / 9);
        take_left(area, 2);
        let rows = table.height.saturating_sub(1);
        health(canvas, &mut table, view);
        seats::draw(canvas, &mut table, view, Some(battle), rows);
    } else {
        health(canvas, area, view);
        weapons(canvas, area, view, battle);
        let story_rows = if view.known.is_storm() { 7 } else { 9 };
        seats::draw(canvas, area, view, Some(battle), area.height.saturating_sub(story_rows));
        panel::rule(canvas, area);
    }
    panel::notes(canvas, *area, &view.story, app.scrolled);
}

fn aiming_keys(battle: &BattleshipScreen, is_roomy: bool) -> Vec<panel::KeyHint> {
    let aim = &battle.aim;
    if let Some(weapon) = battle.weapons.in_hand {
        let turn = weapon.turns().then_some((KeyCode::Char(' '), "turn"));
        return [(KeyCode::Enter, "fire"), (KeyCode::Esc, "put away")].into_iter().chain(turn).collect();
    }
    match aim.shots {
        1 => Vec::from_iter(is_roomy.then_some((KeyCode::Enter, "fire"))),
        // Always the same width, so that the button stays under the mouse.
        _ => vec![
            (KeyCode::Enter, if aim.is_ready_to_fire() { "fire" } else { "pick" }),
            (KeyCode::Backspace, "undo"),
        ],
    }
}

/// The latest shots of the others at a cell, or of the one `fleet`.
fn splash(view: &SeatView, cell: Cell, fleet: Option<&String>) -> Option<Look> {
    let shots = view.known.battle.other_shots.get(&cell)?.iter().rev();
    let mut shots = shots.filter(|(_, by)| fleet.is_none_or(|fleet| fleet == by));
    let (round, by) = shots.next()?;
    let is_fresh = *round == view.known.battle.last_round;
    let is_alone = shots.next().is_none_or(|(earlier, _)| earlier != round);
    Some(match view.known.table.seats.iter().find(|seat| seat.fleet == *by) {
        Some(seat) if fleet.is_some() && is_fresh => theme::fleet(seat.seat),
        Some(seat) if is_alone && view.has_several_rivals() => theme::splash_of(seat.seat, is_fresh),
        _ if is_fresh => theme::FRESH_SPLASH,
        _ => theme::SPLASH,
    })
}

fn target_look(view: &SeatView, battle: &BattleshipScreen, cell: Cell) -> Look {
    if let Some(fleet) = &battle.followed {
        return splash(view, cell, Some(fleet)).unwrap_or(theme::WATER);
    }
    let known = &view.known.battle;
    let picked =
        (battle.aim.picks.contains(&cell) && battle.weapons.in_hand.is_none()).then_some(theme::PICKED);
    let fired = || known.fired.contains(&cell).then_some(theme::FIRED);
    let own_shot = || {
        let shot = known.telling_shot(cell)?;
        Some(if known.has_sunk_all(shot) {
            theme::HIT_AND_SUNK
        } else if shot.outcome() != Outcome::Hit && known.is_unanswered(cell) {
            theme::FOG
        } else {
            theme::shot(shot.outcome())
        })
    };
    let contact = || known.contacts.contains(&cell).then_some(theme::CONTACT);
    // A ship that the player has wounded shows through a wreck on the same cell.
    let wreck = || {
        let is_wounded = own_shot().is_some_and(|look| look.symbol == theme::HIT.symbol);
        let mut wrecks = known.wrecks_at(cell);
        let has_wreck =
            wrecks.any(|wreck| view.has_several_rivals() || wreck.fleet != view.known.joined.fleet);
        (has_wreck && !is_wounded).then_some(theme::WRECK)
    };
    let heat = || theme::heat(*battle.heat.as_ref()?.cells.get(battle.grid.index_of(cell))?);
    // The heat map has digits of its own.
    let splash =
        || splash(view, cell, None).map(|look| if battle.heat.is_some() { theme::SPLASH } else { look });
    let splash = || splash().filter(|_| view.has_several_rivals());
    let mark = picked.or_else(fired).or_else(contact).or_else(wreck).or_else(own_shot);
    mark.or_else(heat).or_else(splash).unwrap_or(if is_clear(view, cell) {
        theme::CLEAR
    } else {
        theme::WATER
    })
}

/// The player's sonar has looked there, and every fleet has answered it.
fn is_clear(view: &SeatView, cell: Cell) -> bool {
    let own = &view.known.joined.fleet;
    let answered = view.known.battle.storm_rounds.iter().filter(|round| !storm::lacks_answers(round, own));
    let mut uses = answered.flat_map(|round| &round.weapons);
    uses.any(|used| {
        used.fleet == *own && used.weapon() == Weapon::Sonar && used.cells.contains(&cell.to_string())
    })
}

fn own_look(view: &SeatView, cell: Cell) -> Look {
    let here = view.known.battle.ships.iter().filter(|own| own.placement.offset_of(cell).is_some());
    let (sunk, afloat): (Vec<_>, Vec<_>) = here.partition(|own| own.sunk);
    match afloat[..] {
        [] if sunk.is_empty() => splash(view, cell, None).unwrap_or(theme::WATER),
        [] => theme::WRECK,
        [own, ..] if own.damaged.contains(&cell) => theme::HIT,
        [own] => theme::hull(own.placement.ship),
        _ => theme::OVERLAP,
    }
}

/// Returns what is left of the row.
fn header(canvas: &mut Canvas, mut row: Rect, view: &SeatView) -> Rect {
    let score =
        if view.known.is_spectator() { String::new() } else { format!("Score {}", view.known.battle.score) };
    canvas.put_right(&mut row, Span::styled(score, theme::STRONG));
    let scores = &view.known.battle.public_scores;
    if let Some(rank) = storm::rank(scores, &view.known.joined.fleet) {
        canvas.put_right(&mut row, Span::styled(format!("Rank {rank}/{} ", scores.len()), theme::STRONG));
    }
    let round = Span::styled(format!("Round {}", view.known.table.round.max(1)), theme::STRONG);
    let name = format!("  {}", view.narrator.name(&view.known.joined.fleet));
    let has_room = row.width > 30 && !view.known.is_storm();
    canvas.put(row, vec![round, Span::styled(if has_room { &name } else { "" }, theme::FAINT)]);
    Rect { width: row.width.saturating_sub(1), ..row }
}

fn prompt(canvas: &mut Canvas, mut row: Rect, view: &SeatView, battle: &BattleshipScreen) {
    if let Some(left) = view.known.table.turn_ms_left.map(|left| view.left_of(left, canvas.now)) {
        let style = if left <= LITTLE_TIME && view.known.may_act() { theme::BAD } else { theme::STRONG };
        canvas.put_right(&mut row, Span::styled(clock(left), style));
    }
    let aim = &battle.aim;
    let target = if aim.typed.is_empty() { aim.cursor.to_string() } else { format!("{}_", aim.typed) };
    let with_enter = |what: String| {
        Line::from(vec![Span::styled(what, theme::ACCENT), Span::styled(" with Enter", theme::FAINT)])
    };
    let count = format!("{}/{}", aim.picks.len(), aim.shots);
    let wielded = battle.weapons.aimed_at(aim.cursor, battle.grid).map(|aimed| {
        let place =
            if aim.typed.is_empty() { storm::span(&Vec::from_iter(aimed.cells())) } else { target.clone() };
        format!("{} {place}", aimed.weapon())
    });
    let line = match () {
        _ if aim.means_quit() => Line::styled("Quit? Enter, or Esc", theme::WARNING),
        _ if view.known.is_spectator() => Line::styled("Watching…", theme::STRONG),
        _ if view.known.battle.is_watching => Line::styled("You are out. Watching…", theme::STRONG),
        _ if view.known.table.seats.iter().any(storm::holds_up_the_end) => {
            Line::styled("Play is over.", theme::STRONG)
        }
        _ if let Some(wielded) = wielded.filter(|_| view.known.may_act()) => with_enter(wielded),
        _ if view.known.may_act() && aim.shots == 1 => with_enter(format!("Fire at {target}")),
        _ if view.known.may_act() && aim.is_ready_to_fire() => with_enter(format!("Fire {count}")),
        _ if view.known.may_act() => with_enter(format!("{count}: pick {target}")),
        _ if !view.known.battle.fired.is_empty() => {
            let cells = &view.known.battle.fired;
            let used =
                battle.weapons.launched.map(|weapon| format!("Your {weapon}: {}.", storm::span(cells)));
            Line::styled(used.unwrap_or_else(|| format!("You picked {}.", spelled(cells))), theme::STRONG)
        }
        _ if view.known.own_seat().is_some_and(|seat| seat.activity() == Activity::Passed) => {
            Line::styled("You pass this round.", theme::WARNING)
        }
        _ => Line::styled("Your turn comes next round.", theme::FAINT),
    };
    canvas.put(row, line);
}

/// Whom the table waits for or, while it waits for the player, what is known of the cell aimed at.
fn remark(view: &SeatView, battle: &BattleshipScreen, now: Instant) -> (String, Style) {
    if let Some(hindrance) = panel::hindrance(view, now) {
        return (hindrance, theme::WARNING);
    }
    if let Some(awaited) =
        panel::awaited(view).filter(|_| !view.known.may_act() && !view.known.battle.is_watching)
    {
        return (format!("Waiting for {awaited}."), theme::PLAIN);
    }
    let cell = battle.aim.cursor;
    let is_unanswered = view.known.battle.is_unanswered(cell);
    let own_shots = view.known.battle.own_shots.get(&cell).into_iter().flatten();
    let mut facts: Vec<String> = own_shots
        .map(|shot| match shot.outcome() {
            Outcome::Hit => format!("you hit {}", view.narrator.victims(&shot.victims)),
            Outcome::TooLate => "too late, a ship was hit here before".to_owned(),
            _ if is_unanswered => "no hit so far".to_owned(),
            Outcome::Miss | Outcome::Unspecified => "you missed".to_owned(),
        })
        .collect();
    facts.dedup();
    facts.extend(is_unanswered.then(|| "the fog has yet to answer".to_owned()));
    facts.extend(view.known.battle.contacts.contains(&cell).then(|| "a sonar contact".to_owned()));
    facts.extend(
        view.known.battle.wrecks_at(cell).map(|wreck| {
            format!("the wreck of {}'s {}", view.narrator.name(&wreck.fleet), ship(wreck.ship()))
        }),
    );
    if let Some(shots) = view.known.battle.other_shots.get(&cell).filter(|_| view.has_several_rivals()) {
        let fired = view.known.opponents().filter(|seat| shots.iter().any(|(_, fleet)| *fleet == seat.fleet));
        facts.push(format!("{} fired here", listed(fired.map(|seat| view.narrator.name(&seat.fleet)))));
    }
    let burning = battle.weapons.left.iter().find(|&weapon| view.known.battle.is_burning(weapon));
    // It matters more than the cell that the cursor was left on, until the player aims again.
    let is_idle = battle.aim.picks.is_empty() && battle.weapons.in_hand.is_none();
    if let Some(weapon) = burning.filter(|_| is_idle && (facts.is_empty() || !battle.aim.has_moved)) {
        return (storm::burning(weapon), theme::WARNING);
    }
    match facts[..] {
        [] if battle.weapons.in_hand.is_some() => ("Once only, in place of your shots.".into(), theme::FAINT),
        [] if !battle.aim.picks.is_empty() => {
            (format!("Picked: {}.", spelled(&battle.aim.picks)), theme::PLAIN)
        }
        [] if view.known.battle.is_watching => (String::new(), theme::FAINT),
        [] if view.known.battle.last_round == 0 => {
            ("Aim with the arrows or the mouse, or type a cell.".into(), theme::FAINT)
        }
        [] => (String::new(), theme::FAINT),
        _ => (format!("{cell}: {}.", facts.join("; ")), theme::PLAIN),
    }
}

/// The weapons that are left, each with its key, in rows taken off the top of the area.
fn weapons(canvas: &mut Canvas, area: &mut Rect, view: &SeatView, battle: &BattleshipScreen) {
    let mut row = Rect::default();
    for weapon in battle.weapons.left.iter() {
        let is_burning = view.known.battle.is_burning(weapon);
        let style = if is_burning { theme::BAD } else { theme::PLAIN };
        let style = if battle.weapons.in_hand == Some(weapon) { style.patch(theme::CHOSEN) } else { style };
        let name = Span::styled(format!("{weapon}{}", if is_burning { "!" } else { "" }), style);
        let label = Line::from(vec![Span::styled(format!("{} ", key_of(weapon)), theme::ACCENT), name]);
        let width = label.width() as u16;
        if row.width < width {
            row = take_top(area, 1);
        }
        let button = take_left(&mut row, width);
        canvas.put(button, label);
        canvas.spot(button, Spot::Key(KeyCode::Char(key_of(weapon))));
        take_left(&mut row, 2);
    }
}

/// The player's own ships in one row, cell by cell.
fn health(canvas: &mut Canvas, area: &mut Rect, view: &SeatView) {
    if view.known.is_spectator() {
        return;
    }
    if view.known.own_seat().is_some_and(|seat| seat.ghost) {
        canvas.line(area, Span::styled("† You are a ghost: fire on!", theme::GHOST));
        return;
    }
    let mut spans = vec![Span::styled(if area.width >= 27 { "Yours " } else { "" }, theme::FAINT)];
    for own in &view.known.battle.ships {
        spans.extend(own.placement.cells().map(|cell| {
            let look = match own.placement.ship {
                _ if own.sunk => theme::WRECK,
                _ if own.damaged.contains(&cell) => theme::HIT,
                ship => theme::hull(ship),
            };
            Span::styled(look.symbol.to_string(), look.style)
        }));
        spans.push(Span::raw(" "));
    }
    canvas.line(area, spans);
}
