//! A coordinator with a certificate.

use std::sync::Arc;

use broadside_coordinator::{Config, Coordinator, StartError, Storage, Tls};
use broadside_proto::v1;
use rcgen::{CertifiedKey, KeyPair};
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tonic::transport::Channel;

use super::client::*;

fn certified_key() -> CertifiedKey<KeyPair> {
    rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap()
}

async fn start(certificate_pem: String, key_pem: String) -> Result<Coordinator, StartError> {
    let mut config = Config::new(Storage::Memory);
    config.tls = Some(Tls { certificate_pem, key_pem });
    try_start(config).await
}

#[tokio::test]
async fn it_speaks_http2_over_tls_and_nothing_without() {
    let CertifiedKey { cert, signing_key } = certified_key();
    let coordinator = start(cert.pem().replace('\n', "\r\n"), signing_key.serialize_pem()).await.unwrap();

    let mut roots = RootCertStore::empty();
    roots.add(cert.der().clone()).unwrap();
    #[allow(deprecated)] // As for the server: ring, not aws-lc.
    let mut config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec()];
    let socket = TcpStream::connect(coordinator.address()).await.unwrap();
    let stream =
        TlsConnector::from(Arc::new(config)).connect("localhost".try_into().unwrap(), socket).await.unwrap();
    assert_eq!(stream.get_ref().1.alpn_protocol(), Some(&b"h2"[..]));
    let (mut calls, connection) = h2::client::handshake(stream).await.unwrap();
    tokio::spawn(connection);
    let request = http::Request::post("https://localhost/broadside.v1.Coordinator/GetGame")
        .header("content-type", "application/grpc")
        .body(())
        .unwrap();
    let (response, mut body) = calls.send_request(request, false).unwrap();
    body.send_data(b"\0\0\0\0\x08\x0a\x06K7QM2X"[..].into(), true).unwrap();
    let status = tonic::Status::from_header_map(patiently(response).await.unwrap().headers()).unwrap();
    assert_eq!(status.message(), "there is no game K7QM2X");

    let plain = Channel::from_shared(format!("http://{}", coordinator.address())).unwrap().connect_lazy();
    let mut plain = v1::coordinator_client::CoordinatorClient::new(plain);
    assert!(patiently(plain.list_games(v1::ListGamesRequest {})).await.is_err());
}

#[tokio::test]
async fn a_wrong_certificate_or_key_is_named_without_showing_it() {
    let (one, other) = (certified_key(), certified_key());
    for (certificate, key, cause) in [
        (one.signing_key.serialize_pem(), one.cert.pem(), "there is no certificate in PEM form"),
        (one.cert.pem(), one.cert.pem(), "there is no unencrypted private key in PEM form"),
        (one.cert.pem(), other.signing_key.serialize_pem(), "the key does not belong to the certificate"),
    ] {
        let error = start(certificate, key).await.unwrap_err();
        assert_eq!(error.to_string(), format!("cannot use the TLS certificate and key: {cause}"));
    }
}
