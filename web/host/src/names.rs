//! Names for bots, and for people who have not chosen one.

use broadside_proto::{FleetName, GameKind};
use rand::seq::{IndexedRandom, SliceRandom};

/// Animals of Java, where the game comes from.
const CURUK_BOTS: [&str; 4] = ["Banteng", "Kancil", "Merak", "Surili"];
const ADJECTIVES: [&str; 12] = [
    "Amber", "Bold", "Brisk", "Coral", "Jolly", "Lucky", "Misty", "Nimble", "Salty", "Silver", "Stormy",
    "Swift",
];
const CREATURES: [&str; 12] = [
    "Crab", "Dolphin", "Gull", "Heron", "Lobster", "Otter", "Pelican", "Penguin", "Puffin", "Seal", "Turtle",
    "Walrus",
];

fn name(text: &str) -> FleetName {
    text.parse().expect("the built-in names are valid")
}

/// A random name, such as "Lucky Otter".
pub fn suggested_name() -> FleetName {
    let [adjective, creature] =
        [ADJECTIVES, CREATURES].map(|words| *words.choose(&mut rand::rng()).expect("there are words"));
    name(&format!("{adjective} {creature}"))
}

/// In a random order.
pub(crate) fn bot_names(kind: GameKind) -> Vec<FleetName> {
    let mut names = match kind {
        GameKind::Battleship(_) => broadside_rooms::bot_names(0).collect(),
        GameKind::Curuk(_) => CURUK_BOTS.map(name).to_vec(),
    };
    names.shuffle(&mut rand::rng());
    names
}
