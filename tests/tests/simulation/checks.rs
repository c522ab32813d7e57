//! The guarantees, checked from outside the code under test.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::v1::{self, Forfeit, Verdict, entry::Kind, play_request::Command, player_event::Event};

use crate::{fog::left_a_round_unreported, script::SeedScript};

#[derive(Debug)]
#[expect(dead_code, reason = "the fields are for whoever reads the failure")]
pub(crate) enum Violation {
    NeverEnded,
    /// An honest node stopped, or lost its seat, at an honest coordinator.
    Halted(usize, String),
    PickLost {
        seat: usize,
        round: u32,
    },
    PickChanged {
        seat: usize,
        round: u32,
    },
    /// Two different sets of reports for one round: the same keys sealed both, or the fleet was probed.
    TwoAnswers {
        seat: usize,
        round: u32,
    },
    /// A node that started again told a round differently, or out of order.
    Retold {
        seat: usize,
        round: u32,
    },
    TranscriptsDiffer,
    Accused(Box<v1::Standing>),
    PunishedForAShortFault,
    /// A ghost forfeited without resigning.
    GhostPunished(Box<v1::Entry>),
    /// A ghost that was online and quick lost a volley.
    GhostLeftOut,
    /// This entry takes more of a player's time than the coordinator was awake for.
    ChargedForASuspension(Box<v1::Entry>),
    OtherStandings,
    FogChangedAScore {
        seat: usize,
        round: u32,
    },
}

/// All that one player ever sent and was told, across crashes.
#[derive(Default)]
pub(crate) struct Diary {
    seat: usize,
    /// The picks that the player was told are final.
    picks: BTreeMap<u32, String>,
    shots: BTreeMap<u32, String>,
    reports: BTreeMap<u32, v1::Report>,
    results: Vec<v1::RoundResolved>,
    /// What each fleet added to a round when it came out of fog.
    late: BTreeMap<String, BTreeMap<u32, v1::RoundResolved>>,
}

/// Whether the value was there before; `None` if another was.
fn remember<T: Clone + PartialEq>(by_round: &mut BTreeMap<u32, T>, round: u32, value: &T) -> Option<bool> {
    by_round.insert(round, value.clone()).map_or(Some(false), |before| (before == *value).then_some(true))
}

impl Diary {
    pub(crate) fn new(seat: usize) -> Self {
        Self { seat, ..Self::default() }
    }

    /// Whether it is a shot or report that was sent before.
    pub(crate) fn note_sent(&mut self, command: &Command) -> Result<bool, Violation> {
        let seat = self.seat;
        match command {
            &Command::Fire(v1::Fire { round, ref cell }) => {
                remember(&mut self.shots, round, cell).ok_or(Violation::PickChanged { seat, round })
            }
            Command::Report(report @ v1::Report { round, .. }) => remember(&mut self.reports, *round, report)
                .ok_or(Violation::TwoAnswers { seat, round: *round }),
            _ => Ok(false),
        }
    }

