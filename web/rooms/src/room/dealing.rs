//! Who gets a seat in a game, and what happens when somebody gives theirs up.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{
    FleetName, GameCode,
    chain::Hash,
    limits::PLAYERS,
    v1::{GameOptions, RoomNoticeKind, Settings},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    RoomState,
    member::{Member, MemberId, MemberRole},
    options::NextGame,
};
use crate::{
    RoomRefusal,
    limits::{SEATS_REPLACED, UNCLOSED_GAMES},
};

/// A game that the room has made, until its log has closed and is audited.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct UnclosedGame {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) code: GameCode,
    pub(super) settings: Settings,
    pub(super) stage: GameStage,
    /// Any node may sit down, and members are dealt in as they become ready.
    pub(super) open: bool,
    pub(super) entrants: Vec<Entrant>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub(super) replaces: Option<GameCode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameStage {
    Placing,
    Playing,
    /// Play is over, and the room may go on.
    Closing,
    /// It counts for nothing.
    Abandoned,
}

/// Whose node holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeldBy {
    /// The member's own.
    Device,
    /// One on the server, which the member plays.
    Server,
    /// One on the server, which a bot plays.
    Bot(#[serde(with = "As::<DisplayFromStr>")] Level),
}

/// A member's part in one game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) member: MemberId,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) name: FleetName,
    pub(super) held_by: HeldBy,
    #[serde(with = "hex")]
    pub(super) token: Hash,
    /// The seat is to be freed or dropped.
    pub(super) withdrawn: bool,
    /// The device that held it is gone.
    pub(super) lost: bool,
    /// The seat's number, once the coordinator shows it.
    #[serde(skip)]
    pub(super) seat: Option<u32>,
    /// The coordinator shows the fleet as confirmed, or at the end as opened.
    #[serde(skip)]
    pub(super) done: bool,
}

impl UnclosedGame {
    pub(super) fn entrant(&self, member: MemberId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.member == member)
    }

    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.stage, GameStage::Placing | GameStage::Playing)
    }

    pub(super) fn has_open_seats(&self) -> bool {
        self.open && self.stage == GameStage::Placing
    }

    pub(super) fn staying(&self) -> Vec<MemberId> {
        self.entrants.iter().filter(|entrant| !entrant.withdrawn).map(|entrant| entrant.member).collect()
    }
}

impl RoomState {
    /// Makes a game at once under the room's own code, at which any node may sit down.
    pub fn open_first_game(&mut self, settings: Settings, bots: &[Level]) -> Result<(), RoomRefusal> {
        settings.check().map_err(RoomRefusal::bad_options)?;
        bots.iter().try_for_each(|&level| self.add_bot(level))?;
        self.saved.next_game = NextGame::like(settings);
        self.make_game(self.saved.code, settings, true, &[], None);
        self.settle();
        Ok(())
    }

    /// Makes the last game again with open seats, unless a game is under way. It gets the code of that
    /// game's rematch, so that a node that knows no rooms finds it there, and creates none of its own.
    pub fn open_next_game(&mut self, now: Duration) -> Result<(), RoomRefusal> {
        self.tick(now);
        let last = self.saved.finished.back().and_then(|game| game.settings);
        if let (None, Some(settings)) = (self.present_game(), last) {
            self.check_place_for_game()?;
            let code = self.saved.rematch.take().unwrap_or_else(|| self.next_code());
            self.make_game(code, settings, true, &[], None);
            self.settle();
        }
        Ok(())
    }

    pub(super) fn present_game(&self) -> Option<&UnclosedGame> {
        self.saved.unclosed.last().filter(|game| game.is_under_way())
    }

    pub(super) fn present_game_mut(&mut self) -> Option<&mut UnclosedGame> {
        self.saved.unclosed.last_mut().filter(|game| game.is_under_way())
    }

    /// The ready members in the order in which they get a seat. The server's bots only fill the table.
    fn queue(&self) -> Vec<&Member> {
        let mut ready: Vec<_> = self.saved.members.iter().filter(|member| member.ready.is_some()).collect();
        ready.sort_by_key(|member| (member.is_bot(), member.tally.games, member.ready));
        ready
    }

    /// Those whom `start` would seat now.
    pub(super) fn next_players(&self) -> Vec<MemberId> {
        let open = self.present_game().filter(|game| game.has_open_seats());
        let waiting = self.queue().into_iter().filter(|member| member.is_online()).map(|member| member.id);
        let mut players = open.map_or_else(Vec::new, UnclosedGame::staying);
        players.extend(waiting.filter(|&id| open.is_none_or(|game| game.entrant(id).is_none())));
        players.truncate(self.saved.next_game.most_players());
        players
    }

