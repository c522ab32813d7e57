//! A room's state, with its members known by name, and the coordinator played by the test.

use std::time::Duration;

use broadside_proto::{
    GameCode,
    v1::{self, Phase, RoomHello, Standing, Verdict, room_request::Request},
};
use broadside_rooms::{GameEnd, GameOrders, RoomLimits, RoomRefusal, RoomState, TokenHash};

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

    pub(crate) fn enter(&mut self, hello: RoomHello) -> Result<(), RoomRefusal> {
        self.state.begin_visit(&hello, self.now).map(drop)
    }

    pub(crate) fn hang_up(&mut self, name: &str) {
        self.state.end_visit(token(name), self.now);
    }

    pub(crate) fn ask(&mut self, name: &str, request: Request) -> Result<(), RoomRefusal> {
        self.state.request(token(name), request.into(), |_| Ok(()), self.now).map(drop)
    }

    /// The room is woken only when it has asked to be.
    pub(crate) fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        if self.state.next_deadline().is_some_and(|deadline| deadline <= self.now) {
            self.state.tick(self.now);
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

    pub(crate) fn end(&mut self, game: GameCode, end: GameEnd) {
        self.state.end_game(game, end, self.now);
    }

    pub(crate) fn finish(&mut self, game: GameCode, standings: Vec<Standing>) {
        self.end(game, GameEnd::Audited(v1::GameOver { standings, ..Default::default() }));
    }
}
