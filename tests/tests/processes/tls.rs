//! The encrypted link: a node talks only to the coordinator that it expects.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    process::Command,
    thread,
};

use broadside_tests::{
    CoordinatorProcess, PlayerProcess, Proxy, RefereedGame, broadside, files_in, list_games, run, seeded,
};
use ring::digest::{SHA256, digest};
use tempfile::TempDir;

use crate::fleet_in_rows;

struct Certificate {
    folder: TempDir,
    fingerprint: String,
}

impl Certificate {
    fn new() -> Self {
        let (made, folder) =
            (rcgen::generate_simple_self_signed(["laptop".into()]).unwrap(), TempDir::new().unwrap());
        fs::write(folder.path().join("cert.pem"), made.cert.pem()).unwrap();
        fs::write(folder.path().join("key.pem"), made.signing_key.serialize_pem()).unwrap();
        Self { folder, fingerprint: hex::encode(digest(&SHA256, made.cert.der())) }
    }

    fn flags(&self) -> impl FnOnce(&mut Command) {
        |command| {
            command.arg("--tls-cert").arg(self.folder.path().join("cert.pem"));
            command.arg("--tls-key").arg(self.folder.path().join("key.pem"));
        }
    }

    fn server(&self) -> CoordinatorProcess {
        CoordinatorProcess::start_with(TempDir::new().unwrap(), self.flags())
    }
}

/// The lengths of the encrypted records that the node has sent. It must have sent nothing but TLS,
/// or the bare greeting with which it asks whether a server speaks plain HTTP/2.
fn encrypted_records(proxy: &Proxy) -> Vec<Vec<usize>> {
    let of_link = |mut rest: &[u8]| {
        let mut lengths = Vec::new();
        while let Some((&[kind, major, _, high, low], tail)) = rest.split_first_chunk() {
            assert!((20..=23).contains(&kind) && major == 3, "this is not TLS");
            let length = usize::from(u16::from_be_bytes([high, low]));
            lengths.extend((kind == 23).then_some(length));
            rest = tail.get(length..).unwrap_or_default();
        }
        lengths
    };
    let is_greeting = |sent: &[u8]| sent == b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
    let sent = proxy.recordings().into_iter().map(|link| link.to_server);
    sent.map(|sent| if is_greeting(&sent) { Vec::new() } else { of_link(&sent) }).collect()
}

/// The one encrypted record of a TLS 1.3 handshake is the client's `Finished`.
fn sent_nothing_past_a_handshake(links: &[Vec<usize>]) -> bool {
    !links.is_empty() && links.iter().all(|records| records.len() <= 1)
}

#[test]
fn a_whole_game_shows_the_network_nothing_but_tls() {
    let certificate = Certificate::new();
    let server = certificate.server();
    let proxy = Proxy::to(server.address());
    let flags = ["--fingerprint", &certificate.fingerprint];
    RefereedGame::start(proxy.address(), 6, &[fleet_in_rows(); 2], &flags).play_to_the_end(&mut seeded(1));
    assert!(encrypted_records(&proxy).iter().all(|records| records.len() > 10));
}

#[test]
fn a_wrong_fingerprint_is_refused_before_a_token_is_sent() {
    let (certificate, expected) = (Certificate::new(), Certificate::new().fingerprint);
    let server = certificate.server();
    let proxy = Proxy::to(server.address());
    let exit = PlayerProcess::start(proxy.address(), "Ana", &["--new", "2", "--fingerprint", &expected])
        .process
        .finish();
    exit.assert_refused(&format!("has the fingerprint {}, not {expected}", certificate.fingerprint));
    assert!(sent_nothing_past_a_handshake(&encrypted_records(&proxy)));
}

#[test]
fn a_fingerprint_is_not_met_by_a_plain_coordinator() {
    let server = CoordinatorProcess::start();
    let proxy = Proxy::to(server.address());
    let flags = ["--new", "2", "--fingerprint", &Certificate::new().fingerprint];
    PlayerProcess::start(proxy.address(), "Ana", &flags)
        .process
        .finish()
        .assert_refused("it does not speak TLS");
    assert!(sent_nothing_past_a_handshake(&encrypted_records(&proxy)));
    assert_eq!(list_games(server.address()), []);
}

#[test]
fn a_typed_https_is_not_met_by_a_plain_coordinator() {
    let (server, data) = (CoordinatorProcess::start(), TempDir::new().unwrap());
    let proxy = Proxy::to(server.address());
    let address = format!("https://{}", proxy.address());
    let mut node = broadside(["node", "--json", "--name", "Ana", "--new", "2", "--coordinator", &address]);
    run(node.arg("--data").arg(data.path())).assert_refused("it does not speak TLS");
    assert!(sent_nothing_past_a_handshake(&encrypted_records(&proxy)));
}

#[test]
fn an_alert_is_named_and_not_followed_by_plain_text() {
    const PROTOCOL_VERSION_ALERT: &[u8] = b"\x15\x03\x03\0\x02\x02\x46";
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = Proxy::to(listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket.write_all(PROTOCOL_VERSION_ALERT).unwrap();
        _ = socket.read_to_end(&mut Vec::new());
    });
    let exit = PlayerProcess::start(proxy.address(), "Ana", &["--new", "2"]).process.finish();
    exit.assert_refused("the TLS handshake failed: received fatal alert: ProtocolVersion");
    server.join().unwrap();
    assert_eq!(encrypted_records(&proxy), [[0; 0]]);
}

#[test]
fn the_first_certificate_is_pinned_against_another_and_against_none() {
    let (first, second) = (Certificate::new(), Certificate::new());
    let mut server = first.server();
    let proxy = Proxy::to(server.address());
    let mut game = RefereedGame::start(proxy.address(), 6, &[fleet_in_rows(); 2], &[]);
    game.play_round(&["A1", "A2"]);
    let honest_links = proxy.recordings().len();

    // Both a node that is running and one that starts again.
    game.vanish(1);
    server.restart_with(second.flags());
    let cause = format!("has the fingerprint {}, not {}", second.fingerprint, first.fingerprint);
    game.players[0].process.finish().assert_failed(&cause);
    let exit = run(&mut game.players[1].comeback(&game.code));
    exit.assert_refused(&cause);
    let pin = files_in(&game.players[1].data().join("pins")).remove(0);
    exit.assert_refused(&format!("delete {}", pin.display()));

    server.restart();
    let exit = run(&mut game.players[1].comeback(&game.code));
    exit.assert_refused("it does not speak TLS");
    exit.assert_refused(&format!("delete {}", pin.display()));
    assert!(sent_nothing_past_a_handshake(&encrypted_records(&proxy)[honest_links..]));

    server.restart_with(first.flags());
    (0..2).for_each(|seat| game.restart(seat));
    game.play_to_the_end(&mut seeded(1));
}
