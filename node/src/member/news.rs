//! What a member knows, kept once for any number of readers, each of which has only a cursor.

use std::{collections::VecDeque, time::SystemTime};

use crate::{Node, NodeError};
use broadside_proto::{
    FleetName, GameCode,
    v1::{self, room_event::Event, room_request::Request},
};
use tokio::sync::watch;

use super::outbox::{NO_ID, Outbox};

/// A reader that falls further behind misses the oldest.
const KEPT_REMARKS: usize = 256;
/// More than a member has games that are not closed, except in a fast ladder.
const KEPT_SEATS: usize = 10;

/// What happens to a member.
#[derive(Clone, Debug)]
pub enum MemberNews {
    /// It replaces the one before, and some may be left out. Its link is never empty.
    Room(Box<v1::Room>),
    /// A line of chat, a notice, a reaction, a refusal or the key of an own link. A restart tells the latest chat again.
    Remark(Box<Event>),
    /// The node of the member's next game, which stops when that game is over or called off.
    Seat(Node),
    /// Why a seat was not taken, or was lost. The member stays in the room.
    SeatFailed(NodeError),
    /// Whether the room is being dialled again.
    Reconnecting(bool),
}

#[derive(Debug, Default)]
pub(super) struct MemberLog {
    pub(super) you: v1::You,
    pub(super) room: v1::Room,
    /// How many visits have begun.
    pub(super) visits: u32,
    /// The latest ticket whose seat another device has.
    pub(super) elsewhere: Option<v1::SeatTicket>,
    pub(super) outbox: Outbox,
    pub(super) is_reconnecting: bool,
    pub(super) is_leaving: bool,
    pub(super) end: Option<Result<(), NodeError>>,
    remarks: RecentNews,
    seats: RecentNews,
    /// The latest lines that were heard, newest first.
    chat: VecDeque<Event>,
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
    pub(super) fn new(you: v1::You, room: v1::Room, outbox: Outbox) -> Self {
        Self { you, room, outbox, ..Self::default() }
    }

    pub(super) fn begin_visit(&mut self, you: v1::You, room: v1::Room) {
        (self.you, self.room, self.is_reconnecting) = (you, room, false);
        self.visits += 1;
        let stale = self.outbox.begin_visit(SystemTime::now());
        self.hand_back_unanswered(stale);
    }

    pub(super) fn finish(&mut self, end: Result<(), NodeError>) {
        let mut unanswered = self.outbox.give_up_all();
        unanswered.retain(|request| !matches!(request, Request::Leave(_)));
        self.hand_back_unanswered(unanswered);
        self.end = Some(end);
    }

    pub(super) fn ask(&mut self, request: Request) {
        if self.outbox.is_full() || self.end.is_some() {
            return self
                .hand_back(request, refused("roomUnavailable", "the room is not taking requests just now"));
        }
        let game = game_meant(&request, &self.room);
        self.outbox.add(request, game.map_or("", |game| &game.game));
    }

    pub(super) fn hear(&mut self, event: Event) {
        match event {
            Event::You(you) => self.you = you,
            Event::Room(room) => self.room = *room,
            // A later site's kinds have neither words nor JSON here.
            Event::RoomNotice(notice) if v1::RoomNoticeKind::try_from(notice.kind).is_err() => {}
            // Each visit hears the latest chat again. After a restored backup, new lines have old numbers.
            Event::Said(_) | Event::RoomNotice(_) if !self.chat.contains(&event) => {
                self.chat.truncate(KEPT_REMARKS);
                self.chat.push_front(event.clone());
                self.remark(event);
            }
            Event::Answer(v1::Answer { id, refused }) => {
                if let Some((request, refused)) = self.outbox.take_answered(id).zip(refused) {
                    self.hand_back(request, refused);
                }
            }
            Event::OwnLink(_) | Event::Refused(_) => {
                self.outbox.take_answered(NO_ID);
                self.remark(event);
            }
            Event::Reacted(_) => self.remark(event),
            _ => {}
        }
    }

    /// Of a failure that ends nothing.
    pub(super) fn tell(&mut self, error: &NodeError) {
        self.remark(Event::Refused(error.clone().into()));
    }

    fn remark(&mut self, event: Event) {
        self.remarks.push(MemberNews::Remark(event.into()), KEPT_REMARKS);
    }

    fn hand_back_unanswered(&mut self, requests: Vec<Request>) {
        for request in requests {
            self.hand_back(request, refused("unanswered", "the room never answered a request"));
        }
    }

    fn hand_back(&mut self, request: Request, mut refused: v1::Refused) {
        if let Request::Say(text) = &request {
            refused.reason = format!("{} (you wrote: {text})", refused.reason);
        }
        let request = serde_json::to_string(&v1::RoomRequest::from(request));
        refused.values.extend(request.map(|request| ("request".to_owned(), request)));
        self.remark(Event::Refused(refused));
    }

