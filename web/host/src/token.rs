//! The unguessable part of a page's address.

use std::{fmt, num::ParseIntError, str::FromStr};

use broadside_proto::GameCode;
use hkdf::Hkdf;
use sha2::Sha256;

/// 128 random bits. As one number it compares in constant time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PageToken(u128);

impl PageToken {
    /// A new token.
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The token of the same person in a rematch. Only the holder of this one can work it out.
    pub(crate) fn in_rematch(self, game: GameCode) -> Self {
        Self(u128::from_be_bytes(self.derive("seat", game)))
    }

    /// A code to use in place of `spent`. It is the same every time, and nobody else can foresee it.
    pub(crate) fn code_instead_of(self, spent: GameCode) -> GameCode {
        GameCode::from_number(u64::from_be_bytes(self.derive("code", spent)))
    }

    fn derive<const BYTES: usize>(self, purpose: &str, game: GameCode) -> [u8; BYTES] {
        let mut derived = [0; BYTES];
        Hkdf::<Sha256>::new(None, &self.0.to_be_bytes())
            .expand(format!("broadside {purpose} {game}").as_bytes(), &mut derived)
            .expect("HKDF gives up to 8,160 bytes");
        derived
    }
}

impl FromStr for PageToken {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl fmt::Display for PageToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for PageToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PageToken(..)")
    }
}
