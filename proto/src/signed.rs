//! What a seat signs, and the checks of its public keys and signatures.

use curve25519_dalek::{MontgomeryPoint, traits::IsIdentity};
use ed25519_dalek::{Signature, VerifyingKey};

use crate::{
    GameCode,
    chain::{Hash, framed},
    v1::{Moved, Opening, Seated},
};

/// A public key that is malformed or unsafe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} key must be 32 bytes and a point that is not of low order")]
pub struct KeyError(&'static str);

/// A seat's three public keys, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicKeys {
    signing: VerifyingKey,
    /// X25519, for the reports that the seat sends.
    pub sending: [u8; 32],
    /// X25519, for the reports that it receives.
    pub receiving: [u8; 32],
}

impl PublicKeys {
    /// The keys with which a player sat down.
    pub fn of(seated: &Seated) -> Result<Self, KeyError> {
        let signing = VerifyingKey::try_from(&seated.signing_key[..]).ok().filter(|key| !key.is_weak());
        Ok(Self {
            signing: signing.ok_or(KeyError("signing"))?,
            sending: exchange_key(&seated.sending_key).ok_or(KeyError("sending"))?,
            receiving: exchange_key(&seated.receiving_key).ok_or(KeyError("receiving"))?,
        })
    }

    /// Whether this is the seat's signature over the message.
    pub fn have_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        Signature::from_slice(signature)
            .is_ok_and(|signature| self.signing.verify_strict(message, &signature).is_ok())
    }
}

/// A point of low order would make the shared secret public. Eight times such a point is the identity.
fn exchange_key(bytes: &[u8]) -> Option<[u8; 32]> {
    let key = bytes.try_into().ok()?;
    let times_eight = MontgomeryPoint(key).mul_bits_be([true, false, false, false].into_iter());
    (!times_eight.is_identity()).then_some(key)
}

/// The bytes under an opening's signature.
pub fn opening_message(game: GameCode, seat: u32, opening: &Opening) -> Vec<u8> {
    framed(&[
        b"broadside/1 opening",
        game.as_str().as_bytes(),
        &seat.to_be_bytes(),
        opening.ships.as_bytes(),
        &opening.salt,
        &opening.sending_secret,
        &opening.seq.to_be_bytes(),
        &opening.hash,
    ])
}

/// The bytes under a Curuk move's signature. `turn` is the hash of the `rolled` or `moved` entry before it.
pub fn move_message(game: GameCode, seat: u32, turn: &Hash, moved: &Moved) -> Vec<u8> {
    let presses = moved.r#move.unwrap_or_default();
    framed(&[
        b"broadside/1 move",
        game.as_str().as_bytes(),
        &seat.to_be_bytes(),
        turn,
        &moved.ply.to_be_bytes(),
        &presses.hand.to_be_bytes(),
        &presses.target.to_be_bytes(),
        &presses.give.to_be_bytes(),
    ])
}

#[cfg(test)]
mod tests {
    use curve25519_dalek::constants::{EIGHT_TORSION, X25519_BASEPOINT};

    use super::*;

    #[test]
    fn low_order_exchange_keys_are_refused_in_every_spelling() {
        let mut minus_one = [0xff; 32];
        (minus_one[0], minus_one[31]) = (0xec, 0x7f);
        let mut zero_unreduced = minus_one;
        zero_unreduced[0] = 0xed;
        let on_the_curve = EIGHT_TORSION.map(|point| point.to_montgomery().0);
        for mut key in on_the_curve.into_iter().chain([minus_one, zero_unreduced]) {
            assert_eq!(exchange_key(&key), None);
            key[31] ^= 0x80;
            assert_eq!(exchange_key(&key), None);
        }
        assert!(exchange_key(&X25519_BASEPOINT.0).is_some());
        assert_eq!(exchange_key(&[9; 31]), None);
    }
}
