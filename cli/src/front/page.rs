//! Play in the browser.

use std::{
    env,
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use broadside_proto::DEFAULT_PORT;
use broadside_site::{Home, TakenPlace, home_path, listen_as_before, room_path, serve_home};
use tokio::net::TcpListener;

use crate::options;

const USUAL_PORT: u16 = DEFAULT_PORT + 1;
pub(crate) const ANY_LOOPBACK_PORT: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

#[derive(Debug)]
pub(crate) struct OwnPage {
    listener: TcpListener,
    no_open: bool,
}

impl OwnPage {
    pub(crate) async fn listen(home: &Home, options: &options::PageArgs) -> anyhow::Result<Self> {
        let usual = options.web_listen.is_none().then_some(USUAL_PORT);
        let wanted = options.web_listen.unwrap_or(ANY_LOOPBACK_PORT);
        let listener = listen_as_before(wanted, usual, &home.data().join("page-port.json")).await?;
        Ok(Self { listener, no_open: options.no_open })
    }

    /// Opens the page at this path below its root, and serves until the process is stopped.
    pub(crate) async fn show(self, home: Arc<Home>, path: &str) -> anyhow::Result<()> {
        open(&self.listener, &(home_path(&home) + path), self.no_open)?;
        serve_home(self.listener, home).await;
        Ok(())
    }

    pub(super) async fn show_place(self, home: Arc<Home>, taken: Arc<TakenPlace>) -> anyhow::Result<()> {
        let path = room_path(taken.place.code);
        home.show(taken).await;
        self.show(home, &path).await
    }
}

/// Prints the page's address, and opens it where there is a browser.
pub(crate) fn open(listener: &TcpListener, path: &str, no_open: bool) -> io::Result<()> {
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}{path}");
    // The page is still worth serving when nobody reads the output.
    _ = writeln!(io::stdout(), "Open {url}\nKeep this running while you use the page; Ctrl-C stops it.");
    if !no_open && has_desktop() {
        // Some browsers do not return until they are closed.
        std::thread::spawn(move || {
            webbrowser::open(&url).map_err(|error| tracing::warn!("no browser opened: {error}"))
        });
    }
    Ok(())
}

/// Without one, a text browser would take over the terminal.
fn has_desktop() -> bool {
    let signs = ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"];
    cfg!(any(windows, target_os = "macos"))
        || signs.iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
}
