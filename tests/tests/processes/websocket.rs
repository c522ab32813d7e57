//! A node that plays over a WebSocket, straight to a host's page or through proxies.

use std::{fs, net::SocketAddr, path::Path, process::Command, sync::Arc};

use broadside_tests::{PlayerProcess, Port, Process, Proxy, RefereedGame, broadside, files_in, run, seeded};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::{ServerConfig, pki_types::PrivatePkcs8KeyDer, version::TLS12};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    runtime::Runtime,
};
use tokio_rustls::TlsAcceptor;

use crate::fleet_in_rows;

/// Loopback is never dialled through a proxy. This is not loopback, and yet leads to no other computer.
const NOT_LOOPBACK: &str = "0.0.0.0";

type Authority = CertifiedIssuer<'static, KeyPair>;

fn with_fleet_and_data(mut command: Command, data: &Path) -> Command {
    let fleet_file = data.join("fleet.txt");
    fs::write(&fleet_file, fleet_in_rows().plain()).unwrap();
    command.arg("--data").arg(data).arg("--fleet").arg(fleet_file);
    command
}

/// Ana hosts a game for two, and serves her guests' page on this port.
fn host(page: &Port) -> PlayerProcess {
    let data = TempDir::new().unwrap();
    let mut host = broadside(["host", "--json", "--name", "Ana", "--players", "2", "--side", "6"]);
    host.args(["--listen", "127.0.0.1:0", "--guest-port", &page.address.port().to_string()]);
    PlayerProcess::spawn(&mut with_fleet_and_data(host, data.path()), data, page.address, "Ana")
}

fn bo_at(site: &str, game: &str, data: &Path) -> Command {
    with_fleet_and_data(
        broadside(["node", "--json", "--name", "Bo", "--coordinator", site, "--game", game]),
        data,
    )
}

fn authority() -> Authority {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(rcgen::DnType::CommonName, "A test's authority");
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

/// It speaks only TLS 1.2, as an older nginx does, and has renewed its certificate for every connection.
fn https_proxy(runtime: &Runtime, authority: Authority, site: SocketAddr) -> SocketAddr {
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    runtime.spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let key = KeyPair::generate().unwrap();
            let certificate = CertificateParams::new(["127.0.0.1".into(), NOT_LOOPBACK.into()])
                .unwrap()
                .signed_by(&key, &authority)
                .unwrap();
            #[allow(deprecated)] // As in the product: ring, not aws-lc.
            let config = ServerConfig::builder_with_protocol_versions(&[&TLS12]).with_no_client_auth();
            let config =
                config.with_single_cert(vec![certificate.into()], PrivatePkcs8KeyDer::from(key).into());
            let handshake = TlsAcceptor::from(Arc::new(config.unwrap())).accept(client);
            tokio::spawn(async move {
                tokio::io::copy_bidirectional(&mut handshake.await?, &mut TcpStream::connect(site).await?)
                    .await
            });
        }
    });
    address
}

/// Answers a request's head with this status, and then passes the bytes on to `server`.
fn http_proxy(runtime: &Runtime, status: &'static str, server: SocketAddr) -> SocketAddr {
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    runtime.spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(async move {
                let mut client = BufReader::new(client);
                while client.read_line(&mut String::new()).await? > "\r\n".len() {}
                client.write_all(format!("HTTP/1.1 {status}\r\n\r\n").as_bytes()).await?;
                tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(server).await?).await
            });
        }
    });
    address
}

