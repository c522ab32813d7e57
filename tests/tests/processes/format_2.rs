//! What format 2 saved can still be opened and played on. `tests/fixtures/README.md` describes the game.

use broadside_tests::{CoordinatorProcess, Layout, PlayerProcess, RefereedGame, seeded};

use crate::format_1::{audit, copy_of};

#[test]
fn a_party_game_plays_on_with_its_ghost() {
    let server = CoordinatorProcess::start_with(copy_of("format-2/coordinator"), |_| {});
    let players = ["Ana", "Bo", "Cy"].map(|name| {
        let data = copy_of(&format!("format-2/{}", name.to_lowercase()));
        PlayerProcess::start_in(data, server.address(), name, &["--game", "2CVBCA"])
    });
    let mut game = RefereedGame::between(players.into(), &["A1 h", "A2 h", "A3 h"].map(Layout::stacked));
    for volleys in [["A3 B3 C3", "F1", "F2"], ["F1 D3 E3", "F1 A1", "F2"], ["F1", "F1", "A2 B2"]] {
        volleys.into_iter().enumerate().for_each(|(seat, volley)| game.note_pick(seat, volley));
        game.judge();
    }
    game.note_pick(2, "C2 B1");
    game.follow_all();
    // No round waits for a ghost that is offline, so Cy's node must be back before the others fire.
    game.players[2].wait_for_table(|table| table.round == 4 && !table.reconnecting);
    game.fire(0, "F1");
    game.fire(1, "F1");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_party_transcript_gives_its_standings() {
    let end = audit("format-2/party.transcript");
    let standings: Vec<_> =
        end.standings.iter().map(|seat| (&*seat.fleet, seat.score, seat.survivor)).collect();
    assert_eq!(standings, [("Ana", 320, true), ("Cy", 130, false), ("Bo", 50, false)]);
    assert_eq!(end.log_hash, "fada2861bdfd1885966a811c96aab93da3e38e24c7d2355d398019eeb8addfae");
}
