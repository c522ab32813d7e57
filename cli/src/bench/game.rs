//! One game of real nodes, whose players fire at every cell in a random order.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use broadside_node::{Address, Node, NodeConfig, Seating};
use broadside_proto::v1::{Settings, Verdict, player_command::Command, player_event::Event};
use broadside_rules::battleship::Grid;
use futures_util::future::try_join_all;
use rand::seq::SliceRandom;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use super::tally::{Round, Stage, Tally};

/// What all the games have in common.
pub(super) struct Plan {
    pub coordinator: Address,
    pub settings: Settings,
    pub grid: Grid,
    pub pace: Duration,
}

pub(super) struct Game(Vec<Node>);

impl Game {
    pub(super) async fn join(plan: &Plan) -> anyhow::Result<Self> {
        let seat = async |number: u32, seating| {
            let name = format!("Player {number}").parse()?;
            anyhow::Ok(Node::start(NodeConfig::new(plan.coordinator.clone(), name, seating)).await?)
        };
        let creator = seat(1, Seating::Create(plan.settings)).await?;
        let others = (2..=plan.settings.players).map(|number| seat(number, Seating::Join(creator.game())));
        let mut nodes = try_join_all(others).await?;
        nodes.push(creator);
        Ok(Self(nodes))
    }

    /// Plays to the audit, or until a round ends after the measurement has.
    pub(super) async fn play(self, plan: &Plan, tally: &Arc<Tally>) -> anyhow::Result<()> {
        let rounds = Arc::new(Rounds { players: self.0.len(), open: Mutex::default(), tally: tally.clone() });
        let mut players: JoinSet<_> =
            self.0.iter().map(|node| play_seat(node.clone(), plan.grid, plan.pace, rounds.clone())).collect();
        while let Some(ending) = players.join_next().await {
            if ending?? == Ending::TimeIsUp {
                return Ok(());
            }
        }
        tally.count_game();
        Ok(())
    }
}

#[derive(PartialEq, Eq)]
enum Ending {
    Audited,
    TimeIsUp,
}

async fn play_seat(node: Node, grid: Grid, pace: Duration, rounds: Arc<Rounds>) -> anyhow::Result<Ending> {
    let mut cells: Vec<_> = grid.cells().collect();
    cells.shuffle(&mut rand::rng());
    let mut cells = cells.into_iter().cycle();
    let (mut events, mut fired_in, mut resolved) = (node.events(), 0, 0);
    loop {
        let Some(event) = events.next().await else {
            node.stopped().await?;
            bail!("a node stopped");
        };
        match event.event {
            Some(Event::RoundOpened(opened)) => {
                if !pace.is_zero() {
                    sleep(pace).await;
                }
                fired_in = opened.round;
                rounds.fired(fired_in);
                let cell = cells.next().context("the grid is empty")?;
                ensure!(node.command(Command::Fire(cell.to_string())).await.is_none(), "a shot was refused");
            }
            Some(Event::RoundResolved(round)) => {
                resolved += 1;
                ensure!(round.round == resolved, "a round was skipped");
                ensure!(fired_in != resolved || !round.cell.is_empty(), "a shot had no result");
                if rounds.heard(resolved) && rounds.tally.stage() == Stage::Draining {
                    return Ok(Ending::TimeIsUp);
                }
            }
            Some(Event::GameOver(over)) => {
                let all_honest = over.standings.iter().all(|standing| standing.verdict() == Verdict::Honest);
                ensure!(all_honest, "a player was not found honest");
                return Ok(Ending::Audited);
            }
            Some(Event::Refused(refused)) => bail!("a command was refused: {}", refused.reason),
            Some(Event::Table(table)) if table.reconnecting => bail!("a connection was dropped"),
            _ => {}
        }
    }
}

/// Times the rounds of one game.
struct Rounds {
    players: usize,
    /// Each with the number of players who have heard its result.
    open: Mutex<BTreeMap<u32, (Round, usize)>>,
    tally: Arc<Tally>,
}

impl Rounds {
    fn fired(&self, number: u32) {
        let now = Instant::now();
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let (round, _) =
            open.entry(number).or_insert((Round { first_shot: now, last_shot: now, shots: 0 }, 0));
        round.last_shot = now;
        round.shots += 1;
    }

    /// Whether this player is the last to hear.
    fn heard(&self, number: u32) -> bool {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((round, heard)) = open.get_mut(&number) else { return false };
        *heard += 1;
        if *heard < self.players {
            return false;
        }
        self.tally.count_round(round);
        open.remove(&number);
        true
    }
}
