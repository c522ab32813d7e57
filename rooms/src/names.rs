//! Names for bots.

use broadside_proto::FleetName;

/// More than a table has seats, so one is nearly always free.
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

/// Each name once, from any one of them on.
pub fn bot_names(first: usize) -> impl Iterator<Item = FleetName> {
    let names = BOTS.iter().cycle().skip(first % BOTS.len()).take(BOTS.len());
    names.map(|name| name.parse().expect("the built-in names are valid"))
}
