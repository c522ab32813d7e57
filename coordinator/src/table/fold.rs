//! How an entry changes the table. Live play and a restart both come through `apply`.

use std::time::Duration;

use broadside_proto::{
    NEWEST_PROTOCOL, PROTOCOL, SeatNumber,
    chain::{self, Hash, ORIGIN},
    v1::{Entry, Forfeit, Opening, Phase, entry::Kind},
};
use prost::Message;

use super::{
    GamePlay, StoredEntry, Table, UnreadableLog,
    reservation::ReservedSeats,
    seat::{FormerSeat, SeatExit, TakenSeat},
    steering::{PowerOwner, Steering},
};

impl Table {
    /// The table that made this log, with every seat offline.
    pub fn restore(log: &[StoredEntry], now: Duration) -> Result<Self, UnreadableLog> {
        let mut table = Self::named_by(log.first(), now)?;
        for (seq, stored) in (1..).zip(log) {
            let entry = Entry::decode(&stored.entry[..]).ok();
            entry.and_then(|entry| table.apply(entry, stored)).ok_or(UnreadableLog::Damaged { seq })?;
        }
        if let Some(turn) = table.play.open_turn() {
            turn.clock_started = None;
        }
        table.review_presence();
        Ok(table)
    }

    fn named_by(first: Option<&StoredEntry>, now: Duration) -> Result<Self, UnreadableLog> {
        let damaged = UnreadableLog::Damaged { seq: 1 };
        let kind = first.and_then(|stored| Entry::decode(&stored.entry[..]).ok()?.kind);
        let Some(Kind::Created(created)) = kind else { return Err(damaged) };
        if created.protocol > NEWEST_PROTOCOL {
            return Err(UnreadableLog::Newer { protocol: created.protocol });
        }
        match (created.game.parse(), created.settings) {
            (Ok(code), Some(settings)) if created.protocol >= PROTOCOL && settings.check().is_ok() => {
                Ok(Self { protocol: created.protocol, ..Self::empty(code, settings, now) })
            }
            _ => Err(damaged),
        }
    }

    /// Appends an entry about a seat, or about the whole table.
    pub(super) fn log(&mut self, seat: Option<SeatNumber>, kind: Kind) {
        self.log_with_private(seat, kind, Box::default());
    }

    pub(super) fn log_with_private(&mut self, seat: Option<SeatNumber>, kind: Kind, private: Box<[u8]>) {
        let entry = Entry::about(seat.map_or(0, SeatNumber::get), kind);
        let stored = StoredEntry { entry: entry.encode_to_vec().into(), private };
        self.apply(entry, &stored).expect("the table logs only what it has checked");
        self.unsaved.push(stored);
    }

    /// `None` if the entry does not fit.
    fn apply(&mut self, entry: Entry, stored: &StoredEntry) -> Option<()> {
        let hash = chain::extend(self.hashes.last().unwrap_or(&ORIGIN), &stored.entry);
        self.hashes.push(hash);
        let kind = entry.kind?;
        self.outline_is_news |= match &kind {
            Kind::Salvo(_) => false,
            Kind::Reports(reports) => reports.seats.iter().any(|seat| !seat.afloat),
            _ => true,
        };
        match kind {
            Kind::Created(_) if self.seq() > 1 => return None,
            Kind::Created(_) if stored.private.is_empty() => {}
            Kind::Created(_) => {
                self.reserved = Some(ReservedSeats::from_stored(&stored.private)?);
                self.steering = Steering::by(PowerOwner::Appointed(None));
            }
            Kind::Seated(seated) => {
                let number =
                    SeatNumber::new(entry.seat).filter(|seat| seat.get() <= self.settings.players)?;
                let seat = TakenSeat::new(&seated, self.seq(), stored.private[..].try_into().ok()?)?;
                let seat = TakenSeat { offline_since: self.stopwatch.reading(), ..seat };
                self.seats.insert(number, seat).is_none().then_some(())?;
            }
            Kind::Started(_) => {
                self.phase = Phase::Playing;
                // Curuk's first ply opens with the roll.
                self.round = u32::from(matches!(self.play, GamePlay::Battleship(_)));
                self.renew_deadlines();
            }
            Kind::Salvo(salvo) => self.apply_salvo(&salvo)?,
            Kind::Reports(reports) => self.apply_reports(&reports)?,
            Kind::Rolled(roll) => self.begin_turn(SeatNumber::new(roll.first_seat())?, hash)?,
            Kind::Paused(paused) => {
                // Older coordinators named no seat, since only the creator could pause.
                let creator = Some(SeatNumber::FIRST).filter(|&seat| self.is_creator(seat));
                self.steering.apply_paused(paused, SeatNumber::new(entry.seat).or(creator));
            }
            Kind::Ended(_) => self.apply_ended(),
            Kind::Closed(_) => {
                self.phase = Phase::Closed;
                self.seats.values_mut().for_each(|seat| seat.missed_the_close = !seat.is_online());
            }
            kind => self.apply_to_seat(SeatNumber::new(entry.seat)?, kind, &stored.private, hash)?,
        }
        Some(())
    }

    fn apply_to_seat(&mut self, number: SeatNumber, kind: Kind, private: &[u8], hash: Hash) -> Option<()> {
        let seat = self.seats.get_mut(&number)?;
        match kind {
            Kind::Left(left) => {
                let seat = self.seats.remove(&number)?;
                self.former_seats.push(FormerSeat { number, seat, freed: left.freed });
            }
            Kind::Committed(committed) => seat.commitment = Some(committed.commitment.try_into().ok()?),
            Kind::Skipped(skipped) => self.play.battleship_mut().ok()?.apply_skipped(number, skipped.round),
            Kind::Fogged(_) => (seat.in_fog, seat.fogs) = (true, seat.fogs + 1),
            Kind::Late(late) => self.apply_late(number, &late)?,
            Kind::Lifted(lifted) => self.apply_lifted(number, lifted)?,
            Kind::Forfeited(forfeited) => {
                (seat.exit, seat.in_fog) = (Some(SeatExit::Forfeited(forfeited.reason())), false);
                match &mut self.play {
                    GamePlay::Battleship(play) => play.discard_unreleased(number),
                    GamePlay::Curuk(play) if forfeited.reason() == Forfeit::Clock => {
                        play.run_out_clock(number)
                    }
                    GamePlay::Curuk(_) => {}
                }
            }
            Kind::Deposited(_) => seat.opening = Some(Opening::decode(private).ok()?.into()),
            Kind::Opened(opening) => (seat.opening, seat.opened) = (Some(opening.into()), true),
            Kind::Revealed(revealed) => seat.receiving_secret = Some(revealed.receiving_secret),
            Kind::Seeded(seeded) => self.play.curuk_mut().ok()?.apply_seeded(number, seeded),
            Kind::Moved(moved) => {
                self.play.curuk_mut().ok()?.apply_moved(number, moved);
                self.begin_turn(number.opponent(), hash)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn apply_ended(&mut self) {
        match &mut self.play {
            // The reports that end a game open no further round.
            GamePlay::Battleship(_) => self.round = self.round.saturating_sub(1).max(1),
            GamePlay::Curuk(play) => play.turn = None,
        }
        self.phase = Phase::Opening;
        self.begin_waiting();
    }

    pub(super) fn begin_round(&mut self) {
        self.round += 1;
        self.begin_waiting();
    }

    pub(super) fn begin_waiting(&mut self) {
        self.waiting_since = self.stopwatch.reading();
        if let GamePlay::Battleship(play) = &mut self.play {
            play.only_ghosts_since = None;
        }
    }
}
