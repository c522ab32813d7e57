//! How an entry changes the table. Live play and a restart both come through `apply`.

use std::time::Duration;

use broadside_proto::{
    PROTOCOL,
    chain::{self, ORIGIN},
    v1::{Entry, Opening, Reports, Salvo, entry::Kind},
};
use prost::Message;

use super::{
    DamagedLog, Record, Stage, Table,
    curuk::Turn,
    seat::{Cell, Departed, Seat},
};

impl Table {
    /// The table that made these records, with every seat offline.
    pub fn restore(records: &[Record], now: Duration) -> Result<Self, DamagedLog> {
        let mut table = Self::named_by(records.first(), now).ok_or(DamagedLog { seq: 1 })?;
        for (seq, record) in (1..).zip(records) {
            let entry = Entry::decode(&record.entry[..]).ok();
            entry.and_then(|entry| table.apply(entry, record)).ok_or(DamagedLog { seq })?;
        }
        if let Stage::Move(turn) = &mut table.stage {
            turn.clock_started = None;
        }
        Ok(table)
    }

    fn named_by(first: Option<&Record>, now: Duration) -> Option<Self> {
        let Kind::Created(created) = Entry::decode(&first?.entry[..]).ok()?.kind? else { return None };
        let settings = created.settings.filter(|settings| settings.check().is_ok())?;
        (created.protocol == PROTOCOL).then_some(Self::empty(created.game.parse().ok()?, settings, now))
    }

    /// Appends an entry about a seat, or with 0 about the whole table.
    pub(super) fn log(&mut self, seat: u32, kind: Kind) {
        self.log_with_private(seat, kind, Box::default());
    }

    pub(super) fn log_with_private(&mut self, seat: u32, kind: Kind, private: Box<[u8]>) {
        let entry = Entry::about(seat, kind);
        let record = Record { entry: entry.encode_to_vec().into(), private };
        self.apply(entry, &record).expect("the table logs only what it has checked");
        self.unsaved.push(record);
    }

    /// `None` if the entry does not fit.
    fn apply(&mut self, entry: Entry, record: &Record) -> Option<()> {
        let hash = chain::extend(self.hashes.last().unwrap_or(&ORIGIN), &record.entry);
        self.hashes.push(hash);
        let number = entry.seat;
        let seat = self.seats.get_mut(&number);
        match entry.kind? {
            Kind::Created(_) => return (self.seq() == 1).then_some(()),
            Kind::Seated(seated) => {
                (seat.is_none() && (1..=self.settings.players).contains(&number)).then_some(())?;
                let clock = self.settings.curuk().map_or(0, |curuk| curuk.clock_seconds);
                let token_hash = record.private[..].try_into().ok()?;
                let seat = Seat::new(&seated, self.seq(), token_hash, Duration::from_secs(clock.into()))?;
                self.seats.insert(number, seat);
            }
            Kind::Left(left) => {
                let seat = self.seats.remove(&number)?;
                self.departed.push(Departed { number, seat, freed: left.freed });
            }
            Kind::Committed(committed) => seat?.commitment = Some(committed.commitment.try_into().ok()?),
            Kind::Started(_) => {
                self.renew_deadlines();
                match self.settings.battleship() {
                    Some(_) => self.begin_round(Stage::Shots),
                    None => self.begin(Stage::Seeds),
                }
            }
            Kind::Salvo(salvo) => self.apply_salvo(&salvo)?,
            Kind::Reports(reports) => self.apply_reports(&reports)?,
            Kind::Skipped(skipped) => seat?.skipped_round = Some(skipped.round),
            Kind::Forfeited(forfeited) => {
                let seat = seat?;
                (seat.forfeit, seat.shot, seat.report) = (Some(forfeited.reason()), None, None);
            }
            Kind::Paused(paused) => {
                self.paused = paused.paused;
                self.pauses += u32::from(paused.paused);
            }
            Kind::Deposited(_) => seat?.opening = Some(Opening::decode(&record.private[..]).ok()?.into()),
            Kind::Ended(_) => {
                // The reports that end a game open no further round.
                if self.stage == Stage::Shots && self.round > 1 {
                    self.round -= 1;
                }
                self.begin(Stage::Openings);
            }
            Kind::Opened(opening) => {
                let seat = seat?;
                (seat.opening, seat.opened) = (Some(opening.into()), true);
            }
            Kind::Revealed(revealed) => seat?.receiving_secret = Some(revealed.receiving_secret),
            Kind::Closed(_) => self.begin(Stage::Closed),
            Kind::Seeded(seeded) => seat?.seed = Some(seeded.seed),
            Kind::Rolled(roll) => self.begin_turn(roll.first_seat(), hash)?,
            Kind::Moved(moved) => {
                let seat = seat?;
                seat.clock = Duration::from_millis(moved.clock_ms.into());
                seat.last_move = Some((moved.ply, moved.signature));
                self.begin_turn(if number == 1 { 2 } else { 1 }, hash)?;
            }
        }
        Some(())
    }

    fn apply_salvo(&mut self, salvo: &Salvo) -> Option<()> {
        (self.stage == Stage::Shots && salvo.round == self.round).then_some(())?;
        for shot in &salvo.shots {
            self.seats.get_mut(&shot.seat)?.shot = Some(Cell::from_canonical(&shot.cell)?);
        }
        for seat in self.seats.values_mut().filter(|seat| !seat.is_out()) {
            seat.released_shots.push(seat.shot.take());
        }
        self.begin(Stage::Reports);
        Some(())
    }

    fn apply_reports(&mut self, reports: &Reports) -> Option<()> {
        (self.stage == Stage::Reports && reports.round == self.round).then_some(())?;
        for report in &reports.seats {
            let seat = self.seats.get_mut(&report.seat)?;
            (seat.sunk, seat.reported_rounds) = (!report.afloat, reports.round);
        }
        self.begin_round(Stage::Shots);
        Some(())
    }

    fn begin_turn(&mut self, mover: u32, follows: chain::Hash) -> Option<()> {
        self.seats.get(&mover)?;
        self.begin_round(Stage::Move(Turn { mover, follows, clock_started: Some(self.stopwatch.reading()) }));
        Some(())
    }

    fn begin_round(&mut self, stage: Stage) {
        self.round += 1;
        self.begin(stage);
    }

    fn begin(&mut self, stage: Stage) {
        self.stage = stage;
        self.waiting_since = self.stopwatch.reading();
    }
}
