//! `broadside join` and `broadside watch` in a room of `broadside serve`.

#[cfg(unix)]
mod ladder;
mod outages;
mod places;

use std::{fs, process::Command};

use broadside_tests::{Port, Process, broadside, cell_name, run};
use serde_json::{Value, json};
use tempfile::TempDir;

const SIDE: u32 = 6;

pub(crate) struct Site {
    process: Process,
    port: Port,
    data: TempDir,
}

impl Site {
    pub(crate) fn start() -> Self {
        let (port, data) = (Port::reserve(), TempDir::new().unwrap());
        Self { process: Self::listen(&port, &data), port, data }
    }

    fn listen(port: &Port, data: &TempDir) -> Process {
        let mut command = broadside(["serve", "--listen", &port.address.to_string(), "--data"]);
        let mut process = Process::spawn(command.arg(data.path()));
        assert_eq!(process.next_line(), format!("Listening on http://{}", port.address));
        process
    }

    fn restart(&mut self) {
        self.process.kill();
        self.process = Self::listen(&self.port, &self.data);
    }

    /// Ana owns a room for short classic games. Gives its link too.
    pub(crate) fn open_room(&self) -> (JsonMember, String) {
        let mut ana = JsonMember::enter(&format!("http://{}", self.port.address), "Ana", &["--new-room"]);
        for command in ["set rules classic", "set turn-seconds 0", &format!("set side {SIDE}")] {
            ana.process.send(command);
        }
        let room = ana.await_room(|room| room["options"]["side"] == SIDE);
        let link = format!("http://{}/r/{}", self.port.address, room["code"].as_str().unwrap());
        assert_eq!((&room["link"], &room["owner"]), (&json!(link), &json!("Ana")));
        (ana, link)
    }
}

pub(crate) struct JsonMember {
    pub(crate) process: Process,
    command: Command,
    data: TempDir,
    room: Value,
}

impl JsonMember {
    fn spawn(link: &str, name: &str, flags: &[&str]) -> Self {
        Self::spawn_in(TempDir::new().unwrap(), link, name, flags)
    }

    pub(crate) fn spawn_in(data: TempDir, link: &str, name: &str, flags: &[&str]) -> Self {
        let mut command = broadside(["join", link, "--json", "--name", name]);
        command.args(flags).arg("--data").arg(data.path());
        Self { process: Process::spawn(&mut command), command, data, room: Value::Null }
    }

    fn enter(link: &str, name: &str, flags: &[&str]) -> Self {
        let mut member = Self::spawn(link, name, flags);
        member.next("room");
        member
    }

    fn restart(&mut self) {
        self.process.kill();
        (self.process, self.room) = (Process::spawn(&mut self.command), Value::Null);
    }

    fn read(&mut self) -> (String, Value) {
        let line: serde_json::Map<_, _> = serde_json::from_str(&self.process.next_line()).unwrap();
        let (kind, event) = line.into_iter().next().unwrap();
        if kind == "room" {
            self.room = event.clone();
        }
        (kind, event)
    }

    /// Passes over events until one is of these kinds.
    fn next_of(&mut self, kinds: &[&str]) -> (String, Value) {
        std::iter::repeat_with(|| self.read()).find(|(kind, _)| kinds.contains(&kind.as_str())).unwrap()
    }

    pub(crate) fn next(&mut self, kind: &str) -> Value {
        self.next_of(&[kind]).1
    }

    pub(crate) fn await_room(&mut self, is_such: impl Fn(&Value) -> bool) -> Value {
        while self.room.is_null() || !is_such(&self.room) {
            self.read();
        }
        self.room.clone()
    }

    pub(crate) fn start_with(&mut self, players: usize) {
        self.await_room(|room| members(room).filter(|member| member["playsNext"] == true).count() == players);
        self.process.send("start");
    }

