//! A child process whose pipes cannot block us or fill our memory.

use std::{collections::VecDeque, io, mem, process::Stdio, time::Duration};

use broadside_proto::printable;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    time::{sleep, timeout},
};

#[cfg(unix)]
use super::watchdog::Watchdog;
use crate::autopilot::{fault::Fault, pilot::CommandLine};

const STDOUT_KIB: usize = 4;
const STDERR_KIB: usize = 256;
/// How much of the end of a move's stderr is kept: enough for a stack trace.
const PRINTED_LINES: usize = 20;
const PRINTED_CHARACTERS: usize = 200;
/// How long a program that has closed its stdout gets to finish dying.
const LAST_BREATH: Duration = Duration::from_millis(500);
/// Nothing tells us when a pipe has been read empty, so we look this often.
const GLANCE: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub(super) struct ChildProcess {
    child: Child,
    /// `None` once it is closed, by either side.
    stdin: Option<ChildStdin>,
    unsent: VecDeque<u8>,
    /// The brace that opens the next line has gone ahead of it.
    brace_is_sent: bool,
    stdout: OutputPipe<ChildStdout>,
    stderr: OutputPipe<ChildStderr>,
    printed: VecDeque<String>,
    #[cfg(unix)]
    watchdog: Option<Watchdog>,
}

impl ChildProcess {
    pub(super) fn spawn(line: &CommandLine) -> Result<Self, Fault> {
        let mut command = Command::new(&line.program);
        command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own, so that whatever it starts is killed with it.
        #[cfg(unix)]
        command.process_group(0);
        let not_started = |error| Fault::NotStarted(printable(&format!("{}: {error}", line.program)));
        let mut child = command.spawn().map_err(not_started)?;
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut process = Self {
            stdin: child.stdin.take(),
            unsent: VecDeque::new(),
            brace_is_sent: false,
            stdout: OutputPipe::new(child.stdout.take(), "stdout", STDOUT_KIB),
            stderr: OutputPipe::new(child.stderr.take(), "stderr", STDERR_KIB),
            printed: VecDeque::new(),
            #[cfg(unix)]
            watchdog: None,
            child,
        };
        #[cfg(unix)]
        if let Some(group) = process.child.id() {
            process.watchdog = Some(Watchdog::over(group).map_err(not_started)?);
        }
        Ok(process)
    }

    pub(super) fn queue_line(&mut self, line: &str) {
        self.unsent.extend(&line.as_bytes()[usize::from(mem::take(&mut self.brace_is_sent))..]);
        self.unsent.push_back(b'\n');
    }

    /// A new move begins. What is left over from the last one counts towards it.
    pub(super) fn begin_move(&mut self) {
        self.printed.clear();
        self.stdout.read_in_move = self.stdout.unread.len();
        self.stderr.read_in_move = self.stderr.unread.len();
    }

    /// The last lines on stderr in this move.
    pub(super) fn printed(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.printed.iter().map(String::as_str)
    }

    /// Sends what is queued, and waits for the next line on stdout that is not blank.
    pub(super) async fn next_line(&mut self) -> Result<String, Fault> {
        loop {
            if let Some(line) = self.stdout.take_line() {
                self.hear_out().await?;
                return Ok(line);
            }
            if self.stdout.pipe.is_none() {
                let status = self.wind_up(LAST_BREATH).await;
                let last_line = self.printed().next_back().map(|line| format!("; {line}"));
                return Err(Fault::Crashed(status + &last_line.unwrap_or_default()));
            }
            self.exchange().await?;
        }
    }

    /// `false` if the program has closed its stdin, or floods us.
    pub(super) async fn send_queued(&mut self) -> bool {
        while self.stdin.is_some() && !self.unsent.is_empty() {
            if self.exchange().await.is_err() {
                return false;
            }
        }
        self.stdin.is_some()
    }

    /// Waits until the program has dealt with all that it was sent, and says whether it kept silent on stdout.
    /// It has done so when it comes back for more, so it is offered the first byte of the next event.
    pub(super) async fn catch_up(&mut self) -> bool {
        if !self.is_read_in_silence().await {
            return false;
        }
        self.unsent.push_back(b'{');
        self.brace_is_sent = true;
        self.send_queued().await && self.is_read_in_silence().await
    }

    async fn is_read_in_silence(&mut self) -> bool {
        loop {
            let (Some(stdin), Some(stdout)) = (&self.stdin, &self.stdout.pipe) else { return false };
            // Its stdin comes first: what it wrote before it read is then in the other pipes.
            let is_read = bytes_in(stdin) == 0;
            if !self.stdout.unread.iter().all(u8::is_ascii_whitespace) {
                return false;
            }
            if is_read && bytes_in(stdout) + self.stderr.pipe.as_ref().map_or(0, bytes_in) == 0 {
                return true;
            }
            tokio::select! {
                exchanged = self.exchange() => if exchanged.is_err() { return false },
                () = sleep(GLANCE) => {}
            }
        }
    }

