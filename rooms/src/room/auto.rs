//! A room that deals by itself. With programs for members, it is a ladder.

use std::time::Duration;

use super::{
    RoomState,
    member::MemberId,
    tables::{SeatCheck, table_sizes},
};
use crate::RoomRefusal;

const DEAL_INTERVAL: Duration = Duration::from_secs(2);

impl RoomState {
    pub(super) fn next_deal(&self) -> Option<Duration> {
        (self.saved.arrangements.auto && !self.dealt_by_itself().is_empty())
            .then(|| self.dealt_at + DEAL_INTERVAL)
    }

    /// Deals those who are ready and free, if it is time. Call it after every input, with what says whether the
    /// server can run so many more nodes.
    pub fn deal_by_itself(&mut self, check_server_seats: impl FnOnce(usize) -> Result<(), RoomRefusal>) {
        let is_due = self.dealt_at + DEAL_INTERVAL <= self.now;
        if is_due && self.saved.arrangements.auto {
            // Keeping the beat lets those who finish between two deals meet each other.
            self.dealt_at +=
                DEAL_INTERVAL * (self.now - self.dealt_at).div_duration_f32(DEAL_INTERVAL) as u32;
            self.deal(check_server_seats);
        }
    }

    /// Each table has somebody who is not the server's bot.
    fn dealt_by_itself(&self) -> Vec<MemberId> {
        let mut waiting = self.waiting();
        waiting.sort_by_key(|member| (member.is_bot(), member.ready));
        let has_people = waiting.first().is_some_and(|member| !member.is_bot()) && self.open_game().is_none();
        let mut players = Vec::from_iter(self.next_deal_of(waiting).iter().map(|member| member.id));
        // Whoever is left over is first at the next deal.
        if table_sizes(players.len(), self.table_size()).last() == Some(&1) {
            players.pop();
        }
        if has_people { players } else { Vec::new() }
    }

    fn deal(&mut self, check: impl SeatCheck) {
        let mut left = self.dealt_by_itself();
        let sizes = table_sizes(left.len(), self.table_size());
        let mut tables = Vec::from_iter(sizes.iter().map(|_| Vec::new()));
        for (index, (table, &size)) in tables.iter_mut().zip(&sizes).enumerate() {
            table.push(left.remove(0));
            while table.len() < size {
                let is_bot = |id: &MemberId| self.member(*id).is_some_and(|member| member.is_bot());
                let has_people_to_spare = left.iter().filter(|id| !is_bot(id)).count() >= sizes.len() - index;
                let met = |id: MemberId| -> u32 {
                    table
                        .iter()
                        .filter_map(|&other: &MemberId| self.meetings.get(&[id.min(other), id.max(other)]))
                        .sum()
                };
                let allowed = (0..left.len()).filter(|&place| has_people_to_spare || is_bot(&left[place]));
                let next =
                    allowed.min_by_key(|&place| met(left[place])).expect("the sizes add up to the players");
                table.push(left.remove(next));
            }
        }
        if !tables.is_empty() {
            // Past a limit, it is tried again at the next deal.
            _ = self.open_tables(tables, check);
        }
    }
}
