//! A seat played by one of the three levels.

use std::time::Duration;

use broadside_bots::{Level, battleship::Bot, curuk};
use broadside_proto::v1::{PlayerEvent, TurnOpened, player_command::Command, player_event::Event};
use broadside_rules::curuk::{Rules, Solution, Value};
use rand::RngExt;

use super::{
    lookout::{Lookout, News},
    place_fleet,
    turns::Turns,
};
use crate::{Node, events};

/// A reply in no time would hide from a person what their own move did, and only a clock
/// that runs down lets them win a drawn game.
const THINKING_MS: std::ops::Range<u32> = 900..1700;
/// In a position that it wins, the bot spends no more than this part of its clock on a move.
const CLOCK_PARTS: u32 = 40;

struct Player {
    level: Level,
    lookout: Lookout,
    gunner: Option<Bot>,
    faces_person: bool,
}

pub(super) async fn play(node: &Node, level: Level) {
    let rules = Rules { cutoff: node.settings().curuk().is_some_and(|game| game.cutoff) };
    let mut player = Player::new(level);
    let mut turns = Turns::new(node.events());
    place_fleet(node, level).await;
    while let Some(turn) = turns.next(|told| player.hear(told)).await {
        turns.close();
        let command = match &turn.event {
            Some(Event::TurnOpened(turn)) => player.make_move(rules, turn).await,
            _ => player.gunner.as_mut().map(|gunner| Command::Fire(gunner.aim().to_string())),
        };
        if let Some(command) = command {
            node.command(command).await;
        }
    }
}

impl Player {
    fn new(level: Level) -> Self {
        Self { level, lookout: Lookout::default(), gunner: None, faces_person: false }
    }

    fn hear(&mut self, told: &PlayerEvent) {
        if let Some(Event::Table(table)) = &told.event {
            self.faces_person = table.seats.iter().any(|seat| !seat.bot);
        }
        match (self.lookout.read(told), &mut self.gunner) {
            (Some(News::Started(seat)), gunner) => *gunner = Some(Bot::new(self.level, seat, rand::random())),
            (Some(News::Round(sighting)), Some(gunner)) => gunner.observe(&sighting),
            (Some(News::Forfeit(seat)), Some(gunner)) => gunner.observe_forfeit(seat),
            _ => {}
        }
    }

    async fn make_move(&self, rules: Rules, turn: &TurnOpened) -> Option<Command> {
        let shown = turn.position.as_ref()?;
        let position = events::curuk::position_from(shown)?;
        if self.faces_person {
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
