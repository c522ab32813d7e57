//! A caller's `grpc-timeout`, which ends a stream too. tonic would apply it only until the answer begins.

use std::time::Duration;

use async_stream::stream;
use http::HeaderMap;
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, StreamBody};
use tokio::time::{Instant, timeout_at};
use tonic::{Status, body::Body};

const TIMEOUT_DIGITS: usize = 8;

pub(super) fn past_deadline() -> Status {
    Status::deadline_exceeded("the call took too long")
}

pub(super) fn until(deadline: Option<Instant>, mut body: Body) -> Body {
    let Some(deadline) = deadline.filter(|_| !body.is_end_stream()) else { return body };
    Body::new(StreamBody::new(stream! {
        while let Some(frame) = timeout_at(deadline, body.frame()).await.transpose() {
            let Ok(frame) = frame else {
                let mut trailers = HeaderMap::new();
                return yield past_deadline().add_header(&mut trailers).map(|()| Frame::trailers(trailers));
            };
            yield frame;
        }
    }))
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
