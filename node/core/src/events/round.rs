//! What one seat sees of a round of Battleship, as an event and back.

use broadside_proto::{SeatNumber, v1};
use broadside_rules::battleship::{
    Cell, Damage, GameOptions, Grid, Outcome, RoundResult, ShotResult, Sighting, Sinking, Victim, Volley,
};

use super::ship::{ship_from, ship_of};

/// One game as one player or spectator is told of it.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint<'a> {
    /// The fleets, in seat order.
    pub names: &'a [String],
    /// A spectator has none.
    pub seat: Option<SeatNumber>,
    /// The game's options.
    pub options: GameOptions,
}

/// The event that lets a player fire.
pub fn round_opened(round: u32, options: GameOptions) -> v1::RoundOpened {
    v1::RoundOpened { round, shots: if options.shots() > 1 { options.shots() as u32 } else { 0 } }
}

impl Viewpoint<'_> {
    /// The event of a round that has landed. `score` is the seat's total after it.
    pub fn round_resolved(self, round: u32, seen: &Sighting, score: u32) -> v1::RoundResolved {
        let name = |seat: usize| self.names[seat].clone();
        let victim = |hit: &Victim| v1::Victim { fleet: name(hit.seat), ship: ship_of(hit.ship).into() };
        let own = self.seat.map_or(Volley::PASS, |seat| seen.salvo[seat.index()]);
        let volley = own.iter().zip(&seen.result.shots).map(|(cell, shot)| v1::ShotResolved {
            cell: cell.to_string(),
            outcome: outcome_of(shot.outcome).into(),
            victims: shot.victims.iter().map(victim).collect(),
        });
        let sinkings = seen.result.sinkings.iter().map(|sunk| v1::Sinking {
            fleet: name(sunk.seat),
            ship: ship_of(sunk.ship).into(),
            bonus: sunk.bonus,
        });
        let shots = seen.salvo.iter().enumerate().flat_map(|(seat, volley)| {
            volley.iter().map(move |cell| v1::PublicShot { fleet: name(seat), cell: cell.to_string() })
        });
        let damage = seen.damage.iter().map(|taken| v1::Damage {
            ship: ship_of(taken.ship).into(),
            cell: taken.cell.to_string(),
            fleet: name(taken.by),
            sunk: taken.sunk,
        });
        let v1::ShotResolved { cell, outcome, victims } = volley.clone().next().unwrap_or_default();
        v1::RoundResolved {
            round,
            cell,
            outcome,
            victims,
            volley: volley.collect(),
            score,
            points: seen.result.points,
            sinkings: sinkings.collect(),
            shots: shots.collect(),
            damage: damage.collect(),
            sunk_fleets: seen.sunk_fleets.iter().copied().map(name).collect(),
            sunk_ships: seen.sunk_ships.iter().map(victim).collect(),
        }
    }

    /// A fleet's place in the seat order.
    pub fn seat_of(self, fleet: &str) -> Option<usize> {
        self.names.iter().position(|name| name == fleet)
    }

    /// What [`Self::round_resolved`] was made from. `None` if the event is not of this game.
    pub fn sighting_from(self, resolved: &v1::RoundResolved, grid: Grid) -> Option<Sighting> {
        let seat_of = |fleet: &String| self.seat_of(fleet);
        let victim =
            |hit: &v1::Victim| Some(Victim { seat: seat_of(&hit.fleet)?, ship: ship_from(hit.ship())? });
        let cell = |text: &str| grid.parse_cell(text).ok();
        let salvo = self.names.iter().map(|fleet| {
            let shots = resolved.shots.iter().filter(|shot| shot.fleet == *fleet);
            Volley::new(shots.map(|shot| cell(&shot.cell)).collect::<Option<Vec<Cell>>>()?, self.options).ok()
        });
        let shots = resolved.volley.iter().map(|shot| {
            let victims = shot.victims.iter().map(victim).collect::<Option<_>>()?;
            Some(ShotResult { outcome: outcome_from(shot.outcome()), victims })
        });
        let sinkings = resolved.sinkings.iter().map(|sunk| {
            Some(Sinking { seat: seat_of(&sunk.fleet)?, ship: ship_from(sunk.ship())?, bonus: sunk.bonus })
        });
        let damage = resolved.damage.iter().map(|taken| {
            let (ship, by) = (ship_from(taken.ship())?, seat_of(&taken.fleet)?);
            Some(Damage { ship, cell: cell(&taken.cell)?, by, sunk: taken.sunk })
        });
        Some(Sighting {
            salvo: salvo.collect::<Option<_>>()?,
            result: RoundResult {
                shots: shots.collect::<Option<_>>()?,
                sinkings: sinkings.collect::<Option<_>>()?,
                points: resolved.points,
            },
            damage: damage.collect::<Option<_>>()?,
            sunk_fleets: resolved.sunk_fleets.iter().map(seat_of).collect::<Option<_>>()?,
            sunk_ships: resolved.sunk_ships.iter().map(victim).collect::<Option<_>>()?,
        })
    }
}

fn outcome_of(outcome: Outcome) -> v1::Outcome {
    match outcome {
        Outcome::Hit => v1::Outcome::Hit,
        Outcome::TooLate => v1::Outcome::TooLate,
        Outcome::Miss => v1::Outcome::Miss,
    }
}

fn outcome_from(outcome: v1::Outcome) -> Outcome {
    match outcome {
        v1::Outcome::Hit => Outcome::Hit,
        v1::Outcome::TooLate => Outcome::TooLate,
        v1::Outcome::Miss | v1::Outcome::Unspecified => Outcome::Miss,
    }
}

#[cfg(test)]
mod tests {
    use broadside_rules::battleship::{Fleet, Game};
    use rand::{RngExt, SeedableRng, seq::IteratorRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn nothing_that_a_seat_sees_is_lost_on_the_way_through_its_event() {
        let (grid, mut rng) = (Grid::SMALLEST, ChaCha8Rng::seed_from_u64(1));
        let names = ["Ana", "Bo", "Cy", "Di"].map(String::from);
        for options in [GameOptions::CLASSIC, GameOptions::PARTY, GameOptions::PARTY.with_shots(5).unwrap()] {
            let viewpoint = Viewpoint { names: &names, seat: Some(SeatNumber::SECOND), options };
            let mut game = Game::new(grid, options, [(); 4].map(|()| Fleet::random(grid, &mut rng)));
            while !game.is_over() {
                let salvo = [(); 4].map(|()| {
                    let shots = rng.random_range(0..=options.shots());
                    Volley::new(grid.cells().sample(&mut rng, shots), options).unwrap()
                });
                let seen = game.land(&salvo).swap_remove(1);
                let resolved = viewpoint.round_resolved(1, &seen, 0);
                assert_eq!(resolved.cell, seen.salvo[1].first().map(Cell::to_string).unwrap_or_default());
                assert_eq!(resolved.volley.len(), seen.salvo[1].len());
                assert_eq!(viewpoint.sighting_from(&resolved, grid), Some(seen));
            }
        }
    }
}
