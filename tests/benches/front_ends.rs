//! What a round costs a program: through `--json`, and through the node's gRPC service. Two real nodes and a
//! coordinator run on loopback, and the program plays both seats.

use std::time::{Duration, Instant};

use broadside_proto::v1::{FireRequest, GetStateRequest, node_client::NodeClient, player_event::Event};
use broadside_tests::{CoordinatorProcess, Layout, PlayerProcess, block_on, served_address};
use criterion::{Criterion, criterion_group, criterion_main};

/// Fewer than a game on the largest grid may have.
const ROUNDS_A_GAME: u64 = 1000;
const MISS: &str = "Z26";

fn sit_down(server: &CoordinatorProcess, flags: &[&str]) -> [PlayerProcess; 2] {
    let fleet = Layout::stacked("A1 h");
    let start = |name, game: &[&str]| {
        PlayerProcess::start_with_fleet(server.address(), name, &fleet, &[game, flags].concat())
    };
    let mut ana = start("Ana", &["--new", "2", "--side", "26"]);
    let mut bo = start("Bo", &["--game", &ana.joined().game]);
    ana.await_turn();
    bo.await_turn();
    [ana, bo]
}

/// Only the rounds are timed.
fn in_games(rounds: u64, play: impl Fn(u64) -> Duration) -> Duration {
    (0..rounds).step_by(ROUNDS_A_GAME as usize).map(|done| play(ROUNDS_A_GAME.min(rounds - done))).sum()
}

fn through_json(server: &CoordinatorProcess, rounds: u64) -> Duration {
    let (mut players, start) = (sit_down(server, &[]), Instant::now());
    for _ in 0..rounds {
        players.iter_mut().for_each(|player| player.send(&format!("fire {MISS}")));
        for player in &mut players {
            player.wait_for(|event| matches!(event, Event::RoundResolved(_)).then_some(()));
        }
    }
    start.elapsed()
}

/// The nodes print their JSON too, so the service is all that is added.
fn through_the_service(server: &CoordinatorProcess, rounds: u64) -> Duration {
    let players = sit_down(server, &["--grpc-listen", "127.0.0.1:0"]);
    let [ana, bo] = players.each_ref().map(|player| format!("http://{}", served_address(&player.process)));
    block_on(async {
        let (mut ana, mut bo) =
            (NodeClient::connect(ana).await.unwrap(), NodeClient::connect(bo).await.unwrap());
        assert!(ana.get_state(GetStateRequest {}).await.unwrap().get_ref().may_act);
        let (shot, start) =
            (FireRequest { cells: vec![MISS.to_owned()], wait: true, ..Default::default() }, Instant::now());
        for _ in 0..rounds {
            let (anas, bos) = tokio::join!(ana.fire(shot.clone()), bo.fire(shot.clone()));
            assert!(anas.unwrap().get_ref().result.is_some() && bos.unwrap().get_ref().result.is_some());
        }
        start.elapsed()
    })
}

fn a_round(criterion: &mut Criterion) {
    let server = CoordinatorProcess::start();
    for (name, play) in [("--json", through_json as fn(&_, _) -> _), ("the service", through_the_service)] {
        criterion.bench_function(&format!("a round through {name}"), |bencher| {
            bencher.iter_custom(|rounds| in_games(rounds, |rounds| play(&server, rounds)));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = a_round
}
criterion_main!(benches);
