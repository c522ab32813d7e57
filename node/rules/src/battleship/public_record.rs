//! What everybody knows of a game: all actions, and what the fleets have said of their losses.

use std::slice;

use super::{Action, GameOptions, Losses, Placement, Sighting, Victim, defence::Hull};

/// Works out the public scores. They are never sent: all shots are public, so a wreck shows who got its points.
#[derive(Clone, Debug)]
pub struct PublicRecord {
    options: GameOptions,
    /// Kept only where there are wrecks.
    salvos: Vec<Vec<Action>>,
    scores: Vec<u32>,
    /// The ships whose wrecks are counted.
    wrecked: Vec<Victim>,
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
        Self {
            options,
            salvos: Vec::new(),
            wrecked: Vec::new(),
            scores: vec![0; if options.is_storm() { seats } else { 0 }],
        }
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
            seen.wrecks
                .extend(losses.wrecks.iter().filter_map(|&placement| self.count(round, seat, placement)));
        }
        seen.public_scores.clone_from(&self.scores);
        seen
    }

    /// Judges the salvos up to that round once more, on this ship alone. A wreck that they do not
    /// sink just then, or a ship's second, is a lie and counts for nothing.
    fn count(&mut self, sunk_in: u32, seat: usize, placement: Placement) -> Option<Wreck> {
        let (mut hull, mut scores, mut last_hits) = (Hull::new(placement), self.scores.clone(), Vec::new());
        for (round, salvo) in (1..=sunk_in).zip(&self.salvos) {
            let resolution = Hull::resolve(slice::from_mut(&mut hull), seat, salvo);
            for (score, report) in scores.iter_mut().zip(&resolution.reports) {
                *score += self.options.worth(round) * report.points();
            }
            last_hits = resolution.damage;
        }
        let victim = Victim { seat, ship: placement.ship };
        last_hits.first().filter(|hit| hit.sunk && !self.wrecked.contains(&victim))?;
        self.scores = scores;
        self.wrecked.push(victim);
        last_hits.dedup_by_key(|hit| hit.by);
        Some(Wreck { seat, placement, sunk_by: last_hits.iter().map(|hit| hit.by).collect() })
    }
}
