//! Silence does not pay: the scores when a fleet is never shown.

use broadside_core::ClosedLog;
use broadside_proto::v1::{GameOver, Verdict};
use broadside_tests::{
    Honest, play_on_a_table, seeded,
    stranger::{Deceit, Farewell, Stranger},
};

use crate::{plans, standing};

fn audit_after(prepare: impl FnOnce(&mut Honest, &mut Stranger)) -> GameOver {
    let (rng, [ana, bo, cy]) = (&mut seeded(1), plans());
    let (mut ana, mut bo, mut cy) = (Honest::new(ana, rng), Honest::new(bo, rng), Stranger::new(cy, rng));
    cy.farewell = Farewell::NeverOpens;
    prepare(&mut ana, &mut cy);
    let end = ClosedLog::from_entries(play_on_a_table(&mut [&mut ana, &mut bo, &mut cy])).unwrap().audit();
    let verdicts = ["Ana", "Bo"].map(|fleet| standing(&end, fleet).verdict());
    assert_eq!(verdicts, [Verdict::Honest; 2]);
    end
}

fn totals(end: &GameOver) -> [(u32, bool); 2] {
    ["Ana", "Bo"].map(|fleet| (standing(end, fleet).score, standing(end, fleet).incomplete))
}

#[test]
fn what_it_conceded_stands() {
    let end = audit_after(|_, _| {});
    assert_eq!(standing(&end, "Cy").verdict(), Verdict::Unverified);
    assert_eq!(totals(&end), [(305, false), (345, false)]);
}

#[test]
fn it_gives_a_shooter_no_more_than_17_hits_and_5_bonuses() {
    let end = audit_after(|_, cy| cy.deceit = Some(Deceit::GivesEverythingAway));
    assert_eq!(totals(&end), [(320, false), (320 + 320, false)]);
}

#[test]
fn reports_to_a_player_who_has_left_cannot_be_read_and_the_total_says_so() {
    let end = audit_after(|ana, cy| (ana.leaves_when_out, cy.deceit) = (true, Some(Deceit::AfloatWhenSunk)));
    assert_eq!(totals(&end), [(0, true), (345, false)]);
}

#[test]
fn a_report_that_cannot_be_opened_counts_for_nothing() {
    let end = audit_after(|_, cy| (cy.deceit, cy.from_round) = (Some(Deceit::SealsRubbish), 2));
    assert_eq!(totals(&end), [(295, true), (345, false)]);
}

#[test]
fn its_titles_go_to_the_best_honest_player_or_to_nobody() {
    for farewell in [Farewell::NeverOpens, Farewell::SignsEarly, Farewell::Opens] {
        let (rng, [ana, bo, mut cy]) = (&mut seeded(1), plans());
        cy.shots = "A5 B5 C5 D5 E5 A6 B6 C6 D6 E6".split(' ').map(str::to_owned).collect();
        let (mut ana, mut bo, mut cy) = (Honest::new(ana, rng), Honest::new(bo, rng), Stranger::new(cy, rng));
        (cy.deceit, cy.farewell) = (Some(Deceit::HidesHit), farewell);
        let end =
            ClosedLog::from_entries(play_on_a_table(&mut [&mut ana, &mut bo, &mut cy])).unwrap().audit();
        let titles = end.standings.iter().map(|s| (&*s.fleet, s.score, s.top_scorer, s.survivor));
        let ana_scores = if farewell == Farewell::NeverOpens { 105 } else { 115 };
        let expected =
            [("Cy", 640, false, false), ("Ana", ana_scores, true, false), ("Bo", 25, false, false)];
        assert_eq!(titles.collect::<Vec<_>>(), expected, "{farewell:?}");
    }
}
