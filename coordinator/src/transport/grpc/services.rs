//! Leads each call to its method.

use std::{
    convert::Infallible,
    future,
    sync::{Arc, OnceLock},
    time::Duration,
};

use axum::response::IntoResponse;
use broadside_proto::{DESCRIPTORS, PROTOCOL, PROTOCOL_METADATA, REFUSAL_METADATA, v1::coordinator_server};
use http::{HeaderMap, Request, Response, StatusCode, header::CONTENT_TYPE};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::time::{Instant, timeout_at};
use tonic::{
    Code, Status,
    body::Body,
    server::{Grpc, NamedService},
    service::Routes,
};
use tonic_health::{ServingStatus, pb::health_server};
use tonic_prost::ProstCodec;
use tonic_reflection::pb::{v1 as reflection_v1, v1alpha as reflection_v1alpha};
use tower::{Service, ServiceExt, service_fn};

use super::{
    caller::Caller,
    deadline::{self, past_deadline},
    lookup,
    play::{GrpcLine, PlayCodec},
    watch,
};
use crate::{
    directory::Directory,
    transport::{
        ClientAddress, Overflow,
        connections::ConnectionPlace,
        play::{PlayCall, oversized},
        pulse::Pulse,
    },
};

/// For a request to arrive and its answer to begin.
const CALL_TIMEOUT: Duration = Duration::from_secs(30);
const METHOD_PREFIX: &str = "/broadside.v1.Coordinator/";
const REFLECTION_PREFIX: &str = "/grpc.reflection.";
/// All that a connection past a limit may call.
const WAYS_TO_A_SEAT: [&str; 3] =
    ["/broadside.v1.Rooms/Enter", "/broadside.v1.Coordinator/GetGame", "/broadside.v1.Coordinator/Play"];

#[derive(Debug)]
pub(in crate::transport) struct Services {
    pub(super) directory: Arc<Directory>,
    /// Of the coordinator's own service, and those that were added.
    names: Vec<&'static str>,
    added: Routes,
    /// Those, with health.
    routes: Routes,
    /// Both versions. They take over half a megabyte, and most sites are never asked.
    reflection: OnceLock<Routes>,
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
        let most = directory.limits.message_bytes as usize;
        let routes = added.clone().add_service(health.max_decoding_message_size(most)).prepare();
        Self { directory, names, added, routes, reflection: OnceLock::new() }
    }

    fn build_reflection(&self) -> Routes {
        let (names, most) = (&self.names, self.directory.limits.message_bytes as usize);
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
        Routes::new(v1.expect(valid).max_decoding_message_size(most))
            .add_service(v1alpha.expect(valid).max_decoding_message_size(most))
            .prepare()
    }

    pub(super) async fn answer(
        self: Arc<Self>,
        caller: Arc<Caller>,
        request: Request<Incoming>,
    ) -> Response<Body> {
        let kind = request.headers().get(CONTENT_TYPE);
        if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc")) {
            return StatusCode::UNSUPPORTED_MEDIA_TYPE.into_response().map(Body::new);
        }
        self.admit(&caller, request.map(Body::new)).await.unwrap_or_else(Status::into_http)
    }

    async fn admit(&self, caller: &Caller, request: Request<Body>) -> Result<Response<Body>, Status> {
        let (client, place) = caller.admit(request.headers(), &self.directory)?;
        let overflow = caller.overflow().or_else(|| place.as_ref().and_then(ConnectionPlace::overflow));
        if let Some(overflow) = overflow.as_ref().filter(|_| !WAYS_TO_A_SEAT.contains(&request.uri().path()))
        {
            return Err(overflow.refusal());
        }
        let (protocol, deadline) = (protocol(request.headers())?, deadline::deadline(request.headers())?);
        let begins_by = deadline.into_iter().fold(Instant::now() + CALL_TIMEOUT, Instant::min);
        let response = timeout_at(begins_by, self.route(client, overflow, protocol, request)).await;
        let response = response.map_err(|_| past_deadline())?.map(|body| deadline::until(deadline, body));
        // Our own statuses name their refusal, so this one is tonic's, for a request that is too large.
        let status = Status::from_header_map(response.headers());
        if status.is_some_and(|status| {
            status.code() == Code::OutOfRange && !status.metadata().contains_key(REFUSAL_METADATA)
        }) {
            return Err(oversized(&self.directory));
        }
        // A forwarded call has its place for as long as its answer lasts.
        let Some(place) = place else { return Ok(response) };
        Ok(response.map(|body| Body::new(body.inspect_frame(move |_| _ = &place))))
    }

    async fn route(
        &self,
        client: ClientAddress,
        overflow: Option<Arc<Overflow>>,
        protocol: u32,
        mut request: Request<Body>,
    ) -> Response<Body> {
        request.extensions_mut().insert(client);
        overflow.clone().map(|overflow| request.extensions_mut().insert(overflow));
        let (origin, most) = (client.into(), self.directory.limits.message_bytes as usize);
        let play = |directory: Arc<Directory>, origin, request: tonic::Request<_>| {
            let (line, responses) = GrpcLine::open(request.into_inner(), directory.clone());
            let (overflow, pulse) = (overflow.clone(), Pulse::new(false));
            let mut call =
                PlayCall { directory, origin, overflow, protocol, watches_without_token: false, pulse };
            let line = Box::new(line);
            tokio::spawn(async move { call.run(line).await });
            future::ready(Ok(tonic::Response::new(responses)))
        };
        macro_rules! call {
            ($codec:expr, $kind:ident, $method:expr) => {
                Grpc::new($codec)
                    .max_decoding_message_size(most)
                    .$kind(service_fn(|request| $method(self.directory.clone(), origin, request)), request)
                    .await
            };
        }
        match request.uri().path().strip_prefix(METHOD_PREFIX) {
            Some("Play") => call!(PlayCodec, streaming, play),
            Some("ListGames") => call!(ProstCodec::default(), unary, lookup::list_games),
            Some("GetGame") => call!(ProstCodec::default(), unary, lookup::get_game),
            Some("Watch") => call!(ProstCodec::default(), server_streaming, watch::watch),
            _ => {
                let routes = match request.uri().path().starts_with(REFLECTION_PREFIX) {
                    true => self.reflection.get_or_init(|| self.build_reflection()),
                    false => &self.routes,
                };
                routes.clone().oneshot(request).await.unwrap_or_else(|never| match never {})
            }
        }
    }
}

/// The highest version that the caller speaks.
fn protocol(headers: &HeaderMap) -> Result<u32, Status> {
    let Some(stated) = headers.get(PROTOCOL_METADATA) else { return Ok(PROTOCOL) };
    let version = stated.to_str().ok().and_then(|text| text.parse().ok());
    version.ok_or_else(|| Status::invalid_argument(format!("{PROTOCOL_METADATA} must be a number")))
}
