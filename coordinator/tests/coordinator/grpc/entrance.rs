//! A coordinator that shares its port with another server.

use std::{
    convert::Infallible,
    future::{Ready, ready},
    net::SocketAddr,
    task::{Context, Poll},
};

use broadside_coordinator::{ClientAddress, Config, Coordinator, Entrance, Proxies, Storage};
use broadside_proto::v1::{self, coordinator_client::CoordinatorClient};
use tokio::net::TcpListener;
use tonic::{Code, Request, Status, body::Body, server::NamedService};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use super::client::*;
use crate::messages::*;

async fn one_connection_per_address() -> Coordinator {
    let mut config = Config::new(Storage::Memory);
    config.limits.connections_per_address = 1;
    Coordinator::start_without_listener(config).await.unwrap()
}

async fn listen(entrance: Entrance) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            entrance.serve_grpc(socket);
        }
    });
    address
}

fn forwarded<T>(client: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("x-forwarded-for", client.parse().unwrap());
    request
}

fn local_proxy() -> Proxies {
    Proxies::new(vec!["127.0.0.1/32".parse().unwrap()])
}

#[test]
fn four_bytes_tell_grpc_from_the_web() {
    let told =
        [&b""[..], b"P", b"PRI", b"PRI * HTTP/2.0", b"\x16", b"PO", b"GET /", b"PRIX"].map(Entrance::is_grpc);
    assert_eq!(told, [None, None, None, Some(true), Some(true), Some(false), Some(false), Some(false)]);
}

#[tokio::test]
async fn its_own_nodes_are_not_counted_by_address_and_handed_connections_are() {
    let coordinator = one_connection_per_address().await;
    let _own = started::<3>(&coordinator).await;
    let address = listen(coordinator.entrance()).await;
    let mut first = CoordinatorClient::new(channel(address).await);
    assert_eq!(first.list_games(v1::ListGamesRequest {}).await.unwrap().into_inner().games.len(), 1);
    let second = CoordinatorClient::new(channel(address).await).list_games(v1::ListGamesRequest {}).await;
    assert_eq!(second.unwrap_err().message(), "your address is at its limit of connections, which is 1");
}

#[tokio::test]
async fn its_own_nodes_sit_down_though_visitors_hold_every_connection() {
    let mut config = Config::new(Storage::Memory);
    config.limits.connections = 1;
    let coordinator = Coordinator::start_without_listener(config).await.unwrap();
    let visitor = coordinator.entrance().admit(ClientAddress(Some([192, 0, 2, 1].into())));
    assert!(visitor.overflow().is_none());
    let _own = started::<3>(&coordinator).await;
    get_game(&coordinator, GAME).await.unwrap();
}

#[tokio::test]
async fn behind_a_proxy_each_client_has_its_own_limit() {
    let coordinator = one_connection_per_address().await;
    let _own = started::<2>(&coordinator).await;
    let address = listen(coordinator.entrance().behind(local_proxy())).await;
    let watch = async |client| {
        let request = forwarded(client, v1::WatchRequest { game: GAME.into(), ..Default::default() });
        CoordinatorClient::new(channel(address).await).watch(request).await
    };
    let _both = (watch("192.0.2.1").await.unwrap(), watch("192.0.2.2").await.unwrap());
    assert_eq!(watch("192.0.2.1").await.unwrap_err().code(), Code::ResourceExhausted);
}

/// Fails every call with its client's address.
#[derive(Clone)]
struct Mirror;

impl NamedService for Mirror {
    const NAME: &'static str = "test.Mirror";
}

impl tower::Service<http::Request<Body>> for Mirror {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = Ready<Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let ClientAddress(client) = request.extensions().get().unwrap();
        ready(Ok(Status::aborted(format!("{client:?}")).into_http()))
    }
}

#[tokio::test]
async fn an_added_service_is_healthy_and_learns_its_clients_address() {
    let coordinator = in_memory().await;
    let entrance = coordinator.entrance().with_service(Mirror).await;
    for (entrance, client) in [
        (entrance.clone().behind(local_proxy()), "Some(192.0.2.1)"),
        (entrance.clone().behind(Proxies::default()), "Some(192.0.2.1)"),
        (entrance, "Some(127.0.0.1)"),
    ] {
        let channel = channel(listen(entrance).await).await;
        let mut grpc = tonic::client::Grpc::new(channel.clone());
        grpc.ready().await.unwrap();
        let (path, codec) =
            ("/test.Mirror/Look".parse().unwrap(), tonic_prost::ProstCodec::<(), ()>::default());
        assert_eq!(grpc.unary(forwarded("192.0.2.1", ()), path, codec).await.unwrap_err().message(), client);
        HealthClient::new(channel).check(HealthCheckRequest { service: Mirror::NAME.into() }).await.unwrap();
    }
}
