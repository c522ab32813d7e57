//! Who plays, and what counts.

use std::time::Duration;

use broadside_core::options_of;
use broadside_node::options::battleship_settings;
use broadside_proto::{
    GameKind,
    v1::{GameOptions, Phase, RoomHello, RoomRequest, Settings, Standing, Verdict, room_request::Request},
};
use broadside_rooms::{FirstGame, GameEnd, OneOffAction, RoomLimits, RoomRefusal, RoomState};
use broadside_rules::battleship::Grid;
use broadside_rules::battleship::Rules;

use crate::test_room::{TestRoom, hello, honest};

const START: Request = Request::Start(true);

fn started(names: &[&str]) -> TestRoom {
    let mut room = TestRoom::with(names);
    room.ask(names[0], START).unwrap();
    room
}

#[test]
fn the_next_game_has_those_who_ask_for_it_and_nobody_else() {
    let mut room = started(&["Ana", "Bo", "Cy"]);
    // A double tap on "Play again" is no wish for one more game.
    room.ask("Cy", Request::Ready(true)).unwrap();
    room.see(Phase::Playing, &["Ana", "Bo", "Cy"]);
    room.enter(hello("Di")).unwrap();
    assert_eq!(room.ask("Ana", START), Err(RoomRefusal::GameUnderWay));
    room.see(Phase::Opening, &["Ana", "Bo", "Cy"]);
    assert_eq!(room.ask("Ana", START), Err(RoomRefusal::TooFewReady));
    room.ask("Bo", Request::Ready(true)).unwrap();
    assert_eq!(room.ask("Bo", START), Err(RoomRefusal::NotOwner));
    room.ask("Ana", START).unwrap();
    assert_eq!(room.players(), ["Di", "Bo"]);
    assert_eq!(room.you("Bo").tickets.len(), 2, "the last game still needs its opening");
}

#[test]
fn a_game_is_made_again_without_whoever_drops_out_before_round_1() {
    let mut room = started(&["Ana", "Bo", "Cy", "Di"]);
    let first = room.game();
    room.ask("Di", Request::Ready(false)).unwrap();
    assert_eq!(room.you("Bo").tickets[0].game, first.game.as_str(), "round 1 may have opened");
    room.cancel();
    assert_eq!(
        (room.players(), room.game().settings.players),
        (vec!["Ana".into(), "Bo".into(), "Cy".into()], 3)
    );
    assert_eq!(room.you("Bo").tickets[0].replaces, first.game.as_str());

    room.hang_up("Cy");
    room.wait(119);
    assert!(!room.game().cancelled);
    room.wait(1);
    room.cancel();
    assert_eq!(room.players(), ["Ana", "Bo"]);

    room.see(Phase::Lobby, &["Ana", "Bo"]);
    room.see(Phase::Lobby, &["Ana"]);
    room.cancel();
    assert!(room.players().is_empty());
    assert!(room.member("Ana").ready && !room.member("Bo").ready);
}

#[test]
fn a_drop_that_crosses_the_start_costs_only_that_player_the_game() {
    let mut room = started(&["Ana", "Bo", "Cy"]);
    let first = room.game().game;
    room.ask("Ana", Request::Drop("Cy".into())).unwrap();
    room.see(Phase::Playing, &["Ana", "Bo", "Cy"]);
    let game = room.game();
    assert_eq!((game.game, game.abandoned, game.cancelled), (first, false, false));
    assert_eq!(game.seats.iter().map(|seat| seat.withdrawn).collect::<Vec<_>>(), [false, false, true]);
    room.finish(first, vec![honest("Ana", 10), honest("Bo", 20), honest("Cy", 0)]);
    assert_eq!((room.state.shown().games, room.state.orders()), (1, Vec::new()));
}

#[test]
fn a_room_that_is_restored_from_a_backup_repeats_no_code_and_no_seat_token() {
    let mut room = TestRoom::with(&["Ana", "Bo"]);
    let backup = room.state.saved().clone();
    let games = [(); 2].map(|()| {
        room.restart(backup.clone());
        ["Ana", "Bo"].into_iter().for_each(|name| room.enter(hello(name)).unwrap());
        room.ask("Ana", START).unwrap();
        room.game()
    });
    assert_ne!(games[0].game, games[1].game);
    assert_ne!(games[0].seats[0].token, games[1].seats[0].token);
}

