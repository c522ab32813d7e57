//! An all-seeing referee. It shares no code with the rules, and writes down what each seat must be told.

mod layout;
mod waters;

use broadside_proto::v1::{
    Damage, Eliminated, Forfeit, Notice, NoticeKind, Outcome, PublicShot, RoundResolved, Settings,
    ShotResolved, Sinking, Standing, Verdict, Victim, player_event::Event, settings::Kind,
};
use rand::{Rng, RngExt, seq::IteratorRandom};

pub(crate) use self::waters::cells_of;
pub use self::{
    layout::{Layout, SHIPS, cell_name},
    waters::{Answer, OwedReport, Waters},
};

/// The manual's two options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    pub shots: usize,
    pub party: bool,
}

impl TableRules {
    pub const CLASSIC: Self = Self { shots: 1, party: false };

    pub fn of(settings: Settings) -> Self {
        match settings.kind {
            Some(Kind::Volleys(game)) => Self { shots: game.shots as usize, party: game.party },
            _ => Self::CLASSIC,
        }
    }

    /// Classic in half of the games, and otherwise any of the ten.
    pub fn random(rng: &mut impl Rng) -> Self {
        if rng.random() {
            Self::CLASSIC
        } else {
            Self { shots: rng.random_range(1..=5), party: rng.random() }
        }
    }
}

#[derive(Debug)]
pub struct Referee {
    pub rules: TableRules,
    side: u32,
    /// The round that is open.
    round: u32,
    seats: Vec<RefereedSeat>,
}

#[derive(Debug)]
struct RefereedSeat {
    name: String,
    layout: Layout,
    waters: Waters,
    score: u32,
    /// The rounds that it has passed since its last shot.
    passed: Vec<u32>,
    out: Option<(u32, Forfeit)>,
    story: Vec<Event>,
}

