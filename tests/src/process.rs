//! The `broadside` binary as a child process that never outlives its test.

use std::{
    env,
    ffi::OsStr,
    io::{BufRead, BufReader, Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Arc, Condvar, LazyLock, Mutex},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

/// How long any one wait may take. Only a test that fails ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Cargo builds no binary for the tests of another package, so one that is found lying there may be stale.
/// This has Cargo bring it up to date, which takes no work under `cargo test --workspace`.
static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "test",
        "--workspace",
        "--no-run",
        "--test",
        "version",
        "--message-format=json-render-diagnostics",
    ]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release")).current_dir(env!("CARGO_MANIFEST_DIR"));
    // Cargo has set these for this test. Build scripts would take them for a change, and run again.
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    let built = cargo.output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>().map(Result::unwrap);
    let binary =
        messages.find(|message| message["target"]["name"] == "broadside").expect("Cargo names the binary");
    binary["executable"].as_str().unwrap().into()
});

/// The binary with these arguments, at its usual level of logging.
pub fn broadside(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(&*BINARY);
    command.args(arguments).env_remove("RUST_LOG");
    command
}

/// Runs the command to its end.
pub fn run(command: &mut Command) -> Exit {
    Process::spawn(command).finish()
}

/// For what a process does without a word on its stdout.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "it has not happened");
        thread::sleep(Duration::from_millis(1));
    }
}

/// It is killed when dropped, and shows what it printed if the test has failed.
#[derive(Debug)]
pub struct Process {
    label: String,
    child: Child,
    stdout: Pipe,
    stderr: Pipe,
    lines_read: usize,
}

#[derive(Debug)]
pub struct Exit {
    /// `None` after a signal that it did not handle.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let label = format!("{:?}", command.get_args().collect::<Vec<_>>());
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (stdout, stderr) = (Pipe::drain(child.stdout.take()), Pipe::drain(child.stderr.take()));
        Self { label, child, stdout, stderr, lines_read: 0 }
    }

    /// Writes one line to its stdin.
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let line = [line.as_ref(), b"\n"].concat();
        self.child.stdin.as_mut().expect("stdin is open").write_all(&line).unwrap();
    }

    pub fn close_stdin(&mut self) {
        self.child.stdin = None;
    }

    /// The next line of its stdout.
    #[track_caller]
    pub fn next_line(&mut self) -> String {
        let line = self.stdout.wait(|text| match text.lines.get(self.lines_read) {
            None if !text.ended => None,
            line => Some(line.cloned()),
        });
        self.lines_read += 1;
        match line {
            Some(Some(line)) => line,
            Some(None) => panic!("{} has ended too soon", self.label),
            None => panic!("{} prints nothing more", self.label),
        }
    }

    /// All that it has printed so far.
    pub fn stdout(&self) -> String {
        self.stdout.so_far()
    }

    pub fn stderr(&self) -> String {
        self.stderr.so_far()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    /// Waits until it ends by itself.
    #[track_caller]
    pub fn finish(&mut self) -> Exit {
        for pipe in [&self.stdout, &self.stderr] {
            assert!(pipe.wait(|text| text.ended.then_some(())).is_some(), "{} does not end", self.label);
        }
        Exit { code: self.child.wait().unwrap().code(), stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            let stdout = self.stdout();
            let mut last: Vec<_> = stdout.lines().rev().take(4).collect();
            last.reverse();
            eprintln!("--- {}\n{}\n--- its stderr\n{}", self.label, last.join("\n"), self.stderr());
        }
    }
}

impl Exit {
    #[track_caller]
    pub fn assert_success(&self) {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
    }

    /// It failed, and said one line alone, which holds these words.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        self.assert_failed(cause);
        assert_eq!(self.stderr.lines().count(), 1, "{}", self.stderr);
    }

    /// It failed, and its last line holds these words. It may have logged warnings before.
    #[track_caller]
    pub fn assert_failed(&self, cause: &str) {
        assert!(matches!(self.code, Some(1 | 2)), "it ended with {:?}: {}", self.code, self.stderr);
        let last = self.stderr.lines().last().unwrap_or_default();
        assert!(last.starts_with("error: ") && last.contains(cause), "no {cause:?} in: {}", self.stderr);
    }
}

/// A child's output, read by a thread so that the child never blocks on it.
#[derive(Clone, Debug, Default)]
struct Pipe(Arc<(Mutex<Text>, Condvar)>);

#[derive(Debug, Default)]
struct Text {
    lines: Vec<String>,
    ended: bool,
}

impl Pipe {
    fn drain(source: Option<impl Read + Send + 'static>) -> Self {
        let (pipe, source) = (Self::default(), BufReader::new(source.expect("it is piped")));
        let filled = pipe.clone();
        thread::spawn(move || {
            for line in source.split(b'\n').map_while(Result::ok) {
                filled.change(|text| text.lines.push(String::from_utf8_lossy(&line).into_owned()));
            }
            filled.change(|text| text.ended = true);
        });
        pipe
    }

    fn change(&self, change: impl FnOnce(&mut Text)) {
        change(&mut self.0.0.lock().unwrap());
        self.0.1.notify_all();
    }

    /// `None` when patience runs out.
    fn wait<T>(&self, find: impl Fn(&Text) -> Option<T>) -> Option<T> {
        let (text, changed) = &*self.0;
        find(
            &changed
                .wait_timeout_while(text.lock().unwrap(), PATIENCE, |text| find(text).is_none())
                .unwrap()
                .0,
        )
    }

    fn so_far(&self) -> String {
        self.0.0.lock().unwrap().lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

/// Where a process that was given `--grpc-listen` serves its node, once it does.
pub fn served_address(process: &Process) -> std::net::SocketAddr {
    let address = || process.stderr().split_once("Node listening on ")?.1.split_once('\n')?.0.parse().ok();
    wait_until(|| address().is_some());
    address().expect("it was just read")
}
