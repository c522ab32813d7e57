//! Arbitrary bytes and mutated real logs: whatever reads them refuses them, or believes nothing false.

use std::{cell::Cell, sync::LazyLock};

use broadside_core::{ClosedLog, Session, parse_command};
use broadside_node::files;
use broadside_proto::v1::{
    self, Entry, PlayResponse, Verdict, entry::Kind, play_request::Command, player_event::Event,
};
use broadside_rules::battleship::{Fleet, Grid};
use broadside_tests::{Contender, Honest, play_honestly, seeded, stranger::wire};
use bytes::Bytes;
use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{RngSeed, TestRunner},
};
use prost::Message;

use crate::{plans, storm};

static LOG: LazyLock<Vec<Bytes>> = LazyLock::new(|| play_honestly(plans().into(), &mut seeded(1)).0);

static STORM_LOG: LazyLock<Vec<Bytes>> =
    LazyLock::new(|| play_honestly(storm::plans().into(), &mut seeded(1)).0);

static CURUK_LOG: LazyLock<Vec<Bytes>> =
    LazyLock::new(|| wire::log_in(include_bytes!("../../fixtures/format-1/curuk.transcript")));

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[derive(Clone, Debug)]
enum Mutation {
    Remove,
    Repeat(Index),
    SetByte(Index, u8),
    Truncate(Index),
    SetSeat(u32),
    /// Protobuf merges what is appended into the entry.
    Append(Index),
    Insert(Bytes),
}

/// Mostly a number that could be a seat or a round.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![8 => 0..5u32, 1 => Just(u32::MAX), 1 => any::<u32>()]
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..70)
}

/// Entries that decode, and that an honest coordinator might write at some other time.
fn entry() -> impl Strategy<Value = Bytes> {
    (0..13, number(), number(), bytes()).prop_map(|(kind, seat, number, bytes)| {
        let kind = match kind {
            0 => Kind::Left(v1::Left::default()),
            1 => Kind::Started(v1::Started {}),
            2 => Kind::Salvo(v1::Salvo { round: number, ..Default::default() }),
            3 => Kind::Skipped(v1::Skipped { round: number }),
            4 | 5 => Kind::Forfeited(v1::Forfeited { reason: number as i32 }),
            6 => Kind::Paused(v1::Paused { paused: true }),
            7 => Kind::Deposited(v1::Deposited {}),
            8 => Kind::Ended(v1::Ended {}),
            9 => Kind::Opened(v1::Opening { seq: number, hash: bytes, ..Default::default() }),
            10 => Kind::Revealed(v1::Revealed { receiving_secret: bytes }),
            11 => {
                let action =
                    v1::Action { seat, text: String::from_utf8_lossy(&bytes).into(), ..Default::default() };
                return Entry::from(Kind::Salvo(v1::Salvo {
                    round: number,
                    actions: vec![action],
                    ..Default::default()
                }))
                .encode_to_vec()
                .into();
            }
            _ => Kind::Closed(v1::Closed::default()),
        };
        Entry::about(seat, kind).encode_to_vec().into()
    })
}

fn mutated(real: &'static [Bytes]) -> impl Strategy<Value = Vec<Bytes>> {
    let mutation = prop_oneof![
        Just(Mutation::Remove),
        any::<Index>().prop_map(Mutation::Repeat),
        any::<(Index, u8)>().prop_map(|(place, byte)| Mutation::SetByte(place, byte)),
        any::<Index>().prop_map(Mutation::Truncate),
        number().prop_map(Mutation::SetSeat),
        any::<Index>().prop_map(Mutation::Append),
        entry().prop_map(Mutation::Insert),
        entry().prop_map(Mutation::Insert),
        bytes().prop_map(|bytes| Mutation::Insert(bytes.into())),
    ];
    vec((any::<Index>(), mutation), 1..4).prop_map(move |mutations| {
        let mut log = real.to_vec();
        for (place, mutation) in mutations {
            let place = place.index(log.len());
            let old = log[place].clone();
            match mutation {
                Mutation::Remove => _ = log.remove(place),
                Mutation::Repeat(other) => log.insert(place, other.get(real).clone()),
                Mutation::SetByte(at, byte) => {
                    let at = at.index(old.len() + 1);
                    log[place] = [&old[..at], &[byte], old.get(at + 1..).unwrap_or_default()].concat().into();
                }
                Mutation::Truncate(length) => log[place].truncate(length.index(old.len() + 1)),
                Mutation::SetSeat(seat) => {
                    log[place] =
                        [old.to_vec(), Entry { seat, ..Default::default() }.encode_to_vec()].concat().into();
                }
                Mutation::Append(other) => log[place] = [old, other.get(real).clone()].concat().into(),
                Mutation::Insert(stored) => log.insert(place, stored),
            }
        }
        log
    })
}

