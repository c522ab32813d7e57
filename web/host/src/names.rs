//! Names for bots, and for people who have not chosen one.

use broadside_proto::FleetName;
use rand::seq::{IndexedRandom, SliceRandom};

/// More than a table has seats, so one is always free.
const BOTS: [&str; 12] = [
    "Albatross",
    "Barracuda",
    "Corsair",
    "Dogfish",
    "Gannet",
    "Kraken",
    "Lamprey",
    "Marlin",
    "Narwhal",
    "Orca",
    "Petrel",
    "Squall",
];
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

pub fn suggested_name() -> FleetName {
    let [adjective, creature] =
        [ADJECTIVES, CREATURES].map(|words| *words.choose(&mut rand::rng()).expect("there are words"));
    name(&format!("{adjective} {creature}"))
}

pub(crate) fn bot_names() -> [FleetName; BOTS.len()] {
    let mut names = BOTS.map(name);
    names.shuffle(&mut rand::rng());
    names
}
