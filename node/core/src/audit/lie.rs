//! A lie, put into words.

use std::fmt::Display;

use broadside_proto::{
    FleetName, SeatNumber,
    v1::{self, Lie, LieKind},
};
use broadside_rules::battleship::{Report, Ship};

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

/// `said` is `None` for a report that cannot be opened.
pub(super) fn in_report(
    salvo: &LoggedSalvo,
    shooter: SeatNumber,
    told: &FleetName,
    said: Option<Report>,
    truth: Report,
) -> Option<Lie> {
    let round = salvo.round;
    let found = match said {
        Some(said) if said == truth => return None,
        None => lie(LieKind::Unreadable, round, "a report that cannot be opened", outcome(truth)),
        Some(said) if (said.hits, said.too_late) != (truth.hits, truth.too_late) => {
            lie(LieKind::Outcome, round, outcome(said), outcome(truth))
        }
        Some(said) => {
            let ship =
                Ship::ALL.into_iter().find(|ship| said.sunk[ship.index()] != truth.sunk[ship.index()])?;
            let (said, truth) = (said.sunk[ship.index()], truth.sunk[ship.index()]);
            let kind = if said.is_some() && truth.is_some() { LieKind::Bonus } else { LieKind::Sinking };
            lie(kind, round, notice(ship, said), notice(ship, truth))
        }
    };
    let cell = salvo.shots[shooter.index()].map_or_else(String::new, |cell| cell.to_string());
    Some(Lie { cell, told: told.to_string(), ..found })
}

fn outcome(report: Report) -> String {
    let ships: Vec<_> = report.hits.iter().map(Ship::name).collect();
    match (ships.is_empty(), report.too_late) {
        (true, false) => "a miss".into(),
        (true, true) => "too late".into(),
        (false, false) => format!("a hit on the {}", ships.join(" and the ")),
        (false, true) => format!("both too late and a hit on the {}", ships.join(" and the ")),
    }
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
        LieKind::Afloat => format!("in round {round} it said that {said}, but {truth}"),
        _ if cell.is_empty() => {
            format!("in round {round} it sent {told} \"{said}\", but the truth was \"{truth}\"")
        }
        _ => format!(
            "in round {round} it answered {told}'s shot at {cell} with \"{said}\", but the truth was \"{truth}\""
        ),
    }
}
