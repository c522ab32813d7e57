//! A second node, written from `docs/protocol.md` with none of the real one's code. It can be told to lie.

mod deceit;
pub mod wire;

use std::collections::{BTreeMap, BTreeSet};

use broadside_proto::v1::{self, LieKind, Weapon, entry::Kind, play_request::Command};
use prost::Message;
use rand::{Rng, RngExt};

pub use self::deceit::{Confession, Deceit, Farewell};
use self::wire::{Key, Route};
use crate::{Action, Answer, Contender, Layout, OwedReport, Plan, TableRules, WEAPONS, Waters};

#[derive(Debug)]
pub struct Stranger {
    pub deceit: Option<Deceit>,
    /// No single lie is told before this round.
    pub from_round: u32,
    /// The fleet after a ship was moved.
    pub moved: Layout,
    pub farewell: Farewell,
    /// It withholds its reports of these rounds, until a round opens that is not among them.
    pub hides_in: Vec<u32>,
    /// It never reports a later round.
    pub last_report: u32,
    pub confession: Option<Confession>,
    /// The cell of the first shot that it answered falsely.
    pub false_cell: Option<String>,
    /// Every report that it has received, by round and sender's seat.
    pub heard: BTreeMap<(u32, u32), Option<Vec<u8>>>,
    plan: Plan,
    token: Key,
    signing: Key,
    sending: Key,
    receiving: Key,
    salt: Key,
    seat: u32,
    /// To and from each other seat.
    routes: BTreeMap<u32, (Route, Route)>,
    others: Vec<(u32, v1::Seated)>,
    /// The weapons that the log shows each other seat to have used or lost.
    spent: Vec<(u32, Weapon)>,
    /// The true fleet and the moved one, while it is in play.
    waters: Option<[Waters; 2]>,
    /// From `hash(0)` on.
    hashes: Vec<[u8; 32]>,
    /// Where each salvo is in the log, by round from 0.
    salvo_seqs: Vec<usize>,
    landed: u32,
    /// The seats that the log shows sunk or forfeited.
    out: BTreeSet<u32>,
    withheld: Vec<v1::Report>,
    is_in_fog: bool,
    first_lie_seq: Option<usize>,
    has_opened: bool,
    has_forfeited: bool,
}

impl Stranger {
    pub fn new(plan: Plan, rng: &mut impl Rng) -> Self {
        let [token, signing, sending, receiving, salt] = rng.random();
        Self {
            deceit: None,
            from_round: 1,
            moved: plan.layout,
            farewell: Farewell::Opens,
            hides_in: Vec::new(),
            last_report: u32::MAX,
            confession: None,
            false_cell: None,
            heard: BTreeMap::new(),
            plan,
            token,
            signing,
            sending,
            receiving,
            salt,
            seat: 0,
            routes: BTreeMap::new(),
            others: Vec::new(),
            spent: Vec::new(),
            waters: None,
            hashes: vec![[0; 32]],
            salvo_seqs: Vec::new(),
            landed: 0,
            out: BTreeSet::new(),
            withheld: Vec::new(),
            is_in_fog: false,
            first_lie_seq: None,
            has_opened: false,
            has_forfeited: false,
        }
    }

