//! The result of a game of Curuk, and a review of its moves.

use broadside_proto::{
    SeatNumber,
    v1::{self, CurukSettings, Ending, Value, Verdict},
};
use broadside_rules::curuk::Solution;

use super::{history::CurukHistory, lie, signatures::Signatures};
use crate::{curuk_game::CurukGame, events::curuk::value_of, ledger::Ledger};

#[derive(Default)]
struct ReviewedMoves {
    rolled: Option<v1::Rolled>,
    moves: Vec<v1::MoveMade>,
    mistakes: Vec<v1::Mistake>,
    /// Who lost on the board, and how.
    loser: Option<(SeatNumber, Ending)>,
    /// Each move is signed, so an illegal one needs no opening to convict.
    lie: Option<v1::Lie>,
}

pub(super) fn judge(
    ledger: &Ledger,
    settings: CurukSettings,
    history: &CurukHistory,
    signatures: &Signatures,
) -> v1::Replay {
    let ReviewedMoves { rolled, moves, mistakes, loser, lie } = review(ledger, settings, history);
    let (losers, ending): (Vec<_>, _) = match (loser, history.caller) {
        (Some((loser, ending)), _) => (vec![loser], ending),
        (None, Some(caller)) => (vec![caller], Ending::FalseCall),
        (None, None) => {
            (ledger.seats().filter_map(|(number, seat)| seat.out.map(|_| number)).collect(), Ending::Forfeit)
        }
    };
    let standings = ledger.seats().map(|(number, seat)| {
        let lost = losers.contains(&number);
        let standing = signatures.standing(number, seat, lie.clone().filter(|_| lost));
        let winner = !lost && standing.verdict() == Verdict::Honest;
        v1::Standing { winner, victory: winner, ..standing }
    });
    let mut standings: Vec<_> = standings.collect();
    standings.sort_by_key(|standing| !standing.winner);

    // No move loses a game that ends otherwise than in fists. And a mistake loses only if the
    // opponent never gave it back, so it must be the last mistake of all.
    let losing = mistakes.last().filter(|mistake| ending == Ending::Fists && mistake.after() == Value::Loss);
    let result = v1::CurukResult {
        ending: ending.into(),
        losing_ply: losing.map_or(0, |mistake| mistake.ply),
        mistakes,
    };
    let game_over =
        v1::GameOver { standings, rounds: moves.len() as u32, curuk: Some(result), ..Default::default() };
    v1::Replay { game_over: Some(game_over), rolled, moves, ..Default::default() }
}

fn review(ledger: &Ledger, settings: CurukSettings, history: &CurukHistory) -> ReviewedMoves {
    let mut reviewed = ReviewedMoves::default();
    let Some((roll, first)) = &history.roll else { return reviewed };
    let mut game = CurukGame::new(settings, *first);
    let solution = Solution::of(game.rules);
    reviewed.rolled = Some(v1::Rolled { roll: Some(roll.clone()), position: Some(game.shown(ledger)) });
    for &logged in &history.moves {
        let before = game;
        match game.play(ledger, logged) {
            Ok(made) => {
                let (was, is) =
                    (solution.assess(before.position).value, solution.assess(game.position).value.opposite());
                reviewed.mistakes.extend((is < was).then(|| v1::Mistake {
                    ply: logged.ply,
                    fleet: made.fleet.clone(),
                    before: value_of(was).into(),
                    after: value_of(is).into(),
                    better: before.hint().r#move,
                }));
                reviewed.moves.push(made);
            }
            Err(cause) => reviewed.lie = Some(lie::illegal_move(logged.ply, logged.presses, cause)),
        }
        if let Some(ending) = game.ending {
            reviewed.loser = Some((game.mover, ending));
            break;
        }
    }
    reviewed
}
