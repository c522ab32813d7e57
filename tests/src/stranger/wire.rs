//! Every byte that is hashed, sealed or signed, written from `docs/protocol.md` with none of the node's code.

use broadside_proto::v1::{Entry, Salvo, entry::Kind};
use bytes::Bytes;
use ed25519_dalek::{Signer, SigningKey};
use prost::Message;
use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey},
    digest::{SHA256, digest},
    hmac,
};
use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

use crate::{Answer, Layout, OwedReport, TableRules};

pub type Key = [u8; 32];

pub const TAG_BYTES: usize = 16;

fn sha256(bytes: &[u8]) -> [u8; 32] {
    digest(&SHA256, bytes).as_ref().try_into().unwrap()
}

fn frame(fields: &[&[u8]]) -> Vec<u8> {
    fields.iter().flat_map(|field| [&(field.len() as u32).to_be_bytes(), *field].concat()).collect()
}

pub fn next_hash(previous: &[u8; 32], stored: &[u8]) -> [u8; 32] {
    sha256(&[previous, stored].concat())
}

pub fn commitment(game: &str, seat: u32, ships: &str, salt: &[u8]) -> [u8; 32] {
    sha256(&frame(&[b"broadside/1 commitment", game.as_bytes(), &seat.to_be_bytes(), ships.as_bytes(), salt]))
}

pub fn exchange_key(secret: Key) -> Key {
    x25519(secret, X25519_BASEPOINT_BYTES)
}

pub fn signing_key(seed: Key) -> Key {
    SigningKey::from_bytes(&seed).verifying_key().to_bytes()
}

pub fn sign_opening(seed: Key, game: &str, seat: u32, opening: &broadside_proto::v1::Opening) -> Vec<u8> {
    let message = frame(&[
        b"broadside/1 opening",
        game.as_bytes(),
        &seat.to_be_bytes(),
        opening.ships.as_bytes(),
        &opening.salt,
        &opening.sending_secret,
        &opening.seq.to_be_bytes(),
        &opening.hash,
    ]);
    SigningKey::from_bytes(&seed).sign(&message).to_bytes().to_vec()
}

/// The way from one seat to another.
#[derive(Debug)]
pub struct Route {
    extracted: hmac::Key,
    sender: u32,
    recipient: u32,
}

impl Route {
    /// From the secret of either end and the public key of the other.
    pub fn new(game: &str, sender: u32, recipient: u32, secret: Key, public: Key) -> Self {
        let extracted =
            hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, game.as_bytes()), &x25519(secret, public));
        Self { extracted: hmac::Key::new(hmac::HMAC_SHA256, extracted.as_ref()), sender, recipient }
    }

    /// The first block of HKDF's expansion.
    pub fn key(&self, salvo: &[u8; 32]) -> Key {
        let (sender, recipient) = (self.sender.to_be_bytes(), self.recipient.to_be_bytes());
        let info: [&[u8]; 5] = [b"broadside/1 report", &sender, &recipient, salvo, &[1]];
        hmac::sign(&self.extracted, &info.concat()).as_ref().try_into().unwrap()
    }

    fn cipher(&self, salvo: &[u8; 32]) -> (LessSafeKey, Nonce) {
        let key = UnboundKey::new(&CHACHA20_POLY1305, &self.key(salvo)).unwrap();
        (LessSafeKey::new(key), Nonce::assume_unique_for_key([0; 12]))
    }

    pub fn seal(&self, salvo: &[u8; 32], report: &[u8]) -> Vec<u8> {
        let ((cipher, nonce), mut text) = (self.cipher(salvo), report.to_vec());
        cipher.seal_in_place_append_tag(nonce, Aad::empty(), &mut text).unwrap();
        text
    }

    pub fn open(&self, salvo: &[u8; 32], sealed: &[u8]) -> Option<Vec<u8>> {
        let ((cipher, nonce), mut text) = (self.cipher(salvo), sealed.to_vec());
        Some(cipher.open_in_place(nonce, Aad::empty(), &mut text).ok()?.to_vec())
    }
}

/// A seat's volley or action, unless it has passed.
pub fn salvo_text(salvo: &Salvo, seat: u32) -> Option<String> {
    let cells = salvo.shots.iter().filter(|shot| shot.seat == seat).map(|shot| &*shot.cell);
    let action = salvo.actions.iter().filter(|action| action.seat == seat).map(|action| &*action.text);
    Some(Vec::from_iter(cells.chain(action)).join(" ")).filter(|text| !text.is_empty())
}

pub fn report_length(rules: TableRules) -> usize {
    if rules.is_storm() { 13 } else { [4, 5, 6, 7, 7][rules.shots - 1] }
}

fn bits(flags: &[bool]) -> u128 {
    flags.iter().enumerate().map(|(bit, &flag)| u128::from(flag) << bit).sum()
}

pub fn report(told: &OwedReport, rules: TableRules) -> Vec<u8> {
    let answer =
        |(Answer { hits, too_late }, bit): (Answer, u32)| (bits(&hits) | u128::from(too_late) << 5) << bit;
    let notice = |(bonus, bit): (Option<u32>, u32)| bonus.map_or(0, |bonus| u128::from(1 + bonus) << bit);
    let answers = told.shots.into_iter().zip([0, 31, 37, 43, 49, 55, 61, 67, 73]).map(answer);
    let notices = told.sunk.into_iter().zip([6, 11, 16, 21, 26]).map(notice);
    let number = answers.chain(notices).sum::<u128>() | bits(&told.contacts) << 79;
    number.to_be_bytes()[16 - report_length(rules)..].to_vec()
}

/// What follows the reports in the clear: a storm's wrecks, a party's sinkings, or nothing.
pub fn public(rules: TableRules, layout: &Layout, sunk: [bool; 5]) -> Vec<u8> {
    let wreck = |((column, row, vertical), sunk): ((u32, u32, bool), bool)| {
        if sunk { [column as u8 + 1 + 128 * u8::from(vertical), row as u8 + 1] } else { [0, 0] }
    };
    if rules.is_storm() {
        layout.0.into_iter().zip(sunk).flat_map(wreck).collect()
    } else {
        Vec::from_iter(rules.party.then_some(bits(&sunk) as u8))
    }
}

fn header(format: u32) -> Vec<u8> {
    format!("broadside transcript {format}\n").into_bytes()
}

/// The file for this log, with the right hash at its end.
pub fn transcript_file(log: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let entries: Vec<_> = log.iter().map(AsRef::as_ref).collect();
    let head = entries.iter().fold([0; 32], |hash, stored| next_hash(&hash, stored));
    let Some(Kind::Created(created)) = Entry::decode(entries[0]).unwrap().kind else {
        panic!("it is no log")
    };
    [&header(created.protocol)[..], &frame(&entries), &[0; 4], &head].concat()
}

/// The entries of a sound transcript file.
pub fn log_in(file: &[u8]) -> Vec<Bytes> {
    let (mut rest, mut log) = (&file[header(1).len()..], Vec::new());
    while let Some((&length, tail)) = rest.split_first_chunk().filter(|(length, _)| **length != [0; 4]) {
        let (stored, tail) = tail.split_at(u32::from_be_bytes(length) as usize);
        log.push(Bytes::copy_from_slice(stored));
        rest = tail;
    }
    log
}
