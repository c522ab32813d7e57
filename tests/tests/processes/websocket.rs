//! A node that plays over a WebSocket, straight to a host's page or through an HTTPS proxy.

use std::{fs, net::SocketAddr, path::Path, process::Command, sync::Arc};

use broadside_tests::{PlayerProcess, Port, Proxy, RefereedGame, broadside, run, seeded};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::{ServerConfig, pki_types::PrivatePkcs8KeyDer, version::TLS12};
use tempfile::TempDir;
use tokio::{
    net::{TcpListener, TcpStream},
    runtime::Runtime,
};
use tokio_rustls::TlsAcceptor;

use crate::fleet_in_rows;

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
            let certificate =
                CertificateParams::new(["127.0.0.1".into()]).unwrap().signed_by(&key, &authority).unwrap();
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