    /// What it sends in answer to the next entry of the log.
    pub fn read(&mut self, stored: &[u8]) -> Vec<Command> {
        self.hashes.push(wire::next_hash(self.hashes.last().unwrap(), stored));
        let entry = v1::Entry::decode(stored).unwrap();
        match entry.kind.unwrap() {
            Kind::Seated(seated) if seated.name == self.plan.name => {
                self.seat = entry.seat;
                let commitment = wire::commitment(&self.plan.game, self.seat, &self.ships(), &self.salt);
                return vec![Command::Commit(v1::Committed { commitment: commitment.to_vec() })];
            }
            Kind::Seated(seated) => self.others.push((entry.seat, seated)),
            Kind::Started(_) => return self.start(),
            Kind::Salvo(salvo) => {
                let report = self.answer(&salvo);
                self.withheld.extend(report);
                return self.report(salvo.round);
            }
            Kind::Reports(v1::Reports { round, seats }) => {
                self.landed = round;
                let heard =
                    seats.iter().flat_map(|said| self.hear(said.seat, round, said.afloat, &said.sealed));
                return [heard.collect(), self.report(round + 1), self.fire()].concat();
            }
            Kind::Late(late) => return self.hear(entry.seat, late.round, late.afloat, &late.sealed),
            Kind::Fogged(_) if entry.seat == self.seat => self.is_in_fog = true,
            Kind::Lifted(lifted) if entry.seat == self.seat => {
                self.is_in_fog = false;
                return if lifted.sits_out { Vec::new() } else { self.fire() };
            }
            Kind::Forfeited(_) if entry.seat == self.seat => {
                self.has_forfeited = true;
                // A lie that was never sent is none.
                self.confession.take_if(|lie| self.withheld.iter().any(|report| report.round == lie.round));
                return self.open();
            }
            Kind::Forfeited(_) => _ = self.out.insert(entry.seat),
            Kind::Ended(_) if self.farewell != Farewell::NeverOpens => {
                let reveal = Command::Reveal(v1::Revealed { receiving_secret: self.receiving.to_vec() });
                return [vec![reveal], self.open()].concat();
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn owes_reports(&self) -> bool {
        !self.withheld.is_empty()
    }

    fn ships(&self) -> String {
        let ships = if self.deceit == Some(Deceit::IllegalFleet) { 4 } else { 5 };
        self.plan.layout.plain().split_inclusive('\n').take(ships).collect()
    }

    fn start(&mut self) -> Vec<Command> {
        let (game, key) = (&self.plan.game, |bytes: &[u8]| bytes.try_into().unwrap());
        for (other, seated) in &self.others {
            let to = Route::new(game, self.seat, *other, self.sending, key(&seated.receiving_key));
            let from = Route::new(game, *other, self.seat, self.receiving, key(&seated.sending_key));
            self.routes.insert(*other, (to, from));
        }
        // The shots of the others come first and its own is left out, so its own place is past them.
        self.waters =
            Some([self.plan.layout, self.moved].map(|layout| Waters::new(self.routes.len(), &layout)));
        self.fire()
    }

    /// In the round that is open, if there is one and it may.
    fn fire(&self) -> Vec<Command> {
        let (settings, round) = (self.plan.settings, self.landed + 1);
        let is_open = settings.players - self.out.len() as u32 > 1
            && round <= settings.battleship().unwrap().max_rounds
            && self.salvo_seqs.len() < round as usize;
        let is_in = TableRules::of(settings).party || !self.out.contains(&self.seat);
        let fire = Command::Fire(v1::Fire { round, cell: self.plan.shot(round).to_owned() });
        Vec::from_iter((is_open && is_in && !self.has_forfeited && !self.is_in_fog).then_some(fire))
    }

    /// All that it owes and is willing to send in this round, the oldest first.
    fn report(&mut self, round: u32) -> Vec<Command> {
        let is_due = |report: &mut v1::Report| {
            !self.has_forfeited && !self.hides_in.contains(&round) && report.round <= self.last_report
        };
        self.withheld.extract_if(.., is_due).map(Command::Report).collect()
    }

    /// What each other seat does in this salvo.
    fn actions(&mut self, salvo: &v1::Salvo) -> Vec<Action> {
        let (rules, side) = (TableRules::of(self.plan.settings), self.side());
        let action_of = |&seat: &u32| {
            let mut weapons = WEAPONS.map(|(weapon, _)| weapon).to_vec();
            weapons.retain(|&weapon| !self.spent.contains(&(seat, weapon)));
            let text = wire::salvo_text(salvo, seat).unwrap_or_default();
            let action = Action::read(&text, rules, side, salvo.round, &weapons);
            self.spent.extend(action.weapon.map(|weapon| (seat, weapon)));
            action
        };
        self.routes.keys().map(action_of).collect()
    }

    fn side(&self) -> u32 {
        self.plan.settings.battleship().unwrap().side
    }

    fn answer(&mut self, salvo: &v1::Salvo) -> Option<v1::Report> {
        let seq = self.hashes.len() - 1;
        self.salvo_seqs.push(seq);
        let (rules, side, shots) = (TableRules::of(self.plan.settings), self.side(), self.actions(salvo));
        let [real, moved] = self.waters.as_mut()?;
        let (truth, is_afloat, mut sunk) = (real.take(&shots), real.is_afloat(), real.just_sunk);
        let true_public = wire::public(rules, &self.plan.layout, sunk);
        let (mut said, mut afloat, mut public, mut rubbish) =
            (truth.clone(), is_afloat, true_public.clone(), false);
        match self.deceit {
            Some(Deceit::MovesShip | Deceit::OpensMovedShip) => {
                (said, afloat) = (moved.take(&shots), moved.is_afloat());
                public = wire::public(rules, &self.moved, moved.just_sunk);
            }
            Some(Deceit::AfloatWhenSunk) => afloat = true,
            Some(Deceit::GivesEverythingAway) => {
                let mut everything = OwedReport { sunk: [Some(30); 5], ..OwedReport::default() };
                everything.shots[..rules.shots].fill(Answer { hits: [true; 5], too_late: false });
                said.fill(everything);
            }
            _ if self.confession.is_some() || salvo.round < self.from_round => {}
            Some(Deceit::SunkWhenAfloat) => afloat = false,
            Some(Deceit::SealsRubbish) => rubbish = true,
            Some(Deceit::HidesPublicSinking) => public.fill(0),
            Some(Deceit::InventsPublicSinking) => {
                sunk[salvo.round as usize % 5] = true;
                public = wire::public(rules, &self.plan.layout, sunk);
            }
            Some(deceit) => {
                deceit.falsify(&mut said, &shots, salvo.round as usize % rules.shots);
                if rules.is_storm() {
                    deceit.falsify_storm(&mut said, &shots, &mut public, side);
                }
            }
            None => {}
        }
        if self.false_cell.is_none() {
            self.false_cell =
                (0..shots.len()).find_map(|to| deceit::false_cell(&said[to], &truth[to], &shots[to]));
        }
        let lie = said.iter().zip(&truth).find_map(|(said, truth)| deceit::kind_of_lie(said, truth));
        let public_lie = if rules.is_storm() { LieKind::Wreck } else { LieKind::PublicSinking };
        let lie = lie
            .or(rubbish.then_some(LieKind::Unreadable))
            .or((public != true_public).then_some(public_lie))
            .or((afloat != is_afloat).then_some(LieKind::Afloat));
        if let Some(kind) = lie {
            self.confession.get_or_insert(Confession { kind, round: salvo.round });
            self.first_lie_seq.get_or_insert(seq);
        }
        let seal =
            |((to, _), told): (&(Route, Route), _)| to.seal(&self.hashes[seq], &wire::report(told, rules));
        let mut sealed: Vec<_> = self.routes.values().zip(&said).flat_map(seal).collect();
        sealed[0] ^= u8::from(rubbish);
        sealed.extend(public);
        self.waters.take_if(|_| !afloat);
        Some(v1::Report { round: salvo.round, afloat, sealed: sealed.into() })
    }

    /// One seat's answer to a round, in time or late.
    fn hear(&mut self, seat: u32, round: u32, afloat: bool, sealed: &[u8]) -> Vec<Command> {
        self.out.extend((!afloat).then_some(seat));
        if seat == self.seat {
            return if afloat { Vec::new() } else { self.open() };
        }
        let rules = TableRules::of(self.plan.settings);
        let length = wire::report_length(rules) + wire::TAG_BYTES;
        let place = (1..self.seat).filter(|&other| other != seat).count();
        let salvo = &self.hashes[self.salvo_seqs[round as usize - 1]];
        self.heard
            .insert((round, seat), self.routes[&seat].1.open(salvo, &sealed[place * length..][..length]));
        if rules.is_storm() {
            // It is the only liar at its table, so it believes every wreck.
            let wrecks = &sealed[self.routes.len() * length..];
            let lost = WEAPONS.into_iter().filter(|&(_, ship)| wrecks[2 * ship] != 0);
            self.spent.extend(lost.map(|(weapon, _)| (seat, weapon)));
        }
        Vec::new()
    }

    fn open(&mut self) -> Vec<Command> {
        self.waters = None;
        if std::mem::replace(&mut self.has_opened, true) || self.farewell == Farewell::NeverOpens {
            return Vec::new();
        }
        if let Some(kind) = self.deceit.and_then(Deceit::in_the_opening) {
            self.confession = Some(Confession { kind, round: 0 });
        }
        let early = self.first_lie_seq.filter(|_| self.farewell == Farewell::SignsEarly);
        let seq = early.unwrap_or(self.hashes.len() - 1);
        let mut opening = v1::Opening {
            ships: if self.deceit == Some(Deceit::OpensMovedShip) {
                self.moved.plain()
            } else {
                self.ships()
            },
            salt: self.salt.to_vec(),
            sending_secret: if self.deceit == Some(Deceit::OpensWrongKey) { self.salt } else { self.sending }
                .to_vec(),
            seq: seq as u32,
            hash: self.hashes[seq].to_vec(),
            signature: Vec::new(),
        };
        opening.signature = wire::sign_opening(self.signing, &self.plan.game, self.seat, &opening);
        vec![Command::Open(opening)]
    }
}

impl Contender for Stranger {
    fn hello(&mut self) -> v1::Hello {
        let seated = v1::Seated {
            name: self.plan.name.clone(),
            signing_key: wire::signing_key(self.signing).to_vec(),
            sending_key: wire::exchange_key(self.sending).to_vec(),
            receiving_key: wire::exchange_key(self.receiving).to_vec(),
            bot: false,
        };
        v1::Hello {
            game: self.plan.game.clone(),
            token: self.token.to_vec(),
            after: self.hashes.len() as u32 - 1,
            join: Some(seated),
            create: Some(self.plan.settings),
            or_join: true,
        }
    }

    fn receive(&mut self, response: v1::PlayResponse) -> Vec<Command> {
        response.entries.iter().flat_map(|stored| self.read(stored)).collect()
    }
}
