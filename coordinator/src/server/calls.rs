//! What every call passes on its way from a connection to a service.

use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use broadside_proto::{DESCRIPTORS, v1::coordinator_server::CoordinatorServer};
use futures_util::future::BoxFuture;
use http::{Request, Response};
use hyper::body::Incoming;
use tokio::time::{Instant, timeout};
use tonic::{Status, body::Body, service::Routes};
use tower::ServiceExt;

use crate::{
    directory::Directory,
    quota::Origin,
    rate::Rate,
    service::{Service, reword_oversized, shutting_down},
};

/// For a request to arrive and its answer to begin.
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// The coordinator's service, with health and both versions of reflection.
pub(super) async fn routes(directory: &Arc<Directory>) -> Routes {
    let most_bytes = directory.limits.message_bytes as usize;
    let coordinator =
        CoordinatorServer::new(Service(directory.clone())).max_decoding_message_size(most_bytes);
    let (reporter, health) = tonic_health::server::health_reporter();
    reporter.set_serving::<CoordinatorServer<Service>>().await;
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let valid = "the descriptors were made by the build";
    Routes::new(coordinator)
        .add_service(health.max_decoding_message_size(most_bytes))
        .add_service(reflection().build_v1().expect(valid).max_decoding_message_size(most_bytes))
        .add_service(reflection().build_v1alpha().expect(valid).max_decoding_message_size(most_bytes))
        .prepare()
}

/// The calls of one connection.
#[derive(Debug)]
pub(super) struct Calls {
    routes: Routes,
    directory: Arc<Directory>,
    origin: Origin,
    /// The answer to every call, if the connection is past a limit.
    refusal: Option<Status>,
    rate: Mutex<Rate>,
    any_made: AtomicBool,
}

impl Calls {
    pub(super) fn new(
        routes: Routes,
        directory: Arc<Directory>,
        origin: Origin,
        refusal: Option<Status>,
    ) -> Self {
        let rate = Mutex::new(Rate::per_second(directory.limits.commands_per_second, Instant::now()));
        Self { routes, directory, origin, refusal, rate, any_made: AtomicBool::new(false) }
    }

    /// Whether the connection has had a call let through.
    pub(super) fn any_made(&self) -> bool {
        self.any_made.load(Ordering::Relaxed)
    }

    fn admit(&self) -> Result<(), Status> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.directory.stop.is_cancelled() {
            return Err(shutting_down());
        }
        if !self.rate.lock().unwrap_or_else(PoisonError::into_inner).allows(Instant::now()) {
            let most = self.directory.limits.commands_per_second;
            let message = format!("too many calls: the limit is {most} a second");
            return Err(self.directory.metrics.limit_hit("commands_per_second", message));
        }
        self.any_made.store(true, Ordering::Relaxed);
        Ok(())
    }
}

impl hyper::service::Service<Request<Incoming>> for Calls {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn call(&self, mut request: Request<Incoming>) -> Self::Future {
        request.extensions_mut().insert(self.origin);
        let (admitted, routes, directory) = (self.admit(), self.routes.clone(), self.directory.clone());
        let answer = async move {
            admitted?;
            let Ok(response) = timeout(CALL_TIMEOUT, routes.oneshot(request))
                .await
                .map_err(|_| Status::deadline_exceeded("the call took too long"))?;
            match response.extensions().get::<Status>() {
                Some(status) => Err(reword_oversized(status.clone(), &directory)),
                None => Ok(response),
            }
        };
        Box::pin(async { Ok(answer.await.unwrap_or_else(Status::into_http)) })
    }
}
