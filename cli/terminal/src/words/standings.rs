//! The end of a game in words: scores, titles and verdicts.

use broadside_proto::{
    printable,
    v1::{Forfeit, GameOver, Standing, Verdict},
};

use super::{counted, curuk, forfeited, listed};

/// The standings with their titles and verdicts, as plain text.
pub fn standings_lines(over: &GameOver) -> Vec<String> {
    let mut lines = vec![length(over)];
    match &over.curuk {
        Some(result) => {
            lines.push(curuk::result(result, &over.standings));
            lines.extend(curuk::losing_move(result).map(curuk::mistake));
        }
        None => {
            lines.push(format!("score  {:<10}  fleet", "verdict"));
            lines.extend(over.standings.iter().map(row));
            lines.extend(titles(over));
        }
    }
    lines.extend(verdicts(over));
    if !over.log_hash.is_empty() {
        lines.push(format!("Log hash: {}", printable(&over.log_hash)));
    }
    lines
}

fn length(over: &GameOver) -> String {
    let (one, several) = if over.curuk.is_some() { ("move", "moves") } else { ("round", "rounds") };
    format!("Game over after {}.", counted(over.rounds, one, several))
}

/// The name comes after the columns, so that no script or width can shift them.
fn row(standing: &Standing) -> String {
    let (score, verdict) = (standing.score, verdict_word(standing.verdict()));
    format!("{score:>5}  {verdict:<10}  {} ({})", printable(&standing.fleet), fate(standing))
}

pub(crate) fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Honest => "honest",
        Verdict::Cheated => "cheated",
        Verdict::Unverified | Verdict::Unspecified => "unverified",
    }
}

pub(crate) fn fate(standing: &Standing) -> String {
    let fate = match (standing.forfeit(), standing.out_in_round) {
        (Forfeit::Unspecified, 0) => "afloat".to_owned(),
        (Forfeit::Unspecified, round) => format!("sunk in round {round}"),
        (forfeit, 0) => forfeited(forfeit).to_owned(),
        (forfeit, round) => format!("{} in round {round}", forfeited(forfeit)),
    };
    if standing.incomplete { format!("{fate}; score incomplete") } else { fate }
}

pub(crate) fn titles(over: &GameOver) -> [String; 2] {
    let holders = |title: &str, holds: fn(&Standing) -> bool| {
        let holders = over.standings.iter().filter(|standing| holds(standing));
        // Points that were won stand, but a title is no victory for one who gave up.
        let names = listed(holders.map(|standing| match standing.forfeit() {
            Forfeit::Unspecified => printable(&standing.fleet),
            forfeit => format!("{} ({})", printable(&standing.fleet), forfeited(forfeit)),
        }));
        format!("{title}: {}.", if names.is_empty() { "nobody" } else { &names })
    };
    [holders("Top scorer", |standing| standing.top_scorer), holders("Survivor", |standing| standing.survivor)]
}

/// What the audit found: one line if there is nobody to name, or else a line for each.
pub(crate) fn verdicts(over: &GameOver) -> Vec<String> {
    if !over.altered.is_empty() {
        let why = printable(over.altered.trim_end_matches('.'));
        return vec![format!("This log was altered, so nobody is verified and nobody is blamed: {why}.")];
    }
    let findings: Vec<String> = over.standings.iter().filter_map(finding).collect();
    if findings.is_empty() { vec!["Everybody played honestly.".to_owned()] } else { findings }
}

/// What the audit holds against a seat, unless it is honest.
pub(crate) fn finding(standing: &Standing) -> Option<String> {
    let verdict = match standing.verdict() {
        Verdict::Honest => return None,
        Verdict::Cheated => "cheated",
        Verdict::Unverified | Verdict::Unspecified => "is unverified",
    };
    let fleet = printable(&standing.fleet);
    Some(match standing.reason.trim_end_matches('.') {
        "" => format!("{fleet} {verdict}."),
        reason => format!("{fleet} {verdict}: {}.", printable(reason)),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn lines(over: serde_json::Value) -> Vec<String> {
        standings_lines(&serde_json::from_value(over).unwrap())
    }

    #[test]
    fn a_cheat_is_named_with_the_reason_and_names_stay_text() {
        let lines = lines(json!({"rounds": 31, "logHash": "ab12", "standings": [
            {"fleet": "Cy\u{1b}[2J", "score": 300, "verdict": "VERDICT_CHEATED", "reason": "it hid a hit at B2"},
            {"fleet": "Bo", "score": 240, "topScorer": true, "outInRound": 31, "verdict": "VERDICT_HONEST"},
            {"fleet": "Ana", "outInRound": 4, "forfeit": "FORFEIT_AWAY", "incomplete": true,
             "verdict": "VERDICT_UNVERIFIED"},
        ]}));
        assert_eq!(
            lines,
            [
                "Game over after 31 rounds.",
                "score  verdict     fleet",
                r"  300  cheated     Cy\u{1b}[2J (afloat)",
                "  240  honest      Bo (sunk in round 31)",
                "    0  unverified  Ana (stayed away too long in round 4; score incomplete)",
                "Top scorer: Bo.",
                "Survivor: nobody.",
                r"Cy\u{1b}[2J cheated: it hid a hit at B2.",
                "Ana is unverified.",
                "Log hash: ab12",
            ]
        );
    }

    #[test]
    fn a_top_scorer_who_resigned_is_said_to_have() {
        let lines =
            lines(json!({"standings": [{"fleet": "Ana", "topScorer": true, "forfeit": "FORFEIT_RESIGNED"}]}));
        assert_eq!(lines[3], "Top scorer: Ana (resigned).");
    }

    #[test]
    fn an_altered_log_blames_nobody() {
        let lines = lines(json!({"altered": "entry 7 was changed", "standings": [
            {"fleet": "Ana", "verdict": "VERDICT_UNVERIFIED"},
        ]}));
        assert_eq!(
            lines.last().unwrap(),
            "This log was altered, so nobody is verified and nobody is blamed: entry 7 was changed."
        );
    }

    #[test]
    fn curuk_names_the_winner_and_the_losing_move() {
        let lines = lines(json!({
            "rounds": 9,
            "standings": [
                {"fleet": "Bo", "winner": true, "verdict": "VERDICT_HONEST"},
                {"fleet": "Ana", "verdict": "VERDICT_HONEST"},
            ],
            "curuk": {"ending": "ENDING_FISTS", "losingPly": 4, "mistakes": [{
                "ply": 4, "fleet": "Ana", "before": "VALUE_DRAW", "after": "VALUE_LOSS",
                "better": {"hand": "HAND_LEFT", "target": "TARGET_MY_OTHER", "give": 2},
            }]},
        }));
        assert_eq!(
            lines,
            [
                "Game over after 9 moves.",
                "Bo wins: Ana has two fists.",
                "Move 4 by Ana turned an even game into a loss. Better was left to other hand, giving 2.",
                "Everybody played honestly.",
            ]
        );
    }
}
