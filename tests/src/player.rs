//! `broadside node --json` as a child process, with a data folder of its own.

use std::{
    collections::VecDeque,
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
};

use broadside_proto::v1::{GameOver, Joined, PlayerEvent, Table, player_event::Event};
use tempfile::TempDir;

use crate::{Layout, Plan, Process, broadside};

#[derive(Debug)]
pub struct PlayerProcess {
    pub process: Process,
    pub name: String,
    pub coordinator: SocketAddr,
    data: TempDir,
    /// Events that were passed over on the way to a table.
    unread: VecDeque<Event>,
    table: Table,
}

impl PlayerProcess {
    /// With a random fleet. `flags` say which game, as in `["--new", "2"]`.
    pub fn start(coordinator: SocketAddr, name: &str, flags: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), coordinator, name, flags)
    }

    pub fn start_with_fleet(coordinator: SocketAddr, name: &str, fleet: &Layout, flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let file = data.path().join("fleet.txt");
        fs::write(&file, fleet.plain()).unwrap();
        Self::start_in(data, coordinator, name, &[flags, &["--fleet", file.to_str().unwrap()]].concat())
    }

    pub fn start_in(data: TempDir, coordinator: SocketAddr, name: &str, flags: &[&str]) -> Self {
        Self::spawn(node(coordinator, name, data.path()).args(flags), data, coordinator, name)
    }

    /// Any command that prints a player's events. It is for the caller to pass it `data`.
    pub fn spawn(command: &mut Command, data: TempDir, coordinator: SocketAddr, name: &str) -> Self {
        let (process, name) = (Process::spawn(command), name.to_owned());
        Self { process, name, coordinator, data, unread: VecDeque::new(), table: Table::default() }
    }

    pub fn data(&self) -> &Path {
        self.data.path()
    }

    pub fn transcript(&self, game: &str) -> PathBuf {
        self.data().join("transcripts").join(format!("{game}.transcript"))
    }

    /// The command that takes this player's seat back.
    pub fn comeback(&self, game: &str) -> Command {
        let mut command = node(self.coordinator, &self.name, self.data());
        command.args(["--game", game]);
        command
    }

    /// Kills the node if it still runs, and starts it again.
    pub fn restart(&mut self, game: &str) {
        self.restart_as(&mut self.comeback(game));
    }

    pub fn restart_as(&mut self, command: &mut Command) {
        self.process.kill();
        (self.process, self.unread, self.table) =
            (Process::spawn(command), VecDeque::new(), Table::default());
    }

    pub fn send(&mut self, command: &str) {
        self.process.send(command);
    }

    /// The next event that is not a table.
    #[track_caller]
    pub fn next_event(&mut self) -> Event {
        self.peek();
        self.unread.pop_front().expect("it was just read")
    }

    #[track_caller]
    pub fn peek(&mut self) -> &Event {
        while self.unread.is_empty() {
            self.read_line();
        }
        &self.unread[0]
    }

    /// Passes over events until `find` picks one.
    #[track_caller]
    pub fn wait_for<T>(&mut self, mut find: impl FnMut(Event) -> Option<T>) -> T {
        loop {
            if let Some(found) = find(self.next_event()) {
                return found;
            }
        }
    }

    /// Passes over events until it may fire.
    #[track_caller]
    pub fn await_turn(&mut self) {
        while !matches!(self.next_event(), Event::RoundOpened(_)) {}
    }

    /// Waits until the latest table is such. No other event is lost meanwhile.
    #[track_caller]
    pub fn wait_for_table(&mut self, is_such: impl Fn(&Table) -> bool) -> Table {
        while !is_such(&self.table) {
            self.read_line();
        }
        self.table.clone()
    }

    /// Fires as planned whenever it may, until the game is over.
    #[track_caller]
    pub fn play(&mut self, plan: &Plan) -> GameOver {
        loop {
            match self.next_event() {
                Event::RoundOpened(opened) => self.send(&format!("fire {}", plan.shot(opened.round))),
                Event::GameOver(end) => return end,
                Event::Refused(refused) => panic!("{} was refused: {}", self.name, refused.reason),
                _ => {}
            }
        }
    }

    /// The first event, which stays unread.
    #[track_caller]
    pub fn joined(&mut self) -> Joined {
        match self.peek() {
            Event::Joined(joined) => joined.clone(),
            other => panic!("{other:?} came before `joined`"),
        }
    }

    #[track_caller]
    fn read_line(&mut self) {
        let line = self.process.next_line();
        match serde_json::from_str(&line) {
            Ok(PlayerEvent { event: Some(Event::Table(table)) }) => self.table = table,
            Ok(PlayerEvent { event: Some(event) }) => self.unread.push_back(event),
            _ => panic!("{} printed a line that is no event: {line}", self.name),
        }
    }
}

fn node(coordinator: SocketAddr, name: &str, data: &Path) -> Command {
    let mut command =
        broadside(["node", "--json", "--coordinator", &coordinator.to_string(), "--name", name]);
    command.arg("--data").arg(data);
    command
}
