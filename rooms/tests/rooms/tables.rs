//! Everybody who is ready gets a table.

use broadside_proto::v1::{Arrangements, GameOptions, Phase, RoomRequest, room_request::Request};
use broadside_rooms::{OneOffAction, RoomRefusal};

use crate::test_room::{TestRoom, hello, honest};

const START: Request = Request::Start(true);

impl TestRoom {
    /// P0 owns it.
    pub(crate) fn of(people: usize) -> Self {
        let mut room = Self::with(&[]);
        (0..people).for_each(|number| room.enter(hello(&format!("P{number}"))).unwrap());
        room
    }

    pub(crate) fn tables(&self) -> Vec<Vec<String>> {
        let tables = self.state.shown().tables.into_iter();
        tables.map(|table| table.seats.into_iter().map(|seat| seat.fleet).collect()).collect()
    }

    /// The oldest table ends, each player scoring the number in their name, and they are ready again.
    fn finish_a_table(&mut self) {
        let (game, names) = (self.state.orders()[0].game, self.tables().remove(0));
        self.finish(game, names.iter().map(|name| honest(name, name[1..].parse().unwrap())).collect());
        names.iter().for_each(|name| self.ask(name, Request::Ready(true)).unwrap());
    }
}

#[test]
fn one_start_seats_everybody_at_tables_of_even_sizes() {
    for (people, sizes) in [(10, &[10][..]), (11, &[6, 5]), (13, &[7, 6]), (40, &[10; 4])] {
        let mut room = TestRoom::of(people);
        room.ask("P0", START).unwrap();
        assert_eq!(Vec::from_iter(room.tables().iter().map(Vec::len)), sizes);
    }
}

#[test]
fn bots_only_fill_a_table_and_one_is_added_for_the_odd_player_of_curuk() {
    let mut room = TestRoom::of(10);
    room.ask("P0", Request::AddBot("easy".into())).unwrap();
    room.ask("P0", START).unwrap();
    assert_eq!(room.tables(), [Vec::from_iter((0..10).map(|number| format!("P{number}")))]);

    let mut room = TestRoom::of(5);
    room.ask("P0", Request::Set(GameOptions { game: Some("curuk".into()), ..Default::default() })).unwrap();
    room.ask("P0", START).unwrap();
    assert_eq!(Vec::from_iter(room.tables().iter().map(Vec::len)), [2; 3]);
    assert_eq!(room.state.shown().members[5].level, "medium");
}

#[test]
fn a_slow_table_holds_up_only_the_final_which_is_for_tonights_best() {
    let mut room = TestRoom::of(4);
    room.ask("P0", Request::Arrange(Arrangements { table_size: Some(2), ..Default::default() })).unwrap();
    room.ask("P0", START).unwrap();
    let [quick, slow] = room.tables().try_into().unwrap();
    room.finish_a_table();
    assert_eq!(room.ask("P0", Request::Final(true)), Err(RoomRefusal::GameUnderWay));
    room.ask("P0", START).unwrap();
    assert_eq!(room.tables(), [slow.clone(), quick.clone()]);

    room.finish_a_table();
    room.finish_a_table();
    room.ask("P0", Request::Final(true)).unwrap();
    assert_eq!(room.tables(), [[quick, slow].map(|table| table.into_iter().max().unwrap())]);
}

#[test]
fn a_skip_or_a_drop_does_not_follow_a_player_to_a_later_table() {
    let mut room = TestRoom::of(3);
    room.ask("P0", START).unwrap();
    room.see(Phase::Playing, &["P0", "P1", "P2"]);
    let first = room.game().game;
    room.ask("P2", Request::LostSeat(first.to_string())).unwrap();
    room.ask("P2", Request::Ready(true)).unwrap();
    room.enter(hello("P3")).unwrap();
    room.ask("P0", START).unwrap();
    room.see(Phase::Playing, &["P2", "P3"]);
    let second = room.game().game;
    for request in [Request::Skip, Request::Drop] {
        let mut steered = |fleet: &str, game: &dyn ToString| match room
            .send("P0", RoomRequest { game: game.to_string(), ..request(fleet.into()).into() })?
        {
            Some(OneOffAction::Steer(games, _)) => Ok(games),
            other => panic!("{other:?}"),
        };
        assert_eq!(steered("P2", &first), Err(RoomRefusal::GameHasChanged));
        assert_eq!(steered("P2", &second), Ok(vec![second]));
        assert_eq!(steered("P1", &first), Ok(vec![first]));
        assert_eq!(steered("P3", &first), Ok(vec![second]), "the owner's own table reaches the others");
    }
}

#[test]
fn a_member_who_is_offline_makes_way_and_keeps_their_results() {
    let mut room = TestRoom::of(200);
    room.ask("P0", START).unwrap();
    (0..20).for_each(|_| room.finish_a_table());
    room.hang_up("P7");
    room.enter(hello("Late")).unwrap();
    assert_eq!(room.enter(hello("P7")), Err(RoomRefusal::TooManyMembers { most: 200 }));
    room.hang_up("Late");
    room.enter(hello("P7")).unwrap();
    assert_eq!(room.member("P7").games, 1);
}
