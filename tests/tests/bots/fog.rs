//! Bots at a table where a fleet is in fog.

use broadside_tests::{CoordinatorProcess, Layout, Plan, PlayerProcess, Referee, stranger::wire};

use crate::{
    at_a_node::{open_round, resolved},
    script::{SWEEPER, Script},
};

#[test]
fn a_bot_and_a_program_that_knows_no_fog_play_through_it() {
    let (server, script) = (CoordinatorProcess::start(), Script::new(SWEEPER));
    let start = |name, flags: &[&str]| {
        let mut player = PlayerProcess::start(server.address(), name, flags);
        (player.joined().game, player)
    };
    let (game, mut ana) = start("Ana", &["--new", "4", "--rules", "storm"]);
    let (_, mut bo) = start("Bo", &["--game", &game]);
    let bots = [("Hard", "hard"), ("Script", &script.bot())]
        .map(|(name, bot)| start(name, &["--game", &game, "--bot", bot]).1);
    open_round(&mut bo);
    bo.process.kill();
    ana.wait_for_table(|table| table.round == 1 && table.seats[1].offline);
    ana.send("skip Bo");
    for _ in 0..4 {
        open_round(&mut ana);
        ana.send("fire A1");
        assert_eq!(ana.wait_for(resolved).in_fog, ["Bo"]);
    }
    bo.restart_as(bo.comeback(&game).args(["--bot", "hard"]));
    ana.wait_for_table(|table| table.round == 5 && !table.seats[1].in_fog);
    let mut standings = ana.play(&Plan::for_table(12, &[(Layout::stacked("A1 h"), "A1")])[0]).standings;
    for mut player in bots.into_iter().chain([bo]) {
        player.process.finish().assert_success();
    }
    ana.process.finish().assert_success();

    let log = wire::log_in(&std::fs::read(ana.transcript(&game)).unwrap());
    let ships = |seat| &standings.iter().find(|standing| standing.seat == seat).unwrap().ships;
    let referee = Referee::following(&log, &[1, 2, 3, 4].map(|seat| Layout::placed(ships(seat))));
    standings.iter_mut().for_each(|standing| standing.bot = false);
    assert_eq!(standings, referee.standings(&[]));
    for bot in [2, 3] {
        assert!(referee.replay(bot).iter().all(|seen| !seen.volley.is_empty() || !seen.weapons.is_empty()));
    }
    assert!(script.kinds_read().contains(&"fogLifted".to_owned()));
}