#[test]
fn a_link_with_a_password_plays_through_the_proxy_of_the_environment_and_no_password_is_shown() {
    let (page, data, runtime) = (Port::reserve(), TempDir::new().unwrap(), Runtime::new().unwrap());
    let (mut ana, trusted, trust_file) = (host(&page), authority(), data.path().join("authorities.pem"));
    fs::write(&trust_file, trusted.pem()).unwrap();
    let (code, behind_tls, unused) = (ana.joined().game, Proxy::to(page.address), Port::reserve());
    let site = https_proxy(&runtime, trusted, behind_tls.address());
    let link = format!("https://Aladdin:open%20sesame@{NOT_LOOPBACK}:{}/r/{code}", unused.address.port());
    let bo_through = |status| {
        let mut bo = broadside(["join", &link, "--json", "--name", "Bo", "--data"]);
        bo.arg(data.path()).env("SSL_CERT_FILE", &trust_file).env_remove("SSL_CERT_DIR");
        bo.env("HTTPS_PROXY", format!("http://bo:sesame@{}", http_proxy(&runtime, status, site)));
        Process::spawn(bo.env_remove("https_proxy").env_remove("NO_PROXY").env_remove("no_proxy"))
    };
    let refused = bo_through("403 Forbidden").finish();
    refused.assert_refused("through the proxy");

    let mut bo = bo_through("200 OK");
    while !bo.next_line().contains("roundOpened") {}
    for recording in behind_tls.recordings() {
        assert!(String::from_utf8_lossy(&recording.to_server).contains("Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="));
    }
    bo.kill();
    let saved = files_in(data.path()).into_iter().map(|file| fs::read_to_string(file).unwrap_or_default());
    for text in saved.chain([refused.stderr, bo.stdout(), bo.stderr()]) {
        assert!(!text.contains("sesame") && !text.contains("QWxhZGRp"), "{text}");
    }
}

#[test]
fn a_site_that_wants_a_password_or_another_one_says_so() {
    let (data, runtime, unused) = (TempDir::new().unwrap(), Runtime::new().unwrap(), Port::reserve());
    let site = http_proxy(&runtime, "401 Unauthorized", unused.address);
    for (user, cause) in
        [("", "asks for a password"), ("ana:sesame@", "does not take that user and password")]
    {
        let link = format!("http://{user}{site}/r/K7QM2X");
        let exit = run(broadside(["join", &link, "--json", "--data"]).arg(data.path()));
        exit.assert_refused(cause);
        assert!(!exit.stderr.contains("sesame"), "{}", exit.stderr);
    }
}

#[test]
fn it_plays_through_a_cut_and_a_restart_and_hears_why_it_is_refused() {
    let (page, data) = (Port::reserve(), TempDir::new().unwrap());
    let mut ana = host(&page);
    let (code, proxy) = (ana.joined().game, Proxy::to(page.address));
    let site = format!("ws://{}", proxy.address());
    run(&mut bo_at(&site, "000000", data.path())).assert_refused("there is no game 000000");

    let mut bo = bo_at(&site, &code, data.path());
    let players = vec![ana, PlayerProcess::spawn(&mut bo, data, proxy.address(), "Bo")];
    let mut game = RefereedGame::between(players, &[fleet_in_rows(); 2]);
    game.play_round(&["A1", "A2"]);
    proxy.cut();
    game.play_round(&["B1", "B2"]);
    let other_data = TempDir::new().unwrap();
    run(&mut bo_at(&site, &code, other_data.path())).assert_refused("is full");
    game.restart_as(1, &mut bo);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn an_https_site_needs_a_trusted_authority_and_may_renew_its_certificate() {
    let (page, data, runtime) = (Port::reserve(), TempDir::new().unwrap(), Runtime::new().unwrap());
    let (mut ana, trusted, trust_file) = (host(&page), authority(), data.path().join("authorities.pem"));
    let code = ana.joined().game;
    fs::write(&trust_file, trusted.pem()).unwrap();
    let bo_behind = |authority| {
        let site = format!("wss://{}", https_proxy(&runtime, authority, page.address));
        let mut bo = bo_at(&site, &code, data.path());
        bo.env("SSL_CERT_FILE", &trust_file).env_remove("SSL_CERT_DIR");
        bo
    };
    run(&mut bo_behind(authority())).assert_refused("invalid peer certificate");

    let mut bo = bo_behind(trusted);
    let players = vec![ana, PlayerProcess::spawn(&mut bo, data, page.address, "Bo")];
    let mut game = RefereedGame::between(players, &[fleet_in_rows(); 2]);
    game.play_round(&["A1", "A2"]);
    game.restart_as(1, &mut bo);
    game.play_to_the_end(&mut seeded(1));
    assert!(!game.players[1].data().join("pins").exists());
}
