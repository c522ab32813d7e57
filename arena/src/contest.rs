//! One game of a tournament, judged by the real rules.
//!
//! Its randomness comes from the seed and its deal alone, so it is the same on any thread and in any run.

use std::mem;

use anyhow::bail;
use broadside_bots::{
    Level,
    battleship::{Bot, Seat, deploy},
};
use broadside_node::autopilot::{CommandLine, Pilot, Program, program_span};
use broadside_proto::{
    FleetName, GameCode,
    v1::{Joined, Replay, player_event::Event},
};
use broadside_rules::battleship::{Action, Fleet};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tracing::{Instrument, Span};

use crate::{
    chronicle::{Chronicle, GameSetup},
    contestant::Contestant,
    result::{GameResult, Mishap, MishapKind, SeatResult},
    schedule::{Fixture, Meetings},
    standby::Standby,
    tournament::Tournament,
};

/// A game in progress, or one that is over. Its lists are by seat.
#[derive(Debug)]
pub(crate) struct Contest<'a> {
    tournament: &'a Tournament,
    number: u64,
    /// `None` for the target of a bot that plays alone: a random fleet that does not fire.
    entries: Vec<Option<usize>>,
    /// As the programs hear them.
    names: Vec<String>,
    contestants: Vec<Contestant>,
    mishaps: Vec<Option<Mishap>>,
    chronicle: Chronicle,
}

impl<'a> Contest<'a> {
    /// Plays to the end, after which no program is left but on standby. It fails if one cannot be started,
    /// since that is no fault of the program's.
    pub(crate) async fn play(
        tournament: &'a Tournament,
        fixture: &Fixture,
        standby: &Standby,
        absence: impl Fn(usize) -> Option<Mishap>,
    ) -> anyhow::Result<Self> {
        Ok(Self::open(tournament, fixture, standby, absence).await?.play_out(standby).await)
    }

    /// Deals the fleets and starts the programs, except those for whose entry `absence` has a reason.
    async fn open(
        tournament: &'a Tournament,
        fixture: &Fixture,
        standby: &Standby,
        absence: impl Fn(usize) -> Option<Mishap>,
    ) -> anyhow::Result<Self> {
        let &Tournament { grid, options, .. } = tournament;
        let target = (fixture.seats.len() == 1).then_some(None);
        let entries: Vec<_> = target.into_iter().chain(fixture.seats.iter().copied().map(Some)).collect();
        let pilots: Vec<_> = entries.iter().map(|&entry| Some(&tournament.entries[entry?].pilot)).collect();

        let mut rng = ChaCha8Rng::seed_from_u64(tournament.seed);
        rng.set_stream(fixture.deal);
        let setup =
            GameSetup { code: GameCode::from_number(rng.random()), players: entries.len(), grid, options };
        let deal = |pilot: &Option<&Pilot>| match (pilot, tournament.meetings) {
            (Some(Pilot::Bot(level)), Meetings::AllAtOnce | Meetings::Alone) => {
                deploy(*level, grid, &mut rng)
            }
            // In a league a fleet goes with its seat, so that both sides get the same ones.
            _ => deploy(Level::Easy, grid, &mut rng),
        };
        let mut fleets: Vec<_> = pilots.iter().map(deal).collect();

        let (names, mut contestants) = (setup.plain_names(), Vec::new());
        for (index, (&entry, pilot)) in entries.iter().zip(pilots).enumerate() {
            let seed = rng.random();
            contestants.push(match (entry.and_then(&absence), pilot) {
                (Some(mishap), _) => Contestant::Absent(mishap),
                (None, None) => Contestant::Idle,
                (None, Some(&Pilot::Bot(level))) => {
                    let seat = Seat { grid, players: setup.players, index };
                    Contestant::Bot(Box::new(Bot::new(level, seat, options, seed)))
                }
                (None, Some(Pilot::Program(command))) => {
                    let joined = setup.joined(index, &names);
                    let started = async {
                        let kept = standby.take(entry.expect("a program is an entry")).await;
                        start(tournament, command, kept, joined, &mut fleets[index]).await
                    };
                    match (started.instrument(span(tournament, entry, fixture.number, 0)).await, entry) {
                        (Ok(program), _) => Contestant::Program(Box::new(program)),
                        (Err(Mishap { kind: MishapKind::NotStarted, cause, .. }), Some(entry)) => {
                            bail!("{} {cause}", tournament.entries[entry].name)
                        }
                        (Err(mishap), _) => Contestant::Absent(mishap),
                    }
                }
            });
        }
        let mut chronicle = Chronicle::new(setup, &fleets);
        for (seat, contestant) in contestants.iter_mut().enumerate() {
            chronicle.note_printed(0, seat, contestant.printed());
            contestant.tell(|| chronicle.start_events(seat, &names));
        }
        let mishaps = vec![None; entries.len()];
        Ok(Self { tournament, number: fixture.number, entries, names, contestants, mishaps, chronicle })
    }

    /// Starts this entry alone, and gives what keeps it from making its first move of the game.
    pub(crate) async fn rehearse(
        tournament: &'a Tournament,
        fixture: &Fixture,
        entry: usize,
    ) -> anyhow::Result<Option<Mishap>> {
        let mut contest = Self::open(tournament, fixture, &Standby::default(), |other| {
            (other != entry).then(Mishap::resigned)
        })
        .await?;
        let seat = contest.entries.iter().position(|&seated| seated == Some(entry)).expect("it has a seat");
        let (span, turn) = (contest.span(seat, 1), contest.chronicle.game().turn(seat));
        Ok(contest.contestants[seat]
            .pick(tournament.grid, tournament.options, turn)
            .instrument(span)
            .await
            .err())
    }

