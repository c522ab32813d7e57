//! TLS in two forms. A site's certificate must come from an authority that the system trusts. A
//! coordinator's needs none: the handshake proves that it holds the key of some certificate, and the
//! dialler then decides by its fingerprint whether that is the right one.

use std::{
    io,
    sync::{Arc, LazyLock},
};

use rustls::{
    ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore, SignatureScheme, WantsVerifier,
    client::{
        Resumption,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, client::TlsStream};

use super::address::{Address, Fingerprint};

static FOR_COORDINATORS: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let builder = builder();
    let verifier = AnyCertificate(builder.crypto_provider().signature_verification_algorithms);
    offering(
        b"h2",
        builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth(),
    )
});

static FOR_SITES: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs();
    for error in found.errors {
        tracing::warn!("some certificate authorities cannot be read: {error}");
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(found.certs);
    offering(b"http/1.1", builder().with_root_certificates(roots).with_no_client_auth())
});

fn builder() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
    let provider = crypto::ring::default_provider();
    let builder = ClientConfig::builder_with_provider(provider.into());
    builder.with_safe_default_protocol_versions().expect("ring supports TLS 1.2 and 1.3")
}

fn offering(protocol: &[u8], mut config: ClientConfig) -> Arc<ClientConfig> {
    config.alpn_protocols = vec![protocol.to_vec()];
    // A resumed session would not show the certificate that the server has now.
    config.resumption = Resumption::disabled();
    config.into()
}

/// Nothing has been sent over the stream yet.
pub(super) async fn handshake(
    address: &Address,
    tcp: TcpStream,
) -> io::Result<(TlsStream<TcpStream>, Fingerprint)> {
    let config = if address.site_path.is_some() { &FOR_SITES } else { &FOR_COORDINATORS };
    let name = ServerName::try_from(address.host.clone())
        .unwrap_or(ServerName::IpAddress(tcp.peer_addr()?.ip().into()));
    let stream = TlsConnector::from(Arc::clone(config)).connect(name, tcp).await?;
    let certificate = stream.get_ref().1.peer_certificates().and_then(|chain| chain.first());
    let fingerprint =
        Fingerprint::of(certificate.ok_or_else(|| io::Error::other(Error::NoCertificatesPresented))?);
    Ok((stream, fingerprint))
}

/// Whether the server's answer to a failed handshake was TLS, such as an alert. If not, it hung up
/// or answered in another protocol.
pub(super) fn was_spoken(error: &io::Error) -> bool {
    let cause = error.get_ref().and_then(|cause| cause.downcast_ref::<Error>());
    cause.is_some_and(|cause| !matches!(cause, Error::InvalidMessage(_)))
}

#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
