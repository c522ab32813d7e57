//! A coordinator that writes what it likes, and a log of its own for each real session.

use broadside_core::Halt;
use broadside_proto::v1::{
    self, Entry, Forfeit, GameOver, Verdict, entry::Kind, play_request::Command, settings,
};
use broadside_tests::{Contender, Honest, Plan, seeded};
use bytes::Bytes;
use prost::Message;

use crate::{plans, standing, storm};

const ANA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

struct Forger {
    nodes: [Honest; 3],
    logs: [Vec<Bytes>; 3],
    /// What each node has sent since it was last shown something.
    inbox: [Vec<Command>; 3],
}

impl Forger {
    /// All are seated, and their commitments are in the inbox.
    fn in_the_lobby() -> Self {
        Self::seating(plans(), plans()[0].settings)
    }

    /// The log shows these settings, whatever the nodes have asked for.
    fn seating(plans: [Plan; 3], settings: v1::Settings) -> Self {
        let (rng, protocol) =
            (&mut seeded(1), if matches!(settings.kind, Some(settings::Kind::Storm(_))) { 3 } else { 1 });
        let created = v1::Created { game: plans[0].game.clone(), settings: Some(settings), protocol };
        let mut nodes = plans.map(|plan| Honest::new(plan, rng));
        let seated = (1..)
            .zip(&mut nodes)
            .map(|(seat, node)| Entry::about(seat, Kind::Seated(node.hello().join.unwrap())));
        let log: Vec<_> =
            [Kind::Created(created).into()].into_iter().chain(seated).map(|entry| stored(&entry)).collect();
        let mut forger = Self { nodes, logs: [log.clone(), log.clone(), log], inbox: Default::default() };
        (0..3).for_each(|node| forger.reconnect(node));
        forger
    }

    /// The shots of round 2 are in the inbox. In it, Ana hits Cy's destroyer.
    fn in_round_two() -> Self {
        let mut forger = Self::in_the_lobby().started();
        forger.show_all(&[forger.salvo(1)]);
        forger.show_all(&[forger.reports(1)]);
        forger
    }

    fn started(mut self) -> Self {
        self.show_all(&[self.words(), vec![Kind::Started(v1::Started {}).into()]].concat());
        self
    }

    fn reconnect(&mut self, node: usize) {
        let (after, log) = (self.nodes[node].hello().after as usize, &self.logs[node]);
        let welcome =
            Some(v1::Welcome { seat: node as u32 + 1, seq: log.len() as u32, ..Default::default() });
        let entries = log.iter().skip(after).cloned().collect();
        self.inbox[node] =
            self.nodes[node].receive(v1::PlayResponse { welcome, entries, ..Default::default() });
    }

    fn show(&mut self, node: usize, entries: &[Entry]) {
        let entries: Vec<_> = entries.iter().map(stored).collect();
        self.logs[node].extend(entries.clone());
        self.inbox[node] = self.nodes[node].receive(v1::PlayResponse { entries, ..Default::default() });
    }

    fn show_all(&mut self, entries: &[Entry]) {
        (0..3).for_each(|node| self.show(node, entries));
    }

    fn sent(&self) -> impl Iterator<Item = (u32, Command)> {
        (1..)
            .zip(&self.inbox)
            .flat_map(|(seat, sent)| sent.iter().map(move |command| (seat, command.clone())))
    }

    /// The commitments, openings and secrets in the inbox, as entries.
    fn words(&self) -> Vec<Entry> {
        let entry = |(seat, command)| match command {
            Command::Commit(committed) => Some(Entry::about(seat, Kind::Committed(committed))),
            Command::Open(opening) => Some(Entry::about(seat, Kind::Opened(opening))),
            Command::Reveal(revealed) => Some(Entry::about(seat, Kind::Revealed(revealed))),
            _ => None,
        };
        self.sent().filter_map(entry).collect()
    }

    fn salvo(&self, round: u32) -> Entry {
        let shots = self.sent().filter_map(|(seat, command)| match command {
            Command::Fire(fire) => Some(v1::Shot { seat, cell: fire.cell, ..Default::default() }),
            _ => None,
        });
        Kind::Salvo(v1::Salvo { round, shots: shots.collect(), ..Default::default() }).into()
    }

