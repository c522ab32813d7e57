//! An all-seeing referee. It shares no code with the rules, and writes down what each seat must be told.

mod action;
mod fog;
mod layout;
mod waters;

use broadside_proto::v1::{
    Damage, Eliminated, Forfeit, Notice, NoticeKind, Outcome, PublicScore, PublicShot, RoundOpened,
    RoundResolved, Settings, ShotResolved, Sinking, Standing, Verdict, Victim, Weapon, Wreck,
    player_event::Event, settings::Kind,
};
use rand::{Rng, RngExt, seq::IteratorRandom};

pub use self::{
    action::{Action, WEAPONS},
    layout::{Layout, SHIPS, cell_name},
    waters::{Answer, OwedReport, Waters},
};

/// The manual's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    pub shots: usize,
    pub party: bool,
}

impl TableRules {
    pub const CLASSIC: Self = Self { shots: 1, party: false };
    /// Party rules, with reports that have room for the nine shots of an air strike.
    pub const STORM: Self = Self { shots: 9, party: true };

    pub fn of(settings: Settings) -> Self {
        match settings.kind {
            Some(Kind::Volleys(game)) => Self { shots: game.shots as usize, party: game.party },
            Some(Kind::Storm(_)) => Self::STORM,
            _ => Self::CLASSIC,
        }
    }

    /// A third each of classic games, storms, and any of the ten others.
    pub fn random(rng: &mut impl Rng) -> Self {
        let other = Self { shots: rng.random_range(1..=5), party: rng.random() };
        [Self::CLASSIC, Self::STORM, other][rng.random_range(0..3)]
    }

    pub fn is_storm(self) -> bool {
        self == Self::STORM
    }

    pub fn worth(self, round: u32) -> u32 {
        if self.is_storm() { round.div_ceil(4) } else { 1 }
    }

    pub fn shots_in(self, round: u32) -> usize {
        if self.is_storm() { round.div_ceil(4) as usize } else { self.shots }
    }

    pub fn last_round(self, side: u32) -> u32 {
        if self.is_storm() { 12 } else { 2 * side * side }
    }
}

#[derive(Debug)]
pub struct Referee {
    pub rules: TableRules,
    side: u32,
    /// The round that is open.
    round: u32,
    seats: Vec<RefereedSeat>,
    /// By round from 0, then by seat.
    actions: Vec<Vec<Action>>,
}

/// What one round did to one fleet. All that a seat is told is put together from these.
#[derive(Debug)]
struct Toll {
    /// By seat.
    owed: Vec<OwedReport>,
    sunk: [bool; 5],
    /// It sank the last ship.
    is_fatal: bool,
}

impl Toll {
    fn water(seats: usize) -> Self {
        Self { owed: vec![OwedReport::default(); seats], sunk: [false; 5], is_fatal: false }
    }
}

