//! The headers of a call, as gRPC's PROTOCOL-HTTP2.md has them.

use std::time::Duration;

use broadside_proto::{PROTOCOL, PROTOCOL_METADATA};
use http::{HeaderMap, HeaderValue, Response, header::CONTENT_TYPE};
use tokio::time::Instant;
use tonic::{Status, metadata::GRPC_CONTENT_TYPE};

const TIMEOUT_DIGITS: usize = 8;

pub(super) fn is_grpc(headers: &HeaderMap) -> bool {
    headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(GRPC_CONTENT_TYPE.as_bytes()))
}

/// Every response says that no compression is accepted.
pub(super) fn response_head(mut head: Response<()>) -> Response<()> {
    head.headers_mut().insert(CONTENT_TYPE, GRPC_CONTENT_TYPE);
    head.headers_mut().insert("grpc-accept-encoding", HeaderValue::from_static("identity"));
    head
}

pub(super) fn protocol(headers: &HeaderMap) -> Result<u32, Status> {
    let Some(stated) = headers.get(PROTOCOL_METADATA) else { return Ok(PROTOCOL) };
    let version = stated.to_str().ok().and_then(|text| text.parse().ok());
    version.ok_or_else(|| Status::invalid_argument(format!("{PROTOCOL_METADATA} must be a number")))
}

/// When the caller wants the call to end.
pub(super) fn deadline(headers: &HeaderMap) -> Result<Option<Instant>, Status> {
    let Some(stated) = headers.get("grpc-timeout") else { return Ok(None) };
    let timeout = stated.to_str().ok().and_then(parse_timeout);
    let timeout =
        timeout.ok_or_else(|| Status::invalid_argument("grpc-timeout must be a number and a unit"))?;
    Ok(Instant::now().checked_add(timeout))
}

fn parse_timeout(text: &str) -> Option<Duration> {
    let (digits, unit) = text.split_at(text.len().checked_sub(1)?);
    let count = digits.parse().ok().filter(|_| digits.len() <= TIMEOUT_DIGITS)?;
    let unit: fn(u64) -> Duration = match unit {
        "H" => Duration::from_hours,
        "M" => Duration::from_mins,
        "S" => Duration::from_secs,
        "m" => Duration::from_millis,
        "u" => Duration::from_micros,
        "n" => Duration::from_nanos,
        _ => return None,
    };
    Some(unit(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_has_up_to_eight_digits_and_a_unit() {
        let seconds = |text| parse_timeout(text).map(|timeout| timeout.as_secs_f64());
        let good = ["2H", "2M", "2S", "500m", "500000u", "62500000n"].map(seconds);
        assert_eq!(good, [7200.0, 120.0, 2.0, 0.5, 0.5, 0.0625].map(Some));
        assert_eq!(["", "S", "2", "2s", "-2S", "123456789S"].map(seconds), [None; 6]);
    }
}
