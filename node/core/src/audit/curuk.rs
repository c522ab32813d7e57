//! The result of a game of Curuk, and a review of its moves.

use broadside_proto::v1::{self, Ending, Value, Verdict};
use broadside_rules::curuk::Solution;

use super::{Record, Signatures, lie};
use crate::{curuk_game::CurukGame, events::curuk::value_of};

#[derive(Default)]
struct Played {
    rolled: Option<v1::Rolled>,
    moves: Vec<v1::MoveMade>,
    mistakes: Vec<v1::Mistake>,
    /// Who lost on the board, and how.
    loser: Option<(usize, Ending)>,
    /// Each move is signed, so an illegal one needs no opening to convict.
    lie: Option<v1::Lie>,
}

pub(super) fn judge(record: &Record, signatures: &Signatures) -> v1::Replay {
    let ledger = &record.ledger;
    let Played { rolled, moves, mistakes, loser, lie } = play_through(record);
    let (losers, ending): (Vec<_>, _) = match (loser, record.caller) {
        (Some((loser, ending)), _) => (vec![loser], ending),
        (None, Some(caller)) => (vec![caller], Ending::FalseCall),
        (None, None) => {
            (ledger.seats().filter_map(|(index, seat)| seat.out.map(|_| index)).collect(), Ending::Forfeit)
        }
    };
    let standings = ledger.seats().map(|(index, seat)| {
        let lost = losers.contains(&index);
        let standing = signatures.standing(index, seat, lie.clone().filter(|_| lost));
        v1::Standing { winner: !lost && standing.verdict() == Verdict::Honest, ..standing }
    });
    let mut standings: Vec<_> = standings.collect();
    standings.sort_by_key(|standing| !standing.winner);

    // A loss counts only if the opponent never gave it back, so it must be the last mistake of all.
    let by_a_loser =
        |mistake: &&v1::Mistake| losers.iter().any(|&loser| ledger[loser].name.as_str() == mistake.fleet);
    let losing = mistakes.last().filter(by_a_loser).filter(|mistake| mistake.after() == Value::Loss);
    let result = v1::CurukResult {
        ending: ending.into(),
        losing_ply: losing.map_or(0, |mistake| mistake.ply),
        mistakes,
    };
    let game_over =
        v1::GameOver { standings, rounds: moves.len() as u32, curuk: Some(result), ..Default::default() };
    v1::Replay { game_over: Some(game_over), rolled, moves, ..Default::default() }
}

fn play_through(record: &Record) -> Played {
    let (ledger, mut played) = (&record.ledger, Played::default());
    let Some(roll) = &record.roll else { return played };
    let mut bout = CurukGame::new(ledger, roll);
    let solution = Solution::of(bout.rules);
    // The ledger has the clocks of the end; each position gets those of its own time.
    let mut clocks = [ledger.settings.curuk().map_or(0, |game| game.clock_seconds * 1000); 2];
    let at_the_time = |mut position: v1::CurukPosition, clocks: [u32; 2]| {
        position.players.iter_mut().zip(clocks).for_each(|(player, clock)| player.clock_ms = clock);
        position
    };
    played.rolled = Some(v1::Rolled {
        roll: Some(roll.clone()),
        position: Some(at_the_time(bout.shown(ledger), clocks)),
    });
    for (ply, &(presses, clock_ms)) in (1..).zip(&record.moves) {
        let before = bout;
        clocks[before.mover] = clock_ms;
        match bout.play(ledger, ply, presses) {
            Ok(made) => {
                let (was, is) =
                    (solution.assess(before.position).value, solution.assess(bout.position).value.opposite());
                played.mistakes.extend((is < was).then(|| v1::Mistake {
                    ply,
                    fleet: made.fleet.clone(),
                    before: value_of(was).into(),
                    after: value_of(is).into(),
                    better: before.hint().r#move,
                }));
                played.moves.push(v1::MoveMade {
                    position: made.position.map(|shown| at_the_time(shown, clocks)),
                    ..made
                });
            }
            Err(cause) => played.lie = Some(lie::illegal_move(ply, presses, cause)),
        }
        if let Some(ending) = bout.ending {
            played.loser = Some((bout.mover, ending));
            break;
        }
    }
    played
}
