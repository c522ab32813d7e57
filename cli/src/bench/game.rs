//! One game, from taking its seats to its audit.

use std::sync::Arc;

use anyhow::{Context, ensure};
use broadside_proto::{GameCode, v1::Verdict};
use futures_util::future::try_join_all;
use tokio::{
    task::{JoinSet, spawn_blocking},
    time::timeout,
};

use super::{
    measurement::Measurement,
    plan::{BenchPlan, STUCK},
    player::BenchPlayer,
    progress::GameProgress,
};

pub(super) struct BenchGame(Vec<BenchPlayer>);

impl BenchGame {
    pub(super) async fn join(plan: &BenchPlan, measurement: &Arc<Measurement>) -> anyhow::Result<Self> {
        let (code, players) = (GameCode::from_number(rand::random()), plan.settings.players);
        let progress = Arc::new(GameProgress::new(players, plan.pace, measurement.clone()));
        let joining = (1..=players).map(|number| BenchPlayer::join(plan, code, number, progress.clone()));
        timeout(STUCK, try_join_all(joining)).await.context("a game does not start")?.map(Self)
    }

    /// Plays to the audit, or until a round ends after the measurement has.
    pub(super) async fn play(self, measurement: &Measurement) -> anyhow::Result<()> {
        let mut players: JoinSet<_> = self.0.into_iter().map(BenchPlayer::play).collect();
        while let Some(ending) = players.join_next().await {
            let Some(transcript) = ending?? else { break };
            // All have read the same log, so one audit speaks for them all.
            if players.is_empty() {
                let standings = spawn_blocking(move || transcript.audit()).await?.standings;
                let all_honest = standings.iter().all(|standing| standing.verdict() == Verdict::Honest);
                ensure!(all_honest, "a player was not found honest");
                measurement.count_game();
            }
        }
        Ok(())
    }
}
