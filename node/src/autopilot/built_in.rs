//! A seat played by one of the three levels.

use std::{slice, time::Duration};

use broadside_bots::{
    Level,
    battleship::{Bot, Seat},
    curuk,
};
use broadside_core::{events, view::GameView};
use broadside_proto::{
    GameKind,
    v1::{NoticeKind, PlayerEvent, TurnOpened, player_command::Command, player_event::Event},
};
use broadside_rules::curuk::{Rules, Solution, Value};
use rand::RngExt;

use super::{
    placing::place_like,
    turns::{Turns, in_turn},
};
use crate::node::Node;

/// A reply in no time would hide from a person what their own move did, and only a clock
/// that runs down lets them win a drawn game.
const THINKING_MS: std::ops::Range<u32> = 900..1700;
/// In a position that it wins, the bot spends no more than this part of its clock on a move.
const CLOCK_PARTS: u32 = 40;

struct BuiltInPilot {
    level: Level,
    view: GameView,
    gunner: Option<Bot>,
    seed: u64,
    /// The seats whose fleets are water though they have not sunk.
    forfeited: Vec<usize>,
}

pub(super) async fn play(node: &Node, level: Level) {
    let mut pilot = BuiltInPilot {
        level,
        view: GameView::default(),
        gunner: None,
        seed: rand::random(),
        forfeited: Vec::new(),
    };
    let mut turns = Turns::new(node.events());
    place_like(node, level).await;
    while let Some(turn) = turns.next(|told| pilot.hear(told)).await {
        turns.close();
        let command = match (node.settings().game_kind(), &turn.event) {
            (GameKind::Curuk(game), Some(Event::TurnOpened(turn))) => {
                pilot.make_move(Rules { cutoff: game.cutoff }, turn).await
            }
            (_, Some(Event::RoundOpened(opened))) => pilot
                .gunner
                .as_mut()
                .map(|gunner| Command::Fire(gunner.aim(events::turn_from(opened)).to_string())),
            _ => None,
        };
        if let Some(command) = command {
            node.command(in_turn(&turn, command)).await;
        }
    }
}

impl BuiltInPilot {
    fn hear(&mut self, told: &PlayerEvent) {
        let Some(event) = &told.event else { return };
        let revisions = self.view.battle.revisions;
        self.view.fold(event);
        let viewpoint = self.view.viewpoint();
        let (Some(grid), Some(seat)) = (self.view.grid(), viewpoint.seat) else { return };
        let mut unseen = match event {
            Event::RoundResolved(round) => slice::from_ref(round),
            _ => &[],
        };
        // What comes out of a fog changes what earlier rounds meant, so the bot reads them all again.
        if matches!(event, Event::Started(_)) || self.view.battle.revisions > revisions {
            let seat = Seat { grid, players: viewpoint.names.len(), index: seat.index() };
            self.gunner = Some(Bot::new(self.level, seat, viewpoint.options, self.seed));
            unseen = &self.view.battle.storm_rounds;
        }
        if let Event::Notice(notice) = event {
            self.forfeited
                .extend(viewpoint.seat_of(&notice.fleet).filter(|_| notice.kind() == NoticeKind::Forfeited));
        }
        let Some(gunner) = &mut self.gunner else { return };
        unseen
            .iter()
            .filter_map(|round| viewpoint.sighting_from(round, grid))
            .for_each(|seen| gunner.observe(&seen));
        self.forfeited.iter().for_each(|&seat| gunner.observe_forfeit(seat));
    }

    async fn make_move(&self, rules: Rules, turn: &TurnOpened) -> Option<Command> {
        let shown = turn.position.as_ref()?;
        let position = events::curuk::position_from(shown)?;
        if self.view.table.seats.iter().any(|seat| !seat.bot) {
            let own = shown.players.iter().find(|player| player.fleet == shown.to_move)?;
            tokio::time::sleep(thinking_time(own.clock_ms, Solution::of(rules).assess(position).value)).await;
        }
        let chosen = curuk::choose(self.level, rules, position, &mut rand::rng())?;
        Some(Command::Move(events::curuk::move_of(chosen)))
    }
}

fn thinking_time(clock_ms: u32, value: Value) -> Duration {
    let limit = if value == Value::Win { clock_ms / CLOCK_PARTS } else { u32::MAX };
    Duration::from_millis(rand::rng().random_range(THINKING_MS).min(limit).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinking_is_visible_and_runs_the_clock_out_unless_the_game_is_won() {
        assert!(thinking_time(180_000, Value::Win) >= Duration::from_millis(900));
        assert!(thinking_time(500, Value::Draw) >= Duration::from_millis(900));
        assert_eq!(thinking_time(2000, Value::Win), Duration::from_millis(50));
    }
}
