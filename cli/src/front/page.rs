//! Play in the browser.

use std::{
    env,
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use broadside_host::{Home, Party, listen_as_before};
use broadside_proto::DEFAULT_PORT;
use broadside_web::{Audience, seat_path};
use tokio::net::TcpListener;

use crate::options;

const USUAL_PORT: u16 = DEFAULT_PORT + 1;
pub(crate) const ANY_LOOPBACK_PORT: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// For the page to be told why its node stopped, before the process exits.
const LAST_WORDS: Duration = Duration::from_millis(500);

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

    /// Opens the page at this path, and serves until the process is stopped.
    pub(crate) async fn show(self, home: Arc<Home>, path: &str) -> anyhow::Result<()> {
        open(&self.listener, path, self.no_open)?;
        broadside_web::serve(self.listener, home, Audience::User).await;
        Ok(())
    }

    /// Serves until the process is stopped, or the seat's node fails.
    pub(super) async fn show_seat(self, home: Arc<Home>, party: &Party) -> anyhow::Result<()> {
        open(&self.listener, &seat_path(party.own_seat().token()), self.no_open)?;
        let serving = tokio::spawn(broadside_web::serve(self.listener, home, Audience::User));
        if let Err(error) = party.own_seat().node().stopped().await {
            tokio::time::sleep(LAST_WORDS).await;
            return Err(error.into());
        }
        Ok(serving.await?)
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

/// Sends a browser into a room. The page is the room's own, so nothing runs here.
pub(crate) fn hand_over(url: &str, no_open: bool) -> anyhow::Result<()> {
    // The link is the server's word, and a browser would open any scheme.
    let is_web = url.starts_with("http://") || url.starts_with("https://");
    anyhow::ensure!(is_web, "this room has no page to open: add --terminal");
    let link = url.split('#').next().unwrap_or(url);
    writeln!(io::stdout(), "Open {url}\nThat address is yours alone. Friends open {link}")?;
    if !no_open && has_desktop() {
        // Not why: the error may quote the address, with its key.
        _ = webbrowser::open(url).inspect_err(|_| tracing::warn!("no browser opened"));
    }
    Ok(())
}

/// Without one, a text browser would take over the terminal.
fn has_desktop() -> bool {
    let signs = ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"];
    cfg!(any(windows, target_os = "macos"))
        || signs.iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
}
