//! The ways in which a stranger can be told to lie.

use broadside_proto::v1::LieKind;

use crate::{Action, Answer, OwedReport};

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
    /// Under party or storm rules, tells the shooters of a sinking, but not the table.
    HidesPublicSinking,
    InventsPublicSinking,
    /// Shows a wreck one cell to the side of where it lay.
    MovesWreck,
    /// Shows a carrier that sticks out of the grid, whatever else has sunk.
    GarblesWrecks,
    HidesContact,
    InventsContact,
    /// Tells of a contact to a seat that has used no sonar.
    AnswersNoSonar,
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
    pub const ALL: [Self; 20] = [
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
        Self::MovesWreck,
        Self::GarblesWrecks,
        Self::HidesContact,
        Self::InventsContact,
        Self::AnswersNoSonar,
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
    pub(super) fn falsify(self, reports: &mut [OwedReport], actions: &[Action], place: usize) -> Option<()> {
        let is_hit = |answer: &Answer| answer.hits.contains(&true);
        let mut answers = reports.iter_mut().map(|told| &mut told.shots[place]);
        match self {
            Self::HidesHit => answers.find(|answer| is_hit(answer))?.hits = [false; 5],
            Self::InventsHit => answers.find(|answer| **answer == Answer::default())?.hits[0] = true,
            Self::TellsTwoStories => {
                let is_second = |seat: usize| {
                    let cell = actions[seat].shots().get(place);
                    actions[..seat].iter().flat_map(Action::shots).any(|earlier| Some(earlier) == cell)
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

    /// As `falsify`, for the lies that only a storm allows.
    pub(super) fn falsify_storm(
        self,
        reports: &mut [OwedReport],
        actions: &[Action],
        wrecks: &mut [u8],
        side: u32,
    ) -> Option<()> {
        let has_sonar = self != Self::AnswersNoSonar;
        let asked =
            reports.iter_mut().zip(actions).filter(|(_, action)| action.swept().is_empty() != has_sonar);
        let mut contacts = asked.flat_map(|(told, _)| &mut told.contacts);
        match self {
            Self::HidesContact => *contacts.find(|contact| **contact)? = false,
            Self::InventsContact | Self::AnswersNoSonar => *contacts.find(|contact| !**contact)? = true,
            Self::MovesWreck => {
                let wreck = wrecks.chunks_mut(2).find(|wreck| wreck[1] != 0)?;
                let across = &mut wreck[usize::from(wreck[0] < 128)];
                *across = if *across % 128 == 1 { *across + 1 } else { *across - 1 };
            }
            Self::GarblesWrecks => wrecks[..2].copy_from_slice(&[side as u8, 1]),
            _ => return None,
        }
        Some(())
    }
}

fn notices(reports: &mut [OwedReport]) -> impl Iterator<Item = &mut Option<u32>> {
    reports.iter_mut().flat_map(|told| &mut told.sunk)
}

/// The cell of the first shot that is answered falsely. It is empty for a shot that was not fired.
pub(super) fn false_cell(said: &OwedReport, truth: &OwedReport, action: &Action) -> Option<String> {
    let place = said.shots.iter().zip(&truth.shots).position(|(said, truth)| said != truth)?;
    Some(action.shots().get(place).cloned().unwrap_or_default())
}

/// What kind of lie it is to say this, if it is one.
pub(super) fn kind_of_lie(said: &OwedReport, truth: &OwedReport) -> Option<LieKind> {
    if said.shots != truth.shots {
        return Some(LieKind::Outcome);
    }
    match said.sunk.into_iter().zip(truth.sunk).find(|(said, truth)| said != truth) {
        None => (said.contacts != truth.contacts).then_some(LieKind::Contact),
        Some((Some(_), Some(_))) => Some(LieKind::Bonus),
        _ => Some(LieKind::Sinking),
    }
}
