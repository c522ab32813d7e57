//! For `.ci/grpcurl`: a whole game with nothing but the binary and the real grpcurl. One node is killed on the
//! way, and every answer is held against the referee.

use std::{net::SocketAddr, process::Command};

use broadside_proto::v1::{PlayerEvent, player_event::Event};
use broadside_tests::{
    CoordinatorProcess, Layout, NAMES, Process, Referee, TableRules, broadside, run, seeded, served_address,
    wait_until,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const SIDE: u32 = 7;
const PLAYERS: usize = 3;

struct Seat {
    command: Command,
    process: Process,
    address: SocketAddr,
    _data: TempDir,
}

impl Seat {
    fn take(coordinator: SocketAddr, name: &str, flags: &[&str]) -> Self {
        let (data, coordinator) = (TempDir::new().unwrap(), coordinator.to_string());
        let mut command = broadside([
            "node",
            "--coordinator",
            &coordinator,
            "--name",
            name,
            "--grpc-listen",
            "127.0.0.1:0",
        ]);
        let process = Process::spawn(command.args(flags).arg("--data").arg(data.path()));
        Self { address: served_address(&process), command, process, _data: data }
    }

    fn restart(&mut self) {
        self.process.kill();
        self.process = Process::spawn(&mut self.command);
        self.address = served_address(&self.process);
    }

    /// Every message of the answer.
    fn stream(&self, method: &str, request: Value) -> Vec<Value> {
        let mut grpcurl = Command::new("grpcurl");
        grpcurl.args(["-plaintext", "-d", &request.to_string(), &self.address.to_string()]);
        let exit = run(grpcurl.arg(format!("broadside.v1.Node/{method}")));
        exit.assert_success();
        serde_json::Deserializer::from_str(&exit.stdout).into_iter().map(Result::unwrap).collect()
    }

    fn call(&self, method: &str, request: Value) -> Value {
        self.stream(method, request).remove(0)
    }

    fn state(&self) -> Value {
        self.call("GetState", json!({}))
    }
}

fn rounds(story: &[Event]) -> Vec<Value> {
    story
        .iter()
        .filter_map(|event| if let Event::RoundResolved(round) = event { Some(json!(round)) } else { None })
        .collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The state must be what the referee's rounds add up to.
fn check_state(state: &Value, layout: &Layout, rounds: &[Value]) {
    assert_eq!(state["score"], rounds.last().unwrap()["score"]);
    let own = rounds.iter().flat_map(|round| {
        list(&round["volley"]).map(|shot| (&round["round"], &shot["cell"], &shot["outcome"]))
    });
    assert!(
        list(&state["shots"]).map(|shot| (&shot["round"], &shot["cell"], &shot["outcome"])).eq(own),
        "{state}"
    );
    assert_eq!(list(&state["ships"]).count(), 5);
    for (index, ship) in list(&state["ships"]).enumerate() {
        let hits =
            rounds.iter().flat_map(|round| list(&round["damage"])).filter(|hit| hit["ship"] == ship["ship"]);
        let mut damaged = Vec::from_iter(hits.map(|hit| &hit["cell"]));
        damaged.dedup();
        assert_eq!(ship["cells"], json!(layout.cells(index)));
        assert_eq!(Vec::from_iter(list(&ship["damaged"])), damaged);
        assert_eq!(ship["sunk"] == true, damaged.len() == layout.cells(index).len());
    }
}

fn main() {
    let (server, mut rng) = (CoordinatorProcess::start(), seeded(24));
    let layouts = [(); PLAYERS].map(|()| Layout::random(SIDE, &mut rng));
    let mut referee = Referee::new(SIDE, TableRules { shots: 1, party: false }, &NAMES[..PLAYERS], &layouts);
    let mut seats = vec![Seat::take(server.address(), NAMES[0], &["--new", "3", "--side", "7"])];
    let game = seats[0].state()["game"].take();
    seats.extend(
        NAMES[1..PLAYERS]
            .iter()
            .map(|name| Seat::take(server.address(), name, &["--game", game.as_str().unwrap()])),
    );
    for (seat, layout) in seats.iter().zip(&layouts) {
        let fleet = json!({ "ships": layout.placements() });
        assert_eq!(seat.call("Place", fleet.clone()), fleet);
    }

    while !referee.is_over() {
        let (round, shooters) = (referee.round(), referee.shooters());
        let shots = Vec::from_iter(
            (0..PLAYERS).map(|seat| shooters.contains(&seat).then(|| referee.aim(seat, &mut rng))),
        );
        let fire = |seat: usize, wait| json!({ "cells": [shots[seat]], "round": round, "wait": wait });
        for &seat in &shooters {
            wait_until(|| seats[seat].state()["round"] == round);
            assert_eq!(seats[seat].call("Fire", fire(seat, false)), json!({ "round": round }));
            if (round, seat) == (3, 1) {
                seats[seat].restart();
            }
        }
        referee.land(&shots);
        for &seat in &shooters {
            let expected = rounds(referee.story(seat));
            assert_eq!(
                seats[seat].call("Fire", fire(seat, true)),
                json!({ "round": round, "result": expected.last() })
            );
            check_state(&seats[seat].state(), &layouts[seat], &expected);
        }
    }

    for (index, seat) in seats.iter().enumerate() {
        let told = seat
            .stream("Events", json!({}))
            .into_iter()
            .map(|told| serde_json::from_value::<PlayerEvent>(told).unwrap());
        assert_eq!(rounds(&Vec::from_iter(told.filter_map(|told| told.event))), rounds(referee.story(index)));
        assert_eq!(seat.state()["standings"], json!(referee.standings(&[])));
    }
    println!("grpcurl has played {} rounds, as the referee has them", rounds(referee.story(0)).len());
}
