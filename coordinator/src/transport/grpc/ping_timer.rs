//! The timer of HTTP/2's pings. Each of its waits has two parts: if the coordinator is suspended during the
//! first, the answer that came meanwhile is read in the second.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::{Duration, Instant},
};

use hyper::rt::{Sleep, Timer};
use tokio::time::{self, sleep_until};

const SECOND_PART: Duration = Duration::from_millis(250);

pub(super) struct PingTimer;

struct Wait {
    part: Pin<Box<time::Sleep>>,
    is_second: bool,
}

impl Timer for PingTimer {
    fn sleep(&self, duration: Duration) -> Pin<Box<dyn Sleep>> {
        self.sleep_until(Instant::now() + duration)
    }

    fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn Sleep>> {
        Box::pin(Wait { part: Box::pin(sleep_until(deadline.into())), is_second: false })
    }
}

impl Sleep for Wait {}

impl Future for Wait {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        ready!(self.part.as_mut().poll(context));
        if !std::mem::replace(&mut self.is_second, true) {
            self.part.as_mut().reset(time::Instant::now() + SECOND_PART);
        }
        self.part.as_mut().poll(context)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_wait_that_is_overdue_still_has_its_second_part() {
        let mut wait = PingTimer.sleep(Duration::ZERO);
        time::sleep(Duration::from_millis(5)).await;
        assert_eq!((&mut wait).now_or_never(), None);
        wait.await;
    }
}