    async fn play_out(mut self, standby: &Standby) -> Self {
        while !self.chronicle.game().is_over() {
            self.play_round().await;
        }
        let round = self.chronicle.game().rounds() + 1;
        for seat in 0..self.contestants.len() {
            let (span, contestant) = (self.span(seat, round), &mut self.contestants[seat]);
            contestant.tell(|| vec![Event::GameOver(self.chronicle.game_over(&self.names))]);
            let Contestant::Program(mut program) = mem::replace(contestant, Contestant::Idle) else {
                continue;
            };
            match self.entries[seat].filter(|&entry| self.tournament.entries[entry].stays()) {
                Some(entry) => standby.keep(entry, *program).instrument(span).await,
                None => {
                    program.finish().instrument(span).await;
                    self.chronicle.note_printed(round, seat, program.printed());
                }
            }
        }
        self
    }

    async fn play_round(&mut self) {
        let salvo = self.collect_salvo().await;
        // A forfeit can end the game before the round lands.
        if self.chronicle.game().is_over() {
            return;
        }
        self.chronicle.land(&salvo);
        for (seat, contestant) in self.contestants.iter_mut().enumerate() {
            if self.chronicle.game().may_fire(seat) {
                contestant.observe(self.chronicle.last_sighting(seat));
            }
            contestant.tell(|| self.chronicle.round_events(seat, &self.names));
        }
    }

    /// One seat after the other, so that programs do not take each other's time.
    async fn collect_salvo(&mut self) -> Vec<Action> {
        let (&Tournament { grid, options, .. }, round) =
            (self.tournament, self.chronicle.game().rounds() + 1);
        let mut salvo = vec![Action::PASS; self.contestants.len()];
        for (seat, action) in salvo.iter_mut().enumerate() {
            if self.chronicle.game().may_fire(seat) {
                let (span, turn) = (self.span(seat, round), self.chronicle.game().turn(seat));
                let pick = self.contestants[seat].pick(grid, options, turn).instrument(span).await;
                self.chronicle.note_printed(round, seat, self.contestants[seat].printed());
                match pick {
                    Ok(picked) => *action = picked,
                    Err(mishap) => self.stop(seat, round, mishap),
                }
            }
        }
        salvo
    }

    fn stop(&mut self, seat: usize, round: u32, mishap: Mishap) {
        let as_ghost = !self.chronicle.game().is_afloat(seat);
        self.chronicle.stop(seat);
        let last_words = mishap.stderr.iter().cloned().chain([format!("(it {})", mishap.cause)]);
        self.chronicle.note_last_words(round, seat, last_words.collect());
        if !as_ghost {
            for (listener, contestant) in self.contestants.iter_mut().enumerate() {
                contestant.observe_forfeit(seat);
                contestant.tell(|| self.chronicle.forfeit_events(seat, listener, &self.names));
            }
        }
        // A ghost is free to leave.
        if !(as_ghost && mishap.kind == MishapKind::Resigned) {
            self.mishaps[seat] = Some(Mishap { as_ghost, ..mishap });
        }
    }

    fn span(&self, seat: usize, round: u32) -> Span {
        match self.contestants[seat] {
            Contestant::Program(_) => span(self.tournament, self.entries[seat], self.number, round),
            _ => Span::none(),
        }
    }

    pub(crate) fn mishaps(&self) -> impl Iterator<Item = &Mishap> {
        self.mishaps.iter().flatten()
    }

    pub(crate) fn result(&self) -> GameResult {
        let (game, titles) = (self.chronicle.game(), self.chronicle.titles());
        let seats = self.entries.iter().enumerate().filter_map(|(seat, &entry)| {
            Some(SeatResult {
                entry: entry?,
                score: game.score(seat),
                shots: self.chronicle.shots_fired(seat),
                top_scorer: titles[seat].top_scorer,
                survivor: titles[seat].survivor,
                mishap: self.mishaps[seat].clone(),
            })
        });
        GameResult { game: self.number, rounds: game.rounds(), seats: seats.collect() }
    }

    /// Each fleet is called as its entry is, if a fleet can have that name.
    pub(crate) fn replay(&self) -> Replay {
        let name = |(&entry, plain): (&Option<usize>, &String)| {
            let own = entry.map(|entry| &self.tournament.entries[entry].name);
            own.filter(|own| own.parse::<FleetName>().is_ok() && !self.names.contains(own))
                .unwrap_or(plain)
                .clone()
        };
        self.chronicle.replay(&self.entries.iter().zip(&self.names).map(name).collect::<Vec<_>>())
    }
}

/// A program that places its own fleet replaces the one that was dealt.
async fn start(
    tournament: &Tournament,
    command: &CommandLine,
    kept: Option<Program>,
    joined: Joined,
    fleet: &mut Fleet,
) -> Result<Program, Mishap> {
    let started = kept.map_or_else(|| Program::start(command, tournament.move_limit), Ok);
    let mut program = started.map_err(|fault| Mishap::of(&fault, Vec::new()))?;
    if command.places_fleet() {
        let placed = program.ask_for_fleet(joined, tournament.grid).await;
        *fleet = placed.map_err(|fault| Mishap::of(&fault, program.printed()))?;
    } else {
        program.tell(&Event::Joined(joined).into());
    }
    Ok(program)
}

fn span(tournament: &Tournament, entry: Option<usize>, game: u64, round: u32) -> Span {
    entry.map_or_else(Span::none, |entry| program_span(&tournament.entries[entry].name, game, round))
}
