//! A coordinator that logs what it is sent when a test says so, and what the sessions then tell.

use std::mem;

use broadside_core::{
    ClosedLog, Halt, SeatOptions, SeatRequest, SeatState, Session, events, parse_command, stored,
};
use broadside_proto::{
    GameCode, NEWEST_PROTOCOL, PROTOCOL, dice,
    v1::{
        self, Activity, Entry, Forfeit, PlayResponse, Settings, entry::Kind,
        play_request::Command as Request, player_command::Command, player_event::Event, settings,
    },
};
use broadside_rules::battleship::{Fleet, Grid};
use bytes::Bytes;
use prost::Message;
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

pub(crate) const ANA: usize = 0;
pub(crate) const BO: usize = 1;
pub(crate) const CLOCK_MS: u32 = 60_000;
pub(crate) const TURN_MS: u32 = 30_000;
const NAMES: [&str; 2] = ["Ana", "Bo"];
/// It lies in the first row, so a shot at any other misses.
const FLEET: &str = "carrier A1 h\nbattleship A1 h\ncruiser A1 h\nsubmarine A1 h\ndestroyer A1 h\n";

pub(crate) fn game() -> GameCode {
    "K7QM2X".parse().unwrap()
}

pub(crate) fn battleship() -> Settings {
    let game = v1::BattleshipSettings { side: 5, max_rounds: 50, turn_seconds: TURN_MS / 1000 };
    Settings { players: 2, grace_seconds: 120, kind: Some(settings::Kind::Battleship(game)) }
}

pub(crate) fn curuk() -> Settings {
    let game = v1::CurukSettings { clock_seconds: CLOCK_MS / 1000, cutoff: false };
    Settings { players: 2, grace_seconds: 120, kind: Some(settings::Kind::Curuk(game)) }
}

pub(crate) struct ScriptedSeat {
    pub(crate) session: Session,
    /// What it last asked to have saved.
    pub(crate) saved: Vec<u8>,
    /// What it has sent and the coordinator has not dealt with.
    pub(crate) sent: Vec<Request>,
    pub(crate) told: Vec<Event>,
    pub(crate) closed_log: Option<ClosedLog>,
    is_linked: bool,
}

pub(crate) struct ScriptedGame {
    pub(crate) seats: Vec<ScriptedSeat>,
    pub(crate) log: Vec<Bytes>,
    settings: Settings,
    rng: ChaCha8Rng,
}

impl ScriptedGame {
    /// A game whose log states this version, with nobody seated yet.
    pub(crate) fn created(settings: Settings, protocol: u32) -> Self {
        let created = v1::Created { game: game().to_string(), settings: Some(settings), protocol };
        let log = vec![Entry::from(Kind::Created(created)).encode_to_vec().into()];
        Self { seats: Vec::new(), log, settings, rng: ChaCha8Rng::seed_from_u64(1) }
    }

    /// Two people, at the first shot or move.
    pub(crate) fn started(settings: Settings) -> Self {
        Self::created(settings, PROTOCOL).seat_both(false, SeatOptions::default()).start()
    }

    pub(crate) fn seat_both(mut self, bo_is_a_bot: bool, options: SeatOptions) -> Self {
        self.seat(false, options).unwrap();
        self.seat(bo_is_a_bot, options).unwrap();
        self
    }

    pub(crate) fn seat(&mut self, bot: bool, options: SeatOptions) -> Result<(), Halt> {
        let (index, rng) = (self.seats.len(), &mut self.rng);
        let state =
            SeatState::new(game(), self.settings, NAMES[index].parse().unwrap(), bot, SeatRequest::Join, rng);
        let saved = stored::to_bytes(&state).unwrap();
        let mut session = Session::new(state).with_options(options);
        if session.grid().is_ok() {
            let fleet = events::fleet(&Fleet::from_plain(FLEET, Grid::SMALLEST).unwrap());
            assert_eq!(session.command(Command::Place(fleet), rng), None);
        }
        self.append(Entry::about(index as u32 + 1, Kind::Seated(session.hello().join.unwrap())));
        let (sent, told) = Default::default();
        self.seats.push(ScriptedSeat { session, saved, sent, told, closed_log: None, is_linked: false });
        self.connect(index)
    }

    pub(crate) fn start(mut self) -> Self {
        self.log_what_was_sent();
        self.append(Kind::Started(v1::Started {}).into());
        if let [[Request::Seed(one)], [Request::Seed(two)]] = [ANA, BO].map(|seat| &self.seats[seat].sent[..])
        {
            let roll = dice::roll(&one.seed, &two.seed);
            self.log_what_was_sent();
            self.append(Kind::Rolled(roll).into());
        }
        self
    }

    pub(crate) fn connect(&mut self, index: usize) -> Result<(), Halt> {
        let seat = &mut self.seats[index];
        let entries = self.log.iter().skip(seat.session.hello().after as usize).cloned().collect();
        let welcome =
            v1::Welcome { seat: index as u32 + 1, seq: self.log.len() as u32, protocol: NEWEST_PROTOCOL };
        seat.is_linked = true;
        seat.receive(PlayResponse { welcome: Some(welcome), entries, ..Default::default() })
    }

    pub(crate) fn cut(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        seat.session.link_lost();
        (seat.is_linked, seat.sent) = (false, Vec::new());
    }

    /// The seat starts again from what it saved, with no link yet.
    pub(crate) fn restart(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        (seat.session, seat.told) = (Session::new(stored::from_bytes(&seat.saved).unwrap()), Vec::new());
        self.cut(index);
    }