    /// Sweeps the grid, one cell a round. False once its fleet is out, or the game is over.
    fn take_turn(&mut self, result: &mut Option<Value>) -> bool {
        match self.next_of(&["roundOpened", "eliminated", "gameOver"]) {
            (kind, opened) if kind == "roundOpened" => {
                let index = (opened["round"].as_u64().unwrap() as u32 - 1) % (SIDE * SIDE);
                self.process.send(format!("fire {}", cell_name(index % SIDE, index / SIDE)));
                true
            }
            (kind, event) => {
                *result = Some(event).filter(|_| kind == "gameOver");
                false
            }
        }
    }
}

fn members(room: &Value) -> impl Iterator<Item = &Value> {
    room["members"].as_array().into_iter().flatten()
}

fn member<'a>(room: &'a Value, name: &str) -> &'a Value {
    members(room).find(|member| member["name"] == name).unwrap_or(&Value::Null)
}

/// Plays a game to its end, and gives the standings on which all agree. `mishap` comes after round 2.
fn play(players: &mut [&mut JsonMember], mishap: impl FnOnce(&mut [&mut JsonMember])) -> Vec<Value> {
    let (mut results, mut afloat) = (vec![None; players.len()], Vec::from_iter(0..players.len()));
    let mut mishap = Some(mishap);
    for round in 1.. {
        afloat.retain(|&index| players[index].take_turn(&mut results[index]));
        if afloat.is_empty() {
            break;
        }
        if let Some(mishap) = mishap.take_if(|_| round == 2) {
            players.iter_mut().for_each(|player| drop(player.next("fired")));
            mishap(players);
        }
    }
    let results =
        results.into_iter().zip(players).map(|(told, one)| told.unwrap_or_else(|| one.next("gameOver")));
    let results: Vec<_> = results.collect();
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    results[0]["standings"].as_array().unwrap().clone()
}

#[test]
fn an_evening_outlives_its_server_and_a_member_and_the_tally_is_right() {
    let mut site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&format!("({link})."), "Bo", &[]);
    let mut bot = JsonMember::enter(&link, "Cy", &["--bot", "medium"]);
    ana.start_with(3);
    let first = play(&mut [&mut ana, &mut bo], |_| site.restart());

    let mut di = JsonMember::enter(&link, "Di", &[]);
    ana.start_with(4);
    let second = play(&mut [&mut ana, &mut bo, &mut di], |players| players[1].restart());

    assert_eq!((first.len(), second.len()), (3, 4));
    let room = di.await_room(|room| room["games"] == 2);
    for (name, games) in [("Ana", 2), ("Bo", 2), ("Cy", 2), ("Di", 1)] {
        let own: Vec<_> = first.iter().chain(&second).filter(|standing| standing["fleet"] == name).collect();
        assert!(own.iter().all(|standing| standing["verdict"] == "VERDICT_HONEST"), "{own:?}");
        let points: u64 = own.iter().filter_map(|standing| standing["score"].as_u64()).sum();
        let tally = member(&room, name);
        assert_eq!(
            (&tally["games"], tally["points"].as_u64().unwrap_or(0)),
            (&json!(games), points),
            "{name}"
        );
    }

    // A program hears of each game whole, and of its end before the tally that counts it.
    for games in 1..=2 {
        assert_eq!(bot.next_of(&["joined", "gameOver"]).0, "joined");
        assert_eq!(bot.next_of(&["joined", "gameOver"]).0, "gameOver");
        assert_eq!(bot.room["games"].as_u64().unwrap_or(0), games - 1);
        bot.await_room(|room| room["games"] == games);
    }
    bo.process.send("say well \x1b[2Jplayed");
    let said = ana.next("said");
    assert!(said["name"] == "Bo" && !said["text"].as_str().unwrap().contains('\x1b'), "{said}");
    ana.process.send("leave");
    ana.process.finish().assert_success();
    assert_eq!(members(&bo.await_room(|room| room["owner"] != "Ana")).count(), 3);
}

