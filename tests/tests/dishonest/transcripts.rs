//! Transcripts that were damaged, edited, or never were one.

use std::fs;

use broadside_core::ClosedLog;
use broadside_proto::v1::{Entry, Verdict, entry::Kind};
use broadside_tests::{
    Exit, Layout, Plan, broadside, play_honestly, run, seeded, stranger::wire::transcript_file,
};
use bytes::Bytes;
use prost::Message;

use crate::plans;

fn honest_log() -> Vec<Bytes> {
    play_honestly(plans().into(), &mut seeded(1)).0
}

fn audit(file: &[u8]) -> Exit {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), file).unwrap();
    run(broadside(["audit"]).arg(folder.path().join("game")))
}

#[test]
fn a_change_of_any_one_byte_is_refused() {
    let file = transcript_file(&honest_log());
    assert!(ClosedLog::from_bytes(file.clone()).is_ok());
    for place in 0..file.len() {
        let mut changed = vec![[&file[..place], &file[place + 1..]].concat(), file[..place].to_vec()];
        changed.push([&file[..=place], &file[place..]].concat());
        changed.extend(
            (0..8).map(|bit| [&file[..place], &[file[place] ^ 1 << bit], &file[place + 1..]].concat()),
        );
        assert!(changed.into_iter().all(|file| ClosedLog::from_bytes(file).is_err()), "byte {place}");
    }
}

/// Whoever edits a transcript can put the right hash at its end. It may then be refused, or leave
/// seats unverified, but it calls nobody a cheat and proves no other result.
fn assert_harmless(edits: impl Iterator<Item = (String, Vec<Bytes>)>) {
    let truth = ClosedLog::from_entries(honest_log()).unwrap().audit().standings;
    let mut judged = 0;
    for (edit, log) in edits {
        let Ok(transcript) = ClosedLog::from_entries(log) else { continue };
        let standings = transcript.audit().standings;
        assert!(standings.iter().all(|seat| seat.verdict() != Verdict::Cheated), "{edit}: {standings:#?}");
        assert!(
            standings.iter().any(|seat| seat.verdict() != Verdict::Honest) || standings == truth,
            "{edit}"
        );
        judged += 1;
    }
    assert!(judged > 0);
}

#[test]
fn a_changed_byte_under_a_new_hash_blames_nobody() {
    let log = &honest_log();
    let places = (0..log.len()).flat_map(|entry| (0..log[entry].len()).map(move |place| (entry, place)));
    assert_harmless(places.map(|(entry, place)| {
        let (mut edited, mut bytes) = (log.clone(), log[entry].to_vec());
        bytes[place] ^= 1;
        edited[entry] = bytes.into();
        (format!("byte {place} of entry {entry}"), edited)
    }));
}

#[test]
fn entries_left_out_repeated_or_swapped_blame_nobody() {
    let log = &honest_log();
    let pairs = (0..log.len()).flat_map(|from| (from..log.len()).map(move |to| (from, to)));
    assert_harmless(pairs.flat_map(|(from, to)| {
        let mut swapped = log.clone();
        swapped.swap(from, to);
        let (cut, repeated) = ([&log[..from], &log[to + 1..]].concat(), [&log[..=to], &log[from..]].concat());
        [swapped, cut, repeated].map(|edited| (format!("entries {from} and {to}"), edited))
    }));
}

/// Ana's hit in round 2 becomes a shot at water, so that Cy seems to have invented it.
fn framing_cy() -> Vec<Entry> {
    let mut log: Vec<_> = honest_log().into_iter().map(|stored| Entry::decode(stored).unwrap()).collect();
    for entry in &mut log {
        if let Some(Kind::Salvo(salvo)) =
            entry.kind.as_mut().filter(|kind| matches!(kind, Kind::Salvo(s) if s.round == 2))
        {
            salvo.shots[0].cell = "F6".into();
        }
    }
    log
}

#[test]
fn a_forged_shot_blames_nobody_whichever_openings_are_kept() {
    assert_harmless((0..8).map(|kept: u32| {
        let is_kept =
            |entry: &Entry| !matches!(entry.kind, Some(Kind::Opened(_))) || kept >> (entry.seat - 1) & 1 == 1;
        let log = framing_cy().into_iter().filter(is_kept).map(|entry| entry.encode_to_vec().into());
        (format!("openings {kept:03b}"), log.collect())
    }));
}

#[test]
fn an_edit_under_a_new_hash_is_reported_as_one() {
    let exit = audit(&transcript_file(&framing_cy().iter().map(Entry::encode_to_vec).collect::<Vec<_>>()));
    exit.assert_refused("it was edited");
    assert_eq!(exit.code, Some(1));
    assert!(!exit.stdout.contains("cheated"), "{}", exit.stdout);
}

#[test]
fn an_opening_that_was_deposited_and_is_missing_shows_the_edit() {
    // Cy sinks in round 5, long before the end.
    let seats = [
        (Layout::stacked("A5 h"), "A1 B1 C1 D1 E1 F1 F1 F1 F1 F1"),
        (Layout::stacked("A6 h"), "F2 F2 F2 F2 F2 A5 B5 C5 D5 E5"),
        (Layout::stacked("A1 h"), "F3 F3 F3 F3 F3"),
    ];
    let (log, _) = play_honestly(Plan::for_table(6, &seats), &mut seeded(1));
    let is_opening = |stored: &Bytes| {
        matches!(Entry::decode(&stored[..]).unwrap(), Entry { kind: Some(Kind::Opened(_)), .. })
    };
    let log: Vec<_> = log.into_iter().filter(|stored| !is_opening(stored)).collect();
    audit(&transcript_file(&log)).assert_refused("the opening that Cy handed in is missing");
}

#[test]
fn what_is_no_readable_transcript_gets_its_cause_and_exit_code_2() {
    let (log, header) = (honest_log(), b"broadside transcript 1\n");
    let file = transcript_file(&log);
    audit(&file).assert_success();
    let mut edited = file.clone();
    edited[file.len() - 50] ^= 1;
    let cases: [(&[u8], &str); 11] = [
        (b"", "empty"),
        (&file[..10], "cut short"),
        (&file[..file.len() / 2], "cut short"),
        (&edited, "edited"),
        (&transcript_file(&log[..log.len() - 1]), "does not reach the end"),
        (b"carrier B2 h\n", "not a broadside transcript"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a broadside transcript"),
        (&[b"broadside transcript 2\n", &file[header.len()..]].concat(), "another version than its log"),
        (&[b"broadside transcript 4\n", &file[header.len()..]].concat(), "needs a newer broadside"),
        (&[&file[..], &vec![0; 16 << 20]].concat(), "larger than 16 MiB"),
        (&[&header[..], &[0xff; 64]].concat(), "longer than a log or an entry can be"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let mut exits: Vec<_> = cases.into_iter().map(|(file, cause)| (audit(file), cause)).collect();
    exits.push((run(broadside(["audit"]).arg(folder.path().join("absent.transcript"))), "absent.transcript"));
    exits.push((run(broadside(["audit"]).arg(folder.path())), folder.path().to_str().unwrap()));
    for (exit, cause) in exits {
        exit.assert_refused(cause);
        assert_eq!((exit.code, &*exit.stdout), (Some(2), ""), "{cause}");
    }
}
