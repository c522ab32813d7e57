//! What a node would send. The coordinator reads no reports and no fleets, so these hold filler.

use broadside_coordinator::Reservation;
use broadside_proto::{
    FleetName, GameCode, SeatNumber,
    chain::{self, Hash, ORIGIN},
    signed::{move_message, opening_message},
    v1::{self, entry::Kind, play_request::Command, settings},
};
use bytes::Bytes;
use ed25519_dalek::{Signer, SigningKey};
use prost::Message;

pub(crate) const GAME: &str = "K7QM2X";
pub(crate) const NAMES: [&str; 10] = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"];
pub(crate) const GRACE: u32 = 120;

pub(crate) fn code() -> GameCode {
    GAME.parse().unwrap()
}

pub(crate) fn seat_number(seat: u32) -> SeatNumber {
    SeatNumber::new(seat).unwrap()
}

pub(crate) fn name(player: u32) -> FleetName {
    NAMES[player as usize - 1].parse().unwrap()
}

/// Keeps seats for these players, whose hellos are those of `join`.
pub(crate) fn reservation(settings: v1::Settings, players: &[u32]) -> Reservation {
    let seats = players.iter().map(|&player| (name(player), join(player).token)).collect();
    Reservation { settings, seats, listed: false }
}

pub(crate) fn battleship(players: u32, turn_seconds: u32) -> v1::Settings {
    let kind = v1::BattleshipSettings { side: 26, max_rounds: 1352, turn_seconds };
    v1::Settings { players, grace_seconds: GRACE, kind: Some(settings::Kind::Battleship(kind)) }
}

pub(crate) fn curuk(clock_seconds: u32) -> v1::Settings {
    let kind = v1::CurukSettings { clock_seconds, cutoff: false };
    v1::Settings { players: 2, grace_seconds: GRACE, kind: Some(settings::Kind::Curuk(kind)) }
}

fn signing_key(player: u32) -> SigningKey {
    SigningKey::from_bytes(&[player as u8; 32])
}

/// The hello of the nth player, who is the nth of `NAMES`.
pub(crate) fn join(player: u32) -> v1::Hello {
    let exchange_key = signing_key(player).verifying_key().to_montgomery().0.to_vec();
    let seated = v1::Seated {
        name: NAMES[(player as usize - 1) % NAMES.len()].to_owned(),
        signing_key: signing_key(player).verifying_key().to_bytes().to_vec(),
        sending_key: exchange_key.clone(),
        receiving_key: exchange_key,
        bot: false,
    };
    let token = format!("the token of player {player}").into_bytes();
    v1::Hello { game: GAME.to_owned(), token, join: Some(seated), ..Default::default() }
}

pub(crate) fn named(player: u32, name: &str) -> v1::Hello {
    let mut hello = join(player);
    hello.join.as_mut().unwrap().name = name.to_owned();
    hello
}

pub(crate) fn create(settings: v1::Settings) -> v1::Hello {
    v1::Hello { create: Some(settings), ..join(1) }
}

pub(crate) fn resume(player: u32, after: u32) -> v1::Hello {
    v1::Hello { join: None, after, ..join(player) }
}

pub(crate) fn commit_to(seat: u32, seed: [u8; 32]) -> Command {
    Command::Commit(v1::Committed { commitment: chain::commitment(code(), seat, "", &seed).to_vec() })
}

pub(crate) fn commit(seat: u32) -> Command {
    commit_to(seat, [seat as u8; 32])
}

pub(crate) fn seed(seat: u32) -> Command {
    Command::Seed(v1::Seeded { seed: vec![seat as u8; 32] })
}

pub(crate) fn fire(round: u32, cell: &str) -> Command {
    Command::Fire(v1::Fire { round, cell: cell.to_owned() })
}

pub(crate) fn report(round: u32, players: u32, afloat: bool) -> Command {
    Command::Report(v1::Report { round, afloat, sealed: vec![7; 20 * (players as usize - 1)].into() })
}

pub(crate) fn reveal() -> Command {
    Command::Reveal(v1::Revealed { receiving_secret: vec![3; 32] })
}

pub(crate) fn resign() -> Command {
    Command::Resign(v1::Resign {})
}

pub(crate) fn pause(paused: bool) -> Command {
    Command::Pause(v1::Paused { paused })
}

pub(crate) fn away(away: bool) -> Command {
    Command::Presence(v1::Presence { away })
}

pub(crate) fn removal(seat: u32) -> v1::Remove {
    v1::Remove { seat, fleet: NAMES[seat as usize - 1].to_owned() }
}

