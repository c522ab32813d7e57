//! Sealed reports: what one seat tells one other about a salvo, unreadable to everybody else.

use std::fmt;

use broadside_proto::{GameCode, SeatNumber, chain::Hash};
use broadside_rules::battleship::{GameOptions, Report};
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, Key, KeyInit, Nonce, Tag};
use hkdf::Hkdf;
use sha2::Sha256;
use x25519_dalek::StaticSecret;

/// The secret for all reports from one sender to one recipient.
pub struct ReportKey {
    secret: Hkdf<Sha256>,
    sender: SeatNumber,
    recipient: SeatNumber,
}

/// The length of each sealed report of a game.
pub(crate) fn sealed_length(options: GameOptions) -> usize {
    Report::byte_length(options) + size_of::<Tag>()
}

impl ReportKey {
    /// Either side can make it, from its own secret and the other's public key.
    pub fn new(
        game: GameCode,
        sender: SeatNumber,
        recipient: SeatNumber,
        secret: [u8; 32],
        public: [u8; 32],
    ) -> Self {
        let shared = StaticSecret::from(secret).diffie_hellman(&public.into());
        Self { secret: Hkdf::new(Some(game.as_str().as_bytes()), shared.as_bytes()), sender, recipient }
    }

    /// The salvo's hash fixes both the key and the report, so no key ever seals two reports
    /// and the nonce can be zero.
    fn cipher(&self, salvo: &Hash) -> (ChaCha20Poly1305, Nonce) {
        let [sender, recipient] = [self.sender, self.recipient].map(|seat| seat.get().to_be_bytes());
        let info: [&[u8]; 4] = [b"broadside/1 report", &sender, &recipient, salvo];
        let mut key = Key::default();
        self.secret.expand_multi_info(&info, &mut key).expect("HKDF can give 32 bytes");
        (ChaCha20Poly1305::new(&key), Nonce::default())
    }

    /// Seals the report on the salvo whose entry has this hash. Its length depends on the options alone.
    pub fn seal(&self, salvo: &Hash, report: Report, options: GameOptions) -> Vec<u8> {
        let (cipher, nonce) = self.cipher(salvo);
        let mut sealed = report.to_bytes(options);
        let tag = cipher.encrypt_inout_detached(&nonce, &[], sealed.as_mut_slice().into());
        sealed.extend_from_slice(&tag.expect("a few bytes can be sealed"));
        sealed
    }

    /// The recipient's report among all that the sender sealed for this salvo, if it can be read.
    pub fn open(&self, salvo: &Hash, all_sealed: &[u8], options: GameOptions) -> Option<Report> {
        let place = self.recipient.index() - usize::from(self.recipient > self.sender);
        let sealed = all_sealed.chunks_exact(sealed_length(options)).nth(place)?;
        let (text, tag) = sealed.split_at(Report::byte_length(options));
        let mut text = text.to_vec();
        let (cipher, nonce) = self.cipher(salvo);
        cipher
            .decrypt_inout_detached(&nonce, &[], text.as_mut_slice().into(), &Tag::try_from(tag).ok()?)
            .ok()?;
        Report::from_bytes(&text, options)
    }
}

impl fmt::Debug for ReportKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReportKey")
            .field("sender", &self.sender)
            .field("recipient", &self.recipient)
            .finish_non_exhaustive()
    }
}
