//! One seat's pick for a round, as text. The table checks it so that it never releases what no node can read.

use broadside_proto::{
    BattleRules, BattleSettings, CellError, canonical_cell,
    limits::ACTION_BYTES,
    quoted,
    v1::{Action, Salvo, Shot},
};

use super::CommandRefusal;

/// Different cells in their canonical spelling with spaces between them, or under the storm rules any short text.
pub(super) fn checked(text: &str, game: BattleSettings) -> Result<String, CommandRefusal> {
    let (BattleRules::Classic { shots } | BattleRules::Party { shots }) = game.rules else {
        let is_printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let fits = is_printable && (1..=ACTION_BYTES).contains(&text.len());
        return if fits { Ok(text.to_owned()) } else { Err(CommandRefusal::NoAction) };
    };
    let mut cells = Vec::new();
    for word in text.split_whitespace() {
        let cell = canonical_cell(word, game.side)?;
        if cells.contains(&cell) {
            return Err(CommandRefusal::RepeatedCell(cell));
        }
        if cells.len() == shots as usize {
            return Err(CommandRefusal::TooManyShots(shots));
        }
        cells.push(cell);
    }
    if cells.is_empty() { Err(CellError::Malformed(quoted(text)).into()) } else { Ok(cells.join(" ")) }
}

pub(super) fn add_to(salvo: &mut Salvo, seat: u32, pick: &str, game: BattleSettings) {
    if game.is_storm() {
        salvo.actions.push(Action { seat, text: pick.to_owned(), fleet: String::new() });
    } else {
        salvo.shots.extend(pick.split(' ').map(|cell| Shot {
            seat,
            cell: cell.to_owned(),
            fleet: String::new(),
        }));
    }
}

/// Empty for a pass.
pub(super) fn released_in(salvo: &Salvo, seat: u32) -> String {
    let cells = salvo.shots.iter().filter(|shot| shot.seat == seat).map(|shot| shot.cell.as_str());
    let action = salvo.actions.iter().filter(|action| action.seat == seat).map(|action| action.text.as_str());
    cells.chain(action).collect::<Vec<_>>().join(" ")
}
