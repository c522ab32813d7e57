//! Curuk: two pairs of hands, the five buttons, and the moves so far.

use std::time::{Duration, Instant};

use broadside_proto::v1::{self, Activity, CurukMove, Hand, Target};
use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    hands::{self, Hands},
    panel, theme,
};
use crate::{
    input::Spot,
    state::{CurukScreen, ScreenState, SeatView},
    words::{
        curuk, standings,
        story::{Narrator, Tone},
        width::wrapped,
    },
};

const HANDS_COLUMNS: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &ScreenState, game: &CurukScreen) {
    let view = app.view();
    let mut area = centred(area, 92, 27);
    let mut header = take_top(&mut area, 1);
    canvas.put_right(&mut header, Span::styled(curuk::fist_rule(game.settings), theme::FAINT));
    let level = app.computer.map(|level| format!(" against the computer, {level}")).unwrap_or_default();
    canvas.put(header, vec![Span::styled("Curuk", theme::ACCENT), Span::raw(level)]);

    if let (Some(over), Some(scrubber)) = (&view.known.over, game.scrubber) {
        panel::end_keys(canvas, &mut area, app, &[]);
        panel::scrubber(canvas, take_bottom(&mut area, 1), scrubber);
        let mut place = take_bottom(&mut area, 5);
        for (text, style) in review(over, view, game) {
            canvas.text(&mut place, &text, style);
        }
    } else {
        let mut keys = vec![(KeyCode::Enter, "move"), (KeyCode::Backspace, "take back")];
        keys.retain(|_| !view.known.is_spectator());
        keys.extend(view.known.curuk.allows_hints().then_some((KeyCode::Char('h'), "hint")));
        keys.extend(panel::usual_keys(app));
        panel::keys(canvas, &mut area, &keys);
        if !view.known.is_spectator() {
            buttons(canvas, take_bottom(&mut area, 3), view, game);
        }
        let mut place = take_bottom(&mut area, 3);
        canvas.text(&mut place, &prompt(view, game), theme::ACCENT);
        let (text, style) = panel::message(app).unwrap_or_else(|| remark(view, canvas.now));
        canvas.text(&mut place, &text, style);
    }
    let spacing = u16::from(area.height > 2 * (hands::ROWS + 1));
    take_top(&mut area, spacing);
    players(canvas, take_left(&mut area, HANDS_COLUMNS), view, game);
    take_left(&mut area, 2);
    moves(canvas, area, view, game);
}

fn players(canvas: &mut Canvas, mut area: Rect, view: &SeatView, game: &CurukScreen) {
    let Some(position) = view.known.curuk.position_after(game.step(&view.known)) else { return };
    let after = game.preview(&view.known).and_then(|choice| choice.after.as_ref());
    // On a shared screen the hands stay where they are, whoever is to move.
    let near = usize::from(!view.narrator.listener.is_empty() && view.known.joined.seat == 2);
    let rows = (area.height / 2).min(hands::ROWS + 1);
    for index in [1 - near, near] {
        let Some(player) = position.players.get(index) else { continue };
        let (hand, target) = (game.pressed.hand(), game.pressed.target());
        let (pressed, keys) = if player.fleet == view.known.joined.fleet {
            let is_pressed = |this| hand == this || target == Target::MyOther;
            let key = |this, own| if hand == this || hand == Hand::Unspecified { own } else { 's' };
            ([is_pressed(Hand::Left), is_pressed(Hand::Right)], [key(Hand::Left, 'a'), key(Hand::Right, 'd')])
        } else {
            ([target == Target::TheirLeft, target == Target::TheirRight], ['j', 'l'])
        };
        let hands = Hands {
            player,
            after: after.and_then(|after| after.players.get(index)),
            clock: view.known.has_clocks().then(|| clock(view, game, player, canvas.now)),
            is_to_move: player.fleet == position.to_move && game.scrubber.is_none_or(|at| !at.is_at_end()),
            pressed,
            keys,
        };
        hands.draw(canvas, take_top(&mut take_top(&mut area, rows), hands::ROWS));
    }
}

fn clock(view: &SeatView, game: &CurukScreen, player: &v1::CurukPlayer, now: Instant) -> Duration {
    let is_present = game.scrubber.is_none_or(|scrubber| scrubber.is_at_end());
    let mut standings = view.known.over.iter().flat_map(|over| &over.standings);
    let ran_out = standings.any(|end| end.fleet == player.fleet && end.forfeit() == v1::Forfeit::Clock);
    match view.known.table.seats.iter().find(|seat| seat.fleet == player.fleet && view.known.over.is_none()) {
        _ if is_present && ran_out => Duration::ZERO,
        Some(seat) if seat.awaited => view.left_of(seat.clock_ms, now),
        Some(seat) => Duration::from_millis(seat.clock_ms.into()),
        None => Duration::from_millis(player.clock_ms.into()),
    }
}

fn prompt(view: &SeatView, game: &CurukScreen) -> String {
    if view.known.turn().is_none() {
        let Some(mover) = view.known.opponents().find(|seat| seat.activity() == Activity::Aiming) else {
            return String::new();
        };
        let state = if mover.away || mover.offline { "away." } else { "thinking…" };
        return format!("{} is {state}", view.narrator.name(&mover.fleet));
    }
    let next = match game.preview(&view.known) {
        Some(_) => format!("Enter plays {}.", curuk::presses(game.pressed)),
        None if game.offers_give(&view.known) => "Give 1 finger, or 2?".to_owned(),
        None if game.pressed.hand() == Hand::Unspecified => "Choose one of your hands.".to_owned(),
        None => "Choose where its fingers go.".to_owned(),
    };
    match view.narrator.listener.is_empty() {
        true => format!("{} to move. {next}", view.narrator.name(&view.known.joined.fleet)),
        false => format!("Your move. {next}"),
    }
}

