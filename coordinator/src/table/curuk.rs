//! Curuk: the coordinator logs the roll, alternates the turns and stamps the time. It judges no move.

use std::time::Duration;

use broadside_proto::{
    SeatNumber,
    chain::{Hash, commitment},
    dice,
    limits::{NO_CLOCK_SECONDS, PLIES},
    signed::move_message,
    v1::{CurukSettings, Forfeit, Moved, Phase, Roll, Seeded, entry::Kind},
};

use super::{CommandRefusal, CommandResult, Effect, GamePlay, Table};

const OTHER_GAME: CommandRefusal = CommandRefusal::OtherKind("Curuk");

#[derive(Debug)]
pub(super) struct CurukPlay {
    /// Without clocks the time is still stamped, but never runs out.
    has_clocks: bool,
    /// From the roll until play ends.
    pub turn: Option<OpenTurn>,
    /// By seat.
    sides: [CurukSide; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OpenTurn {
    pub mover: SeatNumber,
    /// The hash of the entry that opened the turn, which the move's signature covers.
    follows: Hash,
    /// The stopwatch's reading when the mover's clock started. After a restart it waits for the mover.
    pub clock_started: Option<Duration>,
}

/// What one seat has sent, and what is left on its clock.
#[derive(Clone, Debug, Default)]
struct CurukSide {
    seed: Option<Vec<u8>>,
    clock: Duration,
    /// The ply and signature of its last move.
    last_move: Option<(u32, Vec<u8>)>,
}

impl CurukPlay {
    pub(super) fn new(settings: CurukSettings) -> Self {
        let side =
            CurukSide { clock: Duration::from_secs(settings.clock_seconds.into()), ..CurukSide::default() };
        Self {
            has_clocks: settings.clock_seconds != NO_CLOCK_SECONDS,
            turn: None,
            sides: [side.clone(), side],
        }
    }

    pub(super) fn waits_for(&self, seat: SeatNumber) -> bool {
        self.turn.map_or(self.sides[seat.index()].seed.is_none(), |turn| turn.mover == seat)
    }

    pub(super) fn roll(&self) -> Roll {
        let [one, two] = self.sides.each_ref().map(|side| side.seed.as_deref().unwrap_or_default());
        dice::roll(one, two)
    }

    /// What the seat's clock shows when the stopwatch shows `reading`.
    pub(super) fn clock_left(&self, seat: SeatNumber, reading: Duration) -> Duration {
        let started = self.turn.filter(|turn| turn.mover == seat).and_then(|turn| turn.clock_started);
        let used = started.map_or(Duration::ZERO, |started| reading.saturating_sub(started));
        self.sides[seat.index()].clock.saturating_sub(used)
    }

    /// The stopwatch's reading at which the mover's clock runs out.
    pub(super) fn clock_end(&self) -> Option<Duration> {
        let turn = self.turn.filter(|_| self.has_clocks)?;
        Some(turn.clock_started? + self.sides[turn.mover.index()].clock)
    }

    pub(super) fn run_out_clock(&mut self, seat: SeatNumber) {
        self.sides[seat.index()].clock = Duration::ZERO;
    }

    pub(super) fn apply_seeded(&mut self, seat: SeatNumber, seeded: Seeded) {
        self.sides[seat.index()].seed = Some(seeded.seed);
    }

    pub(super) fn apply_moved(&mut self, seat: SeatNumber, moved: Moved) {
        let side = &mut self.sides[seat.index()];
        side.clock = Duration::from_millis(moved.clock_ms.into());
        side.last_move = Some((moved.ply, moved.signature));
    }
}

impl GamePlay {
    pub(super) fn curuk(&self) -> Result<&CurukPlay, CommandRefusal> {
        if let Self::Curuk(play) = self { Ok(play) } else { Err(OTHER_GAME) }
    }

    pub(super) fn curuk_mut(&mut self) -> Result<&mut CurukPlay, CommandRefusal> {
        if let Self::Curuk(play) = self { Ok(play) } else { Err(OTHER_GAME) }
    }

    pub(super) fn open_turn(&mut self) -> Option<&mut OpenTurn> {
        self.curuk_mut().ok()?.turn.as_mut()
    }
}

impl Table {
    pub(super) fn seed(&mut self, seat: SeatNumber, seeded: Seeded) -> CommandResult {
        if self.play.curuk()?.sides[seat.index()].seed.as_ref() == Some(&seeded.seed) {
            return Ok(Effect::Nothing);
        }
        self.check_takes_part(seat)?;
        if seeded.seed.len() != size_of::<Hash>() {
            return Err(CommandRefusal::Length { what: "a seed", bytes: size_of::<Hash>() });
        }
        if self.seat(seat)?.commitment != Some(commitment(self.code, seat.get(), "", &seeded.seed)) {
            return Err(CommandRefusal::WrongSeed);
        }
        self.log(Some(seat), Kind::Seeded(seeded));
        Ok(Effect::Advanced)
    }

    pub(super) fn make_move(&mut self, seat: SeatNumber, moved: Moved) -> CommandResult {
        let play = self.play.curuk()?;
        match &play.sides[seat.index()].last_move {
            Some((ply, signature)) if moved.ply == *ply && moved.signature != *signature => {
                return Err(CommandRefusal::Changed("move"));
            }
            Some((ply, _)) if (1..=*ply).contains(&moved.ply) && moved.ply % 2 == ply % 2 => {
                return Ok(Effect::Nothing);
            }
            _ => self.check_takes_part(seat)?,
        }
        let turn = play.turn.ok_or(CommandRefusal::NotRolled)?;
        if turn.mover != seat || moved.ply != self.round {
            return Err(CommandRefusal::NotYourPly(moved.ply));
        }
        let message = move_message(self.code, seat.get(), &turn.follows, &moved);
        if !self.seat(seat)?.keys.have_signed(&message, &moved.signature) {
            return Err(CommandRefusal::Signature);
        }
        // The move came in time, so the clock must not read as run out.
        let clock_ms = (play.clock_left(seat, self.stopwatch.reading()).as_millis() as u32).max(1);
        self.log(Some(seat), Kind::Moved(Moved { clock_ms, ..moved }));
        if self.round > PLIES {
            // With equal clocks, the seat that would move next loses.
            let [mine, theirs] = [seat, seat.opponent()].map(|seat| seat.index());
            let sides = &self.play.curuk()?.sides;
            let slower = if sides[mine].clock < sides[theirs].clock { seat } else { seat.opponent() };
            self.forfeit(slower, Forfeit::Clock);
        }
        Ok(Effect::Advanced)
    }

    pub(super) fn call_end(&mut self, seat: SeatNumber) -> CommandResult {
        match (self.play.curuk()?.turn, self.phase) {
            (Some(_), _) => {
                self.end(Some(seat));
                Ok(Effect::Advanced)
            }
            (None, Phase::Opening | Phase::Closed) => Ok(Effect::Nothing),
            (None, _) => Err(CommandRefusal::NotRolled),
        }
    }

    /// `None` if no turn of this seat can follow.
    pub(super) fn begin_turn(&mut self, mover: SeatNumber, follows: Hash) -> Option<()> {
        self.seats.get(&mover)?;
        let clock_started = Some(self.stopwatch.reading());
        self.play.curuk_mut().ok()?.turn = Some(OpenTurn { mover, follows, clock_started });
        self.begin_round();
        Some(())
    }
}
