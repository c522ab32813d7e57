//! All that happens in a game of the arena, told in the events that a node prints or as a replay.

use std::cmp::Reverse;

use broadside_core::{
    events::{self, Viewpoint},
    feats,
};
use broadside_node::options::battleship_settings;
use broadside_proto::{
    GameCode, SeatNumber,
    v1::{self, Forfeit, NoticeKind, Verdict, player_event::Event},
};
use broadside_rules::battleship::{Action, Fleet, Game, GameOptions, Grid, Sighting, Titles, titles};

/// Of one program's stderr in one game, no more than this is kept, besides what it wrote as it failed.
const PRINTED_BYTES: usize = 256 * 1024;

/// What every seat knows before the fleets are placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameSetup {
    pub(crate) code: GameCode,
    pub(crate) players: usize,
    pub(crate) grid: Grid,
    pub(crate) options: GameOptions,
}

#[derive(Debug)]
pub(crate) struct Chronicle {
    setup: GameSetup,
    game: Game,
    seats: Vec<SeatChronicle>,
    /// The round, the seat and its lines.
    printed: Vec<(u32, usize, Vec<String>)>,
}

#[derive(Debug)]
struct SeatChronicle {
    fleet: Fleet,
    /// Each round that has landed, with the score after it.
    rounds: Vec<(Sighting, u32)>,
    /// 0 while it is afloat.
    out_in_round: u32,
    forfeited: bool,
    printed_bytes: usize,
}

impl GameSetup {
    /// They say nothing of who is behind a seat.
    pub(crate) fn plain_names(self) -> Vec<String> {
        (1..=self.players).map(|seat| format!("Fleet {seat}")).collect()
    }

    pub(crate) fn joined(self, seat: usize, names: &[String]) -> v1::Joined {
        events::joined(self.code, self.settings(), &names[seat], SeatNumber::from_index(seat))
    }

    fn watching(self) -> v1::Joined {
        events::watching(self.code, self.settings())
    }

    fn settings(self) -> v1::Settings {
        battleship_settings(self.players as u32, self.grid, 0, self.options)
    }
}