impl Referee {
    pub fn new(side: u32, rules: TableRules, names: &[&str], layouts: &[Layout]) -> Self {
        let seats = names.iter().zip(layouts).enumerate().map(|(index, (&name, &layout))| {
            let waters = Waters::new(index, &layout);
            RefereedSeat {
                name: name.to_owned(),
                layout,
                waters,
                score: 0,
                passed: Vec::new(),
                out: None,
                story: Vec::new(),
            }
        });
        Self { rules, side, round: 1, seats: seats.collect() }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn afloat(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].out.is_none()).collect()
    }

    /// The fleets afloat, and the ghosts.
    pub fn shooters(&self) -> Vec<usize> {
        let fires = |seat: &RefereedSeat| {
            seat.out.is_none_or(|(_, forfeit)| self.rules.party && forfeit == Forfeit::Unspecified)
        };
        (0..self.seats.len()).filter(|&seat| fires(&self.seats[seat])).collect()
    }

    pub fn is_over(&self) -> bool {
        self.afloat().len() <= 1 || self.round > 2 * self.side * self.side
    }

    /// What the seat must have been told since the start, apart from its turns.
    pub fn story(&self, seat: usize) -> &[Event] {
        &self.seats[seat].story
    }

    /// A volley that is mostly full, such as `B7 C7`.
    pub fn aim(&self, seat: usize, rng: &mut impl Rng) -> String {
        let mut cells = vec![self.aim_one(seat, rng)];
        for _ in 1..self.rules.shots {
            let cell = self.aim_one(seat, rng);
            if !cells.contains(&cell) && rng.random_bool(0.9) {
                cells.push(cell);
            }
        }
        cells.join(" ")
    }

    /// A shot that mostly hits, so that games are short, but is now and then a miss or too late.
    fn aim_one(&self, seat: usize, rng: &mut impl Rng) -> String {
        let target = self.afloat().into_iter().filter(|&other| other != seat).choose(rng);
        let hit = target.and_then(|other| self.seats[other].waters.undamaged_cells().choose(rng).cloned());
        let anywhere = cell_name(rng.random_range(0..self.side), rng.random_range(0..self.side));
        hit.filter(|_| rng.random_bool(0.7)).unwrap_or(anywhere)
    }

    /// Plays a round, and gives what each fleet owes each seat: `[owner][seat]`.
    pub fn land(&mut self, shots: &[Option<String>]) -> Vec<Vec<OwedReport>> {
        for seat in self.afloat() {
            if shots[seat].is_some() {
                self.seats[seat].passed.clear();
            } else if !self.seats[seat].passed.contains(&self.round) {
                self.announce(NoticeKind::TimedOut, seat);
            }
        }
        let answer = |seat: &mut RefereedSeat| match seat.out {
            None => seat.waters.take(shots),
            Some(_) => vec![OwedReport::default(); shots.len()],
        };
        let told: Vec<_> = self.seats.iter_mut().map(answer).collect();
        let sunk: Vec<_> = self.afloat().into_iter().filter(|&s| !self.seats[s].waters.is_afloat()).collect();
        let mut sunk_ships = Vec::new();
        for RefereedSeat { name, waters, .. } in
            self.seats.iter().filter(|seat| seat.out.is_none() && self.rules.party)
        {
            sunk_ships.extend(victims(name, waters.just_sunk));
        }
        for index in 0..self.seats.len() {
            let mut resolved = self.seen_by(index, shots, &told);
            resolved.sunk_fleets = sunk.iter().map(|&seat| self.seats[seat].name.clone()).collect();
            resolved.sunk_ships.clone_from(&sunk_ships);
            let (seat, round) = (&mut self.seats[index], self.round);
            seat.score = resolved.score;
            seat.story.push(Event::RoundResolved(resolved));
            if sunk.contains(&index) {
                seat.out = Some((round, Forfeit::Unspecified));
                seat.story.push(Event::Eliminated(Eliminated { round, forfeit: 0 }));
            }
        }
        self.round += 1;
        told
    }

    fn seen_by(&self, seat: usize, shots: &[Option<String>], told: &[Vec<OwedReport>]) -> RoundResolved {
        let mut seen = RoundResolved { round: self.round, ..Default::default() };
        for (other, RefereedSeat { name, .. }) in self.seats.iter().enumerate() {
            let (to_me, from_me) = (told[other][seat], told[seat][other]);
            seen.points += to_me.points();
            for (index, ship) in SHIPS.map(|(ship, ..)| i32::from(ship)).into_iter().enumerate() {
                let (fleet, sunk) = (|| name.clone(), from_me.sunk[index].is_some());
                seen.sinkings.extend(to_me.sunk[index].map(|bonus| Sinking { fleet: fleet(), ship, bonus }));
                let hits =
                    cells_of(&shots[other]).zip(from_me.shots).filter(|(_, answer)| answer.hits[index]);
                seen.damage.extend(hits.map(|(cell, _)| Damage {
                    ship,
                    cell: cell.into(),
                    fleet: fleet(),
                    sunk,
                }));
            }
            seen.shots.extend(
                cells_of(&shots[other]).map(|cell| PublicShot { fleet: name.clone(), cell: cell.into() }),
            );
        }
        for (place, cell) in cells_of(&shots[seat]).enumerate() {
            let answers =
                || self.seats.iter().zip(told).map(|(owner, told)| (owner, told[seat].shots[place]));
            let victims: Vec<_> =
                answers().flat_map(|(owner, answer)| victims(&owner.name, answer.hits)).collect();
            let outcome = match () {
                () if !victims.is_empty() => Outcome::Hit,
                () if answers().any(|(_, answer)| answer.too_late) => Outcome::TooLate,
                () => Outcome::Miss,
            };
            if place == 0 {
                (seen.cell, seen.outcome, seen.victims) = (cell.into(), outcome.into(), victims.clone());
            }
            seen.volley.push(ShotResolved { cell: cell.into(), outcome: outcome.into(), victims });
        }
        seen.damage.sort_by_key(|damage| damage.ship);
        seen.score = self.seats[seat].score + seen.points;
        seen
    }

    /// Everybody is told of something that concerns this seat.
    pub fn announce(&mut self, kind: NoticeKind, seat: usize) {
        let RefereedSeat { name, out, passed, .. } = &mut self.seats[seat];
        let mut notice =
            Notice { kind: kind.into(), fleet: name.clone(), round: self.round, ..Default::default() };
        match kind {
            NoticeKind::Forfeited => notice.set_forfeit(out.unwrap_or_default().1),
            NoticeKind::Skipped | NoticeKind::TimedOut if out.is_none() => {
                passed.push(self.round);
                notice.passes = passed.len() as u32;
                notice.passes_left = 3 - notice.passes;
            }
            _ => {}
        }
        self.seats.iter_mut().for_each(|seat| seat.story.push(Event::Notice(notice.clone())));
    }

    pub fn forfeit(&mut self, seat: usize, reason: Forfeit) {
        self.seats[seat].out = Some((self.round, reason));
        self.announce(NoticeKind::Forfeited, seat);
        self.seats[seat]
            .story
            .push(Event::Eliminated(Eliminated { round: self.round, forfeit: reason.into() }));
    }

    /// The standings if all are honest, but those who are `silent` never open. Reasons are left out.
    pub fn standings(&self, silent: &[usize]) -> Vec<Standing> {
        let opened = || self.seats.iter().enumerate().filter(|(index, _)| !silent.contains(index));
        let best = opened().map(|(_, seat)| seat.score).max();
        let standings = self.seats.iter().enumerate().map(|(index, seat)| {
            let honest = !silent.contains(&index);
            let (out_in_round, forfeit) = seat.out.unwrap_or_default();
            Standing {
                fleet: seat.name.clone(),
                seat: index as u32 + 1,
                score: seat.score,
                survivor: honest && seat.out.is_none(),
                top_scorer: honest && Some(seat.score) == best,
                victory: honest
                    && forfeit == Forfeit::Unspecified
                    && (seat.out.is_none() || Some(seat.score) == best),
                verdict: if honest { Verdict::Honest } else { Verdict::Unverified }.into(),
                ships: if honest { seat.layout.placements() } else { Vec::new() },
                out_in_round,
                forfeit: forfeit.into(),
                ..Default::default()
            }
        });
        let mut standings: Vec<_> = standings.collect();
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.score));
        standings
    }
}

fn victims(fleet: &str, ships: [bool; 5]) -> impl Iterator<Item = Victim> {
    let chosen = SHIPS.into_iter().zip(ships).filter(|&(_, is_chosen)| is_chosen);
    chosen.map(move |((ship, ..), _)| Victim { fleet: fleet.to_owned(), ship: ship.into() })
}
