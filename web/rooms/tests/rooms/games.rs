//! Who plays, and what counts.

use broadside_node::battleship_settings;
use broadside_proto::{
    GameKind,
    v1::{GameOptions, Phase, RoomHello, Settings, Standing, Verdict, room_request::Request},
};
use broadside_rooms::{GameEnd, RoomRefusal};
use broadside_rules::battleship::Grid;

use crate::stage::{Stage, hello, honest};

const START: Request = Request::Start(true);

fn started(names: &[&str]) -> Stage {
    let mut stage = Stage::with(names);
    stage.ask(names[0], START).unwrap();
    stage
}

#[test]
fn the_next_game_has_those_who_ask_for_it_and_nobody_else() {
    let mut stage = started(&["Ana", "Bo", "Cy"]);
    // A double tap on "Play again" is no wish for one more game.
    stage.ask("Cy", Request::Ready(true)).unwrap();
    stage.see(Phase::Playing, &["Ana", "Bo", "Cy"]);
    stage.enter(hello("Di")).unwrap();
    assert_eq!(stage.ask("Ana", START), Err(RoomRefusal::GameUnderWay));
    stage.see(Phase::Opening, &["Ana", "Bo", "Cy"]);
    assert_eq!(stage.ask("Ana", START), Err(RoomRefusal::TooFewReady));
    stage.ask("Bo", Request::Ready(true)).unwrap();
    assert_eq!(stage.ask("Bo", START), Err(RoomRefusal::NotOwner));
    stage.ask("Ana", START).unwrap();
    assert_eq!(stage.players(), ["Di", "Bo"]);
    assert_eq!(stage.you("Bo").tickets.len(), 2, "the last game still needs its opening");
}

#[test]
fn the_eleventh_person_plays_the_next_game_and_bots_only_fill_the_table() {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K"];
    let mut stage = Stage::with(&names[..1]);
    stage.ask("A", Request::AddBot("easy".into())).unwrap();
    names[1..].iter().for_each(|name| stage.enter(hello(name)).unwrap());
    stage.ask("A", START).unwrap();
    assert_eq!(stage.players(), names[..10]);
    stage.finish(stage.game().game, names[..10].iter().map(|name| honest(name, 0)).collect());
    names[..10].iter().rev().for_each(|name| stage.ask(name, Request::Ready(true)).unwrap());
    stage.ask("A", START).unwrap();
    assert_eq!(stage.players(), ["K", "J", "I", "H", "G", "F", "E", "D", "C", "B"]);
}

#[test]
fn a_game_is_made_again_without_whoever_drops_out_before_round_1() {
    let mut stage = started(&["Ana", "Bo", "Cy", "Di"]);
    let first = stage.game();
    stage.ask("Di", Request::Ready(false)).unwrap();
    assert_eq!(
        (stage.players(), stage.game().settings.players),
        (vec!["Ana".into(), "Bo".into(), "Cy".into()], 3)
    );
    assert!(stage.room.orders()[0].abandoned);
    assert_eq!(stage.you("Bo").tickets[0].replaces, first.game.as_str());

    stage.hang_up("Cy");
    stage.wait(44);
    assert_eq!(stage.players().len(), 3);
    stage.wait(1);
    assert_eq!(stage.players(), ["Ana", "Bo"]);

    stage.see(Phase::Lobby, &["Ana", "Bo"]);
    stage.see(Phase::Lobby, &["Ana"]);
    assert!(stage.players().is_empty());
    assert!(stage.member("Ana").ready && !stage.member("Bo").ready);
}

#[test]
fn those_whose_game_could_not_be_made_are_still_ready() {
    let mut stage = started(&["Ana", "Bo"]);
    stage.end(stage.game().game, GameEnd::Failed);
    assert!(stage.players().is_empty());
    stage.ask("Ana", START).unwrap();
    assert_eq!(stage.players(), ["Ana", "Bo"]);
}

#[test]
fn the_game_goes_on_without_a_device_that_loses_every_seat() {
    let mut stage = started(&["Ana", "Bo", "Cy"]);
    for players in [3, 3, 2] {
        let game = stage.game().game;
        stage.ask("Cy", Request::LostSeat(game.to_string())).unwrap();
        assert_eq!((stage.game().game == game, stage.players().len()), (false, players));
    }
    assert_eq!(stage.players(), ["Ana", "Bo"]);
}

#[test]
fn the_tally_counts_a_game_once_and_only_what_is_honest() {
    let mut stage = started(&["Ana", "Bo"]);
    let game = stage.game().game;
    let standings = vec![
        Standing { verdict: Verdict::Cheated.into(), ..honest("Bo", 300) },
        Standing { survivor: true, top_scorer: true, ..honest("Ana", 240) },
    ];
    stage.finish(game, standings.clone());
    stage.finish(game, standings);
    let tally = ["Ana", "Bo"]
        .map(|name| stage.member(name))
        .map(|one| (one.games, one.points, one.survivor, one.top_scorer));
    assert_eq!((stage.room.shown().games, tally), (1, [(1, 240, 1, 1), (1, 0, 0, 0)]));
}

