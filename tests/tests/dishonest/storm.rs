//! The audit of a storm.

use broadside_core::ClosedLog;
use broadside_proto::v1::{Lie, LieKind, RoundResolved, Verdict, Weapon, player_event::Event};
use broadside_tests::{
    Honest, Layout, NAMES, Plan, Referee, TableRules, play_on_a_table, seeded,
    stranger::{Deceit, Stranger},
};

use crate::{standing, story_in};

/// Ana's sonar finds Cy in round 1. Her strike in round 4 sinks Cy's submarine and destroyer, before Cy has
/// used the sonar. Bo's broadside in round 5 sinks Cy's carrier. All three are afloat after round 12.
pub(crate) fn plans() -> [Plan; 3] {
    let cys = Layout::of(["A5 h", "G1 v", "F1 v", "A2 h", "B1 v"]);
    let [ana, bo, cy] =
        Plan::for_table(8, &[(Layout::stacked("A7 h"), ""), (Layout::stacked("A8 h"), ""), (cys, "")])
            .try_into()
            .unwrap();
    let storm = |plan: Plan, first: &[&str]| plan.under(TableRules::STORM, &[first, &["H8"; 12]].concat());
    [
        storm(ana, &["sonar A1", "A5", "H8", "strike A1", "F1 F2"]),
        storm(bo, &["H8", "H8", "H8", "H8", "broadside A5 h"]),
        storm(cy, &["H8", "strike A6"]),
    ]
}

/// Gives the log, and what Ana was told.
fn play_with(cy: &mut Stranger) -> (ClosedLog, Vec<Event>) {
    let [mut ana, mut bo, _] =
        plans().map(|plan| Honest::new(plan.clone(), &mut seeded(plan.name.len() as u64)));
    let log = ClosedLog::from_entries(play_on_a_table(&mut [&mut ana, &mut bo, cy])).unwrap();
    (log, story_in(&ana.events).cloned().collect())
}

fn refereed(plans: &[Plan; 3]) -> Referee {
    let mut referee =
        Referee::new(8, TableRules::STORM, &NAMES[..3], &plans.each_ref().map(|plan| plan.layout));
    while !referee.is_over() {
        referee.land(&plans.each_ref().map(|plan| Some(plan.shot(referee.round()).to_owned())));
    }
    referee
}

/// Gives the lie, and its round as Ana saw it. The scores are counted again as if it had not been told.
#[track_caller]
fn caught(deceit: Deceit, from_round: u32, kind: LieKind, round: u32) -> (Lie, RoundResolved) {
    let mut cy = Stranger::new(plans()[2].clone(), &mut seeded(1));
    (cy.deceit, cy.from_round) = (Some(deceit), from_round);
    let (log, told) = play_with(&mut cy);
    let end = log.audit();
    for truth in refereed(&plans()).standings(&[]) {
        let verdict = if truth.fleet == "Cy" { Verdict::Cheated } else { Verdict::Honest };
        assert_eq!(
            (standing(&end, &truth.fleet).verdict(), standing(&end, &truth.fleet).score),
            (verdict, truth.score)
        );
    }
    let lie = standing(&end, "Cy").lie.clone().unwrap();
    assert_eq!((lie.kind(), lie.round), (kind, round));
    let Event::RoundResolved(seen) = told[round as usize - 1].clone() else { panic!("{told:?}") };
    (lie, seen)
}

#[test]
fn a_false_a_moved_a_withheld_and_an_unreadable_wreck_are_caught() {
    let shown = |deceit, from_round, round| {
        let wrecks = caught(deceit, from_round, LieKind::Wreck, round).1.wrecks;
        Vec::from_iter(wrecks.iter().filter(|wreck| wreck.fleet == "Cy").map(|wreck| wreck.cells.join(" ")))
    };
    assert_eq!(shown(Deceit::InventsPublicSinking, 2, 2), [""; 0]);
    assert_eq!(shown(Deceit::MovesWreck, 1, 4), ["A1 B1 C1", "B1 B2"]);
    assert_eq!(shown(Deceit::HidesPublicSinking, 1, 4), [""; 0]);
    assert_eq!(shown(Deceit::GarblesWrecks, 4, 4), [""; 0]);
}

#[test]
fn a_false_and_a_withheld_contact_are_caught() {
    let shown = |deceit, round| {
        let (lie, seen) = caught(deceit, round, LieKind::Contact, round);
        assert_eq!(lie.told, "Ana");
        seen.contacts.join(" ")
    };
    assert_eq!(shown(Deceit::InventsContact, 1), "A1 B1 A2 B2 C2 A5 B5 C5 D5 E5");
    assert_eq!(shown(Deceit::HidesContact, 1), "A2 B2 C2 A5 B5 C5 D5 E5");
    assert_eq!(shown(Deceit::AnswersNoSonar, 2), "");
}

#[test]
fn a_lie_about_one_shot_of_a_strike_names_its_cell() {
    let (lie, _) = caught(Deceit::HidesHit, 4, LieKind::Outcome, 4);
    assert_eq!([lie.told, lie.cell, lie.said], ["Ana", "B2", "a miss"]);
}

#[test]
fn a_forbidden_or_misspelt_action_is_a_pass_that_spends_no_weapon_and_is_no_lie() {
    let misspelt =
        ["a7", "A07", " A7", "A7 ", "A7,B7", "fire A7", "Strike A6", "strike a6", "strike  A6", "strike A06"];
    let badly_aimed =
        ["strike", "strike A6 h", "broadside A7", "broadside A7 H", "broadside A7 horizontal", "sonar A4 B4"];
    let forbidden = [
        "A7 B7 C7",
        "A7 A7",
        "A7 I1",
        "A9",
        "A0",
        "strike A7",
        "broadside E7 h",
        "broadside A5 v",
        "sonar A5",
    ];
    for text in [&misspelt[..], &badly_aimed, &forbidden].concat() {
        let mut plans = plans();
        // The others that pass have too many shots for their wave, a weapon that is spent, or two spaces.
        let actions =
            [text, "strike A6", "sonar A4", "A7 B7", text, "broadside D4 v", "strike C6", "broadside A7 h"];
        plans[2] = plans[2]
            .clone()
            .under(TableRules::STORM, &[&actions[..], &["A7  B7", "A7 B7 C7 E7", "H8", "H8"]].concat());
        let (referee, (log, told)) =
            (refereed(&plans), play_with(&mut Stranger::new(plans[2].clone(), &mut seeded(1))));
        assert_eq!(told, referee.story(0), "{text:?}");
        let replay = log.replay();
        assert_eq!(replay.game_over.unwrap().standings, referee.standings(&[]), "{text:?}");
        let used =
            replay.rounds.iter().flat_map(|round| &round.seats[0].weapons).filter(|used| used.fleet == "Cy");
        assert!(
            used.map(|used| used.weapon()).eq([Weapon::Strike, Weapon::Sonar, Weapon::Broadside]),
            "{text:?}"
        );
        assert_eq!(replay.feats[2].shots, 9 + 5 + 2, "{text:?}");
    }
}
