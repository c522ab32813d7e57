//! All that one seat can infer about the opposing fleets.

use std::{borrow::Cow, collections::BTreeSet, mem};

use broadside_rules::battleship::{
    Action, Cell, Damage, GameOptions, Outcome, Ship, ShotResult, Sighting, Victim,
};

use super::{
    rival::{Rival, TurnedAway},
    seat::Seat,
    track::{Candidate, Track},
};

/// Keeps one unlikely "too late" or contact from outweighing everything else.
const LEAST_CHANCE: f32 = 1e-3;

/// For each opposing ship, the placements that fit all that a seat has seen.
///
/// Ships may overlap, so each is tracked by itself. A fact about several at once, such as "some
/// ship is here", is shared out among them by their chances.
#[derive(Clone, Debug)]
pub struct Chart {
    seat: Seat,
    options: GameOptions,
    /// The ships that are not known to have sunk, by owner.
    tracks: Vec<Track>,
    rivals: Vec<Rival>,
    /// The hits on our own ships that are afloat.
    own_wounds: Vec<Damage>,
    /// Under the storm rules, where later news changes what a round meant: every round so far.
    history: Vec<Sighting>,
    /// The seats whose fleets are water though they have not sunk.
    forfeited: BTreeSet<usize>,
}

impl Chart {
    /// The chart before the first round.
    pub fn new(seat: Seat, options: GameOptions) -> Self {
        let owners = (0..seat.players).filter(|&owner| owner != seat.index);
        Self {
            seat,
            options,
            tracks: owners
                .flat_map(|owner| Ship::ALL.map(|ship| Track::new(owner, ship, seat.grid, options)))
                .collect(),
            rivals: (0..seat.players).map(|rival| Rival::new(rival, seat.grid)).collect(),
            own_wounds: Vec::new(),
            history: Vec::new(),
            forfeited: BTreeSet::new(),
        }
    }

    /// Takes in the next round.
    pub fn observe(&mut self, sighting: &Sighting) {
        self.history.extend(self.options.is_storm().then(|| sighting.clone()));
        if sighting.wrecks.is_empty() { self.read(sighting) } else { self.read_again() }
    }

    /// A wreck explains the contacts and the rivals' shots round it, which had spoken for other ships.
    fn read_again(&mut self) {
        let Self { history, forfeited, .. } = mem::replace(self, Self::new(self.seat, self.options));
        for wreck in history.iter().flat_map(|sighting| &sighting.wrecks) {
            let is_its = |track: &&mut Track| (track.owner, track.ship) == (wreck.seat, wreck.placement.ship);
            self.tracks.iter_mut().filter(is_its).for_each(|track| track.pin(wreck.placement));
        }
        history.iter().for_each(|sighting| self.read(sighting));
        forfeited.into_iter().for_each(|seat| self.forget_fleet(seat));
        self.history = history;
    }

    fn read(&mut self, sighting: &Sighting) {
        let own = sighting.salvo[self.seat.index];
        self.tracks.iter_mut().for_each(|track| track.in_fog = sighting.in_fog.contains(&track.owner));
        self.read_rivals(&sighting.salvo);
        for (&shot, result) in own.shots().iter().zip(&sighting.result.shots) {
            self.read_own_shot(shot, result);
        }
        if let Some(sonar) = own.sonar() {
            self.read_sonar(sonar.cells(), &sighting.result.contacts);
        }
        let notices = sighting.result.sinkings.iter().map(|sunk| Victim { seat: sunk.seat, ship: sunk.ship });
        for sunk in notices.chain(sighting.sunk_ships.iter().copied()) {
            self.tracks.retain(|track| (track.owner, track.ship) != (sunk.seat, sunk.ship));
        }
        let volleys = sighting.salvo.iter().enumerate();
        let shots: Vec<_> = volleys
            .flat_map(|(seat, action)| action.shots().into_iter().map(move |shot| (seat, shot)))
            .collect();
        self.tracks.retain(|track| !sighting.sunk_fleets.contains(&track.owner));
        self.tracks.iter_mut().for_each(|track| track.land(&shots));
        self.tracks.retain(Track::is_possible);

        self.own_wounds.extend(&sighting.damage);
        for sunk in sighting.damage.iter().filter(|damage| damage.sunk) {
            self.own_wounds.retain(|wound| wound.ship != sunk.ship);
        }
    }

    /// The seat's fleet is water from now on.
    pub fn forget_fleet(&mut self, seat: usize) {
        self.forfeited.insert(seat);
        self.tracks.retain(|track| track.owner != seat);
    }

