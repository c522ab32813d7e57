//! Every byte that is hashed, sealed or signed, written from `docs/protocol.md` with none of the node's code.

use bytes::Bytes;
use ed25519_dalek::{Signer, SigningKey};
use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey},
    digest::{SHA256, digest},
    hmac,
};
use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

use crate::Told;

pub type Key = [u8; 32];

pub const SEALED_BYTES: usize = 20;
const HEADER: &[u8] = b"broadside transcript 1\n";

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

    pub fn seal(&self, salvo: &[u8; 32], bits: u32) -> Vec<u8> {
        let ((cipher, nonce), mut text) = (self.cipher(salvo), bits.to_be_bytes().to_vec());
        cipher.seal_in_place_append_tag(nonce, Aad::empty(), &mut text).unwrap();
        text
    }

    pub fn open(&self, salvo: &[u8; 32], sealed: &[u8]) -> Option<u32> {
        let ((cipher, nonce), mut text) = (self.cipher(salvo), sealed.to_vec());
        let plain = cipher.open_in_place(nonce, Aad::empty(), &mut text).ok()?;
        Some(u32::from_be_bytes(*plain.first_chunk()?))
    }
}

pub fn report_bits(told: &Told) -> u32 {
    let of_ship = |ship: usize| {
        u32::from(told.hits[ship]) << ship | told.sunk[ship].map_or(0, |bonus| 1 + bonus) << (6 + 5 * ship)
    };
    (0..5).map(of_ship).sum::<u32>() | u32::from(told.too_late) << 5
}

/// The file for this log, with the right hash at its end.
pub fn transcript_file(log: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let entries: Vec<_> = log.iter().map(AsRef::as_ref).collect();
    let head = entries.iter().fold([0; 32], |hash, stored| next_hash(&hash, stored));
    [HEADER, &frame(&entries), &[0; 4], &head].concat()
}

/// The entries of a sound transcript file.
pub fn log_in(file: &[u8]) -> Vec<Bytes> {
    let (mut rest, mut log) = (file.strip_prefix(HEADER).unwrap(), Vec::new());
    while let Some((&length, tail)) = rest.split_first_chunk().filter(|(length, _)| **length != [0; 4]) {
        let (stored, tail) = tail.split_at(u32::from_be_bytes(length) as usize);
        log.push(Bytes::copy_from_slice(stored));
        rest = tail;
    }
    log
}
