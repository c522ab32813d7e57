//! The real terminal, which is given back as it was however the game ends.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Write},
    panic,
    pin::Pin,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use crossterm::{
    cursor::{MoveTo, Show},
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
        MouseEventKind,
    },
    execute,
    style::Print,
    terminal::{
        DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
        enable_raw_mode,
    },
};
use ratatui::{Terminal, backend::CrosstermBackend};
use tokio::{
    sync::mpsc,
    time::{self, Interval, MissedTickBehavior},
};

use crate::{
    draw::{self, Drawn},
    input::Controls,
    scene::Scene,
    state::{Overlay, ScreenAction},
    stdout,
};

/// Between two looks at the clocks, and two steps of a replay.
const TICK: Duration = Duration::from_millis(250);
/// How long the keyboard's reader may outlast its screen.
const LAST_READ: Duration = Duration::from_millis(100);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether a log line would land in the middle of the game's screen.
pub fn covers_stderr() -> bool {
    IS_TAKEN.load(Ordering::SeqCst) && io::stderr().is_terminal()
}

/// Whether a game is played on the full screen, and not in plain lines.
pub fn has_full_screen() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<LenientStdout>>>,
    events: mpsc::Receiver<io::Result<Event>>,
    closed: Pin<Box<dyn Future<Output = io::Error> + Send>>,
    ticks: Interval,
    drawn: Drawn,
    controls: Controls,
    has_colour: bool,
    has_mouse: bool,
}

impl Screen {
    pub(super) fn take() -> anyhow::Result<Self> {
        static HOOK: Once = Once::new();
        // Unwinding would restore the terminal too, but after the message, and so wipe it.
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        let mut ticks = time::interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let screen = Self {
            terminal: Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, LenientStdout)))?,
            events: read_events(),
            closed: Box::pin(stdout::closed()),
            ticks,
            drawn: Drawn::default(),
            controls: Controls::default(),
            has_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            has_mouse: false,
        };
        IS_TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode().context("the terminal cannot be read key by key")?;
        // A name that the terminal draws wider than expected must not run into the next row of the grid.
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?;
        // Otherwise pasted text comes as keys, and each of its lines ends in Enter.
        execute!(io::stdout(), EnableBracketedPaste)?;
        Ok(screen)
    }

    /// Draws, then waits for a key, a click or a tick of the clock. It is cancel-safe.
    pub(super) async fn interact(&mut self, app: &mut dyn Scene) -> anyhow::Result<Option<ScreenAction>> {
        self.draw(app)?;
        loop {
            tokio::select! {
                error = &mut self.closed => return Err(error.into()),
                _ = self.ticks.tick(), if app.is_animated() => {
                    app.tick();
                    return Ok(None);
                }
                event = self.events.recv() => match event.context("the terminal has closed")?? {
                    Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
                    event => return Ok(app.handle(&mut self.controls, &event, &self.drawn)),
                },
            }
        }
    }

    fn draw(&mut self, app: &dyn Scene) -> anyhow::Result<()> {
        ensure!(IS_TAKEN.load(Ordering::SeqCst), "another thread has panicked");
        // While the invitation is up the mouse is the terminal's own, for copying it.
        let wants_mouse = !matches!(app.overlay(), Some(Overlay::Invitation | Overlay::OwnLink(_)));
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        let unbroken_before = self.drawn.unbroken.clone();
        self.terminal.draw(|frame| {
            app.draw(frame, &mut self.drawn, Instant::now());
            if !self.has_colour {
                draw::remove_colour(frame.buffer_mut());
            }
        })?;
        // Not on every frame, since writing over a selection ends it.
        for (place, text) in self.drawn.unbroken.iter().filter(|text| !unbroken_before.contains(text)) {
            execute!(io::stdout(), MoveTo(place.x, place.y), EnableLineWrap, Print(text), DisableLineWrap)?;
        }
        Ok(())
    }
}

/// On a terminal that has gone, crossterm's read never returns. So it has a thread that nobody waits for.
fn read_events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        while !sender.is_closed() {
            if let Some(event) =
                event::poll(LAST_READ).and_then(|has_one| has_one.then(event::read).transpose()).transpose()
            {
                _ = sender.blocking_send(event);
            }
        }
    });
    receiver
}

/// Takes no notice of a terminal that has gone: ratatui would complain of it on stderr, and panic there.
struct LenientStdout;

impl Write for LenientStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = io::stdout().write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        _ = io::stdout().flush();
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried whatever became of the one before: there is nobody left to tell.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture);
        let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}