#[derive(Debug)]
struct RefereedSeat {
    name: String,
    layout: Layout,
    waters: Waters,
    /// By round from 0.
    tolls: Vec<Toll>,
    score: u32,
    /// The rounds that it has passed since its last shot.
    passed: Vec<u32>,
    out: Option<(u32, Forfeit)>,
    /// The first round that it has not answered, while it is in fog and after it has forfeited there.
    silent_from: Option<u32>,
    fogs: u32,
    sits_out: Option<u32>,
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
                tolls: Vec::new(),
                score: 0,
                passed: Vec::new(),
                out: None,
                silent_from: None,
                fogs: 0,
                sits_out: None,
                story: Vec::new(),
            }
        });
        Self { rules, side, round: 1, seats: seats.collect(), actions: Vec::new() }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn afloat(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].out.is_none()).collect()
    }

    /// The fleets afloat and the ghosts, unless fog costs them this round.
    pub fn shooters(&self) -> Vec<usize> {
        let fires = |seat: &RefereedSeat| {
            seat.out.is_none_or(|(_, forfeit)| self.rules.party && forfeit == Forfeit::Unspecified)
                && seat.silent_from.is_none()
                && seat.sits_out != Some(self.round)
        };
        (0..self.seats.len()).filter(|&seat| fires(&self.seats[seat])).collect()
    }

    pub fn is_over(&self) -> bool {
        self.afloat().len() <= 1 || self.round > self.rules.last_round(self.side)
    }

    /// What the seat must have been told since the start, apart from its turns.
    pub fn story(&self, seat: usize) -> &[Event] {
        &self.seats[seat].story
    }

    /// Those that the seat has at the start of this round.
    pub fn weapons(&self, seat: usize, round: u32) -> Vec<Weapon> {
        let past = || self.actions.iter().zip(&self.seats[seat].tolls).take(round as usize - 1);
        let is_kept = |&(weapon, ship): &(Weapon, usize)| {
            self.rules.is_storm()
                && past().all(|(actions, toll)| actions[seat].weapon != Some(weapon) && !toll.sunk[ship])
        };
        WEAPONS.into_iter().filter(is_kept).map(|(weapon, _)| weapon).collect()
    }

    pub fn turn(&self, seat: usize, round: u32) -> RoundOpened {
        RoundOpened {
            round,
            shots: if self.rules.shots > 1 { self.rules.shots_in(round) as u32 } else { 0 },
            worth: if self.rules.is_storm() { self.rules.worth(round) } else { 0 },
            weapons: self.weapons(seat, round).into_iter().map(i32::from).collect(),
        }
    }

    pub fn action(&self, seat: usize, round: u32, text: &str) -> Action {
        Action::read(text, self.rules, self.side, round, &self.weapons(seat, round))
    }

    /// A volley that is mostly full, such as `B7 C7`, or now and then a weapon.
    pub fn aim(&self, seat: usize, rng: &mut impl Rng) -> String {
        let weapons = self.weapons(seat, self.round);
        if let Some((_, before, after, width, height)) =
            action::AIMS.into_iter().filter(|aim| weapons.contains(&aim.0)).choose(rng)
            && rng.random_bool(0.25)
        {
            let [column, row] = [width, height].map(|length| rng.random_range(0..=self.side - length));
            return format!("{before}{}{after}", cell_name(column, row));
        }
        let mut cells = vec![self.aim_one(seat, rng)];
        for _ in 1..self.rules.shots_in(self.round) {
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
            let passed = &mut self.seats[seat].passed;
            if shots[seat].is_some() {
                passed.clear();
            } else if passed.len() < 3 && !passed.contains(&self.round) && self.shooters().contains(&seat) {
                self.announce(NoticeKind::TimedOut, seat);
            }
        }
        let read = |(seat, text): (usize, &Option<String>)| {
            self.action(seat, self.round, text.as_deref().unwrap_or(""))
        };
        let actions: Vec<_> = shots.iter().enumerate().map(read).collect();
        for seat in &mut self.seats {
            seat.tolls.push(if seat.out.is_none() && seat.waters.is_afloat() {
                let owed = seat.waters.take(&actions);
                Toll { owed, sunk: seat.waters.just_sunk, is_fatal: !seat.waters.is_afloat() }
            } else {
                Toll::water(shots.len())
            });
        }
        self.actions.push(actions);
        let (in_fog, heard): (Vec<_>, Vec<_>) = (0..self.seats.len()).partition(|&seat| self.is_in_fog(seat));
        for index in 0..self.seats.len() {
            let mut resolved = self.seen_by(index, self.round, &heard);
            resolved.in_fog = in_fog.iter().map(|&seat| self.seats[seat].name.clone()).collect();
            resolved.score = self.seats[index].score + resolved.points;
            self.seats[index].score = resolved.score;
            self.seats[index].story.push(Event::RoundResolved(resolved));
        }
        heard.into_iter().for_each(|seat| self.put_out_if_sunk(seat));
        self.round += 1;
        self.seats.iter().map(|seat| seat.tolls.last().unwrap().owed.clone()).collect()
    }

    fn put_out_if_sunk(&mut self, seat: usize) {
        let seat = &mut self.seats[seat];
        if let (None, Some((round, _))) = (seat.out, (1..).zip(&seat.tolls).find(|(_, toll)| toll.is_fatal)) {
            seat.out = Some((round, Forfeit::Unspecified));
            seat.story.push(Event::Eliminated(Eliminated { round, forfeit: 0 }));
        }
    }

    /// Each round as the seat should have seen it, with the late reports in their own rounds.
    pub fn replay(&self, seat: usize) -> Vec<RoundResolved> {
        let (all, mut score) = (Vec::from_iter(0..self.seats.len()), 0);
        let replayed = |round| {
            let seen = self.seen_by(seat, round, &all);
            let silent = self.seats.iter().filter(|seat| seat.missed().contains(&round));
            let in_fog = silent.map(|seat| seat.name.clone()).collect();
            score += seen.points;
            RoundResolved { score, in_fog, shots: Vec::new(), ..seen }
        };
        (1..self.round).map(replayed).collect()
    }

    /// What the seat learns of a round from the shots, its own fleet, and the reports of these fleets.
    fn seen_by(&self, seat: usize, round: u32, fleets: &[usize]) -> RoundResolved {
        let (past, worth) = (round as usize - 1, self.rules.worth(round));
        let (actions, own) = (&self.actions[past], &self.seats[seat].tolls[past]);
        let tolls = || fleets.iter().map(|&fleet| (&self.seats[fleet], &self.seats[fleet].tolls[past]));
        let mut seen = RoundResolved { round, ..Default::default() };
        for ((RefereedSeat { name, .. }, action), from_me) in self.seats.iter().zip(actions).zip(&own.owed) {
            for (cell, answer) in action.shots().iter().zip(from_me.shots) {
                seen.shots.push(PublicShot { fleet: name.clone(), cell: cell.clone() });
                seen.damage.extend((0..5).filter(|&ship| answer.hits[ship]).map(|ship| Damage {
                    ship: SHIPS[ship].0.into(),
                    cell: cell.clone(),
                    fleet: name.clone(),
                    sunk: own.sunk[ship],
                }));
            }
            seen.weapons.extend(action.used_by(name));
        }
        for (RefereedSeat { name, layout, .. }, toll) in tolls() {
            seen.sunk_fleets.extend(toll.is_fatal.then(|| name.clone()));
            seen.sunk_ships.extend(victims(name, toll.sunk).filter(|_| self.rules.party));
            for (index, ship) in SHIPS.map(|(ship, ..)| i32::from(ship)).into_iter().enumerate() {
                let sinking = |bonus| Sinking { fleet: name.clone(), ship, bonus: bonus * worth };
                seen.sinkings.extend(toll.owed[seat].sunk[index].map(sinking));
                seen.points += toll.owed[seat].points(index) * worth;
                if toll.sunk[index] && self.rules.is_storm() {
                    let hitters = self.seats.iter().zip(&toll.owed).filter(|(_, owed)| owed.has_hit(index));
                    let sunk_by = hitters.map(|(hitter, _)| hitter.name.clone()).collect();
                    seen.wrecks.push(Wreck {
                        fleet: name.clone(),
                        ship,
                        cells: layout.cells(index),
                        sunk_by,
                    });
                }
            }
        }
        for (place, cell) in actions[seat].swept().iter().enumerate() {
            seen.contacts
                .extend(tolls().any(|(_, toll)| toll.owed[seat].contacts[place]).then(|| cell.clone()));
        }
        if self.rules.is_storm() {
            (seen.worth, seen.public_scores) = (worth, self.public_scores(round));
        }
        for (place, cell) in actions[seat].shots().iter().enumerate() {
            let answers = || tolls().map(|(owner, toll)| (owner, toll.owed[seat].shots[place]));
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
        seen
    }

    /// From the wrecks up to this round that no fog hides.
    fn public_scores(&self, round: u32) -> Vec<PublicScore> {
        let score = |(scorer, RefereedSeat { name, .. }): (usize, &RefereedSeat)| PublicScore {
            fleet: name.clone(),
            points: self.seats.iter().map(|owner| self.given_by_wrecks(owner.known(round), scorer)).sum(),
        };
        self.seats.iter().enumerate().map(score).collect()
    }

    /// What the ships of one fleet that sank in these rounds have given the seat, in any of them.
    fn given_by_wrecks(&self, tolls: &[Toll], seat: usize) -> u32 {
        let given = |ship| {
            (1..).zip(tolls).map(move |(round, toll)| self.rules.worth(round) * toll.owed[seat].points(ship))
        };
        (0..5).filter(|&ship| tolls.iter().any(|toll| toll.sunk[ship])).flat_map(given).sum()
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
                if !self.rules.is_storm() {
                    notice.passes = passed.len() as u32;
                    notice.passes_left = 3 - notice.passes;
                }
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
        let is_honest = |seat: usize| !silent.contains(&seat) && self.seats[seat].missed().is_empty();
        let best =
            (0..self.seats.len()).filter(|&seat| is_honest(seat)).map(|seat| self.seats[seat].score).max();
        let standings = self.seats.iter().enumerate().map(|(index, seat)| {
            let honest = is_honest(index);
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
                ships: if silent.contains(&index) { Vec::new() } else { seat.layout.placements() },
                out_in_round: seat.missed().next().unwrap_or(out_in_round),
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
