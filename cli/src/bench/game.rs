//! One game, from taking its seats to its audit.

use std::sync::Arc;

use anyhow::{Context, ensure};
use broadside_node::Address;
use broadside_proto::{
    GameCode,
    v1::{Settings, Verdict},
};
use broadside_rules::battleship::Grid;
use futures_util::future::try_join_all;
use tokio::{
    task::{JoinSet, spawn_blocking},
    time::timeout,
};

use super::{STUCK, pace::Pace, player::Player, progress::Progress, tally::Tally};

/// What all the games have in common.
pub(super) struct Plan {
    pub coordinator: Address,
    pub settings: Settings,
    pub grid: Grid,
    pub pace: Pace,
}

pub(super) struct Game(Vec<Player>);

impl Game {
    pub(super) async fn join(plan: &Plan, tally: &Arc<Tally>) -> anyhow::Result<Self> {
        let (code, players) = (GameCode::from_number(rand::random()), plan.settings.players);
        let progress = Arc::new(Progress::new(players, plan.pace, tally.clone()));
        let joining = (1..=players).map(|number| Player::join(plan, code, number, progress.clone()));
        timeout(STUCK, try_join_all(joining)).await.context("a game does not start")?.map(Self)
    }

    /// Plays to the audit, or until a round ends after the measurement has.
    pub(super) async fn play(self, tally: &Tally) -> anyhow::Result<()> {
        let mut players: JoinSet<_> = self.0.into_iter().map(Player::play).collect();
        while let Some(ending) = players.join_next().await {
            let Some(transcript) = ending?? else { break };
            // All have read the same log, so one audit speaks for them all.
            if players.is_empty() {
                let standings = spawn_blocking(move || transcript.audit()).await?.standings;
                let all_honest = standings.iter().all(|standing| standing.verdict() == Verdict::Honest);
                ensure!(all_honest, "a player was not found honest");
                tally.count_game();
            }
        }
        Ok(())
    }
}
