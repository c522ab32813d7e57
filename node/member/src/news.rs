//! What a member knows, kept once for any number of readers, each of which has only a cursor.

use std::collections::VecDeque;

use broadside_node::{Node, NodeError};
use broadside_proto::v1::{self, room_event::Event};
use tokio::sync::watch;

/// A reader that falls further behind misses the oldest.
const KEPT_REMARKS: usize = 256;
/// More than a room has games that are not closed.
const KEPT_SEATS: usize = 10;

/// What happens to a member.
#[derive(Clone, Debug)]
pub enum MemberNews {
    /// It replaces the one before, and some may be left out. Its link is never empty.
    Room(Box<v1::Room>),
    /// A line of chat, a notice, a reaction or a refusal. A restart tells the latest chat again.
    Remark(Box<Event>),
    /// The node of the member's next game, which stops when that game is over or called off.
    Seat(Node),
    /// Why a seat was not taken, or was lost. The member stays in the room.
    SeatFailed(NodeError),
    /// Whether the room is being dialled again.
    Reconnecting(bool),
}

#[derive(Debug, Default)]
pub(crate) struct MemberLog {
    pub(crate) you: v1::You,
    pub(crate) room: v1::Room,
    /// How many visits have begun after the first.
    pub(crate) revisits: u32,
    pub(crate) is_reconnecting: bool,
    pub(crate) is_leaving: bool,
    pub(crate) end: Option<Result<(), NodeError>>,
    remarks: RecentNews,
    seats: RecentNews,
    chat_number: u32,
}

#[derive(Debug, Default)]
struct RecentNews {
    kept: VecDeque<MemberNews>,
    dropped: usize,
}

/// A reader of a member's news: the room as it is, the latest chat and seats, then whatever happens.
#[derive(Debug)]
pub struct NewsReader {
    log: watch::Receiver<MemberLog>,
    room: Option<v1::Room>,
    remarks: usize,
    seats: usize,
    is_reconnecting: bool,
}

impl MemberLog {
    pub(crate) fn new(you: v1::You, room: v1::Room) -> Self {
        Self { you, room, ..Self::default() }
    }

    pub(crate) fn hear(&mut self, event: Event) {
        match event {
            Event::You(you) => self.you = you,
            Event::Room(room) => self.room = *room,
            // Each visit hears the latest chat again.
            Event::Said(v1::Said { number, .. }) | Event::RoomNotice(v1::RoomNotice { number, .. })
                if number > self.chat_number =>
            {
                self.chat_number = number;
                self.remarks.push(MemberNews::Remark(event.into()), KEPT_REMARKS);
            }
            Event::Reacted(_) | Event::Refused(_) => {
                self.remarks.push(MemberNews::Remark(event.into()), KEPT_REMARKS)
            }
            _ => {}
        }
    }

    pub(crate) fn note_seat(&mut self, taken: Result<Node, NodeError>) {
        self.seats.push(taken.map_or_else(MemberNews::SeatFailed, MemberNews::Seat), KEPT_SEATS);
    }

    /// The nodes of the latest games.
    pub(crate) fn nodes(&self) -> Vec<Node> {
        let node =
            |news: &MemberNews| if let MemberNews::Seat(node) = news { Some(node.clone()) } else { None };
        self.seats.kept.iter().filter_map(node).collect()
    }
}

impl RecentNews {
    fn push(&mut self, news: MemberNews, most: usize) {
        self.kept.push_back(news);
        if self.kept.len() > most {
            self.kept.pop_front();
            self.dropped += 1;
        }
    }

    fn next(&self, cursor: &mut usize) -> Option<MemberNews> {
        let index = cursor.saturating_sub(self.dropped);
        self.kept.get(index).cloned().inspect(|_| *cursor = self.dropped + index + 1)
    }
}

impl NewsReader {
    pub(crate) fn new(log: watch::Receiver<MemberLog>) -> Self {
        Self { log, room: None, remarks: 0, seats: 0, is_reconnecting: false }
    }

    /// `None` once the member has left the room. Any other end is an error. Cancel-safe.
    pub async fn next(&mut self) -> Result<Option<MemberNews>, NodeError> {
        loop {
            if let Some(news) = self.try_next() {
                return Ok(Some(news));
            }
            if let Some(end) = self.log.borrow().end.clone() {
                return end.map(|()| None);
            }
            if self.log.changed().await.is_err() {
                return Ok(None);
            }
        }
    }

    /// `None` when the reader has caught up.
    pub fn try_next(&mut self) -> Option<MemberNews> {
        let log = self.log.borrow_and_update();
        if self.room.as_ref() != Some(&log.room) {
            return Some(MemberNews::Room(self.room.insert(log.room.clone()).clone().into()));
        }
        if std::mem::replace(&mut self.is_reconnecting, log.is_reconnecting) != log.is_reconnecting {
            return Some(MemberNews::Reconnecting(log.is_reconnecting));
        }
        log.remarks.next(&mut self.remarks).or_else(|| log.seats.next(&mut self.seats))
    }
}
