//! Plays a node's seat with a bot, from the events that a player would see.

use broadside_bots::Level;
use broadside_proto::v1::{player_command::Command, player_event::Event};
use broadside_rules::{
    battleship::{Fleet, Grid},
    curuk::Rules,
};
use rand::seq::IteratorRandom;

use crate::{Node, events};

/// Who plays a seat in a person's place.
pub type Pilot = Level;

/// Places a fleet unless one is confirmed, and plays until the game is over or the node stops.
pub async fn play(node: Node, level: Pilot) {
    let grid = node.settings().battleship().and_then(|game| Grid::new(game.side).ok());
    let rules = Rules { cutoff: node.settings().curuk().is_some_and(|game| game.cutoff) };
    let mut unfired: Vec<_> =
        grid.iter().flat_map(|grid| grid.cells()).map(|cell| cell.to_string()).collect();
    let mut events = node.events();
    while let Some(told) = events.next().await {
        let command = match told.event {
            Some(Event::Joined(_)) => {
                grid.map(|grid| Command::Place(events::fleet(&Fleet::random(grid, &mut rand::rng()))))
            }
            Some(Event::RoundResolved(resolved)) => {
                unfired.retain(|cell| *cell != resolved.cell);
                None
            }
            Some(Event::RoundOpened(_)) => Some(Command::Fire(
                unfired.iter().choose(&mut rand::rng()).map_or("A1", |cell| cell).to_owned(),
            )),
            Some(Event::TurnOpened(turn)) => turn
                .position
                .as_ref()
                .and_then(events::curuk::position_from)
                .and_then(|position| broadside_bots::curuk::choose(level, rules, position, &mut rand::rng()))
                .map(|chosen| Command::Move(events::curuk::move_of(chosen))),
            Some(Event::GameOver(_)) => return,
            _ => None,
        };
        if let Some(command) = command {
            node.command(command).await;
        }
    }
}
