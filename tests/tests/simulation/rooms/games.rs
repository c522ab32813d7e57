//! A sketch of the coordinator, which may start a game just as the room wants it cancelled.

use broadside_proto::v1::{self, Phase, Standing, Verdict};
use broadside_rooms::{GameEnd, GameOrders};
use rand::{RngExt, seq::IndexedRandom};

use super::{PlantedFault, SimulatedRoom};

/// A game at the coordinator, which no crash of the room changes.
pub(super) struct SketchedGame {
    pub(super) reserved: GameOrders,
    phase: Phase,
    seated: Vec<String>,
    pub(super) end: Option<GameEnd>,
}

impl SketchedGame {
    pub(super) fn new(reserved: GameOrders) -> Self {
        Self { reserved, phase: Phase::Lobby, seated: Vec::new(), end: None }
    }
}

impl SimulatedRoom {
    /// Takes a game one step further, and tells the room.
    pub(super) fn advance(&mut self, orders: &GameOrders) {
        let Some(game) = self.games.get_mut(&orders.game) else { return };
        let names: Vec<_> = game.reserved.seats.iter().map(|seat| seat.name.to_string()).collect();
        match (game.phase, &game.end) {
            (_, Some(end)) => {
                self.room.end_game(orders.game, end.clone(), self.now);
                if self.rng.random_bool(self.crashes_at_an_end) {
                    if self.fault == Some(PlantedFault::StoresResultsApart) {
                        self.store_results();
                    }
                    self.restart();
                }
                return;
            }
            (Phase::Lobby, _)
                if self.rng.random_bool(if orders.abandoned || orders.cancelled { 0.7 } else { 0.05 }) =>
            {
                game.end = Some(GameEnd::Cancelled)
            }
            (Phase::Lobby, _) if game.seated.is_empty() => game.seated = names[..1].to_vec(),
            (Phase::Lobby, _) => (game.phase, game.seated) = (Phase::Playing, names),
            (Phase::Playing, _) => game.phase = Phase::Opening,
            _ => {
                let standings = names.into_iter().map(|fleet| {
                    let verdict = (*VERDICTS.choose(&mut self.rng).unwrap()).into();
                    Standing { fleet, score: self.rng.random_range(0..300), verdict, ..Default::default() }
                });
                game.end = Some(GameEnd::Audited(v1::GameOver {
                    standings: standings.collect(),
                    ..Default::default()
                }));
            }
        }
        let seats = (1..).zip(&game.seated).map(|(seat, fleet)| v1::GameSeat {
            seat,
            fleet: fleet.clone(),
            ..Default::default()
        });
        let summary = v1::Game {
            game: orders.game.to_string(),
            phase: game.phase.into(),
            seats: seats.collect(),
            ..Default::default()
        };
        self.room.see_game(&summary, self.now);
    }
}

const VERDICTS: [Verdict; 4] = [Verdict::Honest, Verdict::Honest, Verdict::Unverified, Verdict::Cheated];
