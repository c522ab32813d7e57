//! A room that deals by itself. With programs for members, it is a ladder.

use std::time::Duration;

use super::{
    RoomState,
    member::{Member, MemberId},
    tables::table_sizes,
};
use crate::RoomRefusal;

const DEAL_INTERVAL: Duration = Duration::from_secs(2);
/// One who has had nobody to play for so long gets a bot.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The member for whom the last deal had no table.
#[derive(Clone, Copy)]
pub(super) struct LeftOver {
    member: MemberId,
    /// Their place in the queue, which is another each time that they get ready.
    place: Option<u32>,
    since: Duration,
}

impl RoomState {
    pub(super) fn next_deal(&self) -> Option<Duration> {
        (self.deals_by_itself() && self.waiting().iter().any(|member| !member.is_bot()))
            .then(|| self.dealt_at + DEAL_INTERVAL)
    }

    fn deals_by_itself(&self) -> bool {
        self.saved.arrangements.auto && self.open_game().is_none()
    }

    /// Deals those who are ready and free, if it is time. Call it after every input, with what says whether the
    /// server can run so many more nodes.
    pub fn deal_by_itself(&mut self, check_server_seats: impl Fn(usize) -> Result<(), RoomRefusal>) {
        if self.now < self.dealt_at + DEAL_INTERVAL || !self.deals_by_itself() {
            return;
        }
        // Keeping the beat lets those who finish between two deals meet each other.
        self.dealt_at += DEAL_INTERVAL * (self.now - self.dealt_at).div_duration_f64(DEAL_INTERVAL) as u32;
        let bots = self.waiting().iter().filter(|member| member.is_bot()).count();
        let runnable = (1..=bots).take_while(|&seats| check_server_seats(seats).is_ok()).count();
        let mut players = self.players_of_a_deal(runnable);
        // Whoever is left over is first at the next deal.
        let is_odd = table_sizes(players.len(), self.table_size()).last() == Some(&1);
        let odd_one = players.pop_if(|_| is_odd).filter(|member| !member.is_bot());
        let odd_one = odd_one.map(|one| LeftOver { member: one.id, place: one.ready, since: self.now });
        let mut tables = self.tables_of_those_who_met_least(players);
        self.left_over = odd_one.map(|new| {
            self.left_over.filter(|old| (old.member, old.place) == (new.member, new.place)).unwrap_or(new)
        });
        tables.extend(
            self.left_over.filter(|one| one.since + LONGEST_WAIT <= self.now).map(|one| vec![one.member]),
        );
        let mut taken = 0;
        for table in tables {
            // One that is past a limit is tried again at the next deal, and holds up no other.
            _ = self
                .open_tables(vec![table], |seats| check_server_seats(taken + seats).map(|()| taken += seats));
        }
    }

    /// In the order in which they got ready. The server's bots fill the others' tables, and make for more tables
    /// only once they have waited longer than all of those. No table is of bots alone.
    fn players_of_a_deal(&self, most_bots: usize) -> Vec<&Member> {
        let mut players = self.waiting();
        players.sort_by_key(|member| member.ready);
        let mut runnable = 0..most_bots;
        players.retain(|member| !member.is_bot() || runnable.next().is_some());
        let (size, people) = (self.table_size(), players.iter().filter(|member| !member.is_bot()).count());
        let passed_over = players.iter().take_while(|member| member.is_bot()).count();
        let tables = (people + passed_over).div_ceil(size).min(people);
        let mut seats_for_bots = people..tables * size;
        players.retain(|member| !member.is_bot() || seats_for_bots.next().is_some());
        players
    }

    fn tables_of_those_who_met_least(&self, mut left: Vec<&Member>) -> Vec<Vec<MemberId>> {
        left.sort_by_key(|member| member.is_bot());
        let sizes = table_sizes(left.len(), self.table_size());
        let mut tables = Vec::from_iter(sizes.iter().map(|_| Vec::new()));
        for (index, (table, &size)) in tables.iter_mut().zip(&sizes).enumerate() {
            table.push(left.remove(0).id);
            while table.len() < size {
                let has_people_to_spare =
                    left.iter().filter(|one| !one.is_bot()).count() >= sizes.len() - index;
                let met = |id: MemberId| -> u32 {
                    table
                        .iter()
                        .filter_map(|&other: &MemberId| self.meetings.get(&[id.min(other), id.max(other)]))
                        .sum()
                };
                let allowed = (0..left.len()).filter(|&place| has_people_to_spare || left[place].is_bot());
                let next = allowed
                    .min_by_key(|&place| met(left[place].id))
                    .expect("the sizes add up to the players");
                table.push(left.remove(next).id);
            }
        }
        tables
    }
}