    pub(super) fn start(
        &mut self,
        check_server_seats: impl FnOnce(usize) -> Result<(), RoomRefusal>,
    ) -> Result<(), RoomRefusal> {
        let players = self.next_players();
        match self.present_game() {
            Some(game) if !game.has_open_seats() => return Err(RoomRefusal::GameUnderWay),
            _ if players.len() < 2 => return Err(RoomRefusal::TooFewReady),
            Some(_) => return self.resize_open_game(players.len()),
            None => self.check_place_for_game()?,
        }
        let members = players.iter().filter_map(|&id| self.member(id));
        check_server_seats(
            members.filter(|member| self.who_holds_seat_of(member) != HeldBy::Device).count(),
        )?;
        for member in &mut self.saved.members {
            member.seats_lost = 0;
        }
        let code = self.next_code();
        self.make_game(code, self.saved.next_game.settings(players.len()), false, &players, None);
        Ok(())
    }

    fn check_place_for_game(&self) -> Result<(), RoomRefusal> {
        let most = UNCLOSED_GAMES;
        if self.saved.unclosed.len() < most {
            Ok(())
        } else {
            Err(RoomRefusal::TooManyUnclosedGames { most })
        }
    }

    /// A game with open seats that still waits for its players follows the options at once.
    pub(super) fn set_options(&mut self, options: &GameOptions) -> Result<(), RoomRefusal> {
        let next_game = self.saved.next_game.changed(options)?;
        let open = self.present_game().filter(|game| game.has_open_seats()).map(|game| game.settings.players);
        let asked = options.players.filter(|&players| players > 0);
        if asked.is_some_and(|players| open.is_none() || !PLAYERS.contains(&players)) {
            return Err(RoomRefusal::bad_options(
                "only a game with open seats has a number of players: 2 to 10",
            ));
        }
        self.saved.next_game = next_game;
        asked.or(open).map_or(Ok(()), |players| self.resize_open_game(players as usize))
    }

    fn resize_open_game(&mut self, players: usize) -> Result<(), RoomRefusal> {
        let settings = self.saved.next_game.settings(players);
        if self.present_game().is_some_and(|game| game.settings != settings) {
            self.check_place_for_game()?;
            self.make_again(|_| settings);
        }
        Ok(())
    }

    fn next_code(&mut self) -> GameCode {
        GameCode::from_hash(&self.next_secret())
    }

    fn make_game(
        &mut self,
        code: GameCode,
        settings: Settings,
        open: bool,
        players: &[MemberId],
        replaces: Option<GameCode>,
    ) {
        let entrants = players.iter().filter_map(|&id| self.deal_in(id)).collect();
        let stage = GameStage::Placing;
        self.saved.unclosed.push(UnclosedGame { code, settings, stage, open, entrants, replaces });
    }

    fn who_holds_seat_of(&self, member: &Member) -> HeldBy {
        match member.role {
            MemberRole::Bot(level) => HeldBy::Bot(level),
            _ if member.kept && self.limits.keeps_seats => HeldBy::Server,
            _ => HeldBy::Device,
        }
    }

    pub(super) fn deal_in(&mut self, id: MemberId) -> Option<Entrant> {
        let (token, place) = (self.next_secret(), self.next_number());
        let held_by = self.who_holds_seat_of(self.member(id)?);
        let member = self.member_mut(id).ok()?;
        member.ready = member.always_ready.then_some(place);
        let name = member.name.clone();
        Some(Entrant {
            member: id,
            name,
            held_by,
            token,
            withdrawn: false,
            lost: false,
            seat: None,
            done: false,
        })
    }

    /// For those who asked for a game and did not get it.
    pub(super) fn put_back_in_queue(&mut self, players: &[MemberId]) {
        for member in self.saved.members.iter_mut().filter(|member| players.contains(&member.id)) {
            member.ready = member.ready.or(member.token.map(|_| 0));
        }
    }

    pub(super) fn fill_open_seats(&mut self) {
        while let Some(game) = self.present_game().filter(|game| game.has_open_seats())
            && game.entrants.len() < game.settings.players as usize
            && let Some(next) = self
                .queue()
                .into_iter()
                .find(|member| !game.entrants.iter().any(|entrant| entrant.name.looks_like(&member.name)))
            && let Some(entrant) = self.deal_in(next.id)
            && let Some(game) = self.present_game_mut()
        {
            game.entrants.push(entrant);
        }
    }

