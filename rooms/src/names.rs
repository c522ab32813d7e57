//! Names for bots.

use broadside_proto::{FleetName, GameKind};

/// More than a table has seats, so one is nearly always free.
const SEA: [&str; 12] = [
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
/// Animals of Java, where Curuk comes from.
const JAVA: [&str; 4] = ["Banteng", "Kancil", "Merak", "Surili"];

/// Each name once, from any one of them on.
pub(crate) fn bot_names(game: GameKind, first: usize) -> impl Iterator<Item = FleetName> {
    let from = |names: &'static [&str]| names.iter().cycle().skip(first % names.len()).take(names.len());
    let javanese = from(&JAVA).filter(move |_| matches!(game, GameKind::Curuk(_)));
    javanese.chain(from(&SEA)).map(|name| name.parse().expect("the built-in names are valid"))
}