#[test]
fn a_request_that_was_meant_for_one_game_leaves_the_next_alone() {
    let mut room = started(&["Ana", "Bo"]);
    let first = room.game().game;
    let for_first = |request: Request| RoomRequest { game: first.to_string(), ..request.into() };
    room.see(Phase::Opening, &["Ana", "Bo"]);
    ["Ana", "Bo"].into_iter().for_each(|name| room.ask(name, Request::Ready(true)).unwrap());
    room.ask("Ana", START).unwrap();
    assert_eq!(room.send("Ana", for_first(Request::Abandon(true))).unwrap_err(), RoomRefusal::GameHasChanged);

    let stop_waiting = for_first(Request::Drop("Bo".into()));
    assert_eq!(room.send("Bo", stop_waiting.clone()).unwrap_err(), RoomRefusal::NotOwner);
    assert!(
        matches!(room.send("Ana", stop_waiting), Ok(Some(OneOffAction::Steer(games, _))) if games == [first])
    );
    room.finish(first, vec![honest("Ana", 10), honest("Bo", 20)]);
    assert_eq!((room.state.shown().games, room.players().len()), (1, 2));
}

#[test]
fn whoever_leaves_or_is_removed_keeps_their_results() {
    let mut room = started(&["Ana", "Bo", "Cy"]);
    room.see(Phase::Playing, &["Ana", "Bo", "Cy"]);
    room.ask("Ana", Request::Remove(room.member("Bo").id)).unwrap();
    room.finish(room.game().game, vec![honest("Ana", 10), honest("Bo", 20), honest("Cy", 30)]);
    room.ask("Cy", Request::Leave(true)).unwrap();
    let former = |room: &TestRoom| -> Vec<_> {
        room.state.shown().former.into_iter().map(|one| (one.name, one.points)).collect()
    };
    assert_eq!(former(&room), [("Bo".into(), 20), ("Cy".into(), 30)]);

    room.enter(RoomHello { name: "Bo".into(), ..hello("another") }).unwrap();
    room.enter(hello("Cy")).unwrap();
    assert_eq!((room.member("Bo").points, room.member("Cy").points), (0, 30));
    assert_eq!(former(&room), [("Bo".into(), 20)]);
}

#[test]
fn a_room_that_has_had_a_game_is_kept_for_400_days() {
    let mut room = started(&["Ana", "Bo"]);
    room.finish(room.game().game, vec![honest("Ana", 10), honest("Bo", 20)]);
    ["Ana", "Bo"].into_iter().for_each(|name| room.ask(name, Request::Leave(true)).unwrap());
    room.wait(400 * 86_400 - 1);
    assert!(room.state.has_had_company() && !room.state.has_expired());
    room.wait(1);
    assert!(room.state.has_expired());
}

#[test]
fn those_whose_game_could_not_be_made_are_still_ready() {
    let mut room = started(&["Ana", "Bo"]);
    room.end(room.game().game, GameEnd::Failed);
    assert!(room.players().is_empty());
    room.ask("Ana", START).unwrap();
    assert_eq!(room.players(), ["Ana", "Bo"]);
}

#[test]
fn the_game_goes_on_without_a_device_that_loses_every_seat() {
    let mut room = started(&["Ana", "Bo", "Cy"]);
    for players in [3, 3, 2] {
        let game = room.game().game;
        room.ask("Cy", Request::LostSeat(game.to_string())).unwrap();
        room.cancel();
        assert_eq!((room.game().game == game, room.players().len()), (false, players));
    }
    assert_eq!(room.players(), ["Ana", "Bo"]);
}

#[test]
fn the_tally_counts_a_game_once_and_the_points_of_all_but_a_cheat() {
    let mut room = started(&["Ana", "Bo", "Cy"]);
    let game = room.game().game;
    let standings = vec![
        Standing { verdict: Verdict::Cheated.into(), ..honest("Bo", 300) },
        Standing { survivor: true, top_scorer: true, ..honest("Ana", 240) },
        Standing { verdict: Verdict::Unverified.into(), ..honest("Cy", 175) },
    ];
    room.finish(game, standings.clone());
    room.finish(game, standings);
    let tally = ["Ana", "Bo", "Cy"]
        .map(|name| room.member(name))
        .map(|one| (one.games, one.points, one.survivor, one.top_scorer));
    assert_eq!((room.state.shown().games, tally), (1, [(1, 240, 1, 1), (1, 0, 0, 0), (1, 175, 0, 0)]));
}

#[test]
fn an_abandoned_game_counts_for_nothing() {
    let mut room = started(&["Ana", "Bo"]);
    room.see(Phase::Playing, &["Ana", "Bo"]);
    room.ask("Ana", Request::Abandon(true)).unwrap();
    assert!(room.game().abandoned);
    room.finish(room.game().game, vec![honest("Ana", 50), honest("Bo", 10)]);
    assert_eq!((room.state.shown().games, room.member("Ana").points), (0, 0));
}

