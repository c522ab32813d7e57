//! Every byte that the coordinator, a watcher and an opponent get, searched for secrets.

use std::{collections::BTreeSet, fs, process::Command};

use broadside_proto::v1::{self, PlayRequest, entry::Kind, play_request};
use broadside_tests::{CoordinatorProcess, Layout, Proxy, RefereedGame, Watcher, files_in};
use memchr::memmem;
use prost::Message;

use crate::seat_files::seat_file;

const PENDING_SHOT: &str = "Y23";

fn log_everything(command: &mut Command) {
    command.env("RUST_LOG", "trace,h2=debug");
}

/// The bytes as they are, and as a log line or a JSON file would spell them.
fn spellings(secret: &[u8]) -> Vec<Vec<u8>> {
    let text = [
        hex::encode(secret),
        hex::encode_upper(secret),
        format!("{secret:?}"),
        secret.escape_ascii().to_string(),
    ];
    text.into_iter().map(String::into_bytes).chain([secret.to_vec()]).collect()
}

fn holds(haystack: &[u8], secret: &[u8]) -> bool {
    spellings(secret).iter().any(|needle| memmem::find(haystack, needle).is_some())
}

struct Stakeout {
    game: RefereedGame,
    server: CoordinatorProcess,
    /// One for each player, then one for the watchers.
    proxies: [Proxy; 4],
    watchers: Vec<Watcher>,
    earlier_logs: String,
}

impl Stakeout {
    /// The secret of that name in the seat's file. Its `ships` are cut down to their first line.
    fn secret(&self, seat: usize, name: &str) -> Vec<u8> {
        let file: serde_json::Value =
            serde_json::from_slice(&fs::read(seat_file(&self.game.players[seat])).unwrap()).unwrap();
        let memory = &file["data"]["memory"];
        match name {
            "ships" => memory[name].as_str().unwrap().lines().next().unwrap().into(),
            _ => hex::decode(memory["secrets"][name].as_str().unwrap()).unwrap(),
        }
    }

    fn watch(&mut self) {
        let (address, code) = (self.proxies[3].address(), &self.game.code);
        self.watchers = [false, true].map(|stored| Watcher::open(address, code, stored)).into();
    }

    fn received_by_coordinator(&self) -> Vec<u8> {
        self.proxies.iter().flat_map(Proxy::recordings).flat_map(|link| link.to_server).collect()
    }

    fn sent_by_coordinator(&self) -> Vec<u8> {
        self.proxies
            .iter()
            .flat_map(Proxy::recordings)
            .flat_map(|link| data_frames(&link.to_client))
            .collect()
    }

    fn stored(&self) -> Vec<u8> {
        files_in(self.server.data()).into_iter().flat_map(|file| fs::read(file).unwrap()).collect()
    }

    fn logged(&self) -> Vec<u8> {
        let nodes = self.game.players.iter().map(|player| player.process.stderr());
        nodes.chain([self.earlier_logs.clone(), self.server.process.stderr()]).collect::<String>().into()
    }

    /// Where the bytes turn up: received, stored, sent on, logged.
    fn places(&self) -> impl Fn(&[u8]) -> [bool; 4] + use<> {
        let places =
            [self.received_by_coordinator(), self.stored(), self.sent_by_coordinator(), self.logged()];
        move |secret| places.each_ref().map(|bytes| holds(bytes, secret))
    }
}

const NOWHERE: [bool; 4] = [false; 4];
const ONLY_RECEIVED: [bool; 4] = [true, false, false, false];
const DEPOSITED: [bool; 4] = [true, true, false, false];
const PUBLISHED: [bool; 4] = [true, true, true, false];

