//! A whole game through the documented API alone: a program's seat, a bot and a spectator.

use std::time::Duration;

use broadside_bots::Level;
use broadside_coordinator::{Config, Coordinator, Storage};
use broadside_node::{
    Address, Events, Node, NodeConfig, Seating, Transcript, autopilot, battleship_settings, find_game,
    has_unfinished_seat, parse_command, transcript_path,
};
use broadside_proto::v1::{GameOver, Verdict, player_event::Event};
use broadside_rules::battleship::Grid;
use tokio::{net::TcpListener, time::timeout};

async fn next<T>(events: &mut Events, wanted: impl Fn(Event) -> Option<T>) -> T {
    loop {
        if let Some(found) = events.next().await.expect("the node has stopped").event.and_then(&wanted) {
            return found;
        }
    }
}

/// Fires at each cell in turn, until the game is over or that round opens.
async fn sweep(node: &Node, until_round: u32) -> Option<GameOver> {
    let (cells, mut events): (Vec<_>, _) = (Grid::SMALLEST.cells().collect(), node.events());
    loop {
        match next(&mut events, Some).await {
            Event::RoundOpened(opened) if opened.round == until_round => return None,
            Event::RoundOpened(opened) => {
                let shot = parse_command(&format!("fire {}", cells[opened.round as usize - 1])).unwrap();
                assert_eq!(node.command(shot).await, None);
            }
            Event::GameOver(result) => return Some(result),
            _ => {}
        }
    }
}

async fn play_a_game() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let coordinator = Coordinator::start(listener, Config::new(Storage::Memory)).await.unwrap();
    let (address, folder) = (Address::from(coordinator.address()), tempfile::tempdir().unwrap());
    let config = |name: &str, seating| {
        let mut config = NodeConfig::new(address.clone(), name.parse().unwrap(), seating);
        config.data = Some(folder.path().to_owned());
        config
    };
    let (settings, name) = (battleship_settings(2, Grid::SMALLEST, 0), "Ana".parse().unwrap());

    let ana = Node::start(config("Ana", Seating::Create(settings))).await.unwrap();
    let game = find_game(&address, &"Bo".parse().unwrap(), None, |_| true).await.unwrap();
    assert_eq!((ana.game(), ana.game_over()), (game, None));
    let bo = Node::start(config("Bo", Seating::Join(game))).await.unwrap();
    let bot = tokio::spawn(autopilot::play(bo.clone(), Level::Easy));
    let spectator = Node::watch(address.clone(), game, None).await.unwrap();

    // No fleet sinks in fewer than five rounds, so the seat is put down and taken back in play.
    assert_eq!(sweep(&ana, 3).await, None);
    ana.stop();
    ana.stopped().await.unwrap();
    assert!(has_unfinished_seat(folder.path(), game, &name));
    let ana = Node::start(config("Ana", Seating::Resume(game))).await.unwrap();
    let result = sweep(&ana, u32::MAX).await.unwrap();

    bot.await.unwrap().unwrap();
    assert_eq!(result.standings.iter().map(|seat| seat.verdict()).collect::<Vec<_>>(), [Verdict::Honest; 2]);
    let game_over = |event| if let Event::GameOver(result) = event { Some(result) } else { None };
    assert_eq!(next(&mut spectator.events(), game_over).await, result);
    assert_eq!(Transcript::read(transcript_path(folder.path(), game)).unwrap().audit(), result);
    assert_eq!(ana.transcript().unwrap().replay().rounds.len(), result.rounds as usize);
    assert!(!has_unfinished_seat(folder.path(), game, &name));

    let rematch = ana.rematch_code().unwrap();
    let _seated = Node::start(config("Ana", Seating::CreateOrJoin(rematch, settings))).await.unwrap();
    ana.offer_rematch().await;
    let offer = |event| if let Event::RematchOffered(offer) = event { Some(offer.game) } else { None };
    assert_eq!(next(&mut bo.events(), offer).await, rematch.as_str());
    assert_eq!(bo.game_over(), Some(result), "a later event does not hide the result");
    coordinator.shutdown().await;
}

#[tokio::test]
async fn a_program_plays_resumes_audits_and_offers_a_rematch() {
    timeout(Duration::from_secs(120), play_a_game()).await.expect("the game is stuck");
}
