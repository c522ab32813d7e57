//! Lines to stdout, which may be slow to take them, or gone.

use std::future;

use tokio::io::{self, AsyncWriteExt};

/// Writes the lines at once. While nobody reads them, the nodes of this process go on.
pub async fn print(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let text: String = lines.into_iter().map(|line| line + "\n").collect();
    if text.is_empty() {
        return Ok(());
    }
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes()).await?;
    stdout.flush().await
}

/// Completes when stdout's reader or terminal has gone, with the error of a broken pipe. Without this,
/// a game that waits for its player writes nothing, and so would never find out.
pub async fn closed() -> io::Error {
    // A file cannot be watched, and has no reader to lose.
    #[cfg(unix)]
    if watch_for_hangup().await.is_ok() {
        return io::ErrorKind::BrokenPipe.into();
    }
    future::pending().await
}

#[cfg(unix)]
async fn watch_for_hangup() -> io::Result<()> {
    use std::os::fd::AsFd;

    use tokio::net::unix::pipe::Sender;

    // Nothing is written through this copy, so it need not be a pipe, and may block.
    let watched = Sender::from_owned_fd_unchecked(io::stdout().as_fd().try_clone_to_owned()?)?;
    while !watched.ready(io::Interest::WRITABLE).await?.is_write_closed() {
        // This is how Tokio is told to wait for the next change.
        _ = watched.try_io(|| Err::<(), _>(io::ErrorKind::WouldBlock.into()));
    }
    Ok(())
}