    pub(crate) fn append(&mut self, entry: Entry) {
        self.log.push(entry.encode_to_vec().into());
        self.send(&PlayResponse {
            entries: self.log.last().cloned().into_iter().collect(),
            ..Default::default()
        });
    }

    pub(crate) fn send_status(&mut self, status: v1::Status) {
        let status = Some(v1::Status { seq: self.log.len() as u32, ..status });
        self.send(&PlayResponse { status, ..Default::default() });
    }

    fn send(&mut self, response: &PlayResponse) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_linked) {
            seat.receive(response.clone()).unwrap();
        }
    }

    fn take_sent(&mut self) -> Vec<(u32, Request)> {
        let by_seat = (1..).zip(&mut self.seats);
        by_seat
            .flat_map(|(number, seat)| mem::take(&mut seat.sent).into_iter().map(move |sent| (number, sent)))
            .collect()
    }

    /// Everything that makes an entry by itself. The rest is dropped.
    pub(crate) fn log_what_was_sent(&mut self) {
        for (seat, request) in self.take_sent() {
            let kind = match request {
                Request::Commit(committed) => Kind::Committed(committed),
                Request::Seed(seeded) => Kind::Seeded(seeded),
                Request::Move(moved) => Kind::Moved(v1::Moved { clock_ms: CLOCK_MS - 1000, ..moved }),
                Request::CallEnd(ended) => Kind::Ended(ended),
                Request::Open(opening) => Kind::Opened(opening),
                Request::Reveal(revealed) => Kind::Revealed(revealed),
                _ => continue,
            };
            self.append(Entry::about(seat, kind));
        }
    }

    pub(crate) fn release_salvo(&mut self, round: u32) {
        let shots = self.take_sent().into_iter().filter_map(|(seat, request)| match request {
            Request::Fire(fire) => Some(v1::Shot { seat, cell: fire.cell, ..Default::default() }),
            _ => None,
        });
        self.append(Kind::Salvo(v1::Salvo { round, shots: shots.collect(), ..Default::default() }).into());
    }

    pub(crate) fn release_reports(&mut self, round: u32) {
        let seats = self.take_sent().into_iter().filter_map(|(seat, request)| match request {
            Request::Report(v1::Report { afloat, sealed, .. }) => {
                Some(v1::SeatReports { seat, afloat, sealed, ..Default::default() })
            }
            _ => None,
        });
        self.append(Kind::Reports(v1::Reports { round, seats: seats.collect() }).into());
    }

    pub(crate) fn land(&mut self, round: u32) {
        self.release_salvo(round);
        self.release_reports(round);
    }

    pub(crate) fn forfeit(&mut self, index: usize, reason: Forfeit) {
        self.append(Entry::about(index as u32 + 1, Kind::Forfeited(v1::Forfeited { reason: reason.into() })));
        self.append(Kind::Ended(v1::Ended {}).into());
    }

    /// Logs the openings and the close, and gives the result that both are told.
    pub(crate) fn close(&mut self) -> v1::GameOver {
        self.log_what_was_sent();
        self.append(Kind::Closed(v1::Closed::default()).into());
        let [Some(Event::GameOver(result)), other] =
            [ANA, BO].map(|seat| self.seats[seat].told.last().cloned())
        else {
            panic!("the game is not over");
        };
        assert_eq!(other, Some(Event::GameOver(result.clone())));
        result
    }

    pub(crate) fn answer(&mut self, index: usize, command: Command) -> Option<Event> {
        let seat = &mut self.seats[index];
        let answer = seat.session.command(command, &mut self.rng);
        seat.collect();
        answer
    }

    /// The code of the command's refusal, if it is refused.
    pub(crate) fn refusal(&mut self, index: usize, command: Command) -> Option<String> {
        if let Some(Event::Refused(refused)) = self.answer(index, command) {
            Some(refused.code)
        } else {
            None
        }
    }

    /// Types a command that has no answer.
    #[track_caller]
    pub(crate) fn say(&mut self, index: usize, line: &str) {
        assert_eq!(self.answer(index, typed(line)), None);
    }

    pub(crate) fn table(&self, index: usize) -> v1::Table {
        self.seats[index].session.table()
    }

    /// What this seat sees Ana and Bo do.
    pub(crate) fn activities(&self, index: usize) -> Vec<Activity> {
        self.table(index).seats.iter().map(v1::TableSeat::activity).collect()
    }

    /// In Curuk: the seat that may move, and the other.
    pub(crate) fn mover_and_other(&self) -> (usize, usize) {
        if self.table(ANA).may_act { (ANA, BO) } else { (BO, ANA) }
    }
}

pub(crate) fn typed(line: &str) -> Command {
    parse_command(line).unwrap()
}

impl ScriptedSeat {
    fn receive(&mut self, response: PlayResponse) -> Result<(), Halt> {
        let received = self.session.receive(response);
        self.collect();
        received
    }

    fn collect(&mut self) {
        let effects = self.session.take_effects().with_game_over();
        if effects.save {
            self.saved = stored::to_bytes(self.session.state().unwrap()).unwrap();
        }
        self.sent.extend(effects.requests.into_iter().filter_map(|request| request.command));
        self.told.extend(effects.events.into_iter().filter_map(|told| told.event));
        self.closed_log = self.closed_log.take().or(effects.closed_log);
    }
}