    /// Abandons the present game, and makes it again for those who stay, with settings for their number.
    pub(super) fn make_again(&mut self, settings: impl FnOnce(usize) -> Settings) {
        let Some(game) = self.present_game_mut() else { return };
        game.stage = GameStage::Abandoned;
        let (old, open, mut players) = (game.code, game.open, game.staying());
        // A node that knows no rooms cannot be told of the new game, and must find it by itself.
        self.saved.members.retain(|member| {
            member.token.is_some()
                || member.is_bot()
                || member.tally.games > 0
                || !players.contains(&member.id)
        });
        players.retain(|&id| self.member(id).is_some_and(|member| member.token.is_some() || member.is_bot()));
        let settings = settings(players.len());
        let seats = if open || players.len() >= 2 { players.len().min(settings.players as usize) } else { 0 };
        self.put_back_in_queue(&players[seats..]);
        if open || seats > 0 {
            let code = self.next_code();
            self.make_game(code, settings, open, &players[..seats], Some(old));
        } else {
            self.announce(RoomNoticeKind::CalledOff, "");
        }
    }

    /// The same game as the present one, for another number of players.
    pub(super) fn make_again_for_those_who_stay(&mut self) {
        let Some(&UnclosedGame { settings, open, .. }) = self.present_game() else { return };
        self.make_again(|players| if open { settings } else { NextGame::like(settings).settings(players) });
    }

    /// Takes these members out of the present game.
    pub(super) fn unseat(&mut self, members: &[MemberId]) {
        let Some(game) = self.present_game_mut() else { return };
        let mut names = Vec::new();
        for entrant in game.entrants.iter_mut().filter(|entrant| members.contains(&entrant.member)) {
            if !std::mem::replace(&mut entrant.withdrawn, true) {
                names.push(entrant.name.clone());
            }
        }
        if game.has_open_seats() {
            game.entrants.retain(|entrant| !entrant.withdrawn || entrant.seat.is_some());
        } else if game.stage == GameStage::Placing && !names.is_empty() {
            names.iter().for_each(|name| self.announce(RoomNoticeKind::DroppedOut, name));
            self.make_again_for_those_who_stay();
        }
    }

    /// The member's device no longer has this seat. Before round 1 they simply get another.
    pub(super) fn lose_seat(&mut self, member: MemberId, code: GameCode) {
        let Some(game) = self.saved.unclosed.iter_mut().find(|game| game.code == code) else { return };
        let is_lost = |entrant: &&mut Entrant| {
            entrant.member == member && entrant.held_by == HeldBy::Device && !entrant.withdrawn
        };
        let Some(entrant) = game.entrants.iter_mut().find(is_lost) else { return };
        match game.stage {
            GameStage::Placing if game.open => {
                self.unseat(&[member]);
                self.put_back_in_queue(&[member]);
            }
            GameStage::Placing => self.replace_seat(member),
            _ => (entrant.lost, entrant.withdrawn) = (true, true),
        }
    }

    /// A device that loses every seat must not keep the others from ever starting.
    fn replace_seat(&mut self, id: MemberId) {
        let Ok(member) = self.member_mut(id) else { return };
        member.seats_lost += 1;
        if member.seats_lost > SEATS_REPLACED {
            self.unseat(&[id]);
        } else {
            self.make_again_for_those_who_stay();
        }
    }

    /// Those who hold up the start by being offline, and when the game goes on without them.
    pub(super) fn absences(&self) -> impl Iterator<Item = (MemberId, Duration)> {
        let game = self.present_game().filter(|game| game.stage == GameStage::Placing && !game.open);
        game.into_iter().flat_map(move |game| {
            let grace = Duration::from_secs(game.settings.grace_seconds.into());
            let awaited = game.entrants.iter().filter(|entrant| !entrant.done);
            awaited.filter_map(move |entrant| {
                Some((entrant.member, self.member(entrant.member)?.offline_since? + grace))
            })
        })
    }

    pub(super) fn drop_the_absent(&mut self) {
        let absent = self.absences().filter(|&(_, deadline)| deadline <= self.now);
        let absent: Vec<_> = absent.map(|(member, _)| member).collect();
        self.unseat(&absent);
    }
}
