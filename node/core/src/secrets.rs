//! Everything random that a seat needs, drawn once for one game.

use std::fmt;

use ed25519_dalek::{Signer, SigningKey};
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use x25519_dalek::{PublicKey, StaticSecret};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Secrets {
    #[serde(with = "hex")]
    pub(crate) token: [u8; 32],
    #[serde(with = "hex")]
    signing: [u8; 32],
    #[serde(with = "hex")]
    pub(crate) sending: [u8; 32],
    #[serde(with = "hex")]
    pub(crate) receiving: [u8; 32],
    /// Hides the fleet in its commitment. In Curuk it is the seed of the roll.
    #[serde(with = "hex")]
    pub(crate) salt: [u8; 32],
}

impl Secrets {
    pub(crate) fn draw(rng: &mut impl CryptoRng) -> Self {
        let [token, signing, sending, receiving, salt] = rng.random();
        Self { token, signing, sending, receiving, salt }
    }

    pub(crate) fn signing_key(&self) -> [u8; 32] {
        SigningKey::from_bytes(&self.signing).verifying_key().to_bytes()
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Vec<u8> {
        SigningKey::from_bytes(&self.signing).sign(message).to_bytes().to_vec()
    }
}

/// The X25519 public key of a secret.
pub(crate) fn public_key(secret: [u8; 32]) -> [u8; 32] {
    PublicKey::from(&StaticSecret::from(secret)).to_bytes()
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secrets").finish_non_exhaustive()
    }
}
