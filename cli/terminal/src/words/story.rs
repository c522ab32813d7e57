//! What happens in a game, told to one player.

use std::{slice, time::Duration};

use broadside_core::events::{ship_from, weapon_of};
use broadside_proto::{
    printable,
    v1::{self, Forfeit, Hand, MoveKind, NoticeKind, Outcome, Phase, Target, player_event::Event},
};
use broadside_rules::battleship::Weapon;

use super::{CANNOT_SAVE, clock, counted, forfeited, listed, ship, storm, width::shortened};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Shot(Outcome),
    /// A fleet is in fog, or a result may change when it is back.
    Fog,
    Good,
    Harm,
    Warning,
    /// A wave of a storm begins.
    Wave,
    /// What a member of the room has said.
    Chat,
    /// The screen shows this as a picture, so only plain lines need the words.
    Pictured,
}

impl Tone {
    pub(crate) fn note(self, text: impl Into<String>) -> Note {
        Note { tone: self, text: text.into() }
    }
}

/// Puts events into words.
#[derive(Clone, Debug)]
pub(crate) struct Narrator {
    /// The fleet that is called "you"; empty where a screen has two players, or none.
    pub(crate) listener: String,
    pub(crate) name_width: usize,
    /// A fleet that is sunk fires on.
    pub(crate) has_ghosts: bool,
}

impl Narrator {
    /// Calls nobody "you", and shortens no name.
    pub(crate) const ONLOOKER: Self =
        Self { listener: String::new(), name_width: usize::MAX, has_ghosts: false };

    pub(crate) fn name(&self, fleet: &str) -> String {
        shortened(fleet, self.name_width)
    }

    fn subject(&self, fleet: &str) -> String {
        if fleet == self.listener { "You".to_owned() } else { self.name(fleet) }
    }

    pub(crate) fn tell(&self, event: &Event) -> Vec<Note> {
        match event {
            Event::Started(started) => vec![Tone::Pictured.note(format!(
                "The game begins: {}.",
                listed(started.fleets.iter().map(|fleet| self.name(fleet)))
            ))],
            Event::RoundResolved(round) => {
                self.round(round).into_iter().chain(self.race(slice::from_ref(round))).collect()
            }
            Event::FogLifted(lifted) => self.fog_lifted(lifted),
            Event::Eliminated(out) if out.forfeit() == Forfeit::Unspecified => {
                let next = match self.has_ghosts {
                    true => "You are a ghost: fire on, and you can still be the top scorer.",
                    false => "You keep your score.",
                };
                vec![Tone::Harm.note(format!("Your last ship has sunk. {next}"))]
            }
            Event::Notice(notice) => self.notice(notice).into_iter().collect(),
            Event::Rolled(rolled) => self.roll(rolled),
            Event::MoveMade(made) => vec![Tone::Pictured.note(self.move_made(made))],
            _ => Vec::new(),
        }
    }

    /// Each round has only what that fleet adds, so its misses are no news.
    fn fog_lifted(&self, lifted: &v1::FogLifted) -> Vec<Note> {
        let whose =
            if lifted.fleet == self.listener { "Your".into() } else { self.name(&lifted.fleet) + "'s" };
        let mut notes = vec![Tone::Fog.note(format!("{whose} fog lifts."))];
        for mut round in lifted.rounds.iter().cloned() {
            round.volley.retain(|shot| shot.outcome() == Outcome::Hit);
            let found = format!("{}. sonar: {}", round.round, contacts(&round));
            notes.extend((!round.contacts.is_empty()).then(|| Tone::Plain.note(found)));
            notes.extend(self.round(&round));
        }
        notes.extend(self.race(&lifted.rounds));
        notes
    }

