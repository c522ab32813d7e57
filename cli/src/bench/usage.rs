//! The CPU time and memory of the two processes. Only Linux tells them here.

use std::{process, time::Duration};

use tokio::time::Instant;

pub(super) struct Usage {
    pub at: Instant,
    server: Option<ProcessUsage>,
    players: Option<ProcessUsage>,
}

#[derive(Clone, Copy)]
pub(super) struct ProcessUsage {
    /// User and system time, of all threads.
    pub cpu: Duration,
    /// The system time alone.
    pub kernel: Duration,
    pub resident_mib: f64,
}

impl Usage {
    pub(super) fn now(server: u32) -> Self {
        Self {
            at: Instant::now(),
            server: ProcessUsage::read(server),
            players: ProcessUsage::read(process::id()),
        }
    }

    pub(super) fn server_since(&self, before: &Self) -> Option<ProcessUsage> {
        Some(self.server?.since(before.server?))
    }

    pub(super) fn players_since(&self, before: &Self) -> Option<ProcessUsage> {
        Some(self.players?.since(before.players?))
    }
}

impl ProcessUsage {
    fn since(self, before: Self) -> Self {
        Self {
            cpu: self.cpu.saturating_sub(before.cpu),
            kernel: self.kernel.saturating_sub(before.kernel),
            ..self
        }
    }

    #[cfg(target_os = "linux")]
    fn read(process: u32) -> Option<Self> {
        use rustix::param::{clock_ticks_per_second, page_size};

        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        // Numbered as in proc(5). The second field is a name in brackets, and may hold spaces.
        let field = |number: usize| stat.rsplit_once(") ")?.1.split(' ').nth(number - 3)?.parse::<f64>().ok();
        let time = |number| Some(Duration::from_secs_f64(field(number)? / clock_ticks_per_second() as f64));
        let (user, kernel, pages) = (time(14)?, time(15)?, field(24)?);
        Some(Self {
            cpu: user + kernel,
            kernel,
            resident_mib: pages * page_size() as f64 / f64::from(1 << 20),
        })
    }

    #[cfg(not(target_os = "linux"))]
    fn read(_process: u32) -> Option<Self> {
        None
    }
}