pub(crate) fn hash_of(log: &[Bytes]) -> Hash {
    log.iter().fold(ORIGIN, |hash, entry| chain::extend(&hash, entry))
}

/// An opening that vouches for the whole of `log`.
pub(crate) fn opening(seat: u32, log: &[Bytes]) -> v1::Opening {
    let opening = v1::Opening {
        ships: format!("the ships of seat {seat}"),
        salt: vec![1; 32],
        sending_secret: vec![2; 32],
        seq: log.len() as u32,
        hash: hash_of(log).to_vec(),
        signature: Vec::new(),
    };
    signed(seat, opening)
}

pub(crate) fn signed(seat: u32, opening: v1::Opening) -> v1::Opening {
    let signature = signing_key(seat).sign(&opening_message(code(), seat, &opening)).to_bytes().to_vec();
    v1::Opening { signature, ..opening }
}

pub(crate) fn curuk_move(seat: u32, ply: u32, follows: &Hash) -> v1::Moved {
    let presses =
        v1::CurukMove { hand: v1::Hand::Left.into(), target: v1::Target::TheirLeft.into(), give: 0 };
    let moved = v1::Moved { ply, r#move: Some(presses), ..Default::default() };
    let signature = signing_key(seat).sign(&move_message(code(), seat, follows, &moved)).to_bytes().to_vec();
    v1::Moved { signature, ..moved }
}

/// Entries in a few words each, such as `salvo 1: 1=B7 2=C3; forfeited 2 away`.
pub(crate) fn story(entries: &[Bytes]) -> String {
    let told: Vec<String> =
        entries.iter().map(|entry| tell(&v1::Entry::decode(&entry[..]).unwrap())).collect();
    told.join("; ")
}

pub(crate) fn storm(players: u32, turn_seconds: u32) -> v1::Settings {
    let game = v1::StormSettings {
        side: 10,
        max_rounds: 12,
        turn_seconds,
        report_bytes: 29,
        public_bytes: 10,
        fog_seconds: 10,
    };
    v1::Settings { players, grace_seconds: GRACE, kind: Some(v1::settings::Kind::Storm(game)) }
}

fn tell(entry: &v1::Entry) -> String {
    let seat = entry.seat;
    match entry.kind.as_ref().unwrap() {
        Kind::Created(_) => "created".to_owned(),
        Kind::Seated(seated) => format!("seated {seat} {}", seated.name),
        Kind::Left(left) => format!("{} {seat}", if left.freed { "freed" } else { "left" }),
        Kind::Committed(_) => format!("committed {seat}"),
        Kind::Started(_) => "started".to_owned(),
        Kind::Salvo(salvo) => {
            let shots = salvo.shots.iter().map(|shot| format!(" {}={}", shot.seat, shot.cell));
            let actions = salvo.actions.iter().map(|action| format!(" {}={}", action.seat, action.text));
            let unawaited = salvo.unawaited.iter().map(|seat| format!(" {seat} unawaited"));
            format!("salvo {}:{}", salvo.round, shots.chain(actions).chain(unawaited).collect::<String>())
        }
        Kind::Reports(reports) => {
            let seats = reports
                .seats
                .iter()
                .map(|by| format!(" {}{}", by.seat, if by.afloat { "" } else { "=sunk" }));
            format!("reports {}:{}", reports.round, seats.collect::<String>())
        }
        Kind::Fogged(_) => format!("fogged {seat}"),
        Kind::Late(late) => format!("late {}: {seat}{}", late.round, if late.afloat { "" } else { "=sunk" }),
        Kind::Lifted(lifted) => format!("lifted {seat}{}", if lifted.sits_out { " to sit out" } else { "" }),
        Kind::Skipped(_) => format!("skipped {seat}"),
        Kind::Forfeited(forfeited) => format!("forfeited {seat} {:?}", forfeited.reason()).to_lowercase(),
        Kind::Paused(paused) => if paused.paused { "paused" } else { "resumed" }.to_owned(),
        Kind::Deposited(_) => format!("deposited {seat}"),
        Kind::Ended(_) if seat == 0 => "ended".to_owned(),
        Kind::Ended(_) => format!("ended by {seat}"),
        Kind::Opened(_) => format!("opened {seat}"),
        Kind::Revealed(_) => format!("revealed {seat}"),
        Kind::Closed(closed) => if closed.cancelled { "cancelled" } else { "closed" }.to_owned(),
        Kind::Seeded(_) => format!("seeded {seat}"),
        Kind::Rolled(_) => "rolled".to_owned(),
        Kind::Moved(moved) => format!("moved {seat} with {} ms", moved.clock_ms),
    }
}