#[test]
fn the_owner_names_members_and_a_bad_command_costs_nothing() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo Peep", &[]);
    let overlong = "o".repeat(5000);
    for (command, code) in [
        ("start", "notOwner"),
        ("fire A1", "noGameUnderWay"),
        ("mute Cy", "noSuchMember"),
        (&overlong, "lineTooLong"),
    ] {
        bo.process.send(command);
        assert_eq!(bo.next("refused")["code"], code);
    }
    ana.await_room(|room| members(room).count() == 2);
    for command in ["mute bo peep", "add-bot hard", "lock", "hand-over Bo Peep"] {
        ana.process.send(command);
    }
    let room = bo.await_room(|room| room["owner"] == "Bo Peep");
    assert_eq!(
        (&member(&room, "Bo Peep")["muted"], &room["members"][2]["level"]),
        (&json!(true), &json!("hard"))
    );
    JsonMember::spawn(&link, "Cy", &[]).process.finish().assert_refused("locked");

    // Its link and the command that opened it both lead the same member back.
    ana.restart();
    assert_eq!(ana.next("room")["code"], room["code"]);
    run(&mut ana.command).assert_refused("in use");
    ana.process.kill();
    let mut by_link = broadside(["join", &link, "--json", "--name", "ana", "--data"]);
    let mut ana_again = Process::spawn(by_link.arg(ana.data.path()));
    assert!(ana_again.next_line().starts_with(r#"{"room":"#));
    bo.process.send("remove Ana");
    ana_again.finish().assert_failed("removed you");
}

#[test]
fn a_member_without_their_data_asks_to_come_back() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let id = member(&JsonMember::enter(&link, "Bo", &[]).room, "Bo")["id"].clone();
    ana.await_room(|room| member(room, "Bo")["id"] == id && member(room, "Bo")["online"] != true);
    JsonMember::spawn(&link, "Bo", &[]).process.finish().assert_refused("--come-back");

    let mut bo = JsonMember::enter(&link, "Bo", &["--come-back"]);
    ana.await_room(|room| room["returns"][0]["name"] == "Bo");
    ana.process.send("approve bo");
    assert_eq!(member(&bo.await_room(|room| member(room, "Bo")["online"] == true), "Bo")["id"], id);
    ana.start_with(2);
    assert_eq!(bo.next("roundOpened")["round"], 1);
}

#[test]
fn a_seat_whose_file_is_gone_is_given_up_and_its_member_plays_the_next_game() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let mut bo = JsonMember::enter(&link, "Bo", &[]);
    ana.start_with(2);
    let lost = bo.next("joined")["game"].clone();
    bo.next("roundOpened");
    bo.process.kill();
    fs::remove_dir_all(bo.data.path().join("seats")).unwrap();
    bo.restart();
    let standings = ana.next("gameOver")["standings"].clone();
    let forfeits: Vec<_> =
        standings.as_array().unwrap().iter().filter_map(|one| one["forfeit"].as_str()).collect();
    assert_eq!(forfeits, ["FORFEIT_DROPPED"]);

    ana.start_with(2);
    assert_ne!(bo.next("joined")["game"], lost);
    assert!(bo.process.stderr().contains("your seat is lost"), "{}", bo.process.stderr());
}

#[test]
#[cfg(unix)]
fn a_game_that_is_made_again_keeps_the_fleets_that_were_confirmed() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let (_bo, cy) = (JsonMember::enter(&link, "Bo", &[]), JsonMember::enter(&link, "Cy", &[]));
    cy.process.signal(rustix::process::Signal::STOP);
    ana.start_with(3);
    let (first, fleet) = (ana.next("joined"), ana.next("placed"));
    ana.process.send("drop Cy");
    let again = ana.next("joined");
    assert_eq!((&first["settings"]["players"], &again["settings"]["players"]), (&json!(3), &json!(2)));
    assert_eq!(ana.next("placed"), fleet);
    assert_eq!(ana.next("roundOpened")["round"], 1);
}

