//! The real screen on a pseudo-terminal, in a second process that runs this same test.

use std::{
    env,
    fs::File,
    io::{Read, Write},
};

use rustix::{
    fs::{self, Mode, OFlags},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};
use tokio::{
    process::Command,
    signal::unix::{SignalKind, signal},
};

use super::{ScreenAction, curuk::finished, long_names};
use crate::screen::Screen;

const ENDING: &str = "BROADSIDE_TEST_ENDING";
const GIVEN_BACK: &str = "\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h";
const LAST_WORDS: &str = "the-last-words";

/// Draws until the first key, and then ends in the given way.
async fn hold_the_screen(ending: &str) -> anyhow::Result<()> {
    let (mut screen, mut app) = (Screen::take()?, finished(&long_names()).app);
    let action = screen.interact(&mut app).await?;
    match ending {
        "panic" => panic!("{LAST_WORDS}"),
        "error" => anyhow::bail!("it went wrong"),
        "dropped" => std::future::pending().await,
        _ => assert_eq!(action, Some(ScreenAction::Quit)),
    }
    Ok(())
}

async fn be_the_child(ending: &str) {
    let mut hangup = signal(SignalKind::hangup()).unwrap();
    tokio::select! {
        held = hold_the_screen(ending) => assert_eq!(held.is_err(), ending == "error"),
        _ = hangup.recv() => {}
    }
    println!("{LAST_WORDS}");
}

/// The keyboard and display's end of a new terminal, and the program's end.
fn open_terminal() -> (File, File) {
    let outside = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&outside).unwrap();
    pty::unlockpt(&outside).unwrap();
    let name = pty::ptsname(&outside, Vec::new()).unwrap();
    let inside = fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    termios::tcsetwinsize(&inside, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    (outside.into(), inside.into())
}

/// Gives up at the harness's last line, so that a child that fails does not hang the test.
fn read_through(terminal: &mut File, wanted: &str) -> String {
    let mut output = Vec::new();
    while !output.ends_with(wanted.as_bytes()) {
        assert!(!output.ends_with(b"test result"), "no {wanted:?} in {:?}", String::from_utf8_lossy(&output));
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        output.extend(byte);
    }
    String::from_utf8_lossy(&output).into_owned()
}

#[tokio::test]
async fn the_terminal_is_given_back_after_any_exit() {
    if let Ok(ending) = env::var(ENDING) {
        return be_the_child(&ending).await;
    }
    let this_test = "tests::restoring::the_terminal_is_given_back_after_any_exit";
    for (ending, no_colour) in [("ctrl-c", "1"), ("panic", ""), ("error", ""), ("dropped", "")] {
        let (mut outside, inside) = open_terminal();
        let modes = || termios::tcgetattr(&inside).unwrap().local_modes;
        let before = modes();
        let mut child = Command::new(env::current_exe().unwrap())
            .args([this_test, "--exact", "--nocapture", "--color=never"])
            .envs([(ENDING, ending), ("NO_COLOR", no_colour), ("RUST_BACKTRACE", "0")])
            .stdin(inside.try_clone().unwrap())
            .stdout(inside.try_clone().unwrap())
            .stderr(inside.try_clone().unwrap())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let pid = Pid::from_raw(child.id().unwrap() as i32).unwrap();

        let drawn = read_through(&mut outside, "\x1b[?25l");
        assert!(drawn.contains("\x1b[?1049h") && !modes().contains(LocalModes::ICANON), "{ending}");
        assert!(drawn.contains("\x1b[?2004h"), "{ending}: a paste must not come as keys");
        assert_eq!(drawn.contains("38;5;"), no_colour.is_empty(), "{ending}");
        match ending {
            "ctrl-c" => outside.write_all(b"\x03").unwrap(),
            "dropped" => kill_process(pid, Signal::HUP).unwrap(),
            _ => outside.write_all(b"a").unwrap(),
        }
        let last = read_through(&mut outside, LAST_WORDS);
        assert!(last.contains(GIVEN_BACK) && last.contains("\x1b[?2004l"), "{ending}");
        read_through(&mut outside, "test result");
        assert_eq!(child.wait().await.unwrap().success(), ending != "panic", "{ending}");
        assert_eq!(modes(), before, "{ending}");
    }
}
