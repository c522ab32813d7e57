//! Each kind of lie, told by a stranger through the real coordinator to real nodes.

use std::thread;

use broadside_proto::v1::{GameOver, Lie, LieKind, Verdict};
use broadside_tests::{
    Contender, CoordinatorProcess, Layout, PlayLink, PlayerProcess, broadside, run, seeded,
    stranger::{Deceit, Farewell, Stranger},
};

use crate::{plans, standing};

/// Gives the audit, on which both real nodes and `broadside audit` have agreed.
fn play_against(deceit: Option<Deceit>, farewell: Farewell) -> GameOver {
    let (server, [ana_plan, bo_plan, mut cy_plan]) = (CoordinatorProcess::start(), plans());
    let grace = if farewell == Farewell::NeverOpens { 5 } else { 120 };
    let flags = ["--new", "3", "--side", "6", "--grace-seconds", &grace.to_string()];
    let mut ana = PlayerProcess::start_with_fleet(server.address(), "Ana", &ana_plan.layout, &flags);
    let game = ana.joined().game;
    let mut bo = PlayerProcess::start_with_fleet(server.address(), "Bo", &bo_plan.layout, &["--game", &game]);
    bo.joined();
    (cy_plan.game, cy_plan.settings.grace_seconds) = (game.clone(), grace);
    let mut cy = Stranger::new(cy_plan, &mut seeded(1));
    (cy.deceit, cy.farewell) = (deceit, farewell);
    cy.moved = Layout::of(["A1 h", "A1 h", "A1 h", "A1 h", "A4 h"]);

    let (line, welcome) = PlayLink::open(server.address(), cy.hello()).unwrap();
    let end = thread::scope(|scope| {
        scope.spawn(|| line.play(welcome, &mut cy));
        let bos = scope.spawn(|| bo.play(&bo_plan));
        let anas = ana.play(&ana_plan);
        assert_eq!(anas, bos.join().unwrap());
        anas
    });
    for honest in [&mut ana, &mut bo] {
        honest.process.finish().assert_success();
        assert_eq!(standing(&end, &honest.name).verdict(), Verdict::Honest);
    }
    let audit = run(broadside(["audit", "--json"]).arg(bo.transcript(&game)));
    assert_eq!(serde_json::from_str::<GameOver>(&audit.stdout).unwrap(), end);
    let cy = standing(&end, "Cy");
    if cy.verdict() == Verdict::Honest {
        audit.assert_success();
    } else {
        let in_words = run(broadside(["audit"]).arg(ana.transcript(&game)));
        in_words.assert_refused("not shown to be honest: Cy");
        assert!(in_words.stdout.contains(&cy.reason), "{}", in_words.stdout);
        assert_eq!((audit.code, cy.survivor, cy.top_scorer), (Some(1), false, false));
    }
    end
}

fn scores(end: &GameOver) -> [u32; 3] {
    ["Ana", "Bo", "Cy"].map(|fleet| standing(end, fleet).score)
}

#[track_caller]
fn caught(deceit: Deceit, kind: LieKind, round: u32) -> (Lie, GameOver) {
    let end = play_against(Some(deceit), Farewell::Opens);
    assert_eq!(standing(&end, "Cy").verdict(), Verdict::Cheated);
    let lie = standing(&end, "Cy").lie.clone().unwrap();
    assert_eq!((lie.kind(), lie.round), (kind, round));
    (lie, end)
}

/// `[told, cell, said, truth]`. The scores are counted again as if the lie had not been told.
#[track_caller]
fn caught_in_a_report(deceit: Deceit, kind: LieKind, round: u32, words: [&str; 4]) {
    let (lie, end) = caught(deceit, kind, round);
    assert_eq!([lie.told, lie.cell, lie.said, lie.truth], words);
    assert_eq!(scores(&end), [305, 345, 0]);
}

#[test]
fn a_node_written_from_the_manual_is_found_honest() {
    let end = play_against(None, Farewell::Opens);
    assert_eq!((standing(&end, "Cy").verdict(), scores(&end)), (Verdict::Honest, [305, 345, 0]));
}

#[test]
fn hides_a_hit() {
    caught_in_a_report(
        Deceit::HidesHit,
        LieKind::Outcome,
        2,
        ["Ana", "A3", "a miss", "a hit on the destroyer"],
    );
}

#[test]
fn invents_a_hit() {
    caught_in_a_report(
        Deceit::InventsHit,
        LieKind::Outcome,
        1,
        ["Ana", "F1", "a hit on the carrier", "a miss"],
    );
}

#[test]
fn tells_two_players_different_things() {
    let words = ["Bo", "B3", "too late", "a hit on the destroyer"];
    caught_in_a_report(Deceit::TellsTwoStories, LieKind::Outcome, 3, words);
}

#[test]
fn hides_a_sinking() {
    let words = ["Ana", "B3", "no sinking of the destroyer", "the destroyer sunk for a bonus of 15"];
    caught_in_a_report(Deceit::HidesSinking, LieKind::Sinking, 3, words);
}

#[test]
fn pays_a_wrong_bonus() {
    let words = ["Ana", "B3", "the destroyer sunk for a bonus of 16", "the destroyer sunk for a bonus of 15"];
    caught_in_a_report(Deceit::PaysWrongBonus, LieKind::Bonus, 3, words);
}

#[test]
fn sends_a_report_that_cannot_be_opened() {
    let words = ["Ana", "F1", "a report that cannot be opened", "a miss"];
    caught_in_a_report(Deceit::SealsRubbish, LieKind::Unreadable, 1, words);
}

#[test]
fn moves_a_ship_and_opens_the_old_place() {
    let (lie, end) = caught(Deceit::MovesShip, LieKind::Outcome, 2);
    assert_eq!((&*lie.cell, scores(&end)), ("A3", [305, 345, 320]));
}

#[test]
fn moves_a_ship_and_opens_the_new_place() {
    let (_, end) = caught(Deceit::OpensMovedShip, LieKind::OtherFleet, 0);
    assert!(standing(&end, "Cy").ships.is_empty());
}

#[test]
fn commits_an_illegal_fleet() {
    let (lie, _) = caught(Deceit::IllegalFleet, LieKind::IllegalFleet, 0);
    assert!(lie.truth.contains("destroyer"), "{}", lie.truth);
}

#[test]
fn opens_a_wrong_key() {
    let (_, end) = caught(Deceit::OpensWrongKey, LieKind::WrongKey, 0);
    assert_eq!(scores(&end), [305, 345, 0]);
}

#[test]
fn claims_to_be_afloat_when_sunk_and_outlasts_everybody() {
    let (_, end) = caught(Deceit::AfloatWhenSunk, LieKind::Afloat, 8);
    assert_eq!(end.rounds, 13);
    assert!(end.standings.iter().all(|standing| !standing.survivor));
}

#[test]
fn claims_to_be_sunk_when_afloat() {
    let (_, end) = caught(Deceit::SunkWhenAfloat, LieKind::Afloat, 1);
    assert_eq!(scores(&end), [0, 320, 0]);
}

#[test]
fn signs_only_the_log_from_before_its_lie() {
    let end = play_against(Some(Deceit::HidesHit), Farewell::SignsEarly);
    assert_eq!((standing(&end, "Cy").verdict(), scores(&end)), (Verdict::Unverified, [305, 345, 0]));
}

#[test]
fn outlasts_everybody_and_never_opens() {
    let end = play_against(Some(Deceit::AfloatWhenSunk), Farewell::NeverOpens);
    assert_eq!((standing(&end, "Cy").verdict(), scores(&end)), (Verdict::Unverified, [305, 345, 320]));
}