    /// The expected number of fresh hits at each cell, row by row.
    pub fn heat_map(&self) -> Vec<f32> {
        self.expected(|_, _| 1.0)
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    pub(super) fn options(&self) -> GameOptions {
        self.options
    }

    /// How many cells of this ship of ours are damaged, while it is afloat.
    pub(super) fn own_damage(&self, ship: Ship) -> usize {
        let wounds = self.own_wounds.iter().filter(|wound| wound.ship == ship);
        wounds.map(|wound| wound.cell).collect::<BTreeSet<_>>().len()
    }

    /// Somebody else may hit the ships that we are after: a second fleet's owner, or a ghost.
    pub(super) fn is_contested(&self) -> bool {
        self.fleets().count() > 1 || (self.options.has_ghosts() && self.seat.players > 2)
    }

    /// The chart with these shots of ours in the air: see [`Track::expect_shot`].
    pub(super) fn expecting(&self, shots: &[Cell]) -> Cow<'_, Self> {
        let (mut chart, is_search) = (Cow::Borrowed(self), !self.is_contested());
        for &shot in shots {
            chart.to_mut().tracks.iter_mut().for_each(|track| track.expect_shot(shot, is_search));
        }
        chart
    }

    /// The tracks of each opposing fleet that is afloat, carrier first.
    pub(super) fn fleets(&self) -> impl Iterator<Item = &[Track]> {
        self.tracks.chunk_by(|one, other| one.owner == other.owner)
    }

    /// Each track, with the factor by which its chances of being afloat grow because everybody
    /// would know if its whole fleet had sunk.
    pub(super) fn scaled_tracks(&self) -> impl Iterator<Item = (&Track, f32)> {
        self.fleets().flat_map(|fleet| {
            let any_afloat = fleet.iter().fold(0.0, |any, track| any + (1.0 - any) * track.chance_afloat());
            let scale = f32::max(any_afloat, f32::MIN_POSITIVE).recip();
            fleet.iter().map(move |track| (track, scale))
        })
    }

    /// The expected worth of a shot at each cell, row by row, given the worth of each fresh hit.
    pub(super) fn expected(&self, worth: impl Fn(&Track, &Candidate) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.seat.grid.cells().count()];
        for (track, scale) in self.scaled_tracks() {
            track.spread(&mut sums, |candidate| scale * worth(track, candidate));
        }
        sums
    }

    fn answering(&mut self) -> impl Iterator<Item = &mut Track> {
        self.tracks.iter_mut().filter(|track| !track.in_fog)
    }

    fn read_rivals(&mut self, salvo: &[Action]) {
        let turned_away: Vec<TurnedAway> = (salvo.iter().enumerate())
            .filter(|&(seat, _)| seat != self.seat.index)
            .filter_map(|(seat, action)| {
                self.rivals[seat].read(&action.shots(), &mut self.tracks, &self.own_wounds)
            })
            .collect();
        if turned_away.is_empty() {
            return;
        }
        let seats = turned_away.iter().fold(0, |seats, rival| seats | rival.seat);
        for track in &mut self.tracks {
            track.revise_all(|candidate| {
                if candidate.pursuers & seats != 0 && candidate.is_afloat() {
                    let left_by = turned_away.iter().filter(|rival| candidate.pursuers & rival.seat != 0);
                    candidate.weight *= left_by.map(|rival| rival.factor).product::<f32>();
                    candidate.pursuers &= !seats;
                }
            });
        }
    }

    fn read_own_shot(&mut self, shot: Cell, result: &ShotResult) {
        let outcome = result.outcome;
        for track in self.answering() {
            if result.victims.contains(&Victim { seat: track.owner, ship: track.ship }) {
                track.confirm_hit(shot);
            } else {
                track.rule_out_hit(shot, outcome);
            }
        }
        if outcome == Outcome::TooLate {
            self.share_out(shot, Candidate::is_afloat);
        }
    }

    fn read_sonar(&mut self, swept: impl Iterator<Item = Cell>, contacts: &[Cell]) {
        for cell in swept.filter(|cell| !contacts.contains(cell)) {
            for track in self.answering() {
                track.revise_over(cell, |candidate, offset| {
                    candidate.weight *= f32::from(!candidate.is_intact_at(offset))
                });
            }
        }
        for &cell in contacts {
            self.share_out(cell, |candidate| candidate.intact_cells().any(|intact| intact == cell));
        }
    }

    /// Some ship covers the cell in a way that fits: the less the others can explain that, the likelier each is.
    fn share_out(&mut self, cell: Cell, fits: impl Fn(&Candidate) -> bool) {
        self.tracks.iter_mut().for_each(Track::normalise);
        let chance = |track: &Track| track.chance_over(cell, &fits);
        let explained: f32 = self.answering().map(|track| chance(track)).sum();
        for track in self.answering() {
            let factor = (explained - chance(track)).clamp(LEAST_CHANCE, 1.0).recip();
            track.revise_over(cell, |candidate, _| {
                if fits(candidate) {
                    candidate.weight *= factor;
                }
            });
        }
    }
}