    fn reports(&self, round: u32) -> Entry {
        let seats = self.sent().filter_map(|(seat, command)| match command {
            Command::Report(v1::Report { afloat, sealed, .. }) => {
                Some(v1::SeatReports { seat, afloat, sealed, ..Default::default() })
            }
            _ => None,
        });
        Kind::Reports(v1::Reports { round, seats: seats.collect() }).into()
    }

    /// Drops two players to end the game, and gives the audit of each node that gets that far.
    /// Each node is shown the openings of all, or else only its own.
    fn end(&mut self, with_all_openings: bool) -> Vec<GameOver> {
        self.show_all(&[dropped(1), dropped(2), Kind::Ended(v1::Ended {}).into()]);
        let words = self.words();
        for node in 0..3 {
            let shown = words.iter().filter(|entry| with_all_openings || entry.seat as usize == node + 1);
            self.show(
                node,
                &shown.cloned().chain([Kind::Closed(v1::Closed::default()).into()]).collect::<Vec<_>>(),
            );
        }
        let ends: Vec<_> =
            self.nodes.iter().filter_map(|node| Some(node.transcript.as_ref()?.audit())).collect();
        assert!(ends.iter().flat_map(|end| &end.standings).all(|seat| seat.verdict() != Verdict::Cheated));
        ends
    }

    #[track_caller]
    fn assert_stopped(&self, node: usize, evidence: &str) {
        let halt = &self.nodes[node].halt;
        assert!(matches!(halt, Some(Halt::Tampered(found)) if found.contains(evidence)), "{halt:?}");
        assert_eq!(self.inbox[node], []);
    }

    /// As `assert_stopped`, for evidence that an older copy at either end would also give.
    #[track_caller]
    fn assert_diverged(&self, node: usize, evidence: &str) {
        let halt = &self.nodes[node].halt;
        assert!(matches!(halt, Some(Halt::Diverged(found)) if found.contains(evidence)), "{halt:?}");
        assert_eq!(self.inbox[node], []);
    }
}

fn stored(entry: &Entry) -> Bytes {
    entry.encode_to_vec().into()
}

fn dropped(seat: u32) -> Entry {
    Entry::about(seat, Kind::Forfeited(v1::Forfeited { reason: Forfeit::Dropped.into() }))
}

fn with_shots(mut salvo: Entry, change: impl FnOnce(&mut Vec<v1::Shot>)) -> Entry {
    let Some(Kind::Salvo(v1::Salvo { shots, .. })) = &mut salvo.kind else { unreachable!() };
    change(shots);
    salvo
}

fn with_reports_of(node: usize, mut reports: Entry, change: fn(&mut v1::SeatReports)) -> Entry {
    let Some(Kind::Reports(v1::Reports { seats, .. })) = &mut reports.kind else { unreachable!() };
    change(&mut seats[node]);
    reports
}

fn spoil(said: &mut v1::SeatReports) {
    said.sealed = said.sealed.iter().map(|byte| !byte).collect();
}

#[test]
fn a_forger_that_forges_nothing_is_believed() {
    let ends = Forger::in_round_two().end(true);
    assert_eq!(ends.len(), 3);
    assert!(ends.iter().flat_map(|end| &end.standings).all(|seat| seat.verdict() == Verdict::Honest));
}

#[test]
fn different_salvos_are_noticed_at_the_audit() {
    for with_all_openings in [true, false] {
        let mut forger = Forger::in_round_two();
        let salvo = forger.salvo(2);
        forger.show(CY, &[with_shots(salvo.clone(), |shots| shots[ANA].cell = "F6".into())]);
        [ANA, BO].into_iter().for_each(|node| forger.show(node, std::slice::from_ref(&salvo)));
        forger.show_all(&[forger.reports(2)]);
        let ends = forger.end(with_all_openings);
        assert_ne!(ends[ANA].log_hash, ends[CY].log_hash);
        assert_eq!(standing(&ends[ANA], "Cy").verdict(), Verdict::Unverified);
        assert_eq!(standing(&ends[CY], "Ana").verdict(), Verdict::Unverified);
        assert!(ends.iter().all(|end| end.altered.is_empty() != with_all_openings));
    }
}

