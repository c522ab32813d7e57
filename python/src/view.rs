//! One seat's observation. It is made from that seat's fleet and sightings alone, so it can hold no secret.

use broadside_bots::battleship::Seat;
use broadside_rules::battleship::{Cell, Fleet, MAX_SEATS, Outcome, ShipSet, Sighting, Turn, Victim};

/// The last three have one number all over.
pub const PLANES: [&str; 14] = [
    "fired",
    "hit",
    "wounded",
    "too_late",
    "rival_fired",
    "rival_just_fired",
    "own_ship",
    "own_damage",
    "pinged",
    "contact",
    "wreck",
    "shots",
    "round",
    "rivals",
];

/// The planes that are kept from round to round, in the order of [`PLANES`].
#[derive(Clone, Copy)]
enum Plane {
    Fired,
    Hit,
    Wounded,
    TooLate,
    RivalFired,
    RivalJustFired,
    OwnShip,
    OwnDamage,
    Pinged,
    Contact,
    Wreck,
}

pub struct View {
    seat: Seat,
    planes: Vec<u8>,
    /// The seat's hits on ships that may still be afloat.
    wounds: Vec<(Victim, Cell)>,
    sunk: [ShipSet; MAX_SEATS],
    out: [bool; MAX_SEATS],
}

impl View {
    pub fn new(seat: Seat, fleet: &Fleet) -> Self {
        let planes = vec![0; (Plane::Wreck as usize + 1) * seat.grid.side().pow(2) as usize];
        let mut view =
            Self { seat, planes, wounds: Vec::new(), sunk: Default::default(), out: Default::default() };
        view.mark(Plane::OwnShip, fleet.placements().into_iter().flat_map(|ship| ship.cells()));
        view
    }

    pub fn observe(&mut self, seen: &Sighting) {
        self.plane(Plane::RivalJustFired).fill(0);
        for (seat, action) in seen.salvo.iter().enumerate() {
            if seat != self.seat.index {
                self.mark(Plane::RivalFired, action.shots());
                self.mark(Plane::RivalJustFired, action.shots());
            }
        }
        let own = seen.salvo[self.seat.index];
        for (cell, shot) in own.shots().into_iter().zip(&seen.result.shots) {
            self.mark(Plane::Fired, [cell]);
            match shot.outcome {
                Outcome::Hit => self.mark(Plane::Hit, [cell]),
                Outcome::TooLate => self.mark(Plane::TooLate, [cell]),
                Outcome::Miss => {}
            }
            self.wounds.extend(shot.victims.iter().map(|&victim| (victim, cell)));
        }
        if let Some(sonar) = own.sonar() {
            self.mark(Plane::Pinged, sonar.cells());
            self.mark(Plane::Contact, seen.result.contacts.iter().copied());
        }
        self.mark(Plane::OwnDamage, seen.damage.iter().map(|damage| damage.cell));
        seen.wrecks.iter().for_each(|wreck| self.mark(Plane::Wreck, wreck.placement.cells()));
        seen.result.sinkings.iter().for_each(|sunk| self.sunk[sunk.seat].insert(sunk.ship));
        seen.sunk_ships.iter().for_each(|sunk| self.sunk[sunk.seat].insert(sunk.ship));
        seen.sunk_fleets.iter().for_each(|&seat| self.out[seat] = true);
        self.redraw_wounds();
    }

    pub fn observe_forfeit(&mut self, seat: usize) {
        self.out[seat] = true;
        self.redraw_wounds();
    }

    /// Appends every plane.
    pub fn write(&self, turn: Turn, planes: &mut Vec<u8>) {
        planes.extend_from_slice(&self.planes);
        let rivals =
            (0..self.seat.players).filter(|&seat| seat != self.seat.index && !self.out[seat]).count();
        for number in [turn.shots, turn.round as usize, rivals] {
            planes.resize(planes.len() + self.seat.grid.side().pow(2) as usize, number.min(255) as u8);
        }
    }

    fn redraw_wounds(&mut self) {
        let mut wounds = std::mem::take(&mut self.wounds);
        wounds.retain(|(victim, _)| !self.out[victim.seat] && !self.sunk[victim.seat].contains(victim.ship));
        self.plane(Plane::Wounded).fill(0);
        self.mark(Plane::Wounded, wounds.iter().map(|&(_, cell)| cell));
        self.wounds = wounds;
    }

    fn plane(&mut self, plane: Plane) -> &mut [u8] {
        let cells = self.seat.grid.side().pow(2) as usize;
        &mut self.planes[plane as usize * cells..][..cells]
    }

    fn mark(&mut self, plane: Plane, cells: impl IntoIterator<Item = Cell>) {
        let (grid, plane) = (self.seat.grid, self.plane(plane));
        cells.into_iter().for_each(|cell| plane[grid.index_of(cell)] = 1);
    }
}