#[test]
fn an_abandoned_game_counts_for_nothing() {
    let mut stage = started(&["Ana", "Bo"]);
    stage.see(Phase::Playing, &["Ana", "Bo"]);
    stage.ask("Ana", Request::Abandon(true)).unwrap();
    assert!(stage.game().abandoned);
    stage.finish(stage.game().game, vec![honest("Ana", 50), honest("Bo", 10)]);
    assert_eq!((stage.room.shown().games, stage.member("Ana").points), (0, 0));
}

#[test]
fn a_kept_seat_comes_back_with_its_member_and_a_lost_device_s_does_not() {
    let mut stage = Stage::with(&["Ana", "Cy"]);
    stage.enter(RoomHello { kept: true, ..hello("Bo") }).unwrap();
    stage.ask("Ana", START).unwrap();
    stage.see(Phase::Playing, &["Ana", "Bo", "Cy"]);
    for name in ["Bo", "Cy"] {
        stage.hang_up(name);
        stage
            .enter(RoomHello { name: name.into(), come_back: true, ..hello(&format!("new {name}")) })
            .unwrap();
        stage.ask("Ana", Request::Approve(stage.room.shown().returns[0].id)).unwrap();
    }
    let tickets = ["new Bo", "new Cy"].map(|name| stage.you(name).tickets.remove(0));
    assert_eq!(
        tickets.map(|one| (one.kept, one.lost, one.token.len())),
        [(true, false, 0), (false, true, 0)]
    );
    let withdrawn =
        stage.game().seats.into_iter().filter(|seat| seat.withdrawn).map(|seat| seat.name.to_string());
    assert_eq!(withdrawn.collect::<Vec<_>>(), ["Cy"]);
}

#[test]
fn whoever_sits_down_at_an_open_game_is_a_member_and_its_size_can_change() {
    let mut stage = Stage::with(&["Ana"]);
    stage.room.open_first_game(battleship_settings(4, Grid::for_players(4), 0), &[]).unwrap();
    assert_eq!(stage.game().game, stage.room.code());
    stage.see(Phase::Lobby, &["Ana", "Old node"]);
    stage.enter(hello("Bo")).unwrap();
    assert_eq!(stage.players(), ["Ana", "Old node", "Bo"]);
    assert!(stage.member("Old node").online);

    stage.see(Phase::Lobby, &["Ana", "Bo"]);
    assert_eq!(stage.room.shown().members.len(), 2);
    stage.ask("Ana", Request::Set(GameOptions { players: Some(2), ..Default::default() })).unwrap();
    let game = stage.game();
    assert_eq!((game.open, game.settings), (true, battleship_settings(2, Grid::for_players(2), 0)));
    assert_eq!(stage.players(), ["Ana", "Bo"]);
}

#[test]
fn options_change_together_or_not_at_all() {
    let mut stage = Stage::with(&["Ana", "Bo", "Cy"]);
    let curuk = GameOptions { game: Some("Curuk".into()), ..Default::default() };
    let refusal =
        stage.ask("Ana", Request::Set(GameOptions { side: Some(27), ..curuk.clone() })).unwrap_err();
    assert!(refusal.to_string().contains("27"), "{refusal}");
    assert_eq!(stage.room.shown().next.unwrap().players, 3);
    stage.ask("Ana", Request::Set(curuk)).unwrap();
    stage.ask("Ana", START).unwrap();
    assert_eq!(stage.players(), ["Ana", "Bo"]);
    assert!(stage.member("Cy").ready);
}

#[test]
fn a_room_starts_on_party_rules_and_a_game_that_is_made_again_keeps_its_own() {
    let game_of = |settings: Settings| match settings.game_kind() {
        GameKind::Battleship(game) => (game.party, game.shots, game.side, game.turn_seconds),
        GameKind::Curuk(_) => panic!("it is Curuk"),
    };
    let set = |rules: &str, shots| {
        Request::Set(GameOptions { rules: Some(rules.into()), shots: Some(shots), ..Default::default() })
    };
    let mut stage = Stage::with(&["Ana", "Bo", "Cy"]);
    let room = stage.room.shown();
    assert_eq!(game_of(room.next.unwrap()), (true, 2, 11, 30));
    let (party, classic) = (room.party_estimate.unwrap(), room.classic_estimate.unwrap());
    assert_eq!((party.side, party.shots, classic.side, classic.shots), (11, 2, 13, 1));
    assert!(party.rounds < classic.rounds && party.minutes < classic.minutes);
    for (bad, cause) in [(set("party", 6), "1 to 5, not 6"), (set("salvo", 1), "classic or party")] {
        assert!(stage.ask("Ana", bad).unwrap_err().to_string().contains(cause));
    }

    stage.ask("Ana", set("Party", 4)).unwrap();
    stage.ask("Ana", START).unwrap();
    stage.ask("Ana", set("classic", 0)).unwrap();
    stage.ask("Cy", Request::Ready(false)).unwrap();
    assert_eq!(game_of(stage.game().settings), (true, 4, 10, 30));
    assert_eq!(stage.room.shown().next.unwrap().protocol(), 1);
}
