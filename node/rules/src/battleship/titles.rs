//! Who has won.

/// How a seat ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub score: u32,
    /// Neither sunk nor forfeited.
    pub afloat: bool,
    pub honest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Titles {
    pub survivor: bool,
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
