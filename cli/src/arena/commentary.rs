//! A game of the arena, told in the events that a node prints.

use std::cmp::Reverse;

use broadside_node::{battleship_settings, events};
use broadside_proto::{
    GameCode,
    v1::{self, Forfeit, NoticeKind, Verdict, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Game, Grid, Sighting, Titles};

#[derive(Debug)]
pub(super) struct Commentary {
    code: GameCode,
    grid: Grid,
    fleets: Vec<Fleet>,
    /// They say nothing of who is behind a seat.
    names: Vec<String>,
    /// By seat: the round in which it went out and how, or 0.
    exits: Vec<(u32, Forfeit)>,
}

impl Commentary {
    pub(super) fn new(code: GameCode, grid: Grid, fleets: Vec<Fleet>) -> Self {
        let names = (1..=fleets.len()).map(|seat| format!("Fleet {seat}")).collect();
        Self { code, grid, names, exits: vec![Default::default(); fleets.len()], fleets }
    }

    pub(super) fn note_forfeit(&mut self, seat: usize, game: &Game) {
        self.exits[seat] = (game.rounds() + 1, Forfeit::Resigned);
    }

    pub(super) fn note_round(&mut self, sighting: &Sighting, game: &Game) {
        sighting.sunk_fleets.iter().for_each(|&seat| self.exits[seat].0 = game.rounds());
    }

    pub(super) fn opening(&self, seat: usize) -> Vec<Event> {
        let settings = battleship_settings(self.fleets.len() as u32, self.grid, 0);
        vec![
            Event::Joined(events::joined(
                self.code,
                settings,
                &self.names[seat],
                broadside_proto::SeatNumber::from_index(seat),
            )),
            Event::Placed(events::fleet(&self.fleets[seat])),
            Event::Started(v1::player_event::Started { fleets: self.names.clone() }),
        ]
    }

    pub(super) fn forfeit(&self, seat: usize, listener: usize, game: &Game) -> Vec<Event> {
        let (round, forfeit) = (game.rounds() + 1, Forfeit::Resigned.into());
        let notice = v1::Notice {
            kind: NoticeKind::Forfeited.into(),
            fleet: self.names[seat].clone(),
            round,
            forfeit,
            ..Default::default()
        };
        let eliminated = (listener == seat).then_some(Event::Eliminated(v1::Eliminated { round, forfeit }));
        [Event::Notice(notice)].into_iter().chain(eliminated).collect()
    }

    pub(super) fn round(&self, seat: usize, seen: &Sighting, game: &Game) -> Vec<Event> {
        let (round, shot) = (game.rounds(), seen.salvo[seat]);
        let fired = shot.map(|cell| Event::Fired(v1::Fired { round, cell: cell.to_string() }));
        let resolved = v1::RoundResolved {
            shots: events::public_shots(&self.names, &seen.salvo),
            sunk_fleets: seen.sunk_fleets.iter().map(|&sunk| self.names[sunk].clone()).collect(),
            ..events::round_resolved(round, &self.names, shot, &seen.result, game.score(seat), &seen.damage)
        };
        let eliminated = seen
            .sunk_fleets
            .contains(&seat)
            .then(|| Event::Eliminated(v1::Eliminated { round, ..Default::default() }));
        fired.into_iter().chain([Event::RoundResolved(resolved)]).chain(eliminated).collect()
    }

    pub(super) fn ending(&self, game: &Game, titles: &[Titles]) -> Vec<Event> {
        let standing = |seat: usize| v1::Standing {
            fleet: self.names[seat].clone(),
            score: game.score(seat),
            survivor: titles[seat].survivor,
            top_scorer: titles[seat].top_scorer,
            verdict: Verdict::Honest.into(),
            ships: events::fleet(&self.fleets[seat]).ships,
            seat: seat as u32 + 1,
            bot: true,
            out_in_round: self.exits[seat].0,
            forfeit: self.exits[seat].1.into(),
            ..Default::default()
        };
        let mut standings: Vec<_> = (0..self.fleets.len()).map(standing).collect();
        standings.sort_by_key(|standing| Reverse(standing.score));
        vec![Event::GameOver(v1::GameOver { standings, rounds: game.rounds(), ..Default::default() })]
    }
}
