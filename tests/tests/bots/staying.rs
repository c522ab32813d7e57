//! Programs that stay alive from game to game.

use serde_json::Value;

use crate::{
    script::{NO_HURRY, Script},
    standings,
};

/// Sweeps a 5 x 5 grid in each game. `cases` come before its own.
fn sweeper(cases: &str) -> Script {
    Script::new(&format!(
        r#"
while read -r event; do
    printf '%s\n' "$event" >> "$0.events"
    case $event in '{{"joined"'*)
        games=$((games + 1))
        set -- $(for row in 1 2 3 4 5; do echo A$row B$row C$row D$row E$row; done);;
    esac
    case $event in
        {cases}
        *placeFleet*) echo place carrier A1 h, battleship A2 h, cruiser A3 h, submarine A4 h, destroyer A5 h;;
        *roundOpened*) echo "fire $1"; shift;;
    esac
done
echo > "$0.ended""#
    ))
}

fn four_games(script: &Script, form: &str, move_ms: &str) -> Value {
    let bots = format!("{},medium", script.bot().replacen("exec", form, 1));
    let flags = ["--bots", &bots, "--side", "5", "--games", "4", "--threads", "1", "--move-ms", move_ms];
    let row = standings(&flags).swap_remove(0);
    script.assert_reaped();
    row
}

#[test]
fn one_process_reads_what_four_would_and_then_the_end_of_its_input() {
    for (exec, stay) in [("exec", "stay"), ("exec+place", "stay+place")] {
        let (many, one) = (sweeper(""), sweeper(""));
        four_games(&many, exec, NO_HURRY);
        assert_eq!(four_games(&one, stay, NO_HURRY)["forfeits"], 0);
        assert_eq!((many.starts(), one.starts()), (4, 1));
        assert_eq!(one.events_read(), many.events_read());
        assert!(one.path("bot.ended").exists());
    }
}

#[test]
fn a_crash_or_a_late_move_costs_one_game_and_a_new_process_plays_the_next() {
    for (failure, move_ms) in [("exit 1", NO_HURRY), ("sleep 600", "1500")] {
        let script =
            sweeper(&format!(r#"*roundOpened*) [ $games$1 = 3C1 ] && {failure}; echo "fire $1"; shift;;"#));
        assert_eq!(four_games(&script, "stay", move_ms)["forfeits"], 1);
        assert_eq!(script.starts(), 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_it_does_after_a_game_does_not_reach_the_next() {
    let sound = sweeper("");
    four_games(&sound, "exec", NO_HURRY);
    for (afterwards, move_ms, starts) in [
        ("sleep 0.2; echo fire E5", NO_HURRY, 4),
        ("printf resign", NO_HURRY, 4),
        ("sleep 0.2; exit", NO_HURRY, 4),
        ("[ $games = 3 ] && sleep 600", "1500", 2),
        ("echo; echo well played >&2", NO_HURRY, 1),
    ] {
        let script = sweeper(&format!("*gameOver*) {afterwards};;"));
        assert_eq!(four_games(&script, "stay", move_ms)["forfeits"], 0, "{afterwards}");
        assert_eq!(script.starts(), starts, "{afterwards}");
        assert_eq!(script.events_read(), sound.events_read(), "{afterwards}");
    }
}

#[test]
fn in_a_league_each_thread_has_its_own_process_of_an_entry() {
    let ratings = ["exec", "stay"].map(|form| {
        let script = sweeper("");
        let bots = format!("a={0},b={0},medium", script.bot().replacen("exec", form, 1));
        let flags = ["--league", "--bots", &bots, "--side", "5", "--games", "4", "--threads", "2"];
        let rows = standings(&[&flags[..], &["--move-ms", NO_HURRY]].concat());
        script.assert_reaped();
        // Each of the two is also tried once before the league.
        assert!(form == "exec" || script.starts() <= 2 * (2 + 1));
        rows.iter().map(|row| (row["rating"].clone(), row["mean_score"].clone())).collect::<Vec<_>>()
    });
    assert_eq!(ratings[0], ratings[1]);
}
