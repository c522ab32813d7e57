//! The ways in which a stranger can be told to lie.

use broadside_proto::v1::LieKind;

use crate::{Answer, OwedReport, referee::cells_of};

/// A lie about a shot is told once, at the first chance, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deceit {
    HidesHit,
    InventsHit,
    /// Of two who hit one cell together, the second is told "too late".
    TellsTwoStories,
    HidesSinking,
    PaysWrongBonus,
    SealsRubbish,
    /// In every round from then on.
    AfloatWhenSunk,
    SunkWhenAfloat,
    /// Answers for another fleet all along, and opens the one that it committed to.
    MovesShip,
    /// Answers for another fleet all along, and opens that one.
    OpensMovedShip,
    /// Commits to a fleet without a destroyer, and opens it.
    IllegalFleet,
    OpensWrongKey,
    /// In every round, tells every seat that it hit and sank all five ships.
    GivesEverythingAway,
    /// Under party rules, tells the shooters of a sinking, but not the table.
    HidesPublicSinking,
    InventsPublicSinking,
}

/// What it does when its opening is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Farewell {
    #[default]
    Opens,
    /// Its signature stops at the salvo that it first answered falsely.
    SignsEarly,
    NeverOpens,
}

/// The first lie, as the liar knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Confession {
    pub kind: LieKind,
    /// 0 for a lie in the opening.
    pub round: u32,
}

impl Deceit {
    pub const ALL: [Self; 15] = [
        Self::HidesHit,
        Self::InventsHit,
        Self::TellsTwoStories,
        Self::HidesSinking,
        Self::PaysWrongBonus,
        Self::SealsRubbish,
        Self::AfloatWhenSunk,
        Self::SunkWhenAfloat,
        Self::MovesShip,
        Self::OpensMovedShip,
        Self::IllegalFleet,
        Self::OpensWrongKey,
        Self::GivesEverythingAway,
        Self::HidesPublicSinking,
        Self::InventsPublicSinking,
    ];

    pub(super) fn in_the_opening(self) -> Option<LieKind> {
        match self {
            Self::OpensMovedShip => Some(LieKind::OtherFleet),
            Self::IllegalFleet => Some(LieKind::IllegalFleet),
            Self::OpensWrongKey => Some(LieKind::WrongKey),
            _ => None,
        }
    }

    /// Falsifies one of the reports to the other seats, if this round gives the chance. A lie about
    /// a shot is about the one at this place in its volley.
    pub(super) fn falsify(
        self,
        reports: &mut [OwedReport],
        volleys: &[Option<String>],
        place: usize,
    ) -> Option<()> {
        let is_hit = |answer: &Answer| answer.hits.contains(&true);
        let mut answers = reports.iter_mut().map(|told| &mut told.shots[place]);
        match self {
            Self::HidesHit => answers.find(|answer| is_hit(answer))?.hits = [false; 5],
            Self::InventsHit => answers.find(|answer| **answer == Answer::default())?.hits[0] = true,
            Self::TellsTwoStories => {
                let is_second = |seat: usize| {
                    let cell = cells_of(&volleys[seat]).nth(place);
                    volleys[..seat].iter().flat_map(cells_of).any(|earlier| Some(earlier) == cell)
                };
                let (_, second) =
                    answers.enumerate().find(|(seat, answer)| is_hit(answer) && is_second(*seat))?;
                *second = Answer { too_late: true, hits: [false; 5] };
            }
            Self::HidesSinking => *notices(reports).find(|notice| notice.is_some())? = None,
            Self::PaysWrongBonus => {
                let bonus = notices(reports).flatten().next()?;
                *bonus = (*bonus + 1) % 31;
            }
            _ => return None,
        }
        Some(())
    }
}

fn notices(reports: &mut [OwedReport]) -> impl Iterator<Item = &mut Option<u32>> {
    reports.iter_mut().flat_map(|told| &mut told.sunk)
}

/// The cell of the first shot that is answered falsely. It is empty for a shot that was not fired.
pub(super) fn false_cell(said: &OwedReport, truth: &OwedReport, volley: &Option<String>) -> Option<String> {
    let place = said.shots.iter().zip(&truth.shots).position(|(said, truth)| said != truth)?;
    Some(cells_of(volley).nth(place).unwrap_or_default().to_owned())
}

/// What kind of lie it is to say this, if it is one.
pub(super) fn kind_of_lie(said: &OwedReport, truth: &OwedReport) -> Option<LieKind> {
    if said.shots != truth.shots {
        return Some(LieKind::Outcome);
    }
    match said.sunk.into_iter().zip(truth.sunk).find(|(said, truth)| said != truth)? {
        (Some(_), Some(_)) => Some(LieKind::Bonus),
        _ => Some(LieKind::Sinking),
    }
}
