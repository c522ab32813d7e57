//! What a node gives up once its game is over: a host keeps many such nodes for their end screens.

use std::time::Duration;

use broadside_coordinator::{Config, Coordinator, Reservation, Storage};
use broadside_node::{Node, NodeConfig, Seating, options::battleship_settings};
use broadside_proto::v1::{player_command::Command, player_event::Event};
use broadside_rules::battleship::Grid;
use broadside_tests::{get_game, wait_until};
use tokio::{task::spawn_blocking, time::timeout};

async fn hears(node: &Node, is_awaited: fn(&Event) -> bool) {
    let mut events = node.events();
    while !events.next().await.unwrap().event.as_ref().is_some_and(is_awaited) {}
}

#[tokio::test]
async fn it_frees_its_seats_lock_at_the_close_and_its_link_once_a_rematch_is_on_offer() {
    let coordinator = Coordinator::start_without_listener(Config::new(Storage::Memory)).await.unwrap();
    let (address, game, data) =
        (coordinator.address(), "K7QM2X".parse().unwrap(), tempfile::tempdir().unwrap());
    let config = |name: &str, token: u8| {
        let mut config = NodeConfig::new(address.into(), name.parse().unwrap(), Seating::Join(game));
        (config.data, config.seat_token) = (Some(data.path().into()), Some([token; 32].into()));
        config
    };
    let play = async {
        let seats =
            [("Ana", 1), ("Bo", 2)].map(|(name, token)| (name.parse().unwrap(), vec![token; 32])).into();
        let settings = battleship_settings(2, Grid::for_players(2), 0, Default::default());
        coordinator.games().reserve(game, Reservation { settings, seats, listed: false }).await.unwrap();
        let ana = Node::start(config("Ana", 1)).await.unwrap();
        assert!(Node::start(config("Bo", 3)).await.is_err(), "the seat is reserved for another token");
        let bo = Node::start(config("Bo", 2)).await.unwrap();
        assert_eq!(Node::start(config("Bo", 2)).await.unwrap_err().code(), "folderInUse");

        hears(&bo, |event| matches!(event, Event::Started(_))).await;
        assert_eq!(bo.command(Command::Resign(true)).await, None);
        for node in [&ana, &bo] {
            hears(node, |event| matches!(event, Event::GameOver(_))).await;
        }
        for seat in data.path().join("seats").read_dir().unwrap() {
            // A process that another test is starting shares the lock, from its fork to its exec.
            let seat = seat.unwrap().path();
            wait_until(|| broadside_node::files::lock_folder(&seat).is_ok());
        }

        ana.offer_rematch().await;
        hears(&bo, |event| matches!(event, Event::RematchOffered(_))).await;
        let offline = move || get_game(address, "K7QM2X").status.unwrap().offline;
        while spawn_blocking(offline).await.unwrap() != ["Ana", "Bo"] {}
        assert!(!ana.has_stopped() && !bo.has_stopped());
    };
    timeout(Duration::from_secs(60), play).await.unwrap();
}