#[test]
fn a_changed_or_missing_shot_stops_its_node() {
    let mut forger = Forger::in_round_two();
    forger.show_all(&[with_shots(forger.salvo(2), |shots| shots[ANA].cell = "F6".into())]);
    forger.assert_diverged(ANA, "a shot that this node did not send");

    let mut forger = Forger::in_round_two();
    forger.show_all(&[with_shots(forger.salvo(2), |shots| _ = shots.remove(ANA))]);
    forger.assert_stopped(ANA, "leaves out a shot");
}

/// The actions of a storm's first round are in the inbox. Gives them as a salvo.
fn in_a_storm() -> (Forger, v1::Salvo) {
    let forger = Forger::seating(storm::plans(), storm::plans()[0].settings).started();
    let Some(Kind::Salvo(mut salvo)) = forger.salvo(1).kind else { unreachable!() };
    let action = |shot: v1::Shot| v1::Action { seat: shot.seat, text: shot.cell, ..Default::default() };
    salvo.actions = salvo.shots.drain(..).map(action).collect();
    (forger, salvo)
}

#[test]
fn a_changed_or_missing_action_stops_its_node() {
    // Ana has sent `sonar A1`. Even a text that plays as a pass is not hers.
    for text in ["sonar B1", "strike A1", "A1", "sonar a1", "sonar A1 "] {
        let (mut forger, mut salvo) = in_a_storm();
        salvo.actions[ANA].text = text.into();
        forger.show_all(&[Kind::Salvo(salvo).into()]);
        forger.assert_diverged(ANA, "that this node did not send");
        assert!(matches!(forger.inbox[BO][..], [Command::Report(_)]));
    }
    let (mut forger, mut salvo) = in_a_storm();
    salvo.actions.remove(ANA);
    forger.show_all(&[Kind::Salvo(salvo).into()]);
    forger.assert_stopped(ANA, "leaves out a shot");
}

#[test]
fn a_storms_salvo_with_shots_or_a_second_action_gets_no_answer() {
    let changes: [fn(&mut v1::Salvo); 3] = [
        |salvo| salvo.shots.push(v1::Shot { seat: 1, cell: "A1".into(), ..Default::default() }),
        |salvo| salvo.actions.insert(0, salvo.actions[0].clone()),
        |salvo| salvo.actions.push(v1::Action { seat: 4, ..salvo.actions[0].clone() }),
    ];
    for change in changes {
        let (mut forger, mut salvo) = in_a_storm();
        change(&mut salvo);
        forger.show_all(&[Kind::Salvo(salvo).into()]);
        forger.assert_stopped(CY, "");
    }
}

#[test]
fn a_forged_wreck_stops_its_node_and_convicts_nobody() {
    let (mut forger, salvo) = in_a_storm();
    forger.show_all(&[Kind::Salvo(salvo).into()]);
    let wreck = |said: &mut v1::SeatReports| {
        said.sealed = [&said.sealed[..said.sealed.len() - 2], &[1, 1]].concat().into()
    };
    forger.show_all(&[with_reports_of(CY, forger.reports(1), wreck)]);
    forger.assert_stopped(CY, "reports that this node did not send");
    assert_eq!(forger.end(true).len(), 2);
}

/// Round 1 has landed without Cy. Gives the answer that Cy has sent.
fn with_cy_in_fog() -> (Forger, v1::SeatReports) {
    let (mut forger, salvo) = in_a_storm();
    forger.show_all(&[Kind::Salvo(salvo).into()]);
    let Some(Kind::Reports(mut reports)) = forger.reports(1).kind else { unreachable!() };
    let cys = reports.seats.remove(CY);
    forger.show_all(&[Entry::about(3, Kind::Fogged(v1::Fogged {})), Kind::Reports(reports).into()]);
    (forger, cys)
}

