//! Names for people who have not chosen one.

use broadside_proto::FleetName;
use rand::seq::IndexedRandom;

const ADJECTIVES: [&str; 12] = [
    "Amber", "Bold", "Brisk", "Coral", "Jolly", "Lucky", "Misty", "Nimble", "Salty", "Silver", "Stormy",
    "Swift",
];
const CREATURES: [&str; 12] = [
    "Crab", "Dolphin", "Gull", "Heron", "Lobster", "Otter", "Pelican", "Penguin", "Puffin", "Seal", "Turtle",
    "Walrus",
];

/// A random name, such as "Lucky Otter".
pub(crate) fn suggested_name() -> FleetName {
    let [adjective, creature] =
        [ADJECTIVES, CREATURES].map(|words| *words.choose(&mut rand::rng()).expect("there are words"));
    format!("{adjective} {creature}").parse().expect("the built-in names are valid")
}