    fn round(&self, round: &v1::RoundResolved) -> Vec<Note> {
        let is_news = |sunk: &&v1::Victim| {
            let is_own_work = |own: &v1::Sinking| (&own.fleet, own.ship) == (&sunk.fleet, sunk.ship);
            sunk.fleet != self.listener && !round.sinkings.iter().any(is_own_work)
        };
        let sunk_ships: Vec<_> = round.sunk_ships.iter().filter(is_news).cloned().collect();
        // What the others did in a storm comes first: a screen keeps the last lines in view.
        let heading = format!("{}.", round.round);
        let weapons = round.weapons.iter().filter(|used| used.fleet != self.listener);
        let weapons = listed(weapons.map(|used| format!("{}'s {}", self.name(&used.fleet), weapon_at(used))));
        let mut notes = Vec::from_iter((!weapons.is_empty()).then(|| format!("{heading} {weapons}.")));
        let wrecks = sunk_ships.iter().filter_map(|sunk| self.wreck(round, &sunk.fleet, sunk.ship()));
        notes.extend(wrecks.map(|wreck| format!("{heading} {wreck}.")));
        let mut notes: Vec<_> = notes.into_iter().map(|text| Tone::Plain.note(text)).collect();
        notes.extend(self.shots(
            &heading,
            &self.listener,
            round,
            storm::lacks_answers(round, &self.listener),
        ));
        for sinking in &round.sinkings {
            let sank = self.sank(round, &sinking.fleet, sinking.ship());
            notes.push(Tone::Good.note(format!("{sank}: bonus {}.", sinking.bonus)));
        }
        if !sunk_ships.is_empty() && round.wrecks.is_empty() {
            notes.push(Tone::Plain.note(format!("{} sank.", self.victims(&sunk_ships))));
        }
        let others = round.shots.chunk_by(|one, next| one.fleet == next.fleet);
        let is_untold =
            |fleet: &String| *fleet != self.listener && round.weapons.iter().all(|used| used.fleet != *fleet);
        let others = listed(others.filter(|volley| is_untold(&volley[0].fleet)).map(|volley| {
            let cells: Vec<_> = volley.iter().map(|shot| printable(&shot.cell)).collect();
            format!("{} at {}", self.name(&volley[0].fleet), cells.join(" "))
        }));
        if !others.is_empty() {
            notes.push(Tone::Pictured.note(format!("Fired in round {}: {others}.", round.round)));
        }
        for damage in &round.damage {
            let verb = if damage.sunk { "sank" } else { "hit" };
            let (by, ship, cell) = (self.name(&damage.fleet), ship(damage.ship()), printable(&damage.cell));
            notes.push(Tone::Harm.note(format!("{by} {verb} your {ship} at {cell}.")));
        }
        let sunk = round.sunk_fleets.iter().filter(|fleet| **fleet != self.listener);
        let fate = if self.has_ghosts { "has no ship left, and is a ghost" } else { "is out: no ship left" };
        notes.extend(sunk.map(|fleet| Tone::Warning.note(format!("{} {fate}.", self.name(fleet)))));
        notes
    }

    /// `Bo sank Cy's destroyer at B2-C2`, if the ship became a wreck in this round.
    fn wreck(&self, round: &v1::RoundResolved, fleet: &str, class: v1::Ship) -> Option<String> {
        let wreck = round.wrecks.iter().find(|wreck| wreck.fleet == fleet && wreck.ship() == class)?;
        let (own, others): (Vec<_>, Vec<_>) = wreck.sunk_by.iter().partition(|by| **by == self.listener);
        let by = listed(own.into_iter().chain(others).map(|by| self.subject(by)));
        Some(format!("{by} sank {}'s {} at {}", self.name(fleet), ship(class), storm::span(&wreck.cells)))
    }

    fn sank(&self, round: &v1::RoundResolved, fleet: &str, class: v1::Ship) -> String {
        self.wreck(round, fleet, class)
            .unwrap_or_else(|| format!("{}'s {} sank", self.name(fleet), ship(class)))
    }

    /// The public scores, if these rounds have changed them.
    fn race(&self, rounds: &[v1::RoundResolved]) -> Option<Note> {
        let scores = &rounds.iter().rfind(|round| !round.wrecks.is_empty())?.public_scores;
        let ranked = storm::ranked(scores).into_iter();
        let ranked = listed(ranked.map(|score| format!("{} {}", self.name(&score.fleet), score.points)));
        let rank = storm::rank(scores, &self.listener);
        let rank = rank.map(|rank| format!(" Your rank is {rank} of {}.", scores.len()));
        Some(Tone::Pictured.note(format!("Public scores: {ranked}.{}", rank.unwrap_or_default())))
    }

    /// The listener's weapons that went down unused in the last of a storm's rounds.
    pub(crate) fn weapons_lost(&self, rounds: &[v1::RoundResolved]) -> Vec<Note> {
        let Some(round) = rounds.last() else { return Vec::new() };
        let own = rounds.iter().flat_map(|round| &round.weapons).filter(|used| used.fleet == self.listener);
        let used: Vec<_> = own.map(v1::WeaponUse::weapon).collect();
        let sunk = |ship| round.damage.iter().any(|hit| hit.sunk && ship_from(hit.ship()) == Some(ship));
        let lost = Weapon::ALL
            .into_iter()
            .filter(|&weapon| sunk(weapon.ship()) && !used.contains(&weapon_of(weapon)));
        lost.map(|weapon| Tone::Harm.note(format!("Your {weapon} sank with the {}.", weapon.ship())))
            .collect()
    }

