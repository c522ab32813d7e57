//! A room's state, with its members known by name, and the coordinator played by the test.

use std::time::Duration;

use broadside_proto::{
    GameCode,
    v1::{
        self, Phase, RoomHello, RoomNoticeKind, Standing, Verdict, room_event::Event, room_request::Request,
    },
};
use broadside_rooms::{
    FirstGame, GameEnd, GameOrders, OneOffAction, RoomLimits, RoomRefusal, RoomState, SavedRoom, TokenHash,
};

pub(crate) struct TestRoom {
    pub(crate) state: RoomState,
    now: Duration,
}

pub(crate) fn hello(name: &str) -> RoomHello {
    RoomHello { token: format!("{name:-<16}"), name: name.to_owned(), ..Default::default() }
}

pub(crate) fn token(name: &str) -> Option<TokenHash> {
    TokenHash::of(&hello(name).token).unwrap()
}

pub(crate) fn honest(fleet: &str, score: u32) -> Standing {
    Standing { fleet: fleet.to_owned(), score, verdict: Verdict::Honest.into(), ..Default::default() }
}

impl TestRoom {
    /// The first of them owns it.
    pub(crate) fn with(names: &[&str]) -> Self {
        let state = RoomState::new(GameCode::from_number(1), [7; 32], RoomLimits::default(), Duration::ZERO);
        let mut room = Self { state, now: Duration::ZERO };
        names.iter().for_each(|name| room.enter(hello(name)).unwrap());
        room
    }

    /// By Ana, who is offline.
    pub(crate) fn opened_with(game: &FirstGame, limits: RoomLimits) -> Self {
        let mut state = RoomState::new(GameCode::from_number(1), [7; 32], limits, Duration::ZERO);
        state.open(&hello("Ana"), Some(game)).unwrap();
        Self { state, now: Duration::ZERO }
    }

    pub(crate) fn enter(&mut self, hello: RoomHello) -> Result<(), RoomRefusal> {
        self.state.begin_visit(&hello, self.now).map(drop)
    }

    pub(crate) fn hang_up(&mut self, name: &str) {
        self.state.end_visit(token(name), self.now);
    }

    pub(crate) fn ask(&mut self, name: &str, request: Request) -> Result<(), RoomRefusal> {
        self.send(name, request.into()).map(drop)
    }

    /// The room is woken only when it has asked to be.
    pub(crate) fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        if self.state.next_deadline().is_some_and(|deadline| deadline <= self.now) {
            self.state.tick(self.now);
            self.state.deal_by_itself(|_| Ok(()));
        }
    }

    pub(crate) fn member(&self, name: &str) -> v1::RoomMember {
        self.state.shown().members.into_iter().find(|member| member.name == name).unwrap()
    }

    pub(crate) fn you(&self, name: &str) -> v1::You {
        self.state.private_views().find(|(holder, _)| Some(*holder) == token(name)).unwrap().1.you
    }

    pub(crate) fn game(&self) -> GameOrders {
        self.state.orders().pop().unwrap()
    }

    pub(crate) fn players(&self) -> Vec<String> {
        self.state.shown().playing.into_iter().flat_map(|game| game.seats).map(|seat| seat.fleet).collect()
    }

    pub(crate) fn see(&mut self, phase: Phase, fleets: &[&str]) {
        let seats = (1..).zip(fleets).map(|(seat, &fleet)| v1::GameSeat {
            seat,
            fleet: fleet.into(),
            ..Default::default()
        });
        let game = self.game().game.to_string();
        let summary = v1::Game { game, phase: phase.into(), seats: seats.collect(), ..Default::default() };
        self.state.see_game(&summary, self.now);
    }

    /// The coordinator cancels the game, as it was told to.
    pub(crate) fn cancel(&mut self) {
        assert!(self.game().cancelled);
        self.end(self.game().game, GameEnd::Cancelled);
    }

    /// A new device asks for this member's place, and is let in by another.
    pub(crate) fn let_in(&mut self, device: &str, member: &str, by: &str) {
        self.enter(RoomHello { name: member.into(), come_back: true, ..hello(device) }).unwrap();
        self.ask(by, Request::Approve(self.state.shown().returns[0].id)).unwrap();
    }

    /// Those who are turned away, whose visits then end.
    pub(crate) fn dismissed(&mut self) -> Vec<(TokenHash, RoomRefusal)> {
        let dismissed = self.state.take_dismissed();
        dismissed.iter().for_each(|(token, _)| self.state.end_visit(Some(*token), self.now));
        dismissed
    }

    pub(crate) fn last_notice(&self) -> (RoomNoticeKind, String, String) {
        let notices = self.state.chat().filter_map(|line| match &line.event {
            Some(Event::RoomNotice(notice)) => {
                Some((notice.kind(), notice.name.clone(), notice.other.clone()))
            }
            _ => None,
        });
        notices.last().unwrap()
    }

    /// The site stops, and starts again from what was saved.
    pub(crate) fn restart(&mut self, saved: SavedRoom) {
        self.state = RoomState::restore(saved, rand::random(), RoomLimits::default(), self.now);
    }

    pub(crate) fn send(
        &mut self,
        name: &str,
        request: v1::RoomRequest,
    ) -> Result<Option<OneOffAction>, RoomRefusal> {
        self.state.request(token(name), request, |_| Ok(()), self.now)
    }

    pub(crate) fn end(&mut self, game: GameCode, end: GameEnd) {
        self.state.end_game(game, end, self.now);
    }

    pub(crate) fn finish(&mut self, game: GameCode, standings: Vec<Standing>) {
        self.end(game, GameEnd::Audited(v1::GameOver { standings, ..Default::default() }));
    }
}
