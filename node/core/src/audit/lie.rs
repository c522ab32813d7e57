//! A lie, put into words.

use std::fmt::Display;

use broadside_proto::{
    FleetName, SeatNumber,
    v1::{self, Lie, LieKind},
};
use broadside_rules::battleship::{
    Action, Cell, GameOptions, Losses, Placement, Report, Ship, ShipSet, ShotReport, Weapon,
};

use crate::ledger::LoggedSalvo;

fn lie(kind: LieKind, round: u32, said: impl Display, truth: impl Display) -> Lie {
    Lie { kind: kind.into(), round, said: said.to_string(), truth: truth.to_string(), ..Default::default() }
}

pub(super) fn other_fleet() -> Lie {
    lie(LieKind::OtherFleet, 0, "opened a fleet", "it had committed to another")
}

pub(super) fn wrong_key() -> Lie {
    lie(LieKind::WrongKey, 0, "opened a secret key", "it is not the one that it joined with")
}

pub(super) fn illegal_fleet(cause: impl Display) -> Lie {
    lie(LieKind::IllegalFleet, 0, "committed to a fleet", format_args!("it is illegal: {cause}"))
}

pub(super) fn illegal_move(ply: u32, presses: v1::CurukMove, cause: impl Display) -> Lie {
    let words = |name: &str, prefix| name.trim_start_matches(prefix).to_lowercase().replace('_', " ");
    let (hand, target) =
        (words(presses.hand().as_str_name(), "HAND_"), words(presses.target().as_str_name(), "TARGET_"));
    lie(LieKind::IllegalMove, ply, format_args!("{hand} onto {target}"), cause)
}

pub(super) fn about_floating(round: u32, said: bool, truth: bool) -> Option<Lie> {
    let words = |afloat| if afloat { "its fleet was afloat" } else { "its fleet was sunk" };
    (said != truth).then(|| lie(LieKind::Afloat, round, words(said), words(truth)))
}

/// `said` is `None` for bytes that tell of no ships on this grid.
pub(super) fn in_public(
    round: u32,
    said: Option<&Losses>,
    truth: &Losses,
    options: GameOptions,
) -> Option<Lie> {
    let wreck = |place: &Placement| {
        let cells: Vec<_> = place.cells().map(|cell| cell.to_string()).collect();
        format!("the {} sank at {}", place.ship, cells.join(" "))
    };
    let words = |losses: &Losses| match &losses.wrecks[..] {
        _ if losses.ships.is_empty() => "no ship sank".into(),
        [] => format!("{} sank", listed(losses.ships)),
        wrecks => wrecks.iter().map(wreck).collect::<Vec<_>>().join(" and "),
    };
    let said_words = || said.map_or_else(|| "a ship sank that cannot be in the game".into(), words);
    let kind = if options.is_storm() { LieKind::Wreck } else { LieKind::PublicSinking };
    (said != Some(truth)).then(|| lie(kind, round, said_words(), words(truth)))
}

/// `said` is `None` for a report that cannot be opened.
pub(super) fn in_report(
    salvo: &LoggedSalvo,
    shooter: SeatNumber,
    told: &FleetName,
    said: Option<Report>,
    truth: Report,
) -> Option<Lie> {
    if said == Some(truth) {
        return None;
    }
    let (round, action) = (salvo.round, salvo.actions[shooter.index()]);
    let volley = action.shots();
    let about = |cell: String, found| Some(Lie { cell, told: told.to_string(), ..found });
    let Some(said) = said else {
        let outcomes: Vec<_> = truth.shots[..volley.len().max(1)].iter().copied().map(outcome).collect();
        let found =
            lie(LieKind::Unreadable, round, "a report that cannot be opened", outcomes.join(", then "));
        return about(action.to_string(), found);
    };
    if let Some(place) = said.shots.iter().zip(truth.shots).position(|(&said, truth)| said != truth) {
        let found = lie(LieKind::Outcome, round, outcome(said.shots[place]), outcome(truth.shots[place]));
        return about(volley.get(place).map_or_else(String::new, Cell::to_string), found);
    }
    if said.contacts != truth.contacts {
        return about(
            action.to_string(),
            lie(LieKind::Contact, round, contacts(said, action), contacts(truth, action)),
        );
    }
    let ship = Ship::ALL.into_iter().find(|ship| said.sunk[ship.index()] != truth.sunk[ship.index()])?;
    let (said, truth) = (said.sunk[ship.index()], truth.sunk[ship.index()]);
    let kind = if said.is_some() && truth.is_some() { LieKind::Bonus } else { LieKind::Sinking };
    about(action.to_string(), lie(kind, round, notice(ship, said), notice(ship, truth)))
}

fn outcome(report: ShotReport) -> String {
    match (report.hits.is_empty(), report.too_late) {
        (true, false) => "a miss".into(),
        (true, true) => "too late".into(),
        (false, false) => format!("a hit on {}", listed(report.hits)),
        (false, true) => format!("both too late and a hit on {}", listed(report.hits)),
    }
}

fn contacts(report: Report, action: Action) -> String {
    let cells: Vec<_> = report.contact_cells(action).map(|cell| cell.to_string()).collect();
    match report.contacts {
        0 => "no contact".into(),
        _ if cells.is_empty() => "a contact".into(),
        _ => format!("contacts at {}", cells.join(" ")),
    }
}

fn listed(ships: ShipSet) -> String {
    ships.iter().map(|ship| format!("the {ship}")).collect::<Vec<_>>().join(" and ")
}

fn notice(ship: Ship, bonus: Option<u8>) -> String {
    match bonus {
        Some(bonus) => format!("the {ship} sunk for a bonus of {bonus}"),
        None => format!("no sinking of the {ship}"),
    }
}

pub(super) fn in_words(lie @ Lie { round, cell, told, said, truth, .. }: &Lie) -> String {
    match lie.kind() {
        LieKind::IllegalFleet | LieKind::OtherFleet | LieKind::WrongKey => format!("{said}, but {truth}"),
        LieKind::IllegalMove => format!("in move {round} it played {said}, but {truth}"),
        LieKind::Afloat | LieKind::PublicSinking | LieKind::Wreck => {
            format!("in round {round} it said that {said}, but {truth}")
        }
        _ if cell.is_empty() => {
            format!("in round {round} it sent {told} \"{said}\", but the truth was \"{truth}\"")
        }
        _ => {
            let shot =
                if cell.split(' ').next().and_then(Weapon::called).is_some() { "" } else { "shot at " };
            format!(
                "in round {round} it answered {told}'s {shot}{cell} with \"{said}\", but the truth was \"{truth}\""
            )
        }
    }
}