    /// One fleet's round, for somebody who looks on afterwards.
    pub(crate) fn retell(&self, fleet: &str, round: &v1::RoundResolved) -> Vec<Note> {
        let name = self.name(fleet);
        let mut notes = self.shots(&format!("{name}:"), fleet, round, false);
        if let Some(last) = notes.last_mut().filter(|_| bonus(round) > 0) {
            last.text += &format!(", bonus {}", bonus(round));
        }
        let mut lost: Vec<_> =
            round.damage.iter().filter(|damage| damage.sunk).map(v1::Damage::ship).collect();
        lost.sort();
        lost.dedup();
        notes.extend(lost.into_iter().map(|lost| Tone::Harm.note(self.sank(round, fleet, lost) + ".")));
        if round.in_fog.iter().any(|lost| lost == fleet) {
            notes.push(Tone::Fog.note(format!("{name} was in fog, and never answered.")));
        }
        notes
    }

    /// What each shot did, without any bonus: `B7 hit Cy's destroyer, +10`. A weapon's misses are left out.
    fn shots(&self, heading: &str, fleet: &str, round: &v1::RoundResolved, in_fog: bool) -> Vec<Note> {
        let hits: usize = round.volley.iter().map(|shot| shot.victims.len()).sum();
        let points_a_hit = round.points.saturating_sub(bonus(round)) as usize / hits.max(1);
        let tell = |shot: &v1::ShotResolved| {
            let outcome = match shot.outcome() {
                Outcome::Hit => {
                    format!("hit {}, +{}", self.victims(&shot.victims), points_a_hit * shot.victims.len())
                }
                Outcome::TooLate if in_fog => "too late so far: fog".to_owned(),
                _ if in_fog => "no hit so far: fog".to_owned(),
                Outcome::TooLate => "too late".to_owned(),
                Outcome::Miss | Outcome::Unspecified => "miss".to_owned(),
            };
            let tone = if in_fog && shot.victims.is_empty() { Tone::Fog } else { Tone::Shot(shot.outcome()) };
            tone.note(format!("{heading} {} {outcome}", printable(&shot.cell)))
        };
        let Some(used) = round.weapons.iter().find(|used| used.fleet == fleet) else {
            return round.volley.iter().map(tell).collect();
        };
        let found = match used.weapon() {
            v1::Weapon::Sonar => contacts(round),
            _ => counted(hits as u32, "hit", "hits"),
        };
        let (tone, so_far) = if in_fog { (Tone::Fog, " so far: fog") } else { (Tone::Plain, "") };
        let telling = round.volley.iter().filter(|shot| shot.outcome() != Outcome::Miss);
        [tone.note(format!("{heading} {}: {found}{so_far}", weapon_at(used)))]
            .into_iter()
            .chain(telling.map(tell))
            .collect()
    }

    pub(crate) fn victims(&self, victims: &[v1::Victim]) -> String {
        listed(victims.iter().map(|victim| format!("{}'s {}", self.name(&victim.fleet), ship(victim.ship()))))
    }

    pub(crate) fn notice(&self, notice: &v1::Notice) -> Option<Note> {
        let who = self.subject(&notice.fleet);
        let passed = |how: &str| {
            let they = if notice.fleet == self.listener { "you" } else { "they" };
            let warning = match notice.passes_left {
                0 => String::new(),
                left => {
                    format!(" {} in a row, and {they} forfeit.", counted(left, "more pass", "more passes"))
                }
            };
            format!("{who} {how} in round {}.{warning}", notice.round)
        };
        Some(Tone::Warning.note(match notice.kind() {
            NoticeKind::Paused => "The game is paused.".to_owned(),
            NoticeKind::Resumed => "The pause is over.".to_owned(),
            NoticeKind::Skipped => passed("got skipped"),
            NoticeKind::TimedOut => passed("ran out of time"),
            NoticeKind::Forfeited => format!("{who} {}.", forfeited(notice.forfeit())),
            NoticeKind::InFog => {
                return Some(Tone::Fog.note(format!("{who} went into fog in round {}.", notice.round)));
            }
            NoticeKind::SitsOut => {
                format!("{who} must pass round {}, after being in fog again.", notice.round)
            }
            NoticeKind::Unspecified => return None,
        }))
    }