/// A real log of Battleship, a storm or Curuk, and a mutation of it.
fn either_game() -> impl Strategy<Value = (&'static [Bytes], Vec<Bytes>)> {
    prop_oneof![2 => (Just(&LOG[..]), mutated(&LOG)), 2 => (Just(&STORM_LOG[..]), mutated(&STORM_LOG)), 1 => (Just(&CURUK_LOG[..]), mutated(&CURUK_LOG))]
}

/// What a spectator is told of each entry, up to one that stops it, and the log if it has closed.
fn spectate(
    real: &[Bytes],
    log: &[Bytes],
    status: Option<&v1::Status>,
) -> (Vec<Vec<Event>>, Option<ClosedLog>) {
    let Some(Kind::Created(created)) = Entry::decode(&real[0][..]).unwrap().kind else { unreachable!() };
    let mut session = Session::spectator(created.game.parse().unwrap(), created.settings.unwrap());
    let (mut told, mut closed_log) = (Vec::new(), None);
    for stored in log {
        let response =
            PlayResponse { entries: vec![stored.clone()], status: status.cloned(), ..Default::default() };
        if session.receive(response).is_err() {
            return (told, None);
        }
        let effects = session.take_effects();
        assert_eq!((effects.requests, session.table().may_act), (Vec::new(), false));
        told.push(effects.events.into_iter().filter_map(|told| told.event).collect());
        closed_log = effects.closed_log;
    }
    (told, closed_log)
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_player_reads_any_log_and_sends_nothing_once_it_has_stopped(
        (plans, log) in prop_oneof![(Just(plans()), mutated(&LOG)), (Just(storm::plans()), mutated(&STORM_LOG))],
        seat in 0..3usize,
        batch in prop_oneof![3 => Just(1), 1 => 2..40usize],
        welcomed_at in number(),
    ) {
        let rng = &mut seeded(1);
        let mut node = plans.map(|plan| Honest::new(plan, rng)).into_iter().nth(seat).unwrap();
        let mut welcome = Some(v1::Welcome { seat: seat as u32 + 1, seq: welcomed_at.max(4), ..Default::default() });
        let mut answered = Vec::new();
        for entries in log.chunks(batch).map(<[_]>::to_vec) {
            let sent = node.receive(PlayResponse { welcome: welcome.take(), entries, ..Default::default() });
            prop_assert!(node.halt.is_none() || sent.is_empty());
            answered.extend(sent.into_iter().filter_map(|command| match command {
                Command::Report(report) => Some(report.round),
                _ => None,
            }));
        }
        prop_assert!(answered.is_sorted_by(|earlier, later| earlier < later));
    }

    #[test]
    fn a_spectator_follows_a_log_while_it_is_true_and_takes_no_ending_that_the_audit_refuses(
        (real, log) in either_game(),
        status in bytes(),
        seq in number(),
    ) {
        let status = v1::Status { seq, ..v1::Status::decode(&status[..]).unwrap_or_default() };
        let ((truth, _), (told, closed_log)) = (spectate(real, real, None), spectate(real, &log, Some(&status)));
        let unchanged = log.iter().zip(real).take_while(|(entry, true_entry)| entry == true_entry).count();
        prop_assert_eq!(told.get(..unchanged), Some(&truth[..unchanged]));

        let played = told.iter().flatten().filter_map(|event| match event {
            Event::RoundResolved(resolved) => Some(resolved.round),
            Event::MoveMade(made) => Some(made.ply),
            _ => None,
        });
        prop_assert!(played.zip(1..).all(|(round, expected)| round == expected));
        // A spectator knows the game's code and settings, and so refuses more than the audit can.
        let is_sound = log.first() == real.first() && ClosedLog::from_entries(log).is_ok();
        prop_assert!(closed_log.is_some() == is_sound || unchanged == 0);
    }
}