impl Chronicle {
    pub(crate) fn new(setup: GameSetup, fleets: &[Fleet]) -> Self {
        let seat = |&fleet| SeatChronicle {
            fleet,
            rounds: Vec::new(),
            out_in_round: 0,
            forfeited: false,
            printed_bytes: 0,
        };
        let game = Game::new(setup.grid, setup.options, fleets.iter().copied());
        Self { setup, game, seats: fleets.iter().map(seat).collect(), printed: Vec::new() }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The seat fires no more. Unless it is a ghost, it forfeits.
    pub(crate) fn stop(&mut self, seat: usize) {
        if self.game.is_afloat(seat) {
            (self.seats[seat].out_in_round, self.seats[seat].forfeited) = (self.game.rounds() + 1, true);
        }
        self.game.forfeit(seat);
    }

    pub(crate) fn land(&mut self, salvo: &[Action]) {
        for (index, (seat, seen)) in self.seats.iter_mut().zip(self.game.land(salvo)).enumerate() {
            if seen.sunk_fleets.contains(&index) {
                seat.out_in_round = self.game.rounds();
            }
            seat.rounds.push((seen, self.game.score(index)));
        }
    }

    /// Keeps lines within the seat's limit.
    pub(crate) fn note_printed(&mut self, round: u32, seat: usize, lines: Vec<String>) {
        let bytes = &mut self.seats[seat].printed_bytes;
        if *bytes <= PRINTED_BYTES {
            *bytes += lines.iter().map(String::len).sum::<usize>();
            let end = (*bytes > PRINTED_BYTES)
                .then(|| format!("(no more than {} KiB are kept)", PRINTED_BYTES / 1024));
            self.note_last_words(round, seat, lines.into_iter().chain(end).collect());
        }
    }

    pub(crate) fn note_last_words(&mut self, round: u32, seat: usize, lines: Vec<String>) {
        if !lines.is_empty() {
            self.printed.push((round, seat, lines));
        }
    }

    pub(crate) fn last_sighting(&self, seat: usize) -> &Sighting {
        &self.seats[seat].rounds.last().expect("a round has landed").0
    }

    pub(crate) fn shots_fired(&self, seat: usize) -> u32 {
        self.seats[seat].rounds.iter().map(|(seen, _)| seen.salvo[seat].shots().len() as u32).sum()
    }

    /// A forfeit holds no title, so that failing never pays.
    pub(crate) fn titles(&self) -> Vec<Titles> {
        let mut finishes = self.game.finishes();
        finishes.iter_mut().zip(&self.seats).for_each(|(finish, seat)| finish.honest = !seat.forfeited);
        titles(&finishes)
    }

    pub(crate) fn start_events(&self, seat: usize, names: &[String]) -> Vec<Event> {
        vec![
            Event::Placed(events::fleet(&self.seats[seat].fleet)),
            Event::Started(v1::player_event::Started { fleets: names.to_vec() }),
        ]
    }

    pub(crate) fn forfeit_events(&self, seat: usize, listener: usize, names: &[String]) -> Vec<Event> {
        let (round, forfeit) = (self.game.rounds() + 1, Forfeit::Resigned.into());
        let notice = v1::Notice { forfeit, ..events::notice(NoticeKind::Forfeited, &names[seat], round) };
        let eliminated = (listener == seat).then_some(Event::Eliminated(v1::Eliminated { round, forfeit }));
        [Event::Notice(notice)].into_iter().chain(eliminated).collect()
    }

    /// Of the round that has just landed.
    pub(crate) fn round_events(&self, seat: usize, names: &[String]) -> Vec<Event> {
        let (round, seen) = (self.game.rounds(), self.last_sighting(seat));
        let action = Some(seen.salvo[seat]).filter(|&action| action != Action::PASS);
        let fired = action.map(|action| Event::Fired(events::fired(round, action, &names[seat])));
        let resolved = Event::RoundResolved(self.round_resolved(round, seat, names));
        let sunk = seen.sunk_fleets.contains(&seat).then(|| v1::Eliminated { round, ..Default::default() });
        fired.into_iter().chain([resolved]).chain(sunk.map(Event::Eliminated)).collect()
    }

    fn round_resolved(&self, round: u32, seat: usize, names: &[String]) -> v1::RoundResolved {
        let (seen, score) = &self.seats[seat].rounds[round as usize - 1];
        Viewpoint { names, seat: Some(SeatNumber::from_index(seat)), options: self.setup.options }
            .round_resolved(seen, *score)
    }

    pub(crate) fn game_over(&self, names: &[String]) -> v1::GameOver {
        let standings =
            self.seats.iter().zip(self.titles()).enumerate().map(|(index, (seat, titles))| v1::Standing {
                fleet: names[index].clone(),
                score: self.game.score(index),
                survivor: titles.survivor,
                top_scorer: titles.top_scorer,
                victory: titles.survivor || titles.top_scorer,
                verdict: Verdict::Honest.into(),
                ships: events::fleet(&seat.fleet).ships,
                seat: SeatNumber::from_index(index).get(),
                bot: true,
                out_in_round: seat.out_in_round,
                forfeit: if seat.forfeited { Forfeit::Resigned } else { Forfeit::Unspecified }.into(),
                ..Default::default()
            });
        let mut standings: Vec<_> = standings.collect();
        standings.sort_by_key(|standing| Reverse(standing.score));
        v1::GameOver { standings, rounds: self.game.rounds(), ..Default::default() }
    }

    pub(crate) fn replay(&self, names: &[String]) -> v1::Replay {
        let rounds = (1..=self.game.rounds()).map(|round| {
            let seen =
                |seat| v1::RoundResolved { shots: Vec::new(), ..self.round_resolved(round, seat, names) };
            v1::ReplayRound { round, seats: (0..self.seats.len()).map(seen).collect() }
        });
        let rounds: Vec<_> = rounds.collect();
        let printed = self.printed.iter().cloned();
        v1::Replay {
            joined: Some(self.setup.watching()),
            game_over: Some(self.game_over(names)),
            feats: names.iter().enumerate().map(|(seat, name)| feats(name, seat, &rounds)).collect(),
            rounds,
            printed: printed
                .map(|(round, seat, lines)| v1::ProgramOutput { round, fleet: names[seat].clone(), lines })
                .collect(),
            ..Default::default()
        }
    }
}
