//! Who gets a seat in a game.

use broadside_proto::{
    GameCode,
    limits::PLAYERS,
    v1::{GameOptions, Settings},
};

use super::{
    RoomState,
    game::{Entrant, GameStage, HeldBy, UnclosedGame},
    member::{Member, MemberId, MemberRole},
    tables::SeatCheck,
};
use crate::RoomRefusal;

impl RoomState {
    /// The game with open seats that waits for its players. It is the room's only one.
    pub(super) fn open_game(&self) -> Option<&UnclosedGame> {
        self.tables().find(|game| game.has_open_seats())
    }

    pub(super) fn open_game_mut(&mut self) -> Option<&mut UnclosedGame> {
        self.tables_mut().find(|game| game.has_open_seats())
    }

    /// The ready members in the order in which they get a seat. The server's bots only fill the table.
    pub(super) fn queue(&self) -> Vec<&Member> {
        let mut ready: Vec<_> = self.saved.members.iter().filter(|member| member.ready.is_some()).collect();
        ready.sort_by_key(|member| (member.is_bot(), member.tally.games, member.ready));
        ready
    }

    /// Those whom `start` would seat now.
    pub(super) fn next_players(&self) -> Vec<MemberId> {
        let Some(open) = self.open_game() else {
            return self.next_deal_at_a_start().iter().map(|member| member.id).collect();
        };
        let waiting =
            self.waiting().into_iter().map(|member| member.id).filter(|&id| open.entrant(id).is_none());
        open.staying().into_iter().chain(waiting).take(self.saved.next_game.most_players()).collect()
    }

    pub(super) fn start(&mut self, check: impl SeatCheck) -> Result<(), RoomRefusal> {
        match self.open_game().map(|_| self.next_players().len()) {
            Some(0 | 1) => return Err(RoomRefusal::TooFewReady),
            Some(players) => self.resize_open_game(players),
            None => self.start_tables(check)?,
        }
        Ok(())
    }

    /// A private room has no Start to press.
    pub(super) fn play_on_in_private(&mut self) {
        let is_idle = self.limits.private && self.tables().next().is_none();
        if is_idle && self.saved.members.iter().all(|one| one.ready.is_some() && one.is_online()) {
            // Past a limit, it is tried again after the next input.
            _ = self.start(|_| Ok(()));
        }
    }

    /// A game with open seats that still waits for its players follows the options at once.
    pub(super) fn set_options(&mut self, options: &GameOptions) -> Result<(), RoomRefusal> {
        let next_game = self.saved.next_game.changed(options)?;
        let open = self.open_game().map(|game| game.wanted_settings().players);
        let asked = options.players.filter(|&players| players > 0);
        if asked.is_some_and(|players| open.is_none() || !PLAYERS.contains(&players)) {
            return Err(RoomRefusal::bad_options(
                "only a game with open seats has a number of players: 2 to 10",
            ));
        }
        self.saved.next_game = next_game;
        asked.or(open).into_iter().for_each(|players| self.resize_open_game(players as usize));
        Ok(())
    }

    fn resize_open_game(&mut self, players: usize) {
        let settings = self.saved.next_game.settings(players);
        if let Some(game) = self.open_game_mut().filter(|game| game.wanted_settings() != settings) {
            game.remake = Some(settings);
        }
    }

    pub(super) fn next_code(&mut self) -> GameCode {
        GameCode::from_hash(&self.next_secret())
    }

    pub(super) fn make_game(
        &mut self,
        code: GameCode,
        settings: Settings,
        open: bool,
        players: &[MemberId],
        replaces: Option<GameCode>,
    ) -> &mut UnclosedGame {
        let entrants = players.iter().filter_map(|&id| self.deal_in(id)).collect();
        let stage = GameStage::Placing;
        self.saved.unclosed.push_mut(UnclosedGame {
            code,
            settings,
            stage,
            open,
            entrants,
            replaces,
            remake: None,
            is_made: false,
            is_final: false,
            since: self.now,
        })
    }

    pub(super) fn who_holds_seat_of(&self, member: &Member) -> HeldBy {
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
            taken_by: member.token,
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
        while let Some(game) = self.open_game()
            && game.remake.is_none()
            && game.entrants.len() < game.settings.players as usize
            && let Some(next) = self
                .queue()
                .into_iter()
                .find(|member| !game.entrants.iter().any(|entrant| entrant.name.looks_like(&member.name)))
            && let Some(entrant) = self.deal_in(next.id)
            && let Some(game) = self.open_game_mut()
        {
            game.entrants.push(entrant);
        }
    }
}
