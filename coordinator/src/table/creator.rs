//! The commands that only the creator of a game may give.

use broadside_proto::{
    CREATOR_SEAT,
    limits::PAUSES,
    v1::{Forfeit, Left, Paused, Remove, Skip, Skipped, entry::Kind},
};

use super::{Answer, Effect, Refusal, Stage, Table};

impl Table {
    pub(super) fn pause(&mut self, by: u32, pause: Paused) -> Answer {
        check_creator(by)?;
        match self.stage {
            _ if pause.paused == self.paused => return Ok(Effect::Nothing),
            Stage::Lobby => return Err(Refusal::NotStarted),
            Stage::Closed => return Err(Refusal::Over),
            _ if pause.paused && self.pauses >= PAUSES => return Err(Refusal::TooManyPauses),
            _ => self.log(0, Kind::Paused(pause)),
        }
        Ok(Effect::Advanced)
    }

    pub(super) fn skip(&mut self, by: u32, skip: Skip) -> Answer {
        check_creator(by)?;
        self.battleship()?;
        let seat = self.seat(skip.seat)?;
        if seat.skipped_round == Some(skip.round) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(skip.seat)?;
        if self.stage != Stage::Shots || skip.round != self.round {
            return Err(Refusal::NoShotsDue(skip.round));
        }
        if seat.shot.is_some() {
            return Err(Refusal::HasFired(seat.name.to_string()));
        }
        self.log(skip.seat, Kind::Skipped(Skipped { round: skip.round }));
        Ok(Effect::Advanced)
    }

    pub(super) fn drop_seat(&mut self, by: u32, target: &Remove) -> Answer {
        check_creator(by)?;
        self.check_target(target)?;
        if self.seat(target.seat)?.forfeit == Some(Forfeit::Dropped) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(target.seat)?;
        self.forfeit(target.seat, Forfeit::Dropped);
        Ok(Effect::Advanced)
    }

    pub(super) fn free_seat(&mut self, by: u32, target: &Remove) -> Answer {
        check_creator(by)?;
        if let Err(refusal) = self.check_target(target) {
            let mut departed = self.departed.iter().filter(|departed| departed.number == target.seat);
            let has_left = departed.any(|departed| departed.seat.is_called(&target.fleet));
            return if has_left { Ok(Effect::Nothing) } else { Err(refusal) };
        }
        match self.stage {
            Stage::Lobby if target.seat == CREATOR_SEAT => return Err(Refusal::OwnSeat),
            Stage::Lobby => self.log(target.seat, Kind::Left(Left { freed: true })),
            Stage::Closed => return Err(Refusal::Over),
            _ => return Err(Refusal::AlreadyStarted),
        }
        Ok(Effect::Advanced)
    }

    fn check_target(&self, target: &Remove) -> Result<(), Refusal> {
        let is_meant = self.seat(target.seat)?.is_called(&target.fleet);
        if is_meant { Ok(()) } else { Err(Refusal::OtherFleet(target.seat)) }
    }
}

fn check_creator(seat: u32) -> Result<(), Refusal> {
    if seat == CREATOR_SEAT { Ok(()) } else { Err(Refusal::NotCreator) }
}
