//! What everybody knows of a game: all actions, and what the fleets have said of their losses.

use super::{Action, GameOptions, Losses, Placement, Sighting, Victim, defence::Hull};

/// Works out the public scores. They are never sent: all shots are public, so a wreck shows who got its points.
#[derive(Clone, Debug)]
pub struct PublicRecord {
    options: GameOptions,
    /// Kept only where there are wrecks.
    salvos: Vec<Vec<Action>>,
    scores: Vec<u32>,
}

/// A ship that has sunk, under the storm rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wreck {
    /// The owner.
    pub seat: usize,
    /// Where it lay.
    pub placement: Placement,
    /// The seats that hit it in the round in which it sank.
    pub sunk_by: Vec<usize>,
}

impl PublicRecord {
    /// Before the first round, at a table of so many.
    pub fn new(options: GameOptions, seats: usize) -> Self {
        Self { options, salvos: Vec::new(), scores: vec![0; if options.is_storm() { seats } else { 0 }] }
    }

    /// What anybody sees of a round, from the answers of some fleets: each one's seat, whether it is
    /// afloat, and its losses. Rounds come in order, and a round comes again for an answer that is late.
    pub fn land<'a>(
        &mut self,
        round: u32,
        salvo: &[Action],
        answers: impl IntoIterator<Item = (usize, bool, &'a Losses)>,
    ) -> Sighting {
        if self.options.is_storm() && round as usize > self.salvos.len() {
            self.salvos.push(salvo.to_vec());
        }
        let mut seen = Sighting { round, salvo: salvo.to_vec(), ..Sighting::default() };
        for (seat, afloat, losses) in answers {
            seen.sunk_fleets.extend((!afloat).then_some(seat));
            seen.sunk_ships.extend(losses.ships.iter().map(|ship| Victim { seat, ship }));
            seen.wrecks.extend(losses.wrecks.iter().map(|&placement| self.count(round, seat, placement)));
        }
        seen.public_scores.clone_from(&self.scores);
        seen
    }

    /// Judges the salvos up to that round once more, on this ship alone.
    fn count(&mut self, sunk_in: u32, seat: usize, placement: Placement) -> Wreck {
        let (mut hull, mut sunk_by) = (Hull::new(placement), Vec::new());
        for (round, salvo) in (1..=sunk_in).zip(&self.salvos) {
            let (resolution, worth) =
                (Hull::resolve(std::slice::from_mut(&mut hull), seat, salvo), self.options.worth(round));
            for (score, report) in self.scores.iter_mut().zip(&resolution.reports) {
                *score += worth * report.points();
            }
            sunk_by.extend(resolution.damage.iter().filter(|hit| hit.sunk).map(|hit| hit.by));
        }
        sunk_by.dedup();
        Wreck { seat, placement, sunk_by }
    }
}
