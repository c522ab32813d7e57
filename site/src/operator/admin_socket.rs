//! The operator's service on a socket in a site's data folder, which only the site's user and root can reach.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, PermissionsExt, symlink},
    path::{self, Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use broadside_proto::v1::{BackupRequest, admin_client::AdminClient};
use futures_util::stream;
use tempfile::TempDir;
use tokio::{net::UnixListener, time::sleep};
use tonic::{Status, transport::Endpoint};

use super::admin;
use crate::RoomServer;

const SOCKET_FILE: &str = "admin.sock";
/// Every system takes a socket's path of this length.
const PATH_BYTES: usize = 100;
const ACCEPT_RETRY: Duration = Duration::from_millis(250);
/// A site that is suspended takes the call, and never answers.
const PING_INTERVAL: Duration = Duration::from_secs(10);

/// Its file is deleted when it is dropped.
#[derive(Debug)]
pub struct AdminSocket {
    listener: Arc<UnixListener>,
    file: PathBuf,
    user: u32,
}

impl AdminSocket {
    /// The site in that folder must be this process's, since an earlier socket is replaced.
    pub fn bind(data: &Path) -> io::Result<Self> {
        let (file, (path, _link)) = (data.join(SOCKET_FILE), short_path(data)?);
        _ = fs::remove_file(&file);
        let listener = UnixListener::bind(path)?.into();
        fs::set_permissions(&file, Permissions::from_mode(0o600))?;
        Ok(Self { listener, user: file.metadata()?.uid(), file })
    }

    /// Serves until it is dropped.
    pub async fn serve(self, server: Arc<RoomServer>) -> Result<(), tonic::transport::Error> {
        let user = self.user;
        let callers = stream::unfold(self.listener.clone(), move |listener| async move {
            loop {
                match listener.accept().await {
                    // Anybody may have dialled before the file was made private.
                    Ok((caller, _))
                        if caller.peer_cred().is_ok_and(|peer| [0, user].contains(&peer.uid())) =>
                    {
                        return Some((io::Result::Ok(caller), listener));
                    }
                    _ => sleep(ACCEPT_RETRY).await,
                }
            }
        });
        admin::routes(server).serve_with_incoming(callers).await
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.file);
    }
}

/// Has the site that runs in this folder write its backup.
pub(crate) async fn fetch_backup(data: &Path, into: &mut File) -> io::Result<()> {
    let (path, _link) = short_path(data)?;
    let endpoint = Endpoint::from_shared(format!("unix:{path}")).map_err(io::Error::other)?;
    let channel = endpoint.http2_keep_alive_interval(PING_INTERVAL).connect().await;
    let channel = channel
        .map_err(|_| io::Error::other(format!("it is running, but does not answer at {SOCKET_FILE}")))?;
    let failed = |status: Status| io::Error::other(status.message());
    let mut pieces = AdminClient::new(channel).backup(BackupRequest {}).await.map_err(failed)?.into_inner();
    while let Some(piece) = pieces.message().await.map_err(failed)? {
        into.write_all(&piece.data)?;
    }
    Ok(())
}

/// The way to the socket. For a deep folder it leads through a link, which lasts until it is dropped.
fn short_path(data: &Path) -> io::Result<(String, Option<TempDir>)> {
    if let Some(direct) = data.join(SOCKET_FILE).to_str().filter(|path| path.len() <= PATH_BYTES) {
        return Ok((direct.to_owned(), None));
    }
    let links = TempDir::new()?;
    let link = links.path().join("data");
    symlink(path::absolute(data)?, &link)?;
    Ok((link.join(SOCKET_FILE).display().to_string(), Some(links)))
}
