//! What one seat sees of a round of Battleship, as an event and back.

use broadside_proto::{SeatNumber, v1};
use broadside_rules::battleship::{
    Action, Cell, Damage, GameOptions, Grid, Outcome, Placement, RoundResult, ShotResult, Sighting, Sinking,
    Turn, Victim, Volley, Wreck,
};

use super::{
    ship::{ship_from, ship_of},
    weapon::{arsenal_of, start_of, use_from, use_of, weapon_from},
};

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
pub fn round_opened(turn: Turn, options: GameOptions) -> v1::RoundOpened {
    v1::RoundOpened {
        round: turn.round,
        shots: if turn.shots > 1 || options.is_storm() { turn.shots as u32 } else { 0 },
        worth: if options.is_storm() { turn.worth } else { 0 },
        weapons: arsenal_of(turn.weapons),
    }
}

/// What [`round_opened`] was made from.
pub fn turn_from(opened: &v1::RoundOpened) -> Turn {
    let weapons = opened.weapons().filter_map(weapon_from).collect();
    Turn { round: opened.round, shots: opened.shots.max(1) as usize, worth: opened.worth.max(1), weapons }
}

/// The event that tells a player that their action is taken.
pub fn fired(round: u32, action: Action, fleet: &str) -> v1::Fired {
    v1::Fired { round, cell: action.to_string(), weapon: action.weapon().map(|aimed| use_of(aimed, fleet)) }
}

impl Viewpoint<'_> {
    /// The event of a round that has landed. `score` is the seat's total after it.
    pub fn round_resolved(self, seen: &Sighting, score: u32) -> v1::RoundResolved {
        let name = |seat: usize| self.names[seat].clone();
        let victim = |hit: &Victim| v1::Victim { fleet: name(hit.seat), ship: ship_of(hit.ship).into() };
        let own = self.seat.map_or(Volley::EMPTY, |seat| seen.salvo[seat.index()].shots());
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
        let shots = seen.salvo.iter().enumerate().flat_map(|(seat, action)| {
            action
                .shots()
                .into_iter()
                .map(move |cell| v1::PublicShot { fleet: name(seat), cell: cell.to_string() })
        });
        let weapons = seen
            .salvo
            .iter()
            .zip(self.names)
            .filter_map(|(action, fleet)| Some(use_of(action.weapon()?, fleet)));
        let wrecks = seen.wrecks.iter().map(|wreck| v1::Wreck {
            fleet: name(wreck.seat),
            ship: ship_of(wreck.placement.ship).into(),
            cells: wreck.placement.cells().map(|cell| cell.to_string()).collect(),
            sunk_by: wreck.sunk_by.iter().copied().map(name).collect(),
        });
        let public_scores = seen
            .public_scores
            .iter()
            .zip(self.names)
            .map(|(&points, fleet)| v1::PublicScore { fleet: fleet.clone(), points });
        let damage = seen.damage.iter().map(|taken| v1::Damage {
            ship: ship_of(taken.ship).into(),
            cell: taken.cell.to_string(),
            fleet: name(taken.by),
            sunk: taken.sunk,
        });
        let v1::ShotResolved { cell, outcome, victims } = volley.clone().next().unwrap_or_default();
        v1::RoundResolved {
            round: seen.round,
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
            worth: if self.options.is_storm() { self.options.worth(seen.round) } else { 0 },
            weapons: weapons.collect(),
            contacts: seen.result.contacts.iter().map(Cell::to_string).collect(),
            wrecks: wrecks.collect(),
            public_scores: public_scores.collect(),
            in_fog: seen.in_fog.iter().copied().map(name).collect(),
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
            if let Some(used) = resolved.weapons.iter().find(|used| used.fleet == *fleet) {
                return use_from(used, grid).map(Action::Weapon);
            }
            let shots = resolved.shots.iter().filter(|shot| shot.fleet == *fleet);
            let cells = shots.map(|shot| cell(&shot.cell)).collect::<Option<Vec<Cell>>>()?;
            Volley::new(cells, Volley::LONGEST).ok().map(Action::Volley)
        });
        let seats_of = |fleets: &[String]| fleets.iter().map(seat_of).collect::<Option<Vec<_>>>();
        let wrecks = resolved.wrecks.iter().map(|wreck| {
            let (cell, orientation) = start_of(&wreck.cells, grid)?;
            let placement = Placement { ship: ship_from(wreck.ship())?, cell, orientation };
            Some(Wreck { seat: seat_of(&wreck.fleet)?, placement, sunk_by: seats_of(&wreck.sunk_by)? })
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
            round: resolved.round,
            salvo: salvo.collect::<Option<_>>()?,
            result: RoundResult {
                shots: shots.collect::<Option<_>>()?,
                sinkings: sinkings.collect::<Option<_>>()?,
                contacts: resolved.contacts.iter().map(|text| cell(text)).collect::<Option<_>>()?,
                points: resolved.points,
            },
            damage: damage.collect::<Option<_>>()?,
            sunk_fleets: seats_of(&resolved.sunk_fleets)?,
            sunk_ships: resolved.sunk_ships.iter().map(victim).collect::<Option<_>>()?,
            wrecks: wrecks.collect::<Option<_>>()?,
            public_scores: resolved.public_scores.iter().map(|score| score.points).collect(),
            in_fog: seats_of(&resolved.in_fog)?,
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
    use broadside_rules::battleship::{AimedWeapon, Fleet, Game};
    use rand::{RngExt, SeedableRng, seq::IteratorRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn nothing_that_a_seat_sees_is_lost_on_the_way_through_its_event() {
        let (grid, mut rng) = (Grid::SMALLEST, ChaCha8Rng::seed_from_u64(1));
        let names = ["Ana", "Bo", "Cy", "Di"].map(String::from);
        for options in [
            GameOptions::CLASSIC,
            GameOptions::PARTY,
            GameOptions::PARTY.with_shots(5).unwrap(),
            GameOptions::STORM,
        ] {
            let viewpoint = Viewpoint { names: &names, seat: Some(SeatNumber::SECOND), options };
            let mut game = Game::new(grid, options, [(); 4].map(|()| Fleet::random(grid, &mut rng)));
            while !game.is_over() {
                let salvo = [0, 1, 2, 3].map(|seat| {
                    let turn = game.turn(seat);
                    assert_eq!(turn_from(&round_opened(turn, options)), turn);
                    let weapon = turn.weapons.iter().last().filter(|_| rng.random());
                    let shots = rng.random_range(0..=turn.shots);
                    match weapon {
                        Some(weapon) => {
                            Action::Weapon(AimedWeapon::all(weapon, grid).choose(&mut rng).unwrap())
                        }
                        None => {
                            Action::Volley(Volley::new(grid.cells().sample(&mut rng, shots), shots).unwrap())
                        }
                    }
                });
                let seen = game.land(&salvo).swap_remove(1);
                let (resolved, own) = (viewpoint.round_resolved(&seen, 0), seen.salvo[1].shots());
                assert_eq!(resolved.cell, own.first().map(Cell::to_string).unwrap_or_default());
                assert_eq!(resolved.volley.len(), own.len());
                assert_eq!(viewpoint.sighting_from(&resolved, grid), Some(seen));
            }
        }
    }
}
