//! The short code by which a game is found.

use std::{fmt, str::FromStr};

use crate::{chain::Hash, quoted};

/// Without 0, 1, I, L and O, which are misread across a room.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH: usize = 6;

/// Six capitals or digits, such as `K7QM2X`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameCode([u8; LENGTH]);

/// A text that is no game code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a game code: a code has six letters or digits, such as K7QM2X")]
pub struct CodeError(String);

impl GameCode {
    /// The code that a random number stands for.
    pub fn from_number(mut number: u64) -> Self {
        let base = ALPHABET.len() as u64;
        Self([(); LENGTH].map(|()| {
            let character = ALPHABET[(number % base) as usize];
            number /= base;
            character
        }))
    }

    /// The code that a hash stands for.
    pub fn from_hash(hash: &Hash) -> Self {
        Self::from_number(u64::from_be_bytes(hash.as_chunks().0[0]))
    }

    /// The code in capitals.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a code is ASCII")
    }
}

impl FromStr for GameCode {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        match <[u8; LENGTH]>::try_from(typed.trim().as_bytes()) {
            Ok(code) if code.iter().all(u8::is_ascii_alphanumeric) => {
                Ok(Self(code.map(|c| c.to_ascii_uppercase())))
            }
            _ => Err(CodeError(quoted(typed))),
        }
    }
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_and_is_safe_in_a_file_name() {
        assert_eq!(" k7qm2x ".parse::<GameCode>().unwrap().as_str(), "K7QM2X");
        assert_eq!(GameCode::from_number(1 + 31 * 30).as_str(), "3Z2222");
        for text in ["", "K7QM2", "K7QM2XX", "../../", "K7QMé"] {
            assert!(text.parse::<GameCode>().is_err(), "{text}");
        }
    }
}
