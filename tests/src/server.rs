//! `broadside coordinator` as a child process, with a data folder and a port that survive it.

use std::{net::SocketAddr, path::Path, process::Command};

use tempfile::TempDir;
use tokio::net::TcpSocket;

use crate::{Process, broadside};

/// A free port on loopback, on which nothing listens yet.
#[derive(Debug)]
pub struct Port {
    pub address: SocketAddr,
    /// Linux lets a server bind beside this, and gives the port to no other test meanwhile.
    _reservation: Option<TcpSocket>,
}

impl Port {
    pub fn reserve() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        Self {
            address: socket.local_addr().unwrap(),
            _reservation: cfg!(target_os = "linux").then_some(socket),
        }
    }
}

#[derive(Debug)]
pub struct CoordinatorProcess {
    pub process: Process,
    port: Port,
    data: TempDir,
}

impl CoordinatorProcess {
    pub fn start() -> Self {
        Self::start_with(TempDir::new().unwrap(), |_| {})
    }

    /// On a data folder that may hold games, with more flags or another environment.
    pub fn start_with(data: TempDir, adjust: impl FnOnce(&mut Command)) -> Self {
        let port = Port::reserve();
        Self { process: listen(port.address, data.path(), adjust), port, data }
    }

    pub fn address(&self) -> SocketAddr {
        self.port.address
    }

    pub fn data(&self) -> &Path {
        self.data.path()
    }

    /// Kills it if it still runs, and starts it again on the same port and folder.
    pub fn restart(&mut self) {
        self.restart_with(|_| {});
    }

    pub fn restart_with(&mut self, adjust: impl FnOnce(&mut Command)) {
        self.process.kill();
        self.process = listen(self.address(), self.data(), adjust);
    }
}

fn listen(address: SocketAddr, data: &Path, adjust: impl FnOnce(&mut Command)) -> Process {
    let mut command = broadside(["coordinator", "--listen", &address.to_string(), "--data"]);
    adjust(command.arg(data));
    let mut process = Process::spawn(&mut command);
    assert_eq!(process.next_line(), format!("Listening on {address}"));
    process
}
