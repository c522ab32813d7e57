//! For the tests of the browser and of Python: prints what the referee makes of the fleets and the shots
//! of a game in which nobody forfeits: the standings, and what each fleet must have been told.
//!
//! `referee TRANSCRIPT` reads a transcript. `referee` reads a [`Game`] as a JSON array on stdin.

use std::{collections::BTreeMap, env, fs, io};

use broadside_core::ClosedLog;
use broadside_proto::v1::{Entry, PlayerEvent, Settings, entry::Kind};
use broadside_tests::{Layout, Referee, TableRules, stranger::wire::salvo_text};
use prost::Message;
use serde_json::json;

/// The settings, the names, the fleets, and each round's actions.
type Game = (Settings, Vec<String>, Vec<String>, Vec<Vec<Option<String>>>);

fn main() {
    let (settings, names, fleets, salvos): Game = match env::args().nth(1) {
        Some(transcript) => game_in(&transcript),
        None => serde_json::from_reader(io::stdin().lock()).unwrap(),
    };
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let (side, rules) = (settings.battleship().unwrap().side, TableRules::of(settings));
    let layouts = Vec::from_iter(fleets.iter().map(|fleet| layout_of(fleet)));
    let mut referee = Referee::new(side, rules, &names, &layouts);
    for salvo in salvos {
        referee.land(&salvo);
    }
    assert!(referee.is_over(), "the game has ended too soon");
    let story = |seat| Vec::from_iter(referee.story(seat).iter().cloned().map(PlayerEvent::from));
    let stories: BTreeMap<_, _> = names.iter().enumerate().map(|(seat, name)| (name, story(seat))).collect();
    println!("{}", json!({ "standings": referee.standings(&[]), "stories": stories }));
}

fn game_in(transcript: &str) -> Game {
    let log = ClosedLog::from_bytes(fs::read(transcript).unwrap()).unwrap();
    let (mut settings, mut names, mut fleets, mut salvos) =
        (Settings::default(), Vec::new(), BTreeMap::new(), Vec::new());
    for entry in log.into_entries().into_iter().map(|stored| Entry::decode(stored).unwrap()) {
        match entry.kind.unwrap() {
            Kind::Created(created) => settings = created.settings.unwrap(),
            Kind::Seated(seated) => names.push(seated.name),
            Kind::Salvo(salvo) => {
                salvos.push(Vec::from_iter((1..=names.len() as u32).map(|seat| salvo_text(&salvo, seat))));
            }
            Kind::Opened(opening) => _ = fleets.insert(entry.seat, opening.ships),
            _ => {}
        }
    }
    (settings, names, fleets.into_values().collect(), salvos)
}

/// From lines such as `carrier B2 h`.
fn layout_of(plain: &str) -> Layout {
    let places: Vec<_> = plain.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    Layout::of(places.try_into().unwrap())
}
