//! The host's own certificate. It is kept across restarts, because friends' nodes pin it.

use std::path::Path;

use broadside_coordinator::Tls;
use broadside_node::{ErrorKind, Fingerprint, NodeError, files};
use rustls::pki_types::{CertificateDer, pem::PemObject};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct SavedCertificate {
    certificate_pem: String,
    key_pem: String,
}

/// The one in this file, which is made if there is none.
pub(super) fn certificate(path: &Path) -> Result<(Tls, Fingerprint), NodeError> {
    let SavedCertificate { certificate_pem, key_pem } = match files::read_json(path)? {
        Some(saved) => saved,
        None => {
            let made = rcgen::generate_simple_self_signed(["localhost".to_owned()])
                .map_err(|error| NodeError::new(ErrorKind::Other, error))?;
            let saved = SavedCertificate {
                certificate_pem: made.cert.pem(),
                key_pem: made.signing_key.serialize_pem(),
            };
            files::write_json(path, &saved).map(|()| saved)?
        }
    };
    let der = CertificateDer::from_pem_slice(certificate_pem.as_bytes());
    let fingerprint = Fingerprint::of(&der.map_err(NodeError::storage("use", path))?);
    Ok((Tls { certificate_pem, key_pem }, fingerprint))
}
