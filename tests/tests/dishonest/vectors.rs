//! The test vectors of `docs/protocol.md` are what both the real code and the stranger give.

use broadside_core::ReportKey;
use broadside_proto::{
    GameCode, SeatNumber, chain, dice,
    signed::{PublicKeys, move_message, opening_message},
    v1::{CurukMove, Hand, Moved, Opening, Seated, Target},
};
use broadside_rules::battleship::{GameOptions, Report, Ship};
use broadside_tests::{Action, Layout, OwedReport, TableRules, WEAPONS, Waters, stranger::wire};

const MANUAL: &str = include_str!("../../../docs/protocol.md");
const GAME: &str = "K7QM2X";
const SHIPS: &str = "carrier B2 h\nbattleship B2 v\ncruiser F5 h\nsubmarine J1 v\ndestroyer D9 h\n";
const SALT: [u8; 32] = [1; 32];
const SENDING: [u8; 32] = [2; 32];
const RECEIVING: [u8; 32] = [3; 32];
const SIGNING: [u8; 32] = [4; 32];
const HASH: [u8; 32] = [5; 32];

fn documented(value: &str) -> &'static str {
    let row = MANUAL.lines().find_map(|line| line.strip_prefix(&format!("| {value} | `")));
    row.and_then(|row| row.split('`').next()).unwrap_or_else(|| panic!("the manual has no {value}"))
}

fn vector(value: &str) -> Vec<u8> {
    hex::decode(documented(value)).unwrap()
}

fn key(value: &str) -> [u8; 32] {
    vector(value).try_into().unwrap()
}

fn game() -> GameCode {
    GAME.parse().unwrap()
}

#[test]
fn hashes_and_the_roll() {
    assert_eq!(chain::extend(&chain::ORIGIN, &[0x3a, 0]), key("chain"));
    assert_eq!(wire::next_hash(&[0; 32], &[0x3a, 0]), key("chain"));
    assert_eq!(chain::commitment(game(), 1, SHIPS, &SALT), key("commitment"));
    assert_eq!(wire::commitment(GAME, 1, SHIPS, &SALT), key("commitment"));
    let throws = dice::roll(&[1; 32], &[2; 32]).throws;
    let throws: Vec<_> =
        throws.iter().map(|throw| format!("{} {}", throw.seat_one, throw.seat_two)).collect();
    assert_eq!(throws, [documented("roll")]);
}

#[test]
fn a_sealed_report() {
    assert_eq!(wire::exchange_key(SENDING), key("sending key"));
    assert_eq!(wire::exchange_key(RECEIVING), key("receiving key"));

    let sunk = [None, None, None, None, Some(30)];
    let mut told = OwedReport { sunk: sunk.map(|bonus| bonus.map(u32::from)), ..OwedReport::default() };
    let mut report = Report { sunk, ..Report::default() };
    told.shots[0].hits[4] = true;
    report.shots[0].hits.insert(Ship::Destroyer);
    let route = wire::Route::new(GAME, 1, 2, SENDING, key("receiving key"));
    assert_eq!(route.key(&HASH), key("report key"));
    let sender = ReportKey::new(game(), SeatNumber::FIRST, SeatNumber::SECOND, SENDING, key("receiving key"));
    let recipient =
        ReportKey::new(game(), SeatNumber::FIRST, SeatNumber::SECOND, RECEIVING, key("sending key"));
    let check = |name: &str, shots: u32, told: OwedReport, report: Report| {
        let (mut plain, sealed) = (vector(name), vector(&format!("sealed {name}")));
        let options = GameOptions::CLASSIC.with_shots(shots).unwrap();
        assert_eq!(wire::report(&told, TableRules { shots: shots as usize, party: false }), plain);
        assert_eq!(route.seal(&HASH, &plain), sealed);
        assert_eq!(sender.seal(&HASH, report, options), sealed);
        assert_eq!(recipient.open(&HASH, &sealed, options), Some(report));
        plain[0] |= 0x80;
        assert_eq!(recipient.open(&HASH, &route.seal(&HASH, &plain), options), None, "a spare bit is set");
    };
    check("report", 1, told, report);

    (told.shots[1].too_late, report.shots[1].too_late) = (true, true);
    told.shots[4].hits[..2].fill(true);
    report.shots[4].hits = [Ship::Carrier, Ship::Battleship].into_iter().collect();
    check("report of five shots", 5, told, report);
}

/// The real sessions are held to the stranger's reports and wrecks in the seeded games.
#[test]
fn a_storms_reports_and_wrecks() {
    let (rules, layout) = (TableRules::STORM, Layout::of(["B2 h", "B2 v", "F5 h", "J1 v", "D9 h"]));
    assert_eq!(layout.plain(), SHIPS);
    let route = wire::Route::new(GAME, 1, 2, SENDING, key("receiving key"));
    let real = ReportKey::new(game(), SeatNumber::FIRST, SeatNumber::SECOND, SENDING, key("receiving key"));
    let read = |text| Action::read(text, rules, 10, 9, &WEAPONS.map(|(weapon, _)| weapon));
    for (name, text) in [("report of a sonar", "sonar A1"), ("report of a strike", "strike A2")] {
        let mut waters = Waters::new(0, &layout);
        waters.take(&[Action::default(), read("C2 B5")]);
        let plain = wire::report(&waters.take(&[Action::default(), read(text)])[1], rules);
        let sealed = vector(&format!("sealed {name}"));
        assert_eq!((&plain, &route.seal(&HASH, &plain)), (&vector(name), &sealed));
        let opened = real.open(&HASH, &sealed, GameOptions::STORM).unwrap();
        assert_eq!(real.seal(&HASH, opened, GameOptions::STORM), sealed);
        if text == "strike A2" {
            assert_eq!(opened.sunk, [None, Some(30), None, None, None]);
        }
    }
    assert_eq!(wire::public(rules, &layout, [false, true, false, false, true]), vector("wrecks"));
}

#[test]
fn signatures() {
    assert_eq!(wire::signing_key(SIGNING), key("signing key"));
    let keys = PublicKeys::of(&Seated {
        signing_key: vector("signing key"),
        sending_key: vector("sending key"),
        receiving_key: vector("receiving key"),
        ..Default::default()
    });
    let opening = Opening {
        ships: SHIPS.to_owned(),
        salt: SALT.to_vec(),
        sending_secret: SENDING.to_vec(),
        seq: 42,
        hash: HASH.to_vec(),
        signature: Vec::new(),
    };
    let presses = CurukMove { hand: Hand::Left.into(), target: Target::TheirRight.into(), give: 0 };
    let moved = Moved { ply: 1, r#move: Some(presses), ..Default::default() };

    let keys = keys.unwrap();
    assert_eq!(wire::sign_opening(SIGNING, GAME, 1, &opening), vector("opening signature"));
    assert!(keys.have_signed(&opening_message(game(), 1, &opening), &vector("opening signature")));
    assert!(keys.have_signed(&move_message(game(), 1, &HASH, &moved), &vector("move signature")));
}
