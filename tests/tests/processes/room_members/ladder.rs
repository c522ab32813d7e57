//! Programs that a room pairs by itself.

use super::*;

#[test]
fn a_bot_that_crashes_stalls_or_is_killed_costs_only_itself() {
    let site = Site::start();
    let (mut ana, link) = site.open_room();
    // Whoever takes longer than the grace period to sit down is benched, as all could be on a busy machine.
    for command in
        ["unready", "set title Ladder", "set table-size 2", "set turn-seconds 1", "set grace-seconds 5"]
    {
        ana.process.send(command);
    }
    let bots = [
        ("Bo", "hard"),
        ("Cy", "easy"),
        ("Crash", "exec:false"),
        ("Stall", "exec:sleep 60"),
        ("Killed", "easy"),
    ];
    let mut bots = bots.map(|(name, bot)| JsonMember::enter(&link, name, &["--bot", bot]));
    ana.process.send("set auto on");
    bots[4].next("joined");
    bots[4].process.kill();

    let games = |room: &Value, name| member(room, name)["seasonGames"].as_u64().unwrap_or(0);
    let room = ana.await_room(|room| games(room, "Bo") >= 4 && games(room, "Cy") >= 4);
    assert_eq!(room["arrangements"]["title"], "Ladder");
    for name in ["Bo", "Cy"] {
        assert!(member(&room, name)["online"] == true && member(&room, name)["rating"].is_u64(), "{room}");
    }
    let is_sound = |one: &Value| one["fleet"] == "Bo" || one["fleet"] == "Cy";
    let finished = room["finished"].as_array().unwrap().iter();
    for game in finished.filter(|game| game["standings"].as_array().unwrap().iter().any(is_sound)) {
        let places = game["standings"].as_array().unwrap().iter().zip(game["places"].as_array().unwrap());
        for (_, place) in places.filter(|(one, _)| one["fleet"] == "Crash" || one["fleet"] == "Stall") {
            assert!(place["placePoints"].as_f64().unwrap_or(0.0) <= 50.0, "{game}");
        }
    }
}
