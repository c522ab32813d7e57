//! Before the start: placing the fleet, and waiting for the others.

use broadside_proto::printable;
use broadside_rules::battleship::{Cell, Placement};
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
    state::{App, Battle, Dock, Game},
    words::counted,
};

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App) {
    let battle = match &app.view().game {
        Game::Battleship(battle) => Some(battle),
        Game::Curuk(_) => None,
    };
    let dock = battle.filter(|battle| battle.is_placing()).map(|battle| &battle.dock);
    let shows_qr =
        dock.is_none() && app.view().free_seats() > 0 && invitation::qr_beside(canvas, &mut area, app);
    let panel = match battle {
        _ if shows_qr => area,
        None => centred(area, 60, 16),
        Some(battle) => {
            let plan = layout::one_grid(area, battle.grid);
            grid(canvas, plan.grid, battle, dock);
            plan.panel
        }
    };
    side(canvas, panel, app, dock);
}

fn grid(canvas: &mut Canvas, area: Rect, battle: &Battle, dock: Option<&Dock>) {
    let in_hand = dock.and_then(Dock::in_hand);
    let ships = dock.map_or(&battle.fleet, |dock| &dock.ships);
    // Whichever end of the ship is nearer an edge, since that is the way it scrolls.
    let in_view = in_hand.and_then(|ship| {
        if ship.cell.row() < battle.grid.side() / 2 { Some(ship.cell) } else { ship.cells().last() }
    });
    let caption = Line::styled("Your fleet", theme::STRONG);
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

fn side(canvas: &mut Canvas, mut area: Rect, app: &App, dock: Option<&Dock>) {
    let view = app.view();
    let mut keys = Vec::new();
    if dock.is_some() {
        keys.extend([(KeyCode::Enter, "confirm"), (KeyCode::Char('r'), "random")]);
        keys.extend([(KeyCode::Char(' '), "turn"), (KeyCode::Tab, "next ship")]);
    }
    if view.free_seats() > 0 {
        keys.push((KeyCode::Char('i'), "invite"));
        keys.extend(app.adds_bots.then_some((KeyCode::Char('b'), "add a bot")));
    }
    keys.extend([panel::HELP, panel::MENU]);
    panel::keys(canvas, &mut area, &keys);

    let mut header = take_top(&mut area, 1);
    canvas.put_right(&mut header, format!("Game {}", printable(&view.joined.game)));
    let title = if matches!(view.game, Game::Curuk(_)) { "Curuk" } else { "Broadside" };
    canvas.put(header, Span::styled(title, theme::ACCENT));
    let prompt = match (dock, view.free_seats()) {
        (Some(_), _) => "Place your fleet with the arrows or the mouse. Ships may overlap.".to_owned(),
        (None, 0) => "Waiting for everybody to be ready.".to_owned(),
        (None, free) => format!("Waiting for {}.", counted(free, "more player", "more players")),
    };
    let hindrance = || panel::hindrance(view, canvas.now).map(|text| (text, theme::WARNING));
    let (text, style) = panel::message(app).or_else(hindrance).unwrap_or((prompt, theme::STRONG));
    canvas.text(&mut take_top(&mut area, 3), &text, style);

    if let Some(dock) = dock {
        ships(canvas, &mut area, dock);
    }
    panel::rule(canvas, &mut area);
    let taken = format!("{} of {} seats taken", view.table.seats.len(), view.players());
    canvas.line(&mut area, Span::styled(taken, theme::FAINT));
    let rows = area.height;
    seats::draw(canvas, &mut area, view, None, rows);
    if let Some(invitation) = app.invitation.as_ref().filter(|_| view.free_seats() > 0) {
        let link = printable(&invitation.link);
        if area.height > 1 + (link.len() as u16).div_ceil(area.width.max(1)) {
            take_top(&mut area, 1);
            canvas.line(&mut area, Span::styled("Guests open:", theme::FAINT));
            canvas.text(&mut area, &link, theme::STRONG);
        }
    }
}

fn ships(canvas: &mut Canvas, area: &mut Rect, dock: &Dock) {
    for ((index, placement), digit) in dock.ships.iter().enumerate().zip('1'..) {
        let ship = placement.ship;
        let (mark, style) = if index == dock.chosen { ('>', theme::ACCENT) } else { (' ', theme::PLAIN) };
        let hull = theme::letter(ship).to_string().repeat(ship.length() as usize);
        let text = format!("{mark}{digit} {ship:<10} {hull:<5} {}", placement.cell);
        let row = canvas.line(area, Span::styled(text, style));
        canvas.spot(row, Spot::Key(KeyCode::Char(digit)));
    }
}
