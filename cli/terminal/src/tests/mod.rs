//! Events in, keys pressed, and the screen read back.

mod battleship;
mod curuk;
mod menu;
mod party;
#[cfg(unix)]
mod restoring;
mod review;
mod room;
mod sizes;
mod slips;
mod storm;

use std::time::{Duration, Instant};

use broadside_proto::v1::{self, player_command::Command, player_event::Event};
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer, layout::Position};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{
    draw::{self, Drawn},
    input::{Controls, Spot},
    state::{ScreenAction, ScreenState},
};

/// A player at a terminal, 80 x 24 unless told otherwise.
struct Desk {
    app: ScreenState,
    drawn: Drawn,
    controls: Controls,
    size: (u16, u16),
    now: Instant,
}

impl Desk {
    fn at(app: ScreenState) -> Self {
        Self {
            app,
            drawn: Drawn::default(),
            controls: Controls::default(),
            size: (80, 24),
            now: Instant::now(),
        }
    }

    fn joined(seats: &[Value]) -> Self {
        let seats = seats.iter().map(|joined| serde_json::from_value(joined.clone()).unwrap());
        let mut desk = Self::at(ScreenState::new(seats.collect()).unwrap());
        assert_eq!(desk.app.next_request(), Some(Command::Present(true)));
        desk
    }

    fn hear(&mut self, event: Value) {
        self.hear_at(0, event);
    }

    fn hear_at(&mut self, seat: usize, event: Value) {
        let event: Event = serde_json::from_value::<v1::PlayerEvent>(event).unwrap().event.unwrap();
        self.app.fold(seat, event, self.now);
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| draw::draw(frame, &self.app, &mut self.drawn, self.now)).unwrap().buffer.clone()
    }

    fn rows(&mut self) -> Vec<String> {
        let buffer = self.buffer();
        let row = |y| {
            let mut text = String::new();
            while let Some(cell) = buffer.cell((text.width() as u16, y)) {
                text += cell.symbol();
            }
            text.trim_end().to_owned()
        };
        (0..self.size.1).map(row).collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        let screen = self.rows().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) {
        let screen = self.rows().join("\n");
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
    }

    fn handle(&mut self, event: event::Event) -> Option<ScreenAction> {
        self.controls.handle(&mut self.app, &event, &self.drawn.spots, self.now)
    }

    fn press(&mut self, key: KeyCode) -> Option<ScreenAction> {
        self.handle(event::Event::Key(KeyEvent::from(key)))
    }

    /// None of these keys may ask for an action.
    #[track_caller]
    fn presses(&mut self, keys: impl IntoIterator<Item = KeyCode>) {
        keys.into_iter().for_each(|key| assert_eq!(self.press(key), None));
    }

    #[track_caller]
    fn types(&mut self, text: &str) {
        self.presses(text.chars().map(KeyCode::Char));
    }

    fn mouse(&mut self, kind: MouseEventKind, at: Position) -> Option<ScreenAction> {
        let modifiers = KeyModifiers::NONE;
        self.handle(event::Event::Mouse(MouseEvent { kind, column: at.x, row: at.y, modifiers }))
    }

    fn click(&mut self, at: Position) -> Option<ScreenAction> {
        self.buffer();
        self.mouse(MouseEventKind::Down(MouseButton::Left), at)
    }

    /// Where some text begins.
    #[track_caller]
    fn find(&mut self, text: &str) -> Position {
        let rows = self.rows();
        let place =
            |(y, row): (usize, &String)| Some(Position::new(row[..row.find(text)?].width() as u16, y as u16));
        rows.iter()
            .enumerate()
            .find_map(place)
            .unwrap_or_else(|| panic!("no {text:?} in\n{}", rows.join("\n")))
    }

    /// Where the symbol of a cell of the clickable grid is.
    #[track_caller]
    fn cell(&mut self, name: &str) -> Position {
        self.buffer();
        let is_it = |spot: &Spot| matches!(spot, Spot::Cell(cell) if cell.to_string() == name);
        let (area, _) = self.drawn.spots.iter().find(|(_, spot)| is_it(spot)).expect("it is on the screen");
        Position::new(area.x + 1, area.y)
    }

    #[track_caller]
    fn symbol(&mut self, name: &str) -> String {
        let at = self.cell(name);
        self.buffer()[at].symbol().to_owned()
    }
}

fn sent(command: Command) -> Option<ScreenAction> {
    Some(ScreenAction::Send(command))
}

fn fire(round: u32, cell: &str) -> Option<ScreenAction> {
    sent(Command::FireIn(v1::Fired { round, cell: cell.into(), weapon: None }))
}

/// Ten of the longest names: wide, right-to-left, emoji, and alike but for the end.
fn long_names() -> Vec<String> {
    let stems = ["艦", "ش", "W", "👨‍👩‍👧‍👦", "א"];
    (0..10).map(|index| format!("{}{index}", stems[index % 5].repeat(23))).collect()
}

fn seats(names: &[String]) -> Vec<Value> {
    names
        .iter()
        .zip(1..)
        .map(|(fleet, seat)| json!({"seat": seat, "fleet": fleet, "activity": "ACTIVITY_READY"}))
        .collect()
}

fn ships() -> Value {
    json!([
        {"ship": "SHIP_CARRIER", "cell": "A1"},
        {"ship": "SHIP_BATTLESHIP", "cell": "A1", "vertical": true},
        {"ship": "SHIP_CRUISER", "cell": "C3"},
        {"ship": "SHIP_SUBMARINE", "cell": "C4"},
        {"ship": "SHIP_DESTROYER", "cell": "D5"},
    ])
}
