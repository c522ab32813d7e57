//! Two real nodes at one table, and what the tests read from any node.

use std::path::Path;

use broadside_proto::v1::{self, Ending, Verdict, player_event::Event};
use broadside_tests::{CoordinatorProcess, PlayerProcess, broadside, run};
use tempfile::TempDir;

pub(crate) struct Pair {
    pub(crate) server: CoordinatorProcess,
    pub(crate) code: String,
    /// The winner of the roll first.
    pub(crate) players: [PlayerProcess; 2],
}

impl Pair {
    /// `flags` go to the creator.
    pub(crate) fn start(flags: &[&str]) -> Self {
        let server = CoordinatorProcess::start();
        let mut ana = sit_down(&server, "Ana", &[&["--new"], flags].concat());
        let code = ana.joined().game;
        let mut players = [ana, PlayerProcess::start(server.address(), "Bo", &["--game", &code])];
        let [seen_by_ana, seen_by_bo] = players.each_mut().map(rolled);
        assert_eq!(seen_by_ana, seen_by_bo);
        if seen_by_ana.position.unwrap().to_move == "Bo" {
            players.reverse();
        }
        Self { server, code, players }
    }

    /// Waits for the player's turn, types the move, and waits until both have seen it.
    #[track_caller]
    pub(crate) fn play(&mut self, player: usize, presses: &str) -> v1::MoveMade {
        turn(&mut self.players[player]);
        self.answer(player, presses)
    }

    /// As `play`, when the turn has been read already.
    #[track_caller]
    pub(crate) fn answer(&mut self, player: usize, presses: &str) -> v1::MoveMade {
        self.players[player].send(&format!("move {presses}"));
        let [one, two] = self.players.each_mut().map(move_made);
        assert_eq!(one, two);
        one
    }

    /// The result, which both nodes and the audit of both transcripts agree on.
    #[track_caller]
    pub(crate) fn result(&mut self) -> v1::GameOver {
        let [result, other] = self.players.each_mut().map(game_over);
        assert_eq!(result, other);
        for player in &self.players {
            assert_eq!(audit(&player.transcript(&self.code)), (0, result.clone()));
        }
        result
    }
}

/// `broadside curuk --json` at this coordinator.
pub(crate) fn sit_down(server: &CoordinatorProcess, name: &str, flags: &[&str]) -> PlayerProcess {
    let (address, data) = (server.address(), TempDir::new().unwrap());
    let mut command = broadside(["curuk", "--json", "--name", name, "--coordinator", &address.to_string()]);
    PlayerProcess::spawn(command.args(flags).arg("--data").arg(data.path()), data, address, name)
}

#[track_caller]
pub(crate) fn rolled(player: &mut PlayerProcess) -> v1::Rolled {
    player.wait_for(|event| if let Event::Rolled(rolled) = event { Some(rolled) } else { None })
}

#[track_caller]
pub(crate) fn turn(player: &mut PlayerProcess) -> v1::TurnOpened {
    player.wait_for(|event| if let Event::TurnOpened(turn) = event { Some(turn) } else { None })
}

#[track_caller]
pub(crate) fn move_made(player: &mut PlayerProcess) -> v1::MoveMade {
    player.wait_for(|event| match event {
        Event::MoveMade(made) => Some(made),
        Event::Refused(refused) => panic!("{}", refused.reason),
        _ => None,
    })
}

/// The node must also exit with success.
#[track_caller]
pub(crate) fn game_over(player: &mut PlayerProcess) -> v1::GameOver {
    let result =
        player.wait_for(|event| if let Event::GameOver(result) = event { Some(result) } else { None });
    player.process.finish().assert_success();
    result
}

/// The exit code and the result of `broadside audit`.
pub(crate) fn audit(transcript: &Path) -> (i32, v1::GameOver) {
    let exit = run(broadside(["audit", "--json"]).arg(transcript));
    (exit.code.unwrap(), serde_json::from_str(&exit.stdout).unwrap())
}

/// Gives the loser's standing.
#[track_caller]
pub(crate) fn assert_won<'a>(result: &'a v1::GameOver, fleet: &str, ending: Ending) -> &'a v1::Standing {
    let [winner, loser] = &result.standings[..] else { panic!("{result:?}") };
    assert_eq!((winner.fleet.as_str(), winner.winner, winner.verdict()), (fleet, true, Verdict::Honest));
    assert_eq!((loser.winner, result.curuk.as_ref().unwrap().ending()), (false, ending));
    loser
}

#[track_caller]
pub(crate) fn refusal(player: &mut PlayerProcess) -> String {
    player.wait_for(|event| if let Event::Refused(refused) = event { Some(refused.reason) } else { None })
}

/// Asks for a hint, and types its move.
#[track_caller]
pub(crate) fn follow_hint(player: &mut PlayerProcess) -> v1::Hint {
    player.send("hint");
    let hint = player.wait_for(|event| if let Event::Hint(hint) = event { Some(hint) } else { None });
    type_move(player, hint.r#move.unwrap());
    hint
}

pub(crate) fn type_move(player: &mut PlayerProcess, v1::CurukMove { hand, target, give }: v1::CurukMove) {
    let hand = ["left", "right"][hand as usize - 1];
    let target = ["their-left", "their-right", &format!("other {give}")][target as usize - 1].to_owned();
    player.send(&format!("move {hand} {target}"));
}
