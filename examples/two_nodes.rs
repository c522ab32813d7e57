//! Embeds a coordinator and plays two nodes at it: a built-in bot, and one that this program plays.
//!
//!     cargo run --example two_nodes

use std::error::Error;

use broadside_bots::Level;
use broadside_coordinator::{Config, Coordinator, Storage};
use broadside_node::{Node, NodeConfig, Seating, autopilot, options};
use broadside_proto::v1::{GameOptions, player_command::Command, player_event::Event};
use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let coordinator = Coordinator::start(listener, Config::new(Storage::Memory)).await?;
    let address = coordinator.address();

    let settings = options::settings(&GameOptions { side: Some(6), ..Default::default() }, 2)?;
    let ana = Node::start(NodeConfig::new(address.into(), "Ana".parse()?, Seating::Create(settings))).await?;
    let bo = Node::start(NodeConfig::new(address.into(), "Bo".parse()?, Seating::Join(ana.game()))).await?;
    tokio::spawn(autopilot::play(bo, Level::Medium));

    // Ana sweeps the grid, row by row.
    let mut cells = (1..=6).flat_map(|row| ('A'..='F').map(move |column| format!("{column}{row}"))).cycle();
    let mut events = ana.events();
    while let Some(event) = events.next().await.and_then(|told| told.event) {
        match event {
            Event::RoundOpened(_) => _ = ana.command(Command::Fire(cells.next().unwrap_or_default())).await,
            Event::RoundResolved(round) => {
                println!("Round {}: {} {:?}", round.round, round.cell, round.outcome())
            }
            Event::GameOver(end) => {
                for standing in end.standings {
                    println!("{}: {} points, {:?}", standing.fleet, standing.score, standing.verdict());
                }
                break;
            }
            _ => {}
        }
    }
    coordinator.shutdown().await;
    Ok(())
}