/// The payloads of the HTTP/2 DATA frames, end to end.
fn data_frames(link: &[u8]) -> Vec<u8> {
    let (mut rest, mut data) =
        (link.strip_prefix(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").unwrap_or(link), Vec::new());
    while let Some((&[high, middle, low, kind, ..], tail)) = rest.split_first_chunk::<9>()
        && let Some((payload, tail)) =
            tail.split_at_checked(u32::from_be_bytes([0, high, middle, low]) as usize)
    {
        data.extend(if kind == 0 { payload } else { &[] });
        rest = tail;
    }
    data
}

/// Every report that a node sent, with the length of its gRPC message.
fn reports(proxy: &Proxy) -> Vec<(v1::Report, usize)> {
    let mut reports = Vec::new();
    for data in proxy.recordings().iter().map(|link| data_frames(&link.to_server)) {
        let mut rest = &data[..];
        while let Some((&[_, length @ ..], tail)) = rest.split_first_chunk::<5>() {
            let (message, tail) = tail.split_at(u32::from_be_bytes(length) as usize);
            if let Ok(PlayRequest { command: Some(play_request::Command::Report(report)) }) =
                PlayRequest::decode(message)
            {
                reports.push((report, message.len()));
            }
            rest = tail;
        }
    }
    reports
}

#[test]
fn no_secret_is_seen_before_its_time() {
    let server = CoordinatorProcess::start_with(tempfile::tempdir().unwrap(), log_everything);
    let proxies = [(); 4].map(|()| Proxy::to(server.address()));
    let layouts = [
        Layout::stacked("A1 h"),
        Layout::stacked("A2 h"),
        Layout::of(["A3 h", "A3 h", "A3 h", "A3 h", "D3 h"]),
    ];
    let mut game =
        RefereedGame::start_via(&proxies.each_ref().map(Proxy::address)[..3], &layouts, &["--side", "26"]);
    for seat in 0..3 {
        let mut node = game.players[seat].comeback(&game.code);
        log_everything(&mut node);
        game.restart_as(seat, &mut node);
    }
    let mut on = Stakeout { game, server, proxies, watchers: Vec::new(), earlier_logs: String::new() };
    on.watch();

    // Misses, hits, too late and sinkings, until Cy is out and has handed in an opening.
    for cells in
        [["Z1", "Z1", "Z1"], ["A3", "Z1", "A1"], ["B3", "A3", "A1"], ["C3", "D3", "A2"], ["E3", "Z1", "Z1"]]
    {
        on.game.play_round(&cells);
    }
    on.watchers[0].wait_for_entry(|kind| matches!(kind, Kind::Deposited(_)));

    // A shot is pending through a cut link, a restart of the coordinator, and new watchers.
    on.game.fire(0, PENDING_SHOT);
    on.watchers[0].wait_for_status(|status| status.waiting_for == ["Bo"]);
    on.proxies[..3].iter().for_each(Proxy::cut);
    on.server.process.kill();
    on.earlier_logs = on.server.process.finish().stderr;
    on.server.restart_with(log_everything);
    on.watch();
    for watcher in &mut on.watchers {
        watcher.wait_for_status(|status| status.waiting_for == ["Bo"] && status.offline.is_empty());
    }
    let places = on.places();
    assert!(holds(&on.logged(), on.game.code.as_bytes()));
    // Three bytes could turn up in a key by chance, so this is the shot behind its length.
    assert_eq!(places(format!("\x03{PENDING_SHOT}").as_bytes()), ONLY_RECEIVED);
    assert!(!on.game.players[1].process.stdout().contains(&format!("\"{PENDING_SHOT}\"")));
    assert!(!holds(&on.logged(), format!("\"{PENDING_SHOT}\"").as_bytes()));
    for seat in 0..3 {
        let opened = if seat == 2 { DEPOSITED } else { NOWHERE };
        let expected = [("ships", opened), ("salt", opened), ("sending", opened), ("receiving", NOWHERE)];
        for (name, expected) in expected.into_iter().chain([("token", ONLY_RECEIVED), ("signing", NOWHERE)]) {
            assert_eq!(places(&on.secret(seat, name)), expected, "the {name} of seat {seat}");
        }
    }

    // The same search finds them once they are due.
    on.game.fire(1, "Z1");
    on.game.land();
    on.game.players[1].send("resign");
    on.game.referee.forfeit(1, v1::Forfeit::Resigned);
    on.game.finish();
    let places = on.places();
    assert_eq!(places(format!("\x03{PENDING_SHOT}").as_bytes()), PUBLISHED);
    for seat in 0..3 {
        let expected =
            [("ships", PUBLISHED), ("salt", PUBLISHED), ("token", ONLY_RECEIVED), ("signing", NOWHERE)];
        for (name, expected) in expected {
            assert_eq!(places(&on.secret(seat, name)), expected, "the {name} of seat {seat}");
        }
    }

    // That a fleet is out is public. Nothing else shows in a report's length, and no two look alike.
    let reports: Vec<_> =
        on.proxies[..3].iter().flat_map(reports).filter(|(report, _)| report.afloat).collect();
    assert_eq!(reports.iter().map(|(_, length)| length).collect::<BTreeSet<_>>().len(), 1);
    let sealed: BTreeSet<_> = reports.iter().flat_map(|(report, _)| report.sealed.chunks(20)).collect();
    assert_eq!(sealed.len(), 2 * (6 + 6 + 4));
}
