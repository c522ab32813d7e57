//! Fog may cost a fleet its turns, and must change nothing else.

use broadside_core::grid_of;
use broadside_proto::v1::{self, entry::Kind};
use broadside_rules::battleship::{Action, Game, GameOptions};

use crate::{
    checks::{Diary, Violation},
    script::SeedScript,
};

/// Plays the log's actions again with every fleet answering at once, for as long as that game lasts. Each
/// player must have been told of the same points for each of its rounds, in time or late.
pub(crate) fn check_against_clear_weather(
    log: &[v1::Entry],
    diaries: &[&Diary],
    script: &SeedScript,
) -> Result<(), Violation> {
    let grid = grid_of(script.settings.battleship().unwrap());
    let mut game = Game::new(grid, GameOptions::STORM, script.parts.iter().flat_map(|part| part.fleet));
    for entry in log {
        let Some(Kind::Salvo(salvo)) = entry.kind.as_ref().filter(|_| !game.is_over()) else { continue };
        let mut actions = vec![Action::PASS; diaries.len()];
        for logged in &salvo.actions {
            let seat = logged.seat as usize - 1;
            actions[seat] = Action::parse(&logged.text, grid, game.turn(seat)).unwrap();
        }
        for (seat, seen) in game.land(&actions).iter().enumerate() {
            if diaries[seat].points_in(seen.round) != seen.result.points {
                return Err(Violation::FogChangedAScore { seat, round: seen.round });
            }
        }
    }
    Ok(())
}

/// By the log alone: the seat has forfeited while a round that had landed lacked its reports.
pub(crate) fn left_a_round_unreported(log: &[v1::Entry], seat: u32) -> bool {
    let (mut landed, mut reported) = (0, 0);
    for entry in log {
        let said = match entry.kind.as_ref().unwrap() {
            Kind::Reports(reports) => {
                landed = reports.round;
                reports.seats.iter().find(|said| said.seat == seat).map(|said| said.afloat)
            }
            Kind::Late(late) if entry.seat == seat => Some(late.afloat),
            Kind::Forfeited(_) if entry.seat == seat => return reported < landed,
            _ => None,
        };
        match said {
            Some(true) => reported += 1,
            Some(false) => return false,
            None => {}
        }
    }
    false
}