#[test]
fn the_audit_of_a_changed_log_calls_nobody_a_cheat_and_proves_no_other_winner() {
    let [refused, doubted, believed] = [(); 3].map(|()| Cell::new(0));
    let outcome = |end: v1::GameOver| {
        let mut seats: Vec<_> =
            end.standings.into_iter().map(|seat| (seat.fleet, seat.score, seat.victory)).collect();
        seats.sort();
        seats
    };
    let audited = TestRunner::new(config(2000)).run(&either_game(), |(real, log)| {
        let Ok(changed) = ClosedLog::from_entries(log) else {
            refused.update(|count| count + 1);
            return Ok(());
        };
        let end = changed.replay().game_over.unwrap();
        prop_assert!(end.standings.iter().all(|seat| seat.verdict() != Verdict::Cheated));
        if end.standings.iter().all(|seat| seat.verdict() == Verdict::Honest) {
            prop_assert_eq!(outcome(end), outcome(ClosedLog::from_entries(real.to_vec()).unwrap().audit()));
            believed.update(|count| count + 1);
        } else {
            prop_assert!(end.standings.iter().all(|seat| !seat.victory || seat.verdict() == Verdict::Honest));
            doubted.update(|count| count + 1);
        }
        Ok(())
    });
    audited.unwrap();
    let counts = [refused, doubted, believed].map(Cell::into_inner);
    assert!(counts.iter().all(|&count| count >= 10), "one kind of answer was hardly tried: {counts:?}");
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn arbitrary_bytes_are_no_transcript(header in "(broadside transcript )?[0-9]{0,12}\n?", rest in bytes()) {
        prop_assert!(ClosedLog::from_bytes([header.as_bytes(), &rest].concat()).is_err());
    }

    #[test]
    fn a_line_is_a_command_or_is_refused_in_one_printable_line(
        line in "(?s)(fire|strike|broadside B7|sonar|move|skip|drop|MOVE left|move right other|resign)?[ \t]?.{0,12}",
    ) {
        if let Err(refusal) = parse_command(&line) {
            prop_assert!(!refusal.to_string().contains(char::is_control));
        }
    }

    #[test]
    fn a_mutated_fleet_file_is_a_fleet_on_the_grid_or_is_refused_in_one_printable_line(
        splices in vec((any::<Index>(), 0..3usize, vec(any::<u8>(), 0..3)), 1..4),
    ) {
        let (mut file, grid) = (plans()[2].layout.plain().into_bytes(), Grid::new(6).unwrap());
        for (place, length, bytes) in splices {
            let place = place.index(file.len() - length);
            file.splice(place..place + length, bytes);
        }
        match Fleet::from_file(&file, grid) {
            Ok(fleet) => prop_assert!(fleet.fits(grid)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn a_change_of_any_one_byte_of_a_saved_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, saved) = (folder.path().join("seat.json"), serde_json::json!({"salt": "0123", "round": 7}));
    files::write_json(&path, &saved).unwrap();
    assert_eq!(files::read_json(&path), Ok(Some(saved)));
    let file = std::fs::read(&path).unwrap();
    for (place, bit) in (0..file.len()).flat_map(|place| (0..8).map(move |bit| (place, bit))) {
        std::fs::write(&path, [&file[..place], &[file[place] ^ 1 << bit], &file[place + 1..]].concat())
            .unwrap();
        assert!(files::read_json::<serde_json::Value>(&path).is_err(), "bit {bit} of byte {place}");
    }
}