fn late(round: u32, v1::SeatReports { seat, afloat, sealed, .. }: v1::SeatReports) -> Entry {
    Entry::about(seat, Kind::Late(v1::LateReports { round, afloat, sealed }))
}

fn cy_lifted() -> Entry {
    Entry::about(3, Kind::Lifted(v1::Lifted::default()))
}

#[test]
fn a_forged_late_report_stops_its_node_and_convicts_nobody() {
    let changes: [fn(&mut v1::SeatReports); 3] = [|_| {}, spoil, |said| said.afloat = false];
    for (change, is_forged) in changes.into_iter().zip([false, true, true]) {
        let (mut forger, mut cys) = with_cy_in_fog();
        change(&mut cys);
        forger.show_all(&[late(1, cys), cy_lifted()]);
        is_forged.then(|| forger.assert_stopped(CY, "that this node did not send"));
        let verdicts = Vec::from_iter(forger.end(true).iter().map(|end| standing(end, "Cy").verdict()));
        assert_eq!(verdicts, if is_forged { vec![Verdict::Unverified; 2] } else { vec![Verdict::Honest; 3] });
    }
}

#[test]
fn an_early_lift_an_end_in_fog_and_a_late_report_out_of_turn_stop_every_node() {
    let cys = with_cy_in_fog().1;
    for (before, forged) in [
        (vec![], cy_lifted()),
        (vec![dropped(1), dropped(2)], Kind::Ended(v1::Ended {}).into()),
        (vec![], late(2, cys.clone())),
        (vec![late(1, cys.clone())], late(1, cys.clone())),
        (vec![], late(1, v1::SeatReports { seat: 2, ..cys })),
    ] {
        let mut forger = with_cy_in_fog().0;
        forger.show_all(&before);
        assert!(forger.nodes.iter().all(|node| node.halt.is_none()));
        forger.show_all(&[forged]);
        (0..3).for_each(|node| forger.assert_stopped(node, ""));
    }
}

/// Not even where the node was told the same numbers before it sat down.
#[test]
fn a_storm_with_other_numbers_gets_no_commitment() {
    let changes: [fn(&mut v1::StormSettings); 4] = [
        |storm| storm.max_rounds = 11,
        |storm| storm.max_rounds = 13,
        |storm| storm.report_bytes = 28,
        |storm| storm.public_bytes = 11,
    ];
    for (change, is_told) in changes.into_iter().flat_map(|change| [(change, false), (change, true)]) {
        let mut settings = storm::plans()[0].settings;
        let Some(settings::Kind::Storm(numbers)) = &mut settings.kind else { unreachable!() };
        change(numbers);
        let plans = storm::plans().map(|plan| if is_told { Plan { settings, ..plan } } else { plan });
        let forger = Forger::seating(plans, settings);
        assert!(forger.nodes[ANA].halt.is_some() && forger.inbox[ANA].is_empty(), "{settings:?}");
    }
}

#[test]
fn changed_reports_stop_their_node_and_convict_nobody() {
    let sink: fn(&mut v1::SeatReports) = |said| said.afloat = false;
    for change in [spoil, sink] {
        let mut forger = Forger::in_round_two();
        forger.show_all(&[forger.salvo(2)]);
        forger.show_all(&[with_reports_of(CY, forger.reports(2), change)]);
        forger.assert_stopped(CY, "reports that this node did not send");
        let ends = forger.end(true);
        let verdicts = ends.iter().map(|end| ["Ana", "Bo", "Cy"].map(|fleet| standing(end, fleet).verdict()));
        assert_eq!(
            verdicts.collect::<Vec<_>>(),
            [[Verdict::Honest, Verdict::Honest, Verdict::Unverified]; 2]
        );
    }
}

#[test]
fn reports_changed_behind_their_senders_back_convict_nobody() {
    let mut forger = Forger::in_round_two();
    forger.show_all(&[forger.salvo(2)]);
    let reports = forger.reports(2);
    forger.show(ANA, &[with_reports_of(CY, reports.clone(), spoil)]);
    [BO, CY].into_iter().for_each(|node| forger.show(node, std::slice::from_ref(&reports)));
    assert_eq!(forger.end(true).iter().filter(|end| !end.altered.is_empty()).count(), 3);
}

