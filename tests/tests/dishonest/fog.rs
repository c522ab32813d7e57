//! A node that hides in fog, and what it may say when it comes out.

use broadside_core::ClosedLog;
use broadside_proto::v1::{Entry, GameOver, LieKind, Verdict, entry::Kind};
use broadside_tests::{
    Honest, Referee, play_on_a_table, seeded,
    stranger::{Deceit, Stranger},
};
use prost::Message;

use crate::{standing, storm::plans, story_in};

/// The storm of `plans`, in which Cy withholds these rounds. Cy sits first, so that it is back before the
/// others have fired. Bo is a stranger too. Gives the audit, the referee, and what the log says of Cy's fog.
fn hiding(rounds: &[u32], prepare: impl FnOnce(&mut Stranger)) -> (GameOver, Referee, String) {
    let ([ana, bo, cy], rng) = (plans(), &mut seeded(1));
    let layouts = [cy.layout, ana.layout, bo.layout];
    let (mut ana, mut bo, mut cy) = (Honest::new(ana, rng), Stranger::new(bo, rng), Stranger::new(cy, rng));
    cy.hides_in = rounds.to_vec();
    prepare(&mut cy);
    let log = play_on_a_table(&mut [&mut cy, &mut ana, &mut bo]);
    let referee = Referee::following(&log, &layouts);
    assert!(bo.heard.values().all(Option::is_some));
    assert!(cy.deceit.is_some() || story_in(&ana.events).eq(referee.story(1)));
    let fog = log.iter().filter_map(|stored| match Entry::decode(&stored[..]).unwrap().kind? {
        Kind::Salvo(salvo) if salvo.actions[0].seat != 1 => Some(format!("pass{}", salvo.round)),
        Kind::Late(late) => Some(format!("late{}", late.round)),
        Kind::Lifted(lifted) => Some(if lifted.sits_out { "sits-out" } else { "lifted" }.to_owned()),
        _ => None,
    });
    let fog = Vec::from_iter(fog).join(" ");
    let end = ClosedLog::from_entries(log).unwrap().audit();
    assert_eq!(["Ana", "Bo"].map(|fleet| standing(&end, fleet).verdict()), [Verdict::Honest; 2]);
    (end, referee, fog)
}

fn scores(end: &GameOver) -> [u32; 3] {
    ["Ana", "Bo", "Cy"].map(|fleet| standing(end, fleet).score)
}

#[test]
fn hiding_is_honest_takes_no_points_from_the_shooters_and_costs_a_turn_more_the_second_time() {
    let (end, referee, fog) = hiding(&[2, 4, 5], |_| {});
    assert_eq!(fog, "late2 lifted pass5 late4 late5 sits-out pass6");
    assert_eq!(end.standings, referee.standings(&[]));
    assert_eq!(scores(&end), scores(&hiding(&[], |_| {}).0));
}

#[test]
fn a_lie_in_a_late_report_is_caught_in_its_own_round() {
    let truth = scores(&hiding(&[], |_| {}).0);
    for (deceit, kind, round) in [
        (Deceit::HidesHit, LieKind::Outcome, 4),
        (Deceit::MovesWreck, LieKind::Wreck, 4),
        (Deceit::HidesPublicSinking, LieKind::Wreck, 5),
        (Deceit::SunkWhenAfloat, LieKind::Afloat, 5),
    ] {
        let (end, _, fog) = hiding(&[3, 4, 5, 6], |cy| (cy.deceit, cy.from_round) = (Some(deceit), round));
        let (cy, lie) = (standing(&end, "Cy"), standing(&end, "Cy").lie.as_ref().unwrap());
        assert!(fog.contains(&format!("late{round}")), "{fog}");
        assert_eq!((cy.verdict(), lie.kind(), lie.round), (Verdict::Cheated, kind, round));
        assert_eq!((scores(&end), cy.top_scorer, cy.survivor), (truth, false, false), "{deceit:?}");
    }
}

#[test]
fn a_fleet_that_opens_with_a_round_unreported_is_unverified_and_water_from_that_round() {
    // Before it hides, Cy's strike has won it the most points, and Ana has hit it once.
    for (last_report, anas, bos) in [(2, 10, 0), (4, 120, 0), (5, 160, 140)] {
        let (mut end, referee, _) = hiding(&[3, 4, 5, 6], |cy| cy.last_report = last_report);
        let cy = standing(&end, "Cy");
        assert_eq!(
            (cy.verdict(), cy.ships.len(), cy.top_scorer, cy.survivor),
            (Verdict::Unverified, 5, false, false)
        );
        assert_eq!((&*end.standings[0].fleet, &scores(&end)[..2]), ("Cy", &[anas, bos][..]));
        end.standings[0].reason.clear();
        assert_eq!(end.standings, referee.standings(&[]));
    }
}
