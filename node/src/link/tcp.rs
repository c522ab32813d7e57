//! The TCP connection under every link.

use std::{error::Error, iter, time::Duration};

use hyper_util::client::legacy::connect::HttpConnector;
use tokio::{net::TcpStream, time::timeout};
use tower::ServiceExt;

use super::{address::Address, proxy};
use crate::NodeError;

/// Shared among a name's addresses of one family. IPv6 and IPv4 are raced.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// For a dial with its handshakes.
pub(super) const DIAL_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) async fn connect(address: &Address) -> Result<TcpStream, NodeError> {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    connector.set_connect_timeout(Some(CONNECT_TIMEOUT));
    connector.enforce_http(false);
    let origin = address.origin()?;
    match proxy::for_address(&proxy::FROM_ENVIRONMENT, address) {
        Some(proxy) => proxy::tunnel(&proxy, connector, origin).await.map_err(|error| {
            address.unreachable(format_args!("through the proxy {}: {}", proxy.uri(), root_cause(&*error)))
        }),
        None => match connector.oneshot(origin).await {
            Ok(stream) => Ok(stream.into_inner()),
            Err(error) => Err(address.unreachable(root_cause(&error))),
        },
    }
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a dyn Error {
    iter::successors(Some(error), |&cause| cause.source()).last().unwrap_or(error)
}

/// Gives up on a server that takes longer than this.
pub(super) async fn within<T>(
    patience: Duration,
    address: &Address,
    attempt: impl Future<Output = Result<T, NodeError>>,
) -> Result<T, NodeError> {
    let too_slow = |_| address.unreachable(format_args!("no answer within {} s", patience.as_secs()));
    timeout(patience, attempt).await.map_err(too_slow)?
}
