//! In a room that deals by itself, nobody may be there to drop whoever a table stands still for.

use std::time::Duration;

use broadside_coordinator::Steer;
use broadside_proto::{
    FleetName,
    v1::{self, Phase},
};
use tokio::{sync::watch, time::sleep};

use crate::{GameOrders, context::RoomsContext};

/// Rounds and moves wake no follower of a game, so the game is asked.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Until the room has no more orders for the game.
pub(crate) async fn drop_those_who_stall(context: &RoomsContext, mut orders: watch::Receiver<GameOrders>) {
    let (games, code) = (&context.config.games, orders.borrow().game);
    // The length of the log, and since when the table has stood there.
    let mut standstill = None;
    while orders.wait_for(|orders| orders.unattended).await.is_ok() {
        sleep(BETWEEN_LOOKS).await;
        let game = games.describe(code).await.unwrap_or_default();
        let (names, now) = (stalling(&game), context.clock.now());
        let Some(status) = game.status.filter(|_| orders.borrow().unattended && !names.is_empty()) else {
            standstill = None;
            continue;
        };
        standstill.take_if(|(seq, _)| *seq != status.seq);
        let &mut (_, since) = standstill.get_or_insert((status.seq, now));
        if now >= since + Duration::from_secs(game.settings.unwrap_or_default().grace_seconds.into()) {
            for name in names {
                // The game may just have ended.
                _ = games.steer(code, Steer::Drop(name)).await;
            }
        }
    }
}

/// Those for whom the table stands still, with no time running out to end that.
fn stalling(game: &v1::Game) -> Vec<FleetName> {
    let has_clocks = game.settings.and_then(|all| all.curuk()).is_some_and(|curuk| curuk.clock_seconds > 0);
    let has_no_end = |status: &&v1::Status| {
        let has_limit = has_clocks || status.turn_ms_left.is_some() || status.grace_ms_left.is_some();
        game.phase() == Phase::Playing && !status.paused && (status.stopped || !has_limit)
    };
    let Some(status) = game.status.as_ref().filter(has_no_end) else { return Vec::new() };
    // A storm that stands waits for nobody in particular.
    let missing = status.offline.iter().chain(&status.unawaited).filter(|_| status.waiting_for.is_empty());
    status.waiting_for.iter().chain(missing).filter_map(|name| name.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use broadside_node::options::curuk_settings;

    use super::*;

    #[test]
    fn nobody_stalls_in_a_pause_or_while_a_time_runs_out() {
        let waiting = || v1::Status { waiting_for: vec!["Bo".into()], ..Default::default() };
        let cases = [
            (0, waiting(), 1),
            (60, waiting(), 0),
            (60, v1::Status { stopped: true, ..waiting() }, 1),
            (0, v1::Status { turn_ms_left: Some(500), ..waiting() }, 0),
            (0, v1::Status { grace_ms_left: Some(500), ..waiting() }, 0),
            (0, v1::Status { paused: true, stopped: true, ..waiting() }, 0),
        ];
        for (clock_seconds, status, stallers) in cases {
            let (settings, status) = (Some(curuk_settings(clock_seconds, false)), Some(status));
            let game = v1::Game { settings, status, phase: Phase::Playing.into(), ..Default::default() };
            assert_eq!(stalling(&game).len(), stallers, "{game:?}");
        }
    }
}
