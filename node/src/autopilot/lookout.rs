//! Turns a player's events back into what a Battleship bot takes in.

use broadside_bots::battleship::Seat;
use broadside_proto::v1::{self, NoticeKind, PlayerEvent, player_event::Event};
use broadside_rules::battleship::{Damage, Grid, Outcome, RoundResult, Sighting, Sinking, Victim};

use crate::events::ship_from;

pub(super) enum News {
    Started(Seat),
    Round(Sighting),
    Forfeit(usize),
}

#[derive(Debug, Default)]
pub(super) struct Lookout {
    /// `None` in Curuk.
    grid: Option<Grid>,
    own_fleet: String,
    /// In seat order.
    fleets: Vec<String>,
}

impl Lookout {
    pub(super) fn read(&mut self, told: &PlayerEvent) -> Option<News> {
        match told.event.as_ref()? {
            Event::Joined(joined) => {
                (self.grid, self.own_fleet) = (Grid::new(joined.side).ok(), joined.fleet.clone());
                None
            }
            Event::Started(started) => {
                self.fleets.clone_from(&started.fleets);
                let index = self.seat_of(&self.own_fleet)?;
                Some(News::Started(Seat { grid: self.grid?, players: self.fleets.len(), index }))
            }
            Event::RoundResolved(resolved) => self.sighting(resolved).map(News::Round),
            Event::Notice(notice) if notice.kind() == NoticeKind::Forfeited => {
                self.seat_of(&notice.fleet).map(News::Forfeit)
            }
            _ => None,
        }
    }

    fn seat_of(&self, fleet: &str) -> Option<usize> {
        self.fleets.iter().position(|name| name == fleet)
    }

    fn sighting(&self, resolved: &v1::RoundResolved) -> Option<Sighting> {
        let grid = self.grid?;
        let salvo = self.fleets.iter().map(|fleet| {
            let shot = resolved.shots.iter().find(|shot| shot.fleet == *fleet)?;
            grid.parse_cell(&shot.cell).ok()
        });
        let victims = resolved
            .victims
            .iter()
            .map(|hit| Some(Victim { seat: self.seat_of(&hit.fleet)?, ship: ship_from(hit.ship())? }));
        let sinkings = resolved.sinkings.iter().map(|sunk| {
            Some(Sinking {
                seat: self.seat_of(&sunk.fleet)?,
                ship: ship_from(sunk.ship())?,
                bonus: sunk.bonus,
            })
        });
        let damage = resolved.damage.iter().map(|taken| {
            let (ship, cell) = (ship_from(taken.ship())?, grid.parse_cell(&taken.cell).ok()?);
            Some(Damage { ship, cell, by: self.seat_of(&taken.fleet)?, sunk: taken.sunk })
        });
        let outcome = match resolved.outcome() {
            v1::Outcome::Hit => Outcome::Hit,
            v1::Outcome::TooLate => Outcome::TooLate,
            v1::Outcome::Miss | v1::Outcome::Unspecified => Outcome::Miss,
        };
        Some(Sighting {
            salvo: salvo.collect(),
            result: RoundResult {
                outcome,
                victims: victims.collect::<Option<_>>()?,
                sinkings: sinkings.collect::<Option<_>>()?,
                points: resolved.points,
            },
            damage: damage.collect::<Option<_>>()?,
            sunk_fleets: resolved
                .sunk_fleets
                .iter()
                .map(|fleet| self.seat_of(fleet))
                .collect::<Option<_>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use broadside_proto::GameCode;
    use broadside_rules::battleship::{Fleet, Game};
    use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

    use super::*;
    use crate::{battleship_settings, events};

    #[test]
    fn nothing_that_a_seat_sees_is_lost_on_the_way_through_its_events() {
        let (grid, mut rng) = (Grid::SMALLEST, StdRng::seed_from_u64(1));
        let names = ["Ana", "Bo", "Cy", "Di"].map(String::from);
        let joined = events::joined(
            GameCode::from_number(1),
            battleship_settings(4, grid, 0),
            "Bo",
            broadside_proto::SeatNumber::SECOND,
        );
        let started = v1::player_event::Started { fleets: names.to_vec() };
        let mut lookout = Lookout::default();
        lookout.read(&Event::Joined(joined).into());
        let seat = Seat { grid, players: 4, index: 1 };
        assert!(
            matches!(lookout.read(&Event::Started(started).into()), Some(News::Started(read)) if read == seat)
        );

        let mut game = Game::new(grid, [(); 4].map(|()| Fleet::random(grid, &mut rng)));
        while !game.is_over() {
            let seen = game.land(&[(); 4].map(|()| grid.cells().choose(&mut rng))).swap_remove(1);
            let resolved = v1::RoundResolved {
                shots: events::public_shots(&names, &seen.salvo),
                sunk_fleets: seen.sunk_fleets.iter().map(|&seat| names[seat].clone()).collect(),
                ..events::round_resolved(1, &names, seen.salvo[1], &seen.result, 0, &seen.damage)
            };
            assert_eq!(lookout.sighting(&resolved), Some(seen));
        }
    }
}
