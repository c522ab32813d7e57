//! The gRPC services. `Play` carries nearly all the traffic, so it works on HTTP/2 streams
//! directly; every other method goes through tonic.

mod bridge;
mod caller;
mod lookup;
mod play;
mod status;
mod watch;

use std::{sync::Arc, time::Duration};

use broadside_proto::{DESCRIPTORS, v1::coordinator_server::SERVICE_NAME};
use bytes::Bytes;
use h2::{RecvStream, server::SendResponse};
use http::{Request, Response};
use tokio::time::timeout;
use tonic::{Status, body::Body, server::Grpc, service::Routes};
use tonic_health::ServingStatus;
use tonic_prost::ProstCodec;
use tower::{ServiceExt, service_fn};

pub(crate) use self::caller::Caller;
use self::status::reword_oversized;
use crate::{directory::Directory, failure::shutting_down, quota::Origin};

const METHOD_PREFIX: &str = "/broadside.v1.Coordinator/";
/// For a request to arrive and its answer to begin.
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub(crate) struct Services {
    directory: Arc<Directory>,
    /// Health, and both versions of reflection.
    standard: Routes,
}

impl Services {
    pub(crate) async fn new(directory: Arc<Directory>) -> Arc<Self> {
        let most_bytes = directory.limits.message_bytes as usize;
        let (reporter, health) = tonic_health::server::health_reporter();
        reporter.set_service_status(SERVICE_NAME, ServingStatus::Serving).await;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let valid = "the descriptors were made by the build";
        let standard = Routes::new(health.max_decoding_message_size(most_bytes))
            .add_service(reflection().build_v1().expect(valid).max_decoding_message_size(most_bytes))
            .add_service(reflection().build_v1alpha().expect(valid).max_decoding_message_size(most_bytes))
            .prepare();
        Arc::new(Self { directory, standard })
    }

    /// Answers a call in a task of its own, which ends with the stream at the latest.
    pub(crate) fn answer(
        self: &Arc<Self>,
        caller: &Arc<Caller>,
        request: Request<RecvStream>,
        mut respond: SendResponse<Bytes>,
    ) {
        if let Err(refusal) = caller.admit(&self.directory) {
            // The caller may have gone already.
            _ = respond.send_response(refusal.into_http(), true);
        } else if request.uri().path().strip_prefix(METHOD_PREFIX) == Some("Play") {
            play::start(self.directory.clone(), caller.clone(), request.into_body(), respond);
        } else {
            let (services, origin) = (self.clone(), caller.origin);
            let response = async move {
                let routing =
                    timeout(CALL_TIMEOUT, services.route(request.map(bridge::request_body), origin)).await;
                routing.unwrap_or_else(|_| Status::deadline_exceeded("the call took too long").into_http())
            };
            tokio::spawn(bridge::send(response, respond));
        }
    }

    async fn route(&self, request: Request<Body>, origin: Origin) -> Response<Body> {
        let directory = &self.directory;
        let most_bytes = directory.limits.message_bytes as usize;
        macro_rules! call {
            ($kind:ident, $method:path) => {
                Grpc::new(ProstCodec::default())
                    .max_decoding_message_size(most_bytes)
                    .$kind(service_fn(|request| $method(directory.clone(), origin, request)), request)
                    .await
            };
        }
        let response = match request.uri().path().strip_prefix(METHOD_PREFIX) {
            Some("ListGames") => call!(unary, lookup::list_games),
            Some("GetGame") => call!(unary, lookup::get_game),
            Some("Watch") => call!(server_streaming, watch::watch),
            _ => self.standard.clone().oneshot(request).await.unwrap_or_else(|never| match never {}),
        };
        match response.extensions().get::<Status>() {
            Some(status) => reword_oversized(status.clone(), directory).into_http(),
            None => response,
        }
    }
}