#[test]
fn a_changed_commitment_stops_its_node() {
    let mut forger = Forger::in_the_lobby();
    forger.show_all(&[Entry::about(2, Kind::Committed(v1::Committed { commitment: vec![7; 32] }))]);
    forger.assert_diverged(BO, "a commitment");
}

#[test]
fn a_forged_resignation_gets_no_opening() {
    let mut forger = Forger::in_round_two();
    forger.show_all(&[Entry::about(3, Kind::Forfeited(v1::Forfeited { reason: Forfeit::Resigned.into() }))]);
    forger.assert_diverged(CY, "a resignation");
}

#[test]
fn an_early_end_gets_no_opening() {
    let mut forger = Forger::in_round_two();
    forger.show_all(&[Kind::Ended(v1::Ended {}).into()]);
    (0..3).for_each(|node| forger.assert_stopped(node, "ends a game that is not over"));
}

/// Cy has answered round 2. Gives that answer, and a salvo of the same round that probes another cell.
fn about_to_probe() -> (Forger, Vec<Command>, Entry) {
    let mut forger = Forger::in_round_two();
    let salvo = forger.salvo(2);
    forger.show(CY, std::slice::from_ref(&salvo));
    let answer = forger.inbox[CY].clone();
    assert!(matches!(answer[..], [Command::Report(_)]));
    (forger, answer, with_shots(salvo, |shots| shots[ANA].cell = "A1".into()))
}

#[test]
fn a_round_is_not_answered_twice_on_one_link() {
    let (mut forger, _, probe) = about_to_probe();
    forger.show(CY, &[probe]);
    forger.assert_stopped(CY, "out of turn");
}

#[test]
fn a_rewound_round_gets_the_same_answer_or_none() {
    for restart in [false, true] {
        let (mut forger, answer, probe) = about_to_probe();
        let come_back = |forger: &mut Forger| {
            restart.then(|| forger.nodes[CY].restart());
            forger.reconnect(CY);
        };
        *forger.logs[CY].last_mut().unwrap() = stored(&probe);
        come_back(&mut forger);
        match restart {
            true => forger.assert_diverged(CY, "does not continue"),
            false => assert_eq!(forger.inbox[CY], answer),
        }
        forger.logs[CY].pop();
        come_back(&mut forger);
        forger.assert_diverged(CY, "does not continue");
        forger.show(CY, &[probe]);
        assert_eq!(forger.inbox[CY], []);
    }
}

#[test]
fn a_fleet_that_was_opened_does_not_play_on_in_a_rewound_game() {
    let mut forger = Forger::in_round_two();
    let salvo = forger.salvo(2);
    forger.show(CY, &[dropped(3)]);
    assert!(matches!(forger.inbox[CY][..], [Command::Open(_)]));
    *forger.logs[CY].last_mut().unwrap() = stored(&salvo);
    forger.nodes[CY].restart();
    forger.reconnect(CY);
    forger.assert_diverged(CY, "does not continue");
}

#[test]
fn a_log_that_closes_before_the_round_that_was_answered_is_no_result() {
    let mut forger = Forger::in_round_two();
    let at_the_start = forger.logs[CY].len() - 2;
    for round in 2..5 {
        forger.show_all(&[forger.salvo(round)]);
        forger.show_all(&[forger.reports(round)]);
    }
    let ending = [
        dropped(2),
        dropped(3),
        Kind::Ended(v1::Ended {}).into(),
        Kind::Closed(v1::Closed::default()).into(),
    ];
    let entries = [&forger.logs[CY][..at_the_start], &ending.each_ref().map(stored)].concat();
    let welcome = Some(v1::Welcome { seat: 3, seq: u32::MAX, ..Default::default() });
    forger.nodes[CY].restart();
    forger.inbox[CY] = forger.nodes[CY].receive(v1::PlayResponse { welcome, entries, ..Default::default() });
    forger.assert_diverged(CY, "does not continue");
    assert!(forger.nodes[CY].transcript.is_none());
}
