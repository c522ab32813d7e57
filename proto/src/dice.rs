//! Curuk's opening roll: a toss that neither player can steer, because it derives from both
//! committed seeds. The coordinator logs it to know whose clock to start, and the nodes check it.

use crate::{
    chain::{framed, sha256},
    v1::{Roll, Throw},
};

/// Throws until the seats' numbers differ.
pub fn roll(seed_one: &[u8], seed_two: &[u8]) -> Roll {
    let mut throws = Vec::new();
    for attempt in 1u32.. {
        let hash = sha256(&[&framed(&[b"broadside/1 roll", seed_one, seed_two, &attempt.to_be_bytes()])]);
        let number = |half: usize| (u128::from_be_bytes(hash.as_chunks().0[half]) % 100) as u32;
        let throw = Throw { seat_one: number(0), seat_two: number(1) };
        throws.push(throw);
        if throw.seat_one != throw.seat_two {
            break;
        }
    }
    Roll { throws }
}

impl Roll {
    /// The seat that moves first.
    pub fn first_seat(&self) -> u32 {
        if self.throws.last().is_some_and(|throw| throw.seat_two > throw.seat_one) { 2 } else { 1 }
    }
}