#[test]
fn with_an_invitation_a_program_plays_one_game_over_grpc() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let invitation = link.trim_start_matches("http://").replace("/r/", "/");
    let mut bo = JsonMember::spawn(&invitation, "Bo", &["--bot", "easy"]);
    ana.start_with(2);
    assert_eq!(bo.read().0, "joined");
    play(&mut [&mut ana], |_| {});
    let exit = bo.process.finish();
    exit.assert_success();
    assert!(exit.stdout.lines().last().unwrap().starts_with(r#"{"gameOver":"#));
    assert_eq!(member(&ana.await_room(|room| room["games"] == 1), "Bo")["games"], 1);
}

#[test]
fn a_watcher_follows_a_rooms_next_game_or_any_game_by_its_code_to_the_audited_standings() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let watch = |arguments: &[&str]| {
        Process::spawn(broadside([&["watch"], arguments].concat()).arg("--data").arg(ana.data.path()))
    };
    let mut by_link = watch(&[&link, "--json"]);
    watch(&[&format!("http://{}/r/K7QM2X", site.port.address)]).finish().assert_refused("no room K7QM2X");
    ana.process.send("add-bot easy");
    ana.start_with(2);
    let game = ana.next("joined")["game"].as_str().unwrap().to_lowercase();
    assert!(by_link.next_line().starts_with(r#"{"joined":"#));
    let standings = play(&mut [&mut ana], |_| {});

    let exit = by_link.finish();
    exit.assert_success();
    let last: Value = serde_json::from_str(exit.stdout.lines().last().unwrap()).unwrap();
    assert_eq!(last["gameOver"]["standings"], json!(standings));

    let mut by_code = broadside(["watch", &game, "--coordinator", &site.port.address.to_string(), "--data"]);
    let exit = run(by_code.arg(ana.data.path()));
    exit.assert_success();
    assert!(
        exit.stdout.contains("Fired in round 1: ") && exit.stdout.contains("Top scorer"),
        "{}",
        exit.stdout
    );
}

#[test]
fn plain_lines_play_party_games_and_come_back_to_the_room() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    let data = TempDir::new().unwrap();
    let mut bo =
        Process::spawn(broadside(["join", &link, "--terminal", "--name", "Bo", "--data"]).arg(data.path()));
    let read_to = |bo: &mut Process, text: &str| while !bo.next_line().contains(text) {};
    ana.process.send("set rules party");
    ana.start_with(2);
    read_to(&mut bo, "Fire up to 2 shots");
    for line in ["pick a1 b1", "unpick", "pick c1", "say on my way", "send"] {
        bo.send(line);
    }
    assert_eq!(ana.next("said")["text"], "on my way");
    ana.process.send("fire F6 F5");
    let shots = ana.next("roundResolved")["shots"].clone();
    let cells =
        shots.as_array().unwrap().iter().filter(|shot| shot["fleet"] == "Bo").map(|shot| &shot["cell"]);
    assert_eq!(cells.collect::<Vec<_>>(), ["A1", "C1"]);
    read_to(&mut bo, "1. C1 ");

    ana.process.send("resign");
    read_to(&mut bo, "The tally after 1 game");
    bo.send("/ready");
    ana.next("gameOver");
    ana.await_room(|room| room["games"] == 1);
    ana.start_with(2);
    read_to(&mut bo, "Round 1, score 0");
    bo.send("leave");
    bo.finish().assert_success();
    let standings = ana.next("gameOver")["standings"].clone();
    assert!(
        standings.as_array().unwrap().iter().all(|one| one["verdict"] == "VERDICT_HONEST"),
        "{standings}"
    );
    let forfeits: Vec<_> =
        standings.as_array().unwrap().iter().filter_map(|one| one["forfeit"].as_str()).collect();
    assert_eq!(forfeits, ["FORFEIT_RESIGNED"]);
}
