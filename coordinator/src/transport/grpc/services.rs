//! Leads each call to its method.

use std::{convert::Infallible, sync::Arc};

use axum::response::IntoResponse;
use broadside_proto::{DESCRIPTORS, v1::coordinator_server};
use bytes::Bytes;
use h2::{RecvStream, server::SendResponse};
use http::{Request, Response, StatusCode};
use tonic::{
    Status,
    body::Body,
    server::{Grpc, NamedService},
    service::Routes,
};
use tonic_health::{ServingStatus, pb::health_server};
use tonic_prost::ProstCodec;
use tonic_reflection::pb::{v1 as reflection_v1, v1alpha as reflection_v1alpha};
use tower::{Service, ServiceExt, service_fn};

use super::{
    bridge,
    caller::Caller,
    headers, lookup,
    play::GrpcLine,
    streams::{RequestStream, ResponseStream},
    watch,
};
use crate::{
    directory::Directory,
    quota::Origin,
    transport::{connections::ConnectionPlace, play::PlayCall, pulse::Pulse},
};

const METHOD_PREFIX: &str = "/broadside.v1.Coordinator/";
/// All that a connection past a limit may call.
const WAYS_TO_A_SEAT: [&str; 3] =
    ["/broadside.v1.Rooms/Enter", "/broadside.v1.Coordinator/GetGame", "/broadside.v1.Coordinator/Play"];

#[derive(Debug)]
pub(in crate::transport) struct Services {
    pub(super) directory: Arc<Directory>,
    /// Of the coordinator's own service, and those that were added.
    names: Vec<&'static str>,
    added: Routes,
    /// Those, with health and both versions of reflection.
    routes: Routes,
}

impl Services {
    pub(in crate::transport) async fn new(directory: Arc<Directory>) -> Self {
        Self::build(directory, vec![coordinator_server::SERVICE_NAME], Routes::default()).await
    }

    pub(in crate::transport) async fn with<S>(&self, service: S) -> Self
    where
        S: Service<Request<Body>, Error = Infallible> + NamedService + Clone + Send + Sync + 'static,
        S::Response: IntoResponse,
        S::Future: Send + 'static,
    {
        let names = [&self.names[..], &[S::NAME]].concat();
        Self::build(self.directory.clone(), names, self.added.clone().add_service(service)).await
    }

    async fn build(directory: Arc<Directory>, names: Vec<&'static str>, added: Routes) -> Self {
        let (reporter, health) = tonic_health::server::health_reporter();
        for name in &names {
            reporter.set_service_status(name, ServingStatus::Serving).await;
        }
        // The descriptors also hold services that are not served here.
        let reflection = |own_name| {
            let described = tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET);
            let served = names.iter().copied().chain([health_server::SERVICE_NAME, own_name]);
            served.fold(described, |builder, name| builder.with_service_name(name))
        };
        let valid = "the descriptors were made by the build";
        let v1 = reflection(reflection_v1::server_reflection_server::SERVICE_NAME).build_v1();
        let v1alpha = reflection(reflection_v1alpha::server_reflection_server::SERVICE_NAME).build_v1alpha();
        let routes = added
            .clone()
            .add_service(health)
            .add_service(v1.expect(valid))
            .add_service(v1alpha.expect(valid));
        Self { directory, names, added, routes: routes.prepare() }
    }

    /// Answers a call in a task of its own, which ends with the stream at the latest.
    pub(super) fn answer(
        self: &Arc<Self>,
        caller: &Arc<Caller>,
        request: Request<RecvStream>,
        mut respond: SendResponse<Bytes>,
    ) {
        // Whatever is sent here, the caller may have gone already.
        if !headers::is_grpc(request.headers()) {
            let mut head = Response::new(());
            *head.status_mut() = StatusCode::UNSUPPORTED_MEDIA_TYPE;
            return drop(respond.send_response(head, true));
        }
        let checked = caller.admit(request.headers(), &self.directory).and_then(|(client, place)| {
            let overflow = caller.overflow().or_else(|| place.as_ref().and_then(ConnectionPlace::overflow));
            if let Some(overflow) =
                overflow.as_ref().filter(|_| !WAYS_TO_A_SEAT.contains(&request.uri().path()))
            {
                return Err(overflow.refusal());
            }
            Ok((
                client,
                place,
                overflow,
                headers::protocol(request.headers())?,
                headers::deadline(request.headers())?,
            ))
        });
        let (client, place, overflow, protocol, deadline) = match checked {
            Ok(checked) => checked,
            Err(refusal) => {
                return drop(respond.send_response(headers::response_head(Status::into_http(refusal)), true));
            }
        };
        let mut request = request.map(|stream| RequestStream::new(stream, self.directory.clone()));
        if request.uri().path().strip_prefix(METHOD_PREFIX) == Some("Play") {
            // The head goes out at once, since some clients wait for it before they send the hello.
            let Ok(responses) = respond.send_response(headers::response_head(Response::new(())), false)
            else {
                return;
            };
            let line =
                Box::new(GrpcLine::new(request.into_body(), ResponseStream(responses), caller.clone()));
            let (directory, origin, pulse) =
                (self.directory.clone(), client.into(), Pulse::new(false, deadline));
            let mut call =
                PlayCall { directory, origin, overflow, protocol, watches_without_token: false, pulse };
            tokio::spawn(async move {
                let _place = place;
                call.run(line).await;
            });
        } else {
            request.extensions_mut().insert(client);
            overflow.map(|overflow| request.extensions_mut().insert(overflow));
            let response = self.clone().route(client.into(), request.map(bridge::request_body));
            tokio::spawn(async move {
                let _place = place;
                bridge::send(response, respond, deadline).await
            });
        }
    }

    async fn route(self: Arc<Self>, origin: Origin, request: Request<Body>) -> Response<Body> {
        macro_rules! call {
            ($kind:ident, $method:path) => {
                Grpc::new(ProstCodec::default())
                    .$kind(service_fn(|request| $method(self.directory.clone(), origin, request)), request)
                    .await
            };
        }
        match request.uri().path().strip_prefix(METHOD_PREFIX) {
            Some("ListGames") => call!(unary, lookup::list_games),
            Some("GetGame") => call!(unary, lookup::get_game),
            Some("Watch") => call!(server_streaming, watch::watch),
            _ => self.routes.clone().oneshot(request).await.unwrap_or_else(|never| match never {}),
        }
    }
}
