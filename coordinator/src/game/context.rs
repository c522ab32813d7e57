//! What all games share.

use std::sync::Arc;

use crate::{admission::Admission, config::Limits, metrics::Metrics, store::Store};

#[derive(Debug)]
pub(crate) struct GameContext {
    pub store: Arc<Store>,
    pub admission: Arc<Admission>,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
}
