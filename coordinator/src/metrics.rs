//! Prometheus metrics.

use std::sync::Arc;

use axum::{Router, routing::get};
use http::header::CONTENT_TYPE;
use parking_lot::Mutex;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};
use tokio::net::TcpListener;
use tonic::{Code, Status};

use crate::failure::failure;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Debug)]
pub(crate) struct Metrics {
    pub connections: Gauge,
    pub games: Gauge,
    pub players: Gauge,
    pub watchers: Gauge,
    pub games_created: Counter,
    pub games_closed: Counter,
    pub rounds: Counter,
    pub commands: Counter,
    pub refusals: Counter,
    pub log_bytes: Counter,
    pub sync_seconds: Histogram,
    limits_hit: Family<[(&'static str, &'static str); 1], Counter>,
    registry: Mutex<Registry>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("broadside");
        let sync_seconds = Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        registry.register("sync_seconds", "The time to write and sync one batch", sync_seconds.clone());
        Self {
            connections: add(&mut registry, "connections", "Open connections"),
            games: add(&mut registry, "games", "Games in memory"),
            players: add(&mut registry, "players", "Seats that are online"),
            watchers: add(&mut registry, "watchers", "Open Watch streams"),
            games_created: add(&mut registry, "games_created", "Games created"),
            games_closed: add(&mut registry, "games_closed", "Games finished or cancelled"),
            rounds: add(&mut registry, "rounds", "Rounds and plies opened"),
            commands: add(&mut registry, "commands", "Commands received"),
            refusals: add(&mut registry, "refusals", "Commands refused"),
            log_bytes: add(&mut registry, "log_bytes", "Bytes of entries logged"),
            limits_hit: add(&mut registry, "limits_hit", "Requests turned away, by limit"),
            sync_seconds,
            registry: registry.into(),
        }
    }

    pub(crate) fn add_gauge(&self, name: &str, help: &str) -> Gauge {
        let gauge = Gauge::default();
        self.registry.lock().register(name, help, gauge.clone());
        gauge
    }

    /// Counts a request that is turned away, and gives its status.
    pub(crate) fn limit_hit(&self, limit: &'static str, message: String) -> Status {
        self.limits_hit.get_or_create(&[("limit", limit)]).inc();
        tracing::debug!(limit, "turned a request away");
        failure(Code::ResourceExhausted, "limit", message)
    }

    pub(crate) async fn serve(self: Arc<Self>, listener: TcpListener) {
        let page = async move || {
            let mut text = String::new();
            encode(&mut text, &self.registry.lock()).expect("a String takes any text");
            ([(CONTENT_TYPE, OPEN_METRICS)], text)
        };
        if let Err(error) = axum::serve(listener, Router::new().route("/metrics", get(page))).await {
            tracing::error!(%error, "the metrics are no longer served");
        }
    }
}

/// Adds one to a gauge for as long as it lives.
#[derive(Debug)]
pub(crate) struct Counted(Gauge);

impl Counted {
    pub(crate) fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
