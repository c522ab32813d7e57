//! Before the start: placing the fleet, and waiting for the others.

use broadside_proto::printable;
use broadside_rules::battleship::{Cell, Placement, Weapon};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    board::Board,
    canvas::{Canvas, centred, take_top},
    invitation, layout, panel, seats,
    theme::{self, Look},
};
use crate::{
    input::Spot,
    state::{BattleshipScreen, FleetDraft, GameScreen, ScreenState, SeatView},
    words::{counted, curuk, rules_in_brief},
};

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &ScreenState) {
    let view = app.view();
    let battle = match &view.game {
        GameScreen::Battleship(battle) => Some(battle),
        GameScreen::Curuk(_) => None,
    };
    let draft = battle.filter(|_| view.known.is_placing()).map(|battle| &battle.draft);
    let shows_qr =
        draft.is_none() && view.known.free_seats() > 0 && invitation::qr_beside(canvas, &mut area, app);
    let panel = match battle {
        _ if shows_qr => area,
        None => centred(area, 60, 18),
        Some(battle) => {
            let plan = layout::one_grid(area, battle.grid);
            grid(canvas, plan.grid, view, battle, draft);
            plan.panel
        }
    };
    side(canvas, panel, app, draft);
}

fn grid(
    canvas: &mut Canvas,
    area: Rect,
    view: &SeatView,
    battle: &BattleshipScreen,
    draft: Option<&FleetDraft>,
) {
    let in_hand = draft.and_then(FleetDraft::in_hand);
    let confirmed: Vec<_> = view.known.battle.ships.iter().map(|ship| ship.placement).collect();
    let ships = draft.map_or(&confirmed, |draft| &draft.ships);
    // Whichever end of the ship is nearer an edge, since that is the way it scrolls.
    let in_view = in_hand.and_then(|ship| {
        if ship.cell.row() < battle.grid.side() / 2 { Some(ship.cell) } else { ship.cells().last() }
    });
    let caption = Line::styled(if view.known.battle.is_watching { "" } else { "Your fleet" }, theme::STRONG);
    let board = Board { grid: battle.grid, caption, in_view, marked: &[], is_clickable: true };
    board.draw(canvas, area, |cell| look(ships, in_hand, cell));
}

fn look(ships: &[Placement], in_hand: Option<Placement>, cell: Cell) -> Look {
    let covers = |ship: &Placement| ship.offset_of(cell).is_some();
    let mut here = ships.iter().filter(|ship| covers(ship));
    match (in_hand.filter(covers), here.next(), here.next()) {
        (Some(held), _, None) => theme::hull_in_hand(held.ship),
        (Some(held), _, Some(_)) => Look { symbol: theme::OVERLAP.symbol, ..theme::hull_in_hand(held.ship) },
        (None, Some(ship), None) => theme::hull(ship.ship),
        (None, Some(_), Some(_)) => theme::OVERLAP,
        (None, None, _) => theme::WATER,
    }
}

fn side(canvas: &mut Canvas, mut area: Rect, app: &ScreenState, draft: Option<&FleetDraft>) {
    let view = app.view();
    let mut keys = Vec::new();
    if draft.is_some() {
        keys.extend([(KeyCode::Enter, "confirm"), (KeyCode::Char('r'), "random")]);
        keys.extend([(KeyCode::Char(' '), "turn"), (KeyCode::Tab, "next ship")]);
    }
    let asks_ready = matches!(view.game, GameScreen::Curuk(_)) && view.known.is_unready();
    keys.extend(asks_ready.then_some((KeyCode::Enter, "ready")));
    if view.known.free_seats() > 0 {
        keys.push((KeyCode::Char('i'), "invite"));
        keys.extend(app.is_host.then_some((KeyCode::Char('b'), "add a bot")));
    }
    keys.extend(panel::usual_keys(app));
    panel::keys(canvas, &mut area, &keys);

    let mut header = take_top(&mut area, 1);
    canvas.put_right(&mut header, format!("Game {}", printable(&view.known.joined.game)));
    let title = if matches!(view.game, GameScreen::Curuk(_)) { "Curuk" } else { "Broadside" };
    canvas.put(header, Span::styled(title, theme::ACCENT));
    let prompt = match (draft, view.known.free_seats()) {
        (Some(_), _) => "Place your fleet with the arrows or the mouse. Ships may overlap.".to_owned(),
        _ if asks_ready => "Press Enter when you are ready to play.".to_owned(),
        (None, 0) => "Waiting for everybody to be ready.".to_owned(),
        (None, free) => format!("Waiting for {}.", counted(free, "more player", "more players")),
    };
    let hindrance = || panel::hindrance(view, canvas.now).map(|text| (text, theme::WARNING));
    let (text, style) = panel::message(app).or_else(hindrance).unwrap_or((prompt, theme::STRONG));
    canvas.text(&mut take_top(&mut area, 3), &text, style);

    if let Some(draft) = draft {
        ships(canvas, &mut area, draft, view.known.is_storm());
    }
    if let GameScreen::Curuk(game) = &view.game {
        for line in curuk::settings(game.settings, app.computer) {
            canvas.text(&mut area, &line, theme::PLAIN);
        }
    }
    if matches!(view.game, GameScreen::Battleship(_)) {
        canvas.text(&mut area, &rules_in_brief(&view.known.joined), theme::FAINT);
    }
    panel::rule(canvas, &mut area);
    let taken = format!("{} of {} seats taken", view.known.table.seats.len(), view.known.players());
    canvas.line(&mut area, Span::styled(taken, theme::FAINT));
    let rows = area.height;
    seats::draw(canvas, &mut area, view, None, rows);
    if let Some(invitation) = app.invitation.as_ref().filter(|_| view.known.free_seats() > 0) {
        canvas.text(&mut area, invitation.warning().unwrap_or_default(), theme::WARNING);
        let link = printable(&invitation.link);
        if area.height > 1 + (link.len() as u16).div_ceil(area.width.max(1)) {
            take_top(&mut area, 1);
            canvas.line(&mut area, Span::styled("Guests open:", theme::FAINT));
            canvas.text(&mut area, &link, theme::STRONG);
        }
    }
}

fn ships(canvas: &mut Canvas, area: &mut Rect, draft: &FleetDraft, has_weapons: bool) {
    for ((index, placement), digit) in draft.ships.iter().enumerate().zip('1'..) {
        let ship = placement.ship;
        let (mark, style) = if index == draft.chosen { ('>', theme::ACCENT) } else { (' ', theme::PLAIN) };
        let hull = theme::letter(ship).to_string().repeat(ship.length() as usize);
        let weapon = Weapon::ALL.into_iter().find(|weapon| has_weapons && weapon.ship() == ship);
        let (cell, weapon) = (placement.cell.to_string(), weapon.map_or("", Weapon::name));
        let text = format!("{mark}{digit} {ship:<10} {hull:<5} {cell:<3} {weapon}");
        let row = canvas.line(area, Span::styled(text, style));
        canvas.spot(row, Spot::Key(KeyCode::Char(digit)));
    }
}
