//! Sealed reports: what one seat tells one other about a salvo, unreadable to everybody else.

use std::fmt;

use broadside_proto::{GameCode, SEALED_REPORT_BYTES, SeatNumber, chain::Hash};
use broadside_rules::battleship::{Report, SINKING_BONUS, ShipSet};
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, Key, KeyInit, Nonce, Tag};
use hkdf::Hkdf;
use sha2::Sha256;
use x25519_dalek::StaticSecret;

const PLAIN_BYTES: usize = 4;
const TOO_LATE_BIT: u32 = 1 << 5;
/// Each ship has five bits for its sinking notice, above the shot's six.
const NOTICE_SHIFTS: [u32; 5] = [6, 11, 16, 21, 26];

/// The secret for all reports from one sender to one recipient.
pub struct ReportKey {
    secret: Hkdf<Sha256>,
    sender: SeatNumber,
    recipient: SeatNumber,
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

    /// Seals the report on the salvo whose entry has this hash.
    pub fn seal(&self, salvo: &Hash, report: Report) -> [u8; SEALED_REPORT_BYTES] {
        let (cipher, nonce) = self.cipher(salvo);
        let mut sealed = [0; SEALED_REPORT_BYTES];
        let (text, tag) = sealed.split_at_mut(PLAIN_BYTES);
        text.copy_from_slice(&encode(report).to_be_bytes());
        let computed =
            cipher.encrypt_inout_detached(&nonce, &[], text.into()).expect("four bytes can be sealed");
        tag.copy_from_slice(&computed);
        sealed
    }

    /// The recipient's report among all that the sender sealed for this salvo, if it can be read.
    pub fn open(&self, salvo: &Hash, all_sealed: &[u8]) -> Option<Report> {
        let place = self.recipient.index() - usize::from(self.recipient > self.sender);
        let sealed = all_sealed.as_chunks::<SEALED_REPORT_BYTES>().0.get(place)?;
        let (&(mut text), tag) = sealed.split_first_chunk::<PLAIN_BYTES>()?;
        let (cipher, nonce) = self.cipher(salvo);
        cipher
            .decrypt_inout_detached(&nonce, &[], text.as_mut_slice().into(), &Tag::try_from(tag).ok()?)
            .ok()?;
        decode(u32::from_be_bytes(text))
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

fn encode(report: Report) -> u32 {
    let shot = u32::from(report.hits.bits()) | if report.too_late { TOO_LATE_BIT } else { 0 };
    let notices = report.sunk.into_iter().zip(NOTICE_SHIFTS);
    notices.fold(shot, |bits, (bonus, shift)| bits | bonus.map_or(0, |bonus| u32::from(bonus) + 1) << shift)
}

fn decode(bits: u32) -> Option<Report> {
    const { assert!(SINKING_BONUS == 30, "five bits hold no notice, or a bonus of 0 to 30") };
    let report = Report {
        hits: ShipSet::from_bits(bits as u8 & 0b1_1111)?,
        too_late: bits & TOO_LATE_BIT != 0,
        sunk: NOTICE_SHIFTS.map(|shift| ((bits >> shift) as u8 & 0b1_1111).checked_sub(1)),
    };
    // One spelling a report: no spare bit can carry anything.
    (encode(report) == bits).then_some(report)
}