    pub(super) fn note_seat(&mut self, taken: Result<Node, NodeError>) {
        self.seats.push(taken.map_or_else(MemberNews::SeatFailed, MemberNews::Seat), KEPT_SEATS);
    }

    /// The latest node in that game.
    pub(super) fn node_in(&self, game: GameCode) -> Option<Node> {
        self.nodes().into_iter().rfind(|node| node.game() == game)
    }

    /// The nodes of the latest games.
    pub(super) fn nodes(&self) -> Vec<Node> {
        let node =
            |news: &MemberNews| if let MemberNews::Seat(node) = news { Some(node.clone()) } else { None };
        self.seats.kept.iter().filter_map(node).collect()
    }
}

/// The game whose end makes the request void.
fn game_meant<'a>(request: &Request, room: &'a v1::Room) -> Option<&'a v1::RoomGame> {
    let seats = |game: &v1::RoomGame, fleet: &str| {
        game.seats.iter().any(|seat| seat.fleet.parse::<FleetName>().ok() == fleet.parse().ok())
    };
    let playing = room.playing.as_ref();
    match request {
        Request::Skip(fleet) => room.tables.iter().rfind(|game| seats(game, fleet)).or(playing),
        // After play, a drop ends the wait for the openings.
        Request::Drop(fleet) => {
            let named = room.closing.iter().chain(&room.tables).rfind(|game| seats(game, fleet));
            named.or(playing).or(room.closing.last())
        }
        // It is for every table, whichever ends first.
        Request::Pause(_) if room.tables.len() > 1 => None,
        _ => playing,
    }
}

fn refused(code: &str, reason: impl ToString) -> v1::Refused {
    v1::Refused { reason: reason.to_string(), code: code.to_owned(), ..Default::default() }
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
    pub(super) fn new(log: watch::Receiver<MemberLog>) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_told_once_even_if_a_restored_site_uses_its_number_again() {
        let log = watch::Sender::new(MemberLog::default());
        for (number, text) in [(7, "one"), (8, "two"), (7, "one"), (8, "after the restore")] {
            let said = v1::Said { name: "Bo".into(), text: text.into(), number };
            log.send_modify(|log| log.hear(Event::Said(said)));
        }
        let mut reader = NewsReader::new(log.subscribe());
        let texts = std::iter::from_fn(|| reader.try_next()).filter_map(|news| match news {
            MemberNews::Remark(ref remark) if let Event::Said(said) = &**remark => Some(said.text.clone()),
            _ => None,
        });
        assert_eq!(Vec::from_iter(texts), ["one", "two", "after the restore"]);
    }

    #[test]
    fn a_notice_of_an_unknown_kind_is_left_out() {
        let mut log = MemberLog::default();
        for kind in [v1::RoomNoticeKind::NewSeason.into(), 999] {
            log.hear(Event::RoomNotice(v1::RoomNotice { kind, ..Default::default() }));
        }
        assert_eq!(log.remarks.kept.len(), 1);
    }

    #[test]
    fn a_skip_or_a_drop_is_for_the_table_of_its_fleet() {
        let table = |fleet: &str| v1::RoomGame {
            seats: vec![v1::RoomSeat { fleet: fleet.into(), ..Default::default() }],
            ..Default::default()
        };
        let (tables, closing) = (vec![table("Ana"), table("Bo")], vec![table("Cy")]);
        let room = v1::Room { playing: Some(table("Ana")), tables, closing, ..Default::default() };
        assert_eq!(game_meant(&Request::Skip("bo".into()), &room), Some(&table("Bo")));
        assert_eq!(game_meant(&Request::Drop("Cy".into()), &room), Some(&table("Cy")));
        assert_eq!(game_meant(&Request::Abandon(true), &room), Some(&table("Ana")));
        assert_eq!(game_meant(&Request::Pause(true), &room), None);
    }

    #[test]
    fn between_games_a_drop_is_for_the_last_one_that_waits_for_an_opening() {
        let folder = tempfile::tempdir().unwrap();
        let game = |code: &str| v1::RoomGame { game: code.into(), ..Default::default() };
        let room = v1::Room { closing: vec![game("AAAAAA"), game("BBBBBB")], ..Default::default() };
        let mut log =
            MemberLog::new(v1::You::default(), room, Outbox::open(folder.path().join("requests.json")));
        log.ask(Request::Drop("Bo".into()));
        log.ask(Request::Abandon(true));
        log.room.playing = Some(game("CCCCCC"));
        log.ask(Request::Drop("Bo".into()));
        let games = log.outbox.take_unsent().into_iter().map(|request| request.game);
        assert_eq!(Vec::from_iter(games), ["BBBBBB", "", "CCCCCC"]);
    }
}
