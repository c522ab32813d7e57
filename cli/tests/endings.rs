//! However a terminal or a reader goes away, and however the process is told to end, it ends.
#![cfg(unix)]

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::{
    fs::{self, Mode, OFlags},
    io::{FdFlags, fcntl_setfd},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_broadside");
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process with a data folder of its own. It is killed when dropped.
struct StartedBinary {
    child: Child,
    _data: TempDir,
}

impl StartedBinary {
    fn start(command: &mut Command) -> Self {
        let data = TempDir::new().unwrap();
        let child = command.env("XDG_DATA_HOME", data.path()).env("TERM", "xterm").spawn().unwrap();
        Self { child, _data: data }
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn listening_address(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim().strip_prefix("Listening on ").unwrap().to_owned()
    }

    fn exit_code(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.child.try_wait().unwrap() {
                Some(status) => return status.code(),
                None => assert!(Instant::now() < deadline, "it does not end"),
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for StartedBinary {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn broadside(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// A game on a new terminal, with the keyboard and display's end of that, and the program's end.
fn on_a_terminal(arguments: &str) -> (StartedBinary, File, File) {
    let outside = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    fcntl_setfd(&outside, FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&outside).unwrap();
    pty::unlockpt(&outside).unwrap();
    let name = pty::ptsname(&outside, Vec::new()).unwrap();
    let inside =
        File::from(fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap());
    termios::tcsetwinsize(&inside, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    let end = || inside.try_clone().unwrap();
    (
        StartedBinary::start(broadside(arguments).stdin(end()).stdout(end()).stderr(end())),
        outside.into(),
        inside,
    )
}

fn read_through(output: &mut impl Read, wanted: &str) {
    let mut read = Vec::new();
    while !read.ends_with(wanted.as_bytes()) {
        let mut byte = [0];
        output.read_exact(&mut byte).unwrap();
        read.extend(byte);
    }
}

#[test]
fn each_signal_ends_a_game_and_gives_the_terminal_back() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let (mut game, mut outside, inside) = on_a_terminal("play --terminal --bots easy");
        let reads_whole_lines =
            || termios::tcgetattr(&inside).unwrap().local_modes.contains(LocalModes::ICANON);
        read_through(&mut outside, "confirm");
        assert!(!reads_whole_lines());
        game.signal(signal);
        read_through(&mut outside, "\x1b[?1049l");
        assert_eq!(game.exit_code(), Some(0), "{signal:?}");
        assert!(reads_whole_lines(), "{signal:?}");
    }
}

/// This is not the process's controlling terminal, so no SIGHUP tells of it.
#[test]
fn a_game_ends_when_its_terminal_dies() {
    let (mut game, mut outside, _) = on_a_terminal("play --terminal --bots easy");
    read_through(&mut outside, "confirm");
    drop(outside);
    assert!(matches!(game.exit_code(), Some(0 | 1)));
}

#[test]
fn a_seat_that_waits_for_a_shot_ends_when_its_reader_has_gone() {
    for (front, prompt) in [("--json", "\"mayAct\":true"), ("--terminal", "Fire.")] {
        let mut game = StartedBinary::start(&mut broadside(&format!("play --bots easy {front}")));
        read_through(&mut game.child.stdout.take().unwrap(), prompt);
        assert_eq!(game.exit_code(), Some(0), "{front}");
    }
}

#[test]
fn a_member_who_is_sent_away_keeps_the_tally() {
    let mut site = StartedBinary::start(&mut broadside("serve --in-memory --listen 127.0.0.1:0"));
    let address = site.listening_address();
    let mut owner =
        StartedBinary::start(&mut broadside(&format!("join {address} --new-room --bot easy --json")));
    let (mut commands, mut events) = (owner.child.stdin.take().unwrap(), owner.child.stdout.take().unwrap());
    let code = code_after(&mut events, r#"{"room":{"code":""#);
    commands.write_all(b"set side 5\nadd-bot easy\nstart\n").unwrap();
    read_through(&mut events, r#""games":1"#);

    let (mut member, mut outside, _inside) =
        on_a_terminal(&format!("join {address}/r/{code} --name Bo --terminal"));
    read_through(&mut outside, "rating");
    commands.write_all(b"remove Bo\n").unwrap();
    read_through(&mut outside, "\x1b[?1049l");
    let first_line = BufReader::new(&outside).lines().next().unwrap().unwrap();
    assert!(first_line.ends_with("The tally after 1 game:"), "{first_line:?}");
    assert_eq!(member.exit_code(), Some(1));
}

fn code_after(output: &mut impl Read, words: &str) -> String {
    let mut code = [0; 6];
    read_through(output, words);
    output.read_exact(&mut code).unwrap();
    String::from_utf8(code.into()).unwrap()
}

/// Plays a whole game between two bots, and gives its code.
fn play_a_game_at(address: &str) -> String {
    let node = |seat: &str| {
        StartedBinary::start(&mut broadside(&format!("node --coordinator {address} --bot easy {seat}")))
    };
    let mut ana = node("--name Ana --new 2 --side 5");
    let code = code_after(ana.child.stdout.as_mut().unwrap(), "has joined game ");
    assert_eq!([node("--name Bo").exit_code(), ana.exit_code()], [Some(0); 2]);
    code
}

const COORDINATOR: &str = "coordinator --in-memory --listen 127.0.0.1:0";

#[test]
fn a_coordinator_whose_stderr_is_not_read_serves_and_stops() {
    let (_unread, stderr) = io::pipe().unwrap();
    let mut filler = stderr.try_clone().unwrap();
    thread::spawn(move || filler.write_all(&vec![b'\n'; 1 << 21]));
    let mut coordinator = StartedBinary::start(broadside(COORDINATOR).stderr(stderr));
    play_a_game_at(&coordinator.listening_address());
    coordinator.signal(Signal::TERM);
    assert_eq!(coordinator.exit_code(), Some(0));
}

#[test]
fn under_nohup_a_coordinator_outlives_a_hangup_and_its_log_is_whole() {
    let mut nohup = Command::new("nohup");
    nohup.arg(BINARY).args(COORDINATOR.split(' ')).env_remove("RUST_LOG");
    let mut coordinator =
        StartedBinary::start(nohup.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    let address = coordinator.listening_address();
    coordinator.signal(Signal::HUP);
    let code = play_a_game_at(&address);
    coordinator.signal(Signal::TERM);
    let log = io::read_to_string(coordinator.child.stderr.take().unwrap()).unwrap();
    for step in ["created", "started", "closed"] {
        assert!(log.lines().any(|line| line.contains(&code) && line.contains(step)), "no {step} in {log}");
    }
}
