//! Any sequence of commands, absences and restarts leaves a well-formed log that can be closed.

use broadside_coordinator::{
    Steer,
    table::{StoredEntry, Table, UnreadableLog},
};
use broadside_proto::{limits::ENTRY_BYTES, v1::Phase};
use proptest::{collection::vec, prelude::*};

use super::game::TestTable;
use crate::{
    arbitrary::{ArbitraryCommand, deed, seeded, settings},
    messages::*,
};

#[derive(Clone, Debug)]
enum Step {
    Command(u32, ArbitraryCommand),
    Attach(u32),
    Detach(u32),
    Wait(u32),
    Restart,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        40 => (1..=3u32, deed()).prop_map(|(seat, deed)| Step::Command(seat, deed)),
        6 => (1..=4u32).prop_map(Step::Attach),
        1 => (1..=3u32).prop_map(Step::Detach),
        2 => (1..100u32).prop_map(Step::Wait),
        1 => Just(Step::Restart),
    ]
}

/// Checks the order of the entries against the grammar in log.proto.
fn check_grammar(story: &str) {
    let mut last = "";
    for word in story.split("; ").map(|told| told.split([' ', ':']).next().unwrap()) {
        let (may_follow, moves_on): (&[&str], _) = match word {
            "created" => (&[""], true),
            "seated" | "left" | "freed" | "committed" => (&["created"], false),
            "started" | "cancelled" => (&["created"], true),
            "salvo" => (&["started", "reports"], true),
            "skipped" => (&["started", "reports"], false),
            "reports" => (&["salvo"], true),
            "seeded" => (&["started"], false),
            "rolled" => (&["started"], true),
            "moved" => (&["rolled"], false),
            "forfeited" | "deposited" | "fogged" | "late" | "lifted" => {
                (&["started", "salvo", "reports", "rolled"], false)
            }
            "paused" | "resumed" => (&["started", "salvo", "reports", "rolled", "ended"], false),
            "ended" => (&["started", "reports", "rolled"], true),
            "opened" | "revealed" => (&["ended"], false),
            _ => (&["ended"], true),
        };
        assert!(may_follow.contains(&last), "{word} after {last} in: {story}");
        last = if moves_on { word } else { last };
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_steps_leave_a_sound_log(settings in settings(), steps in vec(step(), 0..200)) {
        let mut game = TestTable::created(settings);
        for step in steps {
            let outline = game.table.outline();
            match step {
                Step::Command(seat, deed) if game.table.is_online(seat_number(seat)) => {
                    let command = deed.command(seat, &game.table.describe(game.now), &game.log());
                    let advanced = game.try_send(seat, command.clone()).is_ok();
                    let length = game.records.len();
                    _ = game.try_send(seat, command);
                    prop_assert_eq!(game.records.len(), length, "a repeat was logged; accepted: {}", advanced);
                }
                Step::Command(..) => {}
                Step::Attach(player) => _ = game.attach(join(player)),
                Step::Detach(seat) => game.detach(seat),
                Step::Wait(seconds) => game.wait(seconds),
                Step::Restart => {
                    let before = game.table.describe(game.now);
                    game.restart_after(1);
                    let after = game.table.describe(game.now);
                    prop_assert_eq!((before.phase, before.seats), (after.phase, after.seats));
                }
            }
            let is_news = game.table.take_outline_news() | game.table.take_presence_news();
            prop_assert!(is_news || game.table.outline() == outline, "a follower would miss a change");
        }
        // With one seat left online and silent, time alone must end the game.
        (2..=3).for_each(|seat| game.detach(seat));
        game.come_back(1);
        _ = game.try_send(1, ArbitraryCommand::Pause(false).command(1, &game.table.describe(game.now), &[]));
        game.wait(1000);
        // A storm stands while its only player is silent.
        if settings.battleship().is_some_and(|battle| battle.is_storm()) {
            _ = game.steer(Steer::Abandon);
            game.wait(1000);
        }
        game.detach(1);
        game.wait(1000);
        prop_assert_eq!(game.table.phase(), Phase::Closed);
        check_grammar(&story(&game.log()));
        prop_assert!(game.log().iter().all(|entry| entry.len() <= ENTRY_BYTES));
    }

    #[test]
    fn damaged_records_are_refused_or_restored_without_a_panic(
        place in any::<prop::sample::Index>(),
        offset in any::<prop::sample::Index>(),
        byte in any::<u8>(),
    ) {
        let mut game = TestTable::started(battleship(3, 30));
        game.fire(&[1, 2, 3]);
        game.report(&[1, 2], &[3]);
        game.open(3);
        let record = place.get_mut(&mut game.records);
        let mut entry = record.entry.to_vec();
        *offset.get_mut(&mut entry) = byte;
        *record = StoredEntry { entry: entry.into(), private: record.private.clone() };
        match Table::restore(&game.records, game.now) {
            Ok(table) => prop_assert_eq!(table.describe(game.now).status.unwrap().seq, 11),
            Err(UnreadableLog::Damaged { seq }) => prop_assert!(seq as usize > place.index(11)),
            Err(UnreadableLog::Newer { .. }) => prop_assert_eq!(place.index(11), 0),
        }
    }
}