    fn roll(&self, rolled: &v1::Rolled) -> Vec<Note> {
        let (Some(roll), Some(position)) = (&rolled.roll, &rolled.position) else { return Vec::new() };
        let [one, two] = &position.players[..] else { return Vec::new() };
        let (one, two, first) = (self.name(&one.fleet), self.name(&two.fleet), self.name(&position.to_move));
        let told = roll.throws.iter().map(|throw| {
            let next =
                if throw.seat_one == throw.seat_two { "A tie".into() } else { format!("{first} begins") };
            format!("{one} rolls {}, {two} rolls {}. {next}.", throw.seat_one, throw.seat_two)
        });
        told.map(|text| Tone::Plain.note(text)).collect()
    }

    pub(crate) fn move_made(&self, made: &v1::MoveMade) -> String {
        let presses = made.r#move.unwrap_or_default();
        let (hand, other) = if presses.hand() == Hand::Left { ("left", "right") } else { ("right", "left") };
        let whose = if self.listener.is_empty() || self.listener == made.fleet { "their" } else { "your" };
        let what = match (made.kind(), presses.target()) {
            (MoveKind::Revive, _) if presses.give > 0 => format!("gives {other} {}", presses.give),
            (MoveKind::Revive, _) => format!("revives {other}"),
            (MoveKind::Merge, _) => format!("merges into {other}"),
            (_, Target::TheirLeft) => format!("to {whose} left"),
            _ => format!("to {whose} right"),
        };
        format!("{}. {}: {hand} {what}", made.ply, self.name(&made.fleet))
    }

    /// Who came and went between two tables.
    pub(crate) fn changes(&self, before: &v1::Table, after: &v1::Table) -> Vec<Note> {
        let mut texts = Vec::new();
        match (before.reconnecting, after.reconnecting) {
            (false, true) => texts.push("The coordinator does not answer. Reconnecting.".to_owned()),
            (true, false) => texts.push("Connected again.".to_owned()),
            _ => {}
        }
        texts.extend((after.cannot_save && !before.cannot_save).then(|| CANNOT_SAVE.to_owned()));
        for seat in after.seats.iter().filter(|seat| seat.fleet != self.listener) {
            let change = match before.seats.iter().find(|earlier| earlier.fleet == seat.fleet) {
                None if after.phase() == Phase::Lobby => "has a seat",
                Some(earlier) if !seat.out && seat.offline && !earlier.offline => "is offline",
                Some(earlier) if !seat.out && earlier.offline && !seat.offline => "is online",
                Some(earlier) if !seat.out && seat.away && !earlier.away => "is away",
                Some(earlier) if !seat.out && earlier.away && !seat.away && !seat.offline => "is back",
                _ => continue,
            };
            texts.push(format!("{} {change}.", self.name(&seat.fleet)));
        }
        if let (None, Some((fleets, left))) = (storm::missed(before), storm::missed(after)) {
            let fleets = listed(fleets.into_iter().map(|fleet| self.name(fleet)));
            let left = clock(Duration::from_millis(left.into()));
            texts.push(format!("{left} left for {fleets} to come out of the fog, or forfeit."));
        }
        let gone = before.seats.iter().filter(|seat| after.seats.iter().all(|now| now.fleet != seat.fleet));
        texts.extend(gone.map(|seat| format!("{} left the lobby.", self.subject(&seat.fleet))));
        texts.into_iter().map(|text| Tone::Pictured.note(text)).collect()
    }
}

/// `strike at B7-D9`.
fn weapon_at(used: &v1::WeaponUse) -> String {
    format!("{} at {}", storm::weapon(used.weapon()), storm::span(&used.cells))
}

fn contacts(round: &v1::RoundResolved) -> String {
    match &round.contacts[..] {
        [] => "no contact".to_owned(),
        cells => format!("contact at {}", printable(&cells.join(" "))),
    }
}

/// The part of a round's points that comes from sinkings.
fn bonus(round: &v1::RoundResolved) -> u32 {
    round.sinkings.iter().map(|sinking| sinking.bonus).sum()
}

/// A notice in words, for somebody who looks on. A kind that this version does not know has none.
pub fn notice_line(notice: &v1::Notice) -> Option<String> {
    Narrator::ONLOOKER.notice(notice).map(|note| note.text)
}