    pub(crate) fn note_told(&mut self, event: &Event) -> Result<(), Violation> {
        let seat = self.seat;
        match *event {
            Event::Fired(v1::Fired { round, ref cell, .. }) => {
                remember(&mut self.picks, round, cell).map(drop).ok_or(Violation::PickChanged { seat, round })
            }
            Event::RoundOpened(v1::RoundOpened { round, .. }) if self.picks.contains_key(&round) => {
                Err(Violation::PickLost { seat, round })
            }
            Event::RoundResolved(ref resolved @ v1::RoundResolved { round, .. }) => {
                if round as usize == self.results.len() + 1 {
                    self.results.push(resolved.clone());
                }
                let is_as_before = self.results.get(round as usize - 1) == Some(resolved);
                if is_as_before { Ok(()) } else { Err(Violation::Retold { seat, round }) }
            }
            Event::FogLifted(ref lifted) => {
                lifted.rounds.iter().try_for_each(|late @ &v1::RoundResolved { round, .. }| {
                    let known = self.late.entry(lifted.fleet.clone()).or_default();
                    remember(known, round, late).map(drop).ok_or(Violation::Retold { seat, round })
                })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn points_in(&self, round: u32) -> u32 {
        let late = self.late.values().filter_map(|rounds| rounds.get(&round));
        self.results.get(round as usize - 1).into_iter().chain(late).map(|resolved| resolved.points).sum()
    }

    /// The newest total that the player was told, if the rounds add up to it.
    fn score(&self) -> Option<u32> {
        let told = self.results.iter().chain(self.late.values().flat_map(BTreeMap::values));
        let sum = told.clone().map(|resolved| resolved.points).sum();
        (told.map(|resolved| resolved.score).max().unwrap_or(0) == sum).then_some(sum)
    }
}

/// What a log shows of passes, forfeits and ghosts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Incidents {
    /// Of a fleet afloat, or a ghost's forfeit.
    pub(crate) pass_or_forfeit: bool,
    pub(crate) forfeit: bool,
    /// Some fleet has reported a round late,
    pub(crate) late: bool,
    /// or has at least been in fog.
    pub(crate) fog: bool,
    /// No round waits for a ghost that is offline, so even a short fault may cost it a volley.
    pub(crate) ghost_passed: bool,
    pub(crate) ghost_fired: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum SimulatedRole {
    Afloat,
    InFog,
    Ghost,
    Out,
}

/// Holds every salvo against the players' picks.
pub(crate) fn check_log(
    log: &[v1::Entry],
    diaries: &[&Diary],
    script: &SeedScript,
) -> Result<Incidents, Violation> {
    let mut roles = vec![SimulatedRole::Afloat; diaries.len()];
    let sunk = if script.has_ghosts() { SimulatedRole::Ghost } else { SimulatedRole::Out };
    let (mut incidents, mut sitting_out) = (Incidents::default(), Vec::new());
    for entry in log {
        match entry.kind.as_ref().unwrap() {
            Kind::Forfeited(forfeited) => {
                let was = std::mem::replace(&mut roles[entry.seat as usize - 1], SimulatedRole::Out);
                if matches!(was, SimulatedRole::Ghost | SimulatedRole::Out)
                    && forfeited.reason() != Forfeit::Resigned
                {
                    return Err(Violation::GhostPunished(entry.clone().into()));
                }
                (incidents.pass_or_forfeit, incidents.forfeit) = (true, true);
            }
            Kind::Fogged(_) => (roles[entry.seat as usize - 1], incidents.fog) = (SimulatedRole::InFog, true),
            Kind::Late(late) => {
                incidents.late = true;
                roles[entry.seat as usize - 1] = if late.afloat { SimulatedRole::InFog } else { sunk };
            }
            Kind::Lifted(lifted) => {
                let role = &mut roles[entry.seat as usize - 1];
                *role = if *role == sunk { sunk } else { SimulatedRole::Afloat };
                sitting_out.extend(lifted.sits_out.then_some(entry.seat as usize - 1));
            }
            Kind::Reports(reports) => {
                for said in reports.seats.iter().filter(|said| !said.afloat) {
                    roles[said.seat as usize - 1] = sunk;
                }
            }
            &Kind::Salvo(v1::Salvo { round, ref shots, ref actions, .. }) => {
                for (seat, (diary, role)) in diaries.iter().zip(&roles).enumerate() {
                    let own = shots.iter().filter(|shot| shot.seat as usize == seat + 1);
                    let action = actions
                        .iter()
                        .filter(|action| action.seat as usize == seat + 1)
                        .map(|action| &*action.text);
                    let volley = own.map(|shot| &*shot.cell).chain(action).collect::<Vec<_>>().join(" ");
                    let is_as_picked = diary.shots.get(&round) == Some(&volley)
                        && diary.picks.get(&round).is_none_or(|pick| *pick == volley);
                    match (role, volley.is_empty()) {
                        (SimulatedRole::Out | SimulatedRole::InFog, true) => {}
                        (_, true) if sitting_out.contains(&seat) => {}
                        (SimulatedRole::Ghost, true) => incidents.ghost_passed = true,
                        (SimulatedRole::Afloat, true) if script.has_turn_limit() => {
                            incidents.pass_or_forfeit = true
                        }
                        (SimulatedRole::Afloat, true) => return Err(Violation::PickLost { seat, round }),
                        (SimulatedRole::Ghost, false) if is_as_picked => incidents.ghost_fired = true,
                        (SimulatedRole::Afloat, false) if is_as_picked => {}
                        (_, false) => return Err(Violation::PickChanged { seat, round }),
                    }
                }
                sitting_out.clear();
            }
            _ => {}
        }
    }
    Ok(incidents)
}

/// Holds every pass and every Curuk clock against the times at which the entries were logged, which
/// leave out every suspension.
pub(crate) fn check_times(
    log: &[v1::Entry],
    times: &[Duration],
    settings: v1::Settings,
) -> Result<(), Violation> {
    let turn_ms = 1000 * settings.battleship().map_or(0, |game| game.turn_seconds);
    let mut clocks_ms = [1000 * settings.curuk().map_or(0, |game| game.clock_seconds); 2];
    let (mut turn_opened, mut in_play) = (Duration::ZERO, Vec::from_iter(1..=settings.players));
    for (entry, &time) in log.iter().zip(times) {
        let kind = entry.kind.as_ref().unwrap();
        let mut set_clock =
            |ms| std::mem::replace(&mut clocks_ms[entry.seat as usize - 1], ms).saturating_sub(ms);
        let charged_ms = match kind {
            Kind::Salvo(salvo)
                if in_play
                    .iter()
                    .any(|&seat| !has_fired(salvo, seat) && !salvo.unawaited.contains(&seat)) =>
            {
                turn_ms
            }
            Kind::Moved(moved) => set_clock(moved.clock_ms),
            Kind::Forfeited(forfeited) if forfeited.reason() == Forfeit::Clock => set_clock(0),
            _ => 0,
        };
        if Duration::from_millis(charged_ms.into()) > time - turn_opened {
            return Err(Violation::ChargedForASuspension(entry.clone().into()));
        }
        match kind {
            Kind::Forfeited(_) | Kind::Fogged(_) => in_play.retain(|&seat| seat != entry.seat),
            Kind::Reports(reports) => {
                (turn_opened, in_play) =
                    (time, reports.seats.iter().filter(|said| said.afloat).map(|said| said.seat).collect());
            }
            Kind::Started(_) | Kind::Rolled(_) | Kind::Moved(_) => turn_opened = time,
            _ => {}
        }
    }
    Ok(())
}

fn has_fired(salvo: &v1::Salvo, seat: u32) -> bool {
    salvo.shots.iter().any(|shot| shot.seat == seat) || salvo.actions.iter().any(|action| action.seat == seat)
}

/// Only a seat that never opened or stayed in fog may be unverified, and the audit must count what the players were told.
pub(crate) fn check_verdicts(
    game_over: &v1::GameOver,
    log: &[v1::Entry],
    diaries: &[&Diary],
) -> Result<(), Violation> {
    for standing in &game_over.standings {
        let has_opened = log
            .iter()
            .any(|entry| entry.seat == standing.seat && matches!(entry.kind, Some(Kind::Opened(_))));
        let deserved = if has_opened && !left_a_round_unreported(log, standing.seat) {
            Verdict::Honest
        } else {
            Verdict::Unverified
        };
        if standing.verdict() != deserved {
            return Err(Violation::Accused(standing.clone().into()));
        }
        if !standing.incomplete && Some(standing.score) != diaries[standing.seat as usize - 1].score() {
            return Err(Violation::OtherStandings);
        }
    }
    Ok(())
}
