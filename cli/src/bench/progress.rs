//! What the players of one game have read and done, which times its rounds.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::ensure;
use bytes::Bytes;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::{
    measurement::{BenchStage, Measurement, TimedRound},
    plan::Pace,
};

pub(super) struct GameProgress {
    players: u32,
    pace: Pace,
    measurement: Arc<Measurement>,
    state: Mutex<ProgressState>,
}

#[derive(Default)]
struct ProgressState {
    log: Vec<Bytes>,
    /// Each with the number of players who have its result.
    open_rounds: BTreeMap<u32, (TimedRound, u32)>,
    /// The latest round that has opened, and its time to think.
    thinking: (u32, Duration),
    is_done: bool,
}

impl GameProgress {
    pub(super) fn new(players: u32, pace: Pace, measurement: Arc<Measurement>) -> Self {
        Self { players, pace, measurement, state: Mutex::default() }
    }

    /// Checks that every player is sent the same entries, and swaps them for one copy.
    pub(super) fn share_entries(&self, after: usize, entries: &mut [Bytes]) -> anyhow::Result<()> {
        let log = &mut self.state.lock().log;
        for (index, entry) in (after..).zip(entries) {
            if index == log.len() {
                // Or it would hold on to the whole buffer that it arrived in.
                log.push(Bytes::copy_from_slice(entry));
            }
            ensure!(log[index] == *entry, "two players were sent different logs");
            entry.clone_from(&log[index]);
        }
        Ok(())
    }

    /// How long one more player thinks in this round.
    pub(super) fn thinking_time(&self, round: u32) -> Duration {
        let thinking = &mut self.state.lock().thinking;
        if thinking.0 < round {
            *thinking = (round, self.pace.for_round());
        }
        self.pace.for_player(thinking.1)
    }

    pub(super) fn note_shot(&self, number: u32) {
        let (now, mut state) = (Instant::now(), self.state.lock());
        let first = TimedRound { first_shot: now, last_shot: now, shots: 0 };
        let (round, _) = state.open_rounds.entry(number).or_insert((first, 0));
        round.last_shot = now;
        round.shots += 1;
    }

    pub(super) fn note_result(&self, number: u32) {
        let mut state = self.state.lock();
        let Some((round, informed)) = state.open_rounds.get_mut(&number) else { return };
        *informed += 1;
        if *informed == self.players {
            self.measurement.count_round(round);
            state.open_rounds.remove(&number);
            state.is_done = self.measurement.stage() == BenchStage::Draining;
        }
    }

    /// Whether a round has ended after the measurement has.
    pub(super) fn is_done(&self) -> bool {
        self.state.lock().is_done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries<const N: usize>(texts: [&str; N]) -> [Bytes; N] {
        texts.map(|text| Bytes::copy_from_slice(text.as_bytes()))
    }

    #[test]
    fn players_share_one_log_and_a_fork_is_an_error() {
        let progress = GameProgress::new(3, Pace::default(), Arc::default());
        let (mut first, mut second) = (entries(["a", "b"]), entries(["b", "c"]));
        progress.share_entries(0, &mut first).unwrap();
        progress.share_entries(1, &mut second).unwrap();
        assert_eq!(second, ["b", "c"]);
        assert_eq!(first[1].as_ptr(), second[0].as_ptr());
        let fork = progress.share_entries(1, &mut entries(["b", "x"])).unwrap_err();
        assert_eq!(fork.to_string(), "two players were sent different logs");
    }

    #[test]
    fn a_game_is_done_when_its_last_player_has_a_result_after_the_measurement() {
        let measurement = Arc::<Measurement>::default();
        let progress = GameProgress::new(2, Pace::default(), measurement.clone());
        let play_round = |round| {
            progress.note_shot(round);
            [(); 2].map(|()| {
                progress.note_result(round);
                progress.is_done()
            })
        };
        assert_eq!(play_round(1), [false, false]);
        measurement.enter(BenchStage::Draining);
        assert_eq!(play_round(2), [false, true]);
    }
}
