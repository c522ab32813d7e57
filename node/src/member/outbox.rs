//! The requests that the room has yet to answer. Each is sent again in every visit, also after a restart, and its id
//! makes it take effect once.

use std::{
    collections::VecDeque,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use crate::files;
use broadside_proto::v1::{RoomRequest, room_request::Request};
use serde::{Deserialize, Serialize};

/// Fewer than the ids that a room remembers, and than the requests that it takes at once.
const UNANSWERED: usize = 32;
/// A `start` from last week is no longer what its sender wants.
const STILL_MEANT: Duration = Duration::from_secs(10 * 60);
/// The room answers `own_link` without an id.
pub(super) const NO_ID: u32 = 0;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    path: PathBuf,
    waiting: VecDeque<Unanswered>,
    last_id: u32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Unanswered {
    request: RoomRequest,
    asked_at: SystemTime,
    /// In the present visit.
    #[serde(skip)]
    is_sent: bool,
}

impl Outbox {
    pub(super) fn open(path: PathBuf) -> Self {
        let saved = files::read_json(&path).inspect_err(|error| tracing::warn!("{error}"));
        Self { path, waiting: saved.ok().flatten().unwrap_or_default(), last_id: rand::random() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.waiting.len() >= UNANSWERED
    }

    /// A request that steers a game is for the `present_game` alone, however late it arrives.
    pub(super) fn add(&mut self, request: Request, present_game: &str) {
        use Request as R;
        let steers = matches!(request, R::Pause(_) | R::Skip(_) | R::Drop(_) | R::Abandon(_));
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        let request = RoomRequest {
            id: if matches!(request, R::OwnLink(_)) { NO_ID } else { self.last_id },
            game: if steers { present_game.to_owned() } else { String::new() },
            request: Some(request),
        };
        self.waiting.push_back(Unanswered { request, asked_at: SystemTime::now(), is_sent: false });
        self.save();
    }

    /// What the present visit has yet to send.
    pub(super) fn take_unsent(&mut self) -> Vec<RoomRequest> {
        let unsent = self.waiting.iter_mut().filter(|one| !one.is_sent);
        let send = |one: &mut Unanswered| {
            one.is_sent = true;
            one.request.clone()
        };
        unsent.map(send).collect()
    }

    pub(super) fn take_answered(&mut self, id: u32) -> Option<Request> {
        let answered = self.waiting.remove(self.waiting.iter().position(|one| one.request.id == id)?)?;
        self.save();
        answered.request.request
    }

    /// Gives up those that have waited too long, and has the others sent again.
    pub(super) fn begin_visit(&mut self, now: SystemTime) -> Vec<Request> {
        self.waiting.iter_mut().for_each(|one| one.is_sent = false);
        self.give_up(self.waiting.iter().take_while(|one| one.asked_at + STILL_MEANT < now).count())
    }

    pub(super) fn give_up_all(&mut self) -> Vec<Request> {
        self.give_up(self.waiting.len())
    }

    fn give_up(&mut self, oldest: usize) -> Vec<Request> {
        let given_up = self.waiting.drain(..oldest).filter_map(|one| one.request.request).collect();
        if oldest > 0 {
            self.save();
        }
        given_up
    }

    /// Whoever starts the member again wants neither to leave, nor a secret on the screen.
    fn save(&self) {
        let lasts =
            |one: &&Unanswered| !matches!(one.request.request, Some(Request::Leave(_) | Request::OwnLink(_)));
        if let Err(error) = files::write_json(&self.path, &Vec::from_iter(self.waiting.iter().filter(lasts)))
        {
            tracing::warn!("{error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restart_sends_again_what_is_unanswered_unless_it_is_stale() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Outbox::open(folder.path().join("requests.json"));
        let mut outbox = open();
        for request in [Request::Start(true), Request::Drop("Bo".into()), Request::Leave(true)] {
            outbox.add(request, "K7QM2X");
        }
        let sent = outbox.take_unsent();
        assert_eq!(Vec::from_iter(sent.iter().map(|one| &one.game)), ["", "K7QM2X", ""]);
        assert_eq!(outbox.take_unsent(), []);
        assert_eq!(outbox.take_answered(sent[0].id), Some(Request::Start(true)));

        let mut outbox = open();
        assert_eq!(outbox.begin_visit(SystemTime::now()), []);
        assert_eq!(outbox.take_unsent(), sent[1..2]);
        assert_eq!(outbox.begin_visit(SystemTime::now() + 2 * STILL_MEANT), [Request::Drop("Bo".into())]);
        assert!(open().is_empty());
    }
}
