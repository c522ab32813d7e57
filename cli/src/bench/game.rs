//! One game, from taking its seats to its audit.

use std::sync::Arc;

use anyhow::{Context, ensure};
use broadside_core::{SeatRequest, SeatState};
use broadside_proto::{
    GameCode,
    v1::{SeatTicket, Verdict},
};
use futures_util::{FutureExt, future::try_join_all};
use tokio::{
    task::{JoinSet, spawn_blocking},
    time::timeout,
};

use super::{
    measurement::Measurement,
    plan::{BenchPlan, STUCK},
    player::BenchPlayer,
    progress::GameProgress,
    room::BenchRoom,
};

pub(super) struct BenchGame {
    players: Vec<BenchPlayer>,
    room: Option<BenchRoom>,
}

impl BenchGame {
    /// In rooms, it is the next game of this one, or the first of a new one.
    pub(super) async fn join(
        plan: &BenchPlan,
        measurement: &Arc<Measurement>,
        mut room: Option<BenchRoom>,
    ) -> anyhow::Result<Self> {
        let progress = Arc::new(GameProgress::new(plan.settings.players, plan.pace, measurement.clone()));
        let joining = async {
            if plan.in_rooms && room.is_none() {
                room = Some(BenchRoom::open(plan).await?);
            }
            let seats = match &mut room {
                Some(room) => {
                    room.next_game().await?.iter().map(reserved_seat).collect::<anyhow::Result<_>>()?
                }
                None => seats_of_a_new_game(plan)?,
            };
            try_join_all(seats.into_iter().map(|seat| BenchPlayer::join(plan, seat, progress.clone()))).await
        };
        let players = timeout(STUCK, joining).await.context("a game does not start")??;
        Ok(Self { players, room })
    }

    /// Keeps its links alive while the other games are being seated.
    pub(super) async fn wait_for(mut self, start: impl Future<Output = ()>) -> anyhow::Result<Self> {
        let start = start.shared();
        try_join_all(self.players.iter_mut().map(|player| player.listen_until(start.clone()))).await?;
        Ok(self)
    }

    /// Plays to the audit, or until a round ends after the measurement has. It gives the room back.
    pub(super) async fn play(self, measurement: &Measurement) -> anyhow::Result<Option<BenchRoom>> {
        let mut players: JoinSet<_> = self.players.into_iter().map(BenchPlayer::play).collect();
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
        Ok(self.room)
    }
}

fn seats_of_a_new_game(plan: &BenchPlan) -> anyhow::Result<Vec<SeatState>> {
    let game = GameCode::from_number(rand::random());
    let seat = |number| {
        let name = format!("Player {number}").parse()?;
        Ok(SeatState::new(game, plan.settings, name, false, SeatRequest::CreateOrJoin, &mut rand::rng()))
    };
    (1..=plan.settings.players).map(seat).collect()
}

fn reserved_seat(ticket: &SeatTicket) -> anyhow::Result<SeatState> {
    let (game, name, settings) =
        (ticket.game.parse()?, ticket.name.parse()?, ticket.settings.unwrap_or_default());
    let seat = SeatState::new(game, settings, name, false, SeatRequest::Join, &mut rand::rng());
    Ok(seat.with_token(hex::FromHex::from_hex(&ticket.token)?))
}