fn remark(view: &SeatView, now: Instant) -> (String, Style) {
    let outlook = || view.known.turn().and_then(|turn| curuk::outlook(turn.value())).unwrap_or_default();
    panel::hindrance(view, now)
        .map_or_else(|| (outlook().to_owned(), theme::PLAIN), |text| (text, theme::WARNING))
}

/// The player's hands in the first column, the targets in the second, and the numbers beside the last.
fn buttons(canvas: &mut Canvas, mut area: Rect, view: &SeatView, game: &CurukScreen) {
    let pressed = game.pressed;
    let mut column = take_left(&mut area, 16);
    for (key, label, hand) in [('a', "my left", Hand::Left), ('d', "my right", Hand::Right)] {
        let button =
            Button { key, label, makes: CurukScreen::with_hand(hand), is_pressed: pressed.hand() == hand };
        button.draw(canvas, &mut take_top(&mut column, 1), view);
    }
    let targets = [
        ('j', "their left", Target::TheirLeft),
        ('l', "their right", Target::TheirRight),
        ('s', "my other hand", Target::MyOther),
    ];
    for (key, label, target) in targets {
        let mut row = take_top(&mut area, 1);
        let makes = game.with_target(target);
        Button { key, label, makes, is_pressed: pressed.target() == target }.draw(canvas, &mut row, view);
        if let Some(reason) = view.known.obstacle(makes).and_then(curuk::refusal) {
            canvas.put(row, Span::styled(format!("({reason})"), theme::FAINT));
        } else if target == Target::MyOther && game.offers_give(&view.known) {
            for (key, label, give) in [('1', "give one", 1), ('2', "give two", 2)] {
                let makes = CurukMove { give, ..makes };
                Button { key, label, makes, is_pressed: pressed.give == give }.draw(canvas, &mut row, view);
            }
        }
    }
}

struct Button {
    key: char,
    label: &'static str,
    makes: CurukMove,
    is_pressed: bool,
}

impl Button {
    fn draw(&self, canvas: &mut Canvas, row: &mut Rect, view: &SeatView) {
        let is_enabled = view.known.choices_after(self.makes).next().is_some()
            && view.known.obstacle(self.makes).is_none();
        let (key, label) = match is_enabled {
            _ if self.is_pressed => (theme::CHOSEN, theme::CHOSEN),
            true => (theme::ACCENT, theme::PLAIN),
            false => (theme::FAINT, theme::FAINT),
        };
        let place = take_left(row, self.label.len() as u16 + 5);
        canvas
            .put(place, vec![Span::styled(format!("[{}] ", self.key), key), Span::styled(self.label, label)]);
        canvas.spot(place, Spot::Key(KeyCode::Char(self.key)));
    }
}

/// The roll and the moves. After the game a mistake has `?`, and the one that lost it `??`.
fn moves(canvas: &mut Canvas, mut area: Rect, view: &SeatView, game: &CurukScreen) {
    take_bottom(&mut area, 1);
    let (rows, moves, step) = (usize::from(area.height), &view.known.curuk.moves, game.step(&view.known));
    let result = view.known.over.as_ref().and_then(|over| over.curuk.as_ref());
    let throws = view.story.iter().filter(|note| note.tone == Tone::Plain);
    let roll: Vec<_> = throws.flat_map(|note| wrapped(&note.text, area.width.into())).collect();
    for line in roll.iter().skip((roll.len() + moves.len()).saturating_sub(rows)) {
        canvas.line(&mut area, Span::styled(*line, theme::FAINT));
    }
    let narrator = Narrator { name_width: 8, ..view.narrator.clone() };
    let first = step.saturating_sub(rows / 2).min(moves.len().saturating_sub(rows));
    for (index, made) in moves.iter().enumerate().skip(first).take(rows) {
        let (mark, style) = match result {
            Some(result) if result.losing_ply == made.ply => ("??", theme::BAD),
            Some(result) if result.mistakes.iter().any(|mistake| mistake.ply == made.ply) => {
                (" ?", theme::WARNING)
            }
            _ => ("  ", theme::PLAIN),
        };
        let style = if index + 1 == step { style.patch(theme::STRONG) } else { style.not_bold().dim() };
        let row = canvas.line(&mut area, Span::styled(format!("{mark} {}", narrator.move_made(made)), style));
        canvas.spot(row, Spot::Step(index + 1));
    }
}

/// At the end: who won, the move that lost it, and the verdicts. Before: what was wrong with this move.
fn review(over: &v1::GameOver, view: &SeatView, game: &CurukScreen) -> Vec<(String, Style)> {
    let Some(result) = &over.curuk else { return Vec::new() };
    let (step, moves) = (game.step(&view.known), view.known.curuk.moves.len());
    let mistake = result.mistakes.iter().find(|mistake| mistake.ply as usize == step);
    if step < moves {
        let place = (format!("Move {step} of {moves}"), theme::ACCENT);
        return [place].into_iter().chain(mistake.map(|it| (curuk::mistake(it), theme::WARNING))).collect();
    }
    let mut texts = vec![(curuk::result(result, &over.standings), theme::GOOD)];
    texts.extend(standings::verdicts(over).into_iter().map(|verdict| (verdict, theme::PLAIN)));
    texts.extend(
        curuk::losing_move(result).or(mistake).map(|mistake| (curuk::mistake(mistake), theme::WARNING)),
    );
    texts
}
