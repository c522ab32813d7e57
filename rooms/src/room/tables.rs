//! The games that are under way at once, and how those who are ready are shared among them.

use std::{cmp::Reverse, time::Duration};

use broadside_bots::Level;
use broadside_proto::chain::sha256;

use super::{
    RoomState,
    game::{GameStage, HeldBy, UnclosedGame},
    member::{Member, MemberId},
};
use crate::{
    RoomRefusal,
    limits::{TABLES_A_MINUTE, UNCLOSED_GAMES},
};

/// Says whether the server can run so many more nodes.
pub(super) trait SeatCheck: FnOnce(usize) -> Result<(), RoomRefusal> {}
impl<Check: FnOnce(usize) -> Result<(), RoomRefusal>> SeatCheck for Check {}

/// The sizes of as few tables as hold so many. They differ by at most one, and the larger come first.
pub(super) fn table_sizes(players: usize, most: usize) -> Vec<usize> {
    let tables = players.div_ceil(most);
    (0..tables).map(|table| (players - table).div_ceil(tables)).collect()
}

impl RoomState {
    pub(super) fn tables(&self) -> impl Iterator<Item = &UnclosedGame> + Clone {
        self.saved.unclosed.iter().filter(|game| game.is_under_way())
    }

    pub(super) fn tables_mut(&mut self) -> impl Iterator<Item = &mut UnclosedGame> {
        self.saved.unclosed.iter_mut().filter(|game| game.is_under_way())
    }

    pub(super) fn table_of(&self, id: MemberId) -> Option<&UnclosedGame> {
        self.tables().find(|game| game.seats(id))
    }

    /// Those who could be dealt now, in the order of the queue.
    pub(super) fn waiting(&self) -> Vec<&Member> {
        let mut seated = Vec::from_iter(self.tables().flat_map(UnclosedGame::staying));
        seated.sort_unstable();
        let mut free = self.queue();
        free.retain(|member| member.is_online() && seated.binary_search(&member.id).is_err());
        free
    }

    /// Those whom `start` would deal to new tables. The server's bots only fill the tables of the others,
    /// or have one to themselves while there is no other.
    pub(super) fn next_deal_at_a_start(&self) -> Vec<&Member> {
        let mut waiting = self.waiting();
        let (size, people) = (self.table_size(), waiting.iter().filter(|member| !member.is_bot()).count());
        let tables = people.div_ceil(size).max(self.tables().next().is_none().into());
        waiting.truncate(tables * size);
        waiting
    }

    pub(super) fn start_tables(&mut self, check: impl SeatCheck) -> Result<(), RoomRefusal> {
        let luck = self.next_secret();
        let mut players = self.next_deal_at_a_start();
        self.check_enough(players.len())?;
        let draw = |member: &Member| sha256(&[&luck, &member.id.0.to_be_bytes()]);
        players.sort_by_cached_key(|member| {
            (member.is_bot(), Reverse(member.tally.tonights_rank()), draw(member))
        });
        let (sizes, mut players) = (table_sizes(players.len(), self.table_size()), players.into_iter());
        let queue = self.queue();
        let table = |size| {
            let drawn = Vec::from_iter(players.by_ref().take(size).map(|member| member.id));
            queue.iter().map(|member| member.id).filter(|id| drawn.contains(id)).collect()
        };
        let tables = sizes.into_iter().map(table).collect();
        self.open_tables(tables, check)
    }

    pub(super) fn start_final(&mut self, check: impl SeatCheck) -> Result<(), RoomRefusal> {
        // The best may still be playing, or their game may have yet to count.
        if self.saved.unclosed.iter().any(|game| game.stage != GameStage::Abandoned) {
            return Err(RoomRefusal::GameUnderWay);
        }
        let mut best = self.waiting();
        best.sort_by_key(|member| Reverse(member.tally.tonights_rank()));
        best.truncate(self.table_size());
        self.check_enough(best.len())?;
        self.open_tables(vec![best.iter().map(|member| member.id).collect()], check)?;
        self.tables_mut().for_each(|game| game.is_final = true);
        Ok(())
    }

    fn check_enough(&self, players: usize) -> Result<(), RoomRefusal> {
        match (players, self.tables().next()) {
            (2.., _) => Ok(()),
            (_, Some(_)) => Err(RoomRefusal::GameUnderWay),
            (_, None) => Err(RoomRefusal::TooFewReady),
        }
    }

    /// All of them, or none. A bot fills a table of one.
    pub(super) fn open_tables(
        &mut self,
        tables: Vec<Vec<MemberId>>,
        check: impl SeatCheck,
    ) -> Result<(), RoomRefusal> {
        if self.saved.unclosed.len() + tables.len() > UNCLOSED_GAMES {
            return Err(RoomRefusal::TooManyUnclosedGames { most: UNCLOSED_GAMES });
        }
        let minute = Duration::from_secs(60);
        let deals_until = self.deals_until.max(self.now) + minute * tables.len() as u32 / TABLES_A_MINUTE;
        if deals_until > self.now + minute {
            return Err(RoomRefusal::TooFast);
        }
        let members = tables.iter().flatten().filter_map(|&id| self.member(id));
        let on_the_server = members.filter(|member| self.who_holds_seat_of(member) != HeldBy::Device).count();
        check(on_the_server + tables.iter().filter(|table| table.len() == 1).count())?;
        self.deals_until = deals_until;
        for mut players in tables {
            if players.len() == 1 {
                // With no bot to be had, that member stays first in the queue.
                let Some(bot) = self.spare_bot() else { continue };
                players.push(bot);
            }
            for &one in &players {
                self.member_mut(one)?.seats_lost = 0;
                players
                    .iter()
                    .filter(|&&other| one < other)
                    .for_each(|&other| *self.meetings.entry([one, other]).or_default() += 1);
            }
            let code = self.next_code();
            self.make_game(code, self.saved.next_game.settings(players.len()), false, &players, None);
        }
        Ok(())
    }

    /// One that the room adds for this is never ready by itself, so it joins no other table.
    fn spare_bot(&mut self) -> Option<MemberId> {
        let free =
            self.saved.members.iter().find(|member| member.is_bot() && self.table_of(member.id).is_none());
        free.map(|bot| bot.id).or_else(|| {
            let bot = self.add_bot(Level::Medium, None).ok()?;
            (bot.always_ready, bot.ready) = (false, None);
            Some(bot.id)
        })
    }
}
