//! What the room makes of its games as the coordinator shows them, and of their audits.

use std::time::Duration;

use broadside_proto::{
    FleetName, GameCode,
    v1::{self, Phase, RoomNoticeKind},
};

use super::{
    RoomState,
    game::{GameStage, UnclosedGame},
    member::{Member, MemberId, MemberRole},
    push_bounded,
};

/// The games that have counted, whose kept seats can still show their end: as many as one start can make.
const ENDED_KEPT: usize = 100;

/// How a game has ended.
#[derive(Clone, Debug)]
pub enum GameEnd {
    /// With the room's own audit of its log.
    Audited(v1::GameOver),
    /// Its log closed before round 1.
    Cancelled,
    /// It could not be made, or the coordinator no longer has it.
    Failed,
}

impl RoomState {
    /// Takes note of a game's seats and phase. A summary that comes twice changes nothing.
    pub fn see_game(&mut self, summary: &v1::Game, now: Duration) {
        self.tick(now);
        let Some(index) = self.saved.unclosed.iter().position(|game| game.code.as_str() == summary.game)
        else {
            return;
        };
        // A closed game is settled by `end_game`, since only its log tells whether it was played.
        if summary.phase() == Phase::Closed || self.saved.unclosed[index].stage == GameStage::Abandoned {
            return;
        }
        if self.saved.unclosed[index].has_open_seats() {
            self.take_in_strangers(summary);
        }
        let departed = self.note_seats(index, summary);
        let game = &mut self.saved.unclosed[index];
        game.stage = match summary.phase() {
            Phase::Playing => GameStage::Playing,
            Phase::Opening => GameStage::Closing,
            _ => game.stage,
        };
        if game.stage == GameStage::Placing {
            // Whoever is withdrawn already may have entered the room again since.
            for id in game.staying().into_iter().filter(|id| departed.contains(id)) {
                if self.member(id).is_some_and(is_passing) {
                    self.retire(id, None);
                }
            }
            self.unseat_all(|game, entrant| {
                game.as_str() == summary.game && departed.contains(&entrant.member)
            });
        } else {
            // Others were quicker to an open seat.
            let late = game.entrants.extract_if(.., |entrant| entrant.seat.is_none());
            let late: Vec<_> = late.map(|entrant| entrant.member).collect();
            // It was too late to make it again.
            game.remake = None;
            game.entrants.iter_mut().for_each(|entrant| entrant.withdrawn |= entrant.lost);
            self.put_back_in_queue(&late);
        }
        self.settle();
    }

    /// Whoever sits down at an open game becomes a member.
    fn take_in_strangers(&mut self, summary: &v1::Game) {
        for seat in &summary.seats {
            let Ok(name) = seat.fleet.parse::<FleetName>() else { continue };
            if self.open_game().is_some_and(|game| game.entrants.iter().any(|entrant| entrant.name == name)) {
                continue;
            }
            // A seat under the name of a member with a token is not theirs: it is played, but in nobody's tally.
            let holder = self.named(&name);
            let earlier = holder.filter(|one| is_stranger(one) && one.name == name).map(|one| one.id);
            let is_free = holder.is_none() || earlier.is_some();
            let role = if seat.bot { MemberRole::Program } else { MemberRole::Person };
            let id = earlier.unwrap_or_else(|| self.add_member(name, role).id);
            let entrant = self.deal_in(id);
            self.saved.members.retain(|member| is_free || member.id != id);
            self.open_game_mut().into_iter().for_each(|game| game.entrants.extend(entrant.clone()));
        }
    }

    /// Gives the members who had a seat and no longer have.
    fn note_seats(&mut self, index: usize, summary: &v1::Game) -> Vec<MemberId> {
        let status = summary.status.clone().unwrap_or_default();
        let mut departed = Vec::new();
        for entrant in &mut self.saved.unclosed[index].entrants {
            let is_named = |fleet: &String| fleet == entrant.name.as_str();
            let seat = summary.seats.iter().find(|seat| is_named(&seat.fleet));
            let stranger =
                self.saved.members.iter_mut().find(|one| one.id == entrant.member && is_stranger(one));
            if seat.is_none() && (entrant.seat.is_some() || entrant.withdrawn || stranger.is_some()) {
                departed.push(entrant.member);
            }
            if let Some(stranger) = stranger {
                stranger.set_online(!status.offline.iter().any(is_named), self.now);
            }
            entrant.done = match summary.phase() {
                Phase::Opening => !status.waiting_for.iter().any(is_named),
                _ => seat.is_some_and(|seat| seat.ready),
            };
            entrant.seat = seat.map(|seat| seat.seat);
        }
        departed
    }

    /// The operator ends a game, which then counts for nothing.
    pub fn abandon(&mut self, code: GameCode, now: Duration) {
        self.tick(now);
        self.call_off(|game| game.code == code);
    }

    pub(super) fn call_off(&mut self, is_meant: impl Fn(&UnclosedGame) -> bool) {
        if self.abandon_tables(is_meant) {
            self.announce(RoomNoticeKind::CalledOff, "");
        }
    }

    /// Whether there was any.
    pub(super) fn abandon_tables(&mut self, is_meant: impl Fn(&UnclosedGame) -> bool) -> bool {
        self.tables_mut().filter(|game| is_meant(game)).map(|game| game.stage = GameStage::Abandoned).count()
            > 0
    }

    /// Counts a game, once. It gives back one that does not count, whose files can go.
    pub fn end_game(&mut self, code: GameCode, end: GameEnd, now: Duration) -> Option<GameCode> {
        self.tick(now);
        let game = self.saved.unclosed.extract_if(.., |game| game.code == code).next()?;
        let members: Vec<_> = game.entrants.iter().map(|entrant| entrant.member).collect();
        for member in
            self.saved.members.iter_mut().filter(|one| is_stranger(one) && members.contains(&one.id))
        {
            member.set_online(false, now);
        }
        let unlisted = match end {
            _ if game.stage == GameStage::Abandoned => Some(code),
            GameEnd::Audited(game_over) => {
                self.count(&game, game_over.standings);
                push_bounded(&mut self.ended, game, ENDED_KEPT);
                None
            }
            // In a private room the bots would be left to play each other.
            GameEnd::Cancelled if game.remake.is_some() && !self.limits.private => {
                self.make_again(&game);
                Some(code)
            }
            GameEnd::Cancelled | GameEnd::Failed => {
                // A private room would try again at once, and for ever.
                let is_hopeless = self.limits.private && matches!(end, GameEnd::Failed);
                if game.stage == GameStage::Placing && !is_hopeless {
                    self.put_back_in_queue(&game.staying());
                }
                self.announce(RoomNoticeKind::CalledOff, "");
                Some(code)
            }
        };
        self.settle();
        unlisted
    }

    /// One that is under way counts, once its first round has opened.
    pub(super) fn has_had_a_game(&self) -> bool {
        let has_started = |game: &UnclosedGame| matches!(game.stage, GameStage::Playing | GameStage::Closing);
        self.games_counted() > 0 || self.saved.unclosed.iter().any(has_started)
    }

    pub(super) fn games_counted(&self) -> u32 {
        self.saved.finished.back().map_or(0, |game| game.number)
    }
}

/// A member for no longer than their seat in a lobby lasts: a bot, or a stranger who has not played.
fn is_passing(member: &Member) -> bool {
    member.is_bot() || (is_stranger(member) && member.tally.games == 0)
}

/// A bare seat at an open game.
fn is_stranger(member: &Member) -> bool {
    member.token.is_none() && !member.is_bot()
}
