//! Sealed reports: what one seat tells one other about a salvo, unreadable to everybody else.

use broadside_proto::{GameCode, SEALED_REPORT_BYTES, chain::Hash};
use broadside_rules::battleship::{Report, SINKING_BONUS, ShipSet};
use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce},
    hkdf::{HKDF_SHA256, Prk, Salt},
};
use x25519_dalek::StaticSecret;

use crate::ledger::number;

const PLAIN_BYTES: usize = 4;
const TOO_LATE_BIT: u32 = 1 << 5;
/// Each ship has five bits for its sinking notice, above the shot's six.
const NOTICE_SHIFTS: [u32; 5] = [6, 11, 16, 21, 26];

/// The one-way secret from a sender to a recipient. Either side can make it, from its own secret
/// and the other's public key.
#[derive(Debug)]
pub struct ReportKey {
    secret: Prk,
    sender: usize,
    recipient: usize,
}

impl ReportKey {
    pub fn new(game: GameCode, sender: usize, recipient: usize, secret: [u8; 32], public: [u8; 32]) -> Self {
        let shared = StaticSecret::from(secret).diffie_hellman(&public.into());
        let secret = Salt::new(HKDF_SHA256, game.as_str().as_bytes()).extract(shared.as_bytes());
        Self { secret, sender, recipient }
    }

    /// The salvo's hash fixes both the key and the report, so no key ever seals two reports
    /// and the nonce can be zero.
    fn key(&self, salvo: &Hash) -> (LessSafeKey, Nonce) {
        let (sender, recipient) = (number(self.sender).to_be_bytes(), number(self.recipient).to_be_bytes());
        let info: [&[u8]; 4] = [b"broadside/1 report", &sender, &recipient, salvo];
        let key = self.secret.expand(&info, &CHACHA20_POLY1305).expect("HKDF can give 32 bytes");
        (LessSafeKey::new(key.into()), Nonce::assume_unique_for_key([0; 12]))
    }

    pub fn seal(&self, salvo: &Hash, report: Report) -> [u8; SEALED_REPORT_BYTES] {
        let (key, nonce) = self.key(salvo);
        let mut sealed = [0; SEALED_REPORT_BYTES];
        let (text, tag) = sealed.split_at_mut(PLAIN_BYTES);
        text.copy_from_slice(&encode(report).to_be_bytes());
        let computed =
            key.seal_in_place_separate_tag(nonce, Aad::empty(), text).expect("four bytes can be sealed");
        tag.copy_from_slice(computed.as_ref());
        sealed
    }

    /// The recipient's report among all that the sender sealed for this salvo, if it can be read.
    pub fn open(&self, salvo: &Hash, all_sealed: &[u8]) -> Option<Report> {
        let place = self.recipient - usize::from(self.recipient > self.sender);
        let mut sealed = *all_sealed.as_chunks::<SEALED_REPORT_BYTES>().0.get(place)?;
        let (key, nonce) = self.key(salvo);
        let plain = key.open_in_place(nonce, Aad::empty(), &mut sealed).ok()?;
        decode(u32::from_be_bytes(*plain.first_chunk()?))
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