    /// Lets the program read to the end of its input and exit, then makes sure that it has.
    pub(super) async fn wind_up(&mut self, patience: Duration) -> String {
        let to_the_end = async {
            while self.stdout.pipe.is_some() || self.stderr.pipe.is_some() {
                if self.unsent.is_empty() {
                    self.stdin = None;
                }
                self.exchange().await?;
            }
            Ok::<_, Fault>(())
        };
        // However it goes, there is no move left to lose.
        let _ = timeout(patience, to_the_end).await;
        self.kill().await
    }

    /// Kills and reaps the program, and gives its exit status in words.
    pub(super) async fn kill(&mut self) -> String {
        self.start_kill();
        #[cfg(unix)]
        drop(self.watchdog.take());
        self.child.wait().await.map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    /// Does nothing once the child is reaped, when its id may be another process's.
    fn start_kill(&mut self) {
        #[cfg(unix)]
        if let Some(group) =
            self.child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?))
        {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        // It fails only for a child that is gone already.
        let _ = self.child.start_kill();
    }

    /// Moves some bytes through whichever pipe is ready.
    async fn exchange(&mut self) -> Result<(), Fault> {
        tokio::select! {
            biased;
            written = write(&mut self.stdin, self.unsent.as_slices().0) => match written {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(_) => self.stdin = None,
            },
            read = self.stderr.read() => read?,
            read = self.stdout.read() => read?,
        }
        self.note_stderr();
        Ok(())
    }

    /// Reads what is waiting on stderr, which belongs to the move that has just been answered.
    async fn hear_out(&mut self) -> Result<(), Fault> {
        loop {
            tokio::select! {
                biased;
                read = self.stderr.read() => read?,
                () = std::future::ready(()) => return Ok(()),
            }
            self.note_stderr();
        }
    }

    fn note_stderr(&mut self) {
        while let Some(line) = self.stderr.take_line() {
            let line = printable(&line.replace('\t', "    "));
            tracing::info!(target: "bot", "{line}");
            if self.printed.len() == PRINTED_LINES {
                self.printed.pop_front();
            }
            self.printed.push_back(line.chars().take(PRINTED_CHARACTERS).collect());
        }
    }
}

/// The runtime reaps a child that is dropped.
impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.start_kill();
    }
}

/// What is written and not yet read. Only Linux is sure to tell that at the writing end.
#[cfg(unix)]
fn bytes_in(pipe: &impl std::os::fd::AsFd) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

#[cfg(not(unix))]
fn bytes_in<Pipe>(_: &Pipe) -> u64 {
    0
}

async fn write(stdin: &mut Option<ChildStdin>, bytes: &[u8]) -> io::Result<usize> {
    match stdin {
        Some(stdin) if !bytes.is_empty() => stdin.write(bytes).await,
        _ => std::future::pending().await,
    }
}

/// One of the program's two outputs.
#[derive(Debug)]
struct OutputPipe<Pipe> {
    /// `None` once it has ended.
    pipe: Option<Pipe>,
    name: &'static str,
    kibibytes_per_move: usize,
    read_in_move: usize,
    unread: VecDeque<u8>,
    /// For one read. Inside a future it would be copied at every move.
    chunk: Vec<u8>,
}

impl<Pipe: AsyncRead + Unpin> OutputPipe<Pipe> {
    fn new(pipe: Option<Pipe>, name: &'static str, kibibytes_per_move: usize) -> Self {
        let chunk = Vec::with_capacity(2 * STDOUT_KIB * 1024);
        Self { pipe, name, kibibytes_per_move, read_in_move: 0, unread: VecDeque::new(), chunk }
    }

    /// Cancel-safe. Never completes once the pipe has ended.
    async fn read(&mut self) -> Result<(), Fault> {
        let Some(pipe) = &mut self.pipe else { return std::future::pending().await };
        self.chunk.clear();
        let count = pipe.read_buf(&mut self.chunk).await.unwrap_or(0);
        self.unread.extend(&self.chunk);
        self.read_in_move += count;
        if count == 0 {
            // The last line need not end in a line break.
            self.unread.push_back(b'\n');
            self.pipe = None;
        }
        if self.read_in_move > self.kibibytes_per_move * 1024 {
            return Err(Fault::Flooded { stream: self.name, kibibytes: self.kibibytes_per_move });
        }
        Ok(())
    }

    /// The next whole line that is not blank.
    fn take_line(&mut self) -> Option<String> {
        loop {
            let end = self.unread.iter().position(|&byte| byte == b'\n')?;
            let line: Vec<u8> = self.unread.drain(..=end).collect();
            if !line.trim_ascii().is_empty() {
                return Some(String::from_utf8_lossy(line.trim_ascii_end()).into_owned());
            }
        }
    }
}
