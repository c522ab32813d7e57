//! Curuk: two pairs of hands, the five buttons, and the moves so far.

use std::time::{Duration, Instant};

use broadside_proto::v1::{self, CurukMove, Hand, Target};
use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    canvas::{Canvas, centred, take_bottom, take_left, take_top},
    hands::{self, Hands},
    panel, theme,
};
use crate::{
    input::Spot,
    state::{App, Duel, View},
    words::{
        curuk, standings,
        story::{Narrator, Tone},
        width::wrapped,
    },
};

const HANDS_COLUMNS: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App, duel: &Duel) {
    let view = app.view();
    let mut area = centred(area, 92, 27);
    let mut header = take_top(&mut area, 1);
    let is_cutoff =
        view.joined.settings.and_then(|settings| settings.curuk()).is_some_and(|rules| rules.cutoff);
    let rules = if is_cutoff { "five or more is a fist" } else { "five is a fist, and more wraps round" };
    canvas.put_right(&mut header, Span::styled(rules, theme::FAINT));
    canvas.put(header, Span::styled("Curuk", theme::ACCENT));

    if let (Some(over), Some(scrubber)) = (&view.over, duel.scrubber) {
        panel::end_keys(canvas, &mut area, app, &[]);
        panel::scrubber(canvas, take_bottom(&mut area, 1), scrubber);
        let mut place = take_bottom(&mut area, 5);
        for (text, style) in review(over, duel) {
            canvas.text(&mut place, &text, style);
        }
    } else {
        let keys =
            [(KeyCode::Enter, "move"), (KeyCode::Backspace, "take back"), (KeyCode::Char('h'), "hint")];
        panel::keys(canvas, &mut area, &[&keys[..], &[panel::HELP, panel::MENU]].concat());
        buttons(canvas, take_bottom(&mut area, 3), duel);
        let mut place = take_bottom(&mut area, 3);
        canvas.text(&mut place, &prompt(view, duel), theme::ACCENT);
        let (text, style) = panel::message(app).unwrap_or_else(|| remark(view, duel, canvas.now));
        canvas.text(&mut place, &text, style);
    }
    let spacing = u16::from(area.height > 2 * (hands::ROWS + 1));
    take_top(&mut area, spacing);
    players(canvas, take_left(&mut area, HANDS_COLUMNS), view, duel);
    take_left(&mut area, 2);
    moves(canvas, area, view, duel);
}

fn players(canvas: &mut Canvas, mut area: Rect, view: &View, duel: &Duel) {
    let Some(position) = duel.position() else { return };
    let after = duel.preview().and_then(|choice| choice.after.as_ref());
    // On a shared screen the hands stay where they are, whoever is to move.
    let near = usize::from(!view.narrator.listener.is_empty() && view.joined.seat == 2);
    let rows = (area.height / 2).min(hands::ROWS + 1);
    for index in [1 - near, near] {
        let Some(player) = position.players.get(index) else { continue };
        let (hand, target) = (duel.pressed.hand(), duel.pressed.target());
        let (pressed, keys) = if player.fleet == view.joined.fleet {
            let is_pressed = |this| hand == this || target == Target::MyOther;
            let key = |this, own| if hand == this || hand == Hand::Unspecified { own } else { 's' };
            ([is_pressed(Hand::Left), is_pressed(Hand::Right)], [key(Hand::Left, 'a'), key(Hand::Right, 'd')])
        } else {
            ([target == Target::TheirLeft, target == Target::TheirRight], ['j', 'l'])
        };
        let hands = Hands {
            player,
            after: after.and_then(|after| after.players.get(index)),
            clock: clock(view, duel, player, canvas.now),
            is_to_move: player.fleet == position.to_move && duel.scrubber.is_none_or(|at| !at.is_at_end()),
            pressed,
            keys,
        };
        hands.draw(canvas, take_top(&mut take_top(&mut area, rows), hands::ROWS));
    }
}

fn clock(view: &View, duel: &Duel, player: &v1::CurukPlayer, now: Instant) -> Duration {
    let is_present = duel.scrubber.is_none_or(|scrubber| scrubber.is_at_end());
    let mut standings = view.over.iter().flat_map(|over| &over.standings);
    let ran_out = standings.any(|end| end.fleet == player.fleet && end.forfeit() == v1::Forfeit::Clock);
    match view.table.seats.iter().find(|seat| seat.fleet == player.fleet && view.over.is_none()) {
        _ if is_present && ran_out => Duration::ZERO,
        Some(seat) if seat.awaited => view.left_of(seat.clock_ms, now),
        Some(seat) => Duration::from_millis(seat.clock_ms.into()),
        None => Duration::from_millis(player.clock_ms.into()),
    }
}

