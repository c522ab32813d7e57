//! A TCP relay on loopback that records what it carries, and can fail as networks do.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    runtime::{Builder, Runtime},
    task::AbortHandle,
};

/// The bytes of one connection.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub to_server: Vec<u8>,
    pub to_client: Vec<u8>,
}

#[derive(Debug)]
pub struct Proxy {
    address: SocketAddr,
    links: Arc<Mutex<Vec<Arc<RelayedConnection>>>>,
    _runtime: Runtime,
}

#[derive(Debug, Default)]
struct RelayedConnection {
    recording: Mutex<Recording>,
    silent: AtomicBool,
    relay: Mutex<Option<AbortHandle>>,
}

impl Proxy {
    pub fn to(server: SocketAddr) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, links) = (listener.local_addr().unwrap(), Arc::<Mutex<Vec<_>>>::default());
        let accepted = links.clone();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let link = Arc::new(RelayedConnection::default());
                // Under the lock, so that a link carries nothing before it can be cut.
                let mut accepted = accepted.lock();
                let relay = tokio::spawn(link.clone().relay(client, server));
                *link.relay.lock() = Some(relay.abort_handle());
                accepted.push(link);
            }
        });
        Self { address, links, _runtime: runtime }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Every connection so far, oldest first.
    pub fn recordings(&self) -> Vec<Recording> {
        self.links.lock().iter().map(|link| link.recording.lock().clone()).collect()
    }

    /// Closes the connections that are open. New ones work.
    pub fn cut(&self) {
        for link in self.links.lock().iter() {
            link.relay.lock().iter().for_each(AbortHandle::abort);
        }
    }

    /// The connections that are open drop every byte from now on, and close nothing. New ones work.
    pub fn silence(&self) {
        self.links.lock().iter().for_each(|link| link.silent.store(true, SeqCst));
    }
}

impl RelayedConnection {
    async fn relay(self: Arc<Self>, client: TcpStream, server: SocketAddr) -> std::io::Result<()> {
        let server = TcpStream::connect(server).await?;
        client.set_nodelay(true).and(server.set_nodelay(true))?;
        let ((from_client, to_client), (from_server, to_server)) = (client.into_split(), server.into_split());
        tokio::join!(
            self.carry(from_client, to_server, |recording| &mut recording.to_server),
            self.carry(from_server, to_client, |recording| &mut recording.to_client),
        );
        Ok(())
    }

    async fn carry(
        &self,
        mut from: OwnedReadHalf,
        mut to: OwnedWriteHalf,
        side: fn(&mut Recording) -> &mut Vec<u8>,
    ) {
        let mut buffer = vec![0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            if !self.silent.load(SeqCst) {
                side(&mut self.recording.lock()).extend(&buffer[..length]);
                if to.write_all(&buffer[..length]).await.is_err() {
                    break;
                }
            }
        }
        if self.silent.load(SeqCst) {
            // The other end must find out for itself.
            std::future::pending().await
        }
    }
}
