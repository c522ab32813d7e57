//! The audit of a game under party rules.

use broadside_core::{ClosedLog, Halt};
use broadside_proto::{
    limits::ENTRY_BYTES,
    v1::{Entry, Feats, Hello, PlayResponse, Verdict, entry::Kind, play_request::Command},
};
use broadside_tests::{
    Contender, Honest, Layout, Plan, TableRules, play_honestly, play_on_a_table, seeded,
    stranger::{Deceit, Farewell, Stranger},
};
use prost::Message;

use crate::standing;

/// Ana sinks Cy in rounds 1 and 2. Cy's ghost sinks Bo in rounds 3 and 4, and then the game is over.
fn plans() -> [Plan; 3] {
    let seats = ["A1 h", "A2 h", "A3 h"].map(|place| (Layout::stacked(place), ""));
    let [ana, bo, cy] = Plan::for_table(6, &seats).try_into().unwrap();
    let rules = TableRules { shots: 3, party: true };
    [
        ana.under(rules, &["A3 B3 C3", "F1 D3 E3", "F1", "F1", "F1", "F1", "A2 B2 C2", "D2 E2"]),
        bo.under(rules, &["F1"]),
        cy.under(rules, &["F1", "F1", "A2 B2 C2", "D2 E2"]),
    ]
}

fn play_with_cy(cy: &mut dyn Contender) -> ClosedLog {
    let ([ana, bo, _], rng) = (plans(), &mut seeded(1));
    ClosedLog::from_entries(play_on_a_table(&mut [&mut Honest::new(ana, rng), &mut Honest::new(bo, rng), cy]))
        .unwrap()
}

fn cy() -> Plan {
    plans()[2].clone()
}

#[test]
fn a_ghost_is_honest_and_shares_the_top_score_and_its_feats_are_counted() {
    let replay = play_with_cy(&mut Honest::new(cy(), &mut seeded(2))).replay();
    let end = replay.game_over.unwrap();
    let cy = standing(&end, "Cy");
    assert_eq!((cy.verdict(), cy.score, cy.out_in_round), (Verdict::Honest, 320, 2));
    assert_eq!((cy.top_scorer, cy.survivor, cy.victory), (true, false, true));
    let feats = |fleet: &str, [shots, hits, longest_streak, finishing_blows, ghost_points]: [u32; 5]| Feats {
        fleet: fleet.to_owned(),
        shots,
        hits,
        longest_streak,
        finishing_blows,
        ghost_points,
    };
    assert_eq!(
        replay.feats,
        [feats("Ana", [8, 5, 2, 5, 0]), feats("Bo", [4, 0, 0, 0, 0]), feats("Cy", [7, 5, 2, 5, 320])]
    );
}

#[test]
fn a_ghost_that_has_gone_home_is_honest_and_keeps_its_points() {
    let mut ghost = Honest::new(cy(), &mut seeded(2));
    ghost.leaves_when_out = true;
    let end = play_with_cy(&mut ghost).audit();
    let cy = standing(&end, "Cy");
    // Its last volley made 14 hits and sank three ships.
    assert_eq!((cy.verdict(), cy.score, cy.forfeit, end.rounds), (Verdict::Honest, 230, 0, 8));
}

#[test]
fn a_hidden_public_sinking_is_named_and_the_replay_shows_the_truth() {
    let mut liar = Stranger::new(cy(), &mut seeded(2));
    liar.deceit = Some(Deceit::HidesPublicSinking);
    let replay = play_with_cy(&mut liar).replay();
    assert_eq!(
        standing(&replay.game_over.unwrap(), "Cy").reason,
        "in round 1 it said that no ship sank, but the cruiser and the submarine and the destroyer sank"
    );
    assert_eq!(replay.rounds[0].seats[1].sunk_ships.len(), 3);
}

#[test]
fn a_fleet_that_never_opens_gives_a_volley_no_more_than_a_real_one() {
    let mut liar = Stranger::new(cy(), &mut seeded(2));
    (liar.deceit, liar.farewell) = (Some(Deceit::GivesEverythingAway), Farewell::NeverOpens);
    let end = play_with_cy(&mut liar).audit();
    // Bo has fired one shot in each of Cy's two rounds: ten hits, and five bonuses.
    assert_eq!(["Ana", "Bo"].map(|fleet| standing(&end, fleet).score), [320, 250]);
}

/// A real session behind a coordinator that swaps the first two shots of its volley in round 3.
struct Misled(Honest);

impl Contender for Misled {
    fn hello(&mut self) -> Hello {
        self.0.hello()
    }

    fn receive(&mut self, response: PlayResponse) -> Vec<Command> {
        let mut commands = self.0.receive(response);
        for command in &mut commands {
            if let Command::Fire(fire) = command
                && fire.round == 3
            {
                fire.cell = "B2 A2 C2".to_owned();
            }
        }
        commands
    }
}

#[test]
fn a_ghost_stops_when_its_volley_is_altered() {
    let mut ghost = Misled(Honest::new(cy(), &mut seeded(2)));
    let end = play_with_cy(&mut ghost).audit();
    assert!(matches!(ghost.0.halt, Some(Halt::Diverged(found)) if found.contains("did not send")));
    assert_eq!(standing(&end, "Cy").verdict(), Verdict::Honest);
}

#[test]
fn five_shots_among_ten_fit_an_entry_and_the_longest_such_game_a_transcript() {
    let rules = TableRules { shots: 5, party: true };
    let volleys = ["V26 W26 X26 Y26 Z26", "A1 B1 C1 D1 E1"];
    let plans = Plan::for_the_longest_game().into_iter().map(|plan| plan.under(rules, &volleys));
    let (log, _) = play_honestly(plans.collect(), &mut seeded(1));
    assert!(log.iter().all(|entry| entry.len() <= ENTRY_BYTES));
    let is_of_round_1 = |entry: &&bytes::Bytes| match Entry::decode(&entry[..]).unwrap().kind.unwrap() {
        Kind::Salvo(salvo) => salvo.round == 1,
        Kind::Reports(reports) => reports.round == 1,
        _ => false,
    };
    // Each entry has four bytes of length before it, and a later round's number takes one byte more.
    let round: usize = log.iter().filter(is_of_round_1).map(|entry| entry.len() + 5).sum();
    let all: usize = log.iter().map(|entry| entry.len() + 4).sum();
    assert!(round > 2500 && all + 1352 * round < 4 << 20, "a round takes {round} bytes");
}
