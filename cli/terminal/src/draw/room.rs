//! The room: its link, its members with their tally, the next game and the chat.

use broadside_proto::{
    printable,
    v1::{MemberKind, RoomMember},
};
use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    invitation,
    panel::{self, KeyHint},
    theme,
};
use crate::{
    state::{OwnGame, RoomScreen},
    words::{
        counted, room,
        width::{shortened, wrapped},
    },
};

/// With this many columns, the QR code leaves room for the tally beside it.
const WIDE: u16 = 100;
const LEAST_CHAT_ROWS: u16 = 4;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, screen: &RoomScreen) {
    let (mut area, room) = (centred(area, 110, 34), &screen.room);
    panel::keys(canvas, &mut area, &keys(screen));
    let mut header = take_top(&mut area, 1);
    let counted = (room.games > 0).then(|| counted(room.games, "game", "games"));
    let lent = (!room.lent_by.is_empty()).then(|| format!("lent by {}", shortened(&room.lent_by, 24)));
    let lent = lent.or_else(|| room.ownerless.then(|| "no owner".to_owned()));
    let facts: Vec<_> =
        counted.into_iter().chain(lent).chain(room.locked.then(|| "locked".to_owned())).collect();
    canvas.put_right(&mut header, Span::styled(facts.join(", "), theme::FAINT));
    canvas.put(header, Span::styled(room::heading(room), theme::ACCENT));
    canvas.text(&mut area, &printable(&screen.invitation.link), theme::STRONG);
    if room.games == 0 || area.width >= WIDE {
        invitation::qr_at_left(canvas, &mut area, &screen.invitation);
    }
    take_top(&mut area, 1);

    let (text, style) = status(screen);
    let rows = wrapped(&text, area.width.into()).len().clamp(2, 3) as u16;
    canvas.text(&mut take_top(&mut area, rows), &text, style);
    canvas.text(&mut area, &room::next_game(room), theme::FAINT);
    if let Some(typed) = &screen.typed {
        line_of_chat(canvas, take_bottom(&mut area, 1), typed);
    }
    panel::rule(canvas, &mut area);
    members(canvas, &mut area, screen);
    panel::rule(canvas, &mut area);
    panel::notes(canvas, area, &screen.chat, screen.scrolled);
}

fn keys(screen: &RoomScreen) -> Vec<KeyHint> {
    if screen.typed.is_some() {
        return vec![(KeyCode::Enter, "send"), (KeyCode::Esc, "cancel")];
    }
    let mut keys = match (screen.is_in_game(), screen.is_ready()) {
        _ if screen.you.displaced => Vec::new(),
        (true, _) => Vec::new(),
        (false, false) => vec![(KeyCode::Enter, "ready")],
        (false, true) => vec![(KeyCode::Char(' '), "not ready")],
    };
    if screen.may_start() && (screen.is_ready() || screen.is_in_game()) {
        keys.insert(0, (KeyCode::Enter, "start"));
    }
    keys.extend(
        screen.own_game.map(|game| (KeyCode::Tab, if game == OwnGame::Over { "last game" } else { "game" })),
    );
    keys.extend(screen.may_watch().then_some((KeyCode::Char('w'), "watch")));
    keys.extend([(KeyCode::Char('c'), "chat"), (KeyCode::Char('i'), "invite")]);
    if screen.you.owner {
        keys.extend(
            [('o', "options"), ('b', "add a bot"), ('m', "members")]
                .map(|(key, what)| (KeyCode::Char(key), what)),
        );
    }
    keys.extend([panel::HELP, panel::MENU]);
    keys
}

fn status(screen: &RoomScreen) -> (String, Style) {
    let wish = screen.room.returns.first().filter(|_| screen.you.owner);
    match (&screen.message, wish) {
        (Some(note), _) => (note.text.clone(), theme::tone(note.tone)),
        _ if screen.is_reconnecting => ("Reconnecting…".to_owned(), theme::WARNING),
        _ if screen.own_game == Some(OwnGame::WaitsForYou) => {
            ("Your game waits for you: Tab goes there.".to_owned(), theme::WARNING)
        }
        (_, Some(wish)) => {
            (format!("{} asks to come back: m answers.", printable(&wish.name)), theme::WARNING)
        }
        _ => (room::state(&screen.room, &screen.you), theme::STRONG),
    }
}

/// The end of what is typed stays in view.
fn line_of_chat(canvas: &mut Canvas, row: Rect, typed: &str) {
    let typed = printable(typed);
    let mut tails = typed.char_indices().map(|(at, _)| &typed[at..]);
    let shown = tails.find(|tail| tail.width() + 3 <= row.width.into()).unwrap_or_default();
    canvas.put(
        row,
        vec![Span::styled("> ", theme::ACCENT), Span::raw(shown), Span::styled("_", theme::ACCENT)],
    );
}

fn members(canvas: &mut Canvas, area: &mut Rect, screen: &RoomScreen) {
    let members = room::ranked(&screen.room);
    let has_tally = screen.room.games > 0;
    if has_tally {
        canvas.line(area, Span::styled(format!("{:11}tonight rating games points", ""), theme::FAINT));
    }
    let rows = usize::from(area.height.saturating_sub(LEAST_CHAT_ROWS).max(2));
    let shown = if members.len() > rows { rows - 1 } else { members.len() };
    for member in &members[..shown] {
        let mut row = take_top(area, 1);
        let (state, style) = state(screen, member);
        canvas.put(take_left(&mut row, 11), Span::styled(state, style));
        if has_tally {
            let RoomMember { place_points, rating, games, points, .. } = member;
            let tally = format!("{place_points:>7.0} {rating:>6} {games:>5} {points:>6}");
            canvas.put(take_left(&mut row, 29), tally);
        }
        // The name comes last, so that no script or width can shift the rest.
        let roles = room::roles(member, &screen.room, &screen.you);
        let name = shortened(&member.name, usize::from(row.width).saturating_sub(roles.width()).max(8));
        canvas.put(row, vec![Span::raw(name), Span::styled(roles, theme::FAINT)]);
    }
    if shown < members.len() {
        canvas.line(area, Span::styled(format!("and {} more", members.len() - shown), theme::FAINT));
    }
}

fn state(screen: &RoomScreen, member: &RoomMember) -> (String, Style) {
    let tables = &screen.room.tables;
    let table = tables.iter().rposition(|table| table.seats.iter().any(|seat| seat.member == member.id));
    let (state, style) = match member {
        _ if screen.room.former.contains(member) => ("· gone", theme::FAINT),
        RoomMember { online: false, .. } => ("! offline", theme::WARNING),
        _ if let Some(table) = table.filter(|_| tables.len() > 1) => {
            return (format!("… table {}", table + 1), theme::ACCENT);
        }
        _ if table.is_some() => ("… playing", theme::ACCENT),
        _ if member.kind() == MemberKind::Screen => ("· screen", theme::FAINT),
        RoomMember { plays_next: true, .. } => ("✓ ready", theme::GOOD),
        RoomMember { ready: true, .. } => ("✓ in line", theme::PLAIN),
        _ => ("· here", theme::FAINT),
    };
    (state.to_owned(), style)
}