fn prompt(view: &View, duel: &Duel) -> String {
    if duel.turn.is_none() {
        let mover = duel.position().map(|position| &position.to_move);
        let mover = mover.filter(|mover| !mover.is_empty() && **mover != view.joined.fleet);
        return mover.map(|mover| format!("{} is thinking…", view.narrator.name(mover))).unwrap_or_default();
    }
    let next = match duel.preview() {
        Some(_) => format!("Enter plays {}.", curuk::presses(duel.pressed)),
        None if duel.offers_give() => "Give 1 finger, or 2?".to_owned(),
        None if duel.pressed.hand() == Hand::Unspecified => "Choose one of your hands.".to_owned(),
        None => "Choose where its fingers go.".to_owned(),
    };
    match view.narrator.listener.is_empty() {
        true => format!("{} to move. {next}", view.narrator.name(&view.joined.fleet)),
        false => format!("Your move. {next}"),
    }
}

fn remark(view: &View, duel: &Duel, now: Instant) -> (String, Style) {
    let outlook = || duel.turn.as_ref().and_then(|turn| curuk::outlook(turn.value())).unwrap_or_default();
    panel::hindrance(view, now)
        .map_or_else(|| (outlook().to_owned(), theme::PLAIN), |text| (text, theme::WARNING))
}

/// The player's hands in the first column, the targets in the second, and the numbers beside the last.
fn buttons(canvas: &mut Canvas, mut area: Rect, duel: &Duel) {
    let pressed = duel.pressed;
    let mut column = take_left(&mut area, 16);
    for (key, label, hand) in [('a', "my left", Hand::Left), ('d', "my right", Hand::Right)] {
        let button = Button { key, label, makes: Duel::with_hand(hand), is_pressed: pressed.hand() == hand };
        button.draw(canvas, &mut take_top(&mut column, 1), duel);
    }
    let targets = [
        ('j', "their left", Target::TheirLeft),
        ('l', "their right", Target::TheirRight),
        ('s', "my other hand", Target::MyOther),
    ];
    for (key, label, target) in targets {
        let mut row = take_top(&mut area, 1);
        let makes = duel.with_target(target);
        Button { key, label, makes, is_pressed: pressed.target() == target }.draw(canvas, &mut row, duel);
        if let Some(reason) = duel.obstacle(makes).and_then(curuk::refusal) {
            canvas.put(row, Span::styled(format!("({reason})"), theme::FAINT));
        } else if target == Target::MyOther && duel.offers_give() {
            for (key, label, give) in [('1', "give one", 1), ('2', "give two", 2)] {
                let makes = CurukMove { give, ..makes };
                Button { key, label, makes, is_pressed: pressed.give == give }.draw(canvas, &mut row, duel);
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
    fn draw(&self, canvas: &mut Canvas, row: &mut Rect, duel: &Duel) {
        let is_enabled =
            duel.choices_after(self.makes).next().is_some() && duel.obstacle(self.makes).is_none();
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
fn moves(canvas: &mut Canvas, mut area: Rect, view: &View, duel: &Duel) {
    take_bottom(&mut area, 1);
    let rows = usize::from(area.height);
    let result = view.over.as_ref().and_then(|over| over.curuk.as_ref());
    let throws = view.story.iter().filter(|note| note.tone == Tone::Plain);
    let roll: Vec<_> = throws.flat_map(|note| wrapped(&note.text, area.width.into())).collect();
    for line in roll.iter().skip((roll.len() + duel.moves.len()).saturating_sub(rows)) {
        canvas.line(&mut area, Span::styled(*line, theme::FAINT));
    }
    let narrator = Narrator { name_width: 8, ..view.narrator.clone() };
    let first = duel.step().saturating_sub(rows / 2).min(duel.moves.len().saturating_sub(rows));
    for (index, made) in duel.moves.iter().enumerate().skip(first).take(rows) {
        let (mark, style) = match result {
            Some(result) if result.losing_ply == made.ply => ("??", theme::BAD),
            Some(result) if result.mistakes.iter().any(|mistake| mistake.ply == made.ply) => {
                (" ?", theme::WARNING)
            }
            _ => ("  ", theme::PLAIN),
        };
        let style =
            if index + 1 == duel.step() { style.patch(theme::STRONG) } else { style.not_bold().dim() };
        let row = canvas.line(&mut area, Span::styled(format!("{mark} {}", narrator.move_made(made)), style));
        canvas.spot(row, Spot::Step(index + 1));
    }
}

/// At the end: who won, the move that lost it, and the verdicts. Before: what was wrong with this move.
fn review(over: &v1::GameOver, duel: &Duel) -> Vec<(String, Style)> {
    let Some(result) = &over.curuk else { return Vec::new() };
    if duel.step() < duel.moves.len() {
        let mistake = result.mistakes.iter().find(|mistake| mistake.ply as usize == duel.step());
        let place = (format!("Move {} of {}", duel.step(), duel.moves.len()), theme::ACCENT);
        return [place].into_iter().chain(mistake.map(|it| (curuk::mistake(it), theme::WARNING))).collect();
    }
    let mut texts = vec![(curuk::result(result, &over.standings), theme::GOOD)];
    texts.extend(standings::verdicts(over).into_iter().map(|verdict| (verdict, theme::PLAIN)));
    texts.extend(curuk::losing_move(result).map(|mistake| (curuk::mistake(mistake), theme::WARNING)));
    texts
}
