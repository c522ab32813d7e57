//! For the browser's tests: `referee TRANSCRIPT` prints what the referee makes of the fleets and the
//! shots of a game in which nobody forfeits: the standings, and what each fleet must have been told.

use std::{collections::BTreeMap, env, fs};

use broadside_core::ClosedLog;
use broadside_proto::v1::{Entry, PlayerEvent, Settings, entry::Kind};
use broadside_tests::{Layout, Referee, TableRules, stranger::wire::salvo_text};
use prost::Message;
use serde_json::json;

fn main() {
    let log = ClosedLog::from_bytes(fs::read(env::args().nth(1).unwrap()).unwrap()).unwrap();
    let (mut settings, mut names, mut layouts, mut salvos) =
        (Settings::default(), Vec::new(), BTreeMap::new(), Vec::new());
    for entry in log.into_entries().into_iter().map(|stored| Entry::decode(stored).unwrap()) {
        match entry.kind.unwrap() {
            Kind::Created(created) => settings = created.settings.unwrap(),
            Kind::Seated(seated) => names.push(seated.name),
            Kind::Salvo(salvo) => salvos.push(salvo),
            Kind::Opened(opening) => _ = layouts.insert(entry.seat, layout_of(&opening.ships)),
            _ => {}
        }
    }
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let (side, rules) = (settings.battleship().unwrap().side, TableRules::of(settings));
    let mut referee = Referee::new(side, rules, &names, &Vec::from_iter(layouts.into_values()));
    for salvo in salvos {
        let volley_of = |seat| salvo_text(&salvo, seat);
        referee.land(&Vec::from_iter((1..=names.len() as u32).map(volley_of)));
    }
    assert!(referee.is_over(), "the game has ended too soon");
    let story = |seat| Vec::from_iter(referee.story(seat).iter().cloned().map(PlayerEvent::from));
    let stories: BTreeMap<_, _> = names.iter().enumerate().map(|(seat, name)| (name, story(seat))).collect();
    println!("{}", json!({ "standings": referee.standings(&[]), "stories": stories }));
}

/// From lines such as `carrier B2 h`.
fn layout_of(plain: &str) -> Layout {
    let places: Vec<_> = plain.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    Layout::of(places.try_into().unwrap())
}
