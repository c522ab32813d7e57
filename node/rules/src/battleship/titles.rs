//! Who has won.

/// How a seat ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Counted from the true fleets.
    pub score: u32,
    /// Neither sunk nor forfeited.
    pub afloat: bool,
    /// The audit found the seat honest.
    pub honest: bool,
}

/// The titles that one seat holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Titles {
    /// Its fleet is still afloat.
    pub survivor: bool,
    /// No honest seat has more points.
    pub top_scorer: bool,
}

/// The titles of each seat. Only honest seats hold one, and ties share it.
pub fn titles(finishes: &[Finish]) -> Vec<Titles> {
    let best = finishes.iter().filter(|finish| finish.honest).map(|finish| finish.score).max();
    finishes
        .iter()
        .map(|finish| Titles {
            survivor: finish.honest && finish.afloat,
            top_scorer: finish.honest && Some(finish.score) == best,
        })
        .collect()
}
