//! The built-in bots and the heat map in real games.

use std::collections::HashSet;

use broadside_proto::v1::{RoundResolved, player_event::Event};
use broadside_tests::{CoordinatorProcess, PlayerProcess};

pub(crate) fn open_round(player: &mut PlayerProcess) {
    player.wait_for(|event| matches!(event, Event::RoundOpened(_)).then_some(()));
}

pub(crate) fn resolved(event: Event) -> Option<RoundResolved> {
    match event {
        Event::RoundResolved(resolved) => Some(resolved),
        _ => None,
    }
}

fn heat(player: &mut PlayerProcess) -> Result<(u32, Vec<f32>), String> {
    player.send("heat");
    player.wait_for(|event| match event {
        Event::HeatMap(map) => Some(Ok((map.round, map.cells))),
        Event::Refused(refused) => Some(Err(refused.reason)),
        _ => None,
    })
}

#[test]
fn a_bot_that_takes_its_seat_back_remembers_its_shots() {
    let server = CoordinatorProcess::start();
    let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "2", "--side", "6"]);
    let game = ana.joined().game;
    let mut bot = PlayerProcess::start(server.address(), "Bot", &["--game", &game, "--bot", "easy"]);
    let mut shots = HashSet::new();
    // Ana never gets anywhere, so the game lasts until the bot has sunk her.
    loop {
        open_round(&mut ana);
        ana.send("fire A1");
        let round = ana.wait_for(resolved);
        assert!(shots.insert(round.shots[1].cell.clone()), "a repeated shot: {round:?}");
        if !round.sunk_fleets.is_empty() {
            break;
        }
        if round.round.is_multiple_of(8) {
            bot.restart_as(bot.comeback(&game).args(["--bot", "easy"]));
        }
    }
    assert!(shots.len() > 8);
    bot.process.finish().assert_success();
}

#[test]
fn against_bots_the_heat_map_follows_the_game() {
    let server = CoordinatorProcess::start();
    let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "2"]);
    let game = ana.joined().game;
    assert_eq!(heat(&mut ana).unwrap_err(), "the game has not started yet");
    let _bot = PlayerProcess::start(server.address(), "Bot", &["--game", &game, "--bot", "medium"]);
    open_round(&mut ana);
    let (round, cells) = heat(&mut ana).unwrap();
    assert_eq!((round, cells.len(), cells.iter().sum::<f32>().round()), (1, 100, 17.0));

    ana.send("fire C2");
    open_round(&mut ana);
    let (round, cells) = heat(&mut ana).unwrap();
    assert_eq!((round, cells.iter().position(|&heat| heat == 0.0)), (2, Some(12)));
}

#[test]
fn against_a_person_there_is_no_heat_map() {
    let server = CoordinatorProcess::start();
    let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "3"]);
    let game = ana.joined().game;
    let _bo = PlayerProcess::start(server.address(), "Bo", &["--game", &game]);
    let _bot = PlayerProcess::start(server.address(), "Bot", &["--game", &game, "--bot", "hard"]);
    open_round(&mut ana);
    assert_eq!(heat(&mut ana).unwrap_err(), "the heat map is only for games against bots");
}