#[test]
fn whoever_sits_down_at_an_open_game_is_a_member_and_its_size_can_change() {
    let game = FirstGame::new(battleship_settings(4, Grid::for_players(4), 0, Default::default()), &[]);
    let mut room = TestRoom::opened_with(&game, RoomLimits::default());
    room.enter(hello("Ana")).unwrap();
    assert_eq!(room.game().game, room.state.code());
    room.see(Phase::Lobby, &["Ana", "Old node"]);
    room.enter(hello("Bo")).unwrap();
    assert_eq!(room.players(), ["Ana", "Old node", "Bo"]);
    assert!(room.member("Old node").online);

    room.see(Phase::Lobby, &["Ana", "Bo"]);
    assert_eq!(room.state.shown().members.len(), 2);
    room.ask("Ana", Request::Set(GameOptions { players: Some(2), ..Default::default() })).unwrap();
    room.cancel();
    let game = room.game();
    assert_eq!(
        (game.open, game.settings),
        (true, battleship_settings(2, Grid::for_players(2), 0, Default::default()))
    );
    assert_eq!(room.players(), ["Ana", "Bo"]);
}

#[test]
fn options_change_together_or_not_at_all() {
    let mut room = TestRoom::with(&["Ana", "Bo", "Cy"]);
    let curuk = GameOptions { game: Some("Curuk".into()), ..Default::default() };
    let refusal = room.ask("Ana", Request::Set(GameOptions { side: Some(27), ..curuk.clone() })).unwrap_err();
    assert!(refusal.to_string().contains("27"), "{refusal}");
    assert_eq!(room.state.shown().next.unwrap().players, 3);
    room.ask("Ana", Request::Set(curuk)).unwrap();
    room.ask("Ana", START).unwrap();
    assert_eq!(room.players().len(), 2);
}

#[test]
fn a_room_starts_on_storm_and_a_game_that_is_made_again_keeps_its_own() {
    let game_of = |settings: Settings| match settings.game_kind() {
        GameKind::Battleship(game) => (options_of(game), game.side, game.turn_seconds),
        GameKind::Curuk(_) => panic!("it is Curuk"),
    };
    let set = |rules: &str, shots| {
        Request::Set(GameOptions { rules: Some(rules.into()), shots: Some(shots), ..Default::default() })
    };
    let mut room = TestRoom::with(&["Ana", "Bo", "Cy"]);
    let shown = room.state.shown();
    assert_eq!(game_of(shown.next.unwrap()), (Rules::Storm.usual(), 11, 30));
    let (party, classic) = (shown.party_estimate.unwrap(), shown.classic_estimate.unwrap());
    assert_eq!((party.side, party.shots, classic.side, classic.shots), (11, 2, 13, 1));
    assert_eq!(shown.storm_estimate.map(|storm| (storm.rounds, storm.minutes)), Some((12, 3)));
    assert!(party.rounds < classic.rounds && party.minutes < classic.minutes);
    for (bad, cause) in [(set("party", 6), "1 to 5, not 6"), (set("salvo", 1), "classic, party or storm")] {
        assert!(room.ask("Ana", bad).unwrap_err().to_string().contains(cause));
    }

    room.ask("Ana", set("Party", 4)).unwrap();
    room.ask("Ana", START).unwrap();
    room.ask("Ana", set("classic", 0)).unwrap();
    room.ask("Cy", Request::Ready(false)).unwrap();
    room.cancel();
    assert_eq!(game_of(room.game().settings), (Rules::Party.usual().with_shots(4).unwrap(), 10, 30));
    assert_eq!(room.state.shown().next.unwrap().protocol(), 1);
}

#[test]
fn a_site_calls_off_a_game_that_is_deserted_for_a_day_and_a_host_does_not() {
    for anybody_opens in [true, false] {
        let limits = RoomLimits { anybody_opens, ..Default::default() };
        let mut room = TestRoom::with(&[]);
        room.state = RoomState::new(room.state.code(), [7; 32], limits, Duration::ZERO);
        room.enter(hello("Ana")).unwrap();
        room.ask("Ana", Request::AddBot("easy".into())).unwrap();
        room.ask("Ana", START).unwrap();
        let players = room.players();
        room.see(Phase::Playing, &[&players[0], &players[1]]);
        room.hang_up("Ana");
        room.wait(limits.idle.as_secs() - 1);
        assert!(!room.game().abandoned && !room.state.has_had_company());
        room.wait(1);
        assert_eq!([room.game().abandoned, room.state.has_expired()], [anybody_opens; 2]);
    }
    assert!(started(&["Ana", "Bo"]).state.has_had_company());
}
