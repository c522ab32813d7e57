//! Seeded random input. Most of it is nearly right, so that games get past their lobbies.

use broadside_proto::v1::{self, play_request::Command};
use bytes::Bytes;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use prost::Message;

use crate::messages::*;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7465), failure_persistence: None, ..Default::default() }
}

pub(crate) fn settings() -> impl Strategy<Value = v1::Settings> {
    prop_oneof![Just(battleship(2, 0)), Just(battleship(3, 30)), Just(storm(3, 30)), Just(curuk(60))]
}

#[derive(Clone, Debug)]
pub(crate) enum ArbitraryCommand {
    /// What an honest node would send now.
    Due {
        afloat: bool,
    },
    /// The same, with one byte of its encoding changed.
    Garbled {
        place: prop::sample::Index,
        byte: u8,
    },
    Raw(Vec<u8>),
    Fire(u32),
    Report(u32),
    Open,
    Reveal,
    Resign,
    Pause(bool),
    Away(bool),
    Skip(u32),
    Drop(u32),
    Free(u32),
    CallEnd,
}

pub(crate) fn deed() -> impl Strategy<Value = ArbitraryCommand> {
    let round = || prop_oneof![0..4u32, Just(u32::MAX)];
    prop_oneof![
        150 => prop::bool::weighted(0.9).prop_map(|afloat| ArbitraryCommand::Due { afloat }),
        20 => any::<(prop::sample::Index, u8)>().prop_map(|(place, byte)| ArbitraryCommand::Garbled { place, byte }),
        5 => vec(any::<u8>(), 0..8).prop_map(ArbitraryCommand::Raw),
        10 => prop_oneof![round().prop_map(ArbitraryCommand::Fire), round().prop_map(ArbitraryCommand::Report)],
        10 => prop_oneof![Just(ArbitraryCommand::Open), Just(ArbitraryCommand::Reveal)],
        5 => any::<bool>().prop_map(ArbitraryCommand::Pause),
        5 => any::<bool>().prop_map(ArbitraryCommand::Away),
        10 => (0..5u32).prop_map(ArbitraryCommand::Skip),
        5 => prop_oneof![(1..5u32).prop_map(ArbitraryCommand::Drop), (1..5u32).prop_map(ArbitraryCommand::Free)],
        2 => prop_oneof![Just(ArbitraryCommand::Resign), Just(ArbitraryCommand::CallEnd)],
    ]
}

impl ArbitraryCommand {
    pub(crate) fn command(&self, seat: u32, game: &v1::Game, log: &[Bytes]) -> Command {
        let decoded = |bytes: &[u8]| v1::PlayRequest::decode(bytes).ok().and_then(|request| request.command);
        let (players, round) = (game.settings.unwrap().players, game.status.as_ref().unwrap().round);
        match *self {
            Self::Due { afloat } => due(seat, game, log, afloat),
            Self::Garbled { place, byte } => {
                let mut bytes = v1::PlayRequest::from(due(seat, game, log, true)).encode_to_vec();
                *place.get_mut(&mut bytes) = byte;
                decoded(&bytes).unwrap_or(Command::Hello(Box::default()))
            }
            Self::Raw(ref bytes) => decoded(bytes).unwrap_or(Command::OfferRematch(v1::Rematch::default())),
            Self::Fire(round) => fire(round, "C3"),
            Self::Report(round) => report(round, players, true),
            Self::Open => Command::Open(opening(seat, log)),
            Self::Reveal => reveal(),
            Self::Resign => resign(),
            Self::Pause(paused) => pause(paused),
            Self::Away(is_away) => away(is_away),
            Self::Skip(seat) => Command::Skip(v1::Skip { round, seat }),
            Self::Drop(seat) => Command::Drop(removal(seat)),
            Self::Free(seat) => Command::Free(removal(seat)),
            Self::CallEnd => Command::CallEnd(v1::Ended {}),
        }
    }
}

fn due(seat: u32, game: &v1::Game, log: &[Bytes], afloat: bool) -> Command {
    let (settings, round) = (game.settings.unwrap(), game.status.as_ref().unwrap().round);
    let last_of = |words: [&str; 2]| {
        let is_one =
            |entry: &Bytes| words.iter().any(|word| story(std::slice::from_ref(entry)).starts_with(word));
        log.iter().rposition(is_one)
    };
    match game.phase() {
        v1::Phase::Lobby => commit(seat),
        v1::Phase::Playing if settings.curuk().is_some() => match last_of(["rolled", "moved"]) {
            Some(turn) => Command::Move(curuk_move(seat, round, &hash_of(&log[..=turn]))),
            None => seed(seat),
        },
        v1::Phase::Playing => {
            let released =
                log.iter().filter(|&entry| story(std::slice::from_ref(entry)).starts_with("salvo")).count();
            let has_answer = |entry: &&Bytes| match v1::Entry::decode(&entry[..]).unwrap() {
                v1::Entry { kind: Some(v1::entry::Kind::Reports(all)), .. } => {
                    all.seats.iter().any(|said| said.seat == seat)
                }
                v1::Entry { kind, seat: by, .. } => {
                    by == seat && matches!(kind, Some(v1::entry::Kind::Late(_)))
                }
            };
            let (answered, is_out) =
                (log.iter().filter(has_answer).count(), game.seats[seat as usize - 1].out);
            let sealed = vec![7; settings.battleship().unwrap().answer_bytes(settings.players)].into();
            if answered < released && !is_out {
                Command::Report(v1::Report { round: answered as u32 + 1, afloat, sealed })
            } else {
                fire(round, "B7")
            }
        }
        _ => Command::Open(opening(seat, log)),
    }
}
