//! The longest game that the rules allow passes through every path.

use std::{fs, thread};

use broadside_proto::v1::{GameOver, watch_response::Update};
use broadside_tests::{
    Contender, CoordinatorProcess, Plan, PlayLink, PlayerProcess, Watcher, broadside, run, seeded,
    stranger::{Stranger, wire},
};

const ROUNDS: u32 = 1352;

#[test]
fn it_is_resumed_watched_late_and_audited() {
    let (mut server, rng, mut plans) =
        (CoordinatorProcess::start(), &mut seeded(1), Plan::for_the_longest_game());
    let plan = plans.pop().unwrap();
    let (end, player) = thread::scope(|scope| {
        for mut stranger in plans.into_iter().map(|plan| Stranger::new(plan, rng)) {
            let (line, welcome) = PlayLink::open(server.address(), stranger.hello()).unwrap();
            scope.spawn(move || line.play(welcome, &mut stranger));
        }
        let mut player = PlayerProcess::start_with_fleet(
            server.address(),
            &plan.name,
            &plan.layout,
            &["--game", &plan.game],
        );
        for round in 1..=ROUNDS {
            player.await_turn();
            if round < ROUNDS {
                player.send(&format!("fire {}", plan.shot(round)));
            }
        }
        player.restart(&plan.game);
        let end = player.play(&plan);
        assert_eq!(player.process.finish().stdout.matches("roundResolved").count(), ROUNDS as usize);
        (end, player)
    });
    assert_eq!(end.rounds, ROUNDS);
    assert_eq!(end.standings.iter().filter(|seat| seat.survivor && seat.top_scorer).count(), 10);

    server.restart();
    let stored = Watcher::open(server.address(), &plan.game, true).filter_map(|update| match update {
        Update::Stored(stored) => Some(stored),
        _ => None,
    });
    let transcript = player.transcript(&plan.game);
    assert!(wire::transcript_file(&stored.collect::<Vec<_>>()) == fs::read(&transcript).unwrap());
    // The limits of a transcript, and of a log in memory, rest on this size.
    assert!(fs::metadata(&transcript).unwrap().len() < 3 << 20);

    let audit = run(broadside(["audit", "--json"]).arg(transcript));
    audit.assert_success();
    assert_eq!(serde_json::from_str::<GameOver>(&audit.stdout).unwrap(), end);
}
