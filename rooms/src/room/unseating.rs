//! What happens when somebody gives up a seat, or loses it.

use std::time::Duration;

use broadside_proto::{GameCode, v1::RoomNoticeKind};

use super::{
    RoomState, TokenHash,
    game::{Entrant, GameStage, HeldBy, UnclosedGame},
    member::MemberId,
    options::NextGame,
};
use crate::limits::SEATS_REPLACED;

impl RoomState {
    /// Takes these members out of their games.
    pub(super) fn unseat(&mut self, members: &[MemberId]) {
        self.unseat_all(|_, entrant| members.contains(&entrant.member));
    }

    pub(super) fn unseat_all(&mut self, is_meant: impl Fn(GameCode, &Entrant) -> bool) {
        let mut dropped_out = Vec::new();
        for game in self.tables_mut() {
            let mut names = Vec::new();
            for entrant in game.entrants.iter_mut().filter(|entrant| is_meant(game.code, entrant)) {
                if !std::mem::replace(&mut entrant.withdrawn, true) {
                    names.push(entrant.name.clone());
                }
            }
            if game.has_open_seats() {
                game.entrants.retain(|entrant| !entrant.withdrawn || entrant.seat.is_some());
            } else if game.stage == GameStage::Placing && !names.is_empty() {
                game.remake = Some(game.settings);
                dropped_out.extend(names);
            }
        }
        dropped_out.iter().for_each(|name| self.announce(RoomNoticeKind::DroppedOut, name));
    }

    /// Takes the token's own seat out of its game, and no seat that another has taken for its member.
    pub(super) fn unseat_token(&mut self, token: Option<TokenHash>) {
        self.unseat_all(|_, entrant| entrant.taken_by == token);
    }

    /// The device no longer has this seat. Before round 1 its member simply gets another.
    pub(super) fn lose_seat(&mut self, token: TokenHash, code: GameCode) {
        let Some(game) = self.saved.unclosed.iter_mut().find(|game| game.code == code) else { return };
        let own = game.entrants.iter_mut().find(|entrant| entrant.taken_by == Some(token));
        let Some(entrant) = own.filter(|one| one.held_by == HeldBy::Device && !one.withdrawn && !one.lost)
        else {
            return;
        };
        let is_placing = game.stage == GameStage::Placing;
        (entrant.lost, entrant.withdrawn) = (!(is_placing && game.open), !is_placing);
        if is_placing {
            let member = entrant.member;
            self.replace_seat(member);
        }
    }

    /// Gets the member a new seat in the game that is being placed.
    pub(super) fn replace_seat(&mut self, id: MemberId) {
        let Ok(member) = self.member_mut(id) else { return };
        member.seats_lost += 1;
        // A device that loses every seat must not keep the others from ever starting.
        let has_lost_too_many = member.seats_lost > SEATS_REPLACED;
        let table = self.tables_mut().find(|game| game.seats(id));
        match table {
            Some(game) if game.open => {
                self.unseat(&[id]);
                self.put_back_in_queue(&[id]);
            }
            Some(_) if has_lost_too_many => self.unseat(&[id]),
            Some(game) => game.remake = Some(game.settings),
            None => {}
        }
    }

    /// Makes a game again for those who stay. Only now that it has closed as cancelled is it sure that no fleet of
    /// it will be opened, so that a placement may carry over.
    pub(super) fn make_again(&mut self, cancelled: &UnclosedGame) {
        let (open, mut players) = (cancelled.open, cancelled.staying());
        // A bare seat cannot be told of the new game, and must find it by itself.
        self.saved.members.retain(|member| {
            member.token.is_some()
                || member.is_bot()
                || member.tally.games > 0
                || !players.contains(&member.id)
        });
        players.retain(|&id| self.member(id).is_some_and(|member| member.token.is_some() || member.is_bot()));
        let wanted = cancelled.wanted_settings();
        let settings = if open { wanted } else { NextGame::like(wanted).settings(players.len()) };
        let seats = if open || players.len() >= 2 { players.len().min(settings.players as usize) } else { 0 };
        self.put_back_in_queue(&players[seats..]);
        if open || seats > 0 {
            let code = self.next_code();
            self.make_game(code, settings, open, &players[..seats], Some(cancelled.code)).is_final =
                cancelled.is_final;
        } else {
            self.announce(RoomNoticeKind::CalledOff, "");
        }
    }

    /// Those who hold up a start, and when their game goes on without them. In a room that deals by itself, nobody
    /// may be there to drop one who is online.
    pub(super) fn absences(&self) -> impl Iterator<Item = (MemberId, Duration)> {
        let placing = self
            .tables()
            .filter(|game| game.stage == GameStage::Placing && !game.open && !self.limits.private);
        placing.flat_map(move |game| {
            let grace = Duration::from_secs(game.settings.grace_seconds.into());
            let stalled_since = (self.saved.arrangements.auto && game.remake.is_none()).then_some(game.since);
            let awaited = game.entrants.iter().filter(|entrant| !entrant.done && !entrant.withdrawn);
            awaited.filter_map(move |entrant| {
                let since =
                    self.member(entrant.member)?.offline_since.into_iter().chain(stalled_since).min()?;
                Some((entrant.member, since + grace))
            })
        })
    }

    pub(super) fn drop_the_absent(&mut self) {
        let absent = self.absences().filter(|&(_, deadline)| deadline <= self.now);
        let absent: Vec<_> = absent.map(|(member, _)| member).collect();
        // They would stall the next table at once.
        for member in self
            .saved
            .members
            .iter_mut()
            .filter(|one| absent.contains(&one.id) && one.is_online() && !one.is_bot())
        {
            (member.ready, member.is_benched) = (None, true);
        }
        self.unseat(&absent);
    }
}
